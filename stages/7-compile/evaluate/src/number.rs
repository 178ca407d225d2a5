//! The target's arithmetic on real numbers, apart from any tree.

use std::cmp::Ordering;

use rcc_tree::{BinaryOp, FloatFormat, Scalar, UnaryOp};

use crate::{Reason, float};

/// An integer, a floating value, or a pointer that is a plain number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub scalar: Scalar,
    /// An integer as [`Scalar::wrap`] leaves it, or the encoding of a floating value.
    pub bits: i128,
}

/// How a result relates to the mathematical one, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Accuracy {
    Exact,
    /// Rounded, or wrapped as the language defines.
    Inexact,
    /// At run time the operation would raise a floating-point exception other than "inexact".
    Exceptional,
    /// The behaviour is undefined (C17 6.5p5, 6.3.1.4p1), and the result is the one that GCC folds.
    Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub number: Number,
    pub accuracy: Accuracy,
}

impl Number {
    /// `value` wrapped to an integer or pointer type.
    #[inline]
    pub fn integer(scalar: Scalar, value: i128) -> Number {
        Number { scalar, bits: scalar.wrap(value) }
    }

    pub fn float(format: FloatFormat, bits: u128) -> Number {
        Number { scalar: Scalar::Float(format), bits: bits as i128 }
    }

    pub(crate) fn int(value: impl Into<i128>) -> Number {
        Number::integer(Scalar::Signed { bytes: 4 }, value.into())
    }

    pub(crate) fn zero(scalar: Scalar) -> Number {
        Number { scalar, bits: 0 }
    }

    pub(crate) fn is_float(self) -> bool {
        matches!(self.scalar, Scalar::Float(_))
    }

    pub(crate) fn width(self) -> u32 {
        8 * u32::from(self.scalar.bytes())
    }

    /// For an integer. The bits alone do not tell, as those of a large `unsigned __int128` read as negative.
    pub(crate) fn is_negative(self) -> bool {
        self.scalar.is_signed() && self.bits < 0
    }

    pub(crate) fn magnitude(self) -> u128 {
        if self.is_negative() { self.bits.unsigned_abs() } else { self.bits as u128 }
    }

    pub(crate) fn with(self, accuracy: Accuracy) -> Outcome {
        Outcome { number: self, accuracy }
    }

    /// Whether the number differs from zero, as a NaN does.
    #[inline]
    pub fn is_true(self) -> bool {
        self.compare(Number::zero(self.scalar)) != Some(Ordering::Equal)
    }

    /// The order of two numbers of one type. A NaN has none.
    #[inline]
    pub(crate) fn compare(self, other: Number) -> Option<Ordering> {
        match self.scalar {
            Scalar::Float(_) => float::widen(self).partial_cmp(&float::widen(other)),
            Scalar::Signed { .. } => Some(self.bits.cmp(&other.bits)),
            _ => Some(self.magnitude().cmp(&other.magnitude())),
        }
    }

    /// C17 6.3.1
    #[inline]
    pub fn convert(self, to: Scalar) -> Outcome {
        match (self.scalar, to) {
            _ if self.scalar == to => self.with(Accuracy::Exact),
            (_, Scalar::Float(format)) => float::from_number(self, format),
            (Scalar::Float(_), _) => float::to_integer(self, to),
            _ => {
                let result = Number::integer(to, self.bits);
                let is_same = result.bits == self.bits && result.is_negative() == self.is_negative();
                result.with(if is_same { Accuracy::Exact } else { Accuracy::Inexact })
            }
        }
    }

    /// The result has the operand's type, except that `!` gives an `int`.
    pub fn unary(self, op: UnaryOp) -> Outcome {
        match op {
            UnaryOp::Plus => self.with(Accuracy::Exact),
            UnaryOp::Negate if self.is_float() => float::with_sign(self, !float::sign(self)).with(Accuracy::Exact),
            UnaryOp::Negate => self.wrapped(self.bits.overflowing_neg()),
            UnaryOp::Complement => self.wrapped((!self.bits, false)),
            UnaryOp::Not => Number::int(!self.is_true()).with(Accuracy::Exact),
        }
    }

