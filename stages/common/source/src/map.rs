//! The way back from a position to a file, a line, and the macros in between.

mod additions;

use std::ops::Index;
use std::sync::Arc;

pub use additions::{Additions, MapSize};
use serde::{Deserialize, Serialize};

use crate::{Name, Packed, Pos, SourceText, Span, Table};

crate::id! {
    /// One reading of a file. A header that is included twice has two ids and one text.
    #[derive(Serialize, Deserialize)]
    pub struct FileId;
}

/// Whose text this is. Views fold the system's, and warnings keep quiet about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Provenance {
    User,
    System,
}

/// The effect of `#line`, a linemarker or `#pragma GCC system_header` on the rest of a file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LineMark {
    /// The start of the first line that it governs.
    pub from: Pos,
    /// The number of that line.
    pub line: u32,
    pub name: Arc<str>,
    pub provenance: Provenance,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct File {
    /// The path as it was opened.
    pub name: Arc<str>,
    pub text: Packed<Arc<SourceText>>,
    pub start: Pos,
    /// The header name in the `#include` that brought the file in.
    pub included_at: Option<Span>,
    pub provenance: Provenance,
    line_marks: Vec<LineMark>,
}

impl File {
    /// In the order of their positions. [`SourceMap::add_line_mark`] adds one.
    pub fn line_marks(&self) -> &[LineMark] {
        &self.line_marks
    }

    /// Where `pos`, which lies in this file, stands in the physical text.
    pub fn physical_offset(&self, pos: Pos) -> usize {
        self.text.physical_offset(pos.0 - self.start.0)
    }

    /// The positions of some bytes of the physical text.
    pub fn span_of_physical(&self, bytes: std::ops::Range<usize>) -> Span {
        let pos = |offset| self.start + self.text.logical_offset(offset);
        Span { start: pos(bytes.start), end: pos(bytes.end) }
    }

    /// The line of `pos` as an editor counts it, whatever `#line` says.
    pub fn physical_line(&self, pos: Pos) -> u32 {
        self.text.line_at(self.physical_offset(pos))
    }

    /// The file name and the line of `pos` as `__FILE__` and `__LINE__` give them.
    pub fn presumed(&self, pos: Pos) -> (&str, u32) {
        let line = self.physical_line(pos);
        match self.mark_at(pos) {
            Some(mark) => (&mark.name, mark.line.wrapping_add(line - self.physical_line(mark.from))),
            None => (&self.name, line),
        }
    }

    pub fn provenance_at(&self, pos: Pos) -> Provenance {
        self.mark_at(pos).map_or(self.provenance, |mark| mark.provenance)
    }

    fn mark_at(&self, pos: Pos) -> Option<&LineMark> {
        self.line_marks[..self.line_marks.partition_point(|mark| mark.from <= pos)].last()
    }
}

/// One use of a macro. It owns a copy of the positions of the macro's body, so each token that it produces leads
/// both to the definition and to the use. The tokens of an argument keep the positions where they were written.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Expansion {
    start: Pos,
    body: Pos,
    /// The name of the outermost macro that led here, so that finding it never walks a long chain.
    root: Pos,
    /// The end of that macro's use, for the same reason.
    root_end: Pos,
    pub name: Name,
    /// From the macro's name to its closing parenthesis.
    pub used_at: Span,
}

impl Expansion {
    /// The first of its own positions, which run up to the start of the next expansion.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Where the macro's body starts in its definition.
    pub fn body(&self) -> Pos {
        self.body
    }

    /// Where `pos`, which lies in this expansion, is written in the macro's definition.
    pub fn in_definition(&self, pos: Pos) -> Pos {
        self.body + (pos.0 - self.start.0)
    }
}

/// A position as people write it. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u32,
    pub column: u32,
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// The files and macro expansions of one unit. Each takes one position more than its length, so that the end of a
/// span always lies in the same entry as its last byte.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceMap {
    files: Table<FileId, File>,
    expansions: Vec<Expansion>,
    /// Each line mark in the order of their making, as a file and an index into its marks.
    marks: Vec<(FileId, usize)>,
    next_in_file: Pos,
    next_in_expansion: Pos,
}

impl Default for SourceMap {
    fn default() -> Self {
        SourceMap {
            files: Table::default(),
            expansions: Vec::new(),
            marks: Vec::new(),
            next_in_file: Span::NONE.start + 1,
            next_in_expansion: Pos::FIRST_IN_EXPANSION,
        }
    }
}

impl SourceMap {
    /// Gives a file its positions, or `None` when the unit's files would pass 2 GiB.
    pub fn add_file(
        &mut self,
        name: Arc<str>,
        text: Arc<SourceText>,
        included_at: Option<Span>,
        provenance: Provenance,
    ) -> Option<FileId> {
        let start = self.next_in_file;
        let end = start.0.checked_add(u32::try_from(text.logical().len() + 1).ok()?)?;
        self.next_in_file = Some(Pos(end)).filter(|end| !end.is_in_expansion())?;
        Some(self.files.push(File { name, text: text.into(), start, included_at, provenance, line_marks: Vec::new() }))
    }

