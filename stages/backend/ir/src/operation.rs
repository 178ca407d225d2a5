//! The operations of arithmetic, and the conditions that comparisons test.

use serde::{Deserialize, Serialize};

use crate::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum UnaryOp {
    /// Any type. For a float it flips the sign, of zero and NaN too.
    Negate,
    /// Any integer.
    Not,
    /// Any float.
    Abs,
    /// `I32` or `I64`; undefined for zero.
    LeadingZeros,
    /// `I32` or `I64`; undefined for zero.
    TrailingZeros,
    /// `I32` or `I64`.
    CountOnes,
    /// `I16`, `I32`, `I64` or `I128`.
    SwapBytes,
    /// `F32` or `F64`. It never sets `errno`.
    SquareRoot,
}

/// Integers wrap. `Add`, `Sub`, `Mul` and `Div` take floats too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    /// Signed, or floating.
    Div,
    UnsignedDiv,
    Rem,
    UnsignedRem,
    And,
    Or,
    Xor,
    ShiftLeft,
    /// Copies the sign bit in.
    ShiftRight,
    UnsignedShiftRight,
    /// Of up to 64 bits. Any count is allowed.
    RotateLeft,
    /// `a < b ? a : b`, for `F32` or `F64`.
    Min,
    /// `a > b ? a : b`, for the same.
    Max,
}

impl BinaryOp {
    #[inline]
    pub fn is_shift(self) -> bool {
        use BinaryOp::*;
        matches!(self, ShiftLeft | ShiftRight | UnsignedShiftRight | RotateLeft)
    }

    /// Whether [`crate::Op::Lanes`] takes it. These are what SSE2 has, or nearly has.
    pub fn works_on_lanes_of(self, lane: Type) -> bool {
        use {BinaryOp::*, Type::*};
        matches!(
            (self, lane),
            (Add | Sub | And | Or | Xor, I8 | I16 | I32 | I64)
                | (ShiftLeft | UnsignedShiftRight, I16 | I32 | I64)
                | (Mul | ShiftRight, I16 | I32)
                | (Add | Sub | Mul | Div | Min | Max, F32 | F64)
        )
    }

    #[inline]
    pub fn is_commutative(self) -> bool {
        matches!(self, BinaryOp::Add | BinaryOp::Mul | BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
    }
}

/// The first six take signed integers or floats. With a NaN, only `NotEqual` and `Unordered` hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Condition {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// This and the next three take unsigned integers.
    Below,
    BelowOrEqual,
    Above,
    AboveOrEqual,
    /// Either float is a NaN.
    Unordered,
}

impl Condition {
    /// The condition that says the same with the operands exchanged.
    pub fn swapped(self) -> Condition {
        use Condition::*;
        match self {
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            Below => Above,
            BelowOrEqual => AboveOrEqual,
            Above => Below,
            AboveOrEqual => BelowOrEqual,
            Equal | NotEqual | Unordered => self,
        }
    }

    /// The condition that holds of two integers when this one does not.
    pub fn opposite(self) -> Condition {
        use Condition::*;
        match self {
            Equal => NotEqual,
            NotEqual => Equal,
            Less => GreaterOrEqual,
            LessOrEqual => Greater,
            Greater => LessOrEqual,
            GreaterOrEqual => Less,
            Below => AboveOrEqual,
            BelowOrEqual => Above,
            Above => BelowOrEqual,
            AboveOrEqual => Below,
            Unordered => unreachable!("integers are always ordered"),
        }
    }
}
