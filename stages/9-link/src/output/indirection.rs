//! The ways round an address that is not known until the program runs.
//!
//! Code is never changed after the link, so that processes can share it. It reads such an address from a slot of the
//! global offset table (GOT), or calls a stub in the procedure linkage table (PLT) that does.

use foldhash::HashMap;
use object::elf::{self, RelocationType};
use object::write::elf::Rel;
use rcc_source::{Id, Table};

use super::sections::Standard;
use super::thread_lookup::FROM_DESCRIPTOR;
use super::{Linked, WORD, encoder};
use crate::program::Place;
use crate::symbol::{Definition, SymbolId, Symbols};
use crate::{Loader, Product};

rcc_source::id! { pub struct StubId; }
rcc_source::id! { pub struct SlotId; }

pub const STUB_SIZE: u64 = 16;
/// Where in a stub the part begins that runs on the first call only.
const AFTER_JUMP: u64 = 6;
/// `.got.plt` starts with the address of `.dynamic`, then the loader's record of the program and its lookup routine.
const RESERVED_SLOTS: u64 = 3;

/// What a slot of the GOT holds for its symbol.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holds {
    Address,
    /// A thread-local's distance from the thread pointer.
    ThreadOffset,
    /// The number of the module whose block a thread-local lies in. With the next slot, `__tls_get_addr`'s argument.
    Module,
    OffsetInBlock,
    /// A function that finds a thread-local. Its argument is in the next slot.
    Descriptor,
    DescriptorArgument,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub symbol: SymbolId,
    pub holds: Holds,
}

pub struct Stub {
    pub symbol: SymbolId,
    /// Whether its address stands for the function's, in the program and in every library, so that pointers to the
    /// function compare equal.
    pub is_canonical: bool,
}

/// A word in the program's data that the loader must write.
pub struct Pointer {
    pub place: Place,
    pub symbol: SymbolId,
    pub addend: i64,
}

#[derive(Default)]
pub struct Indirections {
    pub slots: Table<SlotId, Slot>,
    pub stubs: Table<StubId, Stub>,
    pub pointers: Vec<Pointer>,
    /// The variables that are copied out of shared libraries, without their aliases.
    pub copies: Vec<SymbolId>,
    slot_ids: HashMap<Slot, SlotId>,
    stub_ids: HashMap<SymbolId, StubId>,
}

impl Indirections {
    pub fn add_slot(&mut self, slot: Slot) {
        self.slot_ids.entry(slot).or_insert_with(|| {
            let id = self.slots.push(slot);
            match slot.holds {
                Holds::Module => _ = self.slots.push(Slot { holds: Holds::OffsetInBlock, ..slot }),
                Holds::Descriptor => _ = self.slots.push(Slot { holds: Holds::DescriptorArgument, ..slot }),
                _ => {}
            }
            id
        });
    }

    pub fn add_stub(&mut self, symbol: SymbolId) -> &mut Stub {
        let id = self.stub_ids.entry(symbol).or_insert_with(|| self.stubs.push(Stub { symbol, is_canonical: false }));
        &mut self.stubs[*id]
    }

    pub fn slot_of(&self, slot: Slot) -> Option<SlotId> {
        self.slot_ids.get(&slot).copied()
    }

    pub fn stub_of(&self, symbol: SymbolId) -> Option<StubId> {
        self.stub_ids.get(&symbol).copied()
    }
}

/// Who gives a slot its value.
pub enum Filling {
    Linker(u64),
    /// The loader, which looks the symbol up.
    Lookup(RelocationType),
    /// The loader, which starts from this value.
    Adjustment(RelocationType, u64),
}

