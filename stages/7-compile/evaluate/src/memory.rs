//! The contents of one object: bytes, and the addresses among them.

use std::collections::BTreeMap;
use std::ops::Range;

use rcc_diagnostics::limits::INITIALIZED_DATA;
use rcc_source::Span;
use rcc_tree::{Bits, FieldId, Image, RecordId, Relocation, Scalar, Tree, Type};

use crate::address::{Address, Base};
use crate::complex::Complex;
use crate::value::Value;
use crate::{NotConstant, Number, Reason};

const POINTER_SIZE: u64 = 8;

#[derive(Clone, Debug)]
pub struct Memory {
    size: u64,
    /// The leading bytes, which cover every address. The rest are zero.
    bytes: Vec<u8>,
    /// By offset. The bytes under an address are zero.
    addresses: BTreeMap<u64, Address>,
    /// The member that each C++ union has been given, by the union's offset and type.
    active: BTreeMap<(u64, RecordId), FieldId>,
}

/// The offsets at which an address would share a byte with `range`.
fn overlapping(range: &Range<u64>) -> Range<u64> {
    if range.is_empty() { range.clone() } else { range.start.saturating_sub(POINTER_SIZE - 1)..range.end }
}

/// How many bytes an access to a value of type `ty`, or to a bit-field, touches.
pub fn extent(tree: &Tree, ty: Type, bits: Option<Bits>) -> u64 {
    bits.map_or_else(|| tree.size(ty), |bits| bits.bytes().into())
}

impl Memory {
    pub fn zeroed(size: u64) -> Memory {
        Memory { size, bytes: Vec::new(), addresses: BTreeMap::new(), active: BTreeMap::new() }
    }

