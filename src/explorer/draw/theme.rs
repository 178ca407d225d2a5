//! How things look on a dark terminal, on a light one, and with no colour.

use ansi_to_tui::IntoText;
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use rcc_diagnostics::Severity;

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

    /// A shade of one of the basic colours that can be read on this background.
    pub(super) fn ink(self, colour: Color) -> Style {
        Style::new().fg(match colour {
            Color::Red | Color::LightRed => self.pick(210, 160, 167),
            Color::Green | Color::LightGreen => self.pick(114, 28, 34),
            Color::Yellow | Color::LightYellow => self.pick(222, 130, 166),
            Color::Blue | Color::LightBlue => self.pick(111, 26, 33),
            Color::Magenta | Color::LightMagenta => self.pick(183, 90, 134),
            Color::Cyan | Color::LightCyan => self.pick(80, 30, 31),
            _ => Color::Reset,
        })
    }

    pub(super) fn cell(self, style: rcc_view::Style) -> Style {
        match style {
            rcc_view::Style::Plain => Style::new(),
            rcc_view::Style::Keyword => self.ink(Color::Magenta),
            rcc_view::Style::Name => Style::new().bold(),
            rcc_view::Style::Type => self.ink(Color::Cyan),
            rcc_view::Style::Value => self.ink(Color::Yellow),
            rcc_view::Style::Register => self.ink(Color::Blue),
            rcc_view::Style::Label => self.ink(Color::Blue).bold(),
            rcc_view::Style::Faint => self.faint(),
            rcc_view::Style::Good => self.ink(Color::Green),
            rcc_view::Style::Bad => self.ink(Color::Red),
        }
    }

    /// A line of a diagnostic, which comes with a terminal's colour codes.
    pub(super) fn line(self, printed: &str) -> Line<'static> {
        let mut line = printed.into_text().ok().and_then(|mut text| text.lines.pop()).unwrap_or_default();
        for span in &mut line.spans {
            span.style = self.ink(span.style.fg.unwrap_or_default()).add_modifier(span.style.add_modifier);
        }
        line
    }

    pub(super) fn faint(self) -> Style {
        Style::new().dim()
    }

    pub(super) fn accent(self) -> Style {
        self.ink(Color::Blue)
    }

    pub(super) fn severity(self, severity: Severity) -> Style {
        self.ink(if severity == Severity::Error { Color::Red } else { Color::Yellow }).bold()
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
