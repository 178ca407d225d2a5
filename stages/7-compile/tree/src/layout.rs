//! Sizes, alignments and the places of members (System V ABI 3.1.2).

use std::ops::Range;

use rcc_source::{Name, Span};
use serde::{Deserialize, Serialize};

use crate::{ArrayLength, Bits, Field, Qualifiers, RecordId, RecordKind, Tree, Type, TypeKind};

/// A power of two, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Align {
    log2: u8,
}

impl Align {
    pub const BYTE: Align = Align { log2: 0 };
    /// Enough for any basic type.
    pub const FUNDAMENTAL: Align = Align { log2: 4 };
    pub const LARGEST: Align = Align { log2: 28 };

    pub fn new(bytes: u64) -> Option<Align> {
        bytes.is_power_of_two().then(|| Align { log2: bytes.ilog2() as u8 })
    }

    pub fn bytes(self) -> u64 {
        1 << self.log2
    }

    fn bits(self) -> u128 {
        8 << self.log2
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub size: u64,
    pub align: Align,
}

impl Layout {
    /// Larger objects would overflow `ptrdiff_t`.
    pub const LARGEST_SIZE: u64 = i64::MAX as u64;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Packing {
    #[default]
    Natural,
    /// The `packed` attribute.
    Packed,
}

/// The rule that gave a member its place, and the boundary that the rule moved it up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placement {
    /// A bit-field that follows on from the member before.
    NextBit,
    Aligned(Align),
    /// A bit-field that would otherwise straddle two units of its type.
    NextUnit(Align),
    /// A bit-field of width 0 (C17 6.7.2.1p12).
    ClosesUnit(Align),
}

/// A member as it was declared, before it has a place.
#[derive(Clone, Copy, Debug)]
pub struct MemberRequest {
    pub name: Option<Name>,
    pub ty: Type,
    pub span: Span,
    pub width: Option<u8>,
    /// From `_Alignas` or the `aligned` attribute.
    pub align: Option<Align>,
    pub packing: Packing,
    /// `[[no_unique_address]]`
    pub may_overlap: bool,
}

/// What was said about a record as a whole.
#[derive(Clone, Copy, Debug)]
pub struct RecordRequest {
    pub align: Option<Align>,
    pub packing: Packing,
    /// From `#pragma pack`: no member is aligned more strictly.
    pub ceiling: Option<Align>,
}

impl RecordRequest {
    fn packs(&self, member: &MemberRequest) -> bool {
        self.packing == Packing::Packed || member.packing == Packing::Packed
    }

    pub(crate) fn capped(&self, align: Align) -> Align {
        self.ceiling.map_or(align, |ceiling| align.min(ceiling))
    }
}

impl Tree {
    /// The size of a type. It is 0 where the type is incomplete or the size variable, except that GNU C's pointer
    /// arithmetic takes `void` and functions to have size 1.
    pub fn size(&self, ty: Type) -> u64 {
        match self.kind(ty) {
            TypeKind::Array(element, ArrayLength::Fixed(length)) => self.size(element).saturating_mul(length),
            TypeKind::Array(..) => 0,
            TypeKind::Vector(vector) => u64::from(vector.lanes) * self.size(vector.element),
            TypeKind::Complex(part) => 2 * self.size(part),
            TypeKind::Record(id) => self.records[id].layout.map_or(0, |layout| layout.size),
            TypeKind::MemberPointer { member, .. } if self.signature(member).is_some() => 16,
            _ => self.scalar(ty).map_or(1, |scalar| scalar.bytes().into()),
        }
    }

    pub fn align(&self, ty: Type) -> Align {
        let named = self.types.typedef(ty).and_then(|typedef| self.typedefs[typedef].align);
        let align = named.unwrap_or_else(|| match self.kind(ty) {
            TypeKind::Array(inner, _) | TypeKind::Complex(inner) => self.align(inner),
            TypeKind::Record(id) => self.records[id].layout.map_or(Align::BYTE, |layout| layout.align),
            TypeKind::MemberPointer { .. } => self.align(Type::LONG),
            _ => Align::new(self.size(ty)).unwrap_or(Align::BYTE),
        });
        // An atomic object that one instruction can reach is aligned to its size.
        let is_atomic = ty.is(Qualifiers::ATOMIC) && !self.is_array(ty);
        let whole = is_atomic.then(|| Align::new(self.size(ty))).flatten().filter(|&size| size <= Align::FUNDAMENTAL);
        align.max(whole.unwrap_or(align))
    }

