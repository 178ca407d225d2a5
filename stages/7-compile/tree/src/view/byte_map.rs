//! A picture of a small structure, in which each member is a letter.

use std::ops::Range;

use rcc_source::Span;
use rcc_view::{Row, Style};

use super::parts::Occupant;
use crate::{Layout, Record, RecordKind, Tree};

const MARKS_IN_A_GROUP: usize = 8;
const MARKS_IN_A_ROW: usize = 64;
const MOST_MARKS: u128 = 128;
const MOST_MEMBERS: usize = 26;

pub struct ByteMap {
    /// 8, or 1 where there are bit-fields.
    bits_in_a_mark: u128,
    marks: Vec<char>,
    span: Span,
}

impl ByteMap {
    pub const PADDING: char = '.';

    /// The letter for the member at `index`.
    pub fn key(index: usize) -> char {
        char::from(b'A' + index as u8)
    }

    /// `None` for a union, whose members overlap, and for a structure too large to take in at a glance.
    pub fn new(tree: &Tree, record: &Record, layout: Layout, occupants: &[(Occupant, Range<u128>)]) -> Option<ByteMap> {
        let fields = &tree[record.fields];
        let bits_in_a_mark = if fields.iter().any(|&field| tree[field].bits.is_some()) { 1 } else { 8 };
        let count = 8 * u128::from(layout.size) / bits_in_a_mark;
        if record.kind == RecordKind::Union || count > MOST_MARKS || occupants.len() > MOST_MEMBERS {
            return None;
        }
        let mut marks = vec![ByteMap::PADDING; count as usize];
        for (index, (_, bits)) in occupants.iter().enumerate() {
            marks[(bits.start / bits_in_a_mark) as usize..(bits.end / bits_in_a_mark) as usize]
                .fill(ByteMap::key(index));
        }
        Some(ByteMap { bits_in_a_mark, marks, span: record.span })
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let title = if self.bits_in_a_mark == 1 { "bits, lowest first:" } else { "bytes:" };
        self.marks.chunks(MARKS_IN_A_ROW).enumerate().map(move |(index, marks)| {
            let title = if index == 0 { title.to_owned() } else { " ".repeat(title.len()) };
            let groups = marks.chunks(MARKS_IN_A_GROUP).map(String::from_iter);
            groups.fold(Row::new(1).text(Style::Faint, title).at(self.span), |row, group| row.word(Style::Label, group))
        })
    }
}
