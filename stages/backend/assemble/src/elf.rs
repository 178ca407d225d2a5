//! Writes the sections, the symbols and the relocations as an ELF relocatable object.

use std::collections::BTreeMap;

use object::write::{self, Comdat, Object, SymbolSection};
use object::{Architecture, BinaryFormat, ComdatKind, Endianness, RelocationFlags, SectionKind, SymbolScope, elf};
use rcc_source::{Span, Table};

use crate::Outcome;
use crate::assembler::Assembler;
use crate::expression::Expr;
use crate::fixup::Target;
use crate::section::SectionId;
use crate::symbol::{Binding, Meaning, SymbolId};

type Sections = Table<SectionId, write::SectionId>;

impl Assembler<'_> {
    pub fn write_object(&mut self) -> Result<Vec<u8>, (Span, String)> {
        let mut object = Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
        self.file_name.iter().for_each(|name| _ = object.add_file_symbol(name.clone().into()));
        let sections = self.add_sections(&mut object);
        let groups = self.groups(&sections);

        let mut is_needed: Table<SymbolId, bool> = vec![false; self.symbols.table.len()].into();
        let targets = self.sections.table.rows().iter().flat_map(|it| &it.relocations).map(|it| it.target);
        let named = targets.filter_map(|target| if let Target::Symbol(id) = target { Some(id) } else { None });
        named.chain(groups.keys().copied()).for_each(|id| is_needed[id] = true);
        let mut entries: Table<SymbolId, Option<write::SymbolId>> = Table::default();
        for (id, symbol) in self.symbols.table.iter() {
            let is_wanted = match symbol.meaning {
                Meaning::Undefined => symbol.binding == Binding::Global,
                _ => !symbol.is_temporary(),
            };
            let entry = if is_wanted || is_needed[id] { self.symbol_entry(id, &sections) } else { Ok(None) };
            entries.push(entry.map_err(|message| (symbol.span, message))?.map(|entry| object.add_symbol(entry)));
        }

        for (id, section) in self.sections.table.iter() {
            for relocation in &section.relocations {
                let symbol = match relocation.target {
                    Target::Symbol(symbol) => entries[symbol].expect("a value names only labels and undefined symbols"),
                    Target::Section(section) => object.section_symbol(sections[section]),
                };
                let (offset, addend, flags) =
                    (relocation.offset, relocation.addend, RelocationFlags::Elf { r_type: relocation.kind });
                let relocation = write::Relocation { offset, symbol, addend, flags };
                object.add_relocation(sections[id], relocation).expect("ELF keeps the addend in the relocation");
            }
        }
        for (signature, sections) in groups {
            let symbol = entries[signature].ok_or((self.symbols[signature].span, "this cannot name a group".into()))?;
            object.add_comdat(Comdat { kind: ComdatKind::Any, symbol, sections });
        }
        object.write().map_err(|error| (Span::NONE, error.to_string()))
    }

    fn add_sections(&mut self, object: &mut Object) -> Sections {
        let mut ids = Sections::default();
        for id in self.sections.table.ids() {
            let section = &mut self.sections.table[id];
            let is_empty = section.kind == elf::SHT_NOBITS;
            let kind = if is_empty { SectionKind::UninitializedData } else { SectionKind::Data };
            let added = object.add_section(Vec::new(), section.name.name.clone().into(), kind);
            let output = object.section_mut(added);
            output.flags = object::SectionFlags::Elf { sh_type: section.kind, sh_flags: section.flags };
            match is_empty {
                true => _ = output.append_bss(section.size(), section.align),
                false => output.set_data(std::mem::take(&mut section.bytes), section.align),
            }
            ids.push(added);
        }
        ids
    }

    /// A signature that nothing defines becomes a local symbol in its group.
    fn groups(&mut self, ids: &Sections) -> BTreeMap<SymbolId, Vec<write::SectionId>> {
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (id, section) in self.sections.table.iter() {
            let Some(name) = &section.name.group else { continue };
            let signature = self.symbols.named(name, Span::NONE);
            if matches!(self.symbols[signature].meaning, Meaning::Undefined) && self.symbols[signature].span.is_none() {
                self.symbols[signature].meaning =
                    Meaning::Label(crate::section::Position { section: id, fragment: 0, offset: 0 });
            }
            groups.entry(signature).or_default().push(ids[id]);
        }
        groups
    }

    /// `None` for another name of a symbol that some other file defines.
    fn symbol_entry(&self, id: SymbolId, sections: &Sections) -> Outcome<Option<write::Symbol>> {
        let symbol = &self.symbols[id];
        let original = match &symbol.meaning {
            Meaning::Equal(expr) => self.evaluate(expr)?.plus.map_or(symbol, |original| &self.symbols[original]),
            _ => symbol,
        };
        let mut kind = if symbol.kind == elf::STT_NOTYPE { original.kind } else { symbol.kind };
        let size = symbol.size.as_ref().or(original.size.as_ref()).unwrap_or(&Expr::Number(0));
        let mut size = self.constant(size)? as u64;
        let (section, value) = match (&symbol.meaning, self.place_of(id)) {
            (_, Some((label, after))) => {
                kind = if self.sections.table[label.section].has(elf::SHF_TLS) { elf::STT_TLS } else { kind };
                (
                    SymbolSection::Section(sections[label.section]),
                    self.sections.offset_of(label).wrapping_add(after) as u64,
                )
            }
            (&Meaning::Common { size: bytes, align }, _) => {
                (kind, size) = (elf::STT_OBJECT, bytes);
                (SymbolSection::Common, align)
            }
            (Meaning::Equal(expr), _) => match self.evaluate(expr)?.number() {
                Some(number) => (SymbolSection::Absolute, number as u64),
                None => return Ok(None),
            },
            _ => (SymbolSection::Undefined, 0),
        };
        let binding = match symbol.binding {
            Binding::Weak => elf::STB_WEAK,
            Binding::Unique => elf::STB_GNU_UNIQUE,
            Binding::Unstated | Binding::Local
                if !matches!(section, SymbolSection::Undefined | SymbolSection::Common) =>
            {
                elf::STB_LOCAL
            }
            _ => elf::STB_GLOBAL,
        };
        Ok(Some(write::Symbol {
            name: if symbol.name.is_empty() { ".L".into() } else { symbol.name.as_bytes().into() },
            value,
            size,
            kind: object::SymbolKind::Unknown,
            scope: if binding == elf::STB_LOCAL { SymbolScope::Compilation } else { SymbolScope::Dynamic },
            weak: false,
            section,
            flags: object::SymbolFlags::Elf { st_info: binding | kind, st_other: symbol.visibility.into() },
        }))
    }
}
