//! What the parser gets.

use std::sync::Arc;

use rcc_concat::{StringLiteral, Tokens};
use rcc_dialect::{Dialect, Standard};
use rcc_encode::Encoding;
use rcc_lex::{PpKind, PpToken};
use rcc_preprocess::{Input, Options, Preprocessor};
use rcc_source::UnitId;
use rcc_unit::Unit;
use rcc_view::Request;

fn read(bytes: &[u8]) -> (Vec<PpToken>, Tokens, Unit) {
    read_as(Standard::C17, bytes)
}

fn read_as(standard: Standard, bytes: &[u8]) -> (Vec<PpToken>, Tokens, Unit) {
    let mut unit = Unit::new(UnitId::at(0), Dialect { standard, ..Dialect::default() }, Default::default());
    let request = Request { views: [rcc_encode::VIEWS, rcc_concat::VIEWS].concat(), ..Request::default() };
    let input = Input::Bytes { name: "a.c".into(), bytes: bytes.into() };
    let preprocessor = Preprocessor::new(input, &Options::default(), Arc::default(), &request, &mut unit);
    let mut tokens = Tokens::new(preprocessor, &request);
    let all = std::iter::repeat_with(|| tokens.next(&mut unit)).take_while(|token| !token.is_end()).collect();
    assert!(tokens.next(&mut unit).is_end());
    (all, tokens, unit)
}

fn errors(unit: &Unit) -> Vec<&str> {
    unit.diagnostics.shown().iter().map(|diagnostic| diagnostic.kind.name).collect()
}

#[test]
fn strings_are_joined_across_macros_and_directives() {
    let (all, tokens, unit) = read(b"#define B \"b\"\n\"a\" B\n#if 1\n\"c\"\n#endif\n, \"d\"");
    assert_eq!(all.len(), 3);
    assert_eq!(tokens.string(all[0]), StringLiteral { encoding: Encoding::Plain, bytes: b"abc\0", suffix: None });
    assert_eq!(tokens.string(all[2]).bytes, b"d\0");
    assert_eq!(unit.sources.text(all[0].span), "\"a\" B\n#if 1\n\"c\"");
}

#[test]
fn escapes_end_before_strings_are_joined() {
    let (all, tokens, _) = read(br#""\x1" "2""#);
    assert_eq!(tokens.string(all[0]).bytes, b"\x012\0");
}

#[test]
fn one_prefix_counts_for_all_the_parts() {
    let (all, tokens, unit) = read(r#""é\x100" u"a""#.as_bytes());
    assert_eq!(
        tokens.string(all[0]),
        StringLiteral { encoding: Encoding::Utf16, bytes: b"\xe9\0\0\x01a\0\0\0", suffix: None }
    );
    assert!(errors(&unit).is_empty());
    assert_eq!(errors(&read(br#"u"a" "b" L"c""#).2), ["mixed-string-prefixes"]);
}

#[test]
fn invalid_bytes_matter_in_a_string_but_not_in_a_comment() {
    assert!(errors(&read(b"/* caf\xe9 */ \"a\"").2).is_empty());
    assert_eq!(errors(&read(b"\"caf\xe9\"").2), ["invalid-bytes"]);
}

#[test]
fn stray_tokens_are_reported_and_never_passed_on() {
    let (all, tokens, unit) = read("@ “a” \"b\"".as_bytes());
    assert_eq!((all.len(), tokens.string(all[0]).bytes), (1, &b"ab\0"[..]));
    assert_eq!(errors(&unit), ["stray-character"; 2]);
}

#[test]
fn a_pragma_may_hold_anything() {
    let (all, _, unit) = read(b"#pragma odd @ \"\\u\"\n");
    let kinds: Vec<_> = all.iter().map(|token| token.kind).collect();
    assert_eq!(kinds, [PpKind::PragmaStart, PpKind::Identifier, PpKind::Other, PpKind::String, PpKind::PragmaEnd]);
    assert!(errors(&unit).is_empty());
}

#[test]
fn the_views_show_the_bytes_and_the_join() {
    let (_, tokens, unit) = read(br#""\u00e9" "\n""#);
    let cells = |view: rcc_view::View| {
        view.rows.iter().flat_map(|row| row.cells()).map(|cell| cell.text.to_owned()).collect::<Vec<_>>()
    };
    let views: Vec<_> = tokens.finish(&unit).into_iter().map(cells).collect();
    assert!(views[0].windows(3).any(|row| row == [r"\u00e9", "U+00E9", "c3 a9"]));
    assert_eq!(views[1], [r#""é\n""#, "part", r#""\u00e9""#, "part", r#""\n""#, "bytes", "c3 a9 0a 00"]);
}

#[test]
fn one_suffix_counts_for_a_whole_string() {
    let (all, tokens, unit) = read_as(Standard::Cxx11, br#""a" "b"_s "c", "d"_s "e"_t"#);
    let string = tokens.string(all[0]);
    assert_eq!((string.bytes, string.suffix), (&b"abc\0"[..], unit.names.find("_s")));
    assert_eq!(errors(&unit), ["mixed-string-suffixes"]);
}
