//! The identifiers that phase 7 turns into keywords.

use serde::{Deserialize, Serialize};

use crate::{Dialect, Standard, TypeTrait};

/// The dialects in which a spelling is a keyword.
#[derive(Clone, Copy)]
enum Reserved {
    Always,
    /// In each of these editions and in its successors.
    Since(&'static [Standard]),
    InGnuOrSince(&'static [Standard]),
}

const IN_C: Reserved = Reserved::Since(&[Standard::C89]);
const IN_CXX: Reserved = Reserved::Since(&[Standard::Cxx98]);

macro_rules! keywords {
    ($($keyword:ident: $first:literal $($first_when:expr)? $(, $other:literal $($when:expr)?)*;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Keyword {
            $($keyword,)*
            Trait(TypeTrait),
        }

        impl Keyword {
            /// The usual spelling.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Keyword::$keyword => $first,)*
                    Keyword::Trait(question) => question.spelling(),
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
    Alignas: "_Alignas" IN_C, "alignas" Since(&[C23, Cxx11]);
    Alignof: "_Alignof" IN_C, "alignof" Since(&[C23, Cxx11]);
    Asm: "asm" InGnuOrSince(&[Cxx98]), "__asm", "__asm__";
    Atomic: "_Atomic" IN_C;
    Attribute: "__attribute__", "__attribute";
    Auto: "auto";
    AutoType: "__auto_type" IN_C;
    BitCast: "__builtin_bit_cast" IN_CXX;
    BitInt: "_BitInt" IN_C;
    Bool: "_Bool" IN_C, "bool" Since(&[C23, Cxx98]);
    Break: "break";
    Case: "case";
    Catch: "catch" IN_CXX;
    Char: "char";
    Char16: "char16_t" Since(&[Cxx11]);
    Char32: "char32_t" Since(&[Cxx11]);
    ChooseExpr: "__builtin_choose_expr" IN_C;
    Class: "class" IN_CXX;
    Complex: "_Complex", "__complex", "__complex__";
    Const: "const", "__const", "__const__";
    ConstCast: "const_cast" IN_CXX;
    Constexpr: "constexpr" Since(&[C23, Cxx11]);
    Continue: "continue";
    ConvertVector: "__builtin_convertvector";
    Decimal: "_Decimal32" IN_C, "_Decimal64" IN_C, "_Decimal128" IN_C;
    Decltype: "decltype" Since(&[Cxx11]), "__decltype" IN_CXX;
    Default: "default";
    Delete: "delete" IN_CXX;
    Do: "do";
    Double: "double";
    DynamicCast: "dynamic_cast" IN_CXX;
    Else: "else";
    Enum: "enum";
    Explicit: "explicit" IN_CXX;
    Export: "export" IN_CXX;
    Extension: "__extension__";
    Extern: "extern";
    False: "false" Since(&[C23, Cxx98]);
    Float: "float";
    Float128: "_Float128" IN_C;
    Float16: "_Float16" IN_C;
    Float32: "_Float32" IN_C;
    Float32x: "_Float32x" IN_C;
    Float64: "_Float64" IN_C;
    Float64x: "_Float64x" IN_C;
    For: "for";
    Friend: "friend" IN_CXX;
    FunctionName: "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__" IN_C;
    Generic: "_Generic" IN_C;
    GnuAlignof: "__alignof__", "__alignof";
    Goto: "goto";
    If: "if";
    Imag: "__imag__", "__imag";
    Imaginary: "_Imaginary" IN_C;
    Inline: "inline" InGnuOrSince(&[C99, Cxx98]), "__inline", "__inline__";
    Int: "int";
    Int128: "__int128", "__int128__";
    IntegerPack: "__integer_pack" IN_CXX;
    Label: "__label__";
    Long: "long";
    Mutable: "mutable" IN_CXX;
    Namespace: "namespace" IN_CXX;
    New: "new" IN_CXX;
    Noexcept: "noexcept" Since(&[Cxx11]);
    Noreturn: "_Noreturn" IN_C;
    Null: "__null" IN_CXX;
    Nullptr: "nullptr" Since(&[C23, Cxx11]);
    Offsetof: "__builtin_offsetof";
    Operator: "operator" IN_CXX;
    PrettyFunctionName: "__PRETTY_FUNCTION__" IN_CXX;
    Private: "private" IN_CXX;
    Protected: "protected" IN_CXX;
    Public: "public" IN_CXX;
    Real: "__real__", "__real";
    Register: "register";
    ReinterpretCast: "reinterpret_cast" IN_CXX;
    Restrict: "restrict" Since(&[C99]), "__restrict", "__restrict__";
    Return: "return";
    Short: "short";
    Signed: "signed", "__signed", "__signed__";
    Sizeof: "sizeof";
    Static: "static";
    StaticAssert: "_Static_assert" IN_C, "static_assert" Since(&[C23, Cxx11]);
    StaticCast: "static_cast" IN_CXX;
    Struct: "struct";
    Switch: "switch";
    Template: "template" IN_CXX;
    This: "this" IN_CXX;
    ThreadLocal: "_Thread_local" IN_C, "thread_local" Since(&[C23, Cxx11]), "__thread";
    Throw: "throw" IN_CXX;
    True: "true" Since(&[C23, Cxx98]);
    Try: "try" IN_CXX;
    Typedef: "typedef";
    Typeid: "typeid" IN_CXX;
    Typename: "typename" IN_CXX;
    Typeof: "typeof" InGnuOrSince(&[C23]), "__typeof", "__typeof__";
    TypeofUnqual: "typeof_unqual" Since(&[C23]), "__typeof_unqual" IN_C, "__typeof_unqual__" IN_C;
    TypesCompatible: "__builtin_types_compatible_p" IN_C;
    UnderlyingType: "__underlying_type" IN_CXX;
    Union: "union";
    Unsigned: "unsigned";
    Using: "using" IN_CXX;
    VaArg: "__builtin_va_arg";
    Virtual: "virtual" IN_CXX;
    Void: "void";
    Volatile: "volatile", "__volatile", "__volatile__";
    Wchar: "wchar_t" IN_CXX;
    While: "while";
}

impl Keyword {
    /// Every spelling that `dialect` reserves.
    pub fn all(dialect: Dialect) -> impl Iterator<Item = (&'static str, Keyword)> {
        let has_any = move |standards: &[Standard]| standards.iter().any(|&standard| dialect.has(standard));
        let is_reserved = move |when| match when {
            Reserved::Always => true,
            Reserved::Since(standards) => has_any(standards),
            Reserved::InGnuOrSince(standards) => dialect.is_gnu() || has_any(standards),
        };
        let traits = TypeTrait::ALL.iter().map(|&question| (question.spelling(), question));
        let traits = traits.chain([("__is_same_as", TypeTrait::IsSame)]);
        let traits = traits.map(|(spelling, question)| (spelling, Keyword::Trait(question), IN_CXX));
        let all = SPELLINGS.iter().copied().chain(traits);
        all.filter(move |&(.., when)| is_reserved(when)).map(|(spelling, keyword, _)| (spelling, keyword))
    }

    /// Whether it is written like a call, and is a keyword only because it takes a type or its like.
    pub(crate) fn is_builtin(self) -> bool {
        matches!(self, Keyword::Trait(_) | Keyword::UnderlyingType | Keyword::IntegerPack)
            || self.spelling().starts_with("__builtin_")
    }
}
