//! Masks and shifts.

use rcc_ir::BinaryOp::{self, *};
use rcc_ir::{Op, UnaryOp, Value};

use super::{Rewrite, Simplifier, into, to};
use crate::analysis::bits::{is_never_negative, mask_of, may_be_set};

impl Simplifier<'_> {
    pub(super) fn bitwise(&mut self, value: Value, op: BinaryOp, a: Value, b: Value) -> Rewrite {
        let ty = self.f.type_of(a);
        if may_be_set(self.f, value) == 0 {
            return to(self.constant(ty, 0), "none of its bits can be set");
        }
        match (op, self.f.constant(b)) {
            _ if op.is_shift() && self.f.constant(a) == Some(0) => to(a, "zero stays zero"),
            (ShiftRight, _) if self.f.constant(a) == Some(-1) => to(a, "the sign fills every bit"),
            (And | Or, _) if a == b => to(a, "both operands are the same"),
            (Xor, _) if a == b => to(self.constant(ty, 0), "x ^ x is 0"),
            (Or, Some(-1)) => to(b, "all of its bits are set"),
            (Xor, Some(-1)) => into(Op::Unary(UnaryOp::Not, a), "x ^ -1 is ~x"),
            (Xor, Some(1)) if let Some(opposite) = self.negated(a) => {
                into(opposite, "the opposite comparison says the same")
            }
            (And | Or | Xor, Some(second)) if let Some((inner, first)) = self.as_with_constant(a, op) => {
                into(self.with_constant(op, inner, op.fold(ty, first, second)?), "two constants can be combined first")
            }
            (And, Some(mask)) => self.mask(a, b, mask as u64),
            (Or | Xor, None) => self.rotation(op, a, b).or_else(|| self.rotation(op, b, a)),
            (_, Some(count)) if op.is_shift() && (0..i64::from(ty.bits())).contains(&count) => {
                self.shift(op, a, b, count)
            }
            _ => None,
        }
    }

    fn mask(&mut self, a: Value, b: Value, mask: u64) -> Rewrite {
        if may_be_set(self.f, a) & !mask == 0 {
            return to(a, "the bits that it clears are already clear");
        }
        into(
            Op::Binary(And, self.without_needless_bits(a, mask)?, b),
            "the mask clears whatever the step before changed",
        )
    }

    /// A simpler value that has the same `needed` bits as `value`.
    pub(super) fn without_needless_bits(&self, value: Value, needed: u64) -> Option<Value> {
        match self.f[value].op {
            Op::Binary(Or | Xor, a, b) | Op::Binary(Or | Xor, b, a) if may_be_set(self.f, b) & needed == 0 => Some(a),
            Op::Binary(And, a, mask) => self.f.constant(mask).filter(|&mask| !mask as u64 & needed == 0).map(|_| a),
            _ => None,
        }
    }

    fn shift(&mut self, op: BinaryOp, a: Value, b: Value, count: i64) -> Rewrite {
        let ty = self.f.type_of(a);
        let (all, width) = (mask_of(ty), i64::from(ty.bits()));
        let inner = match self.f[a].op {
            Op::Binary(inner, x, by) => {
                self.f.constant(by).filter(|by| (0..width).contains(by)).map(|by| (inner, x, by))
            }
            _ => None,
        };
        match (op, inner) {
            (_, Some((same, x, first))) if same == op && first + count < width => {
                into(self.with_constant(op, x, first + count), "two shifts are one")
            }
            (UnsignedShiftRight, Some((ShiftLeft, x, first))) if first == count => {
                into(self.with_constant(And, x, (all >> count) as i64), "the two shifts only clear the high bits")
            }
            (ShiftLeft, Some((ShiftRight | UnsignedShiftRight, x, first))) if first == count => {
                into(self.with_constant(And, x, -1 << count), "the two shifts only clear the low bits")
            }
            (ShiftRight, Some((ShiftLeft, x, first))) if first == count && self.never_overflows(a) => {
                to(x, "it undoes a multiplication, whose overflow is undefined behaviour")
            }
            (ShiftRight, _) if is_never_negative(self.f, a) => {
                into(Op::Binary(UnsignedShiftRight, a, b), "its operand cannot be negative")
            }
            (ShiftRight | UnsignedShiftRight, _) => {
                let simpler = self.without_needless_bits(a, all << count & all)?;
                into(Op::Binary(op, simpler, b), "whatever the step before changed is shifted out")
            }
            _ => None,
        }
    }

    /// `x << n | x >> (width - n)`
    fn rotation(&mut self, op: BinaryOp, up: Value, down: Value) -> Rewrite {
        let (Op::Binary(ShiftLeft, x, left), Op::Binary(UnsignedShiftRight, same, right)) =
            (self.f[up].op, self.f[down].op)
        else {
            return None;
        };
        let width = i64::from(self.f.type_of(x).bits());
        let is_rest = |rest: Value, count| matches!(self.f[rest].op, Op::Binary(Sub, all, it) if it == count && self.f.constant(all) == Some(width));
        let adds_up = match (self.f.constant(left), self.f.constant(right)) {
            (Some(left), Some(right)) => (1..width).contains(&left) && right == width - left,
            _ => op == Or && (is_rest(left, right) || is_rest(right, left)),
        };
        (x == same && adds_up).then(|| into(Op::Binary(RotateLeft, x, left), "the two shifts make a rotation"))?
    }
}
