//! From entries to bytes. No address is known yet, so each is left as a field for the linker to fill.

use gimli::LittleEndian;
use gimli::write::{Address, DwarfUnit, EndianVec, RelocateWriter, Relocation, RelocationTarget, Sections};
use rcc_emit::{DebugField, DebugSection, DebugTarget};
use rcc_ir::{Module, SymbolId, SymbolKind};
use rcc_source::Id;

pub fn address(symbol: SymbolId, offset: u32) -> Address {
    Address::Symbol { symbol: symbol.index(), addend: offset.into() }
}

#[derive(Clone)]
struct Writer<'a> {
    module: &'a Module,
    bytes: EndianVec<LittleEndian>,
    fields: Vec<DebugField>,
}

impl RelocateWriter for Writer<'_> {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, Relocation { offset, target, addend, .. }: Relocation) {
        let target = match target {
            RelocationTarget::Section(section) => DebugTarget::Section(section.name()),
            RelocationTarget::Symbol(index) => match SymbolId::at(index) {
                id if self.module[id].kind == SymbolKind::Function => DebugTarget::Code(id),
                id => DebugTarget::Object(id),
            },
        };
        self.fields.push(DebugField { offset, target, addend });
    }
}

pub fn write(mut dwarf: DwarfUnit, module: &Module) -> Vec<DebugSection> {
    let mut sections = Sections::new(Writer { module, bytes: EndianVec::new(LittleEndian), fields: Vec::new() });
    dwarf.write(&mut sections).expect("each entry that is referred to is in the unit");
    let mut written = Vec::new();
    let Ok(()) = sections.for_each_mut(|id, Writer { bytes, fields, .. }| {
        written.push(DebugSection { name: id.name(), bytes: bytes.take(), fields: std::mem::take(fields) });
        Ok::<_, std::convert::Infallible>(())
    });
    written.retain(|section| !section.bytes.is_empty());
    written
}
