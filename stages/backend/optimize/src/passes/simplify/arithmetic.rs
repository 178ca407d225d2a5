//! Sums, products and quotients.

use rcc_ir::BinaryOp::{self, *};
use rcc_ir::{Op, Promise, Signedness, Type, UnaryOp, Value};

use super::{Change, Rewrite, Simplifier, into, to};
use crate::analysis::are_same;
use crate::analysis::bits::{is_never_negative, mask_of};
use crate::analysis::counters::with_offset;
use crate::analysis::fold::{bits_of, from_float, to_float};

impl Simplifier<'_> {
    pub(super) fn binary(&mut self, value: Value, op: BinaryOp, a: Value, b: Value) -> Rewrite {
        let (promise, number) = (self.f[value].promise, self.f.constant(b));
        if op.is_commutative() && self.f.constant(a).is_some() && number.is_none() {
            let kept = if promise == Promise::NoOverflow { promise } else { Promise::None };
            return Some((Change::Into(Op::Binary(op, b, a), kept), "a constant goes on the right"));
        }
        if number.is_some() && number == op.identity() {
            return to(a, "this constant changes nothing");
        }
        match (op, number) {
            (Add, Some(number)) => self.add_constant(promise, a, number),
            (Add, None) => self.add(promise, a, b),
            (Sub, _) => self.subtract(promise, a, b),
            (Mul, Some(factor)) => self.multiply(promise, a, factor),
            (Mul, None) => None,
            (Div | Rem | UnsignedDiv | UnsignedRem, _) => self.divide(op, a, b),
            _ => self.bitwise(value, op, a, b),
        }
    }

    fn add_constant(&mut self, promise: Promise, a: Value, number: i64) -> Rewrite {
        let (inner, first) = self.as_with_constant(a, Add)?;
        let (ty, sum) = (self.f.type_of(a), first.wrapping_add(number));
        let is_exact = first.checked_add(number) == Some(ty.extend(sum, Signedness::Signed));
        let kept = if is_exact && promise == self.f[a].promise { promise } else { Promise::None };
        Some((Change::Into(self.with_constant(Add, inner, sum), kept), "two constants can be added first"))
    }

    fn add(&mut self, promise: Promise, a: Value, b: Value) -> Rewrite {
        match (self.f[a].op, self.f[b].op) {
            (Op::Binary(Sub, x, y), _) if are_same(self.f, y, b) => to(x, "(x - y) + y is x"),
            (_, Op::Binary(Sub, x, y)) if are_same(self.f, y, a) => to(x, "y + (x - y) is x"),
            (_, Op::Unary(UnaryOp::Negate, y)) if promise != Promise::SameObject => {
                into(Op::Binary(Sub, a, y), "x + -y is x - y")
            }
            _ if promise == Promise::SameObject => self.add_index(a, b),
            _ => None,
        }
    }

    /// Moves a constant to the end of a sum of pointers, where a load or a store can take it in.
    fn add_index(&mut self, pointer: Value, index: Value) -> Rewrite {
        let scaled = |op: BinaryOp| {
            let (sum, by) = self.as_with_constant(index, op)?;
            let (rest, number) = self.as_with_constant(sum, Add).filter(|_| self.is_used_once(sum))?;
            Some((rest, op.fold(Type::I64, number, by)?, Some((op, by))))
        };
        let plain = self.as_with_constant(index, Add).filter(|_| self.is_used_once(index));
        let in_index = scaled(ShiftLeft).or(scaled(Mul)).or(plain.map(|(rest, number)| (rest, number, None)));
        let (pointer, (rest, offset, scaling)) = match self.as_with_constant(pointer, Add) {
            Some((base, offset)) => (base, (index, offset, None)),
            None => (pointer, in_index?),
        };
        i32::try_from(offset).ok()?;
        let index = scaling.map_or(rest, |(op, by)| {
            let op = self.with_constant(op, rest, by);
            self.emit(op, Type::I64, Promise::None)
        });
        let sum = self.emit(Op::Binary(Add, pointer, index), Type::I64, Promise::SameObject);
        Some((
            Change::Into(self.with_constant(Add, sum, offset), Promise::SameObject),
            "a constant offset is added last",
        ))
    }

    fn subtract(&mut self, promise: Promise, a: Value, b: Value) -> Rewrite {
        let ty = self.f.type_of(a);
        if let Some(number) = self.f.constant(b) {
            let kept =
                if ty.extend(number.wrapping_neg(), Signedness::Signed) == number { Promise::None } else { promise };
            return Some((Change::Into(self.with_constant(Add, a, number.wrapping_neg()), kept), "x - c is x + -c"));
        }
        let ((left, first), (right, second)) = (with_offset(self.f, a), with_offset(self.f, b));
        match (self.f[a].op, self.f[b].op) {
            _ if are_same(self.f, left, right) => to(self.constant(ty, first.wrapping_sub(second)), "x - x is 0"),
            (Op::Constant(0), _) => into(Op::Unary(UnaryOp::Negate, b), "0 - x is -x"),
            (Op::Binary(Add, x, y) | Op::Binary(Add, y, x), _) if are_same(self.f, y, b) => to(x, "(x + y) - y is x"),
            (_, Op::Binary(Sub, x, y)) if are_same(self.f, x, a) => to(y, "x - (x - y) is y"),
            _ => None,
        }
    }

    fn multiply(&mut self, promise: Promise, a: Value, factor: i64) -> Rewrite {
        let ty = self.f.type_of(a);
        match factor {
            0 => to(self.constant(ty, 0), "x * 0 is 0"),
            -1 => into(Op::Unary(UnaryOp::Negate, a), "x * -1 is -x"),
            _ if let Some((inner, first)) = self.as_with_constant(a, Mul) => into(
                self.with_constant(Mul, inner, first.wrapping_mul(factor)),
                "two constants can be multiplied first",
            ),
            1.. if factor.count_ones() == 1 => {
                let shift = self.with_constant(ShiftLeft, a, factor.trailing_zeros().into());
                Some((Change::Into(shift, promise), "a shift multiplies by a power of two"))
            }
            _ => None,
        }
    }

    /// The selector turns a division by any other constant into a multiplication.
    fn divide(&mut self, op: BinaryOp, a: Value, b: Value) -> Rewrite {
        let ty = self.f.type_of(a);
        let divisor = self.f.constant(b).map(|divisor| divisor as u64 & mask_of(ty)).filter(|it| it.is_power_of_two());
        match (op, divisor) {
            (Rem, Some(1)) => to(self.constant(ty, 0), "x % 1 is 0"),
            (Div | Rem, _) if is_never_negative(self.f, a) && is_never_negative(self.f, b) => {
                let unsigned = if op == Div { UnsignedDiv } else { UnsignedRem };
                into(Op::Binary(unsigned, a, b), "neither operand can be negative")
            }
            (UnsignedDiv, Some(divisor)) => into(
                self.with_constant(UnsignedShiftRight, a, divisor.ilog2().into()),
                "a shift divides by a power of two",
            ),
            (UnsignedRem, Some(divisor)) => into(
                self.with_constant(And, a, (divisor - 1) as i64),
                "the low bits are the remainder by a power of two",
            ),
            _ => None,
        }
    }

    pub(super) fn unary(&mut self, op: UnaryOp, a: Value) -> Rewrite {
        match (op, self.f[a].op) {
            (UnaryOp::Negate | UnaryOp::Not | UnaryOp::SwapBytes, Op::Unary(inner, x)) if inner == op => {
                to(x, "it undoes itself")
            }
            _ => None,
        }
    }

    /// Few laws hold for floats: `x + 0.0` changes `-0.0`, and `x - x` may be a NaN.
    pub(super) fn float_binary(&mut self, op: BinaryOp, a: Value, b: Value) -> Rewrite {
        let ty = self.f.type_of(a);
        let number = to_float(ty, bits_of(self.f, b).filter(|_| ty.is_float())?);
        let is_power_of_two = number.to_bits() << 12 == 0 && (1e-30..1e30).contains(&number.abs());
        match op {
            Mul | Div if number == 1.0 => to(a, "this constant changes nothing"),
            Div if is_power_of_two => {
                let reciprocal = self.constant(ty, from_float(ty, 1.0 / number)?);
                into(Op::Binary(Mul, a, reciprocal), "the reciprocal of a power of two is exact")
            }
            _ => None,
        }
    }
}
