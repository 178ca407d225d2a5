//! Files that cannot be linked get an error that says why.

use object::SectionKind;
use rcc_link::{Input, MemoryObject, Switch};
use rcc_view::Folding;

use crate::desk::{Desk, assert_mentions};
use crate::inputs::{Object, address_from_got, archive, bytes, call, load, pointer};

/// Has something of most kinds that an object can hold.
fn sample() -> Object {
    Object::new()
        .function("f", &[load("x"), address_from_got("absent")])
        .group("f")
        .function("main", &[call("f")])
        .weak("absent")
        .common("x", 4, 4)
        .define(".data", SectionKind::Data, "p", &[pointer("main")])
        .define(".tdata", SectionKind::Tls, "t", &[bytes(&[1])])
        .unnamed(".debug_info", SectionKind::Debug, &[pointer("f")])
        .unwind_table(&["f", "main"])
}

fn with_byte(offset: usize, value: u8) -> Vec<u8> {
    let mut bytes = sample().finish();
    bytes[offset] = value;
    bytes
}

#[test]
fn each_kind_of_wrong_file_is_named() {
    let cases: [(Vec<u8>, &str); 12] = [
        (Vec::new(), "is empty"),
        (sample().finish()[..200].to_vec(), "is damaged or cut short"),
        (with_byte(4, 1), "was built for a 32-bit processor"),
        (with_byte(18, 183), "was built for another processor (EM_AARCH64)"),
        (Desk::new().object("main.o", sample()).executable().0, "is a finished program"),
        (b"BC\xc0\xde".to_vec(), "without `-flto`"),
        (Object::new().common("__gnu_lto_slim", 1, 1).finish(), "without `-flto`"),
        (sample().executable_stack().finish(), "an executable stack"),
        (b"int main(void) {}".to_vec(), "is not an object file or a library"),
        (b"SECTIONS { }".to_vec(), "`SECTIONS` in a linker script is not supported"),
        (b"INPUT(bad)".to_vec(), "names itself"),
        (b"INPUT(gone.o)".to_vec(), "cannot find `gone.o`"),
    ];
    for (bytes, expected) in cases {
        let errors = Desk::new().file("bad", bytes).errors();
        assert_mentions(&errors, expected);
        assert_mentions(&errors, "`bad`");
    }
}

#[test]
fn a_folder_and_a_stray_switch_are_errors() {
    let mut desk = Desk::new();
    desk.inputs.push(Input::File(desk.path("")));
    assert_mentions(&desk.errors(), "it is a folder");
    assert_mentions(&Desk::new().switch(Switch::EndGroup).errors(), "`--end-group` has no `--start-group`");
}

#[test]
fn a_name_cannot_control_the_terminal() {
    let errors = Desk::new().object("main.o", Object::new().function("main", &[call("a\x1b[2Jb")])).errors();
    assert_mentions(&errors, "`a\u{fffd}[2Jb`");
}

fn mutations(sound: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    (0..sound.len()).flat_map(move |at| {
        let changed = [sound[at] ^ 1, sound[at].wrapping_add(7), 0xff]
            .map(|byte| [&sound[..at], &[byte], &sound[at + 1..]].concat());
        changed.into_iter().chain([sound[..at].to_vec()])
    })
}

#[test]
fn every_small_change_to_an_object_gives_a_program_or_an_error() {
    let mut desk = Desk::new();
    (desk.request.views, desk.request.folding) = (rcc_link::VIEWS.to_vec(), Folding::Unfolded);
    desk.options.system_folders.clear();
    for bytes in mutations(&sample().finish()) {
        let object = Input::Object(MemoryObject { name: "changed.o", bytes: &bytes, origins: None });
        let outcome = rcc_link::link(&[desk.inputs[0].clone(), object], &desk.options, &desk.request);
        assert_eq!(outcome.executable.is_some(), outcome.messages.is_empty());
    }
}

#[test]
fn every_small_change_to_an_archives_index_gives_a_program_or_an_error() {
    const INDEX_AND_FIRST_HEADER: usize = 160;
    let sound = archive(&[(&["main", "f"], sample())]);
    let mut desk = Desk::new().file("lib.a", &sound);
    desk.options.system_folders.clear();
    assert!(desk.link().executable.is_some());
    for bytes in mutations(&sound).take(4 * INDEX_AND_FIRST_HEADER) {
        desk = desk.beside("lib.a", bytes);
        let outcome = desk.link();
        assert_eq!(outcome.executable.is_some(), outcome.messages.is_empty());
    }
}
