//! What the operations give for constant integers of up to 64 bits, which are held sign-extended.

use crate::Signedness::Unsigned;
use crate::{BinaryOp, Condition, Type};

impl BinaryOp {
    /// The right operand that leaves the left one as it is.
    pub fn identity(self) -> Option<i64> {
        match self {
            BinaryOp::Mul | BinaryOp::Div | BinaryOp::UnsignedDiv => Some(1),
            BinaryOp::And => Some(-1),
            BinaryOp::Rem | BinaryOp::UnsignedRem | BinaryOp::Min | BinaryOp::Max => None,
            _ => Some(0),
        }
    }

    /// `None` where the result is undefined, so that the machine decides.
    pub fn fold(self, ty: Type, a: i64, b: i64) -> Option<i64> {
        let unsigned = |number| ty.extend(number, Unsigned) as u64;
        if self.is_shift() && !(0..i64::from(ty.bits())).contains(&b) {
            return None;
        }
        Some(match self {
            BinaryOp::Add => a.wrapping_add(b),
            BinaryOp::Sub => a.wrapping_sub(b),
            BinaryOp::Mul => a.wrapping_mul(b),
            BinaryOp::Div => a.checked_div(b)?,
            BinaryOp::UnsignedDiv => unsigned(a).checked_div(unsigned(b))? as i64,
            BinaryOp::Rem => a.checked_rem(b)?,
            BinaryOp::UnsignedRem => unsigned(a).checked_rem(unsigned(b))? as i64,
            BinaryOp::And => a & b,
            BinaryOp::Or => a | b,
            BinaryOp::Xor => a ^ b,
            BinaryOp::ShiftLeft => a << b,
            BinaryOp::ShiftRight => a >> b,
            BinaryOp::UnsignedShiftRight => (unsigned(a) >> b) as i64,
            BinaryOp::RotateLeft => a << b | unsigned(a).unbounded_shr(ty.bits() - b as u32) as i64,
            BinaryOp::Min | BinaryOp::Max => return None,
        })
    }
}

impl Condition {
    /// Sign extension keeps unsigned order too, so the type does not matter.
    pub fn holds(self, a: i64, b: i64) -> bool {
        match self {
            Condition::Equal => a == b,
            Condition::NotEqual => a != b,
            Condition::Less => a < b,
            Condition::LessOrEqual => a <= b,
            Condition::Greater => a > b,
            Condition::GreaterOrEqual => a >= b,
            Condition::Below => (a as u64) < b as u64,
            Condition::BelowOrEqual => a as u64 <= b as u64,
            Condition::Above => a as u64 > b as u64,
            Condition::AboveOrEqual => a as u64 >= b as u64,
            Condition::Unordered => false,
        }
    }
}
