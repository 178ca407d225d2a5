//! The functions that the compiler itself provides.

use serde::{Deserialize, Serialize};

use crate::library::{FLOAT_SUFFIXES, LibraryFunction};
use crate::{Dialect, FloatKind, Keyword};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    VaStart,
    VaEnd,
    VaCopy,
    /// `__builtin_va_arg_pack`
    ForwardedArguments,
    ForwardedCount,
    Alloca,
    Trap,
    Unreachable,
    FrameAddress,
    ReturnAddress,
    /// Gives its first argument as a `long`.
    Expect,
    /// Gives its first argument as a pointer.
    SameAddress,
    /// Evaluates its arguments and no more.
    Hint,
    IsConstant,
    ClassifyType,
    ObjectSize,
    Shuffle,
    ShuffleByConstants,
    TypeGenericMath,
    Complex,
    Line,
    File,
    Function,
    Bits(BitCount, IntegerSuffix),
    SwapBytes {
        bytes: u8,
    },
    Overflow(Checked, OverflowResult),
    Float(FloatBuiltin, FloatKind),
    FloatTest(FloatQuestion),
    Atomic(AtomicBuiltin, Orders),
    /// `__builtin_strlen`, which is a constant for a literal.
    StringLength,
    /// `__builtin_memcpy` and the like, which call the C library.
    Library(LibraryFunction),
    Cxx(CxxBuiltin),
    /// One of GCC's that rcc lacks.
    Missing,
}

/// Those that only C++ has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CxxBuiltin {
    /// `&`, even where that operator is overloaded.
    AddressOf,
    Launder,
    IsConstantEvaluated,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitCount {
    LeadingZeros,
    TrailingZeros,
    Ones,
    Parity,
    FirstSet,
    RedundantSignBits,
}

/// None, `l` or `ll`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IntegerSuffix {
    Int,
    Long,
    LongLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checked {
    Add,
    Subtract,
    Multiply,
}

/// The third argument of an overflow builtin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverflowResult {
    /// `__builtin_add_overflow`: a pointer to any integer.
    Any,
    /// `__builtin_add_overflow_p`: an integer, for its type.
    TypeOnly,
    /// `__builtin_saddl_overflow`
    Signed(IntegerSuffix),
    /// `__builtin_uaddl_overflow`
    Unsigned(IntegerSuffix),
}

/// Those with one version for each floating type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatBuiltin {
    Infinity,
    QuietNan,
    SignalingNan,
    Magnitude,
    CopySign,
    RealPart,
    ImaginaryPart,
    Conjugate,
}

/// Those that take any floating type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatQuestion {
    IsNan,
    IsInfinite,
    IsFinite,
    IsNormal,
    SignBit,
    Classify,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
    LessOrGreater,
    Unordered,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicBuiltin {
    Load(Passing),
    Store(Passing),
    Exchange(Passing),
    CompareExchange(Passing),
    FetchThen(AtomicOp),
    ThenFetch(AtomicOp),
    TestAndSet,
    /// Of one byte.
    Clear,
    /// Clears a whole integer.
    Release,
    Fence,
    IsLockFree,
    /// `__sync_bool_compare_and_swap`
    DidSwap,
    /// `__sync_val_compare_and_swap`
    SwapOld,
}

/// Whether an atomic builtin takes memory orders after its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orders {
    /// `__atomic_*`
    Given,
    /// `__sync_*`, which takes and ignores any further arguments.
    Implied,
}

/// How an `__atomic` builtin takes and gives values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    /// The `_n` forms.
    ByValue,
    ByPointer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AtomicOp {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    Nand,
}

