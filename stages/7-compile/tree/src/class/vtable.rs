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

use crate::*;

const WORD: i64 = 8;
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

/// A place for a function in a class's table.
#[derive(Clone, Copy)]
struct Slot {
    /// Its callers expect this function's result type.
    first: GlobalId,
    /// The last overrider among the primary bases that has taken the place over.
    last: Callee,
}

impl Tree {
    /// The primary base's slots come first. A function needs a new one unless it can take over one of those.
    fn slots(&self, class: RecordId) -> Vec<Slot> {
        let mut slots = self[class].class.layout.primary.map_or(Vec::new(), |primary| self.slots(primary.class));
        let inherited = slots.len();
        for &function in &self[self[class].class.virtual_functions] {
            let is_destructor = self[function].function.role == FunctionRole::Destructor;
            for entry in [EntryPoint::Complete].into_iter().chain(is_destructor.then_some(EntryPoint::Deleting)) {
                let is_like =
                    |slot: &&mut Slot| slot.last.entry == entry && self.has_overriding_signature(slot.first, function);
                match slots[..inherited].iter_mut().rfind(is_like) {
                    Some(slot) if self.result_adjustment(function, slot.first) == Adjustment::default() => {
                        slot.last.function = function
                    }
                    _ => slots.push(Slot { first: function, last: Callee { function, entry } }),
                }
            }
        }
        slots
    }

    /// Where a virtual function is in the vtable of the class that declares it, in bytes.
    pub fn slot_of(&self, callee: Callee) -> i64 {
        let class = self[callee.function].owner.class().expect("a virtual function is a member");
        let position = self.slots(class).iter().position(|slot| slot.last == callee);
        WORD * position.expect("a class lists its virtual functions") as i64
    }

    /// From the result of `overrider` to that of `overridden`, where they are covariant ([class.virtual]).
    fn result_adjustment(&self, overrider: GlobalId, overridden: GlobalId) -> Adjustment {
        let class = |function: GlobalId| {
            let result = self.signature(self[function].ty)?.result;
            self.record_of(self.pointee(result).or(self.referee(result))?)
        };
        let (Some(from), Some(to)) = (class(overrider), class(overridden)) else { return Adjustment::default() };
        let BasePath { virtual_base, offset } = self.base_path(from, to);
        Adjustment { fixed: offset as i64, looked_up: virtual_base.map(|base| self.place_of_base_offset(from, base)) }
    }

    /// Where the vtable of `class` holds the distance to its virtual base, in bytes from the address point.
    pub fn place_of_base_offset(&self, class: RecordId, base: RecordId) -> i64 {
        let offsets = Subobjects::of(self, class).offsets(Subobjects::TOP);
        place_among(&offsets, |entry| matches!(entry, Entry::BaseOffset(it, _) if it == base))
    }

    pub fn vtable(&self, class: RecordId) -> VtableGroup {
        Subobjects::of(self, class).group(Purpose::Complete)
    }

    /// The thunks that any derived class may need for the functions of `class`. They are emitted with those functions.
    pub fn thunks(&self, class: RecordId) -> Vec<Thunk> {
        let graph = Subobjects::of(self, class);
        let mut thunks = Vec::new();
        for (id, node) in graph.nodes.iter() {
            for slot in self.slots(node.class) {
                let thunk = graph.thunk(graph.named(id, slot), slot);
                // For a covariant overrider, compilers differ on which primary base is `this`.
                let nearest = graph.declared_in(id, slot.first).map(|named| graph.thunk(named, slot));
                thunks.extend([thunk, Thunk { this: Adjustment::default(), ..thunk }].into_iter().chain(nearest));
            }
        }
        thunks.retain(|thunk| self[thunk.callee.function].owner == Owner::Class(class) && !thunk.is_needless());
        thunks.sort_unstable();
        thunks.dedup();
        thunks
    }
}

impl Thunk {
    fn is_needless(&self) -> bool {
        self.this == Adjustment::default() && self.result == Adjustment::default()
    }
}

/// `offsets` go away from the address point.
fn place_among(offsets: &[Entry], is_it: impl Fn(Entry) -> bool) -> i64 {
    let position = offsets.iter().position(|&entry| is_it(entry)).expect("the vtable has the offset");
    -WORD * (FIXED_ENTRIES + 1 + position) as i64
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Complete,
    Construction,
}

