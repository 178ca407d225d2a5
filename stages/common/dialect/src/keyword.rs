//! The identifiers that phase 7 turns into keywords.

use serde::{Deserialize, Serialize};

use crate::{Dialect, Standard};

/// The dialects in which a spelling is a keyword.
#[derive(Clone, Copy)]
enum Reserved {
    Always,
    Since(Standard),
    InGnu,
    InGnuOrSince(Standard),
}

macro_rules! keywords {
    ($($keyword:ident: $first:literal $($first_when:expr)? $(, $other:literal $($when:expr)?)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Keyword {
            $($keyword,)*
        }

        impl Keyword {
            /// The usual spelling.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Keyword::$keyword => $first,)*
                }
            }
        }

        const SPELLINGS: &[(&str, Keyword, Reserved)] = {
            use {Reserved::*, Standard::*};
            &[$(
                ($first, Keyword::$keyword, keywords!(@when $($first_when)?)),
                $(($other, Keyword::$keyword, keywords!(@when $($when)?)),)*
            )*]
        };
    };
    (@when) => { Always };
    (@when $when:expr) => { $when };
}

keywords! {
    Alignas: "_Alignas", "alignas" Since(C23);
    Alignof: "_Alignof", "alignof" Since(C23);
    Asm: "asm" InGnu, "__asm", "__asm__";
    Atomic: "_Atomic";
    Attribute: "__attribute__", "__attribute";
    Auto: "auto";
    AutoType: "__auto_type";
    BitInt: "_BitInt";
    Bool: "_Bool", "bool" Since(C23);
    Break: "break";
    Case: "case";
    Char: "char";
    ChooseExpr: "__builtin_choose_expr";
    Complex: "_Complex", "__complex", "__complex__";
    Const: "const", "__const", "__const__";
    Constexpr: "constexpr" Since(C23);
    Continue: "continue";
    Decimal: "_Decimal32", "_Decimal64", "_Decimal128";
    Default: "default";
    Do: "do";
    Double: "double";
    Else: "else";
    Enum: "enum";
    Extension: "__extension__";
    Extern: "extern";
    False: "false" Since(C23);
    Float: "float";
    Float16: "_Float16";
    Float32: "_Float32";
    Float32x: "_Float32x";
    Float64: "_Float64";
    Float64x: "_Float64x";
    Float128: "_Float128";
    For: "for";
    FunctionName: "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__";
    Generic: "_Generic";
    GnuAlignof: "__alignof__", "__alignof";
    Goto: "goto";
    If: "if";
    Imag: "__imag__", "__imag";
    Imaginary: "_Imaginary";
    Inline: "inline" InGnuOrSince(C99), "__inline", "__inline__";
    Int: "int";
    Int128: "__int128", "__int128__";
    Label: "__label__";
    Long: "long";
    Noreturn: "_Noreturn";
    Nullptr: "nullptr" Since(C23);
    Offsetof: "__builtin_offsetof";
    Real: "__real__", "__real";
    Register: "register";
    Restrict: "restrict" Since(C99), "__restrict", "__restrict__";
    Return: "return";
    Short: "short";
    Signed: "signed", "__signed", "__signed__";
    Sizeof: "sizeof";
    Static: "static";
    StaticAssert: "_Static_assert", "static_assert" Since(C23);
    Struct: "struct";
    Switch: "switch";
    ThreadLocal: "_Thread_local", "thread_local" Since(C23), "__thread";
    True: "true" Since(C23);
    Typedef: "typedef";
    Typeof: "typeof" InGnuOrSince(C23), "__typeof", "__typeof__";
    TypeofUnqual: "typeof_unqual" Since(C23), "__typeof_unqual", "__typeof_unqual__";
    TypesCompatible: "__builtin_types_compatible_p";
    Union: "union";
    Unsigned: "unsigned";
    VaArg: "__builtin_va_arg";
    Void: "void";
    Volatile: "volatile", "__volatile", "__volatile__";
    While: "while";
}

impl Keyword {
    /// Every spelling that `dialect` reserves.
    pub fn all(dialect: Dialect) -> impl Iterator<Item = (&'static str, Keyword)> {
        let is_reserved = move |when| match when {
            Reserved::Always => true,
            Reserved::Since(standard) => dialect.has(standard),
            Reserved::InGnu => dialect.is_gnu(),
            Reserved::InGnuOrSince(standard) => dialect.is_gnu() || dialect.has(standard),
        };
        SPELLINGS.iter().filter(move |(.., when)| is_reserved(*when)).map(|&(spelling, keyword, _)| (spelling, keyword))
    }
}
