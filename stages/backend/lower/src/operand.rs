//! What an expression comes to in the IR, and the IR's names for C's scalar types.

use rcc_ir::{self as ir, Address, Signedness, Value};
use rcc_tree::{FloatFormat, Scalar, Type};

use crate::function::Lowerer;

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Void,
    /// A real number or a pointer.
    Scalar(Value),
    /// The real and the imaginary part.
    Complex(Value, Value),
    /// An lvalue, or a structure or union that is held in memory. Reading an aggregate copies nothing, so its value
    /// lasts only until the program next writes to memory: see [`Lowerer::detached`].
    Memory(Address),
}

impl Operand {
    #[inline]
    pub fn scalar(self) -> Value {
        let Operand::Scalar(value) = self else { unreachable!("the checker allows only a scalar, not {self:?}") };
        value
    }

    #[inline]
    pub fn address(self) -> Address {
        let Operand::Memory(address) = self else { unreachable!("the checker allows only an object, not {self:?}") };
        address
    }
}

/// An rvalue and its type.
#[derive(Clone, Copy, Debug)]
pub struct Typed {
    pub operand: Operand,
    pub ty: Type,
}

impl Typed {
    /// A pointer or a size that the compiler passes along.
    pub fn word(value: Value) -> Typed {
        Typed::scalar(value, Type::SIZE)
    }

    pub fn scalar(value: Value, ty: Type) -> Typed {
        Typed { operand: Operand::Scalar(value), ty }
    }
}

#[inline]
pub fn machine_type(scalar: Scalar) -> ir::Type {
    match scalar {
        Scalar::Float(FloatFormat::Single) => ir::Type::F32,
        Scalar::Float(FloatFormat::Double) => ir::Type::F64,
        Scalar::Float(FloatFormat::Extended) => ir::Type::F80,
        Scalar::Float(FloatFormat::Quad) => ir::Type::F128,
        _ => integer_type(scalar.bytes().into()),
    }
}

#[inline]
pub fn integer_type(bytes: u64) -> ir::Type {
    ir::Type::integer(bytes).expect("the size is a power of two up to 16")
}

#[inline]
pub fn signedness(scalar: Scalar) -> Signedness {
    if scalar.is_signed() { Signedness::Signed } else { Signedness::Unsigned }
}

impl Lowerer<'_> {
    /// The representation of a real or pointer type.
    #[inline]
    pub fn scalar_of(&self, ty: Type) -> Scalar {
        self.tree.scalar(ty).expect("the checker allows only a real or pointer type")
    }

    /// The representation of a complex type's parts, or of any other scalar type.
    pub fn part_of(&self, ty: Type) -> Scalar {
        self.scalar_of(self.tree.complex_part(ty).unwrap_or(ty))
    }
}
