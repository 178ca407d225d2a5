//! The symbol table, and how a relocation names a place.

use object::write::{self, SymbolSection};
use object::{SymbolScope, elf};
use rcc_ir::{Binding, Definition, SymbolId, SymbolKind, Visibility};

use super::{Placement, Writer};
use crate::Code;
use crate::section::{Content, Item, common_size};

/// A place, by its distance from an entry of the symbol table.
pub(super) struct Anchor {
    pub symbol: write::SymbolId,
    pub offset: i64,
}

impl From<write::SymbolId> for Anchor {
    fn from(symbol: write::SymbolId) -> Anchor {
        Anchor { symbol, offset: 0 }
    }
}

impl<'a> Writer<'a> {
    pub(super) fn placement(&self, mut id: SymbolId) -> Option<Placement<'a>> {
        while let Definition::Alias(target) = self.module[id].definition {
            id = target;
        }
        self.placements[id]
    }

    /// A symbol's entry in the symbol table, which it gets on first need.
    pub(super) fn entry(&mut self, id: SymbolId) -> write::SymbolId {
        if let Some(entry) = self.entries[id] {
            return entry;
        }
        let symbol = &self.module[id];
        let (section, value, size) = match (self.placement(id), common_size(symbol)) {
            (Some(Placement { section, item }), _) => {
                (SymbolSection::Section(self.sections[section]), item.offset, item.size)
            }
            (None, Some(size)) => (SymbolSection::Common, symbol.align.into(), size),
            (None, None) => (SymbolSection::Undefined, 0, 0),
        };
        let is_defined = section != SymbolSection::Undefined;
        let binding = match symbol.binding {
            Binding::Private | Binding::Local if is_defined => elf::STB_LOCAL,
            Binding::Weak => elf::STB_WEAK,
            Binding::LinkOnce | Binding::WeakOdr if is_defined => elf::STB_WEAK,
            _ => elf::STB_GLOBAL,
        };
        let kind = match symbol.kind {
            SymbolKind::ThreadLocal => elf::STT_TLS,
            _ if !is_defined => elf::STT_NOTYPE,
            SymbolKind::Function => elf::STT_FUNC,
            SymbolKind::Object => elf::STT_OBJECT,
        };
        let visibility = match symbol.visibility {
            Visibility::Default => elf::STV_DEFAULT,
            Visibility::Protected => elf::STV_PROTECTED,
            Visibility::Hidden => elf::STV_HIDDEN,
        };
        let flags = object::SymbolFlags::Elf { st_info: binding | kind, st_other: visibility.into() };
        let scope = if binding == elf::STB_LOCAL { SymbolScope::Compilation } else { SymbolScope::Dynamic };
        let entry =
            self.object.add_symbol(write::Symbol { value, size, section, scope, flags, ..undefined(symbol.name()) });
        *self.entries[id].insert(entry)
    }

    /// What stands for a place that has no name in the symbol table.
    pub(super) fn anonymous(&mut self, Placement { section, item }: Placement) -> Anchor {
        Anchor { symbol: self.object.section_symbol(self.sections[section]), offset: item.offset as i64 }
    }

    pub(super) fn named(&mut self, id: SymbolId) -> Anchor {
        match self.placements[id] {
            Some(placement) if self.module[id].binding == Binding::Private => self.anonymous(placement),
            _ => self.entry(id).into(),
        }
    }

    /// The program may declare or even define a routine itself.
    pub(super) fn routine(&mut self, name: &'static str) -> write::SymbolId {
        match self.module.find(name) {
            Some(id) => self.entry(id),
            None => *self.routines.entry(name).or_insert_with(|| self.object.add_symbol(undefined(name))),
        }
    }

    /// The place in `function` at the `offset` that its code gives.
    pub(super) fn block(&mut self, function: SymbolId, offset: impl FnOnce(&Code) -> u32) -> Anchor {
        let Some(placement @ Placement { item: &Item { content: Content::Code(code), .. }, .. }) =
            self.placements[function]
        else {
            unreachable!("only a function of this unit has blocks")
        };
        let start = self.anonymous(placement);
        Anchor { offset: start.offset + i64::from(offset(code)), ..start }
    }
}

pub(super) fn undefined(name: &str) -> write::Symbol {
    write::Symbol {
        name: name.into(),
        value: 0,
        size: 0,
        kind: object::SymbolKind::Unknown,
        scope: SymbolScope::Dynamic,
        weak: false,
        section: SymbolSection::Undefined,
        flags: object::SymbolFlags::None,
    }
}
