//! Writes the executable: headers, sections, the symbol table, and the table of sections.

use object::elf;
use object::write::elf::{FileHeader, FileHeaderLayout, SectionHeader};
use sha1_smol::{DIGEST_LENGTH, Sha1};

use super::indirection::STUB_SIZE;
use super::sections::{OutputId, Standard};
use super::segments::FILE_HEADER_SIZE;
use super::{Linked, Strings, WORD, encoder};
use crate::message::Message;
use crate::program::Place;
use crate::{Product, Strip};

/// Pads code. `.init` is pieced together from several objects, and runs straight through the gaps.
const NOP: u8 = 0x90;

/// The hash is taken of the file with this in it.
pub(super) fn blank_build_id() -> Vec<u8> {
    const OWNER: &[u8] = b"GNU\0";
    let header = [OWNER.len() as u32, DIGEST_LENGTH as u32, elf::NT_GNU_BUILD_ID.0].map(u32::to_le_bytes);
    [header.as_flattened(), OWNER, &[0; DIGEST_LENGTH]].concat()
}

/// What follows the laid-out sections in the file.
struct Tail {
    start: u64,
    bytes: Vec<u8>,
    headers: Vec<SectionHeader>,
    names: Strings,
}

impl Tail {
    /// Returns the offset of `bytes` in the file.
    fn append(&mut self, bytes: &[u8]) -> u64 {
        self.bytes.resize(self.bytes.len().next_multiple_of(WORD as usize), 0);
        self.bytes.extend_from_slice(bytes);
        self.start + (self.bytes.len() - bytes.len()) as u64
    }

    fn add_section(&mut self, sh_name: u32, header: SectionHeader, bytes: &[u8]) {
        let sh_offset = self.append(bytes);
        self.headers.push(SectionHeader { sh_name, sh_offset, sh_size: bytes.len() as u64, ..header });
    }
}

