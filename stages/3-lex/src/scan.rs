//! The shape of one token: always the longest run of characters that could be one (C17 6.4p4).

use std::ops::Range;

use rcc_dialect::{Dialect, Standard};
use rcc_source::{Name, Names, Span};

use crate::characters::{
    continues_identifier, extended_character, is_word_byte, lookalike, normalize, starts_identifier, word_length,
};
use crate::{Flags, PpKind, PpToken, Punct};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A token that is spelled just as it is written.
    Plain(PpKind),
    Punct(Punct),
    Alternative(Punct),
    /// An identifier with characters outside ASCII, which may be written as universal character names.
    ExtendedIdentifier,
    /// A raw string up to its first quote. The rest is not in the logical text, as raw strings undo phase 2.
    RawOpening,
}

impl Shape {
    #[inline]
    pub fn kind(self) -> PpKind {
        match self {
            Shape::Plain(kind) => kind,
            Shape::Punct(punct) | Shape::Alternative(punct) => PpKind::Punct(punct),
            Shape::ExtendedIdentifier => PpKind::Identifier,
            Shape::RawOpening => PpKind::String,
        }
    }

    /// The spelling of the token that is `written` in `text`.
    #[inline(always)]
    pub fn spelling(self, text: &str, written: Range<usize>, names: &mut Names) -> Name {
        match self {
            Shape::Plain(_) | Shape::RawOpening => names.intern(&text[written]),
            Shape::Punct(_) | Shape::Alternative(_) => PpToken::NO_SPELLING,
            Shape::ExtendedIdentifier => names.intern(&normalize(&text[written])),
        }
    }

    #[inline(always)]
    pub fn token(self, spelling: Name, span: Span) -> PpToken {
        let flags = if matches!(self, Shape::Alternative(_)) { Flags::ALTERNATIVE } else { Flags::empty() };
        PpToken { kind: self.kind(), flags, spelling, span }
    }
}

/// The token at `start`, which is not white space, a comment or the end of `text`. Also gives where it ends.
#[inline(always)]
pub fn scan(text: &str, start: usize, dialect: Dialect) -> (Shape, usize) {
    let rest = &text.as_bytes()[start..];
    match rest {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => (Shape::Plain(PpKind::Number), number_end(text, start, dialect)),
        &[first, ..] if is_word_byte(first) => {
            let length = word_length(rest);
            match rest.get(length) {
                Some(b'"' | b'\'' | b'\\' | 0x80..) => unusual_word(text, start, start + length, dialect),
                _ => (plain_word(text, start..start + length, dialect), start + length),
            }
        }
        [b'"' | b'\'', ..] => quoted(text, start, dialect),
        _ => match punctuator(rest, dialect) {
            Some((shape, length)) => (shape, start + length),
            None => unusual_character(text, start),
        },
    }
}

#[inline(always)]
fn plain_word(text: &str, word: Range<usize>, dialect: Dialect) -> Shape {
    let operator = if dialect.is_cxx() { Punct::named(&text[word]) } else { None };
    operator.map_or(Shape::Plain(PpKind::Identifier), Shape::Alternative)
}

/// The end of the identifier characters from `start` on, extended ones included.
fn word_end(text: &str, start: usize) -> usize {
    let mut end = start;
    loop {
        end += word_length(&text.as_bytes()[end..]);
        match extended_character(&text[end..]) {
            Some((character, length)) if continues_identifier(character) => end += length,
            _ => return end,
        }
    }
}

/// The ASCII word `start..end` may be the prefix of a literal, or the start of a longer identifier.
fn unusual_word(text: &str, start: usize, end: usize, dialect: Dialect) -> (Shape, usize) {
    let has_raw_strings = dialect.has(Standard::Cxx11) || (dialect.is_gnu() && dialect.has(Standard::C99));
    match (&text[start..end], text.as_bytes()[end]) {
        ("L", b'"' | b'\'') => quoted(text, end, dialect),
        ("u" | "U", b'"' | b'\'') | ("u8", b'"') if dialect.has_unicode_literals() => quoted(text, end, dialect),
        ("u8", b'\'') if dialect.has(Standard::C23) || dialect.has(Standard::Cxx17) => quoted(text, end, dialect),
        ("R" | "LR" | "uR" | "UR" | "u8R", b'"') if has_raw_strings => (Shape::RawOpening, end + 1),
        _ => match word_end(text, end) {
            same if same == end => (plain_word(text, start..end, dialect), end),
            longer => (Shape::ExtendedIdentifier, longer),
        },
    }
}