/// After `__builtin_`.
const PLAIN: &[(&str, Builtin)] = &[
    ("va_start", Builtin::VaStart),
    ("c23_va_start", Builtin::VaStart),
    ("va_end", Builtin::VaEnd),
    ("va_copy", Builtin::VaCopy),
    ("va_arg_pack", Builtin::ForwardedArguments),
    ("va_arg_pack_len", Builtin::ForwardedCount),
    ("alloca", Builtin::Alloca),
    ("trap", Builtin::Trap),
    ("unreachable", Builtin::Unreachable),
    ("frame_address", Builtin::FrameAddress),
    ("return_address", Builtin::ReturnAddress),
    ("expect", Builtin::Expect),
    ("expect_with_probability", Builtin::Expect),
    ("assume_aligned", Builtin::SameAddress),
    ("extract_return_addr", Builtin::SameAddress),
    ("prefetch", Builtin::Hint),
    ("__clear_cache", Builtin::Hint),
    ("constant_p", Builtin::IsConstant),
    ("classify_type", Builtin::ClassifyType),
    ("object_size", Builtin::ObjectSize),
    ("dynamic_object_size", Builtin::ObjectSize),
    ("tgmath", Builtin::TypeGenericMath),
    ("complex", Builtin::Complex),
    ("shuffle", Builtin::Shuffle),
    ("shufflevector", Builtin::ShuffleByConstants),
    ("strlen", Builtin::StringLength),
    ("LINE", Builtin::Line),
    ("FILE", Builtin::File),
    ("FUNCTION", Builtin::Function),
    ("bswap16", Builtin::SwapBytes { bytes: 2 }),
    ("bswap32", Builtin::SwapBytes { bytes: 4 }),
    ("bswap64", Builtin::SwapBytes { bytes: 8 }),
    ("bswap128", Builtin::SwapBytes { bytes: 16 }),
    ("addressof", Builtin::Cxx(CxxBuiltin::AddressOf)),
    ("launder", Builtin::Cxx(CxxBuiltin::Launder)),
    ("is_constant_evaluated", Builtin::Cxx(CxxBuiltin::IsConstantEvaluated)),
    ("apply", Builtin::Missing),
    ("apply_args", Builtin::Missing),
    ("clear_padding", Builtin::Missing),
    ("cpu_supports", Builtin::Missing),
    ("longjmp", Builtin::Missing),
    ("return", Builtin::Missing),
    ("setjmp", Builtin::Missing),
];

const BIT_COUNTS: &[(&str, BitCount)] = &[
    ("clz", BitCount::LeadingZeros),
    ("ctz", BitCount::TrailingZeros),
    ("popcount", BitCount::Ones),
    ("parity", BitCount::Parity),
    ("ffs", BitCount::FirstSet),
    ("clrsb", BitCount::RedundantSignBits),
];

const INTEGER_SUFFIXES: &[(&str, IntegerSuffix)] =
    &[("", IntegerSuffix::Int), ("l", IntegerSuffix::Long), ("ll", IntegerSuffix::LongLong)];

const CHECKED: &[(&str, Checked)] = &[("add", Checked::Add), ("sub", Checked::Subtract), ("mul", Checked::Multiply)];

const FLOATS: &[(&str, FloatBuiltin)] = &[
    ("inf", FloatBuiltin::Infinity),
    ("huge_val", FloatBuiltin::Infinity),
    ("nan", FloatBuiltin::QuietNan),
    ("nans", FloatBuiltin::SignalingNan),
    ("fabs", FloatBuiltin::Magnitude),
    ("copysign", FloatBuiltin::CopySign),
    ("creal", FloatBuiltin::RealPart),
    ("cimag", FloatBuiltin::ImaginaryPart),
    ("conj", FloatBuiltin::Conjugate),
];

const FLOAT_QUESTIONS: &[(&str, FloatQuestion)] = &[
    ("isnan", FloatQuestion::IsNan),
    ("isinf", FloatQuestion::IsInfinite),
    ("isinf_sign", FloatQuestion::IsInfinite),
    ("isfinite", FloatQuestion::IsFinite),
    ("finite", FloatQuestion::IsFinite),
    ("isnormal", FloatQuestion::IsNormal),
    ("signbit", FloatQuestion::SignBit),
    ("fpclassify", FloatQuestion::Classify),
    ("isgreater", FloatQuestion::Greater),
    ("isgreaterequal", FloatQuestion::GreaterOrEqual),
    ("isless", FloatQuestion::Less),
    ("islessequal", FloatQuestion::LessOrEqual),
    ("islessgreater", FloatQuestion::LessOrGreater),
    ("isunordered", FloatQuestion::Unordered),
];

/// The `__sync` forms are the `__atomic` ones without the memory orders.
const ATOMICS: &[(&str, AtomicBuiltin)] = &[
    ("__atomic_load", AtomicBuiltin::Load(Passing::ByPointer)),
    ("__atomic_load_n", AtomicBuiltin::Load(Passing::ByValue)),
    ("__atomic_store", AtomicBuiltin::Store(Passing::ByPointer)),
    ("__atomic_store_n", AtomicBuiltin::Store(Passing::ByValue)),
    ("__atomic_exchange", AtomicBuiltin::Exchange(Passing::ByPointer)),
    ("__atomic_exchange_n", AtomicBuiltin::Exchange(Passing::ByValue)),
    ("__atomic_compare_exchange", AtomicBuiltin::CompareExchange(Passing::ByPointer)),
    ("__atomic_compare_exchange_n", AtomicBuiltin::CompareExchange(Passing::ByValue)),
    ("__atomic_test_and_set", AtomicBuiltin::TestAndSet),
    ("__atomic_clear", AtomicBuiltin::Clear),
    ("__atomic_thread_fence", AtomicBuiltin::Fence),
    ("__atomic_signal_fence", AtomicBuiltin::Fence),
    ("__atomic_always_lock_free", AtomicBuiltin::IsLockFree),
    ("__atomic_is_lock_free", AtomicBuiltin::IsLockFree),
    ("__sync_lock_test_and_set", AtomicBuiltin::Exchange(Passing::ByValue)),
    ("__sync_lock_release", AtomicBuiltin::Release),
    ("__sync_synchronize", AtomicBuiltin::Fence),
    ("__sync_bool_compare_and_swap", AtomicBuiltin::DidSwap),
    ("__sync_val_compare_and_swap", AtomicBuiltin::SwapOld),
];