impl Linked<'_> {
    pub fn write(&self, errors: &mut Vec<Message>) -> Vec<u8> {
        let (tail, table) = self.tail();
        let mut file = vec![0; tail.start as usize + tail.bytes.len()];
        let headers = self.headers(&table);
        file[..headers.len()].copy_from_slice(&headers);
        for &id in self.layout.present.iter().filter(|&&id| self.outputs[id].kind != elf::SHT_NOBITS) {
            let extent = self.layout.extents[id];
            self.write_section(id, &mut file[extent.offset as usize..][..extent.size as usize], errors);
        }
        file[tail.start as usize..].copy_from_slice(&tail.bytes);
        if self.options.has_build_id {
            let (hash, note) = (Sha1::from(&file).digest().bytes(), self.layout.extents[Standard::BuildId.id()]);
            file[..(note.offset + note.size) as usize].last_chunk_mut().into_iter().for_each(|blank| *blank = hash);
        }
        file
    }

    fn write_section(&self, id: OutputId, bytes: &mut [u8], errors: &mut Vec<Message>) {
        let output = &self.outputs[id];
        if let Some(standard) = Standard::with_id(id).filter(|_| output.generated_size > 0) {
            bytes.copy_from_slice(&self.generate(standard));
        }
        let mut written = output.generated_size as usize;
        for &section in &output.pieces {
            let piece = &self.program.sections[section];
            let start =
                (self.layout.address_of(Place { section, offset: 0 }) - self.layout.extents[id].address) as usize;
            if output.rank.flags().contains(elf::SHF_EXECINSTR) {
                bytes[written..start].fill(NOP);
            }
            written = start + piece.size as usize;
            let bytes = &mut bytes[start..start + piece.bytes.len()];
            bytes.copy_from_slice(piece.bytes);
            self.relocate(section, bytes, errors);
        }
    }

    fn headers(&self, table: &FileHeaderLayout) -> Vec<u8> {
        let symbols = &self.program.symbols;
        let uses_gnu_extensions =
            symbols.iter().any(|(_, symbol)| symbol.is_indirect_function() || symbol.binding == elf::STB_GNU_UNIQUE);
        let header = FileHeader {
            os_abi: if uses_gnu_extensions { elf::ELFOSABI_GNU } else { elf::ELFOSABI_NONE },
            e_type: if self.options.product == Product::Fixed { elf::ET_EXEC } else { elf::ET_DYN },
            e_machine: elf::EM_X86_64,
            e_entry: self
                .options
                .entry()
                .and_then(|name| symbols.find(name.as_bytes()))
                .map_or(0, |entry| self.address(entry)),
            ..FileHeader::default()
        };
        let mut bytes = Vec::new();
        encoder().file_header(&mut bytes, &header, table).expect("only a file with no sections is refused");
        for segment in &self.segments {
            encoder().program_header(&mut bytes, segment);
        }
        bytes
    }

    fn tail(&self) -> (Tail, FileHeaderLayout) {
        let mut names = Strings::new();
        let header = |&id| SectionHeader { sh_name: names.add(self.outputs[id].name), ..self.section_header(id) };
        let headers = self.layout.present.iter().map(header).collect();
        let mut tail = Tail { start: self.layout.file_size.next_multiple_of(WORD), bytes: Vec::new(), headers, names };
        if self.options.strip != Strip::All {
            let symbols = self.symbol_table();
            // Counting the null section and `.symtab` itself.
            let index_of_names = tail.headers.len() as u32 + 2;
            let (symtab, strtab) = (tail.names.add(b".symtab"), tail.names.add(b".strtab"));
            tail.add_section(symtab, encoder().symtab_section_header(index_of_names, symbols.locals), &symbols.entries);
            tail.add_section(strtab, encoder().strtab_section_header(), &symbols.names.bytes);
        }
        let name = tail.names.add(b".shstrtab");
        let names = std::mem::take(&mut tail.names.bytes);
        tail.add_section(name, encoder().strtab_section_header(), &names);

        let last = tail.headers.len() as u32;
        let table = FileHeaderLayout {
            e_phoff: FILE_HEADER_SIZE,
            segment_num: self.segments.len() as u32,
            e_shoff: tail.append(&[]),
            section_num: last + 1,
            shstrtab_index: last,
        };
        encoder().null_section_header(&mut tail.bytes, &table);
        for header in &tail.headers {
            encoder().section_header(&mut tail.bytes, header);
        }
        (tail, table)
    }

    fn section_header(&self, id: OutputId) -> SectionHeader {
        let (output, extent, encoder) = (&self.outputs[id], self.layout.extents[id], encoder());
        let index = |standard: Standard| {
            Some(self.layout.extents[standard.id()]).filter(|it| it.size > 0).map_or(0, |it| it.index)
        };
        let (symbols, strings) = (index(Standard::DynSym), index(Standard::DynStr));
        let (sh_link, sh_info, sh_entsize) = match Standard::with_id(id) {
            Some(Standard::GnuHash) => (symbols, 0, 0),
            Some(Standard::DynSym) => (strings, 1, encoder.sym_size()),
            Some(Standard::Versions) => (symbols, 0, encoder.gnu_versym_size(1)),
            Some(Standard::VersionDefs) => (strings, self.dynamic.definitions.len() as u32, 0),
            Some(Standard::VersionNeeds) => (strings, self.dynamic.versioned_needs().count() as u32, 0),
            Some(Standard::RelaDyn) => (symbols, 0, encoder.rel_size(true)),
            Some(Standard::RelaPlt) => (symbols, index(Standard::GotPlt), encoder.rel_size(true)),
            Some(Standard::Dynamic) => (strings, 0, encoder.dyn_size()),
            Some(Standard::Plt) => (0, 0, STUB_SIZE),
            Some(Standard::PreinitArray | Standard::InitArray | Standard::FiniArray) => (0, 0, WORD),
            Some(Standard::Got | Standard::GotPlt) => (0, 0, WORD),
            _ => (0, 0, 0),
        };
        SectionHeader {
            sh_name: 0,
            sh_type: output.kind,
            sh_flags: output.rank.flags(),
            sh_addr: extent.address,
            sh_offset: extent.offset,
            sh_size: extent.size,
            sh_link,
            sh_info,
            sh_addralign: output.alignment,
            sh_entsize,
        }
    }
}
