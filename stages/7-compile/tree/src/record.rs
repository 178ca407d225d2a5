//! The types that have tags: structures, unions and enumerations.

use rcc_source::{List, Name, Span};
use serde::{Deserialize, Serialize};

use crate::{Align, IntegerKind, Layout, Placement, Type};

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
    pub span: Span,
    pub fields: List<FieldId>,
    /// `None` until the closing brace.
    pub layout: Option<Layout>,
    /// A parameter of this union takes any of its members' types, and is passed as the first.
    pub is_transparent: bool,
    /// At any depth, so that the record cannot be assigned as a whole.
    pub has_const_member: bool,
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
}

impl Field {
    /// An unnamed bit-field holds no value.
    pub fn is_padding(&self) -> bool {
        self.name.is_none() && self.bits.is_some()
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Enum {
    pub tag: Option<Name>,
    pub span: Span,
    pub base: IntegerKind,
    /// `enum e : base` in C23.
    pub has_fixed_base: bool,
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
