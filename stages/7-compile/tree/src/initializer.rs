//! Initializers with their braces and designators resolved, and the bytes that constant ones come to.

use rcc_source::List;
use serde::{Deserialize, Serialize};

use crate::{Bits, ExprId, GlobalId, LabelId, Type};

/// What an initializer does to one subobject. A later part overrides an earlier one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Part {
    /// From the start of the whole object. A flexible array member's parts may lie past the size of its type.
    pub offset: u64,
    pub ty: Type,
    pub value: PartValue,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum PartValue {
    /// An rvalue of the part's type: a scalar, a structure or a union.
    Value(ExprId),
    BitField(ExprId, Bits),
    /// A `String` node, cut or filled with zeros to the size of the part's array type.
    String(ExprId),
    /// Forgets what earlier parts put in this subobject.
    Zero,
}

/// What an address constant points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Global(GlobalId),
    /// A `String` node.
    String(ExprId),
    Label(LabelId),
    /// The class's [`VtableGroup`](crate::VtableGroup). A vtable pointer holds one of its address points.
    Vtable(crate::RecordId),
    /// The `std::type_info` object of this canonical type.
    TypeInfo(Type),
}

/// Eight bytes of an image that only the linker can fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relocation {
    pub offset: u64,
    pub target: Target,
    pub addend: i64,
}

/// The initial contents of an object with static storage.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Image {
    /// The object's size, with any flexible array member's elements.
    pub size: u64,
    /// The leading bytes, which cover every relocation. The rest are zero.
    pub bytes: List<u8>,
    /// In the order of their offsets.
    pub relocations: List<Relocation>,
}
