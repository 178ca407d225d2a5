//! A pane that holds a view.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use rcc_view::{Shape, ViewInfo};

use super::theme::Hue;
use super::{Painter, after};
use crate::explorer::build::Kind;
use crate::explorer::state::{Content, GUTTER, Side, Slot, ViewPane};
use crate::render::printable;
use crate::views::{self, Closeness};

/// What stands before the text of a row in a tree.
pub(super) const GUIDES: [char; 4] = [' ', '│', '├', '└'];

impl Painter<'_> {
    pub(super) fn view(&mut self, side: Side, slot: &Slot) {
        let place = slot.pane().map_or(String::new(), place_in);
        let border = self.border(side).title_bottom(Line::from(place).right_aligned());
        self.put(border, self.areas.pane(side));
        self.tabs(side, slot.info);
        let inside = self.areas.inside(side);
        let text = inside.inner(Margin::new(1, 0));
        match &slot.content {
            Content::Rows(pane) => self.rows(side, pane),
            Content::Awaited => self.prose(Span::styled("Compiling…", self.theme.faint()), text),
            Content::Empty => self.prose(printable(slot.info.when_empty), text),
            Content::Unreached if self.explorer.failed_stage().is_none() => {
                self.prose("The command stops before this stage. Leave out -E, -fsyntax-only, -S or -c.", text);
            }
            Content::Unreached => {
                let theme = self.theme;
                let heading = ["An error stopped the compile.", ""].map(Line::from);
                let report = self.explorer.report().iter().map(|line| theme.report_line(line));
                for (line, row) in heading.into_iter().chain(report).zip(text.rows()) {
                    self.clipped(line, 0, row);
                }
            }
        }
    }

    fn tabs(&mut self, side: Side, current: &'static ViewInfo) {
        let tabs = self.areas.tabs(side, current);
        for tab in &tabs {
            let style = if tab.target == current { self.theme.chosen() } else { Style::new() };
            self.put(Span::styled(&tab.text, Style::reset().patch(style)), tab.area);
        }
        let siblings = || views::all().filter(|view| view.stage == current.stage);
        if let Some(first) = tabs.first().filter(|tab| siblings().next() != Some(tab.target)) {
            self.put("‹", Rect { x: first.area.x - 1, width: 1, ..first.area });
        }
        if let Some(last) = tabs.last().filter(|tab| siblings().last() != Some(tab.target)) {
            self.put("›", Rect { x: last.area.right(), width: 1, ..last.area });
        }
    }

    fn rows(&mut self, side: Side, pane: &ViewPane) {
        let (theme, page) = (self.theme, &pane.page);
        let left = pane.port.left + indent_to_skip(pane);
        let (widest_gap, is_around) = (pane.widest_gap(), pane.closeness == Closeness::Around);
        for (position, row) in pane.port.lines(pane.shown.len()).zip(self.areas.inside(side).rows()) {
            let line = pane.shown[position];
            let is_in_step = pane.step.as_ref().is_some_and(|step| step.contains(&line));
            let is_linked = pane.step.is_none() && pane.is_linked(position);
            let mark = match (is_in_step, is_linked) {
                (true, _) => Span::styled("+", theme.ink(Hue::Green).bold()),
                (false, true) if is_around => Span::styled("┆", theme.accent()),
                (false, true) => Span::styled("▌", theme.accent()),
                (false, false) => Span::raw(" "),
            };
            let is_closed = pane.closed.contains(&line) || page.lines[line].kind == Kind::SystemFold;
            self.put(mark + Span::styled(if is_closed { "▸" } else { " " }, theme.accent()), row);
            let is_to_come = pane.step.as_ref().is_some_and(|step| line >= step.end);
            let look = |style| if is_to_come { theme.faint() } else { theme.cell(style) };
            let text = page.pieces(line, widest_gap).map(|(style, text)| Span::styled(text, look(style))).collect();
            self.clipped(text, left, after(row, GUTTER));
            if line == pane.cursor && self.has_focus(side) {
                self.buffer.set_style(after(row, 1), theme.cursor());
            } else if (is_linked && !is_around) || is_in_step {
                self.buffer.set_style(after(row, 1), theme.linked());
            }
        }
    }
}

/// Deep in a tree the guides would fill the pane, so it slides sideways, a few levels at a time.
fn indent_to_skip(pane: &ViewPane) -> usize {
    const JUMP: usize = 8;
    if pane.page.info.shape != Shape::Tree {
        return 0;
    }
    let indent = pane.page.text(pane.cursor).chars().take_while(|guide| GUIDES.contains(guide)).count();
    indent.saturating_sub(pane.port.width / 2).next_multiple_of(JUMP)
}

fn place_in(pane: &ViewPane) -> String {
    let steps = &pane.page.steps;
    match &pane.step {
        Some(step) => format!(" step {}/{} ", steps.partition_point(|&start| start <= step.start), steps.len()),
        None if pane.linked.is_empty() => format!(" {}/{} ", pane.cursor + 1, pane.page.lines.len()),
        None if pane.closeness == Closeness::Around => {
            format!(" {} around it · {}/{} ", pane.linked.len(), pane.cursor + 1, pane.page.lines.len())
        }
        None => format!(" {} linked · {}/{} ", pane.linked.len(), pane.cursor + 1, pane.page.lines.len()),
    }
}