impl Subobjects<'_> {
    /// The group for a base while it is constructed or destroyed (2.6.4): its own functions, at the complete object's
    /// distances.
    pub fn construction_group(&self) -> VtableGroup {
        self.group(Purpose::Construction)
    }

    fn group(&self, purpose: Purpose) -> VtableGroup {
        let mut group = VtableGroup::default();
        let is_shared = |base: NodeId| {
            self.nodes.iter().any(|(id, node)| node.offset == self.nodes[base].offset && self.primary(id) == Some(base))
        };
        for start in self.nodes.ids().filter(|&id| id == Self::TOP || self.is_virtual(id)) {
            if !is_shared(start) {
                self.add_table(start, purpose, &mut group);
            }
            self.add_secondary_tables(start, purpose, &mut group);
        }
        group
    }

    fn add_secondary_tables(&self, id: NodeId, purpose: Purpose, group: &mut VtableGroup) {
        for base in
            self.fixed_bases(id).filter(|&base| purpose == Purpose::Complete || self.depends_on_complete_class(base))
        {
            if self.primary(id) != Some(base) {
                self.add_table(base, purpose, group);
            }
            self.add_secondary_tables(base, purpose, group);
        }
    }

    /// Whether the distances in the subobject's table differ from one derived class to another.
    pub fn depends_on_complete_class(&self, id: NodeId) -> bool {
        self.nodes[id].virtual_base.is_some() || self.tree.class_is(self.nodes[id].class, ClassFlags::HAS_VIRTUAL_BASE)
    }

    fn add_table(&self, id: NodeId, purpose: Purpose, group: &mut VtableGroup) {
        let (node, top) = (&self.nodes[id], &self.nodes[Self::TOP]);
        group.entries.extend(self.offsets(id).into_iter().rev());
        group.entries.extend([Entry::OffsetToTop(top.offset as i64 - node.offset as i64), Entry::TypeInfo(top.class)]);
        group.address_points.push((node.offset, node.class, group.entries.len()));
        group.entries.extend(self.tree.slots(node.class).into_iter().map(|slot| self.entry(id, slot, purpose)));
    }

    /// The offsets that come before a subobject's table, nearest first. Each primary base finds its own where it would
    /// if it were alone.
    fn offsets(&self, id: NodeId) -> Vec<Entry> {
        let (mut entries, from) = (Vec::new(), self.nodes[id].offset as i64);
        for node in self.primary_chain(id).collect::<Vec<_>>().into_iter().rev() {
            self.add_base_offsets(self.nodes[node].class, from, &mut entries);
            if self.is_virtual(node) {
                self.add_call_offsets(node, from, &mut entries);
            }
        }
        entries
    }

    fn add_base_offsets(&self, class: RecordId, from: i64, entries: &mut Vec<Entry>) {
        for (direct, base) in self.tree.base_classes(class) {
            if direct.is_virtual {
                if entries.iter().any(|&entry| matches!(entry, Entry::BaseOffset(it, _) if it == base)) {
                    continue;
                }
                entries.push(Entry::BaseOffset(base, self.offset_of_virtual(base) as i64 - from));
            }
            if self.tree.class_is(base, ClassFlags::HAS_VIRTUAL_BASE) {
                self.add_base_offsets(base, from, entries);
            }
        }
    }

    fn add_call_offsets(&self, id: NodeId, from: i64, entries: &mut Vec<Entry>) {
        let (tree, primary) = (self.tree, self.primary(id));
        primary
            .into_iter()
            .filter(|&base| !self.is_virtual(base))
            .for_each(|base| self.add_call_offsets(base, from, entries));
        for &function in &tree[tree[self.nodes[id].class].class.virtual_functions] {
            if !entries.iter().any(|&entry| self.is_call_offset_for(entry, function)) {
                let to = self.final_overrider(id, function).map_or(id, |overrider| overrider.node);
                entries.push(Entry::CallOffset(function, self.nodes[to].offset as i64 - from));
            }
        }
        self.fixed_bases(id)
            .filter(|&base| Some(base) != primary)
            .for_each(|base| self.add_call_offsets(base, from, entries));
    }

    fn is_call_offset_for(&self, entry: Entry, function: GlobalId) -> bool {
        matches!(entry, Entry::CallOffset(other, _) if self.tree.has_overriding_signature(function, other))
    }

    /// The primary base of `id`, or `id` itself, that a call through `slot` takes as `this`.
    fn named(&self, id: NodeId, slot: Slot) -> Overrider {
        let function = slot.last.function;
        let declares = |&node: &NodeId| self.tree[function].owner == Owner::Class(self.nodes[node].class);
        Overrider { function, node: self.primary_chain(id).find(declares).expect("some class made the slot") }
    }

    /// Whether the primary base `base` of `id` lies elsewhere, both here and in a complete object of the top class.
    fn is_lost(&self, id: NodeId, base: NodeId) -> bool {
        let top = &self.nodes[Self::TOP];
        let in_top = |node: &Node| match node.virtual_base.map(|shared| &self.nodes[shared]) {
            Some(shared) => {
                node.offset - shared.offset + self.tree.offset_of_base(top.class, BaseClass::shared(shared.class))
            }
            None => node.offset - top.offset,
        };
        let (node, base) = (&self.nodes[id], &self.nodes[base]);
        node.offset != base.offset && in_top(node) != in_top(base)
    }

    fn entry(&self, id: NodeId, slot: Slot, purpose: Purpose) -> Entry {
        let (tree, thunk) = (self.tree, self.thunk(self.named(id, slot), slot));
        let function = thunk.callee.function;
        let is_never_whole =
            purpose == Purpose::Construction || tree.class_is(self.nodes[Self::TOP].class, ClassFlags::ABSTRACT);
        match tree[function].function {
            // A caller goes to the primary base itself, which lies elsewhere in this object.
            _ if self.is_lost(id, self.named(id, slot).node) => Entry::Unused(function),
            it if it.is(FunctionFlags::PURE) => Entry::Pure(function),
            it if it.is(FunctionFlags::DELETED) => Entry::Deleted(function),
            it if it.role == FunctionRole::Destructor && is_never_whole => Entry::Unused(function),
            _ if thunk.is_needless() => Entry::Function(thunk.callee),
            _ => Entry::Thunk(thunk),
        }
    }

    fn thunk(&self, named: Overrider, slot: Slot) -> Thunk {
        let overrider = self.final_overrider(named.node, slot.first).unwrap_or(named);
        let (from, to) = (&self.nodes[named.node], &self.nodes[overrider.node]);
        let this = match from.virtual_base.filter(|&base| Some(base) != to.virtual_base) {
            None => Adjustment { fixed: to.offset as i64 - from.offset as i64, looked_up: None },
            Some(base) => Adjustment {
                fixed: self.nodes[base].offset as i64 - from.offset as i64,
                looked_up: Some(place_among(&self.offsets(base), |entry| self.is_call_offset_for(entry, slot.first))),
            },
        };
        let callee = Callee { function: overrider.function, entry: slot.last.entry };
        Thunk { callee, this, result: self.tree.result_adjustment(overrider.function, slot.first) }
    }
}
