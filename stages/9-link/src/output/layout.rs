//! Gives every section an address, and groups the sections into the segments that the kernel maps.
//!
//! Addresses count from wherever the program is loaded. A loaded byte's offset in the file is the same number.

use object::LittleEndian as LE;
use object::elf::{self, ProgramFlags, ProgramType};
use object::write::elf::ProgramHeader;
use rcc_diagnostics::limits;
use rcc_source::Table;

use super::sections::{Output, OutputId, Outputs, Rank, Standard};
use crate::message::{Fallible, Message, TOO_LARGE, shown};
use crate::program::{Place, Program, SectionId};

pub const FILE_HEADER_SIZE: u64 = size_of::<elf::FileHeader64<LE>>() as u64;
const PROGRAM_HEADER_SIZE: u64 = size_of::<elf::ProgramHeader64<LE>>() as u64;
const PAGE: u64 = 4096;
/// What Linux gives a process on x86-64.
const ADDRESS_SPACE: u64 = 1 << 47;
/// Four to load, and one each for the headers, the loader, `.dynamic`, TLS, unwinding, the stack and RELRO.
const SEGMENTS_BESIDES_NOTES: usize = 11;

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
    pub extents: Table<OutputId, Extent>,
    /// The sections that are not empty, in order.
    pub present: Vec<OutputId>,
    pub segments: Vec<ProgramHeader>,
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
        layout.extents.reset(order.len(), Extent::default());
        layout.pieces.reset(program.sections.len(), 0);
        layout.place_sections(&order, program, outputs)?;
        if layout.present.len() + 4 >= elf::SHN_LORESERVE.into() {
            return Err(Message::new(TOO_LARGE, "the program has more than 65,000 differently named sections").into());
        }
        layout.make_segments(outputs);
        Ok(layout)
    }

    pub fn address_of(&self, place: Place) -> u64 {
        self.pieces[place.section].wrapping_add(place.offset)
    }

    fn place_sections(&mut self, order: &[OutputId], program: &Program, outputs: &Outputs) -> Fallible<()> {
        let notes = order.iter().filter(|&&id| outputs[id].kind == elf::SHT_NOTE).count();
        let mut next = FILE_HEADER_SIZE + (SEGMENTS_BESIDES_NOTES + notes) as u64 * PROGRAM_HEADER_SIZE;
        let mut previous = Rank::ReadOnly;
        for &id in order {
            let output = &outputs[id];
            if protection(output.rank) != protection(previous) {
                next = next.next_multiple_of(PAGE);
            }
            previous = output.rank;
            let alignment = if id == Standard::ThreadData.id() { thread_alignment(outputs) } else { output.alignment };
            let is_loaded = output.rank != Rank::Unloaded;
            let address = if is_loaded { next.next_multiple_of(alignment) } else { 0 };
            let size = self.place_pieces(output, address, program)? - address;
            let offset = match (output.rank, is_loaded) {
                (Rank::Zeros, _) => self.file_size,
                (_, true) => address,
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

    fn make_segments(&mut self, outputs: &Outputs) {
        let present = &self.present;
        let of = |kind, wanted: &dyn Fn(OutputId) -> bool| {
            let members: Vec<OutputId> = present.iter().copied().filter(|&id| wanted(id)).collect();
            self.segment(kind, &members, outputs)
        };
        let only = |kind, standard: Standard| of(kind, &|id| id == standard.id());
        let loaded = present.iter().copied().filter(|&id| outputs[id].rank != Rank::Unloaded);
        let mapped: Vec<OutputId> = loaded.filter(|&id| id != Standard::ThreadZeros.id()).collect();

        let mut segments = Vec::from_iter(only(elf::PT_INTERP, Standard::Interp));
        for run in mapped.chunk_by(|&a, &b| permissions(outputs[a].rank) == permissions(outputs[b].rank)) {
            segments.extend(self.segment(elf::PT_LOAD, run, outputs).map(|load| {
                let load = ProgramHeader { p_align: load.p_align.max(PAGE), ..load };
                if load.p_flags == elf::PF_R { starting_at(load, 0) } else { load }
            }));
        }
        segments.extend(only(elf::PT_DYNAMIC, Standard::Dynamic));
        for &note in mapped.iter().filter(|&&id| outputs[id].kind == elf::SHT_NOTE) {
            segments.extend(self.segment(elf::PT_NOTE, &[note], outputs));
        }
        let threads = of(elf::PT_TLS, &|id| outputs[id].rank == Rank::ThreadLocal).map(|segment| {
            let block = starting_at(segment, self.extents[Standard::ThreadData.id()].address);
            let p_filesz = self.extents[Standard::ThreadData.id()].size;
            ProgramHeader { p_flags: elf::PF_R, p_align: thread_alignment(outputs), p_filesz, ..block }
        });
        let thread_pointer = threads.as_ref().map_or(0, |it| it.p_vaddr + it.p_memsz.next_multiple_of(it.p_align));
        segments.extend(threads);
        segments.extend(only(elf::PT_GNU_EH_FRAME, Standard::EhFrameHdr));
        segments.push(header(elf::PT_GNU_STACK, elf::PF_R | elf::PF_W, 0, 0, 16));
        let relro = of(elf::PT_GNU_RELRO, &|id| is_relro(outputs[id].rank) && id != Standard::ThreadZeros.id());
        segments.extend(relro.map(|relro| {
            let p_memsz = (relro.p_vaddr + relro.p_memsz).next_multiple_of(PAGE) - relro.p_vaddr;
            ProgramHeader { p_flags: elf::PF_R, p_memsz, p_align: 1, ..relro }
        }));
        let table_size = (segments.len() as u64 + 1) * PROGRAM_HEADER_SIZE;
        segments.insert(0, header(elf::PT_PHDR, elf::PF_R, FILE_HEADER_SIZE, table_size, 8));
        (self.segments, self.thread_pointer) = (segments, thread_pointer);
    }

    /// The segment that reaches over `members`, if there are any.
    fn segment(&self, kind: ProgramType, members: &[OutputId], outputs: &Outputs) -> Option<ProgramHeader> {
        let (&first, &last) = (members.first()?, members.last()?);
        let start = self.extents[first].address;
        let last_in_file = members.iter().rfind(|&&id| outputs[id].kind != elf::SHT_NOBITS);
        let alignment = members.iter().map(|&id| outputs[id].alignment).max()?;
        Some(ProgramHeader {
            p_filesz: last_in_file.map_or(0, |&id| self.extents[id].end() - start),
            ..header(kind, permissions(outputs[first].rank), start, self.extents[last].end() - start, alignment)
        })
    }
}

fn header(p_type: ProgramType, p_flags: ProgramFlags, at: u64, size: u64, p_align: u64) -> ProgramHeader {
    ProgramHeader { p_type, p_flags, p_offset: at, p_vaddr: at, p_paddr: at, p_filesz: size, p_memsz: size, p_align }
}

/// Stretches `segment` back to `start`.
fn starting_at(segment: ProgramHeader, start: u64) -> ProgramHeader {
    let gain = segment.p_vaddr - start;
    let stretched = header(segment.p_type, segment.p_flags, start, segment.p_memsz + gain, segment.p_align);
    ProgramHeader { p_filesz: segment.p_filesz + gain, ..stretched }
}

fn permissions(rank: Rank) -> ProgramFlags {
    match (rank.is_writable(), rank.flags().contains(elf::SHF_EXECINSTR)) {
        (false, false) => elf::PF_R,
        (false, true) => elf::PF_R | elf::PF_X,
        (true, false) => elf::PF_R | elf::PF_W,
        (true, true) => elf::PF_R | elf::PF_W | elf::PF_X,
    }
}

fn is_relro(rank: Rank) -> bool {
    matches!(rank, Rank::ThreadLocal | Rank::Relro)
}

/// Protection is by the page, so sections that differ in it cannot share one.
fn protection(rank: Rank) -> (ProgramFlags, bool) {
    (permissions(rank), is_relro(rank))
}

fn thread_alignment(outputs: &Outputs) -> u64 {
    outputs[Standard::ThreadData.id()].alignment.max(outputs[Standard::ThreadZeros.id()].alignment)
}
