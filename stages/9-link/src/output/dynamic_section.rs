//! `.dynamic`: the list from which the loader learns everything else about the program.

use object::elf::{self, DynamicTag};

use super::sections::Standard;
use super::{Linked, encoder};
use crate::Binding;
use crate::symbol::Definition;

/// Each table, the tag for its address and the tag for its size.
const TABLES: [(Standard, DynamicTag, Option<DynamicTag>); 11] = [
    (Standard::PreinitArray, elf::DT_PREINIT_ARRAY, Some(elf::DT_PREINIT_ARRAYSZ)),
    (Standard::InitArray, elf::DT_INIT_ARRAY, Some(elf::DT_INIT_ARRAYSZ)),
    (Standard::FiniArray, elf::DT_FINI_ARRAY, Some(elf::DT_FINI_ARRAYSZ)),
    (Standard::GnuHash, elf::DT_GNU_HASH, None),
    (Standard::DynSym, elf::DT_SYMTAB, None),
    (Standard::DynStr, elf::DT_STRTAB, Some(elf::DT_STRSZ)),
    (Standard::Versions, elf::DT_VERSYM, None),
    (Standard::VersionNeeds, elf::DT_VERNEED, None),
    (Standard::RelaDyn, elf::DT_RELA, Some(elf::DT_RELASZ)),
    (Standard::RelaPlt, elf::DT_JMPREL, Some(elf::DT_PLTRELSZ)),
    (Standard::GotPlt, elf::DT_PLTGOT, None),
];

impl Linked<'_> {
    pub(super) fn dynamic_section(&self) -> Vec<u8> {
        let mut entries: Vec<_> = self.dynamic.needs.iter().map(|need| (elf::DT_NEEDED, need.name.into())).collect();
        entries.extend(self.dynamic.run_path.map(|path| (elf::DT_RUNPATH, path.into())));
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
                Standard::VersionNeeds => Some((elf::DT_VERNEEDNUM, self.dynamic.versioned_needs().count() as u64)),
                Standard::RelaDyn => Some((elf::DT_RELAENT, encoder().rel_size(true))),
                Standard::RelaPlt => Some((elf::DT_PLTREL, elf::DT_RELA.0 as u64)),
                _ => None,
            });
        }
        // The loader leaves its list of libraries here, for a debugger.
        entries.push((elf::DT_DEBUG, 0));
        entries.extend(match self.options.binding {
            Binding::Lazy => vec![(elf::DT_FLAGS_1, elf::DF_1_PIE.0)],
            Binding::Now => {
                vec![(elf::DT_FLAGS, elf::DF_BIND_NOW.0), (elf::DT_FLAGS_1, (elf::DF_1_PIE | elf::DF_1_NOW).0)]
            }
        });
        entries.push((elf::DT_NULL, 0));
        entries
            .into_iter()
            .flat_map(|(tag, value): (_, u64)| [tag.0.to_le_bytes(), value.to_le_bytes()])
            .flatten()
            .collect()
    }

    /// `.dynamic` is measured after all the tables that it lists, but for `.got.plt`, which is never empty.
    fn has(&self, table: Standard) -> bool {
        let output = &self.outputs[table.id()];
        let has_pieces = output.pieces.iter().any(|&piece| self.program.sections[piece].size > 0);
        table == Standard::GotPlt || output.generated_size > 0 || has_pieces
    }
}
