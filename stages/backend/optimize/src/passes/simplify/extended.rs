//! Arithmetic on `long double` constants.

use rcc_ir::{BinaryOp, Op, Signedness, Type, Value};
use rustc_apfloat::{Float, Status};

use super::{Rewrite, Simplifier, to};
use crate::analysis::extended::{Extended, add_rounded, number_of};

impl Simplifier<'_> {
    /// For an instruction that takes or gives an `F80`.
    pub(super) fn extended(&mut self, value: Value) -> Rewrite {
        let ty = self.f.type_of(value);
        let result = match self.f[value].op {
            Op::Binary(op, a, b) => {
                let (a, b) = (number_of(self.f, a)?, number_of(self.f, b)?);
                let result = match op {
                    BinaryOp::Add => a + b,
                    BinaryOp::Sub => a - b,
                    BinaryOp::Mul => a * b,
                    _ => a / b,
                };
                add_rounded(self.f, ty, result.value)?
            }
            Op::Convert(signedness, a) if ty.is_word() => {
                let (number, width) = (number_of(self.f, a)?, ty.bits() as usize);
                let whole = match signedness {
                    Signedness::Signed => number.to_i128(width).map(|it| it as i64),
                    Signedness::Unsigned => number.to_u128(width).map(|it| it as i64),
                };
                (!whole.status.contains(Status::INVALID_OP)).then(|| self.constant(ty, whole.value))?
            }
            Op::Convert(signedness, a) if let Some(number) = self.f.constant(a) => {
                let whole = match signedness {
                    Signedness::Signed => i128::from(number),
                    Signedness::Unsigned => i128::from(self.f.type_of(a).extend(number, signedness) as u64),
                };
                add_rounded(self.f, Type::F80, Extended::from_i128(whole).value)?
            }
            Op::Convert(_, a) => add_rounded(self.f, ty, number_of(self.f, a)?)?,
            _ => return None,
        };
        to(result, "its operands are constant")
    }
}
