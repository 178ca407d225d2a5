//! The ELF relocatable object.

mod contents;
mod symbols;

use std::collections::{BTreeMap, HashMap};

use object::write::{self, SectionId, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, SymbolScope, elf};
use rcc_codegen::{Hardening, Referent};
use rcc_ir::{Binding, Module, SymbolId, SymbolKind};
use rcc_source::Table;

use self::symbols::{Anchor, undefined};
use crate::section::{Content, Item, Section, common_size};
use crate::{DebugSection, DebugTarget, Origins, unwind};

pub(crate) struct ObjectFile {
    pub bytes: Vec<u8>,
    pub origins: Origins,
}

/// Where a symbol is defined. Sections go by their index in the plan.
#[derive(Clone, Copy)]
struct Placement<'a> {
    section: usize,
    item: &'a Item<'a>,
}

struct Writer<'a> {
    module: &'a Module,
    object: write::Object<'static>,
    sections: Vec<SectionId>,
    placements: Table<SymbolId, Option<Placement<'a>>>,
    jump_tables: HashMap<(SymbolId, usize), Placement<'a>>,
    pointers: HashMap<Referent, Placement<'a>>,
    /// The entries that the symbol table has so far.
    entries: Table<SymbolId, Option<write::SymbolId>>,
    routines: HashMap<&'static str, write::SymbolId>,
}

/// The psABI's program property that says which kinds of control-flow protection the code is fit for, if any.
pub(crate) fn protection_features(hardening: Hardening) -> Option<u32> {
    let features = [
        (hardening.tracks_branches, elf::GNU_PROPERTY_X86_FEATURE_1_IBT),
        (hardening.allows_shadow_stack, elf::GNU_PROPERTY_X86_FEATURE_1_SHSTK),
    ];
    features.into_iter().filter_map(|(is_wanted, bit)| is_wanted.then_some(bit)).reduce(|a, b| a | b)
}

pub(crate) fn write(
    module: &Module,
    sections: &[Section],
    debug: &[DebugSection],
    hardening: Hardening,
    file_name: &str,
) -> ObjectFile {
    let mut writer = Writer::new(module, sections, file_name);
    let groups = writer.add_groups(sections);
    // The section table starts with a null entry and the groups, and each section's relocations follow it.
    let mut origins = Origins { sections: vec![Vec::new(); 1 + groups] };
    for (index, section) in sections.iter().enumerate() {
        let image = writer.fill(index, section);
        origins.sections.push(image.origins);
        origins.sections.extend(image.has_relocations.then(Vec::new));
        let output = writer.object.section_mut(writer.sections[index]);
        if output.is_bss() {
            output.append_bss(section.size, section.align.into());
        } else {
            output.set_data(image.bytes, section.align.into());
        }
    }
    writer.add_unwind_table(sections);
    writer.add_debug_sections(debug);
    if let Some(features) = protection_features(hardening) {
        writer.object.add_elf_gnu_property_u32(elf::GNU_PROPERTY_X86_FEATURE_1_AND, features);
    }
    // Without this empty section, the linker would make the stack executable.
    writer.object.add_section(Vec::new(), b".note.GNU-stack".into(), SectionKind::Other);
    ObjectFile { bytes: writer.object.write().expect("everything has explicit ELF flags"), origins }
}

