//! Program headers: the view of the file that the kernel and the loader take, which knows nothing of sections.

use object::LittleEndian as LE;
use object::elf::{self, ProgramFlags, ProgramType};
use object::write::elf::ProgramHeader;

use super::layout::{Layout, PAGE};
use super::sections::{OutputId, Outputs, Rank, Standard};
use crate::Options;

pub const FILE_HEADER_SIZE: u64 = size_of::<elf::FileHeader64<LE>>() as u64;
const PROGRAM_HEADER_SIZE: u64 = size_of::<elf::ProgramHeader64<LE>>() as u64;
/// Four to load, and one each for the headers, the loader, `.dynamic`, TLS, unwinding, the stack and RELRO.
const SEGMENTS_BESIDES_NOTES: usize = 11;

/// The room to leave at the start of the file, before it is known which sections are empty.
pub fn room_for_headers(notes: usize) -> u64 {
    FILE_HEADER_SIZE + (SEGMENTS_BESIDES_NOTES + notes) as u64 * PROGRAM_HEADER_SIZE
}

pub struct Segments<'l> {
    layout: &'l Layout,
    outputs: &'l Outputs<'l>,
    /// The sections that take up memory, in order.
    mapped: Vec<OutputId>,
}

impl<'l> Segments<'l> {
    pub fn new(layout: &'l Layout, outputs: &'l Outputs) -> Self {
        let is_mapped = |&id: &OutputId| outputs[id].rank != Rank::Unloaded && id != Standard::ThreadZeros.id();
        Segments { layout, outputs, mapped: layout.present.iter().copied().filter(is_mapped).collect() }
    }

    /// The gABI wants the first two before any that is loaded.
    pub fn all(&self, options: &Options) -> Vec<ProgramHeader> {
        let notes = self.mapped.iter().filter(|&&id| self.outputs[id].kind == elf::SHT_NOTE);
        let mut segments = Vec::from_iter(self.only(elf::PT_INTERP, Standard::Interp));
        segments.extend(self.loads());
        segments.extend(self.only(elf::PT_DYNAMIC, Standard::Dynamic));
        segments.extend(notes.filter_map(|&note| self.over(elf::PT_NOTE, &[note])));
        segments.extend(self.thread_block());
        segments.extend(self.only(elf::PT_GNU_EH_FRAME, Standard::EhFrameHdr));
        let stack = if options.has_executable_stack { Rank::WritableCode } else { Rank::Data };
        segments.push(ProgramHeader {
            p_vaddr: 0,
            p_paddr: 0,
            ..self.header(elf::PT_GNU_STACK, stack.permissions(), self.layout.base, 0, 16)
        });
        segments.extend(self.relro());
        let table_size = (segments.len() as u64 + 1) * PROGRAM_HEADER_SIZE;
        segments.insert(0, self.header(elf::PT_PHDR, elf::PF_R, self.layout.base + FILE_HEADER_SIZE, table_size, 8));
        segments
    }

    /// One for each run of sections with the same permissions. The first takes in the headers too.
    fn loads(&self) -> impl Iterator<Item = ProgramHeader> {
        let runs =
            self.mapped.chunk_by(|&a, &b| self.outputs[a].rank.permissions() == self.outputs[b].rank.permissions());
        runs.filter_map(|run| self.over(elf::PT_LOAD, run)).enumerate().map(|(index, load)| {
            let load = ProgramHeader { p_align: load.p_align.max(PAGE), ..load };
            if index == 0 {
                self.header(load.p_type, load.p_flags, self.layout.base, load.p_offset + load.p_memsz, load.p_align)
            } else {
                load
            }
        })
    }

    fn thread_block(&self) -> Option<ProgramHeader> {
        let [data, zeros] = [Standard::ThreadData, Standard::ThreadZeros].map(|it| self.layout.extents[it.id()]);
        let block = self.header(
            elf::PT_TLS,
            elf::PF_R,
            data.address,
            zeros.end() - data.address,
            self.outputs.thread_alignment(),
        );
        (block.p_memsz > 0).then_some(ProgramHeader { p_filesz: data.size, ..block })
    }

    /// The loader protects whole pages only, so this reaches to the end of its last.
    fn relro(&self) -> Option<ProgramHeader> {
        let members: Vec<OutputId> =
            self.mapped.iter().copied().filter(|&id| self.outputs[id].rank.is_relro()).collect();
        let relro = self.over(elf::PT_GNU_RELRO, &members)?;
        let p_memsz = (relro.p_vaddr + relro.p_memsz).next_multiple_of(PAGE) - relro.p_vaddr;
        Some(ProgramHeader { p_flags: elf::PF_R, p_memsz, p_align: 1, ..relro })
    }

    fn only(&self, kind: ProgramType, section: Standard) -> Option<ProgramHeader> {
        self.over(kind, &[section.id()]).filter(|segment| segment.p_memsz > 0)
    }

    /// The segment that reaches over `members`, if there are any.
    fn over(&self, kind: ProgramType, members: &[OutputId]) -> Option<ProgramHeader> {
        let (outputs, extents) = (self.outputs, &self.layout.extents);
        let (&first, &last) = (members.first()?, members.last()?);
        let start = extents[first].address;
        let last_in_file = members.iter().rfind(|&&id| outputs[id].kind != elf::SHT_NOBITS);
        let alignment = members.iter().map(|&id| outputs[id].alignment).max()?;
        Some(ProgramHeader {
            p_filesz: last_in_file.map_or(0, |&id| extents[id].end() - start),
            ..self.header(kind, outputs[first].rank.permissions(), start, extents[last].end() - start, alignment)
        })
    }

    fn header(&self, p_type: ProgramType, p_flags: ProgramFlags, at: u64, size: u64, p_align: u64) -> ProgramHeader {
        let p_offset = at - self.layout.base;
        ProgramHeader { p_type, p_flags, p_offset, p_vaddr: at, p_paddr: at, p_filesz: size, p_memsz: size, p_align }
    }
}
