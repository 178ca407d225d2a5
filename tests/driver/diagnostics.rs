//! How messages reach the user. `snapshots/` shows what they look like.

use crate::folder::{Folder, assert_has, assert_lacks};

#[test]
fn units_report_in_command_line_order() {
    let slow = "int f(void);\n".repeat(20_000) + "#error first\n";
    let said = Folder::with(&[("a.c", &slow), ("b.c", "#error second\n")]).refused("a.c b.c");
    assert!(said.find("first").unwrap() < said.find("second").unwrap(), "{said}");
}

#[test]
fn line_directives_rename_the_place() {
    let said = Folder::with(&[("a.c", "#line 70 \"grammar.y\"\nint n = missing;\n")]).refused("-c a.c");
    assert_has(&said, "--> grammar.y:70:9");
    assert_has(&said, "70 | int n = missing;");
}

#[test]
fn a_long_line_is_trimmed_and_keeps_its_column() {
    let source = format!("int a[] = {{{0}missing, {0}}};", "1, ".repeat(10_000));
    let said = Folder::with(&[("a.c", &source)]).refused("-c a.c");
    assert_has(&said, "a.c:1:30012");
    assert_has(&said, "1, missing, 1");
    assert!(said.len() < 1000, "{said}");
}

#[test]
fn long_chains_are_capped() {
    let macros: String = (0..100).map(|n| format!("#define M{} M{n}\n", n + 1)).collect();
    let folder = Folder::with(&[("a.c", &(macros + "int n = M100;")), ("b.c", "#include \"b.c\"\n")]);
    for (line, summary) in [("-c a.c", "more macros"), ("-c b.c", "more files")] {
        let said = folder.refused(line);
        assert_has(&said, summary);
        assert!(said.lines().count() < 25, "{said}");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[("\x1b[1m.c", "#error \x1b[2J \u{9b}2J\n")]);
    for said in [folder.refused("-c \x1b[1m.c"), folder.refused("-\x1b[2J"), folder.refused("--\x1b[2J")] {
        assert_lacks(&said, "\x1b");
        assert_lacks(&said, "\u{9b}");
    }
}

#[test]
fn nesting_up_to_the_limit_fits_the_stack() {
    let depth = rcc_diagnostics::limits::NESTING - 8;
    let parentheses = format!("int f(int a) {{ return {}a{}; }}", "(a + ".repeat(depth), ")".repeat(depth));
    let blocks = format!("void f(int a) {}{}", "{ a++; ".repeat(depth), "}".repeat(depth));
    let folder = Folder::with(&[("a.c", &parentheses), ("b.c", &blocks)]);
    folder.rcc("-c a.c b.c");
    assert_eq!(folder.listing("."), ["a.c", "a.o", "b.c", "b.o"]);
}
