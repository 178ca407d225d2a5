//! The values of character constants, and the bytes of strings.

use rcc_dialect::{CharSign, Dialect, Standard};
use rcc_encode::{Encoding, character_constant, encode, spell_character, spell_string};
use rcc_lex::{PpToken, single_token};
use rcc_source::{Span, UnitId};
use rcc_unit::Unit;
use rcc_view::hex_bytes;

fn c23() -> Dialect {
    Dialect { standard: Standard::C23, ..Dialect::default() }
}

fn literal(spelling: &str, dialect: Dialect) -> (PpToken, Unit) {
    let mut unit = Unit::new(UnitId::at(0), dialect, Default::default());
    (single_token(spelling, Span::NONE, &mut unit).unwrap(), unit)
}

/// The value, and the name of the first diagnostic.
fn character(spelling: &str, dialect: Dialect) -> (i64, &'static str) {
    let (token, mut unit) = literal(spelling, dialect);
    let value = character_constant(token, &mut unit).value;
    (value, unit.diagnostics.shown().first().map_or("", |diagnostic| diagnostic.kind.name))
}

fn bytes(spelling: &str, encoding: Encoding) -> String {
    let ((token, unit), mut bytes) = (literal(spelling, c23()), Vec::new());
    assert_eq!(encode(token, encoding, &mut bytes, &unit), []);
    hex_bytes(&bytes)
}

#[test]
fn a_constant_has_the_range_of_its_type() {
    let cases = [
        (r"'\n'", 10),
        (r"'\377'", -1),
        (r"u8'\xff'", 255),
        ("u'é'", 0xe9),
        (r"U'\xffffffff'", 0xffff_ffff),
        (r"L'\xffffffff'", -1),
    ];
    for (spelling, value) in cases {
        assert_eq!(character(spelling, c23()), (value, ""), "{spelling}");
    }
    assert_eq!(character(r"'\377'", Dialect { char_sign: CharSign::Unsigned, ..c23() }), (255, ""));
}

#[test]
fn several_characters_make_one_int_with_a_warning() {
    for (spelling, value) in [("'ab'", 0x6162), ("'abcde'", 0x6263_6465), ("'é'", 0xc3a9), ("L'ab'", 0x62)] {
        assert_eq!(character(spelling, c23()), (value, "multichar"), "{spelling}");
    }
}

#[test]
fn faults_are_reported() {
    for (spelling, name) in [
        ("''", "invalid-character-constant"),
        ("u'😀'", "invalid-character-constant"),
        (r"'\x'", "invalid-escape"),
        (r"L'\u12'", "invalid-escape"),
        (r"L'\ud800'", "invalid-escape"),
        (r"L'\u0041'", "invalid-escape"),
        (r"'\q'", "unknown-escape-sequence"),
        (r"'\400'", "escape-out-of-range"),
        (r"L'\x10000000000000000'", "escape-out-of-range"),
    ] {
        assert_eq!(character(spelling, Dialect::default()).1, name, "{spelling}");
    }
}

#[test]
fn characters_are_encoded_but_numeric_escapes_are_not() {
    assert_eq!(bytes(r#""é\u00e9\xe9\1011""#, Encoding::Plain), "c3 a9 c3 a9 e9 41 31");
    assert_eq!(bytes(r#""😀\x100""#, Encoding::Utf16), "3d d8 00 de 00 01");
    assert_eq!(bytes(r#""😀""#, Encoding::Wide), "00 f6 01 00");
}

#[test]
fn a_raw_string_has_no_escapes() {
    assert_eq!(bytes(r#"R"x(\n)x""#, Encoding::Plain), "5c 6e");
}

#[test]
fn a_string_is_spelled_so_that_it_reads_back_the_same() {
    assert_eq!(spell_string(b"\xffa\n\"'\0", Encoding::Plain, 9), r#""\377a\n\"'""#);
    assert_eq!(spell_string(&[0x3d, 0xd8, 0, 0xde, 0, 0xd8, b'a', 0, 0, 0], Encoding::Utf16, 9), r#"u"😀\xd800""a""#);
    assert_eq!(spell_string(b"abc\0", Encoding::Plain, 2), "\"ab\"…");
    assert_eq!([spell_character('\''), spell_character('\0')], [r"'\''", r"'\000'"]);
}
