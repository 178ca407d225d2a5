//! The types that have tags: structures, unions and enumerations.

use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::*;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct RecordId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct FieldId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct EnumId;
}

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct EnumeratorId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RecordKind {
    Struct,
    Union,
}

impl RecordKind {
    pub fn keyword(self) -> &'static str {
        match self {
            RecordKind::Struct => "struct",
            RecordKind::Union => "union",
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Record {
    pub kind: RecordKind,
    pub tag: Option<Name>,
    /// For the pattern of a class template, or of a partial specialization, a [`TypeKind::Specialization`].
    pub ty: Type,
    pub owner: Owner,
    pub identity: Identity,
    /// The typedef name that it is printed by, such as `std::string`.
    pub customary_name: Option<TypedefId>,
    pub class: Class,
    pub span: Span,
    pub fields: List<FieldId>,
    /// `None` until the closing brace.
    pub layout: Option<Layout>,
    /// A parameter of this union takes any of its members' types, and is passed as the first.
    pub is_transparent: bool,
    /// At any depth, so that the record cannot be assigned as a whole.
    pub has_const_member: bool,
}

impl Tree {
    /// A new record, with no members yet.
    pub fn add_record(
        &mut self,
        kind: RecordKind,
        tag: Option<Name>,
        owner: Owner,
        identity: Identity,
        span: Span,
    ) -> RecordId {
        let ty = self.types.tagged(TypeKind::Record(self.records.next_id()), identity);
        self.records.push(Record {
            kind,
            tag,
            ty,
            owner,
            identity,
            customary_name: None,
            class: Class::default(),
            span,
            fields: List::EMPTY,
            layout: None,
            is_transparent: false,
            has_const_member: false,
        })
    }

    /// A new enumeration, with no constants yet.
    pub fn add_enum(&mut self, tag: Option<Name>, owner: Owner, identity: Identity, span: Span) -> EnumId {
        let ty = self.types.tagged(TypeKind::Enum(self.enums.next_id()), identity);
        self.enums.push(Enum {
            tag,
            ty,
            owner,
            identity,
            span,
            base: IntegerKind::UnsignedInt,
            has_fixed_base: false,
            promoted: None,
            is_scoped: false,
            is_complete: false,
            enumerators: List::EMPTY,
        })
    }
}

/// Where a bit-field lies, counted from the lowest bit of the byte at its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bits {
    /// 0 to 7.
    pub shift: u8,
    pub width: u8,
}

impl Bits {
    /// How many bytes hold some of the bits. A store may touch no others (C17 3.14).
    pub fn bytes(self) -> u8 {
        (self.shift + self.width).div_ceil(8)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Field {
    /// `None` for an unnamed bit-field, and for an anonymous structure or union.
    pub name: Option<Name>,
    pub ty: Type,
    pub span: Span,
    pub offset: u64,
    /// After packing and any request for more.
    pub align: Align,
    pub placement: Placement,
    pub bits: Option<Bits>,
    pub record: RecordId,
    pub access: Access,
    pub is_mutable: bool,
    /// `[[no_unique_address]]`
    pub may_overlap: bool,
    /// Its default member initializer.
    pub default: Option<LazyId>,
}

impl Field {
    /// One that has no place yet.
    pub fn new(record: RecordId, name: Option<Name>, ty: Type, span: Span) -> Field {
        Field {
            name,
            ty,
            span,
            offset: 0,
            align: Align::BYTE,
            placement: Placement::NextBit,
            bits: None,
            record,
            access: Access::Public,
            is_mutable: false,
            may_overlap: false,
            default: None,
        }
    }

    /// An unnamed bit-field holds no value.
    pub fn is_padding(&self) -> bool {
        self.name.is_none() && self.bits.is_some()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enum {
    pub tag: Option<Name>,
    pub ty: Type,
    pub owner: Owner,
    pub identity: Identity,
    pub span: Span,
    pub base: IntegerKind,
    /// `enum e : base` in C23.
    pub has_fixed_base: bool,
    /// What C++ promotes it to if its base is not fixed: the first type that holds all its values ([conv.prom]).
    pub promoted: Option<IntegerKind>,
    /// `enum class`
    pub is_scoped: bool,
    pub is_complete: bool,
    pub enumerators: List<EnumeratorId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enumerator {
    pub name: Name,
    pub ty: Type,
    pub span: Span,
    pub value: i128,
}