impl Linked<'_> {
    pub fn address_of_slot(&self, slot: SlotId) -> u64 {
        self.start(Standard::Got) + slot.index() as u64 * WORD
    }

    pub fn address_of_stub(&self, stub: StubId) -> u64 {
        self.start(Standard::Plt) + (stub.index() as u64 + 1) * STUB_SIZE
    }

    pub fn address_of_stubs_slot(&self, stub: StubId) -> u64 {
        self.start(Standard::GotPlt) + (stub.index() as u64 + RESERVED_SLOTS) * WORD
    }

    pub fn filling(&self, Slot { symbol: id, holds }: Slot) -> Filling {
        let symbol = &self.program.symbols[id];
        // See `thread_lookup`.
        let is_static = self.options.loader == Loader::None;
        let from_thread_pointer = || match id {
            Symbols::NULL => self.start(Standard::ThreadData).wrapping_sub(self.layout.thread_pointer),
            _ => self.offset_from_thread_pointer(id),
        };
        match (holds, symbol.is_looked_up()) {
            (Holds::Module, _) if is_static => Filling::Linker(1),
            (Holds::OffsetInBlock | Holds::DescriptorArgument, _) if is_static => {
                Filling::Linker(from_thread_pointer())
            }
            (Holds::Descriptor, _) if is_static && let Some(symbol) = self.program.symbols.find(FROM_DESCRIPTOR) => {
                self.filling(Slot { symbol, holds: Holds::Address })
            }
            (Holds::DescriptorArgument, _) => Filling::Linker(0),
            (Holds::Address, true) => Filling::Lookup(elf::R_X86_64_GLOB_DAT),
            (Holds::ThreadOffset, true) => Filling::Lookup(elf::R_X86_64_TPOFF64),
            (Holds::Module, true) => Filling::Lookup(elf::R_X86_64_DTPMOD64),
            (Holds::OffsetInBlock, true) => Filling::Lookup(elf::R_X86_64_DTPOFF64),
            (Holds::Descriptor, true) => Filling::Lookup(elf::R_X86_64_TLSDESC),
            (Holds::Address, false) => match symbol.definition {
                Definition::Absolute { .. } | Definition::Undefined => Filling::Linker(self.address(id)),
                _ if self.options.product == Product::Fixed => Filling::Linker(self.address(id)),
                _ => Filling::Adjustment(elf::R_X86_64_RELATIVE, self.address(id)),
            },
            (Holds::ThreadOffset, false) if self.options.product == Product::Library => {
                Filling::Adjustment(elf::R_X86_64_TPOFF64, self.offset_in_block(id))
            }
            (Holds::ThreadOffset, false) => Filling::Linker(self.offset_from_thread_pointer(id)),
            (Holds::Module, false) => Filling::Adjustment(elf::R_X86_64_DTPMOD64, 0),
            (Holds::OffsetInBlock, false) if id == Symbols::NULL => Filling::Linker(0),
            (Holds::OffsetInBlock, false) => Filling::Linker(self.offset_in_block(id)),
            (Holds::Descriptor, false) => Filling::Adjustment(elf::R_X86_64_TLSDESC, self.offset_in_block(id)),
        }
    }

    pub(super) fn got(&self) -> Vec<u8> {
        let value = |&slot| match self.filling(slot) {
            Filling::Linker(value) | Filling::Adjustment(_, value) => value,
            Filling::Lookup(_) => 0,
        };
        self.indirections.slots.rows().iter().map(value).flat_map(u64::to_le_bytes).collect()
    }

    /// `.rela.dyn`: all that the loader does before the program starts.
    pub(super) fn loader_relocations(&self) -> Vec<u8> {
        let slots = self
            .indirections
            .slots
            .iter()
            .map(|(id, &slot)| self.relocation(self.address_of_slot(id), self.filling(slot), slot.symbol, 0));
        let pointers = self.indirections.pointers.iter().map(|&Pointer { place, symbol, addend }| {
            let filling = match self.program.symbols[symbol].is_looked_up() {
                true => Filling::Lookup(elf::R_X86_64_64),
                false => Filling::Adjustment(elf::R_X86_64_RELATIVE, self.address(symbol)),
            };
            self.relocation(self.layout.address_of(place), filling, symbol, addend)
        });
        let copy = |&symbol| self.relocation(self.address(symbol), Filling::Lookup(elf::R_X86_64_COPY), symbol, 0);
        encode(pointers.chain(slots).chain(self.indirections.copies.iter().map(copy)))
    }

    /// `.rela.plt`: which function each stub's slot is for.
    pub(super) fn plt_relocations(&self) -> Vec<u8> {
        encode(self.indirections.stubs.iter().map(|(id, &Stub { symbol, .. })| {
            let filling = match self.program.symbols[symbol].is_looked_up() {
                true => Filling::Lookup(elf::R_X86_64_JUMP_SLOT),
                false => Filling::Adjustment(elf::R_X86_64_IRELATIVE, self.address_of_definition(symbol)),
            };
            self.relocation(self.address_of_stubs_slot(id), filling, symbol, 0)
        }))
    }

    fn relocation(&self, r_offset: u64, filling: Filling, symbol: SymbolId, addend: i64) -> Option<Rel> {
        let (r_type, r_sym, value) = match filling {
            Filling::Linker(_) => return None,
            Filling::Lookup(kind) => (kind, self.dynamic.index_of(symbol), 0),
            Filling::Adjustment(kind, value) => (kind, 0, value),
        };
        Some(Rel { r_offset, r_sym, r_type, r_addend: addend.wrapping_add_unsigned(value) })
    }

    /// Each slot first points back into its own stub, which then asks the loader for the function.
    pub(super) fn plt_slots(&self) -> Vec<u8> {
        let slots = self.indirections.stubs.ids().map(|stub| self.address_of_stub(stub) + AFTER_JUMP);
        [self.start(Standard::Dynamic), 0, 0].into_iter().chain(slots).flat_map(u64::to_le_bytes).collect()
    }

    /// The code is the psABI's, from "Procedure Linkage Table".
    pub(super) fn plt(&self) -> Vec<u8> {
        const PUSH_FROM: &[u8] = &[0xff, 0x35];
        const JUMP_THROUGH: &[u8] = &[0xff, 0x25];
        const JUMP: &[u8] = &[0xe9];
        const PUSH: u8 = 0x68;
        const FOUR_BYTE_NOP: [u8; 4] = [0x0f, 0x1f, 0x40, 0x00];

        let (start, slots) = (self.start(Standard::Plt), self.start(Standard::GotPlt));
        let reach = |code: &mut Vec<u8>, opcode: &[u8], target: u64| {
            code.extend(opcode);
            let next_instruction = start + code.len() as u64 + 4;
            code.extend((target.wrapping_sub(next_instruction) as u32).to_le_bytes());
        };
        let mut code = Vec::new();
        if !self.indirections.stubs.is_empty() {
            reach(&mut code, PUSH_FROM, slots + WORD);
            reach(&mut code, JUMP_THROUGH, slots + 2 * WORD);
            code.extend(FOUR_BYTE_NOP);
        }
        for stub in self.indirections.stubs.ids() {
            reach(&mut code, JUMP_THROUGH, self.address_of_stubs_slot(stub));
            code.push(PUSH);
            code.extend((stub.index() as u32).to_le_bytes());
            reach(&mut code, JUMP, start);
        }
        code
    }
}

fn encode(relocations: impl Iterator<Item = Option<Rel>>) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(relocations.size_hint().0 * encoder().rel_size(true) as usize);
    for relocation in relocations.flatten() {
        encoder().relocation(&mut bytes, true, &relocation);
    }
    bytes
}