    /// Completes a record by giving each member its place. The size saturates, for the caller to refuse.
    pub fn lay_out(&mut self, record: RecordId, members: &[MemberRequest], request: RecordRequest) {
        let mut align = request.align.unwrap_or(Align::BYTE);
        let mut end = 0;
        let first = self.fields.len();
        for member in members {
            let free = if self.records[record].kind == RecordKind::Union { 0 } else { end };
            let field = self.place(record, member, free, &request);
            end = end.max(self.bits_taken(&field).end);
            if !field.is_padding() {
                align = align.max(field.align);
            }
            self.fields.push(field);
        }
        let size = u64::try_from(end.next_multiple_of(align.bits()) / 8).unwrap_or(u64::MAX);
        self.records[record].fields = self.field_lists.add((first..self.fields.len()).map(crate::FieldId::at));
        self.records[record].layout = Some(Layout { size, align });
    }

    pub(crate) fn bits_of(&self, ty: Type) -> u128 {
        8 * u128::from(self.size(ty))
    }

    /// Puts `member` at the bit `free`, or as soon after it as the rules allow.
    pub(crate) fn place(&self, record: RecordId, member: &MemberRequest, free: u128, request: &RecordRequest) -> Field {
        let mut align = self.member_align(member, request);
        let unit = self.align(member.ty);
        let asked = member.align.map(|align| request.capped(align));
        let start = asked.map_or(free, |align| free.next_multiple_of(align.bits()));
        let may_straddle = request.packs(member) || request.ceiling.is_some();
        let placement = match member.width {
            None => Placement::Aligned(align),
            // However the record is packed.
            Some(0) => Placement::ClosesUnit(unit.max(member.align.unwrap_or(unit))),
            Some(width) => {
                let whole = whole_integer(free, width).filter(|&whole| whole == Align::BYTE || !request.packs(member));
                align = whole.map_or(align, |whole| align.max(request.capped(whole)));
                if whole.is_none() && !may_straddle && self.straddles(start, width, member.ty) {
                    Placement::NextUnit(unit)
                } else {
                    asked.map_or(Placement::NextBit, Placement::Aligned)
                }
            }
        };
        let start = match placement {
            Placement::NextBit => free,
            Placement::NextUnit(unit) => start.next_multiple_of(unit.bits()),
            Placement::Aligned(boundary) | Placement::ClosesUnit(boundary) => free.next_multiple_of(boundary.bits()),
        };
        let MemberRequest { name, ty, span, .. } = *member;
        let bits = member.width.map(|width| Bits { shift: (start % 8) as u8, width });
        let offset = u64::try_from(start / 8).unwrap_or(u64::MAX);
        Field { offset, align, placement, bits, ..Field::new(record, name, ty, span) }
    }

    /// The alignment that a member gives to its record. As in GCC, `#pragma pack` overrules `packed` on a bit-field.
    fn member_align(&self, member: &MemberRequest, request: &RecordRequest) -> Align {
        let is_packed = request.packs(member) && (member.width.is_none() || request.ceiling.is_none());
        let natural = if is_packed { Align::BYTE } else { self.align(member.ty) };
        request.capped(natural.max(member.align.unwrap_or(natural)))
    }

    /// Whether a bit-field at the bit `start` would touch more units than an object of its type does.
    fn straddles(&self, start: u128, width: u8, ty: Type) -> bool {
        let unit = self.align(ty).bits();
        start % unit + u128::from(width) > self.bits_of(ty) / unit * unit
    }

    /// The bits of its record that `field` takes.
    pub(crate) fn bits_taken(&self, field: &Field) -> Range<u128> {
        let start = 8 * u128::from(field.offset) + field.bits.map_or(0, |bits| u128::from(bits.shift));
        start..start + field.bits.map_or_else(|| self.bits_of(field.ty), |bits| bits.width.into())
    }
}

/// The alignment of the integer that a bit-field amounts to, if it has the width of one and is placed like one. GCC
/// lays it out as that integer, which shows only where a typedef has changed the alignment of its type.
fn whole_integer(free: u128, width: u8) -> Option<Align> {
    Align::new((width / 8).into()).filter(|align| align.bits() == width.into() && free.is_multiple_of(align.bits()))
}
