//! Linking against the system's C library, in ways that hold for every version of it.

use object::{Object as _, ObjectSymbol, SectionKind, elf};
use rcc_link::{Binding, Exports, Switch};

use crate::desk::{Desk, assert_mentions};
use crate::inputs::{Object, Piece, address_from_got, bytes, call, constant, load, pointer, relative};

fn main_is(body: &[Piece]) -> Desk {
    Desk::new().object("main.o", Object::new().function("main", body))
}

/// `mov $-9, %edi`
fn minus_nine() -> Piece {
    bytes(&[0xbf, 0xf7, 0xff, 0xff, 0xff])
}

#[test]
fn a_function_is_called_through_its_stub_with_either_binding() {
    let mut desk = main_is(&[minus_nine(), call("abs")]).libc();
    assert_eq!(desk.exit_status(), 9);
    desk.options.binding = Binding::Now;
    assert_eq!(desk.exit_status(), 9);
}

#[test]
fn a_function_is_called_through_its_slot() {
    let call_through = relative(&[0xff, 0x15], elf::R_X86_64_GOTPCRELX, "abs");
    assert_eq!(main_is(&[minus_nine(), call_through]).libc().exit_status(), 9);
}

#[test]
fn an_import_is_tied_to_a_version_of_its_library() {
    let executable = main_is(&[call("abs")]).libc().executable();
    let (file, endian) = (executable.elf(), object::LittleEndian);
    let versions = file.elf_section_table().versions(endian, file.data()).unwrap().unwrap();
    let abs = file.dynamic_symbols().find(|symbol| symbol.name() == Ok("abs")).unwrap();
    let version = versions.version(versions.version_index(endian, abs.index()).index()).unwrap().unwrap();
    assert!(version.name().starts_with(b"GLIBC_"));
    assert_eq!(version.file(), Some(&b"libc.so.6"[..]));
}

#[test]
fn a_library_is_needed_only_if_it_is_used() {
    let needed = |desk: Desk| desk.library(":libm.so.6").libc().executable().dynamic_strings(elf::DT_NEEDED);
    assert_eq!(needed(main_is(&[call("abs")])), ["libc.so.6"]);
    assert_eq!(needed(main_is(&[call("abs")]).switch(Switch::NoAsNeeded)), ["libm.so.6", "libc.so.6"]);
}

#[test]
fn a_missing_math_library_is_suggested_only_when_it_would_help() {
    let desk = |function| main_is(&[call(function)]).beside("libm.so", "INPUT(libm.so.6)").libc();
    assert_mentions(&desk("cos").errors(), "add `-lm`");
    assert!(!desk("cosine").errors().contains("-lm"));
}

#[test]
fn a_copied_variable_has_the_librarys_value() {
    let desk = main_is(&[load("optind")]).libc();
    assert_eq!((desk.exit_status(), desk.executable().exports()), (1, vec!["optind".to_owned()]));
}

#[test]
fn a_common_symbol_gives_way_to_a_librarys_initialized_variable() {
    let main = Object::new().function("main", &[call("getpid"), load("optind")]).common("optind", 4, 4);
    assert_eq!(Desk::new().object("main.o", main).libc().exit_status(), 1);
}

#[test]
fn a_copy_stays_within_reach_beside_a_huge_array() {
    let huge = Object::new().common("huge", 3 << 30, 8);
    assert!(main_is(&[load("optind")]).object("huge.o", huge).libc().link().executable.is_some());
}

#[test]
fn a_copied_variable_takes_its_aliases_along() {
    let is_set = bytes(&[0x48, 0x85, 0xc0, 0x0f, 0x95, 0xc0]);
    let desk = main_is(&[relative(&[0x48, 0x8b, 0x05], elf::R_X86_64_PC32, "environ"), is_set]).libc();
    let executable = desk.executable();
    assert_eq!(executable.address("__environ").unwrap(), executable.address("environ").unwrap());
    assert_eq!(desk.exit_status(), 1);
}

#[test]
fn every_way_to_a_functions_address_agrees() {
    let direct = relative(&[0x48, 0x8d, 0x0d], elf::R_X86_64_PC32, "abs");
    let minus_stored = relative(&[0x48, 0x2b, 0x0d], elf::R_X86_64_PC32, "stored");
    // rdx = rcx - rax
    let difference = bytes(&[0x48, 0x89, 0xca, 0x48, 0x29, 0xc2]);
    let both_are_zero = bytes(&[0x48, 0x09, 0xd1, 0x0f, 0x94, 0xc0]);
    let main =
        Object::new().function("main", &[direct, address_from_got("abs"), difference, minus_stored, both_are_zero]);
    let main = main.define(".data", SectionKind::Data, "stored", &[pointer("abs")]);
    assert_eq!(Desk::new().object("main.o", main).libc().exit_status(), 1);
}

#[test]
fn the_library_calls_the_programs_own_malloc() {
    let exit_with_77 = bytes(&[0xbf, 77, 0, 0, 0, 0xb8, 231, 0, 0, 0, 0x0f, 0x05]);
    let text = relative(&[0x48, 0x8d, 0x3d], elf::R_X86_64_PC32, "text");
    let main = Object::new().function("main", &[text, call("strdup"), constant(0)]).variable("text", 0);
    assert_eq!(Desk::new().object("main.o", main.function("malloc", &[exit_with_77])).libc().exit_status(), 77);
}

#[test]
fn rdynamic_exports_all_but_the_hidden() {
    let mut desk = main_is(&[]).object("x.o", Object::new().variable("open", 0).variable("shut", 0).hidden("shut"));
    assert!(desk.executable().exports().is_empty());
    desk.options.exports = Exports::All;
    assert_eq!(desk.executable().exports(), ["_start", "main", "open"]);
}

#[test]
fn a_hidden_reference_cannot_come_from_a_library() {
    let desk = Desk::new().object("main.o", Object::new().function("main", &[call("abs")]).hidden("abs"));
    assert_mentions(&desk.libc().errors(), "a hidden symbol cannot come from a shared library");
}

#[test]
fn the_run_path_is_recorded() {
    let mut desk = main_is(&[]);
    desk.options.run_path = vec!["$ORIGIN".into(), "/opt/lib".into()];
    assert_eq!(desk.executable().dynamic_strings(elf::DT_RUNPATH), ["$ORIGIN:/opt/lib"]);
}
