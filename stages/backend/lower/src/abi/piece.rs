//! Moving the contents of registers to and from the objects that they are parts of.

use rcc_ir::{self as ir, Access, Address, Value};
use rcc_tree::{Bits, Scalar};
use smallvec::SmallVec;

use crate::function::Lowerer;

/// The part of a value that travels in one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub ty: ir::Type,
    pub offset: u8,
    /// Less than the size of `ty` at the end of a structure of, say, three bytes.
    pub bytes: u8,
}

impl Piece {
    pub fn whole(ty: ir::Type, offset: u8) -> Piece {
        Piece { ty, offset, bytes: ty.size() as u8 }
    }

    /// The type of the register that carries it, which has at least 32 bits.
    pub fn register_type(self) -> ir::Type {
        self.ty.max(ir::Type::I32)
    }

    /// The bits to access, if they are not a whole machine type.
    fn odd_bits(self) -> Option<Bits> {
        (u32::from(self.bytes) < self.ty.size()).then_some(Bits { shift: 0, width: 8 * self.bytes })
    }
}

pub type Pieces = SmallVec<[Piece; 2]>;

pub fn types_of(pieces: &[Piece]) -> SmallVec<[ir::Type; 2]> {
    pieces.iter().map(|piece| piece.ty).collect()
}

impl Lowerer<'_> {
    pub(super) fn load_piece(&mut self, object: Address, piece: Piece) -> Value {
        let address = object.plus(piece.offset.into());
        match piece.odd_bits() {
            Some(bits) => {
                self.load_bits(address, bits, Scalar::Unsigned { bytes: piece.ty.size() as u8 }, Access::Plain)
            }
            None => self.b.load(piece.ty, address, Access::Plain),
        }
    }

    pub(super) fn store_piece(&mut self, object: Address, piece: Piece, value: Value) {
        let address = object.plus(piece.offset.into());
        match piece.odd_bits() {
            Some(bits) => self.store_bits(address, bits, value, Access::Plain),
            None => self.b.store(address, value, Access::Plain),
        }
    }
}
