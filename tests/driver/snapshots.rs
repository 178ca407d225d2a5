//! Every view, and some diagnostics, beside the text in `snapshots/`. `cargo insta review` accepts a change.
//!
//! The programs use nothing of the system's, so that the text is the same on every machine.

use rcc::pipeline::{self, Goal, Options, Source};
use rcc::render::{Colour, Units, text};
use rcc_link::{Input, MemoryObject};
use rcc_view::{Request, Stage};

use crate::folder::{Folder, assert_has};

const LIMIT_H: &str = include_str!("../../snapshots/programs/limit.h");
const CLAMP_C: &str = include_str!("../../snapshots/programs/clamp.c");
const START_C: &str = include_str!("../../snapshots/programs/start.c");

fn snapshot(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

fn clamp() -> Folder {
    Folder::with(&[("limit.h", LIMIT_H), ("clamp.c", CLAMP_C), ("start.c", START_C)])
}

#[test]
fn views_of_a_unit() {
    let folder = clamp();
    for view in rcc::views::all().filter(|view| view.stage != Stage::Link) {
        let level = if rcc_optimize::views::VIEWS.contains(&view) { "-O2" } else { "-O0" };
        let shown = folder.rcc(&format!("-nostdinc {level} --dump-stage={} clamp.c", view.name));
        snapshot(&format!("view-{}", view.name), &shown);
    }
}

#[test]
fn a_class_shows_its_bases_and_its_vtables() {
    let folder = Folder::with(&[("shapes.cpp", include_str!("../../snapshots/programs/shapes.cpp"))]);
    snapshot("view-layout-cxx", &folder.rcc("--dump-stage=layout shapes.cpp"));
}

#[test]
fn cxx_is_spelled_out() {
    let folder = Folder::with(&[("guard.cpp", include_str!("../../snapshots/programs/guard.cpp"))]);
    snapshot("view-desugared-cxx", &folder.rcc("--dump-stage=desugared guard.cpp"));
    snapshot("view-ast-cxx", &folder.rcc("--dump-stage=ast --dump-function=main guard.cpp"));
}

#[test]
fn a_range_ends_at_its_spill_and_starts_again_at_its_reload() {
    let folder = Folder::with(&[("sum.c", "int sum(int a, int b) { return a + b; }\n")]);
    snapshot("view-regalloc-with-spills", &folder.rcc("--dump-stage=regalloc --registers=1 sum.c"));
}

/// The command always links the system's start files, so this calls the linker itself.
#[test]
fn views_of_a_link() {
    let sources = [("start.c", START_C), ("clamp.c", CLAMP_C)];
    let sources = sources.map(|(name, text)| Source::text(name, &text.replace("#include \"limit.h\"\n", LIMIT_H)));
    let compiled = pipeline::compile(sources.into(), Goal::Object, &Options::default()).unwrap();
    let inputs = compiled.iter().map(|unit| {
        Input::Object(MemoryObject { name: &unit.name, bytes: unit.output.as_ref().unwrap(), origins: None })
    });
    let request = Request { views: rcc_link::VIEWS.to_vec(), ..Request::default() };
    let linked = rcc_link::link(&inputs.collect::<Vec<_>>(), &rcc_link::Options::default(), &request);
    assert!(linked.executable.is_some() && linked.views.len() == rcc_link::VIEWS.len());
    for view in &linked.views {
        let mut shown = Vec::new();
        text::write(&mut shown, view, view.info.when_empty, &Units::default(), Colour::Plain).unwrap();
        snapshot(&format!("view-{}", view.info.name), &String::from_utf8(shown).unwrap());
    }
}

#[test]
fn the_readme_shows_what_rcc_prints() {
    let folder = Folder::with(&[("gcd.c", include_str!("../../tutorials/examples/gcd.c"))]);
    let printed = folder.rcc("--dump-stage=ast,ir,asm --follow=gcd.c:6 gcd.c");
    assert_has(include_str!("../../README.md"), &printed);
}

#[test]
fn the_manual_lists_every_view() {
    let manual = include_str!("../../book/src/reference/views.md");
    rcc::views::all().for_each(|view| assert_has(manual, &format!("| `{}` |", view.name)));
}

#[test]
fn formats() {
    let folder = clamp();
    snapshot("format-dot", &folder.rcc("--dump-stage=cfg --dump-format=dot clamp.c"));
    snapshot("format-svg", &folder.rcc("--dump-stage=cfg --dump-format=svg --follow=clamp.c:9 clamp.c"));
    let json = folder.rcc("--dump-stage=tokens --dump-format=json --follow=clamp.c:3:28 clamp.c");
    snapshot("format-json", &format!("{:#}", json.parse::<serde_json::Value>().unwrap()));
    snapshot("stages", &folder.rcc("stages"));
}

#[test]
fn diagnostics() {
    let macros = "#define TWICE(x) ((x) * factor)\n#define FOUR TWICE(2)\nint four(void) { return FOUR; }\n";
    let cases: [(&str, &[(&str, &str)]); 6] = [
        ("missing-semicolon", &[("a.c", "int main(void) {\n    int n = 1\n    return n;\n}\n")]),
        ("redeclaration", &[("a.c", "int count;\n\tdouble count;\n")]),
        ("macro-chain", &[("a.c", macros)]),
        ("include-chain", &[("a.c", "\n#include \"b.h\"\n"), ("b.h", "#include \"c.h\"\n"), ("c.h", "int n = m;\n")]),
        ("undefined-symbol", &[("a.c", "int area(int);\nint main(void) { return area(2); }\n")]),
        ("duplicate-symbol", &[("a.c", "int count = 1;\nint main(void) {}\n"), ("b.c", "int count = 2;\n")]),
    ];
    for (name, files) in cases {
        let sources: Vec<_> = files.iter().map(|(name, _)| *name).filter(|name| name.ends_with(".c")).collect();
        snapshot(&format!("error-{name}"), &Folder::with(files).refused(&sources.join(" ")));
    }
}
