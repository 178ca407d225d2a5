//! The text of one file, before and after line splicing.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};

/// A place where phase 2 removed a backslash and a newline: from here on, the two texts run in step again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    pub logical: u32,
    pub physical: u32,
}

/// A file as its author sees it (physical lines, from phase 1) and as the lexer does (logical lines, from phase 2).
///
/// Only the logical text is kept whole. The physical one is put together again if a message or a view quotes it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SourceText {
    logical: String,
    splices: Vec<Splice>,
    /// What the splices took out, end to end.
    removed: String,
    physical_len: usize,
    #[serde(skip)]
    physical: OnceLock<String>,
    #[serde(skip)]
    line_starts: OnceLock<Vec<u32>>,
    /// The line that was asked about last. Only a hint, so threads may race for it.
    #[serde(skip)]
    recent_line: AtomicUsize,
    /// The offsets of the bytes that start no character, so that finding a column never walks a long line.
    #[serde(skip)]
    continuation_bytes: OnceLock<Vec<u32>>,
}

impl SourceText {
    /// Text that needs no splicing.
    pub fn new(physical: String) -> Self {
        SourceText { physical_len: physical.len(), logical: physical, ..SourceText::default() }
    }

    /// `logical` may end in a newline that the `physical_len` bytes of the file did not have.
    pub fn spliced(logical: String, splices: Vec<Splice>, removed: String, physical_len: usize) -> Self {
        SourceText { logical, splices, removed, physical_len, ..SourceText::default() }
    }

    pub fn physical(&self) -> &str {
        if self.splices.is_empty() {
            return &self.logical[..self.physical_len];
        }
        self.physical.get_or_init(|| {
            let (mut text, mut removed) = (String::with_capacity(self.physical_len), self.removed.as_str());
            for (start, run) in self.runs() {
                let (before, later) = removed.split_at(start as usize - text.len());
                text.extend([before, run]);
                removed = later;
            }
            text
        })
    }

    /// The stretches of text between the splices, each with its physical offset.
    fn runs(&self) -> impl Iterator<Item = (u32, &str)> {
        let starts = std::iter::once(&Splice { logical: 0, physical: 0 }).chain(&self.splices);
        let ends =
            self.splices.iter().map(|next| next.logical as usize).chain([self.physical_len - self.removed.len()]);
        starts.zip(ends).map(|(start, end)| (start.physical, &self.logical[start.logical as usize..end]))
    }

    #[inline]
    pub fn logical(&self) -> &str {
        &self.logical
    }

    pub fn splices(&self) -> &[Splice] {
        &self.splices
    }

    /// Where the byte at offset `logical` stands in the physical text.
    pub fn physical_offset(&self, logical: u32) -> usize {
        let before = &self.splices[..self.splices.partition_point(|splice| splice.logical <= logical)];
        let offset = before.last().map_or(logical, |splice| splice.physical + (logical - splice.logical));
        (offset as usize).min(self.physical_len)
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
            let mut starts = Vec::new();
            for (start, run) in self.runs() {
                starts.push(start);
                starts.extend(memchr::memchr_iter(b'\n', run.as_bytes()).map(|end| start + end as u32 + 1));
            }
            starts
        })
    }

    /// The physical line, counted from 1, that holds the byte at offset `physical`.
    pub fn line_at(&self, physical: usize) -> u32 {
        // `-E` and the views ask about one token after another, so the answer is nearly always close to the last.
        const NEARBY: usize = 8;
        let (starts, is_reached) = (self.line_starts(), |&start: &u32| start as usize <= physical);
        let recent = self.recent_line.load(Ordering::Relaxed);
        let line = match starts.get(recent..recent + NEARBY) {
            Some(near @ [first, .., last]) if is_reached(first) && !is_reached(last) => {
                recent + near.partition_point(is_reached)
            }
            _ => starts.partition_point(is_reached),
        };
        self.recent_line.store(line - 1, Ordering::Relaxed);
        line as u32
    }

    /// The column, counted in characters from 1, of the byte at offset `physical`.
    pub fn column_at(&self, physical: usize) -> u32 {
        let text = self.physical();
        let continuations = self.continuation_bytes.get_or_init(|| continuation_bytes(text));
        let characters_before = |offset: usize| offset - continuations.partition_point(|&at| (at as usize) < offset);
        let line_start = self.line_range(self.line_at(physical)).start;
        (characters_before(text.floor_char_boundary(physical)) - characters_before(line_start)) as u32 + 1
    }

    /// The bytes of a physical line, without its newline. Empty past the end of the file.
    pub fn line_range(&self, line: u32) -> Range<usize> {
        let (starts, end) = (self.line_starts(), self.physical_len);
        let start = starts.get(line.saturating_sub(1) as usize).map_or(end, |&start| start as usize);
        start..starts.get(line.max(1) as usize).map_or(end, |&next| next as usize - 1)
    }

    pub fn line(&self, line: u32) -> &str {
        &self.physical()[self.line_range(line)]
    }
}

fn continuation_bytes(text: &str) -> Vec<u32> {
    const BLOCK: usize = 256;
    let blocks = text.as_bytes().chunks(BLOCK).enumerate().filter(|(_, block)| !block.is_ascii());
    let offsets = blocks.flat_map(|(index, block)| index * BLOCK..index * BLOCK + block.len());
    offsets.filter(|&offset| !text.is_char_boundary(offset)).map(|offset| offset as u32).collect()
}
