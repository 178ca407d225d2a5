//! What the views say, and where they and the errors point.

use rcc_link::{Input, MemoryObject, Outcome, VIEWS};
use rcc_source::{Origin, Pos, UnitId};
use rcc_view::{Folding, Row};

use crate::desk::{Desk, assert_mentions};
use crate::inputs::{Object, archive, call, load};

fn line(row: &Row) -> String {
    let cells = row.cells().map(|cell| format!("{}{}", if cell.starts_column { " " } else { "" }, cell.text));
    let reason = row.reason.as_ref().map_or(String::new(), |reason| format!(" ({reason})"));
    format!("{}{}{reason}", "  ".repeat(row.depth as usize), cells.collect::<String>().trim_start())
}

fn view(desk: &mut Desk, name: &str) -> String {
    desk.request.views = VIEWS.iter().copied().filter(|view| view.name == name).collect();
    let lines: Vec<String> = desk.link().views[0].rows.iter().map(line).collect();
    desk.without_folder(&lines.join("\n"))
}

fn sample() -> Desk {
    let main = Object::new().function("main", &[call("f"), call("abs"), load("x")]).variable("x", 1);
    Desk::new().object("main.o", main).file("lib.a", archive(&[(&["f"], Object::new().function("f", &[]))])).libc()
}

#[test]
fn link_shows_the_undefined_set_shrinking() {
    let text = view(&mut sample(), "link");
    assert_mentions(&text, "  undefined {f, abs}\nlib.a (archive)\n  lib.a(f.o) (member) (taken for f)\n");
    assert_mentions(&text, "    defines f (wanted by main.o)\n    undefined {abs}\n");
    assert!(text.ends_with("libc.so.6 (shared library): defines abs\nnothing is left undefined"), "{text}");
}

#[test]
fn link_survives_a_failed_link() {
    let mut desk = Desk::new().object("main.o", Object::new().function("main", &[call("f")]));
    assert!(view(&mut desk, "link").ends_with("left undefined: {f}"));
    assert_mentions(&view(&mut desk.library("absent"), "link"), "undefined {f}\nan input cannot be used");
}

#[test]
fn map_has_the_addresses_of_the_executable() {
    let mut desk = sample();
    let main = desk.executable().address("main").unwrap();
    let folded = view(&mut desk, "map");
    assert_mentions(&folded, &format!("{main:#06x} 19 bytes main"));
    desk.request.folding = Folding::Unfolded;
    assert!(!folded.contains(".dynsym") && view(&mut desk, "map").contains(".dynsym"));
}

#[test]
fn relocations_shows_the_sum_that_was_written() {
    let mut desk = sample();
    let executable = desk.executable();
    let (x, place) = (executable.address("x").unwrap(), executable.address("main").unwrap() + 13);
    let written = u32::from_le_bytes(*executable.0[place as usize..].first_chunk().unwrap());
    let sum = format!("PC32 x S + A - P = {x:#x} - 0x4 - {place:#x} = {written:#x}");
    assert_mentions(&view(&mut desk, "relocations"), &sum);
}

#[test]
fn dynamic_says_where_the_loader_will_find_each_library() {
    let mut desk = sample();
    desk.options.run_path = vec!["$ORIGIN".into()];
    desk.options.program_folder = desk.options.system_folders[0].clone();
    let text = view(&mut desk, "dynamic");
    assert_mentions(&text, &format!("needs libc.so.6 => {}/libc.so.6", desk.options.program_folder.display()));
    assert_mentions(&text, "abs@GLIBC_");
}

#[test]
fn looking_changes_nothing_in_the_program() {
    let mut desk = sample();
    let unobserved = desk.executable().0;
    desk.request.views = VIEWS.to_vec();
    assert!(desk.executable().0 == unobserved);
}

/// The source of each byte is at the position that equals its offset, plus one.
fn origin(unit: usize, offset: u64) -> Origin {
    Origin { unit: UnitId::at(unit), span: Pos(offset as u32 + 1).span() }
}

fn link_units(desk: &Desk, units: [Object; 2]) -> Outcome {
    let bytes = units.map(|unit| unit.finish());
    let origins = [0, 1].map(|unit| move |_, offset| Some(origin(unit, offset)));
    let unit = |unit: usize| {
        Input::Object(MemoryObject { name: "unit.c", bytes: &bytes[unit], origins: Some(&origins[unit]) })
    };
    rcc_link::link(&[desk.inputs[0].clone(), unit(0), unit(1)], &desk.options, &desk.request)
}

#[test]
fn errors_point_at_the_source() {
    let main = || Object::new().function("main", &[call("f")]);
    let messages = link_units(&Desk::new(), [main(), main()]).messages;
    let places = messages
        .iter()
        .map(|it| (Origin { unit: it.unit.unwrap(), span: it.diagnostic.span }, it.related.clone().map(|it| it.0)));
    assert_eq!(
        places.collect::<Vec<_>>(),
        [(origin(1, 0), Some(rcc_link::Site::Compiled(origin(0, 0)))), (origin(0, 2), None)]
    );
}

#[test]
fn rows_point_at_the_source() {
    let mut desk = Desk::new();
    desk.request.views = VIEWS.to_vec();
    let views =
        link_units(&desk, [Object::new().function("main", &[call("f")]), Object::new().function("f", &[])]).views;
    let origin_of =
        |view: usize, text: &str| views[view].rows.iter().find(|row| line(row).contains(text)).unwrap().origin;
    assert_eq!(origin_of(0, "wants f"), Some(origin(0, 2)));
    assert_eq!(origin_of(1, "3 bytes f"), Some(origin(1, 0)));
    assert_eq!(origin_of(2, "PLT32 f"), Some(origin(0, 2)));
}
