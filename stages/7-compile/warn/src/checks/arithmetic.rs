//! Arithmetic whose constants show that it goes wrong.

use rcc_tree::*;

use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{constant, written};

impl Inspector<'_> {
    /// C17 6.5p5
    #[inline]
    pub fn arithmetic(&mut self, expr: ExprId, op: BinaryOp, left: ExprId, right: ExprId) {
        let Expr { ty, span, .. } = self.tree[expr];
        let exactly = match op {
            BinaryOp::Add => i128::checked_add,
            BinaryOp::Subtract => i128::checked_sub,
            BinaryOp::Multiply => i128::checked_mul,
            BinaryOp::And | BinaryOp::Or if self.wanted.comparisons => {
                return self.comparison_among_bits(op, left, right);
            }
            BinaryOp::Xor => return self.caret_as_power(expr, left, right),
            _ => return self.right_operand(op, right, ty),
        };
        if let Some(left) = constant(self.tree, left)
            && let Some(right) = constant(self.tree, right)
            && let Some(scalar) = self.tree.scalar(ty).filter(|it| it.is_signed() && self.tree.is_integer(ty))
            && let Some(exact) = exactly(left, right).filter(|&it| scalar.wrap(it) != it)
        {
            let message = format!("this overflows: the result is {exact}, which `{}` cannot hold", self.type_name(ty));
            let warning = kinds::OVERFLOW.at(span, message);
            self.report(match scalar.bytes() {
                ..8 => warning.help("compute in a wider type: give the first constant the suffix `LL`, or cast it"),
                _ => warning,
            });
        }
    }

    /// `2 ^ 8`. Whoever means bits writes them in another base.
    fn caret_as_power(&mut self, expr: ExprId, left: ExprId, right: ExprId) {
        let is_decimal = |it| self.text_of(it).starts_with(|digit| matches!(digit, '1'..='9'));
        if let (Some(base @ (2 | 10)), Some(exponent)) = (self.literal(left), self.literal(right))
            && is_decimal(left)
            && is_decimal(right)
            && self.between(left, right) == "^"
        {
            let message = format!("`^` is exclusive or, and no power: this is {}", base ^ exponent);
            let meant = if base == 2 { format!("1 << {exponent}") } else { format!("1e{exponent}") };
            self.report(kinds::CARET_AS_POWER.at(self.tree[expr].span, message).help(format!("write `{meant}`")));
        }
    }

    /// `5 / 9 * degrees`, where `value` is converted to a floating type. The quotient may be the first of its factors.
    pub fn lost_fraction(&mut self, mut value: ExprId) {
        if let ExprKind::Binary(BinaryOp::Multiply, first, _) = self.tree[value].kind {
            value = written(self.tree, first);
        }
        if let Expr { kind: ExprKind::Binary(BinaryOp::Divide, left, right), span, ty, .. } = self.tree[value]
            && self.tree.is_integer(ty)
            && let (Some(dividend), Some(divisor @ 1..)) = (self.literal(left), self.literal(right))
            && dividend % divisor != 0
            && self.between(left, right) == "/"
        {
            let message = format!("a division of integers drops the fraction: this is {}", dividend / divisor);
            self.report(kinds::LOST_FRACTION.at(span, message).help(format!("write `{dividend}.0 / {divisor}`")));
        }
    }

    /// C17 6.5.5p5 and 6.5.7p3, for an operation that is computed in `ty`.
    pub fn right_operand(&mut self, op: BinaryOp, right: ExprId, ty: Type) {
        let divides = matches!(op, BinaryOp::Divide | BinaryOp::Remainder);
        if !(divides || op.is_shift()) || !self.tree.is_integer(ty) {
            return;
        }
        let (Some(value), Some(scalar)) = (constant(self.tree, right), self.tree.scalar(ty)) else { return };
        let (span, width) = (self.tree[right].span, i128::from(scalar.bytes()) * 8);
        if divides && value == 0 {
            self.report(kinds::DIVISION_BY_ZERO.at(span, "this divides by zero, which has no result"));
        } else if !divides && value < 0 {
            self.report(kinds::NEGATIVE_SHIFT.at(span, format!("a shift by {value} has no result")));
        } else if !divides && value >= width {
            let message = format!("this shifts by {value}, but `{}` has only {width} bits", self.type_name(ty));
            self.report(kinds::WIDE_SHIFT.at(span, message));
        }
    }

    /// A constant that loses bits on its way into a variable. One that only changes its sign is usually meant.
    #[inline]
    pub fn stored_constant(&mut self, conversion: ExprId, value: ExprId) {
        let (to, from) = (self.tree[conversion].ty, self.tree[value].ty);
        if let Some(kind) = self.tree.integer_kind(to).filter(|&it| it != IntegerKind::Bool)
            && self.tree.integer_kind(from).is_some_and(|it| it.bytes() > kind.bytes())
            && let Some(exact) = constant(self.tree, value)
        {
            let (size, stored) = (1i128 << (kind.bytes() * 8), self.tree.integer_scalar(kind).wrap(exact));
            // A mask such as `~0x80u` has only ones above the bits that are kept.
            let is_mask = matches!(self.tree[value].kind, ExprKind::Unary(UnaryOp::Complement, _));
            if !(-size / 2..size).contains(&exact) && !is_mask {
                let message = format!("`{}` cannot hold {exact}, which becomes {stored}", self.type_name(to));
                self.report(kinds::OVERFLOW.at(self.tree[value].span, message));
            }
        }
    }
}
