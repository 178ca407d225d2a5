//! What a C++ class has beyond a C structure's members.

mod empty;
mod hierarchy;
mod layout;
mod overriding;
mod subobjects;
mod virtual_tables;
mod vtable;
mod vtable_builder;
mod vtt;

pub use hierarchy::{BasePath, Derivation};
pub use layout::{BaseClass, ClassLayout, PlacedBase};
pub use overriding::Overrider;
use rcc_source::{List, Span};
use serde::{Deserialize, Serialize};
pub use subobjects::{Node, NodeId, Subobjects};
pub use virtual_tables::VirtualTables;
pub use vtable::{Adjustment, Callee, Entry, EntryPoint, Thunk, VtableGroup};
pub use vtt::{Vtt, VttEntry};

use crate::*;

/// A direct base.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Base {
    /// A class, unless it is dependent.
    pub ty: Type,
    pub access: Access,
    pub is_virtual: bool,
    pub span: Span,
}

bitflags::bitflags! {
    /// Facts about a class, which hold from its closing brace on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct ClassFlags: u32 {
        /// It has a virtual function, perhaps from a base.
        const POLYMORPHIC = 1;
        /// Direct or not.
        const HAS_VIRTUAL_BASE = 1 << 1;
        const ABSTRACT = 1 << 2;
        const FINAL = 1 << 3;
        /// `std::is_empty`
        const EMPTY = 1 << 4;
        const AGGREGATE = 1 << 5;
        /// A POD as the Itanium ABI means it (1.1), so that nothing is put in its tail padding.
        const POD_FOR_LAYOUT = 1 << 6;
        /// Non-trivial for the purposes of calls (Itanium ABI 1.1): it is passed and returned by address.
        const PASSED_BY_ADDRESS = 1 << 7;
        const NEEDS_DESTRUCTION = 1 << 8;
        const STANDARD_LAYOUT = 1 << 9;
        const TRIVIALLY_COPYABLE = 1 << 10;
        const LITERAL = 1 << 11;
        const HAS_MUTABLE_MEMBER = 1 << 12;
        /// The type of a lambda. Its fields are the captures.
        const CLOSURE = 1 << 13;
        /// Written with `class`, so that its members start out private.
        const HAS_CLASS_KEY = 1 << 14;
        /// Between its braces.
        const BEING_DEFINED = 1 << 15;
        /// `[[clang::standalone_debug]]`: every object that uses it describes it to a debugger.
        const STANDALONE_DEBUG = 1 << 29;
        /// `-fpch-debuginfo`: the object that is made from its precompiled header describes it.
        const DESCRIBED_BY_HEADER = 1 << 30;
        /// This unit makes that object.
        const DESCRIBED_FOR_HEADER = 1 << 31;
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Class {
    pub flags: ClassFlags,
    pub bases: List<Base>,
    /// The virtual functions that it declares, in order, with the implicit ones last.
    pub virtual_functions: List<GlobalId>,
    /// Declared and marked as used wherever the tree destroys an object of this class.
    pub destructor: Option<GlobalId>,
    /// What a virtual destructor frees the object with, once that destructor is defined ([class.dtor]).
    pub deallocator: Option<GlobalId>,
    /// The first virtual function that is neither pure nor inline: the vtable lives where that is defined.
    pub key_function: Option<GlobalId>,
    /// If this is an anonymous union or structure inside another class, the member that holds it.
    pub held_by: Option<FieldId>,
    /// A closure's `operator()`, or the pattern of that template.
    pub call_operator: Option<GlobalId>,
    /// The default value that a closure's lambda is written in, which is then a part of its name.
    pub default_for: Option<DefaultFor>,
    /// How many of its fixed base class subobjects are empty or dynamic, or hold such. Diamonds double it.
    pub placed_subobjects: u32,
    pub layout: ClassLayout,
    /// That of its members, its vtable and its `type_info`.
    pub visibility: Visibility,
}

/// What a default value belongs to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum DefaultFor {
    Member(FieldId),
    Parameter { function: GlobalId, position: u16 },
}

/// A part of an object that has an initializer of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subobject {
    /// A direct base that is not virtual.
    Base(RecordId),
    /// Left to the constructor of the most derived class.
    VirtualBase(RecordId),
    /// In a constructor, this may be a member of an anonymous union or structure inside the class.
    Field(FieldId),
    Element(u64),
    /// A delegating constructor's target constructs all of it.
    Whole,
}

/// The value is a prvalue of the subobject's type, and a full-expression where a constructor holds it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Initialization {
    pub subobject: Subobject,
    pub value: ExprId,
}

impl Tree {
    #[inline]
    pub fn class_is(&self, class: RecordId, flags: ClassFlags) -> bool {
        self[class].class.flags.intersects(flags)
    }

    /// Whether its objects start with a vtable pointer.
    #[inline]
    pub fn is_dynamic(&self, class: RecordId) -> bool {
        self.class_is(class, ClassFlags::POLYMORPHIC | ClassFlags::HAS_VIRTUAL_BASE)
    }

    /// What an array of any number of dimensions holds. Any other type is its own.
    pub fn innermost_element(&self, mut ty: Type) -> Type {
        while let TypeKind::Array(element, _) = self.kind(ty) {
            ty = element;
        }
        ty
    }

    /// The destructor that has work to do on an object of type `ty`, or on each of its elements.
    pub fn destructor(&self, ty: Type) -> Option<GlobalId> {
        let class = self.record_of(self.innermost_element(ty))?;
        self[class].class.destructor.filter(|_| self.class_is(class, ClassFlags::NEEDS_DESTRUCTION))
    }

    /// The direct bases that are not dependent.
    pub fn base_classes(&self, class: RecordId) -> impl Iterator<Item = (Base, RecordId)> {
        let known = self[self[class].class.bases].iter().filter(|base| !self.is_dependent(base.ty));
        known.filter_map(|&base| Some((base, self.record_of(base.ty)?)))
    }
}
