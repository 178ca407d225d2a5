//! The bytes of a section, and a relocation for each field that only the linker can fill.

use object::elf;
use rcc_codegen::Referent;
use rcc_ir::{Binding, Relocation, Target};
use rcc_source::Span;
use rcc_x86::Modifier;

use super::Writer;
use super::symbols::Anchor;
use crate::exception_table::{ExceptionTable, Field};
use crate::section::{Content, Section};
use crate::{Code, code};

/// A section that is being filled.
pub(super) struct Image {
    index: usize,
    pub bytes: Vec<u8>,
    pub origins: Vec<(u64, Span)>,
    pub has_relocations: bool,
}

impl Image {
    fn put(&mut self, offset: u64, bytes: &[u8]) {
        self.bytes[offset as usize..][..bytes.len()].copy_from_slice(bytes);
    }
}

impl Writer<'_> {
    pub(super) fn fill(&mut self, index: usize, section: &Section) -> Image {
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
                        Referent::Routine(name) => self.routine(name).into(),
                        Referent::JumpTable(_) => unreachable!("only its own function refers to a jump table"),
                    };
                    self.relocate(&mut image, item.offset, elf::R_X86_64_64, target, 0);
                }
            }
        }
        image
    }

    fn relocate(&mut self, image: &mut Image, offset: u64, r_type: elf::RelocationType, target: Anchor, addend: i64) {
        image.has_relocations = true;
        self.add_relocation(
            self.sections[image.index],
            offset,
            r_type,
            target.symbol,
            target.offset.wrapping_add(addend),
        );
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
            Referent::Routine(name) => self.routine(name).into(),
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
}
