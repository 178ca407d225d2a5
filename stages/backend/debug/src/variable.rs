//! Variables (4.1): which ones get an entry, and under what.

use std::iter;

use gimli::write::AttributeValue;
use gimli::{DwTag, constants as dw};
use rcc_ir::{Binding, SymbolId};
use rcc_lower::Scope;
use rcc_tree::{Alias, Definition, Emission, Entity, GlobalId, Linkage, LocalId, Owner, Provenance};

use crate::entry::{Describer, Entry, text};
use crate::location::Frame;

/// In bytes: that of the largest arithmetic type.
const LARGEST_VALUE: u64 = 32;

impl Describer<'_> {
    pub fn local(&mut self, parent: Entry, tag: DwTag, id: LocalId, frame: Frame) {
        let local = &self.tree[id];
        let entry = self.add_declared(parent, tag, local.name, local.span);
        self.set_type(entry, local.ty);
        self.locate(entry, frame.whereabouts_of(id), frame);
    }

    pub fn scope_variables(&mut self, parent: Entry, scope: &Scope, frame: Frame) {
        for &variable in &scope.variables {
            match variable {
                Entity::Local(id) if self.tree[id].name.is_none() => self.parts(parent, id, frame),
                Entity::Local(id) => self.local(parent, dw::DW_TAG_variable, id, frame),
                Entity::Global(id) => {
                    let entry = self.variable_head(parent, id);
                    self.set_location(entry, self.symbol_of(id).and_then(|symbol| self.static_location(symbol)));
                }
                _ => unreachable!("the ledger lists only variables"),
            }
        }
    }

    /// The names that a structured binding or an anonymous union gives to the parts of an unnamed variable.
    fn parts(&mut self, parent: Entry, variable: LocalId, frame: Frame) {
        for Alias { name, ty, part, span } in self.aliases.get(&variable).cloned().unwrap_or_default() {
            let entry = self.add_declared(parent, dw::DW_TAG_variable, Some(name), span);
            self.set_type(entry, self.tree.referee(ty).unwrap_or(ty));
            self.set_location(entry, part.and_then(|(_, part)| self.location_of_part(variable, part, ty, frame)));
        }
    }

    /// Those outside any function.
    pub fn static_variables(&mut self) {
        for &(id, symbol) in &self.subject.ledger.objects {
            let global = &self.tree[id];
            if global.name.is_none() || global.linkage == Linkage::None {
                continue;
            }
            let entry = if global.owner.class().is_some() {
                let (declaration, entry) = (self.static_member(id), self.add(self.root(), dw::DW_TAG_variable));
                self.refer(entry, dw::DW_AT_specification, declaration);
                entry
            } else {
                let parent = self.entry_of_owner(global.owner);
                let entry = self.variable_head(parent, id);
                self.set_flag(entry, dw::DW_AT_external, self.subject.module[symbol].binding != Binding::Local);
                entry
            };
            self.set_linkage_name(entry, symbol);
            self.set_location(entry, self.static_location(symbol));
        }
    }

    /// The user's constants outside any class or function that the object has no room for, as every use was folded.
    pub fn folded_constants(&mut self) {
        for (id, global) in self.tree.globals.iter().filter(|(_, it)| it.constant.is_some()) {
            if matches!(global.owner, Owner::Namespace(_))
                && global.linkage != Linkage::None
                && !self.subject.unit.sources.is_system(global.span.start)
                && self.lasting_value(id).is_some()
            {
                let parent = self.entry_of_owner(global.owner);
                self.variable_head(parent, id);
            }
        }
    }

    fn symbol_of(&self, id: GlobalId) -> Option<SymbolId> {
        let objects = &self.subject.ledger.objects;
        Some(objects[objects.binary_search_by_key(&id, |&(id, _)| id).ok()?].1)
    }

    /// The bytes of a small variable that this object does not hold, and that nothing can change.
    fn lasting_value(&self, id: GlobalId) -> Option<Vec<u8>> {
        let global = &self.tree[id];
        let Definition::Object { image, .. } = global.definition else { return None };
        // The copy of an inline function's variable that counts may be in another object.
        let is_fixed = global.constant.is_some() || global.emission == Emission::IfUsed;
        let is_plain = image.size <= LARGEST_VALUE && image.relocations.is_empty();
        (is_fixed && is_plain && global.identity.provenance != Provenance::Pattern && self.symbol_of(id).is_none())
            .then(|| self.tree[image.bytes].iter().copied().chain(iter::repeat(0)).take(image.size as usize).collect())
    }

    /// A static variable's name, place and type, and its value if it has no storage.
    pub fn variable_head(&mut self, parent: Entry, id: GlobalId) -> Entry {
        let global = &self.tree[id];
        let tag = if global.owner.class().is_some() { dw::DW_TAG_member } else { dw::DW_TAG_variable };
        let entry = self.add_declared(parent, tag, None, global.span);
        self.set(entry, dw::DW_AT_name, text(self.tree.exact_name(Entity::Global(id), &self.subject.unit.names)));
        self.set_type(entry, global.ty);
        if let Some(bytes) = self.lasting_value(id) {
            self.set(entry, dw::DW_AT_const_value, AttributeValue::Block(bytes));
        }
        entry
    }
}
