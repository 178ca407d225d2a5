//! Constants, arithmetic, comparisons and conversions.

use crate::Signedness::{Signed, Unsigned};
use crate::{BinaryOp, Builder, Condition, Op, Signedness, Type, UnaryOp, Value};

impl Builder {
    /// An integer constant, wrapped to the type, or sign-extended to an `I128`. Zero is also any float's `+0.0`.
    #[inline]
    pub fn integer(&mut self, ty: Type, value: i64) -> Value {
        self.bits(ty, i128::from(value) as u128)
    }

    /// A constant of any type, from the low bits of its representation in memory.
    #[inline]
    pub fn bits(&mut self, ty: Type, bits: u128) -> Value {
        let op = match ty.size() {
            16 => Op::WideConstant(self.function.wide_constants.push(bits)),
            _ => Op::Constant(ty.extend(bits as i64, Signed)),
        };
        self.define(op, Some(ty))
    }

    /// The result has the operand's type.
    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        let ty = self.type_of(operand);
        match (op, self.constant(operand)) {
            (UnaryOp::Negate, Some(number)) => self.integer(ty, number.wrapping_neg()),
            (UnaryOp::Not, Some(number)) => self.integer(ty, !number),
            _ => self.append(Op::Unary(op, operand), Some(ty)),
        }
    }

    /// The operands and the result have one type, but a shift's count may be any integer.
    ///
    /// To find overflow, do the sum in a wider type and see whether it survives narrowing.
    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        let ty = self.type_of(left);
        if let Some(b) = self.constant(right) {
            if let Some(result) = self.constant(left).and_then(|a| op.fold(ty, a, b)) {
                return self.integer(ty, result);
            }
            if op.identity() == Some(b) {
                return left;
            }
        }
        self.append(Op::Binary(op, left, right), Some(ty))
    }

    /// [`binary`](Builder::binary), with a constant of the type of `left` on the right.
    pub fn binary_with(&mut self, op: BinaryOp, left: Value, right: i64) -> Value {
        let right = self.integer(self.type_of(left), right);
        self.binary(op, left, right)
    }

    /// Compares two values of one type, giving an `I32` that is 0 or 1.
    pub fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Value {
        match (self.constant(left), self.constant(right)) {
            (Some(a), Some(b)) => self.integer(Type::I32, condition.holds(a, b).into()),
            (_, Some(0)) if condition == Condition::NotEqual && matches!(self.function[left].op, Op::Compare(..)) => {
                left
            }
            _ => self.append(Op::Compare(condition, left, right), Some(Type::I32)),
        }
    }

    /// Converts between any two types, as C does. `signedness` is the operand's if that is an integer, and the
    /// result's if only that is.
    pub fn convert(&mut self, to: Type, value: Value, signedness: Signedness) -> Value {
        let from = self.type_of(value);
        match self.constant(value) {
            _ if from == to => value,
            Some(number) if to.is_integer() => match signedness {
                Signed => self.integer(to, number),
                Unsigned => self.bits(to, u128::from(from.extend(number, Unsigned) as u64)),
            },
            _ => self.append(Op::Convert(signedness, value), Some(to)),
        }
    }

    /// Reinterprets `I32` as `F32`, `I64` as `F64`, `I128` as `F128`, or the reverse.
    pub fn bitcast(&mut self, to: Type, value: Value) -> Value {
        if self.type_of(value) == to { value } else { self.append(Op::Bitcast(value), Some(to)) }
    }
}
