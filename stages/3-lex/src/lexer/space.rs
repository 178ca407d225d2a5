//! What lies between tokens: white space and comments (C17 6.4.9).

use std::ops::Range;

use rcc_dialect::Standard;
use rcc_unit::Unit;

use super::{Lexer, Reach};
use crate::characters::is_unicode_space;
use crate::{Flags, Lexeme, kinds};

impl Lexer {
    /// Moves to the next token and gives its first byte, or `None` if there is no token within `reach`.
    #[inline(always)]
    pub fn peek(&mut self, reach: Reach, unit: &mut Unit) -> Option<u8> {
        loop {
            let bytes = self.text.logical().as_bytes();
            let byte = loop {
                match *bytes.get(self.offset)? {
                    b' ' | b'\t' | b'\x0b' | b'\x0c' => self.spacing |= Flags::SPACE_BEFORE,
                    b'\n' if reach == Reach::Line => return None,
                    b'\n' => self.spacing = Flags::SPACING,
                    byte => break byte,
                }
                self.offset += 1;
            };
            let was_space = match byte {
                b'/' => self.pass_comment(unit),
                0x80.. => self.pass_unicode_space(unit),
                _ => false,
            };
            if !was_space {
                return Some(byte);
            }
            self.spacing |= Flags::SPACE_BEFORE;
        }
    }

    fn pass_comment(&mut self, unit: &mut Unit) -> bool {
        let (start, bytes) = (self.offset, self.text.logical().as_bytes());
        let is_c89 = unit.dialect.predates(Standard::C99);
        let length = match &bytes[start..] {
            [b'/', b'*', rest @ ..] => block_comment_length(rest).map(|length| length + 2),
            // Strict C89 has no `//`, so `a //* comment */ b` is a division there.
            [b'/', b'/', b'*', ..] if is_c89 && !unit.dialect.is_gnu() => return false,
            rest @ [b'/', b'/', ..] => {
                if is_c89 && !std::mem::replace(&mut self.has_met_line_comment, true) {
                    unit.report(kinds::LINE_COMMENT_IN_C89.at(self.span(start..start + 2), "C89 has no `//` comments"));
                }
                let length = memchr::memchr(b'\n', rest).unwrap_or(rest.len());
                self.check_continuation(start + 2..start + length, unit);
                Some(length)
            }
            _ => return false,
        };
        if length.is_none() {
            let message = "this comment is not closed by `*/`";
            unit.report(kinds::UNTERMINATED_COMMENT.at(self.span(start..start + 2), message));
        }
        self.offset = length.map_or(bytes.len(), |length| start + length);
        self.note(Lexeme::Comment(self.span(start..self.offset)));
        true
    }

    /// Lines are spliced before comments are found, so a backslash draws the next line into the `comment` after `//`.
    /// That does no harm if the line is blank, or is a comment anyway.
    fn check_continuation(&self, comment: Range<usize>, unit: &mut Unit) {
        let splices = self.text.splices();
        let later = &splices[splices.partition_point(|splice| (splice.logical as usize) < comment.start)..];
        let starts = later.iter().map(|splice| splice.logical as usize).take_while(|&start| start < comment.end);
        let swallowed = starts.clone().zip(starts.skip(1).chain([comment.end])).find_map(|(start, end)| {
            let line = self.text.logical()[start..end].trim_start();
            (!line.is_empty() && !line.starts_with("//")).then(|| end - line.len()..end)
        });
        if let Some(line) = swallowed {
            let message = "this line is part of the `//` comment above it, which ends in a backslash";
            let warning = kinds::CONTINUED_COMMENT.at(self.span(line), message);
            unit.report(warning.help("take the backslash away, or write the comment between `/*` and `*/`"));
        }
    }

    #[cold]
    fn pass_unicode_space(&mut self, unit: &mut Unit) -> bool {
        let start = self.offset;
        let Some(space) = self.text.logical()[start..].chars().next().filter(|&next| is_unicode_space(next)) else {
            return false;
        };
        self.offset += space.len_utf8();
        if !std::mem::replace(&mut self.has_met_unicode_space, true) {
            let message = format!("U+{:04X} is not an ordinary space, but is read as one", u32::from(space));
            let warning = kinds::UNICODE_SPACE.at(self.span(start..self.offset), message);
            unit.report(warning.help(match space {
                '\u{85}' | '\u{2028}' | '\u{2029}' => {
                    "it is a word processor's line break, which ends no line in C: type it again"
                }
                '\u{200b}' | '\u{2060}' | '\u{feff}' => {
                    "it has no width, and inside a name it makes two words of one: delete it, or type the line again"
                }
                _ => "no-break spaces come with code copied from a slide or a web page",
            }));
        }
        true
    }
}

/// The length of a comment after its `/*`. Comments are full of stars, so this looks for slashes.
fn block_comment_length(rest: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'/', rest).find(|&slash| rest[..slash].ends_with(b"*")).map(|slash| slash + 1)
}
