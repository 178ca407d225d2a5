//! `.eh_frame`, from which debuggers, profilers and thread cancellation find each function's caller.

use std::collections::HashMap;

use gimli::write::{
    Address, CallFrameInstruction, CommonInformationEntry, EhFrame, EndianVec, FrameDescriptionEntry, FrameTable,
    RelocateWriter, Relocation, RelocationTarget,
};
use gimli::{Encoding, Format, LittleEndian, Register, X86_64};
use rcc_codegen::{Cfi, Referent};
use rcc_ir::SymbolId;

use crate::exception_table::{NEARBY, THROUGH_POINTER};
use crate::section::{Content, Section};

pub(crate) struct UnwindTable {
    pub bytes: Vec<u8>,
    pub pointers: Vec<Pointer>,
}

/// A 32-bit field that holds the distance to a function, its table or a pointer, which lies at `target` in the planned section `section`.
pub(crate) struct Pointer {
    pub offset: u64,
    pub section: usize,
    pub target: i64,
}

struct Writer {
    bytes: EndianVec<LittleEndian>,
    pointers: Vec<Pointer>,
}

impl RelocateWriter for Writer {
    type Writer = EndianVec<LittleEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        let RelocationTarget::Symbol(section) = relocation.target else {
            unreachable!("entries point only to planned sections")
        };
        self.pointers.push(Pointer { offset: relocation.offset as u64, section, target: relocation.addend });
    }
}

/// What holds on entry to every function: the call has just pushed the return address.
fn common_entry() -> CommonInformationEntry {
    let encoding = Encoding { format: Format::Dwarf32, version: 1, address_size: 8 };
    let mut entry = CommonInformationEntry::new(encoding, 1, -8, X86_64::RA);
    entry.fde_address_encoding = NEARBY;
    entry.add_instruction(CallFrameInstruction::Cfa(X86_64::RSP, 8));
    entry.add_instruction(CallFrameInstruction::Offset(X86_64::RA, -8));
    entry
}

/// Where the exception tables and the pointers are.
#[derive(Default)]
struct Addresses {
    tables: HashMap<SymbolId, Address>,
    pointers: HashMap<Referent, Address>,
}

impl Addresses {
    fn find(sections: &[Section]) -> Addresses {
        let mut found = Addresses::default();
        for (index, section) in sections.iter().enumerate() {
            for item in &section.items {
                let address = Address::Symbol { symbol: index, addend: item.offset as i64 };
                match item.content {
                    Content::ExceptionTable(code, _) => _ = found.tables.insert(code.symbol, address),
                    Content::Pointer(pointee) => _ = found.pointers.insert(pointee, address),
                    _ => {}
                }
            }
        }
        found
    }
}

pub(crate) fn table(sections: &[Section]) -> UnwindTable {
    let (mut table, addresses) = (FrameTable::default(), Addresses::find(sections));
    let common = table.add_cie(common_entry());
    for (index, section) in sections.iter().enumerate() {
        for item in &section.items {
            let Content::Code(code) = item.content else { continue };
            let start = Address::Symbol { symbol: index, addend: item.offset as i64 };
            let mut entry = FrameDescriptionEntry::new(start, item.size as u32);
            for &(offset, rule) in &code.cfi {
                let instruction = match rule {
                    Cfi::FrameAddress(reg, distance) => {
                        CallFrameInstruction::Cfa(Register(reg.dwarf_number()), distance)
                    }
                    Cfi::Saved(reg, distance) => CallFrameInstruction::Offset(Register(reg.dwarf_number()), distance),
                };
                entry.add_instruction(offset, instruction);
            }
            let common = code.exceptions.as_ref().map_or(common, |exceptions| {
                let mut with_routine = common_entry();
                with_routine.personality = Some((THROUGH_POINTER, addresses.pointers[&exceptions.personality]));
                with_routine.lsda_encoding = Some(NEARBY);
                entry.lsda = Some(addresses.tables[&code.symbol]);
                table.add_cie(with_routine)
            });
            table.add_fde(common, entry);
        }
    }
    let mut section = EhFrame(Writer { bytes: EndianVec::new(LittleEndian), pointers: Vec::new() });
    table.write_eh_frame(&mut section).expect("every offset is a multiple of 8");
    UnwindTable { bytes: section.0.bytes.into_vec(), pointers: section.0.pointers }
}
