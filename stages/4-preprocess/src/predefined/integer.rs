//! The macros behind `<limits.h>` and `<stdint.h>`, for the x86-64 System V ABI.

use super::Definitions;

#[derive(Clone, Copy)]
struct Type {
    spelling: &'static str,
    width: u32,
    max: u64,
    suffix: &'static str,
}

const fn signed(spelling: &'static str, width: u32, suffix: &'static str) -> Type {
    Type { spelling, width, max: u64::MAX >> (65 - width), suffix }
}

const fn unsigned(spelling: &'static str, width: u32, suffix: &'static str) -> Type {
    Type { spelling, width, max: u64::MAX >> (64 - width), suffix }
}

/// A signed type and its unsigned partner.
type Pair = [Type; 2];

const CHAR: Pair = [signed("signed char", 8, ""), unsigned("unsigned char", 8, "")];
const SHORT: Pair = [signed("short int", 16, ""), unsigned("short unsigned int", 16, "")];
const INT: Pair = [signed("int", 32, ""), unsigned("unsigned int", 32, "U")];
const LONG: Pair = [signed("long int", 64, "L"), unsigned("long unsigned int", 64, "UL")];
const LONG_LONG: Type = signed("long long int", 64, "LL");

const STANDARD: [(&str, Type); 5] =
    [("SCHAR", CHAR[0]), ("SHRT", SHORT[0]), ("INT", INT[0]), ("LONG", LONG[0]), ("LONG_LONG", LONG_LONG)];

const TYPEDEFS: [(&str, Type); 5] =
    [("SIZE", LONG[1]), ("PTRDIFF", LONG[0]), ("WCHAR", INT[0]), ("WINT", INT[1]), ("SIG_ATOMIC", INT[0])];

/// These have a macro for writing constants.
const EXACT: [(&str, Pair); 5] = [("8", CHAR), ("16", SHORT), ("32", INT), ("64", LONG), ("MAX", LONG)];

const AT_LEAST: [(&str, Pair); 9] = [
    ("_LEAST8", CHAR),
    ("_LEAST16", SHORT),
    ("_LEAST32", INT),
    ("_LEAST64", LONG),
    ("_FAST8", CHAR),
    ("_FAST16", LONG),
    ("_FAST32", LONG),
    ("_FAST64", LONG),
    ("PTR", LONG),
];

pub(super) fn define(out: &mut Definitions) {
    for (name, Type { width, max, suffix, .. }) in STANDARD.into_iter().chain(TYPEDEFS) {
        out.add(format_args!("__{name}_MAX__ {max:#x}{suffix}"));
        out.add(format_args!("__{name}_WIDTH__ {width}"));
    }
    for (name, Type { spelling, .. }) in TYPEDEFS {
        out.add(format_args!("__{name}_TYPE__ {spelling}"));
    }
    for (name, pair) in EXACT.into_iter().chain(AT_LEAST) {
        for (sign, Type { spelling, max, suffix, .. }) in ["", "U"].into_iter().zip(pair) {
            out.add(format_args!("__{sign}INT{name}_TYPE__ {spelling}"));
            out.add(format_args!("__{sign}INT{name}_MAX__ {max:#x}{suffix}"));
        }
    }
    for (name, [Type { width, .. }, _]) in AT_LEAST.into_iter().chain([("MAX", LONG)]) {
        out.add(format_args!("__INT{name}_WIDTH__ {width}"));
    }
    for (name, pair) in EXACT {
        for (sign, Type { suffix, .. }) in ["", "U"].into_iter().zip(pair) {
            out.add(format_args!("__{sign}INT{name}_C(c) c{}{suffix}", if suffix.is_empty() { "" } else { " ## " }));
        }
    }
}