fn unusual_character(text: &str, start: usize) -> (Shape, usize) {
    let end = match extended_character(&text[start..]) {
        Some((character, _)) if starts_identifier(character) => {
            return (Shape::ExtendedIdentifier, word_end(text, start));
        }
        Some((character, length)) => start + length + typographic_literal_length(character, &text[start + length..]),
        // Markdown's fence and the language after it are one mistake, and so one token.
        None if text[start..].starts_with("```") => start + text[start..].find(char::is_whitespace).unwrap_or(3),
        None => start + 1,
    };
    (Shape::Plain(PpKind::Other), end)
}

/// All of `“hello there”` is one mistake, so it is one token. Gives its length after the `opening` character.
fn typographic_literal_length(opening: char, rest: &str) -> usize {
    let straight = |character| lookalike(character).map_or(character, |(ascii, _)| ascii);
    let quote @ ('"' | '\'') = straight(opening) else { return 0 };
    let mut line = rest.char_indices().take_while(|&(_, character)| character != '\n');
    line.find(|&(_, character)| straight(character) == quote).map_or(0, |(offset, closing)| offset + closing.len_utf8())
}

/// C17 6.4.8
fn number_end(text: &str, start: usize, dialect: Dialect) -> usize {
    let has_binary_exponents = dialect.is_gnu() || dialect.has(Standard::C99) || dialect.has(Standard::Cxx17);
    let has_separators = dialect.has(Standard::C23) || dialect.has(Standard::Cxx14);
    let mut end = start;
    loop {
        let word = end;
        end = word_end(text, word);
        let before = text.as_bytes()[word..end].last().map(u8::to_ascii_lowercase);
        end += match &text.as_bytes()[end..] {
            [b'.', ..] => 1,
            [b'+' | b'-', ..] if before == Some(b'e') || (before == Some(b'p') && has_binary_exponents) => 1,
            &[b'\'', next, ..] if is_word_byte(next) && has_separators => 2,
            _ => return end,
        };
    }
}

/// The literal whose opening quote is at `quote`. One that is not closed takes the rest of its line.
fn quoted(text: &str, quote: usize, dialect: Dialect) -> (Shape, usize) {
    let bytes = text.as_bytes();
    let kind = if bytes[quote] == b'"' { PpKind::String } else { PpKind::Character };
    let mut end = quote + 1;
    loop {
        match bytes[end..] {
            [] | [b'\n', ..] => return (Shape::Plain(PpKind::Other), end),
            [b'\\', escaped, ..] if escaped != b'\n' => end += 2,
            [byte, ..] if byte == bytes[quote] => return (Shape::Plain(kind), suffix_end(text, end + 1, dialect)),
            _ => end += 1,
        }
    }
}

/// The end of the suffix that may follow a closing quote at `start` ([lex.ext]).
///
/// Much code from before C++11 writes `"%"PRId64` or `"in "__FILE__`. No program may define such a suffix
/// ([usrlit.suffix], [lex.name]), so these stay separate tokens, as they do in GCC.
#[inline]
pub fn suffix_end(text: &str, start: usize, dialect: Dialect) -> usize {
    match text.as_bytes()[start..] {
        [b'_', b'_', ..] => start,
        [b'_' | b'a'..=b'z', ..] if dialect.has(Standard::Cxx11) => word_end(text, start),
        _ => start,
    }
}

/// The length of a raw string after its first quote: `delimiter( characters )delimiter"`.
pub fn raw_string_length(text: &str) -> Option<usize> {
    const LONGEST_DELIMITER: usize = 16;
    let is_delimiter = |byte: &u8| byte.is_ascii_graphic() && !matches!(byte, b'(' | b')' | b'\\');
    let (delimiter, rest) = text.split_at(text.bytes().take(LONGEST_DELIMITER).take_while(is_delimiter).count());
    let closing = format!("){delimiter}\"");
    Some(delimiter.len() + 1 + rest.strip_prefix('(')?.find(&closing)? + closing.len())
}

