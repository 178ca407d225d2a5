use rcc_view::Row;

use crate::Setup;

/// The rows of one view: depth as dots, columns between bars, and the reason in brackets.
fn view(name: &str, source: &str) -> Vec<String> {
    let mut setup = Setup::new().with("h.h", "#ifndef H\n#define H\n#endif\n");
    setup.request.views = [rcc_charset::VIEWS, rcc_splice::VIEWS, rcc_lex::VIEWS, rcc_preprocess::VIEWS].concat();
    setup.request.views.retain(|view| view.name == name);
    let (mut preprocessor, mut unit) = setup.start(source);
    while !preprocessor.next(&mut unit).is_end() {}
    let show = |row: &Row| {
        let cells: String =
            row.cells().flat_map(|cell| [if cell.starts_column { "|" } else { "" }, cell.text]).collect();
        let reason = row.reason.as_ref().map(|reason| format!(" [{reason}]")).unwrap_or_default();
        setup.local(&format!("{}{}{reason}", ".".repeat(row.depth as usize), cells.trim_start_matches('|')))
    };
    preprocessor.finish(&unit).remove(0).rows.iter().map(show).collect()
}

#[test]
fn chars_shows_line_ends_and_bytes() {
    assert_eq!(
        view("chars", "a\r\né\n"),
        ["a.c", ".encoding|UTF-8", ".line ends|1 LF, 1 CRLF [each becomes one newline]", r".line 2|é|c3 a9|\u00e9"]
    );
}

#[test]
fn splices_shows_the_logical_line_over_its_parts() {
    assert_eq!(view("splices", "x\nre\\\nturn\n"), ["a.c", ".lines 2-3|return", r"..line 2|re\", "..line 3|turn"]);
}

#[test]
fn pp_tokens_shows_kinds_and_comments() {
    assert_eq!(
        view("pp-tokens", "a/**/1x"),
        ["a.c", ".line 1|identifier|a", ".comment|/**/ [becomes one space]", ".pp-number|1x"]
    );
}

#[test]
fn preprocessed_folds_a_system_header_between_its_linemarkers() {
    let rows = view("preprocessed", "#include <stdarg.h>\nx");
    assert_eq!([&rows[0], &rows[2], &rows[4]], ["# 1 \"a.c\"", "<stdarg.h>: 2 lines folded", "x"]);
}

#[test]
fn macros_shows_each_step() {
    let expected = [
        "expand|F(N) at a.c:3",
        ".definition|#define F(x) x x##1",
        ".argument|x is N",
        "..then expand|N",
        "...definition|#define N N",
        "...becomes|N",
        "...keep|N [a macro is not expanded inside its own replacement]",
        ".paste|N ## 1 gives N1 [the operands of ## are not expanded]",
        ".becomes|N N1",
    ];
    assert_eq!(view("macros", "#define N N\n#define F(x) x x##1\nF(N)"), expected);
    assert!(view("macros", "no macros").is_empty());
}

#[test]
fn includes_shows_the_search_and_the_guard() {
    let rows = view("includes", "#include \"h.h\"\n#include \"h.h\"\n#include \"iso646.h\"");
    assert_eq!(rows[5], "...not read again [its guard H is defined]");
    assert_eq!(
        rows[7..],
        ["..not at|iso646.h [beside the including file]", "..found|<rcc>/iso646.h [rcc's own headers]"]
    );
}

#[test]
fn conditionals_shows_each_decision() {
    let expected =
        ["skipped|#if N > 2 at a.c:2 [1 > 2 is false]", "taken|#else at a.c:3 [no earlier branch was taken]"];
    assert_eq!(view("conditionals", "#define N 1\n#if N > 2 // large\n#else /**/\n#endif"), expected);
}
