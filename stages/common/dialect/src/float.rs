//! The floating types of x86-64 (System V ABI, figure 3.1).

use serde::{Deserialize, Serialize};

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