impl<'a> Writer<'a> {
    /// Adds the sections, and the symbols that the unit defines.
    fn new(module: &'a Module, sections: &'a [Section<'a>], file_name: &str) -> Writer<'a> {
        let mut object = write::Object::new(BinaryFormat::Elf, Architecture::X86_64, Endianness::Little);
        object.add_file_symbol(file_name.replace('\0', "").into());
        let count = module.symbols().len();
        let (placements, entries) = (vec![None; count].into(), vec![None; count].into());
        let (jump_tables, pointers, routines) = Default::default();
        let mut writer =
            Writer { module, object, sections: Vec::new(), placements, jump_tables, pointers, entries, routines };
        for (index, section) in sections.iter().enumerate() {
            let kind = if section.kind == elf::SHT_NOBITS { SectionKind::UninitializedData } else { SectionKind::Data };
            let id = writer.object.add_section(Vec::new(), section.name.as_bytes().into(), kind);
            let sh_flags = if section.group.is_some() { section.flags | elf::SHF_GROUP } else { section.flags };
            writer.object.section_mut(id).flags = object::SectionFlags::Elf { sh_type: section.kind, sh_flags };
            writer.sections.push(id);
            for item in &section.items {
                let placement = Placement { section: index, item };
                if let Content::JumpTable(code, table) = item.content {
                    writer.jump_tables.insert((code.symbol, table), placement);
                } else if let Content::Pointer(pointee) = item.content {
                    writer.pointers.insert(pointee, placement);
                } else if let Some(symbol) = item.symbol() {
                    writer.placements[symbol] = Some(placement);
                }
            }
        }
        for (id, symbol) in module.symbols().iter() {
            if symbol.binding != Binding::Private && (writer.placement(id).is_some() || common_size(symbol).is_some()) {
                writer.entry(id);
            }
        }
        writer
    }

    /// Adds the COMDAT groups (gABI, "Section Groups"), and gives their number.
    fn add_groups(&mut self, sections: &[Section]) -> usize {
        let mut groups: BTreeMap<&str, Vec<SectionId>> = BTreeMap::new();
        for (section, &id) in sections.iter().zip(&self.sections) {
            section.group.into_iter().for_each(|signature| groups.entry(signature).or_default().push(id));
        }
        let count = groups.len();
        for (signature, sections) in groups {
            let symbol = self.module.find(signature).map(|id| self.entry(id)).unwrap_or_else(|| {
                let (section, scope) = (SymbolSection::Section(sections[0]), SymbolScope::Compilation);
                let kind = object::SymbolKind::Label;
                self.object.add_symbol(write::Symbol { section, scope, kind, ..undefined(signature) })
            });
            self.object.add_comdat(write::Comdat { kind: object::ComdatKind::Any, symbol, sections });
        }
        count
    }

    fn add_relocation(
        &mut self,
        section: SectionId,
        offset: u64,
        r_type: elf::RelocationType,
        symbol: write::SymbolId,
        addend: i64,
    ) {
        let relocation = write::Relocation { offset, symbol, addend, flags: RelocationFlags::Elf { r_type } };
        self.object.add_relocation(section, relocation).expect("ELF keeps the addend in the relocation");
    }

    fn add_debug_sections(&mut self, sections: &[DebugSection]) {
        let add =
            |it: &DebugSection| (it.name, self.object.add_section(Vec::new(), it.name.into(), SectionKind::Debug));
        let ids: HashMap<_, _> = sections.iter().map(add).collect();
        for section in sections {
            self.object.set_section_data(ids[section.name], section.bytes.clone(), 1);
            for field in &section.fields {
                let (r_type, Anchor { symbol, offset: start }) = match field.target {
                    DebugTarget::Code(id) => (elf::R_X86_64_64, self.block(id, |_| 0)),
                    DebugTarget::Object(id) if self.module[id].kind == SymbolKind::ThreadLocal => {
                        (elf::R_X86_64_DTPOFF64, self.named(id))
                    }
                    DebugTarget::Object(id) => (elf::R_X86_64_64, self.named(id)),
                    DebugTarget::Section(name) => (elf::R_X86_64_32, self.object.section_symbol(ids[name]).into()),
                };
                self.add_relocation(ids[section.name], field.offset as u64, r_type, symbol, start + field.addend);
            }
        }
    }

    fn add_unwind_table(&mut self, sections: &[Section]) {
        let table = unwind::table(sections);
        if table.pointers.is_empty() {
            return;
        }
        let id = self.object.add_section(Vec::new(), b".eh_frame".into(), SectionKind::ReadOnlyData);
        self.object.set_section_data(id, table.bytes, 8);
        for pointer in table.pointers {
            let section = self.object.section_symbol(self.sections[pointer.section]);
            self.add_relocation(id, pointer.offset, elf::R_X86_64_PC32, section, pointer.target);
        }
    }
}
