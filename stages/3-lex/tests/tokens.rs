//! Where one token ends and the next begins.

use proptest::prelude::*;
use rcc_dialect::{Dialect, Standard};
use rcc_lex::{Flags, PpKind, PpToken, Punct, stray, tokenize, would_merge};
use rcc_source::{Span, UnitId};
use rcc_unit::Unit;

fn lex(text: &str, standard: Standard) -> (Vec<PpToken>, Unit) {
    let mut unit = Unit::new(UnitId::at(0), Dialect { standard, ..Dialect::default() }, Default::default());
    (tokenize(text.into(), Span::NONE, &mut unit), unit)
}

fn split(text: &str, standard: Standard) -> Vec<String> {
    let (tokens, unit) = lex(text, standard);
    tokens.iter().map(|token| token.text(&unit.names).to_owned()).collect()
}

#[test]
fn the_longest_token_wins() {
    assert_eq!(split("a+++++b<<=..c...", Standard::C17), ["a", "++", "++", "+", "b", "<<=", ".", ".", "c", "..."]);
    assert_eq!(split("0xe+1 1.2.3x .5e-q-1", Standard::C17), ["0xe+1", "1.2.3x", ".5e-q", "-", "1"]);
}

#[test]
fn every_punctuator_is_read_in_each_spelling_and_keeps_it() {
    for &punct in Punct::ALL {
        for spelling in [Some(punct.spelling()), punct.alternative()].into_iter().flatten() {
            let (tokens, unit) = lex(spelling, Standard::Cxx17);
            assert_eq!(
                (tokens.len(), tokens[0].kind, tokens[0].text(&unit.names)),
                (1, PpKind::Punct(punct), spelling)
            );
        }
    }
}

#[test]
fn the_standard_decides_some_tokens() {
    assert_eq!(split("1'0' u8'a' ::", Standard::C17), ["1", "'0'", "u8", "'a'", ":", ":"]);
    assert_eq!(split("1'0 u8'a' ::", Standard::C23), ["1'0", "u8'a'", "::"]);
    assert_eq!(split(r#"u"a" L"a""#, Standard::C89), ["u", r#""a""#, r#"L"a""#]);
}

#[test]
fn comments_are_spaces_but_not_inside_literals() {
    assert_eq!(split("a/*/ b */c// d\n\"/*\\\"\"e", Standard::C17), ["a", "c", "\"/*\\\"\"", "e"]);
    let (tokens, _) = lex("a/*\n*/b\nc", Standard::C17);
    assert_eq!([tokens[1].flags, tokens[2].flags], [Flags::SPACE_BEFORE, Flags::SPACING]);
}

#[test]
fn a_raw_string_ends_only_at_its_delimiter() {
    assert_eq!(split("R\"x(a)\"\n\\)x\"b", Standard::C17), ["R\"x(a)\"\n\\)x\"", "b"]);
}

#[test]
fn both_spellings_of_a_character_make_one_identifier() {
    assert_eq!(split(r"café caf\u00e9 \U000003c0$2", Standard::C17), ["café", "café", "π$2"]);
}

#[test]
fn an_open_comment_is_fatal() {
    assert!(lex("a /* b", Standard::C17).1.diagnostics.has_stopped());
}

#[test]
fn no_break_spaces_separate_tokens_and_are_mentioned_once() {
    let (tokens, unit) = lex("\u{a0}a\u{a0}b", Standard::C17);
    assert_eq!((tokens.len(), unit.diagnostics.shown().len(), unit.diagnostics.has_errors()), (2, 1, false));
}

#[test]
fn a_lookalike_is_named_and_stood_in_for() {
    for (text, cause, meant) in
        [("“it's so”", "quotation", "\"it's so\""), ("–", "dash", "-"), ("；", "full-width", ";")]
    {
        let (tokens, mut unit) = lex(text, Standard::C17);
        assert_eq!(tokens.len(), 1);
        assert_eq!(stray::report(tokens[0], &mut unit).unwrap().text(&unit.names), meant);
        assert!(unit.diagnostics.shown()[0].message.contains(cause));
    }
}

proptest! {
    #[test]
    fn tokens_that_would_not_merge_survive_being_joined(text in r"[a-eLu8.+<>=%:#/* é-]{0,16}") {
        let tokens = split(&text, Standard::C23);
        let dialect = Dialect { standard: Standard::C23, ..Dialect::default() };
        let mut joined = tokens.first().cloned().unwrap_or_default();
        for pair in tokens.windows(2) {
            joined.extend([if would_merge(&pair[0], &pair[1], dialect) { " " } else { "" }, &pair[1]]);
        }
        prop_assert_eq!(split(&joined, Standard::C23), tokens);
    }
}

#[test]
fn cxx_has_more_punctuators() {
    assert_eq!(split("a.*b->*c::d", Standard::Cxx98), ["a", ".*", "b", "->*", "c", "::", "d"]);
    assert_eq!(split("a.*b->*c", Standard::C23), ["a", ".", "*", "b", "->", "*", "c"]);
    assert_eq!(split("<::a <::> <:::", Standard::Cxx11), ["<", "::", "a", "<:", ":>", "<:", "::"]);
}

#[test]
fn a_suffix_is_part_of_its_literal_since_cxx11() {
    assert_eq!(split(r#""a"_b 'c'_d R"(e)"sv"#, Standard::Cxx11), [r#""a"_b"#, "'c'_d", r#"R"(e)"sv"#]);
    assert_eq!(split(r#""a"_b"#, Standard::Cxx98), [r#""a""#, "_b"]);
}
