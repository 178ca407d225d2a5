//! Tokens as text again: the output of `-E`, and the `preprocessed` view.
//!
//! Each token goes on the line that it came from. Where that is too far to reach with blank lines, or in another
//! file, a linemarker says so. A space separates tokens that would otherwise be read back as one.

use std::fmt::Write as _;
use std::io;

use rcc_lex::{Flags, PpKind, PpToken, Punct, would_merge};
use rcc_source::{Names, Pos, Provenance, Span};
use rcc_unit::Unit;

use crate::Output;
use crate::macros::{is_placemarker, quote};

/// Why the file or the line changes, which a linemarker's first flag tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Enter,
    Return,
    Rename,
}

/// What a linemarker says besides the file and the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marker {
    change: Change,
    is_system: bool,
}

impl Marker {
    /// Each flag, and what it means.
    pub fn flags(self) -> impl Iterator<Item = (u8, &'static str)> {
        let flags = [
            (self.change == Change::Enter, (1, "a file starts")),
            (self.change == Change::Return, (2, "back from an include")),
            (self.is_system, (3, "a system header")),
            (self.is_system, (4, "C, even in C++")),
        ];
        flags.into_iter().filter_map(|(applies, flag)| applies.then_some(flag))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Tokens,
    Marker(Marker),
    Blank,
}

#[derive(Clone, Copy, Debug)]
struct Line {
    /// In the text, after the newline.
    end: usize,
    kind: LineKind,
    span: Span,
}

/// As in GCC.
const MOST_BLANK_LINES: u32 = 7;
/// Keeps the output in proportion to the input, when pragmas break one long line many times.
const LARGEST_INDENT: u32 = 200;

#[derive(Debug, Default)]
pub struct Printer {
    text: String,
    lines: Vec<Line>,
    /// The number in the source of the line that is being written.
    number: u32,
    /// Where in the source that line comes from, and its last token, once it has one.
    open: Option<(Span, PpToken)>,
    is_in_pragma: bool,
}

impl Printer {
    /// `site` is the use of the macro that produced `token`.
    pub fn token(&mut self, token: PpToken, site: Option<Span>, unit: &Unit) {
        let place = unit.sources.in_file(site.unwrap_or(token.span));
        match token.kind {
            PpKind::End | PpKind::PragmaEnd => {
                self.is_in_pragma = false;
                return self.end_line();
            }
            PpKind::PragmaStart => {
                self.end_line();
                self.move_to(place.start, unit);
                self.is_in_pragma = true;
            }
            _ => self.separate(token, place, unit),
        }
        let spelling = token.text(&unit.names);
        self.text.push_str(spelling);
        if token.kind == PpKind::String {
            self.number = self.number.wrapping_add(spelling.matches('\n').count() as u32);
        }
        self.open = Some((self.open.map_or(place, |(span, _)| span.to(place)), token));
    }

    /// Writes what comes before a token: a new line, a space or nothing.
    fn separate(&mut self, token: PpToken, place: Span, unit: &Unit) {
        let may_move = !self.is_in_pragma && token.flags.intersects(Flags::SPACING);
        let line = |file| unit.sources[file].presumed(place.start).1;
        let moves = || unit.sources.file_at(place.start).is_some_and(|file| line(file) != self.number);
        match self.open {
            Some((span, _)) if may_move && place.start >= span.end && moves() => self.end_line(),
            Some((_, last)) => {
                let merges = || would_merge(last.text(&unit.names), token.text(&unit.names), unit.dialect);
                if token.flags.intersects(Flags::SPACING) || merges() {
                    self.text.push(' ');
                }
                return;
            }
            None => {}
        }
        let column = self.move_to(place.start, unit);
        // At the very start of a line, `#` would become a directive.
        let indent = (column - 1).max(u32::from(token.is(Punct::Hash)));
        self.text.extend(std::iter::repeat_n(' ', indent.min(LARGEST_INDENT) as usize));
    }

    /// Makes the line that is about to start stand for that of `pos`. Returns the column of `pos`.
    fn move_to(&mut self, pos: Pos, unit: &Unit) -> u32 {
        let Some(location) = unit.sources.location(pos) else { return 1 };
        match location.line.checked_sub(self.number) {
            Some(gap @ ..=MOST_BLANK_LINES) => (0..gap).for_each(|_| self.newline(LineKind::Blank, Span::NONE)),
            _ => self.change(Change::Rename, pos, unit),
        }
        location.column
    }

    /// Writes the linemarker for `pos`. No position at all stands for the command line.
    pub fn change(&mut self, change: Change, pos: Pos, unit: &Unit) {
        self.end_line();
        let file = unit.sources.file_at(pos).map(|file| &unit.sources[file]);
        let (name, line) = file.map_or(("<command-line>", 0), |file| file.presumed(pos));
        let is_system = file.is_some_and(|file| file.provenance_at(pos) == Provenance::System);
        let marker = Marker { change, is_system };
        _ = write!(self.text, "# {line} {}", quote(name));
        for (flag, _) in marker.flags() {
            _ = write!(self.text, " {flag}");
        }
        self.newline(LineKind::Marker(marker), pos.span());
        self.number = line;
    }

    fn end_line(&mut self) {
        if let Some((span, _)) = self.open.take() {
            self.newline(LineKind::Tokens, span);
        }
    }

    fn newline(&mut self, kind: LineKind, span: Span) {
        self.text.push('\n');
        self.lines.push(Line { end: self.text.len(), kind, span });
        self.number = self.number.wrapping_add(1);
    }

    /// Each line with its newline.
    pub fn lines(&mut self) -> impl Iterator<Item = (&str, LineKind, Span)> {
        self.end_line();
        let starts = std::iter::once(0).chain(self.lines.iter().map(|line| line.end));
        starts.zip(&self.lines).map(|(start, line)| (&self.text[start..line.end], line.kind, line.span))
    }

    pub fn write(&mut self, output: Output, out: &mut dyn io::Write) -> io::Result<()> {
        let wanted = self.lines().filter(|&(_, kind, _)| output != Output::Plain || kind == LineKind::Tokens);
        out.write_all(wanted.map(|(text, ..)| text).collect::<String>().as_bytes())
    }
}

/// Tokens on one line, with a space where they had one.
pub fn spell(tokens: impl Iterator<Item = PpToken>, names: &Names) -> String {
    let (mut text, mut has_space) = (String::new(), false);
    for token in tokens {
        has_space |= token.has_space_before();
        if !is_placemarker(token) {
            text.extend([if std::mem::take(&mut has_space) && !text.is_empty() { " " } else { "" }, token.text(names)]);
        }
    }
    text
}
