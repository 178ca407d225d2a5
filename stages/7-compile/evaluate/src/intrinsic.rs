//! The builtins that depend on nothing but their arguments.

use std::cmp::Ordering;
use std::num::FpCategory;

use rcc_tree::{BinaryOp, Expr, ExprId, FloatTest, Intrinsic, Scalar};
use smallvec::SmallVec;

use crate::evaluator::{Evaluator, World};
use crate::value::Value;
use crate::{NotConstant, Number, Reason, float};

impl<W: World> Evaluator<W> {
    pub fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: rcc_source::List<ExprId>,
        call: ExprId,
    ) -> Result<Value, NotConstant> {
        use Intrinsic::*;
        let Expr { ty, span, .. } = self.tree()[call];
        let arguments: SmallVec<[ExprId; 6]> = self.tree()[arguments].into();
        let is_pure = match intrinsic {
            LeadingZeros | TrailingZeros | CountOnes | Parity | FirstSet | RedundantSignBits | SwapBytes => true,
            Expect { .. } | Test(_) | Classify | Unordered | LessOrGreater | Magnitude | CopySign => true,
            Overflows(_) => arguments.iter().all(|&argument| self.tree().is_integer(self.tree()[argument].ty)),
            Splat => return self.number(arguments[0]).and_then(|it| self.splat(it, ty).map_err(|why| why.at(span))),
            _ => false,
        };
        if !is_pure {
            return Err(Reason::Call.at(span));
        }
        let arguments: SmallVec<[Number; 3]> = arguments.iter().map(|&it| self.number(it)).collect::<Result<_, _>>()?;
        let result = apply(intrinsic, &arguments).and_then(|result| Ok(result.convert(self.scalar(ty)?).number));
        result.map(Value::Number).map_err(|reason| reason.at(span))
    }
}

fn apply(intrinsic: Intrinsic, arguments: &[Number]) -> Result<Number, Reason> {
    let bits = |x: Number| Scalar::Unsigned { bytes: x.scalar.bytes() }.wrap(x.bits) as u128;
    let leading_zeros = |x: Number| bits(x).leading_zeros() - (128 - x.width());
    Ok(match (intrinsic, arguments) {
        (Intrinsic::Expect { .. }, &[x]) => x,
        (Intrinsic::LeadingZeros, &[x]) => Number::int(leading_zeros(x)),
        (Intrinsic::TrailingZeros, &[x]) => Number::int(x.bits.trailing_zeros().min(x.width())),
        (Intrinsic::CountOnes, &[x]) => Number::int(bits(x).count_ones()),
        (Intrinsic::Parity, &[x]) => Number::int(bits(x).count_ones() % 2),
        (Intrinsic::FirstSet, &[x]) => Number::int(if x.bits == 0 { 0 } else { x.bits.trailing_zeros() + 1 }),
        (Intrinsic::RedundantSignBits, &[x]) => {
            let positive = if leading_zeros(x) == 0 { Number { bits: !x.bits, ..x } } else { x };
            Number::int(leading_zeros(positive) - 1)
        }
        (Intrinsic::SwapBytes, &[x]) => Number::integer(x.scalar, (bits(x).swap_bytes() >> (128 - x.width())) as i128),
        (Intrinsic::Overflows(op), &[a, b, result]) => Number::int(!fits(op, a, b, result.scalar)),
        (Intrinsic::Test(test), &[x]) => Number::int(match (test, float::category(x)?) {
            (FloatTest::IsNan, category) => (category == FpCategory::Nan).into(),
            (FloatTest::InfinitySign, FpCategory::Infinite) if float::sign(x) => -1,
            (FloatTest::InfinitySign, category) => (category == FpCategory::Infinite).into(),
            (FloatTest::IsFinite, category) => (!matches!(category, FpCategory::Nan | FpCategory::Infinite)).into(),
            (FloatTest::IsNormal, category) => (category == FpCategory::Normal).into(),
            (FloatTest::SignBit, _) => float::sign(x).into(),
        }),
        (Intrinsic::Classify, &[nan, infinite, normal, subnormal, zero, x]) => match float::category(x)? {
            FpCategory::Nan => nan,
            FpCategory::Infinite => infinite,
            FpCategory::Normal => normal,
            FpCategory::Subnormal => subnormal,
            FpCategory::Zero => zero,
        },
        (Intrinsic::Unordered, &[x, y]) => Number::int(x.compare(y).is_none()),
        (Intrinsic::LessOrGreater, &[x, y]) => Number::int(x.compare(y).is_some_and(Ordering::is_ne)),
        (Intrinsic::Magnitude, &[x]) => float::with_sign(x, false),
        (Intrinsic::CopySign, &[x, y]) => float::with_sign(x, float::sign(y)),
        _ => return Err(Reason::Call),
    })
}

/// Whether the mathematical result of `a op b` is a value of the type `result`. Signs and magnitudes are kept apart,
/// as no machine integer holds both an `__int128` and an `unsigned __int128`.
pub fn fits(op: BinaryOp, a: Number, b: Number, result: Scalar) -> bool {
    let (x, y) = (a.magnitude(), b.magnitude());
    let b_is_negative = b.is_negative() != (op == BinaryOp::Subtract);
    let (is_negative, magnitude) = match op {
        BinaryOp::Multiply => (a.is_negative() != b_is_negative, x.checked_mul(y)),
        _ if a.is_negative() == b_is_negative => (b_is_negative, x.checked_add(y)),
        _ => (if x > y { a.is_negative() } else { b_is_negative }, Some(x.abs_diff(y))),
    };
    magnitude.is_some_and(|magnitude| {
        let stored = Number::integer(result, if is_negative { magnitude.wrapping_neg() } else { magnitude } as i128);
        stored.magnitude() == magnitude && (magnitude == 0 || stored.is_negative() == is_negative)
    })
}