    /// Gives one use of a macro its positions, and returns the one that stands for `body.start`. `body` lies in one
    /// file. `None` when the unit's expansions would pass 2 GiB.
    #[inline]
    pub fn add_expansion(&mut self, name: Name, body: Span, used_at: Span) -> Option<Pos> {
        let start = self.next_in_expansion;
        self.next_in_expansion =
            Some(Pos(start.0.checked_add(body.end.0 - body.start.0 + 1)?)).filter(|&end| end < Pos::FIRST_COPY)?;
        let (root, root_end) = (self.used_at(used_at.start), self.end_of_use(used_at.end));
        self.expansions.push(Expansion { start, body: body.start, root, root_end, name, used_at });
        Some(start)
    }

    /// Puts `start`, which is the start of its text, in place of the whole. No position may lie in the rest yet.
    pub fn cut_file(&mut self, file: FileId, start: Arc<SourceText>) {
        assert!(start.logical().len() <= self[file].text.logical().len(), "a file cannot outgrow its positions");
        self.files[file].text = start.into();
    }

    pub fn add_line_mark(&mut self, file: FileId, mark: LineMark) {
        self.marks.push((file, self[file].line_marks.len()));
        self.files[file].line_marks.push(mark);
    }

    pub fn files(&self) -> &Table<FileId, File> {
        &self.files
    }

    /// Every use of a macro, in the order of expansion.
    pub fn expansions(&self) -> &[Expansion] {
        &self.expansions
    }

    /// The innermost expansion that produced `pos`.
    pub fn expansion_at(&self, pos: Pos) -> Option<&Expansion> {
        if !pos.is_in_expansion() {
            return None;
        }
        // Most questions are about a recent expansion, so the search widens from the end.
        let mut low = self.expansions.len().saturating_sub(1);
        while low > 0 && self.expansions[low].start > pos {
            low = low.saturating_sub(self.expansions.len() - low);
        }
        let recent = &self.expansions[low..];
        recent[..recent.partition_point(|expansion| expansion.start <= pos)].last()
    }

    /// Where `pos` is used: the name of the outermost macro that produced it.
    #[inline]
    pub fn used_at(&self, pos: Pos) -> Pos {
        self.expansion_at(pos).map_or(pos, |expansion| expansion.root)
    }

    /// The end of the outermost macro use that produced `pos`, or just `pos`.
    #[inline]
    fn end_of_use(&self, pos: Pos) -> Pos {
        self.expansion_at(pos).map_or(pos, |expansion| expansion.root_end)
    }

    /// The text in one file that `span` comes from, with each macro standing for all that it expands to.
    pub fn in_file(&self, span: Span) -> Span {
        let (start, end) = (self.used_at(span.start), self.end_of_use(span.end));
        let is_whole = span.copy().is_none() && start <= end && self.file_at(start) == self.file_at(end);
        Span { start, end: if is_whole { end } else { start } }
    }

    /// Where `pos` is written: in a macro's definition, if it comes from one.
    pub fn spelled_at(&self, pos: Pos) -> Pos {
        self.expansion_at(pos).map_or(pos, |expansion| expansion.in_definition(pos))
    }

    /// The file in which `pos` is used. `None` only for [`Span::NONE`].
    pub fn file_at(&self, pos: Pos) -> Option<FileId> {
        let pos = self.used_at(pos);
        let files = self.files.rows();
        // Without a precompiled header the first file is the main one, which holds most of what is asked about.
        let is_in_first_file =
            files.first().is_some_and(|first| first.start <= pos) && files.get(1).is_none_or(|next| pos < next.start);
        let count = if is_in_first_file { 1 } else { files.partition_point(|file| file.start <= pos) };
        count.checked_sub(1).map(FileId::at)
    }

    /// Where `pos` is used, as `#line` presents it.
    pub fn location(&self, pos: Pos) -> Option<Location<'_>> {
        let pos = self.used_at(pos);
        let file = &self[self.file_at(pos)?];
        let (name, line) = file.presumed(pos);
        Some(Location { file: name, line, column: file.text.column_at(file.physical_offset(pos)) })
    }

    /// Whether `pos` is used in a system header. A system macro that the user's code expands is not.
    pub fn is_system(&self, pos: Pos) -> bool {
        let pos = self.used_at(pos);
        self.file_at(pos).is_some_and(|file| self[file].provenance_at(pos) == Provenance::System)
    }

    /// The logical text that `span` comes from.
    pub fn text(&self, span: Span) -> &str {
        let span = self.in_file(span);
        let Some(file) = self.file_at(span.start).map(|file| &self[file]) else { return "" };
        let range = (span.start.0 - file.start.0) as usize..(span.end.0 - file.start.0) as usize;
        file.text.logical().get(range).unwrap_or_default()
    }

    /// The `#include` lines that led to `pos`, innermost first.
    pub fn include_chain(&self, pos: Pos) -> impl Iterator<Item = Span> {
        let includer = |pos| self[self.file_at(pos)?].included_at;
        std::iter::successors(includer(pos), move |span| includer(span.start))
    }

    /// The macros that produced `pos`, innermost first, each with the place in its definition.
    pub fn macro_chain(&self, pos: Pos) -> impl Iterator<Item = (&Expansion, Pos)> {
        let step = |pos| self.expansion_at(pos).map(|expansion| (expansion, expansion.in_definition(pos)));
        std::iter::successors(step(pos), move |(expansion, _)| step(expansion.used_at.start))
    }
}

impl Index<FileId> for SourceMap {
    type Output = File;

    fn index(&self, file: FileId) -> &File {
        &self.files[file]
    }
}
