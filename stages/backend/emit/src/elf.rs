//! The ELF relocatable object.

use std::collections::{BTreeMap, HashMap};

use object::write::{self, SectionId, SymbolSection};
use object::{Architecture, BinaryFormat, Endianness, RelocationFlags, SectionKind, SymbolScope, elf};
use rcc_codegen::{Hardening, Referent};
use rcc_ir::{Binding, Definition, Module, Relocation, SymbolId, SymbolKind, Target, Visibility};
use rcc_source::{Span, Table};
use rcc_x86::Modifier;

use crate::exception_table::{ExceptionTable, Field};
use crate::section::{Content, Item, Section, common_size};
use crate::{Code, DebugSection, DebugTarget, Origins, code, unwind};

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

/// A section that is being filled.
struct Image {
    index: usize,
    bytes: Vec<u8>,
    origins: Vec<(u64, Span)>,
    has_relocations: bool,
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

    fn placement(&self, mut id: SymbolId) -> Option<Placement<'a>> {
        while let Definition::Alias(target) = self.module[id].definition {
            id = target;
        }
        self.placements[id]
    }

    /// A symbol's entry in the symbol table, which it gets on first need.
    fn entry(&mut self, id: SymbolId) -> write::SymbolId {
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

    /// The entry and the addend that stand for a place that has no name in the symbol table.
    fn anonymous(&mut self, Placement { section, item }: Placement) -> (write::SymbolId, i64) {
        (self.object.section_symbol(self.sections[section]), item.offset as i64)
    }

    fn named(&mut self, id: SymbolId) -> (write::SymbolId, i64) {
        match self.placements[id] {
            Some(placement) if self.module[id].binding == Binding::Private => self.anonymous(placement),
            _ => (self.entry(id), 0),
        }
    }

    /// The program may declare or even define a routine itself.
    fn routine(&mut self, name: &'static str) -> write::SymbolId {
        match self.module.find(name) {
            Some(id) => self.entry(id),
            None => *self.routines.entry(name).or_insert_with(|| self.object.add_symbol(undefined(name))),
        }
    }

    /// The place in `function` at the `offset` that its code gives.
    fn block(&mut self, function: SymbolId, offset: impl FnOnce(&Code) -> u32) -> (write::SymbolId, i64) {
        let Some(placement @ Placement { item: &Item { content: Content::Code(code), .. }, .. }) =
            self.placements[function]
        else {
            unreachable!("only a function of this unit has blocks")
        };
        let (section, start) = self.anonymous(placement);
        (section, start + i64::from(offset(code)))
    }

    fn relocate(
        &mut self,
        image: &mut Image,
        offset: u64,
        r_type: elf::RelocationType,
        target: (write::SymbolId, i64),
        addend: i64,
    ) {
        image.has_relocations = true;
        self.add_relocation(self.sections[image.index], offset, r_type, target.0, target.1.wrapping_add(addend));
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

    fn fill(&mut self, index: usize, section: &Section) -> Image {
        let size = if section.kind == elf::SHT_NOBITS { 0 } else { section.size as usize };
        let mut image = Image { index, bytes: vec![0; size], origins: Vec::new(), has_relocations: false };
        for item in &section.items {
            image.origins.push((item.offset, item.span));
            match item.content {
                _ if section.kind == elf::SHT_NOBITS => {}
                Content::Code(code) => {
                    image.put(item.offset, &code.bytes);
                    code.relocations.iter().for_each(|field| self.code_field(&mut image, item.offset, code, field));
                }
                Content::Data { bytes, relocations, .. } => {
                    image.put(item.offset, bytes);
                    relocations.iter().for_each(|field| self.data_field(&mut image, item.offset + field.offset, field));
                }
                Content::JumpTable(code, table) => {
                    for (position, &label) in (0..).step_by(4).zip(&code.jump_tables[table]) {
                        let target = self.block(code.symbol, |_| label);
                        self.relocate(&mut image, item.offset + position, elf::R_X86_64_PC32, target, position as i64);
                    }
                }
                Content::Hook(function) => {
                    let target = self.named(function);
                    self.relocate(&mut image, item.offset, elf::R_X86_64_64, target, 0);
                }
                Content::ExceptionTable(_, table) => self.exception_table(&mut image, item.offset, table),
                Content::Pointer(pointee) => {
                    let target = match pointee {
                        Referent::Symbol(id) => self.named(id),
                        Referent::Routine(name) => (self.routine(name), 0),
                        Referent::JumpTable(_) => unreachable!("only its own function refers to a jump table"),
                    };
                    self.relocate(&mut image, item.offset, elf::R_X86_64_64, target, 0);
                }
            }
        }
        image
    }

    fn exception_table(&mut self, image: &mut Image, mut offset: u64, table: &ExceptionTable) {
        for field in &table.fields {
            match *field {
                Field::Bytes(ref bytes) => image.put(offset, bytes),
                Field::CallSite(index) => {
                    image.put(offset, table.site_words(index).map(u32::to_le_bytes).as_flattened())
                }
                Field::Type(None) => {}
                Field::Type(Some(type_info)) => {
                    let target = self.anonymous(self.pointers[&Referent::Symbol(type_info)]);
                    self.relocate(image, offset, elf::R_X86_64_PC32, target, 0);
                }
            }
            offset += field.size() as u64;
        }
    }

    fn code_field(&mut self, image: &mut Image, start: u64, code: &Code, field: &code::Relocation) {
        let (offset, addend) = (start + u64::from(field.offset), i64::from(field.addend));
        let r_type = match field.modifier {
            Modifier::None => elf::R_X86_64_PC32,
            Modifier::Plt => elf::R_X86_64_PLT32,
            // The field is always that of a 64-bit `mov`, which this lets the linker turn into a `lea`.
            Modifier::GotPcRel => elf::R_X86_64_REX_GOTPCRELX,
            Modifier::TpOff => elf::R_X86_64_TPOFF32,
            Modifier::GotTpOff => elf::R_X86_64_GOTTPOFF,
            Modifier::TlsGd => elf::R_X86_64_TLSGD,
        };
        let target = match field.referent {
            // The linker can neither move nor replace a `static` function of the same section.
            Referent::Symbol(id)
                if matches!(field.modifier, Modifier::None | Modifier::Plt)
                    && self.module[id].binding == Binding::Local
                    && let Some(near) = self.placements[id].filter(|placement| placement.section == image.index) =>
            {
                return image.put(offset, &((near.item.offset as i64 + addend - offset as i64) as i32).to_le_bytes());
            }
            Referent::Symbol(id) => self.named(id),
            Referent::Routine(name) => (self.routine(name), 0),
            Referent::JumpTable(table) => self.anonymous(self.jump_tables[&(code.symbol, table)]),
        };
        image.origins.push((offset, field.span));
        self.relocate(image, offset, r_type, target, addend);
    }

    fn data_field(&mut self, image: &mut Image, offset: u64, field: &Relocation) {
        let target = match field.target {
            Target::Symbol(id) => self.named(id),
            Target::Block { function, block } => self.block(function, |code| code.block_offset(block)),
        };
        image.put(offset, &[0; 8]);
        self.relocate(image, offset, elf::R_X86_64_64, target, field.addend);
    }

    fn add_debug_sections(&mut self, sections: &[DebugSection]) {
        let add =
            |it: &DebugSection| (it.name, self.object.add_section(Vec::new(), it.name.into(), SectionKind::Debug));
        let ids: HashMap<_, _> = sections.iter().map(add).collect();
        for section in sections {
            self.object.set_section_data(ids[section.name], section.bytes.clone(), 1);
            for field in &section.fields {
                let (r_type, (symbol, start)) = match field.target {
                    DebugTarget::Code(id) => (elf::R_X86_64_64, self.block(id, |_| 0)),
                    DebugTarget::Object(id) if self.module[id].kind == SymbolKind::ThreadLocal => {
                        (elf::R_X86_64_DTPOFF64, self.named(id))
                    }
                    DebugTarget::Object(id) => (elf::R_X86_64_64, self.named(id)),
                    DebugTarget::Section(name) => (elf::R_X86_64_32, (self.object.section_symbol(ids[name]), 0)),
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

impl Image {
    fn put(&mut self, offset: u64, bytes: &[u8]) {
        self.bytes[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

fn undefined(name: &str) -> write::Symbol {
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
