//! The characters and escape sequences between a literal's quotes (C17 6.4.4.4).

use crate::Encoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    /// Characters that stand for themselves.
    Text,
    /// `\n` and its like.
    Simple(char),
    /// GNU's `\e`.
    Escape,
    /// `\u00e9`, with a value that may be no character.
    Universal(u32),
    /// `\351` or `\xe9`: one code unit, whatever the encoding. Saturates.
    Unit(u64),
    /// A backslash before a character that it does not change.
    Unknown(char),
    /// `\x` or `\u` with too few digits.
    Incomplete,
}

/// The spelling of a literal, taken apart. As an iterator it gives each element with the text that writes it.
#[derive(Clone, Debug)]
pub struct Literal<'a> {
    /// What the literal's own prefix asks for.
    pub encoding: Encoding,
    /// Where in the spelling the next element starts.
    pub offset: usize,
    /// What follows the closing quote of a user-defined literal. Empty for any other.
    pub suffix: &'a str,
    rest: &'a str,
    is_raw: bool,
}

impl<'a> Literal<'a> {
    /// `spelling` is that of a character constant or a string literal from the lexer.
    pub fn new(spelling: &'a str) -> Self {
        let quote = spelling.bytes().position(|byte| matches!(byte, b'"' | b'\'')).unwrap_or_default();
        let (prefix, quoted) = spelling.split_at(quote);
        let closed =
            quoted.bytes().rposition(|byte| matches!(byte, b'"' | b'\'')).map_or(quoted.len(), |last| last + 1);
        let (quoted, suffix) = quoted.split_at(closed);
        let is_raw = prefix.ends_with('R');
        let fence = if is_raw { quoted.find('(').unwrap_or_default() + 1 } else { 1 };
        let rest = quoted.get(fence..quoted.len().saturating_sub(fence)).unwrap_or_default();
        Literal {
            encoding: Encoding::of_prefix(prefix.trim_end_matches('R')),
            offset: quote + fence,
            suffix,
            rest,
            is_raw,
        }
    }
}

impl<'a> Iterator for Literal<'a> {
    type Item = (Element, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let (element, length) = match self.rest.find('\\').filter(|_| !self.is_raw) {
            _ if self.rest.is_empty() => return None,
            Some(0) => escape_sequence(self.rest),
            backslash => (Element::Text, backslash.unwrap_or(self.rest.len())),
        };
        let (written, rest) = self.rest.split_at(length);
        (self.rest, self.offset) = (rest, self.offset + length);
        Some((element, written))
    }
}

/// The escape sequence that `text` starts with, and its length.
fn escape_sequence(text: &str) -> (Element, usize) {
    let Some(letter) = text[1..].chars().next() else { return (Element::Incomplete, 1) };
    let simple = |character| (Element::Simple(character), 2);
    match letter {
        '\'' | '"' | '?' | '\\' => simple(letter),
        'a' => simple('\x07'),
        'b' => simple('\x08'),
        'f' => simple('\x0c'),
        'n' => simple('\n'),
        'r' => simple('\r'),
        't' => simple('\t'),
        'v' => simple('\x0b'),
        'e' | 'E' => (Element::Escape, 2),
        '0'..='7' => {
            let (value, count) = digits(&text[1..], 8, 3);
            (Element::Unit(value), 1 + count)
        }
        'x' => {
            let (value, count) = digits(&text[2..], 16, usize::MAX);
            (if count == 0 { Element::Incomplete } else { Element::Unit(value) }, 2 + count)
        }
        'u' | 'U' => {
            let needed = if letter == 'u' { 4 } else { 8 };
            let (value, count) = digits(&text[2..], 16, needed);
            (if count < needed { Element::Incomplete } else { Element::Universal(value as u32) }, 2 + count)
        }
        _ => (Element::Unknown(letter), 1 + letter.len_utf8()),
    }
}

/// The value and the number of the digits that `text` starts with, taking at most `limit`.
fn digits(text: &str, radix: u32, limit: usize) -> (u64, usize) {
    let digits = text.chars().take(limit).map_while(|digit| digit.to_digit(radix));
    digits.fold((0, 0), |(value, count), digit| {
        (value.saturating_mul(radix.into()).saturating_add(digit.into()), count + 1)
    })
}
