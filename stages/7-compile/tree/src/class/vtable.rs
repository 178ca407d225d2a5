//! Virtual tables (Itanium C++ ABI 2.5).
//!
//! ```text
//!                  offsets for thunks, and of virtual bases
//!                  offset to the top of the object
//!                  &type_info
//! vtable pointer → the first virtual function
//!                  …
//! ```
//!
//! A class shares one table with its primary base, and each other dynamic base gets another. Together they are a *group*.

use super::vtable_builder::{Purpose, Slot, VtableBuilder};
use crate::*;

pub(super) const WORD: i64 = 8;
/// The offset to the top and the `type_info` come between the other offsets and the functions.
const FIXED_ENTRIES: usize = 2;

/// Which of a function's bodies is meant (5.1.4.3). All but constructors and destructors have only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EntryPoint {
    /// For a whole object, with its virtual bases.
    Complete,
    /// For a base class subobject.
    Base,
    /// Destroys a whole object, and frees its memory.
    Deleting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Callee {
    pub function: GlobalId,
    pub entry: EntryPoint,
}

impl From<GlobalId> for Callee {
    fn from(function: GlobalId) -> Callee {
        Callee { function, entry: EntryPoint::Complete }
    }
}

/// How a pointer moves from one subobject to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Adjustment {
    pub fixed: i64,
    /// Where in the vtable a further distance is found.
    pub looked_up: Option<i64>,
}

/// Calls an overrider that wants another `this` than the caller has, or gives another result than it expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Thunk {
    pub callee: Callee,
    /// The fixed part comes first.
    pub this: Adjustment,
    /// The fixed part comes last.
    pub result: Adjustment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// From a virtual base to the overrider of this function of it.
    CallOffset(GlobalId, i64),
    BaseOffset(RecordId, i64),
    OffsetToTop(i64),
    TypeInfo(RecordId),
    Function(Callee),
    Thunk(Thunk),
    Pure(GlobalId),
    Deleted(GlobalId),
    /// No call can come through it.
    Unused(GlobalId),
}

#[derive(Clone, Debug, Default)]
pub struct VtableGroup {
    pub entries: Vec<Entry>,
    /// For each table, the offset of the subobject that points to it, that one's class, and the entry pointed to.
    pub address_points: Vec<(u64, RecordId, usize)>,
}

impl VtableGroup {
    /// Where the vtable pointer at `offset` in the object points, in bytes from the start of the group.
    pub fn address_point(&self, offset: u64) -> Option<i64> {
        self.address_points.iter().find(|&&(at, ..)| at == offset).map(|&(.., entry)| WORD * entry as i64)
    }
}

impl Tree {
    pub fn vtable(&self, class: RecordId) -> VtableGroup {
        VtableBuilder::new(&Subobjects::of(self, class), Purpose::Complete).group()
    }

    /// The functions of a class's own table, each as the last class to take its slot over declares it.
    pub fn slots(&self, class: RecordId) -> Vec<Callee> {
        Subobjects::of(self, class).slots(Subobjects::TOP).iter().map(Slot::callee).collect()
    }

    /// Where a virtual function is in the vtable of the class that declares it, in bytes.
    pub fn slot_of(&self, callee: Callee) -> i64 {
        let class = self[callee.function].owner.class().expect("a virtual function is a member");
        WORD * self.slots(class).iter().position(|&it| it == callee).expect("a class lists its virtual functions")
            as i64
    }

    /// From the result of `overrider` to that of `overridden`, where they are covariant ([class.virtual]).
    pub(super) fn result_adjustment(&self, overrider: GlobalId, overridden: GlobalId) -> Adjustment {
        let class = |function: GlobalId| {
            let result = self.signature(self[function].ty)?.result;
            self.record_of(self.pointee(result).or(self.referee(result))?)
        };
        let (Some(from), Some(to)) = (class(overrider), class(overridden)) else { return Adjustment::default() };
        let BasePath { virtual_base, offset } = self.base_path(from, to);
        let place = virtual_base.and_then(|base| self.places_of_base_offsets(from).find(|&(it, _)| it == base));
        Adjustment { fixed: offset as i64, looked_up: place.map(|(_, place)| place) }
    }

    /// Where the vtable of `class` holds the distance to each virtual base, in bytes from the address point.
    pub(super) fn places_of_base_offsets(&self, class: RecordId) -> impl Iterator<Item = (RecordId, i64)> + use<> {
        let offsets = Subobjects::of(self, class).offsets(Subobjects::TOP);
        offsets.into_iter().enumerate().filter_map(|(position, entry)| match entry {
            Entry::BaseOffset(base, _) => Some((base, place_of_offset(position))),
            _ => None,
        })
    }

    /// The thunks that any derived class may need for the functions of `class`, in the order of those functions.
    pub fn thunks(&self, class: RecordId) -> Vec<Thunk> {
        let mut thunks = VtableBuilder::new(&Subobjects::of(self, class), Purpose::Complete).possible_thunks();
        thunks.retain(|thunk| self[thunk.callee.function].owner == Owner::Class(class) && !thunk.is_needless());
        thunks.sort_unstable();
        thunks.dedup();
        thunks
    }
}

impl Subobjects<'_> {
    /// The group for a base while it is constructed or destroyed (2.6.4): its own functions, at the complete object's
    /// distances.
    pub fn construction_group(&self) -> VtableGroup {
        VtableBuilder::new(self, Purpose::Construction).group()
    }
}

impl Thunk {
    pub(super) fn is_needless(&self) -> bool {
        self.this == Adjustment::default() && self.result == Adjustment::default()
    }
}

/// Offsets are counted away from the address point.
pub(super) fn place_of_offset(position: usize) -> i64 {
    -WORD * (FIXED_ENTRIES + 1 + position) as i64
}
