//! Remembers what has been worked out about each class's virtual tables.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::*;

/// Each answer takes a walk over a whole class, which also gives the answers for that class's other functions or bases.
pub struct VirtualTables<'a> {
    tree: &'a Tree,
    vtables: HashMap<RecordId, Rc<VtableGroup>>,
    vtts: HashMap<RecordId, Rc<Vtt>>,
    thunks: HashMap<RecordId, Rc<[Thunk]>>,
    slots: HashMap<Callee, i64>,
    base_offsets: HashMap<(RecordId, RecordId), i64>,
}

impl<'a> VirtualTables<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (vtables, vtts, thunks, slots, base_offsets) = Default::default();
        VirtualTables { tree, vtables, vtts, thunks, slots, base_offsets }
    }

    pub fn vtable(&mut self, class: RecordId) -> Rc<VtableGroup> {
        self.vtables.entry(class).or_insert_with(|| self.tree.vtable(class).into()).clone()
    }

    pub fn vtt(&mut self, class: RecordId) -> Rc<Vtt> {
        self.vtts.entry(class).or_insert_with(|| Subobjects::of(self.tree, class).vtt().into()).clone()
    }

    pub fn thunks(&mut self, class: RecordId) -> Rc<[Thunk]> {
        self.thunks.entry(class).or_insert_with(|| self.tree.thunks(class).into()).clone()
    }

    pub fn slot_of(&mut self, callee: Callee) -> i64 {
        let owner = self.tree[callee.function].owner;
        if let Some(class) = owner.class().filter(|_| !self.slots.contains_key(&callee)) {
            let slots = self.tree.slots(class).into_iter().zip((0..).step_by(super::vtable::WORD as usize));
            self.slots.extend(slots.filter(|(it, _)| self.tree[it.function].owner == owner));
        }
        self.slots[&callee]
    }

    pub fn place_of_base_offset(&mut self, class: RecordId, base: RecordId) -> i64 {
        if !self.base_offsets.contains_key(&(class, base)) {
            self.base_offsets
                .extend(self.tree.places_of_base_offsets(class).map(|(base, place)| ((class, base), place)));
        }
        self.base_offsets[&(class, base)]
    }
}
