//! Which definition a name gets.

use object::{Object as _, ObjectSymbol, SectionKind, elf};
use rcc_link::Strip;

use crate::desk::{Desk, assert_mentions};
use crate::inputs::{Object, address_from_got, bytes, call, constant, field, load, relative};

fn main_calls(function: &'static str) -> Desk {
    Desk::new().object("main.o", Object::new().function("main", &[call(function)]))
}

fn returns(name: &str, value: u8) -> Object {
    Object::new().function(name, &[constant(value)])
}

#[test]
fn a_call_to_another_object_is_direct() {
    let desk = main_calls("f").object("f.o", returns("f", 7));
    assert_eq!(desk.exit_status(), 7);
    assert!(desk.executable().section(".plt").is_none());
}

#[test]
fn a_strong_definition_beats_weak_ones_on_either_side() {
    let weak = |value| returns("f", value).weak("f");
    let desk = main_calls("f").object("a.o", weak(1)).object("b.o", returns("f", 2)).object("c.o", weak(3));
    assert_eq!(desk.exit_status(), 2);
    assert_eq!(main_calls("f").object("a.o", weak(1)).object("c.o", weak(3)).exit_status(), 1);
}

#[test]
fn a_weak_reference_to_nothing_is_null() {
    let is_null = bytes(&[0x48, 0x85, 0xc0, 0x0f, 0x94, 0xc0]);
    let main = || Object::new().function("main", &[address_from_got("absent"), is_null.clone()]).weak("absent");
    assert_eq!(Desk::new().object("main.o", main()).exit_status(), 1);
    assert_eq!(Desk::new().object("main.o", main().hidden("absent")).exit_status(), 1);
}

#[test]
fn common_symbols_merge_and_give_way_to_a_definition() {
    let main = Object::new().function("main", &[load("x")]).common("x", 4, 256);
    let desk = Desk::new().object("main.o", main).object("big.o", Object::new().common("x", 40, 4));
    let executable = desk.executable();
    let elf = executable.elf();
    let x = elf.symbol_by_name("x").unwrap();
    assert_eq!((x.size(), x.address() % 256, desk.exit_status()), (40, 0, 0));
    assert_eq!(desk.object("real.o", Object::new().variable("x", 9)).exit_status(), 9);
}

#[test]
fn two_definitions_are_an_error_that_names_both_files() {
    let errors = main_calls("f").object("a.o", returns("f", 1)).object("b.o", returns("f", 2)).errors();
    assert_mentions(&errors, "`f` is defined twice, in `a.o` and in `b.o`");
}

#[test]
fn an_undefined_symbol_is_reported_once_with_its_user() {
    let errors = Desk::new().object("main.o", Object::new().function("main", &[call("f"), call("f")])).errors();
    assert_eq!(errors.lines().count(), 1);
    assert_mentions(&errors, "undefined reference to `f`, from `main` in `main.o` (and 1 other use)");
}

#[test]
fn a_static_function_is_not_seen_but_is_pointed_out() {
    let errors = main_calls("f").object("f.o", returns("f", 1).local("f")).errors();
    assert_mentions(&errors, "`f.o` has one, but `static` keeps it from other files");
}

#[test]
fn a_missing_main_is_said_plainly() {
    let mut desk = Desk::new();
    desk.options.system_folders.push(desk.path(""));
    assert_mentions(&desk.errors(), "the program has no `main` function");
}

#[test]
fn a_load_from_the_got_becomes_direct_for_our_own_symbol() {
    let main = Object::new().function("main", &[address_from_got("x"), bytes(&[0x8b, 0x00])]).variable("x", 5);
    let desk = Desk::new().object("main.o", main);
    assert_eq!(desk.exit_status(), 5);
    assert!(desk.executable().section(".got").is_none());
}

#[test]
fn calls_and_jumps_through_the_got_become_direct() {
    let through = |opcode, symbol| relative(&[0xff, opcode], elf::R_X86_64_GOTPCRELX, symbol);
    let main = returns("g", 6).function("main", &[through(0x15, "f")]);
    let desk = Desk::new().object("main.o", main.define(".text", SectionKind::Text, "f", &[through(0x25, "g")]));
    assert_eq!(desk.exit_status(), 6);
    assert!(desk.executable().section(".got").is_none());
}

#[test]
fn an_indirect_function_runs_what_its_resolver_returns() {
    let resolver = returns("chosen", 12).function("f", &[address_from_got("chosen")]).indirect("f");
    assert_eq!(main_calls("f").object("f.o", resolver).exit_status(), 12);
}

#[test]
fn a_fixed_address_in_code_asks_for_pie() {
    let main = Object::new().function("main", &[field(&[0xb8], elf::R_X86_64_32, "x", 0)]).variable("x", 0);
    assert_mentions(&Desk::new().object("main.o", main).errors(), "compile `main.o` with `-fPIE`");
}

#[test]
fn a_variable_out_of_reach_is_an_error() {
    let main = Object::new().common("huge", 3 << 30, 8).common("x", 4, 4).function("main", &[load("x")]);
    assert_mentions(&Desk::new().object("main.o", main).errors(), "cannot reach `x`");
}

#[test]
fn stripping_drops_the_names_and_keeps_the_program() {
    let mut desk = Desk::new().object("main.o", returns("main", 3));
    assert!(desk.executable().address("main").is_some());
    desk.options.strip = Strip::All;
    assert_eq!((desk.executable().address("main"), desk.exit_status()), (None, 3));
}
