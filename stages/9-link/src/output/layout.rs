//! Gives every section an address and a place in the file.
//!
//! A loaded byte's address is its offset in the file, plus a base that is 0 unless the program's place is fixed.

use object::elf;
use rcc_diagnostics::limits;
use rcc_source::Table;

use super::sections::{Output, OutputId, Outputs, Rank, Standard};
use super::segments::room_for_headers;
use crate::Product;
use crate::message::{Fallible, Message, TOO_LARGE, shown};
use crate::program::{Place, Program, SectionId};

pub const PAGE: u64 = 4096;
/// Where the psABI puts a program that cannot move.
const FIXED_BASE: u64 = 0x40_0000;
/// What Linux gives a process on x86-64.
const ADDRESS_SPACE: u64 = 1 << 47;
/// The null section, `.symtab`, `.strtab` and `.shstrtab`.
const SECTIONS_AFTER_LAYOUT: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Extent {
    /// 0 if the section is not loaded.
    pub address: u64,
    pub offset: u64,
    pub size: u64,
    /// In the section table. An empty section is left out of it, and has the index of the one before.
    pub index: u32,
}

impl Extent {
    pub fn end(self) -> u64 {
        self.address + self.size
    }
}

#[derive(Default)]
pub struct Layout {
    pub base: u64,
    pub extents: Table<OutputId, Extent>,
    /// The sections that are not empty, in order.
    pub present: Vec<OutputId>,
    /// Where the last section ends in the file.
    pub file_size: u64,
    pieces: Table<SectionId, u64>,
    /// Where, if `.tdata` were a thread's own block, its thread pointer would point: just past the end.
    pub thread_pointer: u64,
}

impl Layout {
    pub fn new(program: &Program, outputs: &Outputs) -> Fallible<Layout> {
        let order = outputs.in_order();
        let mut layout = Layout::default();
        if outputs.product == Product::Fixed {
            layout.base = order.iter().map(|&id| outputs[id].alignment).fold(FIXED_BASE, u64::max);
        }
        layout.extents.reset(order.len(), Extent::default());
        layout.pieces.reset(program.sections.len(), 0);
        layout.place_sections(&order, program, outputs)?;
        if layout.present.len() + SECTIONS_AFTER_LAYOUT >= elf::SHN_LORESERVE.into() {
            return Err(Message::new(TOO_LARGE, "the program has more than 65,000 differently named sections").into());
        }
        let [data, zeros] = [Standard::ThreadData, Standard::ThreadZeros].map(|it| layout.extents[it.id()]);
        layout.thread_pointer =
            data.address + (zeros.end() - data.address).next_multiple_of(outputs.thread_alignment());
        Ok(layout)
    }

    pub fn address_of(&self, place: Place) -> u64 {
        self.pieces[place.section].wrapping_add(place.offset)
    }

    fn place_sections(&mut self, order: &[OutputId], program: &Program, outputs: &Outputs) -> Fallible<()> {
        let is_filled = |output: &Output| output.generated_size > 0 || !output.pieces.is_empty();
        let notes = order.iter().filter(|&&id| outputs[id].kind == elf::SHT_NOTE && is_filled(&outputs[id])).count();
        let mut next = self.base + room_for_headers(notes);
        let mut previous = Rank::ReadOnly;
        for &id in order {
            let output = &outputs[id];
            // Protection is by the page, so sections that differ in it cannot share one.
            if output.rank.permissions() != previous.permissions() || output.rank.is_relro() != previous.is_relro() {
                next = next.next_multiple_of(PAGE);
            }
            previous = output.rank;
            let alignment = if id == Standard::ThreadData.id() { outputs.thread_alignment() } else { output.alignment };
            let is_loaded = output.rank != Rank::Unloaded;
            let address = if is_loaded { next.next_multiple_of(alignment) } else { 0 };
            let size = self.place_pieces(output, address, program)? - address;
            let offset = match (output.rank, is_loaded) {
                (Rank::Zeros, _) => self.file_size,
                (_, true) => address - self.base,
                (_, false) => self.file_size.next_multiple_of(alignment),
            };
            if size > 0 {
                self.present.push(id);
            }
            if size > 0 && output.kind != elf::SHT_NOBITS {
                self.file_size = offset + size;
            }
            // No thread uses the block in the program itself, so what follows may overlap its zeros.
            if is_loaded && id != Standard::ThreadZeros.id() {
                next = address + size;
            }
            self.extents[id] = Extent { address, offset, size, index: self.present.len().max(1) as u32 };
        }
        if self.file_size >= limits::INITIALIZED_DATA {
            return Err(Message::new(TOO_LARGE, "the program's file would be past the limit of 2 GiB").into());
        }
        Ok(())
    }

    /// Returns where the last piece ends.
    fn place_pieces(&mut self, output: &Output, start: u64, program: &Program) -> Fallible<u64> {
        let mut next = start + output.generated_size;
        for &id in &output.pieces {
            let piece = &program.sections[id];
            self.pieces[id] = next.next_multiple_of(piece.alignment);
            next = self.pieces[id].saturating_add(piece.size);
            if next > ADDRESS_SPACE {
                let (section, object) = (shown(piece.name), &program.object_of(id).name);
                let text = format!("`{section}` of `{object}` takes the program past the 128 TiB that a process has");
                return Err(Message::new(TOO_LARGE, text).into());
            }
        }
        Ok(next)
    }
}
