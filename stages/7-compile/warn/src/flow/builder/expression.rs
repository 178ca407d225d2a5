//! Expressions: which variables they touch, and where `&&`, `||` and `?:` part the ways.

use petgraph::graph::NodeIndex;
use rcc_tree::*;

use super::Task::*;
use super::{Builder, jump, stop};
use crate::flow::{Event, Last, Way};
use crate::walk::{local, operands, truth};

impl Builder<'_, '_> {
    pub(super) fn test(&mut self, condition: ExprId, yes: NodeIndex, no: NodeIndex) {
        let (tree, Expr { kind, ty, span, .. }) = (self.tree, self.tree[condition]);
        let keeps_truth = |from: ExprId| {
            tree.integer_kind(ty) == Some(IntegerKind::Bool)
                || matches!(tree[from].kind, ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _))
        };
        match (truth(tree, condition), kind) {
            (Some(true), _) => self.then([Fork(no, Way::RuledOut)]).then(jump(yes)),
            (Some(false), _) => self.then([Fork(yes, Way::RuledOut)]).then(jump(no)),
            (_, ExprKind::Unary(UnaryOp::Not, it)) => self.then([Test(it, no, yes)]),
            (_, ExprKind::Convert(Conversion::Value(_), it)) if keeps_truth(it) => self.then([Test(it, yes, no)]),
            (_, ExprKind::Intrinsic(Intrinsic::Expect { .. }, it)) => self.then([Test(tree[it][0], yes, no)]),
            (_, ExprKind::Comma(first, last)) => self.then([Evaluate(first), Test(last, yes, no)]),
            (_, ExprKind::Logical(op, left, right)) => {
                let [undecided] = self.blocks();
                let first = if op == LogicalOp::And { Test(left, undecided, no) } else { Test(left, yes, undecided) };
                self.then([first, Enter(undecided), Test(right, yes, no)])
            }
            _ => {
                let forks = [Fork(yes, Way::If(span, true)), Fork(no, Way::If(span, false)), Stop];
                self.then([Evaluate(condition), Mark(Last::Work)]).then(forks)
            }
        };
    }

    pub(super) fn evaluate(&mut self, expr: ExprId) {
        let (tree, Expr { kind, ty, category, span }) = (self.tree, self.tree[expr]);
        match kind {
            ExprKind::Local(local) => self.then([Note(Event::Set(local))]),
            // `(void)name` only silences another warning.
            ExprKind::Convert(Conversion::Discard, it) if local(tree, it).is_some() => self,
            ExprKind::Convert(Conversion::Load, place) | ExprKind::Step { target: place, .. } => self.read(place),
            ExprKind::Update { target, value, .. } => self.then([Evaluate(value)]).read(target),
            ExprKind::Logical(..) => {
                let [end] = self.blocks();
                self.then([Test(expr, end, end), Enter(end)])
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, Evaluate(then), Some(Evaluate(otherwise)))
            }
            ExprKind::OrElse(first, second) => self.choose(first, Mark(Last::Work), Some(Evaluate(second))),
            ExprKind::Statements { statements, value } => self.run_all(&tree[statements]).then(value.map(Evaluate)),
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::Construct { .. }
                if self.inspector.is_cxx() && !self.calls.insert(expr) =>
            {
                self
            }
            _ => {
                operands(tree, expr, |it| self.tasks.push(Evaluate(it)));
                let never_returns = self.inspector.never_returns(expr);
                // An object's destructor may end the program, as one that logs a fatal error does.
                let dooms = |it: GlobalId| category == Category::Rvalue && tree[it].traits.contains(Traits::NO_RETURN);
                let is_doubtful = tree.destructor(ty).is_some_and(dooms) || self.inspector.seems_not_to_return(expr);
                self.then(never_returns.then(|| stop(span))).then(is_doubtful.then_some(Doubt))
            }
        };
    }

    /// A scalar is read: a variable, or a member or an element of one. To copy a whole structure does no harm yet.
    fn read(&mut self, whole: ExprId) -> &mut Self {
        let (tree, mut place) = (self.tree, whole);
        loop {
            place = match tree[place].kind {
                ExprKind::Local(local) if tree.is_scalar(tree[whole].ty) => {
                    return self.then([Note(Event::Read(local, tree[whole].span))]);
                }
                ExprKind::Member { record, .. } => record,
                ExprKind::Subscript { pointer, index }
                    if let ExprKind::Convert(Conversion::ArrayDecay, array) = tree[pointer].kind =>
                {
                    self.then([Evaluate(index)]);
                    array
                }
                _ => return self.then([Evaluate(place)]),
            };
        }
    }
}
