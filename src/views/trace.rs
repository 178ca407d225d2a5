//! The source text that a row comes from.

use std::ops::Range;
use std::sync::Arc;

use rcc_source::{SourceMap, Span};

/// A trace leads to no more of the macros around a row than this, so that tracing a view takes time in step with its
/// rows, however deeply the macros nest.
const MOST_DEFINITIONS: usize = 16;

/// Some bytes of a file's physical text. Files are told apart by name, so an extent means the same in every unit and
/// in every compile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Extent {
    pub file: Arc<str>,
    pub bytes: Range<usize>,
}

/// Where the text behind a row stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    /// In a file, with each macro's use standing for all that it expands to.
    pub used: Extent,
    /// In the definitions of the macros that produced it, innermost first, up to a limit.
    pub defined: Vec<Extent>,
}

impl Extent {
    /// An empty span stands for the byte at its position, so that every extent can be selected.
    pub(super) fn of(span: Span, sources: &SourceMap) -> Option<Extent> {
        let file = &sources[sources.file_at(span.start)?];
        let (start, end) = (file.physical_offset(span.start), file.physical_offset(span.end));
        Some(Extent { file: file.name.clone(), bytes: start..end.max(start + 1) })
    }

    pub fn overlaps(&self, other: &Extent) -> bool {
        self.bytes.start < other.bytes.end && other.bytes.start < self.bytes.end && self.file == other.file
    }
}

impl Trace {
    /// `None` for what nobody wrote.
    pub fn of(span: Span, sources: &SourceMap) -> Option<Trace> {
        let mut extents = written_at(span, sources).filter_map(|span| Extent::of(span, sources));
        Some(Trace { used: extents.next()?, defined: extents.take(MOST_DEFINITIONS).collect() })
    }

    pub fn extents(&self) -> impl Iterator<Item = &Extent> {
        std::iter::once(&self.used).chain(&self.defined)
    }
}

/// Where `span` is used, then its part of the definition of each macro that produced it, innermost first.
pub(super) fn written_at(span: Span, sources: &SourceMap) -> impl Iterator<Item = Span> {
    let mut inner = span;
    let in_definitions = sources.macro_chain(span.start).map(move |(expansion, start)| {
        let ends_here = sources.expansion_at(inner.end).is_some_and(|other| std::ptr::eq(other, expansion));
        let end = if ends_here { expansion.in_definition(inner.end).max(start) } else { start };
        inner = expansion.used_at;
        Span { start, end }
    });
    std::iter::once(sources.in_file(span)).chain(in_definitions)
}
