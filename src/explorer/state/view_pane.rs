//! A place in a page: the cursor, the branches that are closed, and the step that a sequence has reached.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rcc_view::Shape;

use super::Direction;
use super::drift::Drift;
use super::viewport::Viewport;
use crate::explorer::build::{Kind, Page};
use crate::views::{Closeness, Links};

/// The columns before the text: a mark for a linked row, and one for a branch.
pub const GUTTER: usize = 2;

/// Its page has at least one line.
#[derive(Clone)]
pub struct ViewPane {
    pub page: Arc<Page>,
    pub cursor: usize,
    /// Counts the lines in `shown`.
    pub port: Viewport,
    /// The lines that no closed branch hides.
    pub shown: Vec<usize>,
    pub closed: BTreeSet<usize>,
    /// The lines that the selection leads to.
    pub linked: Vec<usize>,
    pub closeness: Closeness,
    /// While stepping, the lines of the latest step. Those below have yet to happen.
    pub step: Option<Range<usize>>,
}

impl ViewPane {
    pub fn new(page: Arc<Page>) -> ViewPane {
        let shown = (0..page.lines.len()).collect();
        let (port, closed, linked, closeness) = Default::default();
        ViewPane { page, cursor: 0, port, shown, closed, linked, closeness, step: None }
    }

    /// Takes a newer page of the same view, and keeps the place.
    pub fn reload(&mut self, page: Arc<Page>) {
        let (position, old) = (self.position(self.cursor), std::mem::replace(&mut self.page, page));
        let drift = {
            let [old, new] =
                [&old, &self.page].map(|page| Vec::from_iter((0..page.lines.len()).map(|line| page.text(line))));
            Drift::between(&old, &new)
        };
        self.cursor = drift.roughly(self.cursor).min(self.page.lines.len() - 1);
        let is_kept = |&line: &usize| self.page.has_children(line);
        self.closed = self.closed.iter().filter_map(|&line| drift.exactly(line)).filter(is_kept).collect();
        self.step = None;
        self.list_shown();
        self.open_down_to(self.cursor);
        self.port.scroll(self.position(self.cursor) as isize - position as isize, self.shown.len());
    }

    fn list_shown(&mut self) {
        let next = |&line: &usize| Some(if self.closed.contains(&line) { self.page.end_of(line) } else { line + 1 });
        self.shown = std::iter::successors(Some(0), next).take_while(|&line| line < self.page.lines.len()).collect();
    }

    /// Where in `shown` a line is, or the closed branch that hides it.
    pub fn position(&self, line: usize) -> usize {
        self.shown.partition_point(|&shown| shown <= line) - 1
    }

    /// Whether the line at a position in `shown` is linked, or hides one that is.
    pub fn is_linked(&self, position: usize) -> bool {
        let first = self.linked.get(self.linked.partition_point(|&line| line < self.shown[position]));
        first.is_some_and(|first| self.shown.get(position + 1).is_none_or(|next| first < next))
    }

    /// Whether the row at the cursor is too long for the pane, even with no padding.
    pub fn is_cursor_cut(&self) -> bool {
        self.page.info.shape != Shape::Graph && !self.fits(self.cursor, 1)
    }

    /// One column is kept for the ellipsis that stands for a reason.
    fn fits(&self, line: usize, widest_gap: u32) -> bool {
        GUTTER + self.page.width(line, widest_gap) + usize::from(self.page.reason(line).is_some()) <= self.port.width
    }

    /// The most spaces between two columns: fewer if that brings more of the rows in sight into the pane.
    pub fn widest_gap(&self) -> u32 {
        let in_sight = &self.shown[self.port.lines(self.shown.len())];
        let fitting = |gap| in_sight.iter().filter(|&&line| self.fits(line, gap)).count();
        let most = fitting(1);
        [u32::MAX, 2].into_iter().find(|&gap| most > 0 && fitting(gap) == most).unwrap_or(1)
    }

    pub fn is_on_fold(&self) -> bool {
        self.page.lines[self.cursor].kind == Kind::SystemFold
    }

    fn open_down_to(&mut self, line: usize) {
        if self.shown[self.position(line)] != line {
            self.closed.retain(|&branch| !(branch + 1..self.page.end_of(branch)).contains(&line));
            self.list_shown();
        }
    }

