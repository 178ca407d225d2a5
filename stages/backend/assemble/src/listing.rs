//! Where each statement went, for the views and for the linker's messages.

use std::ops::Range;

use rcc_source::Id;

use crate::Statement;
use crate::assembler::Assembler;
use crate::layout::SHORT_JUMP;
use crate::section::{Position, Tail};

/// A statement, as it was carried out.
pub struct Record {
    pub statement: Statement,
    pub start: Position,
    pub end: Position,
}

/// The statements that ran, in order, with macros expanded.
pub type Listing = Vec<Listed>;

pub struct Listed {
    pub statement: Statement,
    /// Counts the object's sections in order, but not the tables of symbols, names, relocations and groups.
    pub section: usize,
    pub bytes: Range<u64>,
    pub jump: Option<Jump>,
}

#[derive(Clone, Copy)]
pub enum Jump {
    Short,
    /// Its target is not in this section, or the linker may replace it, or all jumps were to be long.
    LongFromTheStart,
    Grown {
        round: u32,
    },
}

impl Assembler<'_> {
    pub fn into_listing(self) -> Listing {
        let sections = self.sections;
        let listed = |Record { statement, start, end }| {
            let start = if start.section == end.section { start } else { end };
            let fragment = &sections.table[start.section].fragments[start.fragment];
            let is_jump = start.fragment != end.fragment && matches!(fragment.tail, Some((Tail::Jump { .. }, _)));
            let jump = is_jump.then_some(match (fragment.tail_size, fragment.round) {
                (SHORT_JUMP, _) => Jump::Short,
                (_, 0) => Jump::LongFromTheStart,
                (_, round) => Jump::Grown { round },
            });
            let bytes = sections.offset_of(start) as u64..sections.offset_of(end) as u64;
            Listed { statement, section: end.section.index(), bytes, jump }
        };
        self.records.into_iter().map(listed).collect()
    }
}
