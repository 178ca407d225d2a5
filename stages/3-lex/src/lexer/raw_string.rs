//! Raw strings, inside which phases 1 and 2 are undone ([lex.pptoken]).

use std::borrow::Cow;

use rcc_charset::TRIGRAPHS;
use rcc_source::Name;
use rcc_unit::Unit;

use super::Lexer;
use crate::kinds;
use crate::scan::{raw_string_length, suffix_end};

impl Lexer {
    /// The spelling and the end of a raw string whose first quote ends at `opened`.
    #[cold]
    pub(super) fn raw_string(&self, opened: usize, unit: &mut Unit) -> (Name, usize) {
        let text = self.text.logical();
        let (inside, end) = self.inside_raw_string(opened).unwrap_or_else(|| {
            let message = "this raw string is not closed by `)`, its delimiter and `\"`";
            unit.report(kinds::UNTERMINATED_RAW_STRING.at(self.span(self.offset..opened), message));
            ("()\"".into(), text.len())
        });
        let suffix = &text[end..suffix_end(text, end, unit.dialect)];
        (unit.names.intern(&[&text[self.offset..opened], &inside, suffix].concat()), end + suffix.len())
    }

    /// A raw string after its first quote, as its author wrote it, and the logical offset of its end.
    pub(super) fn inside_raw_string(&self, opened: usize) -> Option<(String, usize)> {
        let physical = self.text.physical();
        let start = self.text.physical_offset(opened as u32 - 1) + 1;
        let later = &self.trigraphs[self.trigraphs.partition_point(|&at| at < start)..];
        let (mut undone, mut from) = (String::new(), start);
        for (count, &at) in later.iter().chain([&physical.len()]).enumerate() {
            let run = &physical[from..at];
            if run.contains('"') {
                let written = if count == 0 { Cow::from(run) } else { [&undone, run].concat().into() };
                if let Some(length) = raw_string_length(&written) {
                    let end = start + length - count * "??".len();
                    return Some((written[..length].to_owned(), self.text.logical_offset(end) as usize));
                }
            }
            let &(last, _) = TRIGRAPHS.iter().find(|&&(_, character)| physical[at..].starts_with(character))?;
            undone.extend([run, "??", last.encode_utf8(&mut [0; 4])]);
            from = at + 1;
        }
        None
    }
}
