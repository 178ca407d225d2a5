//! `.symtab`: names for addresses. The program runs without it; debuggers and profilers read it.

use object::elf;
use object::write::elf::Sym;

use super::boundary::Boundary;
use super::sections::{Rank, Standard};
use super::{Linked, Strings, encoder};
use crate::symbol::{Definition, Demand, Symbol, SymbolId};

pub struct SymbolTable {
    pub entries: Vec<u8>,
    pub names: Strings,
    /// ELF wants them first.
    pub locals: u32,
}

impl Linked<'_> {
    pub(super) fn symbol_table(&self) -> SymbolTable {
        let listed = || self.program.symbols.iter().filter(|(_, symbol)| is_worth_listing(symbol));
        let size = encoder().sym_size() as usize;
        let (mut entries, mut names) = (Vec::with_capacity((listed().count() + 2) * size), Strings::new());
        let mut add = |entries: &mut Vec<u8>, belongs: fn(&Symbol) -> bool| {
            for (id, symbol) in listed().filter(|(_, symbol)| belongs(symbol)) {
                encoder().symbol(entries, &self.symbol_entry(id, names.add(symbol.name)));
            }
        };
        encoder().null_symbol(&mut entries);
        add(&mut entries, |symbol| symbol.is_local());
        // A local belongs to the last file named before it, and the hidden symbols belong to none.
        let st_info = elf::SymbolInfo::new(elf::STB_LOCAL, elf::STT_FILE);
        let st_other = elf::SymbolOther(0);
        let no_file =
            Sym { section: None, st_name: 0, st_info, st_other, st_shndx: elf::SHN_ABS, st_value: 0, st_size: 0 };
        encoder().symbol(&mut entries, &no_file);
        add(&mut entries, |symbol| symbol.is_private() && !symbol.is_local());
        let locals = (entries.len() / size) as u32;
        add(&mut entries, |symbol| !symbol.is_private());
        SymbolTable { entries, names, locals }
    }

    pub(super) fn symbol_entry(&self, id: SymbolId, st_name: u32) -> Sym {
        let symbol = &self.program.symbols[id];
        let output = match symbol.definition {
            Definition::Section { section, .. } | Definition::Shared { copy: Some(section), .. } => {
                Some(self.outputs.home_of(section))
            }
            Definition::Boundary(Boundary::Start(output) | Boundary::End(output)) => Some(output),
            Definition::Boundary(Boundary::Header) => Some(Standard::Interp.id()),
            _ => None,
        };
        let is_absolute = matches!(symbol.definition, Definition::Absolute { .. });
        let is_thread_local = output.is_some_and(|output| self.outputs[output].rank == Rank::ThreadLocal);
        let binding = match symbol.demand {
            _ if symbol.is_private() => elf::STB_LOCAL,
            Demand::Weak if symbol.is_imported() => elf::STB_WEAK,
            _ => symbol.binding,
        };
        Sym {
            section: output.map(|output| self.layout.extents[output].index),
            st_name,
            st_info: elf::SymbolInfo::new(binding, symbol.kind),
            st_other: elf::SymbolOther(0).with_visibility(symbol.visibility),
            st_shndx: if is_absolute { elf::SHN_ABS } else { elf::SHN_UNDEF },
            st_value: if is_thread_local { self.offset_in_block(id) } else { self.address_of_definition(id) },
            st_size: if output.is_some() || is_absolute { symbol.size } else { 0 },
        }
    }
}

fn is_worth_listing(symbol: &Symbol) -> bool {
    match symbol.definition {
        Definition::Discarded => false,
        Definition::Undefined | Definition::Shared { copy: None, .. } => {
            symbol.is_imported() && symbol.demand > Demand::None
        }
        // `.L` marks a label that the compiler made up.
        _ => symbol.kind != elf::STT_SECTION && !(symbol.is_local() && symbol.name.starts_with(b".L")),
    }
}
