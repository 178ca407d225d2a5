//! The part of a long text that a pane has room for.

use std::ops::Range;

/// How many lines stay in sight beyond the cursor.
const CONTEXT: usize = 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Viewport {
    pub top: usize,
    pub left: usize,
    pub height: usize,
    pub width: usize,
}

impl Viewport {
    /// Of a text that has `count` lines.
    pub fn lines(&self, count: usize) -> Range<usize> {
        self.top.min(count)..(self.top + self.height).min(count)
    }

    pub fn scroll(&mut self, lines: isize, count: usize) {
        self.top = self.top.saturating_add_signed(lines).min(count.saturating_sub(self.height));
    }

    pub fn pan(&mut self, columns: isize) {
        self.left = self.left.saturating_add_signed(columns);
    }

    /// Brings `lines` into sight, or as many of the first as fit. It scrolls a little for lines that are near, and
    /// puts far ones in the middle.
    pub fn show(&mut self, lines: Range<usize>, count: usize) {
        let context = CONTEXT.min(self.height.saturating_sub(1) / 2);
        let (first, end) = (lines.start.saturating_sub(context), lines.end + context);
        let nearest = self.top.max(end.saturating_sub(self.height)).min(first);
        let centred = first.saturating_sub(self.height.saturating_sub(end - first) / 2);
        self.top = if nearest.abs_diff(self.top) > self.height { centred } else { nearest };
        self.scroll(0, count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn top_after(lines: Range<usize>) -> usize {
        let mut port = Viewport { top: 20, height: 10, ..Viewport::default() };
        port.show(lines, 100);
        port.top
    }

    #[test]
    fn near_lines_scroll_in_and_far_ones_are_centred() {
        assert_eq!([top_after(24..25), top_after(28..29), top_after(60..62), top_after(99..100)], [20, 21, 56, 90]);
    }

    #[test]
    fn the_start_of_a_long_range_wins() {
        assert_eq!(top_after(25..90), 23);
    }
}
