//! The text of one file, before and after line splicing.

use std::ops::Range;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

/// A place where phase 2 removed a backslash and a newline: from here on, the two texts run in step again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    pub logical: u32,
    pub physical: u32,
}

/// A file as its author sees it (physical lines, from phase 1) and as the lexer does (logical lines, from phase 2).
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SourceText {
    physical: String,
    /// `None` when phase 2 changed nothing.
    logical: Option<String>,
    splices: Vec<Splice>,
    #[serde(skip)]
    line_starts: OnceLock<Vec<u32>>,
    /// The offsets of the bytes that start no character, so that finding a column never walks a long line.
    #[serde(skip)]
    continuation_bytes: OnceLock<Vec<u32>>,
}

impl SourceText {
    /// Text that needs no splicing.
    pub fn new(physical: String) -> Self {
        SourceText { physical, ..SourceText::default() }
    }

    pub fn spliced(physical: String, logical: String, splices: Vec<Splice>) -> Self {
        SourceText { physical, logical: Some(logical), splices, ..SourceText::default() }
    }

    pub fn physical(&self) -> &str {
        &self.physical
    }

    #[inline]
    pub fn logical(&self) -> &str {
        self.logical.as_deref().unwrap_or(&self.physical)
    }

    pub fn splices(&self) -> &[Splice] {
        &self.splices
    }

    /// Where the byte at offset `logical` stands in the physical text.
    pub fn physical_offset(&self, logical: u32) -> usize {
        let before = &self.splices[..self.splices.partition_point(|splice| splice.logical <= logical)];
        let offset = before.last().map_or(logical, |splice| splice.physical + (logical - splice.logical));
        (offset as usize).min(self.physical.len())
    }

    /// Where the byte at offset `physical` stands in the logical text. One that phase 2 removed stands at its splice.
    pub fn logical_offset(&self, physical: usize) -> u32 {
        let physical = physical as u32;
        let (before, after) = self.splices.split_at(self.splices.partition_point(|splice| splice.physical <= physical));
        let offset = before.last().map_or(physical, |splice| splice.logical + (physical - splice.physical));
        after.first().map_or(offset, |next| offset.min(next.logical))
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let ends = memchr::memchr_iter(b'\n', self.physical.as_bytes());
            std::iter::once(0).chain(ends.map(|end| end as u32 + 1)).collect()
        })
    }

    /// The physical line, counted from 1, that holds the byte at offset `physical`.
    pub fn line_at(&self, physical: usize) -> u32 {
        self.line_starts().partition_point(|&start| start as usize <= physical) as u32
    }

    /// The column, counted in characters from 1, of the byte at offset `physical`.
    pub fn column_at(&self, physical: usize) -> u32 {
        let text = &self.physical;
        let continuations = self
            .continuation_bytes
            .get_or_init(|| (0..text.len() as u32).filter(|&at| !text.is_char_boundary(at as usize)).collect());
        let characters_before = |offset: usize| offset - continuations.partition_point(|&at| (at as usize) < offset);
        let line_start = self.line_range(self.line_at(physical)).start;
        (characters_before(text.floor_char_boundary(physical)) - characters_before(line_start)) as u32 + 1
    }

    /// The bytes of a physical line, without its newline. Empty past the end of the file.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let (starts, end) = (self.line_starts(), self.physical.len());
        let start = starts.get(line.saturating_sub(1) as usize).map_or(end, |&start| start as usize);
        start..starts.get(line.max(1) as usize).map_or(end, |&next| next as usize - 1)
    }

    pub fn line(&self, line: u32) -> &str {
        &self.physical[self.line_range(line)]
    }
}
