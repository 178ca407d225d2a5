//! Pointer arithmetic, and the sizes that scale it.

use rcc_ir::BinaryOp::{Add, Div, Mul, ShiftRight, Sub};
use rcc_ir::{self as ir, Access, Address, Value};
use rcc_tree::{ArrayLength, Direction, Type, TypeKind};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed};

impl Lowerer<'_> {
    /// The size of `ty` in bytes, which is a constant unless it is a variable length array.
    pub fn size_of(&mut self, ty: Type) -> Value {
        let (element, length) = match self.tree.kind(ty) {
            TypeKind::Array(element, ArrayLength::Variable(length)) => {
                let length = self.local_address(length);
                (element, self.b.load(ir::Type::I64, length, Access::Plain))
            }
            TypeKind::Array(element, ArrayLength::Fixed(length)) => (element, self.size_constant(length)),
            _ => return self.size_constant(self.tree.size(ty)),
        };
        let element = self.size_of(element);
        self.b.binary(Mul, length, element)
    }

    pub fn element_size(&mut self, pointer: Type) -> Value {
        self.size_of(self.tree.pointee(pointer).expect("the operand is a pointer"))
    }

    /// The address that lies `index` elements above or below `pointer`.
    pub fn element(&mut self, pointer: Typed, direction: Direction, index: Value) -> Address {
        let (base, size) = (pointer.operand.scalar(), self.element_size(pointer.ty));
        let bytes = self.b.binary(Mul, index, size);
        match (self.b.constant(bytes), direction) {
            (Some(offset), Direction::Up) => Address { base, offset },
            (Some(offset), Direction::Down) => Address { base, offset: offset.wrapping_neg() },
            (None, Direction::Up) => self.b.promising(self.promise_of_offset(), |b| b.binary(Add, base, bytes)).into(),
            (None, Direction::Down) => {
                self.b.promising(self.promise_of_offset(), |b| b.binary(Sub, base, bytes)).into()
            }
        }
    }

    /// `pointer + index` or `pointer - index`
    pub fn offset(&mut self, pointer: Typed, direction: Direction, index: Value) -> Operand {
        let address = self.element(pointer, direction, index);
        Operand::Scalar(self.b.pointer(address))
    }

    /// `to - from`. The division is exact, so a shift and a multiplication can do it.
    pub fn distance(&mut self, to: Typed, from: Value) -> Value {
        let bytes = self.b.binary(Sub, to.operand.scalar(), from);
        let size = self.element_size(to.ty);
        match self.b.constant(size) {
            Some(size @ 1..) => {
                let twos = size.trailing_zeros();
                let odd_multiple = self.b.binary_with(ShiftRight, bytes, twos.into());
                self.b.binary_with(Mul, odd_multiple, inverse(size >> twos))
            }
            _ => self.b.binary(Div, bytes, size),
        }
    }
}

/// The number that `odd` multiplies to 1, modulo 2⁶⁴. An odd number is its own inverse in the low three bits, and
/// each step of Newton's method doubles the bits that are right.
fn inverse(odd: i64) -> i64 {
    (0..5).fold(odd, |guess, _| guess.wrapping_mul(2_i64.wrapping_sub(odd.wrapping_mul(guess))))
}