    fn go_to(&mut self, line: usize) {
        self.open_down_to(line);
        (self.cursor, self.step) = (line, None);
        self.show_cursor();
    }

    pub fn show_cursor(&mut self) {
        let position = self.position(self.cursor);
        self.port.show(position..position + 1, self.shown.len());
    }

    pub fn move_by(&mut self, lines: isize) {
        let target = self.position(self.cursor).saturating_add_signed(lines).min(self.shown.len() - 1);
        let is_row = |line: &&usize| self.page.lines[**line].kind != Kind::Drawing;
        let below = self.shown[target..].iter().find(is_row).filter(|_| lines > 0);
        self.go_to(*below.or_else(|| self.shown[..=target].iter().rfind(is_row)).unwrap_or(&0));
    }

    /// Puts the cursor on a line of the pane. Returns whether it was there already.
    pub fn click(&mut self, y: usize) -> bool {
        let line = self.shown.get(self.port.top + y).filter(|&&line| self.page.lines[line].kind != Kind::Drawing);
        self.step = None;
        line.is_some_and(|&line| std::mem::replace(&mut self.cursor, line) == line)
    }

    /// Opens or closes the branch at the cursor, or closes the one that the cursor's leaf is on.
    pub fn toggle(&mut self) {
        let own = Some(self.cursor).filter(|&line| self.page.has_children(line));
        let Some(branch) = own.or_else(|| self.page.parent(self.cursor)) else { return };
        if !self.closed.remove(&branch) {
            self.closed.insert(branch);
        }
        self.list_shown();
        self.go_to(branch);
    }

    /// Closes every outermost branch, or opens everything if anything is closed.
    pub fn toggle_all(&mut self) {
        let is_outermost = |&line: &usize| self.page.lines[line].depth == 0 && self.page.has_children(line);
        if self.closed.is_empty() {
            self.closed = (0..self.page.lines.len()).filter(is_outermost).collect();
        } else {
            self.closed.clear();
        }
        self.list_shown();
        self.go_to(self.shown[self.position(self.cursor)]);
    }

    /// Moves to the next step or the one before, if there is one. The first move starts at the cursor.
    pub fn step(&mut self, direction: Direction) -> bool {
        let steps = &self.page.steps;
        let from = self.cursor + usize::from(self.step.is_some() && direction == Direction::Forward);
        let before = steps.partition_point(|&step| step < from);
        let number = match direction {
            // A cursor below the start of the last step has yet to see that step taken.
            Direction::Forward if self.step.is_none() => Some(before.min(steps.len().saturating_sub(1))),
            Direction::Forward => Some(before),
            Direction::Back => before.checked_sub(1),
        };
        let Some((number, &start)) = number.and_then(|number| Some((number, steps.get(number)?))) else { return false };
        let end = self.page.end_of(start).min(steps.get(number + 1).copied().unwrap_or(usize::MAX));
        self.go_to(start);
        self.step = Some(start..end);
        self.port.show(self.position(start)..self.position(end - 1) + 1, self.shown.len());
        true
    }

    /// Moves to the next line that holds `needle`, which is in lower case, going round the end.
    pub fn find(&mut self, needle: &str, direction: Direction) -> bool {
        let count = self.page.lines.len();
        let mut lines = (1..=count).map(|distance| match direction {
            Direction::Forward => (self.cursor + distance) % count,
            Direction::Back => (self.cursor + count - distance) % count,
        });
        let found = lines.find(|&line| self.page.text(line).to_ascii_lowercase().contains(needle));
        found.inspect(|&line| self.go_to(line)).is_some()
    }

    pub fn link(&mut self, links: Links) {
        (self.linked, self.closeness) = (links.rows, links.closeness);
    }

    /// Moves to the linked lines, if there are any.
    pub fn go_to_linked(&mut self) {
        let (Some(&first), Some(&last)) = (self.linked.first(), self.linked.last()) else { return };
        let (first, last) = (self.position(first), self.position(last));
        (self.cursor, self.step) = (self.shown[first], None);
        self.port.show(first..last + 1, self.shown.len());
    }
}