    /// Makes it another object, all zeros.
    pub fn reset(&mut self, size: u64) {
        self.size = size;
        self.bytes.clear();
        self.addresses.clear();
        self.active.clear();
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn active_member(&self, offset: u64, union: RecordId) -> Option<FieldId> {
        self.active.get(&(offset, union)).copied()
    }

    pub fn activate(&mut self, offset: u64, union: RecordId, member: FieldId) {
        self.active.insert((offset, union), member);
    }

    pub fn is_zero(&self, offset: u64, size: u64) -> bool {
        self.addresses.range(offset..offset + size).next().is_none()
            && self.bytes.iter().skip(offset as usize).take(size as usize).all(|&byte| byte == 0)
    }

    /// Makes sure that the linker could fill in every address.
    pub fn check_addresses(&self, tree: &Tree) -> Result<(), NotConstant> {
        self.addresses.values().try_for_each(|it| it.target(tree).map(drop).map_err(|reason| reason.at(it.span)))
    }

    /// A copy of `range` in an object of `size` bytes. `addresses` are those that overlap the range.
    fn excerpt_of(
        size: u64,
        bytes: &[u8],
        addresses: impl Iterator<Item = (u64, Address)>,
        range: Range<u64>,
    ) -> Result<Memory, Reason> {
        if range.end > size {
            return Err(Reason::OutOfBounds);
        }
        let stored = |offset: u64| offset.min(bytes.len() as u64) as usize;
        let addresses = addresses.map(|(offset, address)| match offset.checked_sub(range.start) {
            Some(inside) if offset + POINTER_SIZE <= range.end => Ok((inside, address)),
            _ => Err(address.why_no_number()),
        });
        let bytes = bytes[stored(range.start)..stored(range.end)].to_vec();
        Ok(Memory { bytes, addresses: addresses.collect::<Result<_, _>>()?, ..Memory::zeroed(range.end - range.start) })
    }

    pub fn excerpt(&self, range: Range<u64>) -> Result<Memory, Reason> {
        let addresses = self.addresses.range(overlapping(&range)).map(|(&offset, &address)| (offset, address));
        let unions = self.active.range((range.start, RecordId::at(0))..(range.end, RecordId::at(0)));
        let active = unions.map(|(&(offset, union), &member)| ((offset - range.start, union), member)).collect();
        Ok(Memory { active, ..Memory::excerpt_of(self.size, &self.bytes, addresses, range)? })
    }

    /// A part of a static object, which the expression at `span` reads.
    pub fn excerpt_of_image(tree: &Tree, image: Image, range: Range<u64>, span: Span) -> Result<Memory, Reason> {
        let (relocations, wanted) = (&tree[image.relocations], overlapping(&range));
        let index = |offset| relocations.partition_point(|relocation| relocation.offset < offset);
        let addresses = relocations[index(wanted.start)..index(wanted.end)].iter().map(|relocation| {
            (
                relocation.offset,
                Address { offset: relocation.addend, ..Address::of(Base::Static(relocation.target), span) },
            )
        });
        Memory::excerpt_of(image.size, &tree[image.bytes], addresses, range)
    }

    /// The value of type `ty` at `offset`.
    pub fn load(&self, tree: &Tree, offset: u64, ty: Type, bits: Option<Bits>) -> Result<Value, Reason> {
        if let Some(value) =
            tree.scalar(ty).filter(|_| bits.is_none()).and_then(|scalar| self.whole_scalar(offset, scalar))
        {
            return Ok(value);
        }
        let memory = self.excerpt(offset..offset.saturating_add(extent(tree, ty, bits)))?;
        if let Some(part) = tree.complex_part(ty) {
            let number = |offset| memory.load(tree, offset, part, None)?.number();
            return Ok(Value::Complex(Complex { real: number(0)?, imaginary: number(tree.size(part))? }));
        }
        let Some(scalar) = tree.scalar(ty) else { return Ok(Value::Aggregate(Box::new(memory))) };
        match memory.addresses.first_key_value() {
            None => Ok(Value::Number(memory.number(scalar, bits))),
            Some((_, &address)) if bits.is_none() && holds_address(scalar) => Ok(Value::Address(address)),
            Some((_, address)) => Err(address.why_no_number()),
        }
    }

    /// The usual case of [`Memory::load`], which needs no copy.
    #[inline]
    fn whole_scalar(&self, offset: u64, scalar: Scalar) -> Option<Value> {
        let range = offset..offset.checked_add(scalar.bytes().into()).filter(|&end| end <= self.size)?;
        if let Some((&start, &address)) = self.addresses.range(overlapping(&range)).next() {
            return (start == offset && holds_address(scalar)).then_some(Value::Address(address));
        }
        let stored = self.bytes.get(offset as usize..).unwrap_or_default();
        let (mut bytes, count) = ([0; size_of::<i128>()], stored.len().min(scalar.bytes().into()));
        bytes[..count].copy_from_slice(&stored[..count]);
        Some(Value::Number(Number::integer(scalar, i128::from_le_bytes(bytes))))
    }

    fn number(&self, scalar: Scalar, bits: Option<Bits>) -> Number {
        let Bits { shift, width } = bits.unwrap_or(Bits { shift: 0, width: 8 * scalar.bytes() });
        let bit = |index: u8| self.bytes.get(usize::from(index / 8)).map_or(0, |byte| byte >> (index % 8) & 1);
        let value = (shift..shift + width).rfold(0, |value, index| value << 1 | i128::from(bit(index)));
        let unused = u32::from(128 - width);
        Number::integer(
            scalar,
            if scalar.is_signed() { value.unbounded_shl(unused).unbounded_shr(unused) } else { value },
        )
    }

    /// Puts `value` in the `size` bytes at `offset`.
    #[inline]
    pub fn store(&mut self, offset: u64, size: u64, value: &Value) -> Result<(), Reason> {
        self.clear(offset, size);
        match value {
            Value::Void => Ok(()),
            Value::Number(number) => self.store_number(offset, *number),
            Value::Complex(Complex { real, imaginary }) => {
                self.store_number(offset, *real)?;
                self.store_number(offset + size / 2, *imaginary)
            }
            Value::Address(address) => self.write_address(offset, *address),
            Value::Aggregate(memory) => {
                self.active.extend(memory.active.iter().map(|(&(at, union), &member)| ((offset + at, union), member)));
                self.write(offset, &memory.bytes)?;
                memory.addresses.iter().try_for_each(|(inside, &address)| self.write_address(offset + inside, address))
            }
        }
    }

    #[inline]
    pub fn store_number(&mut self, offset: u64, number: Number) -> Result<(), Reason> {
        self.store_bytes(offset, number.scalar.bytes().into(), &number.bits.to_le_bytes())
    }

    /// Fills `size` bytes with `bytes`, cut short or followed by zeros.
    #[inline]
    pub fn store_bytes(&mut self, offset: u64, size: u64, bytes: &[u8]) -> Result<(), Reason> {
        self.clear(offset, size);
        self.write(offset, &bytes[..bytes.len().min(size as usize)])
    }

    pub fn store_bit_field(&mut self, offset: u64, bits: Bits, value: i128) -> Result<(), Reason> {
        let mut unit = [0; size_of::<i128>() + 1];
        let unit = &mut unit[..bits.bytes().into()];
        unit.iter_mut().zip(self.bytes.iter().skip(offset as usize)).for_each(|(byte, old)| *byte = *old);
        for (bit, index) in (bits.shift..bits.shift + bits.width).enumerate() {
            let byte = &mut unit[usize::from(index / 8)];
            *byte = *byte & !(1 << (index % 8)) | ((value >> bit & 1) as u8) << (index % 8);
        }
        self.store_bytes(offset, unit.len() as u64, unit)
    }

    /// Zeroes `size` bytes. The object grows to hold them, as a flexible array member needs.
    #[inline]
    pub fn clear(&mut self, offset: u64, size: u64) {
        let end = offset.saturating_add(size);
        self.size = self.size.max(end);
        let stored = self.bytes.len() as u64;
        if offset < stored {
            self.bytes[offset as usize..end.min(stored) as usize].fill(0);
            self.addresses.extract_if(overlapping(&(offset..end)), |_, _| true).for_each(drop);
        }
    }

    fn write_address(&mut self, offset: u64, address: Address) -> Result<(), Reason> {
        self.addresses.insert(offset, address);
        self.stored(offset, POINTER_SIZE as usize).map(drop)
    }

    /// Writes over zeros.
    #[inline]
    fn write(&mut self, offset: u64, bytes: &[u8]) -> Result<(), Reason> {
        if bytes.iter().any(|&byte| byte != 0) {
            self.stored(offset, bytes.len())?.copy_from_slice(bytes);
        }
        Ok(())
    }

    /// Only an object that is all zeros takes no room in the object file, and so may pass the limit.
    #[inline]
    fn stored(&mut self, offset: u64, len: usize) -> Result<&mut [u8], Reason> {
        if self.size > INITIALIZED_DATA {
            return Err(Reason::TooLarge);
        }
        let range = offset as usize..offset as usize + len;
        self.bytes.resize(self.bytes.len().max(range.end), 0);
        Ok(&mut self.bytes[range])
    }

    /// Hands the contents to the tree, for the static object whose initializer is at `span`.
    pub fn into_image(mut self, tree: &mut Tree, span: Span) -> Result<Image, NotConstant> {
        let relocations = self.addresses.iter().map(|(&offset, address)| {
            let target = address.target(tree).map_err(|reason| reason.at(address.span))?;
            Ok(Relocation { offset, target, addend: address.offset })
        });
        let relocations: Vec<Relocation> = relocations.collect::<Result<_, _>>()?;
        let relocated = relocations.last().map_or(0, |last| (last.offset + POINTER_SIZE) as usize);
        let written = self.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        self.bytes.truncate(written.max(relocated));
        if (tree.bytes.items().len() + self.bytes.len()) as u64 > INITIALIZED_DATA {
            return Err(Reason::TooLarge.at(span));
        }
        Ok(Image { size: self.size, bytes: tree.bytes.add(self.bytes), relocations: tree.relocations.add(relocations) })
    }
}

/// Whether a relocation can fill a scalar of this type.
pub fn holds_address(scalar: Scalar) -> bool {
    u64::from(scalar.bytes()) == POINTER_SIZE && !matches!(scalar, Scalar::Float(_))
}
