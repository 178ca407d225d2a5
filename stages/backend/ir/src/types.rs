//! The types of values.

use serde::{Deserialize, Serialize};

/// All that the machine tells apart. A pointer is an `I64`, and signedness belongs to operations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Type {
    I8,
    I16,
    I32,
    I64,
    I128,
    F32,
    F64,
    /// The x87's `long double`. A load or a store touches 10 of its 16 bytes.
    F80,
    F128,
    /// A vector: 16 bytes, which each operation divides into *lanes* of some smaller type.
    V128,
}

impl Type {
    pub const ALL: [Type; 10] = {
        use Type::*;
        [I8, I16, I32, I64, I128, F32, F64, F80, F128, V128]
    };
    pub const POINTER: Type = Type::I64;

    /// The integer type of `size` bytes.
    pub fn integer(size: u64) -> Option<Type> {
        [Type::I8, Type::I16, Type::I32, Type::I64, Type::I128].into_iter().find(|ty| u64::from(ty.size()) == size)
    }

    /// The bytes that an object of the type takes, which is also its alignment.
    #[inline]
    pub fn size(self) -> u32 {
        match self {
            Type::I8 => 1,
            Type::I16 => 2,
            Type::I32 | Type::F32 => 4,
            Type::I64 | Type::F64 => 8,
            Type::I128 | Type::F80 | Type::F128 | Type::V128 => 16,
        }
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.size() * 8
    }

    #[inline]
    pub fn is_integer(self) -> bool {
        self <= Type::I128
    }

    #[inline]
    pub fn is_float(self) -> bool {
        !self.is_integer() && self != Type::V128
    }

    /// Whether this is an integer that fits one register.
    #[inline]
    pub fn is_word(self) -> bool {
        self <= Type::I64
    }

    /// The low bits of `value` that a type of up to 64 bits holds, widened again.
    #[inline]
    pub fn extend(self, value: i64, signedness: Signedness) -> i64 {
        let unused = 64 - self.bits();
        match signedness {
            Signedness::Signed => value << unused >> unused,
            Signedness::Unsigned => ((value as u64) << unused >> unused) as i64,
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["i8", "i16", "i32", "i64", "i128", "f32", "f64", "f80", "f128", "v128"][*self as usize])
    }
}

/// How an operation reads an integer's top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Signedness {
    Signed,
    Unsigned,
}
