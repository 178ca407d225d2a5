//! A file, and the text in it that is selected.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::Direction;
use super::drift::Drift;
use super::viewport::Viewport;
use crate::explorer::build::File;
use crate::render::printable;
use crate::views::Extent;

const TAB_STOP: usize = 4;

/// Moving up or down selects a line, and moving sideways one word of it. Lines count from 0.
pub struct SourcePane {
    pub file: File,
    /// Bytes of the physical text. Empty at first, and on a blank line.
    pub selected: Range<usize>,
    pub port: Viewport,
}

/// How one character of a line appears.
pub struct Glyph<'a> {
    /// In the file.
    pub offset: usize,
    pub columns: Range<usize>,
    pub text: Cow<'a, str>,
}

impl SourcePane {
    pub fn new(file: File) -> SourcePane {
        SourcePane { file, selected: 0..0, port: Viewport::default() }
    }

    fn text(&self) -> &str {
        self.file.text.physical()
    }

    pub fn line_count(&self) -> usize {
        self.line_at(self.text().len().saturating_sub(1)) + 1
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.file.text.line_at(offset).saturating_sub(1) as usize
    }

    /// The line on which the selection starts.
    pub fn line(&self) -> usize {
        self.line_at(self.selected.start)
    }

    /// Without the line's end.
    pub fn bytes_of(&self, line: usize) -> Range<usize> {
        let bytes = self.file.text.line_range(line as u32 + 1);
        bytes.start..bytes.start + self.text()[bytes].trim_end_matches('\r').len()
    }

    fn trimmed(&self, line: usize) -> Range<usize> {
        let bytes = self.bytes_of(line);
        let text = self.text()[bytes.clone()].trim_end();
        let end = bytes.start + text.len();
        end - text.trim_start().len()..end
    }

    /// The columns before the text: a mark, the line's number and a space.
    pub fn gutter(&self) -> usize {
        self.line_count().ilog10() as usize + 3
    }

    pub fn selection(&self) -> Option<Extent> {
        (!self.selected.is_empty()).then(|| Extent { file: self.file.name.clone(), bytes: self.selected.clone() })
    }

    pub fn selected_text(&self) -> &str {
        &self.text()[self.selected.clone()]
    }

    pub fn glyphs(&self, line: usize) -> impl Iterator<Item = Glyph<'_>> {
        let bytes = self.bytes_of(line);
        let (line, mut column) = (&self.text()[bytes.clone()], 0);
        line.char_indices().map(move |(index, character)| {
            let text = match character {
                '\t' => " ".repeat(TAB_STOP - column % TAB_STOP).into(),
                _ => printable(&line[index..index + character.len_utf8()]),
            };
            let columns = column..column + text.width();
            column = columns.end;
            Glyph { offset: bytes.start + index, columns, text }
        })
    }

    pub fn select(&mut self, bytes: Range<usize>) {
        self.selected = self.text().floor_char_boundary(bytes.start)..self.text().ceil_char_boundary(bytes.end);
        self.show_selection();
    }

    pub fn show_selection(&mut self) {
        let (line, last) = (self.line(), self.line_at(self.selected.end.saturating_sub(1)));
        self.port.show(line..last.max(line) + 1, self.line_count());
    }

    /// The first column of a line that is in sight. The selected line slides by itself to show the selection.
    pub fn left_of(&self, line: usize) -> usize {
        if line != self.line() || self.port.left > 0 {
            return self.port.left;
        }
        let first = self.glyphs(line).find(|glyph| glyph.offset >= self.selected.start);
        let start = first.map_or(0, |glyph| glyph.columns.start);
        let width = self.port.width.saturating_sub(self.gutter());
        (start + self.selected.len().min(width / 2) + 1).saturating_sub(width)
    }

    pub fn move_by(&mut self, lines: isize) {
        self.select(self.trimmed(self.line().saturating_add_signed(lines).min(self.line_count() - 1)));
    }

    /// Runs of letters and digits, and each other visible character: an editor's words, and not C's tokens.
    fn words(&self, line: usize) -> impl Iterator<Item = Range<usize>> {
        let bytes = self.bytes_of(line);
        let is_letter = |character: char| character.is_alphanumeric() || character == '_';
        let mut rest = &self.text()[bytes.clone()];
        std::iter::from_fn(move || {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            let start = bytes.end - rest.len();
            rest = if is_letter(first) { rest.trim_start_matches(is_letter) } else { &rest[first.len_utf8()..] };
            Some(start..bytes.end - rest.len())
        })
    }

    /// Forward goes from a line to its first word, and from its last word to the next line. Back undoes that.
    pub fn move_by_word(&mut self, direction: Direction) {
        let (line, selected) = (self.line(), self.selected.clone());
        let word = match direction {
            Direction::Forward => self.words(line).find(|word| word.start >= selected.start && *word != selected),
            Direction::Back => self.words(line).take_while(|word| word.start < selected.start).last(),
        };
        match (word, direction) {
            (Some(word), _) => self.select(word),
            (None, Direction::Forward) => self.move_by(1),
            (None, Direction::Back) => self.move_by(if selected == self.trimmed(line) { -1 } else { 0 }),
        }
    }

    /// Selects the word at a place in the pane, or else its line.
    pub fn click(&mut self, x: usize, y: usize) {
        let line = (self.port.top + y).min(self.line_count() - 1);
        let column = x.checked_sub(self.gutter()).map(|x| x + self.left_of(line));
        let glyph = column.and_then(|column| self.glyphs(line).find(|glyph| glyph.columns.contains(&column)));
        let word = glyph.and_then(|glyph| self.words(line).find(|word| word.contains(&glyph.offset)));
        self.selected = word.unwrap_or(self.trimmed(line));
    }

    /// Selects the next match, going round the end. `needle` is in lower case.
    pub fn find(&mut self, needle: &str, direction: Direction) -> bool {
        let text = self.text().to_ascii_lowercase();
        let after = text.ceil_char_boundary(self.selected.start + usize::from(self.selected.len() == needle.len()));
        let found = match direction {
            Direction::Forward => text[after..].find(needle).map(|at| after + at).or_else(|| text.find(needle)),
            Direction::Back => text[..self.selected.start].rfind(needle).or_else(|| text.rfind(needle)),
        };
        found.inspect(|&start| self.select(start..start + needle.len())).is_some()
    }

    /// Takes a newer reading of the file, and keeps the selection on the same text or, if that changed, its line.
    pub fn reload(&mut self, file: File) {
        let (line, old) = (self.line(), std::mem::replace(&mut self.file, file));
        let (before, after) = (old.text.physical().as_bytes(), self.text().as_bytes());
        if before == after {
            return;
        }
        let drift = Drift::between(before.len(), after.len(), |a, b| before[a] == after[b]);
        let moved = drift.exactly(self.selected.start).map(|start| start..start + self.selected.len());
        let is_intact =
            |bytes: &Range<usize>| self.text().get(bytes.clone()) == old.text.physical().get(self.selected.clone());
        let new_line = moved.as_ref().map_or(line, |bytes| self.line_at(bytes.start)).min(self.line_count() - 1);
        self.selected = moved.filter(is_intact).unwrap_or(self.trimmed(new_line));
        self.port.scroll(new_line as isize - line as isize, self.line_count());
    }
}