    /// Both operands have one type, except for a shift's count. A comparison gives an `int`.
    pub fn binary(self, op: BinaryOp, right: Number) -> Result<Outcome, Reason> {
        if op.is_comparison() {
            return Ok(Number::int(holds(op, self.compare(right))).with(Accuracy::Exact));
        }
        if let Scalar::Float(format) = self.scalar {
            return float::arithmetic(op, format, self.bits as u128, right.bits as u128);
        }
        let (a, b) = (self.bits, right.bits);
        Ok(match op {
            BinaryOp::Add => self.wrapped(a.overflowing_add(b)),
            BinaryOp::Subtract => self.wrapped(a.overflowing_sub(b)),
            BinaryOp::Multiply => self.wrapped(a.overflowing_mul(b)),
            BinaryOp::Divide => self.quotient(right)?,
            BinaryOp::Remainder => {
                // C17 6.5.5p6: the remainder is defined only where the quotient is.
                let quotient = self.quotient(right)?;
                let remainder = a.wrapping_sub(quotient.number.bits.wrapping_mul(b));
                Number::integer(self.scalar, remainder).with(quotient.accuracy)
            }
            BinaryOp::And => self.wrapped((a & b, false)),
            BinaryOp::Xor => self.wrapped((a ^ b, false)),
            BinaryOp::Or => self.wrapped((a | b, false)),
            _ if right.is_negative() => return Err(Reason::NegativeShift),
            _ => self.shifted(op, right.magnitude().min(128) as u32),
        })
    }

    /// A 128-bit result, and whether it has overflowed already, in this number's type.
    fn wrapped(self, (value, overflowed): (i128, bool)) -> Outcome {
        let result = Number::integer(self.scalar, value);
        result.with(match overflowed || result.bits != value {
            false => Accuracy::Exact,
            true if self.scalar.is_signed() => Accuracy::Overflow,
            true => Accuracy::Inexact,
        })
    }

    fn quotient(self, divisor: Number) -> Result<Outcome, Reason> {
        match divisor.bits {
            0 => Err(Reason::DivisionByZero),
            _ if self.scalar.is_signed() => Ok(self.wrapped(self.bits.overflowing_div(divisor.bits))),
            _ => Ok(self.wrapped(((self.magnitude() / divisor.magnitude()) as i128, false))),
        }
    }

    /// As in GCC, a bit may move into the sign without overflow, and a count past the width shifts everything out.
    fn shifted(self, op: BinaryOp, count: u32) -> Outcome {
        let right = |number: Number| match number.is_negative() {
            true => number.bits.unbounded_shr(count),
            false => number.magnitude().unbounded_shr(count) as i128,
        };
        if op == BinaryOp::ShiftRight {
            return self.wrapped((right(self), false));
        }
        let result = Number::integer(self.scalar, self.bits.unbounded_shl(count));
        let unsigned = Number::integer(Scalar::Unsigned { bytes: self.scalar.bytes() }, result.bits);
        let loses_bits = right(if self.is_negative() { result } else { unsigned }) != self.bits;
        self.wrapped((result.bits, loses_bits))
    }
}

/// Whether the comparison `op` is true of operands that stand in `order`.
pub(crate) fn holds(op: BinaryOp, order: Option<Ordering>) -> bool {
    order.map_or(op == BinaryOp::NotEqual, |order| match op {
        BinaryOp::Less => order.is_lt(),
        BinaryOp::Greater => order.is_gt(),
        BinaryOp::LessOrEqual => order.is_le(),
        BinaryOp::GreaterOrEqual => order.is_ge(),
        BinaryOp::Equal => order.is_eq(),
        _ => order.is_ne(),
    })
}
