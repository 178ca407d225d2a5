//! From elements to bytes.

use rcc_diagnostics::{Diagnostic, Kind};
use rcc_dialect::{Charset, Standard};
use rcc_lex::PpToken;
use rcc_source::Span;
use rcc_unit::Unit;

use crate::{Element, Literal, kinds};

/// What a literal's prefix selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Encoding {
    /// No prefix: `char`, in the execution character set.
    Plain,
    /// `u8`
    Utf8,
    /// `u`: `char16_t`
    Utf16,
    /// `U`: `char32_t`
    Utf32,
    /// `L`: `wchar_t`, which is `int`.
    Wide,
}

impl Encoding {
    pub(crate) fn of_prefix(prefix: &str) -> Encoding {
        let prefixed = [Encoding::Plain, Encoding::Utf8, Encoding::Utf16, Encoding::Utf32, Encoding::Wide];
        prefixed.into_iter().find(|encoding| encoding.prefix() == prefix).unwrap_or(Encoding::Plain)
    }

    pub fn prefix(self) -> &'static str {
        match self {
            Encoding::Plain => "",
            Encoding::Utf8 => "u8",
            Encoding::Utf16 => "u",
            Encoding::Utf32 => "U",
            Encoding::Wide => "L",
        }
    }

    /// The bytes in one code unit.
    pub fn unit_size(self) -> usize {
        match self {
            Encoding::Plain | Encoding::Utf8 => 1,
            Encoding::Utf16 => 2,
            Encoding::Utf32 | Encoding::Wide => 4,
        }
    }

    /// The name of its character set, given the execution one.
    pub fn form(self, charset: Charset) -> String {
        if self == Encoding::Plain { charset.name().to_owned() } else { format!("UTF-{}", 8 * self.unit_size()) }
    }

    /// Appends the little-endian bytes of one element, which is `written` so. A faulty one gives what it best can.
    /// False if `charset` lacks one of its characters.
    pub(crate) fn push(self, element: Element, written: &str, charset: Charset, bytes: &mut Vec<u8>) -> bool {
        match element {
            Element::Text => self.push_text(written, charset, bytes),
            Element::Unit(value) => {
                self.push_unit(value, bytes);
                true
            }
            _ => self.push_text(element.character().unwrap_or('?').encode_utf8(&mut [0; 4]), charset, bytes),
        }
    }

    fn push_text(self, text: &str, charset: Charset, bytes: &mut Vec<u8>) -> bool {
        match self {
            Encoding::Plain => return charset.encode(text).map(|it| bytes.extend_from_slice(&it)).is_some(),
            Encoding::Utf8 => bytes.extend_from_slice(text.as_bytes()),
            Encoding::Utf16 => text.encode_utf16().for_each(|unit| self.push_unit(unit.into(), bytes)),
            Encoding::Utf32 | Encoding::Wide => text.chars().for_each(|unit| self.push_unit(unit.into(), bytes)),
        }
        true
    }

    pub fn push_unit(self, value: u64, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&value.to_le_bytes()[..self.unit_size()]);
    }
}

impl Element {
    /// The one character that an escape sequence names.
    pub(crate) fn character(self) -> Option<char> {
        match self {
            Element::Simple(character) | Element::Unknown(character) => Some(character),
            Element::Escape => Some('\x1b'),
            Element::Universal(value) => char::from_u32(value),
            Element::Text | Element::Unit(_) | Element::Incomplete => None,
        }
    }
}

/// Appends the bytes of a literal in `encoding`, with no terminator, and returns what is wrong with its escapes.
#[must_use]
pub fn encode(token: PpToken, encoding: Encoding, bytes: &mut Vec<u8>, unit: &Unit) -> Vec<Diagnostic> {
    let spelling = &unit.names[token.spelling];
    let mut literal = Literal::new(spelling);
    let mut faults = Vec::new();
    let charset = unit.dialect.execution_charset;
    while let Some((element, written)) = literal.next() {
        let span = || part_of(token.span, spelling.len(), literal.offset - written.len()..literal.offset);
        if !encoding.push(element, written, charset, bytes) {
            faults.push(lacking_character(written, charset, span()));
        }
        if let Some((kind, complaint)) = fault(element, written, encoding, unit.dialect.standard) {
            faults.push(kind.at(span(), format!("`{written}` {complaint}")));
        }
    }
    faults
}

#[cold]
fn lacking_character(written: &str, charset: Charset, span: Span) -> Diagnostic {
    let lacking = written.split_inclusive(|_| true).find(|it| charset.encode(it).is_none()).unwrap_or(written);
    let message = format!("{}, the execution character set, has no `{lacking}`", charset.name());
    kinds::LACKING_CHARACTER
        .at(span, message)
        .help("give the literal the prefix `u8` or `L`, or change `-fexec-charset`")
}

fn fault(
    element: Element,
    written: &str,
    encoding: Encoding,
    standard: Standard,
) -> Option<(&'static Kind, &'static str)> {
    Some(match element {
        Element::Escape => (kinds::GNU_ESCAPE, "is a GNU extension; standard C writes `\\033`"),
        Element::Unknown('(' | '[' | '{' | '%') => (kinds::GNU_ESCAPE, "is a GNU extension; leave the backslash out"),
        Element::Unknown(_) => (kinds::UNKNOWN_ESCAPE, "is not an escape sequence; a backslash is written `\\\\`"),
        Element::Incomplete if written.starts_with("\\u") => {
            (kinds::BAD_ESCAPE, "needs four hexadecimal digits; a backslash is written `\\\\`")
        }
        Element::Incomplete if written.starts_with("\\U") => {
            (kinds::BAD_ESCAPE, "needs eight hexadecimal digits; a backslash is written `\\\\`")
        }
        Element::Incomplete => (kinds::BAD_ESCAPE, "needs hexadecimal digits after it"),
        Element::Unit(value) if value >> (8 * encoding.unit_size()) != 0 => {
            (kinds::ESCAPE_OUT_OF_RANGE, "is too large for one character of this literal")
        }
        Element::Universal(_) if element.character().is_none() => (kinds::BAD_ESCAPE, "names no Unicode character"),
        // C17 6.4.3p2
        Element::Universal(value @ ..0xa0) if standard < Standard::C23 && !b"$@`".contains(&(value as u8)) => {
            (kinds::BAD_ESCAPE, "names a basic or control character, which a universal character name may not")
        }
        _ => return None,
    })
}

/// The place of `part` of a spelling of `length` bytes. A literal made by `#` or `##` has no such places.
pub(crate) fn part_of(whole: Span, length: usize, part: std::ops::Range<usize>) -> Span {
    let is_as_written = whole.end.0.wrapping_sub(whole.start.0) as usize == length;
    if is_as_written {
        Span { start: whole.start + part.start as u32, end: whole.start + part.end as u32 }
    } else {
        whole
    }
}
