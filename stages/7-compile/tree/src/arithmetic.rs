//! The integer types of x86-64 (System V ABI, figure 3.1), and how scalars are represented.

use rcc_dialect::FloatFormat;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum IntegerKind {
    Bool,
    Char,
    SignedChar,
    UnsignedChar,
    Short,
    UnsignedShort,
    Int,
    UnsignedInt,
    Long,
    UnsignedLong,
    LongLong,
    UnsignedLongLong,
    Int128,
    UnsignedInt128,
    /// In C these three are typedef names.
    Wchar,
    Char16,
    Char32,
}

impl IntegerKind {
    pub const ALL: [IntegerKind; 17] = {
        use IntegerKind::*;
        [
            Bool,
            Char,
            SignedChar,
            UnsignedChar,
            Short,
            UnsignedShort,
            Int,
            UnsignedInt,
            Long,
            UnsignedLong,
            LongLong,
            UnsignedLongLong,
            Int128,
            UnsignedInt128,
            Wchar,
            Char16,
            Char32,
        ]
    };

    /// C17 6.3.1.1p1: the integer conversion rank.
    pub fn rank(self) -> u8 {
        use IntegerKind::*;
        match self {
            Bool => 0,
            Char | SignedChar | UnsignedChar => 1,
            Short | UnsignedShort | Char16 => 2,
            Int | UnsignedInt | Wchar | Char32 => 3,
            Long | UnsignedLong => 4,
            LongLong | UnsignedLongLong => 5,
            Int128 | UnsignedInt128 => 6,
        }
    }

    pub fn bytes(self) -> u8 {
        use IntegerKind::*;
        match self {
            Bool | Char | SignedChar | UnsignedChar => 1,
            Short | UnsignedShort | Char16 => 2,
            Int | UnsignedInt | Wchar | Char32 => 4,
            Long | UnsignedLong | LongLong | UnsignedLongLong => 8,
            Int128 | UnsignedInt128 => 16,
        }
    }

    /// The unsigned type of the same rank.
    pub fn unsigned(self) -> IntegerKind {
        use IntegerKind::*;
        match self {
            Char | SignedChar => UnsignedChar,
            Short => UnsignedShort,
            Int | Wchar => UnsignedInt,
            Long => UnsignedLong,
            LongLong => UnsignedLongLong,
            Int128 => UnsignedInt128,
            unsigned => unsigned,
        }
    }

    /// As GCC spells it in `__PRETTY_FUNCTION__`, which programs print and take apart.
    pub fn name_in_signatures(self) -> &'static str {
        match self {
            IntegerKind::Short => "short int",
            IntegerKind::UnsignedShort => "short unsigned int",
            IntegerKind::Long => "long int",
            IntegerKind::UnsignedLong => "long unsigned int",
            IntegerKind::LongLong => "long long int",
            IntegerKind::UnsignedLongLong => "long long unsigned int",
            IntegerKind::UnsignedInt128 => "__int128 unsigned",
            _ => self.name(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            IntegerKind::Bool => "_Bool",
            IntegerKind::Char => "char",
            IntegerKind::SignedChar => "signed char",
            IntegerKind::UnsignedChar => "unsigned char",
            IntegerKind::Short => "short",
            IntegerKind::UnsignedShort => "unsigned short",
            IntegerKind::Int => "int",
            IntegerKind::UnsignedInt => "unsigned int",
            IntegerKind::Long => "long",
            IntegerKind::UnsignedLong => "unsigned long",
            IntegerKind::LongLong => "long long",
            IntegerKind::UnsignedLongLong => "unsigned long long",
            IntegerKind::Int128 => "__int128",
            IntegerKind::UnsignedInt128 => "unsigned __int128",
            IntegerKind::Wchar => "wchar_t",
            IntegerKind::Char16 => "char16_t",
            IntegerKind::Char32 => "char32_t",
        }
    }
}

/// How a real scalar is represented: all that matters about its type once the rules have been checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// One byte that holds 0 or 1.
    Bool,
    Signed {
        bytes: u8,
    },
    Unsigned {
        bytes: u8,
    },
    Float(FloatFormat),
    Pointer,
}

impl Scalar {
    pub fn bytes(self) -> u8 {
        match self {
            Scalar::Bool => 1,
            Scalar::Signed { bytes } | Scalar::Unsigned { bytes } => bytes,
            Scalar::Float(format) => format.bytes(),
            Scalar::Pointer => 8,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Scalar::Signed { .. })
    }

    /// `value` converted to this integer or pointer type (C17 6.3.1.2, 6.3.1.3). An `unsigned __int128` keeps its
    /// bits, so its upper half reads as negative.
    pub fn wrap(self, value: i128) -> i128 {
        let unused = 128 - 8 * u32::from(self.bytes());
        match self {
            Scalar::Bool => i128::from(value != 0),
            Scalar::Signed { .. } => value << unused >> unused,
            _ => ((value as u128) << unused >> unused) as i128,
        }
    }
}
