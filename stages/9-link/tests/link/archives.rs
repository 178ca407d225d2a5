//! Archives, scripts and the search for libraries.

use rcc_link::Switch;

use crate::desk::{Desk, assert_mentions};
use crate::inputs::{Object, archive, call, constant, load};

fn calls(name: &str, callee: &'static str) -> Object {
    Object::new().function(name, &[call(callee)])
}

fn returns(name: &str, value: u8) -> Object {
    Object::new().function(name, &[constant(value)])
}

fn main_calls_f() -> Desk {
    Desk::new().object("main.o", calls("main", "f"))
}

/// `f` needs `g` from the second archive, which needs `h` from the first.
fn with_circle(desk: Desk) -> Desk {
    desk.beside("liba.a", archive(&[(&["f"], calls("f", "g")), (&["h"], returns("h", 8))]))
        .beside("libb.a", archive(&[(&["g"], calls("g", "h"))]))
}

#[test]
fn only_wanted_members_are_taken_whatever_their_order() {
    let members =
        archive(&[(&["g"], returns("g", 4)), (&["unused"], calls("unused", "nowhere")), (&["f"], calls("f", "g"))]);
    let desk = main_calls_f().file("lib.a", members);
    assert_eq!((desk.exit_status(), desk.executable().address("unused")), (4, None));
}

#[test]
fn the_search_goes_on_from_the_member_just_taken() {
    let members = archive(&[(&["g"], returns("g", 1)), (&["f"], calls("f", "g")), (&["g"], returns("g", 2))]);
    assert_eq!(main_calls_f().file("lib.a", members).exit_status(), 2);
}

#[test]
fn an_archive_before_its_user_is_named_as_the_cause() {
    let desk = Desk::new().file("lib.a", archive(&[(&["f"], returns("f", 1))])).object("main.o", calls("main", "f"));
    assert_mentions(
        &desk.errors(),
        "`lib.a` has it, but a library serves only the files before it: put it after `main.o`",
    );
}

#[test]
fn a_circle_of_archives_needs_a_group() {
    assert_mentions(&with_circle(main_calls_f()).library("a").library("b").errors(), "`h`, from `g` in `libb.a(g.o)`");
    let grouped = with_circle(main_calls_f()).switch(Switch::StartGroup).library("a").library("b");
    assert_eq!(grouped.switch(Switch::EndGroup).exit_status(), 8);
}

#[test]
fn a_weak_reference_takes_no_member() {
    let desk = Desk::new().object("main.o", calls("main", "f").weak("f"));
    let executable = desk.file("lib.a", archive(&[(&["f"], returns("f", 1).variable("rest", 0))])).executable();
    assert_eq!(executable.address("rest"), None);
}

#[test]
fn a_common_symbol_takes_only_a_real_definition() {
    let tentative = Object::new().common("x", 4, 4).variable("rest", 0);
    let members = archive(&[(&["x"], tentative), (&["x"], Object::new().variable("x", 6))]);
    let main = Object::new().function("main", &[load("x")]).common("x", 4, 4);
    let desk = Desk::new().object("main.o", main).file("lib.a", members);
    assert_eq!((desk.exit_status(), desk.executable().address("rest")), (6, None));
}

#[test]
fn unwanted_members_are_taken_on_request() {
    let desk =
        || Desk::new().object("main.o", returns("main", 0)).beside("libx.a", archive(&[(&["x"], returns("x", 0))]));
    assert!(desk().switch(Switch::WholeArchive).library("x").executable().address("x").is_some());
    let mut wanted = desk().library("x");
    assert!(wanted.executable().address("x").is_none());
    wanted.options.wanted.push("x".into());
    assert!(wanted.executable().address("x").is_some());
}

#[test]
fn a_script_stands_for_its_inputs_however_it_was_saved() {
    let script = "\u{feff}/* both */\r\nOUTPUT_FORMAT(elf64-x86-64)\r\nGROUP ( \"liba.a\", AS_NEEDED ( -lb ) );\r\n";
    assert_eq!(with_circle(main_calls_f()).beside("libboth.so", script).library("both").exit_status(), 8);
}

#[test]
fn the_shared_name_comes_first_unless_only_archives_will_do() {
    let desk = || {
        let desk = main_calls_f().beside("one.o", returns("f", 1).finish()).beside("libf.so", "INPUT(one.o)");
        desk.beside("libf.a", archive(&[(&["f"], returns("f", 2))]))
    };
    assert_eq!(desk().library("f").exit_status(), 1);
    assert_eq!(desk().switch(Switch::ArchivesOnly).library("f").exit_status(), 2);
    assert_eq!(desk().library(":libf.a").exit_status(), 2);
    assert_mentions(&desk().library("absent").errors(), "cannot find the library `-labsent`");
}