#[inline(always)]
fn punctuator(bytes: &[u8], dialect: Dialect) -> Option<(Shape, usize)> {
    use Punct::*;
    let digraph = |punct, length| Some((Shape::Alternative(punct), length));
    let (punct, length) = match bytes {
        [b'(', ..] => (LeftParen, 1),
        [b')', ..] => (RightParen, 1),
        [b'[', ..] => (LeftBracket, 1),
        [b']', ..] => (RightBracket, 1),
        [b'{', ..] => (LeftBrace, 1),
        [b'}', ..] => (RightBrace, 1),
        [b',', ..] => (Comma, 1),
        [b';', ..] => (Semicolon, 1),
        [b'?', ..] => (Question, 1),
        [b'~', ..] => (Tilde, 1),
        [b'.', b'.', b'.', ..] => (Ellipsis, 3),
        [b'.', b'*', ..] if dialect.is_cxx() => (DotStar, 2),
        [b'.', ..] => (Dot, 1),
        [b':', b'>', ..] => return digraph(RightBracket, 2),
        [b':', b':', ..] if !dialect.predates(Standard::C23) => (ColonColon, 2),
        [b':', ..] => (Colon, 1),
        [b'+', b'+', ..] => (PlusPlus, 2),
        [b'+', b'=', ..] => (PlusEqual, 2),
        [b'+', ..] => (Plus, 1),
        [b'-', b'>', b'*', ..] if dialect.is_cxx() => (ArrowStar, 3),
        [b'-', b'>', ..] => (Arrow, 2),
        [b'-', b'-', ..] => (MinusMinus, 2),
        [b'-', b'=', ..] => (MinusEqual, 2),
        [b'-', ..] => (Minus, 1),
        [b'*', b'=', ..] => (StarEqual, 2),
        [b'*', ..] => (Star, 1),
        [b'/', b'=', ..] => (SlashEqual, 2),
        [b'/', ..] => (Slash, 1),
        [b'%', b':', b'%', b':', ..] => return digraph(HashHash, 4),
        [b'%', b':', ..] => return digraph(Hash, 2),
        [b'%', b'>', ..] => return digraph(RightBrace, 2),
        [b'%', b'=', ..] => (PercentEqual, 2),
        [b'%', ..] => (Percent, 1),
        [b'&', b'&', ..] => (AmpAmp, 2),
        [b'&', b'=', ..] => (AmpEqual, 2),
        [b'&', ..] => (Amp, 1),
        [b'|', b'|', ..] => (PipePipe, 2),
        [b'|', b'=', ..] => (PipeEqual, 2),
        [b'|', ..] => (Pipe, 1),
        [b'^', b'=', ..] => (CaretEqual, 2),
        [b'^', ..] => (Caret, 1),
        [b'!', b'=', ..] => (BangEqual, 2),
        [b'!', ..] => (Bang, 1),
        [b'=', b'=', ..] => (EqualEqual, 2),
        [b'=', ..] => (Equal, 1),
        // [lex.pptoken]: `list<::item>` has no `<:` in it.
        [b'<', b':', b':', rest @ ..] if dialect.is_cxx() && !matches!(rest, [b':' | b'>', ..]) => (Less, 1),
        [b'<', b':', ..] => return digraph(LeftBracket, 2),
        [b'<', b'%', ..] => return digraph(LeftBrace, 2),
        [b'<', b'<', b'=', ..] => (LessLessEqual, 3),
        [b'<', b'<', ..] => (LessLess, 2),
        [b'<', b'=', ..] => (LessEqual, 2),
        [b'<', ..] => (Less, 1),
        [b'>', b'>', b'=', ..] => (GreaterGreaterEqual, 3),
        [b'>', b'>', ..] => (GreaterGreater, 2),
        [b'>', b'=', ..] => (GreaterEqual, 2),
        [b'>', ..] => (Greater, 1),
        [b'#', b'#', ..] => (HashHash, 2),
        [b'#', ..] => (Hash, 1),
        _ => return None,
    };
    Some((Shape::Punct(punct), length))
}

/// Whether two tokens, printed with nothing between them, could be read back as something else.
pub fn would_merge(left: &str, right: &str, dialect: Dialect) -> bool {
    let stands_alone = |text| matches!(text, "(" | ")" | "[" | "]" | "{" | "}" | "," | ";");
    if stands_alone(left) || stands_alone(right) {
        return false;
    }
    // A comment, and what only a third token completes: `...`, `%:%:` and `<::>`.
    let starts_something = matches!(
        (left, right.as_bytes()),
        ("/", [b'/' | b'*', ..]) | (".", [b'.', ..]) | ("%:", [b'%', ..]) | ("<", [b':', ..])
    );
    starts_something || scan(&[left, right].concat(), 0, dialect).1 != left.len()
}
