//! How the text spells operations, attributes and names. Writing and reading share these tables.

use std::borrow::Cow;

use crate::{BinaryOp, Binding, Condition, Inlining, Promise, Purity, Signedness, Type, UnaryOp, Visibility};

/// What has no entry goes without saying.
pub(super) type Words<T> = &'static [(&'static str, T)];

pub(super) const UNARY: Words<UnaryOp> = {
    use UnaryOp::*;
    &[
        ("neg", Negate),
        ("not", Not),
        ("abs", Abs),
        ("clz", LeadingZeros),
        ("ctz", TrailingZeros),
        ("popcount", CountOnes),
        ("bswap", SwapBytes),
        ("sqrt", SquareRoot),
    ]
};

pub(super) const BINARY: Words<BinaryOp> = {
    use BinaryOp::*;
    &[
        ("add", Add),
        ("sub", Sub),
        ("mul", Mul),
        ("div", Div),
        ("udiv", UnsignedDiv),
        ("rem", Rem),
        ("urem", UnsignedRem),
        ("and", And),
        ("or", Or),
        ("xor", Xor),
        ("shl", ShiftLeft),
        ("shr", ShiftRight),
        ("ushr", UnsignedShiftRight),
        ("rotl", RotateLeft),
        ("min", Min),
        ("max", Max),
    ]
};

pub(super) const COMPARISONS: Words<Condition> = {
    use Condition::*;
    &[
        ("eq", Equal),
        ("ne", NotEqual),
        ("lt", Less),
        ("le", LessOrEqual),
        ("gt", Greater),
        ("ge", GreaterOrEqual),
        ("ult", Below),
        ("ule", BelowOrEqual),
        ("ugt", Above),
        ("uge", AboveOrEqual),
        ("unordered", Unordered),
    ]
};

pub(super) const PROMISES: Words<Promise> = {
    use Promise::*;
    &[("!no-overflow", NoOverflow), ("!same-object", SameObject), ("!number", HoldsNumber), ("!pointer", HoldsPointer)]
};

pub(super) const BINDINGS: Words<Binding> = {
    use Binding::*;
    &[("private", Private), ("local", Local), ("weak", Weak), ("link once", LinkOnce), ("weak odr", WeakOdr)]
};

pub(super) const VISIBILITIES: Words<Visibility> =
    &[("hidden", Visibility::Hidden), ("protected", Visibility::Protected)];

pub(super) const INLININGS: Words<Inlining> =
    &[("never inline", Inlining::Never), ("inline", Inlining::Hinted), ("always inline", Inlining::Always)];

pub(super) const PURITIES: Words<Purity> = &[("pure", Purity::Pure), ("const", Purity::Constant)];

pub(super) fn meaning<T: Copy>(words: Words<T>, spelling: &str) -> Option<T> {
    words.iter().find(|(known, _)| *known == spelling).map(|&(_, meaning)| meaning)
}

pub(super) fn spelling<T: PartialEq>(words: Words<T>, meaning: T) -> Option<&'static str> {
    words.iter().find(|(_, known)| *known == meaning).map(|&(spelling, _)| spelling)
}

/// In quotes, with `\0a` for a byte that is not plain ASCII.
pub(super) fn quoted(bytes: &[u8]) -> String {
    let escaped = |&byte: &u8| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:02x}"),
    };
    format!("\"{}\"", bytes.iter().map(escaped).collect::<String>())
}

/// A name as the grammar takes it.
pub(super) fn spelled(name: &str) -> Cow<'_, str> {
    let is_plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.$".contains(&byte));
    if is_plain { name.into() } else { quoted(name.as_bytes()).into() }
}

pub(super) fn conversion(from: Type, to: Option<Type>, signedness: Signedness) -> &'static str {
    let by_sign = |signed, unsigned| if signedness == Signedness::Signed { signed } else { unsigned };
    match (from.is_integer(), to.is_some_and(Type::is_integer)) {
        (true, true) if to < Some(from) => "truncate",
        (true, true) => by_sign("sign-extend", "zero-extend"),
        (false, false) => "convert",
        _ => by_sign("convert", "convert unsigned"),
    }
}
