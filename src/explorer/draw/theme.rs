//! How things look on a dark terminal, on a light one, and with no colour.

use ratatui::style::{Color, Style};
use ratatui::text::Line;
use rcc_diagnostics::Severity;

use crate::explorer::build::ReportLine;

const WHITE: Color = Color::Indexed(231);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Dark,
    Light,
    /// For a terminal that does not tell its background: middling colours, which can be read on both.
    Either,
    /// `NO_COLOR`: bold, underlined and reversed text carry the meaning.
    Plain,
}

#[derive(Clone, Copy)]
pub(super) enum Hue {
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

impl Theme {
    /// One of three of the 256 standard colours, which unlike the first 16 are the same on every terminal.
    fn pick(self, on_dark: u8, on_light: u8, on_either: u8) -> Color {
        match self {
            Theme::Dark => Color::Indexed(on_dark),
            Theme::Light => Color::Indexed(on_light),
            Theme::Either => Color::Indexed(on_either),
            Theme::Plain => Color::Reset,
        }
    }

    /// A shade of `hue` that can be read on this background.
    pub(super) fn ink(self, hue: Hue) -> Style {
        Style::new().fg(match hue {
            Hue::Red => self.pick(210, 160, 167),
            Hue::Green => self.pick(114, 28, 34),
            Hue::Yellow => self.pick(222, 130, 166),
            Hue::Blue => self.pick(111, 26, 33),
            Hue::Magenta => self.pick(183, 90, 134),
            Hue::Cyan => self.pick(80, 30, 31),
        })
    }

    pub(super) fn cell(self, style: rcc_view::Style) -> Style {
        match style {
            rcc_view::Style::Plain => Style::new(),
            rcc_view::Style::Keyword => self.ink(Hue::Magenta),
            rcc_view::Style::Name => Style::new().bold(),
            rcc_view::Style::Type => self.ink(Hue::Cyan),
            rcc_view::Style::Value => self.ink(Hue::Yellow),
            rcc_view::Style::Register => self.ink(Hue::Blue),
            rcc_view::Style::Label => self.ink(Hue::Blue).bold(),
            rcc_view::Style::Faint => self.faint(),
            rcc_view::Style::Good => self.ink(Hue::Green),
            rcc_view::Style::Bad => self.ink(Hue::Red),
        }
    }

    pub(super) fn report_line(self, line: &ReportLine) -> Line<'_> {
        Line::styled(&line.text, line.severity.map_or(Style::new(), |severity| self.severity(severity)))
    }

    pub(super) fn faint(self) -> Style {
        Style::new().dim()
    }

    pub(super) fn accent(self) -> Style {
        self.ink(Hue::Blue)
    }

    pub(super) fn severity(self, severity: Severity) -> Style {
        self.ink(if severity == Severity::Error { Hue::Red } else { Hue::Yellow }).bold()
    }

    /// The current stage, view or choice.
    pub(super) fn chosen(self) -> Style {
        self.accent().reversed().bold()
    }

    /// What the selection is linked to.
    pub(super) fn linked(self) -> Style {
        if self == Theme::Plain { Style::new().bold() } else { self.on(self.pick(237, 254, 240)) }
    }

    /// The selected text, or the row at the cursor.
    pub(super) fn cursor(self) -> Style {
        if self == Theme::Plain { Style::new().reversed() } else { self.on(self.pick(24, 153, 25)).not_dim() }
    }

    /// Where the colour of ordinary text is unknown, a background must bring its own.
    fn on(self, background: Color) -> Style {
        let style = Style::new().bg(background);
        if self == Theme::Either { style.fg(WHITE).not_dim() } else { style }
    }
}
