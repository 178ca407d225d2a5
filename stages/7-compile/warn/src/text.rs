//! The text around a node, for what leaves no trace in the tree: parentheses, indentation, and how a number is spelt.

use rcc_source::{Pos, Span};
use rcc_tree::{Expr, ExprId, ExprKind, IntegerSource};

use crate::inspector::Inspector;
use crate::walk::written;

/// In bytes. Every node of a line may ask about it, so the answer must not cost the whole line.
const FARTHEST: usize = 200;

impl<'a> Inspector<'a> {
    /// The text on either side of `pos`. `None` inside a macro.
    fn text_around(&self, pos: Pos) -> Option<(&'a str, &'a str)> {
        let sources = &self.unit.sources;
        let file = &sources[sources.file_at(pos).filter(|_| !pos.is_in_expansion())?];
        let (before, after) = file.text.logical().split_at_checked((pos.0 - file.start.0) as usize)?;
        let start = before.ceil_char_boundary(before.len().saturating_sub(FARTHEST));
        Some((&before[start..], &after[..after.floor_char_boundary(FARTHEST)]))
    }

    pub fn line_before(&self, pos: Pos) -> Option<&'a str> {
        self.text_around(pos)?.0.rsplit('\n').next()
    }

    /// The rest of the line, and then the next.
    pub fn lines_after(&self, pos: Pos) -> Option<(&'a str, &'a str)> {
        let mut lines = self.text_around(pos)?.1.lines();
        Some((lines.next()?, lines.next().unwrap_or_default()))
    }

    /// The value of a number or a character that is written out here, and so is the same in every build.
    pub fn literal(&self, expr: ExprId) -> Option<u64> {
        let Expr { kind, span, .. } = self.tree[written(self.tree, expr)];
        match kind {
            ExprKind::Integer(value, IntegerSource::Literal | IntegerSource::Character) if !span.is_from_macro() => {
                Some(value)
            }
            _ => None,
        }
    }

    /// The text between two operands. It is just their operator, unless that is a macro's or there are parentheses.
    pub fn between(&self, left: ExprId, right: ExprId) -> &'a str {
        let [left, right] = [left, right].map(|it| self.unit.sources.in_file(self.tree[it].span));
        self.unit.sources.text(Span { start: left.end, end: right.start }).trim()
    }

    pub fn text_of(&self, expr: ExprId) -> &'a str {
        self.unit.sources.text(self.tree[expr].span)
    }
}
