//! Integers that are not a whole machine type: bit-fields, and the odd-sized tails of structures in registers.
//!
//! An access touches only the bytes that hold some of the bits. The neighbours may belong to another thread
//! (C17 3.14), or lie past the end of a packed structure.

use rcc_ir::BinaryOp::{And, Or, ShiftLeft, ShiftRight, UnsignedShiftRight};
use rcc_ir::Signedness::Unsigned;
use rcc_ir::{self as ir, Access, Address, Value};
use rcc_tree::{Bits, Scalar};

use crate::function::Lowerer;
use crate::operand::{integer_type, machine_type};

/// What one load or store reaches.
struct Chunk {
    /// From the field's first byte.
    offset: i64,
    ty: ir::Type,
    /// The number in the field of the chunk's lowest bit. It is negative where the field starts inside the chunk.
    position: i64,
    /// Which of the chunk's bits belong to the field.
    mask: u128,
}

/// Covers the field's bytes with chunks of 8, 4, 2 and 1.
fn chunks(bits: Bits) -> impl Iterator<Item = Chunk> {
    let (shift, width, end) = (i64::from(bits.shift), i64::from(bits.width), i64::from(bits.bytes()));
    let mut next = 0;
    std::iter::from_fn(move || {
        let size: i64 = 1 << (end - next).checked_ilog2()?.min(3);
        let (offset, position) = (next, 8 * next - shift);
        next += size;
        let mask = low_bits((width - position).min(8 * size)) & !low_bits((-position).max(0));
        Some(Chunk { offset, ty: integer_type(size as u64), position, mask })
    })
}

fn low_bits(count: i64) -> u128 {
    u128::MAX.unbounded_shr(128 - count as u32)
}

impl Lowerer<'_> {
    pub fn load_bits(&mut self, address: Address, bits: Bits, scalar: Scalar, access: Access) -> Value {
        let wide = machine_type(scalar).max(ir::Type::I32);
        let mut gathered = None;
        for chunk in chunks(bits) {
            let loaded = self.b.load(chunk.ty, address.plus(chunk.offset), access);
            let placed = self.shifted(loaded, chunk.position, wide);
            gathered = Some(gathered.map_or(placed, |low| self.b.binary(Or, low, placed)));
        }
        self.wrap_to_width(gathered.expect("a field that has a name has bits"), bits, scalar)
    }

    pub fn store_bits(&mut self, address: Address, bits: Bits, value: Value, access: Access) {
        for chunk in chunks(bits) {
            let address = address.plus(chunk.offset);
            let mut stored = self.shifted(value, -chunk.position, chunk.ty);
            if chunk.mask != low_bits(chunk.ty.bits().into()) {
                let old = self.b.load(chunk.ty, address, access);
                let neighbours = self.b.binary_with(And, old, !chunk.mask as i64);
                let own = self.b.binary_with(And, stored, chunk.mask as i64);
                stored = self.b.binary(Or, neighbours, own);
            }
            self.b.store(address, stored, access);
        }
    }

    /// What a bit-field of type `scalar` holds once the low bits of `value` have been stored in it.
    pub fn wrap_to_width(&mut self, value: Value, bits: Bits, scalar: Scalar) -> Value {
        let ty = self.b.type_of(value);
        let unused = i64::from(ty.bits() - u32::from(bits.width));
        let wrapped = if scalar.is_signed() {
            let at_top = self.b.binary_with(ShiftLeft, value, unused);
            self.b.binary_with(ShiftRight, at_top, unused)
        } else {
            let mask = self.b.bits(ty, low_bits(bits.width.into()));
            self.b.binary(And, value, mask)
        };
        self.b.convert(machine_type(scalar), wrapped, Unsigned)
    }

    /// Moves the bits of `value` up by `count`, or down if that is negative, and gives those that fit in `ty`.
    fn shifted(&mut self, value: Value, count: i64, ty: ir::Type) -> Value {
        let down = if count < 0 { self.b.binary_with(UnsignedShiftRight, value, -count) } else { value };
        let resized = self.b.convert(ty, down, Unsigned);
        if count > 0 { self.b.binary_with(ShiftLeft, resized, count) } else { resized }
    }
}
