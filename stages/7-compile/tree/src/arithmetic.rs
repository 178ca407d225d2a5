//! The integer and floating types of x86-64 (System V ABI, figure 3.1).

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
}

impl IntegerKind {
    pub const ALL: [IntegerKind; 14] = {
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
        ]
    };

    /// C17 6.3.1.1p1: the integer conversion rank.
    pub fn rank(self) -> u8 {
        [0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6][self as usize]
    }

    pub fn bytes(self) -> u8 {
        [1, 1, 2, 4, 8, 8, 16][self.rank() as usize]
    }

    /// The unsigned type of the same rank.
    pub fn unsigned(self) -> IntegerKind {
        use IntegerKind::*;
        [Bool, UnsignedChar, UnsignedShort, UnsignedInt, UnsignedLong, UnsignedLongLong, UnsignedInt128]
            [self.rank() as usize]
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
        }
    }
}

/// In the order in which the usual arithmetic conversions prefer them (C23 H.4.3).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum FloatKind {
    Float,
    Float32,
    Float32x,
    Double,
    Float64,
    Float64x,
    LongDouble,
    Float128,
}

impl FloatKind {
    pub const ALL: [FloatKind; 8] = {
        use FloatKind::*;
        [Float, Float32, Float32x, Double, Float64, Float64x, LongDouble, Float128]
    };

    pub fn format(self) -> FloatFormat {
        match self {
            FloatKind::Float | FloatKind::Float32 => FloatFormat::Single,
            FloatKind::Float32x | FloatKind::Double | FloatKind::Float64 => FloatFormat::Double,
            FloatKind::Float64x | FloatKind::LongDouble => FloatFormat::Extended,
            FloatKind::Float128 => FloatFormat::Quad,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            FloatKind::Float => "float",
            FloatKind::Float32 => "_Float32",
            FloatKind::Float32x => "_Float32x",
            FloatKind::Double => "double",
            FloatKind::Float64 => "_Float64",
            FloatKind::Float64x => "_Float64x",
            FloatKind::LongDouble => "long double",
            FloatKind::Float128 => "_Float128",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatFormat {
    Single,
    Double,
    /// The x87's 80 bits, stored in 16 bytes.
    Extended,
    Quad,
}

impl FloatFormat {
    pub fn bytes(self) -> u8 {
        match self {
            FloatFormat::Single => 4,
            FloatFormat::Double => 8,
            FloatFormat::Extended | FloatFormat::Quad => 16,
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
