//! `.dynamic`: the list from which the loader learns everything else about the program.

use object::elf::{self, DynamicTag};

use super::indirection::Holds;
use super::sections::Standard;
use super::{Linked, encoder};
use crate::symbol::Definition;
use crate::{Binding, Product};

/// Each table, the tag for its address and the tag for its size.
const TABLES: [(Standard, DynamicTag, Option<DynamicTag>); 12] = [
    (Standard::PreinitArray, elf::DT_PREINIT_ARRAY, Some(elf::DT_PREINIT_ARRAYSZ)),
    (Standard::InitArray, elf::DT_INIT_ARRAY, Some(elf::DT_INIT_ARRAYSZ)),
    (Standard::FiniArray, elf::DT_FINI_ARRAY, Some(elf::DT_FINI_ARRAYSZ)),
    (Standard::GnuHash, elf::DT_GNU_HASH, None),
    (Standard::DynSym, elf::DT_SYMTAB, None),
    (Standard::DynStr, elf::DT_STRTAB, Some(elf::DT_STRSZ)),
    (Standard::Versions, elf::DT_VERSYM, None),
    (Standard::VersionDefs, elf::DT_VERDEF, None),
    (Standard::VersionNeeds, elf::DT_VERNEED, None),
    (Standard::RelaDyn, elf::DT_RELA, Some(elf::DT_RELASZ)),
    (Standard::RelaPlt, elf::DT_JMPREL, Some(elf::DT_PLTRELSZ)),
    (Standard::GotPlt, elf::DT_PLTGOT, None),
];

impl Linked<'_> {
    pub(super) fn dynamic_section(&self) -> Vec<u8> {
        let mut entries: Vec<_> = self.dynamic.needs.iter().map(|need| (elf::DT_NEEDED, need.name.into())).collect();
        let run_path = if self.options.has_inherited_run_path { elf::DT_RPATH } else { elf::DT_RUNPATH };
        entries.extend(self.dynamic.soname.map(|name| (elf::DT_SONAME, name.into())));
        entries.extend(self.dynamic.run_path.map(|path| (run_path, path.into())));
        for (tag, name) in [(elf::DT_INIT, "_init"), (elf::DT_FINI, "_fini")] {
            let symbols = &self.program.symbols;
            let function = symbols.find(name.as_bytes());
            let function = function.filter(|&id| matches!(symbols[id].definition, Definition::Section { .. }));
            entries.extend(function.map(|function| (tag, self.address(function))));
        }
        for (table, address_tag, size_tag) in TABLES.into_iter().filter(|&(table, ..)| self.has(table)) {
            entries.push((address_tag, self.start(table)));
            entries.extend(size_tag.map(|tag| (tag, self.layout.extents[table.id()].size)));
            entries.extend(match table {
                Standard::DynSym => Some((elf::DT_SYMENT, encoder().sym_size())),
                Standard::VersionDefs => Some((elf::DT_VERDEFNUM, self.dynamic.definitions.len() as u64)),
                Standard::VersionNeeds => Some((elf::DT_VERNEEDNUM, self.dynamic.versioned_needs().count() as u64)),
                Standard::RelaDyn => Some((elf::DT_RELAENT, encoder().rel_size(true))),
                Standard::RelaPlt => Some((elf::DT_PLTREL, elf::DT_RELA.0 as u64)),
                _ => None,
            });
        }
        // The loader leaves its list of libraries here, for a debugger.
        entries.extend((self.options.product != Product::Library).then_some((elf::DT_DEBUG, 0)));
        entries.extend(self.loader_flags().into_iter().filter(|&(_, flags)| flags != 0));
        entries.push((elf::DT_NULL, 0));
        entries
            .into_iter()
            .flat_map(|(tag, value): (_, u64)| [tag.0.to_le_bytes(), value.to_le_bytes()])
            .flatten()
            .collect()
    }

    fn loader_flags(&self) -> [(DynamicTag, u64); 2] {
        let options = self.options;
        let when = |holds: bool, flag: u64| if holds { flag } else { 0 };
        let is_now = options.binding == Binding::Now;
        let has_thread_offsets = self.indirections.slots.rows().iter().any(|slot| slot.holds == Holds::ThreadOffset);
        let older = when(is_now, elf::DF_BIND_NOW.0)
            | when(has_thread_offsets && options.product == Product::Library, elf::DF_STATIC_TLS.0);
        let newer = when(is_now, elf::DF_1_NOW.0)
            | when(options.product == Product::Movable, elf::DF_1_PIE.0)
            | when(options.stays_loaded, elf::DF_1_NODELETE.0);
        [(elf::DT_FLAGS, older), (elf::DT_FLAGS_1, newer)]
    }

    /// `.dynamic` is measured after all the tables that it lists, but for `.got.plt`, which is never empty.
    fn has(&self, table: Standard) -> bool {
        let output = &self.outputs[table.id()];
        let has_pieces = output.pieces.iter().any(|&piece| self.program.sections[piece].size > 0);
        table == Standard::GotPlt || output.generated_size > 0 || has_pieces
    }
}
