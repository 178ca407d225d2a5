//! Vtables and VTTs as data.

use hashbrown::HashMap;
use rcc_ir::SymbolKind;
use rcc_tree::{Entry, RecordId, Subobjects, VtableGroup, VttEntry};

use crate::mangle::Linked;
use crate::symbols::Symbols;
use crate::symbols::data::Words;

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
