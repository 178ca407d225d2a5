//! Comparisons of something other than what they seem to compare.

use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{constant, written};

/// How far down a value is followed to see that it cannot be negative.
const DEEPEST_SIGN: u32 = 6;

fn is_ordering(op: BinaryOp) -> bool {
    op.is_comparison() && !matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
}

impl Inspector<'_> {
    #[inline]
    pub fn comparison(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        let (tree, span) = (self.tree, self.tree[expr].span);
        let (first, second) = (written(tree, left), written(tree, right));
        match (tree[first].kind, tree[second].kind) {
            (ExprKind::String(_), _) | (_, ExprKind::String(_)) => self.compared_string(expr, op, first, second),
            (ExprKind::Binary(inner, ..), _) if is_ordering(op) && is_ordering(inner) => {
                self.chained_comparison(expr, op, first, second);
            }
            _ if !self.wanted.comparisons => {}
            _ if let Some((value, outcome)) = self.sign_of_unsigned(op, first, second) => {
                let message = format!(
                    "this is always {outcome}: `{}` is unsigned, and so is never negative",
                    self.text_of(value)
                );
                self.report(
                    kinds::NEVER_NEGATIVE.at(span, message).help("a value that may go below 0 needs a signed type"),
                );
            }
            _ if tree.is_array(tree[first].ty) && tree.is_array(tree[second].ty) && !span.is_from_macro() => {
                let warning = kinds::ARRAY_COMPARISON.at(span, "this compares the addresses of two arrays");
                self.report(warning.help("compare their elements in a loop, or two strings with `strcmp`"));
            }
            _ if !is_ordering(op) && matches!(tree.kind(tree[left].ty), TypeKind::Float(_)) => {
                let warning =
                    kinds::FLOAT_EQUALITY.at(span, "floating values are rounded, and so are seldom just equal");
                self.report(warning.help("test whether their difference is small"));
            }
            _ if tree.is_unsigned_integer(tree[left].ty) => {
                for (signed, other) in [(first, second), (second, first)] {
                    // An unsigned constant that the signed type can hold is equal to the same values either way.
                    let is_harmless = !is_ordering(op) && constant(tree, other).is_some_and(|it| it <= i32::MAX.into());
                    if self.may_be_negative(signed, DEEPEST_SIGN) && !is_harmless {
                        self.mixed_signs(expr, tree[signed].ty, tree[other].ty);
                    }
                }
            }
            _ => {}
        }
    }

    /// For `size < 0` and its like, the unsigned value and the outcome. A template may be meant for signed types too.
    fn sign_of_unsigned(&self, op: BinaryOp, left: ExprId, right: ExprId) -> Option<(ExprId, bool)> {
        let (value, zero) = match op {
            BinaryOp::Less | BinaryOp::GreaterOrEqual => (left, right),
            BinaryOp::Greater | BinaryOp::LessOrEqual => (right, left),
            _ => return None,
        };
        let Expr { ty, span, .. } = self.tree[value];
        let is_unsigned = self.tree.is_unsigned_integer(ty) && self.tree.enum_of(ty).is_none();
        (is_unsigned && self.literal(zero) == Some(0) && !span.is_from_macro() && !self.is_in_template)
            .then_some((value, matches!(op, BinaryOp::GreaterOrEqual | BinaryOp::LessOrEqual)))
    }

    /// A macro may compare whatever it is given, and a string may be compared with a null pointer.
    fn compared_string(&mut self, comparison: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        let (tree, span) = (self.tree, self.tree[comparison].span);
        let is_pointer = |it: ExprId| tree.is_array(tree[it].ty) || tree.pointee(tree[it].ty).is_some();
        let is_written = |it: ExprId| is_pointer(it) && !tree[it].span.is_from_macro();
        if is_written(left) && is_written(right) && self.between(left, right) == op.spelling() {
            let help = format!("write `strcmp({}, {}) {} 0`", self.text_of(left), self.text_of(right), op.spelling());
            let message = "this compares the addresses of two strings, and not their text";
            self.report(kinds::STRING_COMPARISON.at(span, message).help(help));
        }
    }

    /// `a < b < c`
    fn chained_comparison(&mut self, whole: ExprId, op: BinaryOp, first: ExprId, last: ExprId) {
        if let ExprKind::Binary(_, _, middle) = self.tree[first].kind
            && self.between(middle, last) == op.spelling()
        {
            let [first, middle, last] = [first, middle, last].map(|it| self.text_of(it));
            let message = "the first comparison gives 0 or 1, and the second compares that";
            let help = format!("write `{first} && {middle} {} {last}`", op.spelling());
            self.report(kinds::CHAINED_COMPARISON.at(self.tree[whole].span, message).help(help));
        }
    }

    /// `n & 1 == 0`
    pub fn comparison_among_bits(&mut self, op: BinaryOp, left: ExprId, right: ExprId) {
        if let Expr { kind: ExprKind::Binary(inner, first, _), span, .. } = self.tree[written(self.tree, right)]
            && inner.is_comparison()
            && !span.is_from_macro()
            && self.between(left, first) == op.spelling()
        {
            let message = format!("`{}` is done before `{}`", inner.spelling(), op.spelling());
            self.report(kinds::PARENTHESES.at(span, message).help("put parentheses round what is to come first"));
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
        let keeps_value = |from: IntegerKind| from == kind || from.bytes() < kind.bytes();
        match tree[expr].kind {
            _ if let Some(value) = constant(tree, expr) => value < 0,
            ExprKind::Binary(op, ..) if op.is_comparison() => false,
            ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _) => false,
            ExprKind::Binary(BinaryOp::And, left, right) => may(left) && may(right),
            ExprKind::Binary(BinaryOp::Remainder | BinaryOp::ShiftLeft | BinaryOp::ShiftRight, it, _) => may(it),
            ExprKind::Binary(op, left, right) if op != BinaryOp::Subtract => may(left) || may(right),
            ExprKind::Conditional { then, otherwise, .. } => may(then) || may(otherwise),
            ExprKind::Convert(_, it) if tree.integer_kind(tree[it].ty).is_some_and(keeps_value) => may(it),
            ExprKind::Local(local) if let Some(it) = tree[local].constant => may(it.value),
            ExprKind::Global(global) if let Some(it) = tree[global].constant => may(it.value),
            _ => true,
        }
    }
}
