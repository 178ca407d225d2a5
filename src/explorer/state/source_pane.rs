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
        self.line_at(self.selected.start).min(self.line_count() - 1)
    }

    fn last_line(&self) -> usize {
        self.line_at(self.selected.end.saturating_sub(1)).max(self.line())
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
        self.port.show(self.line()..self.last_line() + 1, self.line_count());
        let line = self.line();
        let column_of = |offset| {
            self.glyphs(line).take_while(|glyph| glyph.offset < offset).last().map_or(0, |glyph| glyph.columns.end)
        };
        let (start, end) = (column_of(self.selected.start), column_of(self.selected.end));
        // Of a long selection, the start will do. One more column is for the ellipsis.
        let width = self.port.width.saturating_sub(self.gutter());
        let least = (end.min(start + width / 2) + 1).saturating_sub(width);
        let is_steady = self.selected != self.trimmed(line) && (least..=start).contains(&self.port.left) && least > 0;
        if !is_steady {
            self.port.left = least.next_multiple_of(TAB_STOP).min(start);
        }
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
        let column = x.checked_sub(self.gutter()).map(|x| x + self.port.left);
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
        let file = std::mem::replace(&mut self.file, file);
        let old = SourcePane { file, selected: self.selected.clone(), port: self.port };
        if old.text() == self.text() {
            return;
        }
        // Without their indentation, so that a change to that is none.
        let [before, after] = [&old, &*self].map(|pane| Vec::from_iter(pane.text().lines().map(str::trim)));
        let lines = Drift::between(&before, &after);
        let line = self.trimmed(lines.roughly(old.line()).min(self.line_count() - 1));
        self.selected = match self.words_selected_in(&old, &lines) {
            _ if old.selected.is_empty() => line.start..line.start,
            Some(words) if old.selected == old.trimmed(old.line()) => {
                self.trimmed(self.line_at(words.start)).start..self.trimmed(self.line_at(words.end)).end
            }
            words => words.unwrap_or(line),
        };
        self.port.scroll(self.line() as isize - old.line() as isize, self.line_count());
    }

    /// Where the selection of an older reading has gone, if its first and last words are still there.
    fn words_selected_in(&self, old: &SourcePane, lines: &Drift) -> Option<Range<usize>> {
        let (first, last) = (lines.around(old.line()), lines.around(old.last_line()));
        let [(before, old_texts), (after, new_texts)] = [(old, 0), (self, 1)].map(|(pane, side)| {
            let words = (first[side].start..last[side].end).flat_map(|line| pane.words(line));
            words.map(|word| (word.clone(), &pane.text()[word])).unzip::<_, _, Vec<_>, Vec<_>>()
        });
        let words = Drift::between(&old_texts, &new_texts);
        let moved = |word: usize, offset: usize| {
            let Range { start, end } = before[word];
            Some(after[words.exactly(word)?].start + offset.clamp(start, end) - start)
        };
        let start = moved(before.iter().position(|word| word.end > old.selected.start)?, old.selected.start)?;
        let end = moved(before.iter().rposition(|word| word.start < old.selected.end)?, old.selected.end)?;
        (start < end).then_some(start..end)
    }
}
