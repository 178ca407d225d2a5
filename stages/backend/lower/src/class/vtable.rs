//! Vtables and VTTs as data.

use std::rc::Rc;

use hashbrown::HashMap;
use rcc_ir::SymbolKind;
use rcc_tree::{Callee, Entry, RecordId, Subobjects, Thunk, Tree, VtableGroup, Vtt, VttEntry};

use crate::mangle::Linked;
use crate::symbols::Symbols;
use crate::symbols::data::Words;

/// Remembers what the tree has worked out about each class's tables.
pub struct Tables<'a> {
    tree: &'a Tree,
    vtables: HashMap<RecordId, Rc<VtableGroup>>,
    vtts: HashMap<RecordId, Rc<Vtt>>,
    thunks: HashMap<RecordId, Rc<[Thunk]>>,
    slots: HashMap<Callee, i64>,
    base_offsets: HashMap<(RecordId, RecordId), i64>,
}

impl<'a> Tables<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (vtables, vtts, thunks, slots, base_offsets) = Default::default();
        Tables { tree, vtables, vtts, thunks, slots, base_offsets }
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
            let slots = self.tree.slots(class).into_iter().zip((0..).step_by(8));
            self.slots.extend(slots.filter(|(it, _)| self.tree[it.function].owner == owner));
        }
        self.slots[&callee]
    }

    pub fn place_of_base_offset(&mut self, class: RecordId, base: RecordId) -> i64 {
        *self.base_offsets.entry((class, base)).or_insert_with(|| self.tree.place_of_base_offset(class, base))
    }
}

impl Symbols<'_> {
    pub fn vtable_words(&mut self, group: &VtableGroup) -> Words {
        let mut words = Words::default();
        for &entry in &group.entries {
            match entry {
                Entry::CallOffset(_, offset) | Entry::BaseOffset(_, offset) | Entry::OffsetToTop(offset) => {
                    words.number(offset)
                }
                Entry::TypeInfo(class) if self.dialect.has_rtti() => {
                    words.address(self.type_info(self.tree[class].ty), 0)
                }
                Entry::Function(callee) => words.address(self.of_callee(callee), 0),
                Entry::Thunk(thunk) => words.address(self.linked(Linked::Thunk(thunk)), 0),
                Entry::Pure(_) => words.address(self.module.declare("__cxa_pure_virtual", SymbolKind::Function), 0),
                Entry::Deleted(_) => {
                    words.address(self.module.declare("__cxa_deleted_virtual", SymbolKind::Function), 0)
                }
                Entry::TypeInfo(_) | Entry::Unused(_) => words.number(0),
            }
        }
        words
    }

    pub fn vtt_words(&mut self, class: RecordId) -> Words {
        let (mut words, mut groups) = (Words::default(), HashMap::new());
        for &VttEntry { base, offset } in &self.tables.vtt(class).entries {
            let (linked, group) = groups.entry(base).or_insert_with(|| match base {
                None => (Linked::Vtable(class), self.tables.vtable(class)),
                Some((base, offset)) => {
                    let group = Subobjects::within(self.tree, base, offset, class).construction_group();
                    (Linked::ConstructionVtable { class, base, offset }, group.into())
                }
            });
            words.address(
                self.linked(*linked),
                group.address_point(offset).expect("each dynamic subobject has a table"),
            );
        }
        words
    }
}
