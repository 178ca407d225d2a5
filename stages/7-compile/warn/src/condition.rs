//! Conditions and comparisons that test something other than they seem to.

use rcc_tree::*;

use crate::inspector::{Inspector, is_from_macro};
use crate::kinds;
use crate::walk::{constant, written};

/// How far down a value is followed to see that it cannot be negative.
const DEEPEST_SIGN: u32 = 6;

impl Inspector<'_> {
    pub fn controlled_statement(&mut self, statement: StmtId) {
        match self.tree[statement].kind {
            StmtKind::If { condition, then, otherwise } => {
                self.assignment_as_condition(condition, "((");
                if otherwise.is_none() {
                    self.empty_body(then);
                }
            }
            StmtKind::While { condition, .. } | StmtKind::DoWhile { condition, .. } => {
                self.assignment_as_condition(condition, "((");
            }
            StmtKind::For { condition: Some(condition), .. } => self.assignment_as_condition(condition, "("),
            StmtKind::Switch { value, labels, .. } => {
                if let Some(first) =
                    self.unhandled_enumerators(value, &self.tree[labels]).and_then(|it| it.first().copied())
                {
                    let message = format!("this `switch` has no case for `{}`", self.name(Some(self.tree[first].name)));
                    let warning = kinds::UNHANDLED_ENUMERATOR.at(self.tree[value].span, message);
                    self.report(warning.help("add one, or a `default`"));
                }
            }
            _ => {}
        }
    }

    /// For a `switch` with no `default`.
    pub fn has_case_for_each_value(&self, value: ExprId, labels: &[LabelId]) -> bool {
        let is_truth = self.tree.kind(self.tree[written(self.tree, value)].ty) == TypeKind::Integer(IntegerKind::Bool);
        (is_truth && labels.len() > 1) || self.unhandled_enumerators(value, labels).is_some_and(|it| it.is_empty())
    }

    /// `None` unless a `switch` is over an enumeration and has no `default`.
    fn unhandled_enumerators(&self, value: ExprId, labels: &[LabelId]) -> Option<Vec<EnumeratorId>> {
        let tree = self.tree;
        let enumeration = tree.enum_of(tree[written(tree, value)].ty)?;
        let range = |&label: &LabelId| match tree[label].kind {
            LabelKind::Case { low, high } => Some(low..=high),
            _ => None,
        };
        let cases: Vec<_> = labels.iter().map(range).collect::<Option<_>>()?;
        let has_case =
            |value| cases.get(cases.partition_point(|it| *it.end() < value)).is_some_and(|it| it.contains(&value));
        Some(tree[tree[enumeration].enumerators].iter().copied().filter(|&it| !has_case(tree[it].value)).collect())
    }

    /// By custom, parentheses of its own say that an assignment is meant. The text then has `opening` before it.
    fn assignment_as_condition(&mut self, condition: ExprId, opening: &str) {
        let Expr { kind: ExprKind::Assign { target, .. }, span, .. } = self.tree[written(self.tree, condition)] else {
            return;
        };
        let Some(before) = self.line_before(span.start) else { return };
        if span.start == self.tree[target].span.start && !before.replace([' ', '\t'], "").ends_with(opening) {
            let warning = kinds::PARENTHESES.at(span, "this condition assigns with `=`, and does not compare");
            self.report(warning.help("write `==` to compare, or put the assignment in parentheses if it is meant"));
        }
    }

    fn empty_body(&mut self, body: StmtId) {
        let Stmt { kind, span } = self.tree[body];
        if matches!(kind, StmtKind::Empty)
            && self.line_before(span.start).is_some_and(|it| it.trim_end().ends_with(')'))
        {
            let warning =
                kinds::EMPTY_BODY.at(span, "this `;` is the whole body of the `if`, so what follows always runs");
            self.report(warning.fix(span, ""));
        }
    }

    pub fn comparison(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        let (tree, span) = (self.tree, self.tree[expr].span);
        let (first, second) = (written(tree, left), written(tree, right));
        let is_string = |it: ExprId| matches!(tree[it].kind, ExprKind::String(_));
        let is_ordering = |op: BinaryOp| op.is_comparison() && !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if (is_string(first) || is_string(second)) && !is_from_macro(span) {
            let warning =
                kinds::STRING_COMPARISON.at(span, "this compares the addresses of two strings, and not their text");
            self.report(warning.help(format!("write `strcmp(a, b) {} 0`", op.spelling())));
        } else if let ExprKind::Binary(inner, ..) = tree[first].kind
            && is_ordering(op)
            && is_ordering(inner)
            && self.unit.sources.text(span).get(..1).is_some_and(|it| it != "(")
            && self.line_before(span.start).is_some_and(|it| !it.ends_with("(("))
        {
            let warning =
                kinds::PARENTHESES.at(span, "the first comparison gives 0 or 1, and the second compares that");
            self.report(warning.help(format!("write `a {} b && b {} c`", inner.spelling(), op.spelling())));
        } else if tree.integer_kind(tree[left].ty).is_some_and(|it| !tree.integer_scalar(it).is_signed()) {
            for (signed, other) in [(first, second), (second, first)] {
                // An unsigned constant that the signed type can hold is equal to the same values either way.
                let is_harmless = !is_ordering(op) && constant(tree, other).is_some_and(|it| it <= i32::MAX.into());
                if self.may_be_negative(signed, DEEPEST_SIGN) && !is_harmless {
                    self.mixed_signs(expr, tree[signed].ty, tree[other].ty);
                }
            }
        }
    }

    fn mixed_signs(&mut self, comparison: ExprId, signed: Type, unsigned: Type) {
        let kind = if self.is_cxx() { kinds::SIGN_COMPARISON } else { kinds::SIGN_COMPARISON_IN_C };
        let (signed, unsigned) = (self.type_name(signed.unqualified()), self.type_name(unsigned.unqualified()));
        let message = format!("this compares `{signed}`, which is signed, with `{unsigned}`, which is not");
        let help = "a negative value would count as a huge one: give both sides the same type";
        self.report(kind.at(self.tree[comparison].span, message).help(help));
    }

    fn may_be_negative(&self, expr: ExprId, depth: u32) -> bool {
        let (tree, expr) = (self.tree, written(self.tree, expr));
        let TypeKind::Integer(kind) = tree.kind(tree[expr].ty) else { return false };
        if !tree.integer_scalar(kind).is_signed() || depth == 0 {
            return false;
        }
        let may = |it| self.may_be_negative(it, depth - 1);
        match tree[expr].kind {
            _ if let Some(value) = constant(tree, expr) => value < 0,
            ExprKind::Binary(op, ..) if op.is_comparison() => false,
            ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _) => false,
            ExprKind::Binary(BinaryOp::And, left, right) => may(left) && may(right),
            ExprKind::Binary(BinaryOp::Remainder | BinaryOp::ShiftLeft | BinaryOp::ShiftRight, it, _) => may(it),
            ExprKind::Binary(op, left, right) if op != BinaryOp::Subtract => may(left) || may(right),
            ExprKind::Conditional { then, otherwise, .. } => may(then) || may(otherwise),
            ExprKind::Convert(_, it) if tree.integer_kind(tree[it].ty).is_some_and(|it| it.bytes() < kind.bytes()) => {
                may(it)
            }
            ExprKind::Local(local) if let Some(it) = tree[local].constant => may(it.value),
            ExprKind::Global(global) if let Some(it) = tree[global].constant => may(it.value),
            _ => true,
        }
    }
}
