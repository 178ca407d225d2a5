//! Conditions that are put together as in English, and so always have the same value.

use std::ops::RangeInclusive;

use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{local, written};

impl Inspector<'_> {
    #[inline]
    pub fn logical(&mut self, expr: ExprId, op: LogicalOp, left: ExprId, right: ExprId) {
        let (left, right) = (written(self.tree, left), written(self.tree, right));
        match self.tree[right].kind {
            ExprKind::Integer(..) | ExprKind::String(_) | ExprKind::Enumerator(_) => self.half_a_test(op, left, right),
            ExprKind::Binary(..) => self.overlapping_tests(expr, op, left, right),
            _ => {}
        }
    }

    /// `answer == 'y' || 'Y'`. A 0 or a 1 there may be a switch, and a string after `&&` is an assertion's message.
    fn half_a_test(&mut self, op: LogicalOp, test: ExprId, value: ExprId) {
        let (tree, Expr { kind, span, .. }) = (self.tree, self.tree[value]);
        let (comparison, joint) = if op == LogicalOp::Or { ("==", "||") } else { ("!=", "&&") };
        let is_alternative = match kind {
            _ if span.is_from_macro() => false,
            ExprKind::String(_) => op == LogicalOp::Or,
            ExprKind::Enumerator(it) => tree[it].value > 1,
            _ => self.literal(value).is_some_and(|it| it > 1),
        };
        if is_alternative
            && !matches!(tree[test].kind, ExprKind::Logical(..) | ExprKind::Unary(..))
            && self.between(test, value) == joint
            && let Some((subject, _)) = self.text_of(test).trim_start_matches('(').split_once(comparison)
        {
            let message = format!("`{}` is compared with nothing, and by itself is always true", self.text_of(value));
            let warning = kinds::CONSTANT_ALTERNATIVE.at(span, message);
            let warning = warning.help(format!("each side of `{joint}` is a whole condition"));
            self.report(warning.fix(span.start.span(), format!("{} {comparison} ", subject.trim())));
        }
    }

    /// `n < 0 && n > 100`, whose sides cannot both be true, and `n != 1 || n != 2`, whose sides cannot both be false.
    fn overlapping_tests(&mut self, whole: ExprId, op: LogicalOp, left: ExprId, right: ExprId) {
        let (outcome, joint, meant) = if op == LogicalOp::And { (false, "&&", "||") } else { (true, "||", "&&") };
        if let Some((variable, second)) = self.values_that_give(right, !outcome)
            && let Some((_, first)) = self.values_that_give(left, !outcome).filter(|it| it.0 == variable)
            && (first.end() < second.start() || second.end() < first.start())
            && self.between(left, right).trim_matches(['(', ')', ' ']) == joint
        {
            let message = format!("this is {outcome} for every value of `{}`", self.name(self.tree[variable].name));
            let warning = kinds::OVERLAPPING_COMPARISONS.at(self.tree[whole].span, message);
            self.report(warning.help(format!("did you mean `{meant}`?")));
        }
    }

    /// For a comparison of an integer variable with a literal, if they are one range.
    fn values_that_give(&self, comparison: ExprId, outcome: bool) -> Option<(LocalId, RangeInclusive<i128>)> {
        use BinaryOp::*;
        let ExprKind::Binary(op, variable, bound) = self.tree[comparison].kind else { return None };
        let (variable, bound) = (local(self.tree, variable)?, i128::from(i32::try_from(self.literal(bound)?).ok()?));
        let range = match (op, outcome) {
            (Less, true) | (GreaterOrEqual, false) => i128::MIN..=bound - 1,
            (LessOrEqual, true) | (Greater, false) => i128::MIN..=bound,
            (Greater, true) | (LessOrEqual, false) => bound + 1..=i128::MAX,
            (GreaterOrEqual, true) | (Less, false) => bound..=i128::MAX,
            (Equal, true) | (NotEqual, false) => bound..=bound,
            _ => return None,
        };
        let ty = self.tree[variable].ty;
        (self.tree.is_integer(ty) && !ty.is(Qualifiers::VOLATILE)).then_some((variable, range))
    }
}
