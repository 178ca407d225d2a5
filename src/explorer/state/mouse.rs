//! What the mouse does.

use ratatui::crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::viewport::Viewport;
use super::{Areas, Explorer, PAN, Side};

/// In lines.
const NOTCH: isize = 3;

impl Explorer {
    pub(super) fn point(&mut self, mouse: MouseEvent) {
        let (areas, at) = (Areas::of(self), Position::new(mouse.column, mouse.row));
        let (lines, columns) = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => return self.click(&areas, at),
            MouseEventKind::ScrollUp => (-NOTCH, 0),
            MouseEventKind::ScrollDown => (NOTCH, 0),
            MouseEventKind::ScrollLeft => (0, -PAN),
            MouseEventKind::ScrollRight => (0, PAN),
            _ => return,
        };
        if self.dialog.is_some() {
            self.scroll_dialog(lines);
        } else if let Some((port, count)) = side_at(&areas, at).and_then(|side| self.port_mut(side)) {
            port.scroll(lines, count);
            port.pan(columns);
        }
    }

    /// A pane's viewport, and how many lines it scrolls over.
    pub(super) fn port_mut(&mut self, side: Side) -> Option<(&mut Viewport, usize)> {
        if self.slot(side).is_some() {
            return self.pane_mut(side).map(|pane| (&mut pane.port, pane.shown.len()));
        }
        let source = self.source.as_mut()?;
        let count = source.line_count();
        Some((&mut source.port, count))
    }

    fn click(&mut self, areas: &Areas, at: Position) {
        (self.notice, self.prompt) = (None, None);
        if self.dialog.is_some() {
            self.click_in_dialog(at.y);
        } else if let Some(label) = areas.stages(None).into_iter().find(|label| label.area.contains(at)) {
            self.go_to_stage(label.target);
        } else if areas.problem.contains(at) {
            self.open(super::Topic::Diagnostics);
        } else if let Some(side) = side_at(areas, at) {
            self.focus = side;
            self.click_in_pane(areas, at);
        }
    }

    /// A second click on a row opens or closes it.
    fn click_in_pane(&mut self, areas: &Areas, at: Position) {
        let (side, inside) = (self.focus, areas.inside(self.focus));
        if !inside.contains(at) {
            let tabs = self.slot(side).map_or(Vec::new(), |slot| areas.tabs(side, slot.info));
            if let Some(tab) = tabs.into_iter().find(|tab| tab.area.contains(at)) {
                self.show_view(tab.target);
            }
            return;
        }
        let (x, y) = (usize::from(at.x - inside.x), usize::from(at.y - inside.y));
        if let Some(pane) = self.pane_mut(side) {
            let is_leaf = !pane.page.has_children(pane.cursor) && !pane.is_on_fold();
            if pane.click(y) && !is_leaf { self.toggle() } else { self.cursor_moved(side) }
        } else if let (Side::Left, None, Some(source)) = (side, &self.pinned, &mut self.source) {
            source.click(x, y);
            self.source_moved();
        }
    }
}

fn side_at(areas: &Areas, at: Position) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| areas.pane(side).contains(at))
}
