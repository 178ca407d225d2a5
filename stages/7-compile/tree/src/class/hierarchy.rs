//! How a class is related to its bases ([class.derived], [class.virtual]).

use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivation {
    Unrelated,
    /// There is one subobject of the base, or the two classes are the same.
    Unique(BasePath),
    Ambiguous,
}

/// From a class to one of its bases: first to a virtual base, if one is on the way, and then a fixed distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BasePath {
    pub virtual_base: Option<RecordId>,
    /// Means nothing until the derived class is laid out.
    pub offset: u64,
}

impl Tree {
    /// Whether `base` is a base of `derived`, however far up. No class is its own base.
    pub fn is_base_of(&self, _base: RecordId, _derived: RecordId) -> bool {
        todo!("abi")
    }

    /// Works from the moment that the bases are known.
    pub fn derivation(&self, _derived: RecordId, _base: RecordId) -> Derivation {
        todo!("abi")
    }

    /// All the virtual bases, in the order in which they are constructed ([class.base.init]).
    pub fn virtual_bases(&self, _class: RecordId) -> Vec<RecordId> {
        todo!("abi")
    }

    /// Whether the two have the name, parameters and qualifiers that make one override the other.
    pub fn has_overriding_signature(&self, _a: GlobalId, _b: GlobalId) -> bool {
        todo!("abi")
    }

    /// The final overriders of all virtual functions of all subobjects, or else a function that has more than one.
    pub fn final_overriders(&self, _class: RecordId) -> Result<Vec<GlobalId>, GlobalId> {
        todo!("abi")
    }
}
