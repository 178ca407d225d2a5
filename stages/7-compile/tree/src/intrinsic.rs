//! The builtins that survive checking. The rest become constants, operators or library calls.

use serde::{Deserialize, Serialize};

use crate::{AtomicOp, BinaryOp, Yields};

/// Each variant lists its arguments, which are rvalues. The result has the type of the node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intrinsic {
    /// `(list)`, a pointer to the ABI's `__va_list_tag`.
    VaStart,
    /// `(list)`
    VaArg,
    /// `(size)`: stack memory that lasts until the function returns.
    Alloca,
    Trap,
    /// `(pointer)`, a wrapper's parameter, which is not evaluated: the most bytes that its argument can reach.
    ObjectSize {
        is_of_member: bool,
    },
    /// As a call's last argument, it stands for what the wrapper got through `...`.
    ForwardedArguments,
    ForwardedCount,
    Unreachable,
    /// `(x)`, which is the result, and is expected to be zero or not.
    Expect {
        is_zero: bool,
    },
    /// `(level)`, an `Integer` node.
    FrameAddress,
    /// `(level)`, an `Integer` node.
    ReturnAddress,

    /// `(x)`, of 32 or 64 bits, like the next five.
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    Parity,
    /// One more than the index of the lowest set bit, or 0.
    FirstSet,
    /// How many bits after the sign bit are equal to it.
    RedundantSignBits,
    /// `(x)`, of 16 to 128 bits.
    SwapBytes,
    /// `(a, b, result)`, for `+`, `-` or `*` on two integers of any types: whether the exact value fails to fit
    /// `*result`, which receives it wrapped. If `result` is an integer and no pointer, only its type is used.
    Overflows(BinaryOp),

    /// `(x)`, real floating.
    Test(FloatTest),
    /// `(nan, infinite, normal, subnormal, zero, x)`: one of the five `int`s.
    Classify,
    /// `(x, y)`, of one floating type.
    Unordered,
    /// `(x, y)`: `x < y || x > y`.
    LessOrGreater,
    /// `(x)`
    Magnitude,
    /// `(x, y)`
    CopySign,

    /// `(x)`: a vector with `x` in every element.
    Splat,
    /// `(vector)`, with each element converted.
    ConvertVector,
    /// `(a, mask)` or `(a, b, mask)`: for each element of the mask, the one of the vectors that has that index,
    /// modulo their number.
    Shuffle,

    /// `(object)`, a pointer to any object type, like the next four. All are sequentially consistent.
    AtomicLoad,
    /// `(object, value)`
    AtomicStore,
    /// `(object, value)`
    AtomicExchange,
    /// `(object, expected, desired)`: whether `*object` equalled `*expected`; if not, `*expected` receives it.
    AtomicCompareExchange,
    /// `(object, operand)`, on an integer, or on a pointer in bytes. The operand has the object's type.
    AtomicUpdate(AtomicOp, Yields),
    Fence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FloatTest {
    IsNan,
    /// -1, 0 or 1.
    InfinitySign,
    IsFinite,
    IsNormal,
    SignBit,
}
