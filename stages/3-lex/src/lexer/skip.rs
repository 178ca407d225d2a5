//! Passing over the lines of a group that `#if` leaves out (C17 6.10.1p6).
//!
//! Only directives matter there, so no token is made. But a comment can hide a directive, and a literal can hide the
//! start of a comment, so a line with a slash or a double quote is still scanned.

use rcc_unit::Unit;

use super::{Lexer, Reach};
use crate::scan::{Shape, scan};
use crate::{Lexeme, Punct};

impl Lexer {
    /// Leaves the rest of this line, and moves to the `#` of the next directive, or else to the end of the file.
    pub fn skip_to_directive(&mut self, unit: &mut Unit) {
        let record = self.record.take();
        self.skip_line(unit);
        let mut skipped = None;
        while let Some(byte) = self.peek(Reach::File, unit) {
            if matches!(byte, b'#' | b'%') && self.is_at_hash(unit) {
                break;
            }
            let start = skipped.map_or(self.offset, |(start, _)| start);
            self.skip_line(unit);
            skipped = Some((start, self.offset));
        }
        self.record = record;
        if let Some((start, end)) = skipped {
            self.note(Lexeme::Skipped(self.span(start..end)));
        }
    }

    fn is_at_hash(&self, unit: &Unit) -> bool {
        let (shape, _) = scan(self.text.logical(), self.offset, unit.dialect);
        matches!(shape, Shape::Punct(Punct::Hash) | Shape::Alternative(Punct::Hash))
    }

    /// Moves to the newline that ends this line.
    fn skip_line(&mut self, unit: &mut Unit) {
        let rest = &self.text.logical().as_bytes()[self.offset..];
        if let Some(length) = memchr::memchr3(b'\n', b'/', b'"', rest).filter(|&stop| rest[stop] == b'\n') {
            self.offset += length;
            return;
        }
        while self.peek(Reach::Line, unit).is_some() {
            self.offset = match scan(self.text.logical(), self.offset, unit.dialect) {
                (Shape::RawOpening, opened) => {
                    self.inside_raw_string(opened).map_or(self.text.logical().len(), |(_, end)| end)
                }
                (_, end) => end,
            };
        }
    }
}
