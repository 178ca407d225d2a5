//! An object's first value as assembly text. Types are gone by now, so the bytes themselves suggest the directive.

use rcc_codegen::MachineFunction;
use rcc_ir::{Relocation, Target, Type};

use super::spelling::{quoted, spell};
use super::{Page, Printer};
use crate::section::Item;

const NUMBERS_PER_LINE: usize = 8;
const CHARACTERS_PER_LINE: usize = 64;

impl<P: Page> Printer<'_, P> {
    pub(super) fn data(&mut self, item: &Item, bytes: &[u8], relocations: &[Relocation]) {
        let mut fields = relocations.to_vec();
        fields.sort_by_key(|field| field.offset);
        let mut done = 0;
        for field in fields {
            self.stretch(item, bytes, done, field.offset);
            self.field(field);
            done = field.offset + u64::from(Type::POINTER.size());
        }
        self.stretch(item, bytes, done, item.size);
    }

    fn field(&mut self, field: Relocation) {
        let target = match field.target {
            Target::Symbol(id) => spell(self.module[id].name()).to_string(),
            Target::Block { function, block } => {
                P::LABELS.label(function, MachineFunction::label_of(block)).to_string()
            }
        };
        let addend = if field.addend == 0 { String::new() } else { format!("{:+}", field.addend) };
        self.directive(".quad", target + &addend);
    }

    /// The bytes from `start` to `end`, among which there is no relocation.
    fn stretch(&mut self, item: &Item, bytes: &[u8], start: u64, end: u64) {
        let given = &bytes[bytes.len().min(start as usize)..bytes.len().min(end as usize)];
        let given = &given[..given.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let size = end - start;
        let is_text = |byte: &u8| !byte.is_ascii_control() || byte.is_ascii_whitespace();
        let written = if item.align >= 4 && size.is_multiple_of(4) && !(given.len() > 8 && given.iter().all(is_text)) {
            self.words(given)
        } else if given.iter().all(is_text) {
            self.text(given, size)
        } else {
            given.chunks(NUMBERS_PER_LINE).for_each(|line| self.numbers(".byte", line.iter().map(|&byte| byte.into())));
            given.len()
        };
        if size > written as u64 {
            self.directive(".zero", size - written as u64);
        }
    }

    /// Gives how many bytes it wrote, with the zeros that fill the last word.
    fn words(&mut self, bytes: &[u8]) -> usize {
        let word = |bytes: &[u8]| bytes.iter().rfold(0, |word, &byte| word << 8 | i32::from(byte));
        bytes.chunks(4 * NUMBERS_PER_LINE).for_each(|line| self.numbers(".long", line.chunks(4).map(word)));
        bytes.len().next_multiple_of(4)
    }

    /// Gives how many bytes it wrote, with the zero that ends the string if there is `room` for one.
    fn text(&mut self, bytes: &[u8], room: u64) -> usize {
        let is_terminated = !bytes.is_empty() && (bytes.len() as u64) < room;
        let mut lines = bytes.chunks(CHARACTERS_PER_LINE).peekable();
        while let Some(line) = lines.next() {
            self.directive(if is_terminated && lines.peek().is_none() { ".string" } else { ".ascii" }, quoted(line));
        }
        bytes.len() + usize::from(is_terminated)
    }

    pub(super) fn numbers(&mut self, directive: &str, numbers: impl Iterator<Item = i32>) {
        self.directive(directive, numbers.map(|number| number.to_string()).collect::<Vec<_>>().join(", "));
    }
}