const ATOMIC_OPS: &[(&str, AtomicOp)] = &[
    ("add", AtomicOp::Add),
    ("sub", AtomicOp::Subtract),
    ("and", AtomicOp::And),
    ("or", AtomicOp::Or),
    ("xor", AtomicOp::Xor),
    ("nand", AtomicOp::Nand),
];

pub(crate) fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
}

/// Splits `name` into a stem from one table and a suffix from another.
fn split<S: Copy, X: Copy>(stems: &[(&str, S)], suffixes: &[(&str, X)], name: &str) -> Option<(S, X)> {
    stems.iter().find_map(|&(stem, value)| Some((value, look_up(suffixes, name.strip_prefix(stem)?)?)))
}

impl Builtin {
    pub fn find(name: &str) -> Option<Builtin> {
        let orders = if name.starts_with("__sync_") { Orders::Implied } else { Orders::Given };
        name.strip_prefix("__builtin_")
            .map_or_else(|| Some(Builtin::Atomic(atomic(name)?, orders)), Builtin::unprefixed)
    }

    /// The builtin that serves for the library's function `name`. As in GCC, these few are never called: no library
    /// can define `alloca`, and the others are so small that programs use them without `-lm`.
    #[inline]
    pub fn in_place_of(name: &str, dialect: Dialect) -> Option<Builtin> {
        let is_small = ["fabs", "copysign", "creal", "cimag", "conj"].iter().any(|stem| name.starts_with(stem));
        let is_replaced = name == "alloca" || (is_small && LibraryFunction::reserved(name, dialect).is_some());
        is_replaced.then(|| Builtin::unprefixed(name)).flatten()
    }

    fn unprefixed(name: &str) -> Option<Builtin> {
        look_up(PLAIN, name)
            .or_else(|| split(BIT_COUNTS, INTEGER_SUFFIXES, name).map(|(count, width)| Builtin::Bits(count, width)))
            .or_else(|| split(FLOATS, FLOAT_SUFFIXES, name).map(|(what, suffix)| Builtin::Float(what, suffix)))
            .or_else(|| split(FLOAT_QUESTIONS, FLOAT_SUFFIXES, name).map(|(what, _)| Builtin::FloatTest(what)))
            .or_else(|| overflow(name))
            .or_else(|| LibraryFunction::find(name).map(Builtin::Library))
    }
}

fn overflow(name: &str) -> Option<Builtin> {
    if let Some(op) = name.strip_suffix("_overflow_p") {
        return Some(Builtin::Overflow(look_up(CHECKED, op)?, OverflowResult::TypeOnly));
    }
    let name = name.strip_suffix("_overflow")?;
    let typed = |sign, result: fn(IntegerSuffix) -> OverflowResult| {
        split(CHECKED, INTEGER_SUFFIXES, name.strip_prefix(sign)?)
            .map(|(op, width)| Builtin::Overflow(op, result(width)))
    };
    look_up(CHECKED, name)
        .map(|op| Builtin::Overflow(op, OverflowResult::Any))
        .or_else(|| typed('s', OverflowResult::Signed))
        .or_else(|| typed('u', OverflowResult::Unsigned))
}

fn atomic(name: &str) -> Option<AtomicBuiltin> {
    let modification = |prefix, suffix| look_up(ATOMIC_OPS, name.strip_prefix(prefix)?.strip_suffix(suffix)?);
    let fetch_then = || modification("__atomic_fetch_", "").or_else(|| modification("__sync_fetch_and_", ""));
    let then_fetch = || modification("__atomic_", "_fetch").or_else(|| modification("__sync_", "_and_fetch"));
    look_up(ATOMICS, name)
        .or_else(|| fetch_then().map(AtomicBuiltin::FetchThen))
        .or_else(|| then_fetch().map(AtomicBuiltin::ThenFetch))
}

/// `__has_builtin(name)`. Those that take a type are keywords.
pub fn has_builtin(name: &str, dialect: Dialect) -> bool {
    match Builtin::find(name) {
        Some(Builtin::Missing | Builtin::ForwardedArguments) => false,
        Some(Builtin::Cxx(_)) => dialect.is_cxx(),
        Some(_) => true,
        None => Keyword::all(dialect).any(|(spelling, keyword)| spelling == name && keyword.is_builtin()),
    }
}
