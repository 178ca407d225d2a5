//! Turns a state into a frame. It changes nothing, and looks only at the lines that are in sight.

mod dialog;
mod source;
mod status;
mod theme;
mod view;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Paragraph, Widget, Wrap};

pub use theme::Theme;

use super::state::{Areas, Explorer, Side};

struct Painter<'a> {
    explorer: &'a Explorer,
    areas: Areas,
    theme: Theme,
    buffer: &'a mut Buffer,
}

pub fn draw(explorer: &Explorer, theme: Theme, buffer: &mut Buffer) {
    let mut painter = Painter { explorer, areas: Areas::of(explorer), theme, buffer };
    painter.bar();
    painter.lesson();
    for side in Side::BOTH {
        match explorer.slot(side) {
            _ if painter.areas.pane(side).is_empty() => {}
            Some(slot) => painter.view(side, slot),
            None => painter.source(),
        }
    }
    match &explorer.dialog {
        Some(dialog) => painter.dialog(dialog),
        None => painter.detail(),
    }
    painter.problem();
    painter.footer();
}

impl Painter<'_> {
    fn put(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area, self.buffer);
    }

    fn has_focus(&self, side: Side) -> bool {
        self.explorer.focus == side && self.explorer.dialog.is_none()
    }

    fn border(&self, side: Side) -> Block<'static> {
        if self.has_focus(side) {
            self.heavy_border()
        } else {
            Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.faint())
        }
    }

    /// For what the keys act on.
    fn heavy_border(&self) -> Block<'static> {
        Block::bordered().border_type(BorderType::Thick).border_style(self.theme.accent())
    }

    /// Wrapped text. An ellipsis says that there is more.
    fn prose<'t>(&mut self, text: impl Into<ratatui::text::Text<'t>>, area: Rect) {
        let paragraph = Paragraph::new(text).wrap(Wrap { trim: true });
        let mut overflow = Buffer::empty(Rect::new(0, 0, area.width, 1));
        paragraph.clone().scroll((area.height, 0)).render(overflow.area, &mut overflow);
        self.put(paragraph, area);
        if let Some(last) = area.rows().next_back().filter(|_| overflow.content.iter().any(|cell| cell.symbol() != " "))
        {
            let used = last.positions().enumerate().filter(|&(_, at)| self.buffer[at].symbol() != " ").last();
            self.put("…", after(last, used.map_or(0, |(column, _)| column + 1).min(usize::from(last.width) - 1)));
        }
    }

    /// One line, from its column `left` on. An ellipsis says that there is more to the right.
    fn clipped(&mut self, line: Line, left: usize, area: Rect) {
        let is_cut = line.width() > left + usize::from(area.width);
        let room = Rect { width: area.width.saturating_sub(is_cut.into()), ..area };
        self.put(Paragraph::new(line).scroll((0, left.try_into().unwrap_or(u16::MAX))), room);
        if is_cut {
            self.put(Span::styled("…", self.theme.faint()), after(area, room.width.into()));
        }
    }
}

/// What is left of `area` after some columns.
fn after(area: Rect, columns: usize) -> Rect {
    let columns = columns.min(area.width.into()) as u16;
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}
