//! Counting loops that go too far.

use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{constant, local, operands, written};

/// How many nodes of a loop's body are searched.
const MOST_NODES: usize = 64;

impl Inspector<'_> {
    #[inline]
    pub fn counting_loop(&mut self, condition: ExprId, step: ExprId, body: StmtId) {
        let (tree, span) = (self.tree, self.tree[condition].span);
        let ExprKind::Binary(op, counter, limit) = tree[written(tree, condition)].kind else { return };
        let ExprKind::Step { direction, target, .. } = tree[written(tree, step)].kind else { return };
        let Some(counter) = local(tree, counter).filter(|&it| local(tree, target) == Some(it)) else { return };
        if (op, direction) == (BinaryOp::LessOrEqual, Direction::Up)
            && let Some(last) = constant(tree, limit)
            && let Some(element) = self.element_past_end(body, counter, last)
        {
            let name = self.name(tree[counter].name);
            let message = format!("in the last round `{name}` is {last}, which is outside this array");
            let warning = kinds::ONE_ROUND_TOO_MANY.at(tree[element].span, message);
            self.report(warning.note(span, "an array's last index is one less than its length: test with `<`"));
        }
    }

    /// An element that every round chooses by `counter`, in an array whose length is `last`.
    fn element_past_end(&self, body: StmtId, counter: LocalId, last: i128) -> Option<ExprId> {
        let tree = self.tree;
        let statements = if let StmtKind::Block(it) = tree[body].kind { &tree[it] } else { &[body][..] };
        let value = |&it: &StmtId| if let StmtKind::Expression(value) = tree[it].kind { Some(value) } else { None };
        let mut waiting = statements.iter().map(value).collect::<Option<Vec<_>>>()?;
        for _ in 0..MOST_NODES {
            let expr = waiting.pop()?;
            match tree[expr].kind {
                ExprKind::Subscript { pointer, index }
                    if local(tree, index) == Some(counter) && self.length_of(pointer).map(i128::from) == Some(last) =>
                {
                    return Some(expr);
                }
                // These may not run, and an address one past the end is allowed. A reference has no `&`.
                ExprKind::Conditional { .. } | ExprKind::Logical(..) => {}
                ExprKind::AddressOf(_) if self.text_of(expr).starts_with('&') => {}
                _ => operands(tree, expr, |it| waiting.push(it)),
            }
        }
        None
    }
}
