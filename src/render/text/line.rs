//! One line of a view, in pieces that each have a style.

use std::borrow::Cow;

use anstyle::AnsiColor;
use rcc_view::{Row, Style};
use unicode_width::UnicodeWidthStr;

use super::GAP;
use crate::render::{Colour, printable};

/// What a piece of a line is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Margin,
    Cell(Style),
    Reason,
}

impl Part {
    pub fn style(self) -> Style {
        if let Part::Cell(style) = self { style } else { Style::Faint }
    }
}

/// A line of printable text, and how many places it takes on the screen.
pub(crate) struct Line {
    pub(super) text: String,
    /// Each piece, and where in the text it ends.
    ends: Vec<(Part, usize)>,
    pub width: usize,
}

impl Default for Line {
    fn default() -> Line {
        Line { text: String::with_capacity(128), ends: Vec::with_capacity(16), width: 0 }
    }
}

impl Line {
    /// A row's cells alone, with its columns one gap apart.
    pub fn of(row: &Row) -> Line {
        let mut line = Line::default();
        line.push_cells(row, &[]);
        line
    }

    pub fn of_text(style: Style, text: &str) -> Line {
        let mut line = Line::default();
        line.push(Part::Cell(style), text);
        line
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Part, &str)> {
        let mut start = 0;
        self.ends.iter().map(move |&(part, end)| (part, &self.text[std::mem::replace(&mut start, end)..end]))
    }

    pub(super) fn painted(&self, colour: Colour) -> Cow<'_, str> {
        let paint = |(part, text): (Part, &str)| {
            let look = if part == Part::Reason { look(part.style()).italic() } else { look(part.style()) };
            if text.trim().is_empty() { text.to_owned() } else { format!("{look}{text}{look:#}") }
        };
        match colour {
            Colour::Plain => Cow::Borrowed(&self.text),
            Colour::Ansi => self.pieces().map(paint).collect(),
        }
    }

    pub(super) fn push(&mut self, part: Part, text: &str) {
        if !text.is_empty() {
            let text = printable(text);
            self.text += &text;
            self.close(part, width_of(&text));
        }
    }

    fn pad_to(&mut self, width: usize) {
        if width > self.width {
            self.text.extend(std::iter::repeat_n(' ', width - self.width));
            self.close(Part::Cell(Style::Plain), width - self.width);
        }
    }

    /// Says what the text that has just been added is.
    fn close(&mut self, part: Part, width: usize) {
        self.width += width;
        self.ends.pop_if(|(last, _)| *last == part);
        self.ends.push((part, self.text.len()));
    }

    /// `widths` are those of the first columns, with their gaps.
    pub(super) fn push_cells(&mut self, row: &Row, widths: &[usize]) {
        let (mut widths, mut start) = (widths.iter(), self.width);
        for (index, cell) in row.cells().enumerate() {
            if cell.starts_column && index > 0 {
                let least = if self.width == start { start } else { self.width + GAP };
                start = widths.next().map_or(least, |width| least.max(start + width));
                self.pad_to(start);
            }
            self.push(Part::Cell(cell.style), cell.text);
        }
    }

    pub(super) fn push_reason(&mut self, row: &Row, after: usize) {
        if let Some(reason) = &row.reason {
            self.pad_to(self.width.max(after) + GAP);
            self.push(Part::Reason, &format!("← {reason}"));
        }
    }
}

/// The places that printable text takes on the screen.
pub(super) fn width_of(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.width() }
}

fn look(style: Style) -> anstyle::Style {
    match style {
        Style::Plain => anstyle::Style::new(),
        Style::Keyword => AnsiColor::Magenta.on_default(),
        Style::Name => anstyle::Style::new().bold(),
        Style::Type => AnsiColor::Cyan.on_default(),
        Style::Value => AnsiColor::Yellow.on_default(),
        Style::Register => AnsiColor::Blue.on_default(),
        Style::Label => AnsiColor::Blue.on_default().bold(),
        Style::Faint => anstyle::Style::new().dimmed(),
        Style::Good => AnsiColor::Green.on_default(),
        Style::Bad => AnsiColor::Red.on_default(),
    }
}
