//! What each intrinsic does, in a few words for the `ast` view.

use crate::{AtomicOp, FloatTest, Intrinsic, Yields};

pub fn describe(intrinsic: Intrinsic) -> String {
    let words = match intrinsic {
        Intrinsic::VaStart => "va_start",
        Intrinsic::VaArg => "va_arg",
        Intrinsic::Alloca => "alloca",
        Intrinsic::Trap => "trap",
        Intrinsic::ObjectSize { .. } => "size of the argument's object",
        Intrinsic::ForwardedArguments => "the remaining arguments",
        Intrinsic::ForwardedCount => "count the remaining arguments",
        Intrinsic::Unreachable => "unreachable",
        Intrinsic::Expect { is_zero: true } => "expected to be false",
        Intrinsic::Expect { is_zero: false } => "expected to be true",
        Intrinsic::Splat => "fill a vector",
        Intrinsic::ConvertVector => "convert each element",
        Intrinsic::Shuffle => "shuffle",
        Intrinsic::FrameAddress => "frame address",
        Intrinsic::ReturnAddress => "return address",
        Intrinsic::LeadingZeros => "count leading zeros",
        Intrinsic::TrailingZeros => "count trailing zeros",
        Intrinsic::CountOnes => "count ones",
        Intrinsic::Parity => "parity",
        Intrinsic::FirstSet => "find the first set bit",
        Intrinsic::RedundantSignBits => "count redundant sign bits",
        Intrinsic::SwapBytes => "swap bytes",
        Intrinsic::Overflows(op) => return format!("{} with a test for overflow", op.spelling()),
        Intrinsic::Test(FloatTest::IsNan) => "isnan",
        Intrinsic::Test(FloatTest::InfinitySign) => "isinf",
        Intrinsic::Test(FloatTest::IsFinite) => "isfinite",
        Intrinsic::Test(FloatTest::IsNormal) => "isnormal",
        Intrinsic::Test(FloatTest::SignBit) => "signbit",
        Intrinsic::Classify => "fpclassify",
        Intrinsic::Unordered => "isunordered",
        Intrinsic::LessOrGreater => "islessgreater",
        Intrinsic::Magnitude => "fabs",
        Intrinsic::CopySign => "copysign",
        Intrinsic::AtomicLoad => "atomic load",
        Intrinsic::AtomicStore => "atomic store",
        Intrinsic::AtomicExchange => "atomic exchange",
        Intrinsic::AtomicCompareExchange => "atomic compare and exchange",
        Intrinsic::AtomicUpdate(op, yields) => {
            return format!(
                "atomic {}, giving the {} value",
                verb(op),
                if yields == Yields::Old { "old" } else { "new" }
            );
        }
        Intrinsic::Fence => "memory fence",
    };
    words.to_owned()
}

fn verb(op: AtomicOp) -> &'static str {
    match op {
        AtomicOp::Add => "add",
        AtomicOp::Subtract => "subtract",
        AtomicOp::And => "and",
        AtomicOp::Or => "or",
        AtomicOp::Xor => "xor",
        AtomicOp::Nand => "nand",
    }
}
