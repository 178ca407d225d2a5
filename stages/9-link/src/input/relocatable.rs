//! Reads a relocatable object: its sections, their relocations, its symbols and its COMDAT groups.

use object::read::elf::{CompressionHeader, FileHeader, SectionHeader, SectionTable, Sym, SymbolTable};
use object::{LittleEndian as LE, SectionIndex, SymbolIndex, elf};

use super::storage::Storage;
use super::{Defect, Elf, Read, Rela};
use crate::message::shown;
use crate::notes::{self, Notes};
use crate::{Options, Strip};

/// The largest alignment that a compiler lets a program ask for.
const LARGEST_ALIGNMENT: u64 = 1 << 28;
/// The psABI's `SHN_X86_64_LCOMMON`: a common symbol of the medium code model.
const LARGE_COMMON: elf::SymbolSection = elf::SymbolSection(0xff02);

/// Sections that speak of one object, and would be untrue or meaningless if those of several were joined.
const NOT_JOINED: [&[u8]; 4] = [b".note.GNU-stack", b".note.gnu.property", b".gnu.warning", b".sframe"];

/// A run of bytes that the linker moves as a whole.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub name: &'a [u8],
    pub kind: elf::SectionType,
    pub flags: elf::SectionFlags,
    pub alignment: u64,
    pub size: u64,
    /// Empty if the section is all zeros.
    pub bytes: &'a [u8],
    pub relocations: &'a [Rela],
}

/// Sections that several objects may each carry a copy of, such as an inline function's. One copy is kept.
pub struct Group<'a> {
    pub signature: &'a [u8],
    pub members: Vec<usize>,
}

/// Where an object says that one of its symbols is.
#[derive(Clone, Copy)]
pub enum Home {
    Elsewhere,
    Section {
        index: usize,
        offset: u64,
    },
    Absolute(u64),
    /// A tentative definition: zeros, unless some object has a real one.
    Common {
        alignment: u64,
    },
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub name: &'a [u8],
    pub home: Home,
    pub size: u64,
    pub kind: elf::SymbolType,
    pub binding: elf::SymbolBind,
    pub visibility: elf::SymbolVisibility,
}

pub struct Relocatable<'a> {
    bytes: &'a [u8],
    sections: SectionTable<'a, Elf>,
    symbols: SymbolTable<'a, Elf>,
}

impl<'a> Relocatable<'a> {
    pub fn parse(bytes: &'a [u8]) -> Read<Self> {
        let sections = Elf::parse(bytes)?.sections(LE, bytes)?;
        Ok(Relocatable { bytes, sections, symbols: sections.symbols(LE, bytes, elf::SHT_SYMTAB)? })
    }

    /// By their index in the file, with `None` for each that has no place in a program.
    pub fn sections(&self, options: &Options, storage: &'a Storage) -> Read<Vec<Option<Section<'a>>>> {
        let mut sections = Vec::with_capacity(self.sections.len());
        for header in self.sections.iter() {
            sections.push(self.section(header, options, storage)?);
        }
        for header in self.sections.iter() {
            let Some((relocations, _)) = header.rela(LE, self.bytes)? else { continue };
            match sections.get_mut(header.info_link(LE).0) {
                Some(Some(section)) if section.relocations.is_empty() => section.relocations = relocations,
                Some(None) => {}
                _ => return Err(Defect::damaged("a table of relocations belongs to no section")),
            }
        }
        Ok(sections)
    }

    fn section(
        &self,
        header: &elf::SectionHeader64<LE>,
        options: &Options,
        storage: &'a Storage,
    ) -> Read<Option<Section<'a>>> {
        let (name, kind, flags) = (self.sections.section_name(LE, header)?, header.sh_type(LE), header.sh_flags(LE));
        if name == b".note.GNU-stack" && flags.contains(elf::SHF_EXECINSTR) && !options.has_executable_stack {
            return Err(Defect::Unfit("needs an executable stack, which only `-z execstack` gives".to_owned()));
        }
        if flags.contains(elf::SHF_EXCLUDE)
            || NOT_JOINED.iter().any(|prefix| name.starts_with(prefix))
            || (options.strip != Strip::Nothing && name.starts_with(b".debug"))
            || !holds_part_of_the_program(name, kind, flags)?
        {
            return Ok(None);
        }
        let (bytes, size, alignment) = match header.compression(LE, self.bytes)? {
            None => (header.data(LE, self.bytes)?, header.sh_size(LE), header.sh_addralign(LE)),
            Some((compression, ..)) => {
                let packed = header.data(LE, self.bytes)?.get(size_of_val(compression)..).unwrap_or_default();
                (storage.keep(inflate(compression, packed)?), compression.ch_size(LE), compression.ch_addralign(LE))
            }
        };
        let alignment = checked_alignment(alignment)?;
        Ok(Some(Section { name, kind, flags, alignment, size, bytes, relocations: &[] }))
    }

    pub fn notes(&self) -> Notes<'a> {
        let section = self.sections.iter().rev().filter(|it| it.sh_flags(LE).contains(elf::SHF_EXCLUDE));
        let mut named = section.filter(|it| self.sections.section_name(LE, it) == Ok(notes::SECTION));
        Notes::new(named.next().and_then(|it| it.data(LE, self.bytes).ok()).unwrap_or_default())
    }

    pub fn groups(&self) -> Read<Vec<Group<'a>>> {
        let mut groups = Vec::new();
        for header in self.sections.iter() {
            let Some((flags, members)) = header.group(LE, self.bytes)? else { continue };
            let members: Vec<usize> = members.iter().map(|member| member.get(LE) as usize).collect();
            if members.iter().any(|&member| member >= self.sections.len()) {
                return Err(Defect::damaged("a group names a section that does not exist"));
            }
            if flags.contains(elf::GRP_COMDAT) {
                groups.push(Group { signature: self.symbol(header.sh_info(LE) as usize)?.name, members });
            }
        }
        Ok(groups)
    }

    /// All but the null symbol, whose index is 0.
    pub fn symbols(&self) -> impl ExactSizeIterator<Item = Read<Entry<'a>>> {
        (1..self.symbols.len()).map(|index| self.symbol(index))
    }

    fn symbol(&self, index: usize) -> Read<Entry<'a>> {
        let symbol = self.symbols.symbol(SymbolIndex(index))?;
        let (mut name, value) = (self.symbols.symbol_name(LE, symbol)?, symbol.st_value(LE));
        let home = match (self.symbols.symbol_section(LE, symbol, SymbolIndex(index))?, symbol.st_shndx(LE)) {
            (Some(SectionIndex(index)), _) => {
                let section = self.sections.section(SectionIndex(index))?;
                if symbol.st_type() == elf::STT_SECTION {
                    name = self.sections.section_name(LE, section)?;
                }
                Home::Section { index, offset: value }
            }
            (None, elf::SHN_UNDEF) => Home::Elsewhere,
            (None, elf::SHN_ABS) => Home::Absolute(value),
            // The marker by which GCC's objects say that they hold nothing but its intermediate code.
            (None, elf::SHN_COMMON) if name == b"__gnu_lto_slim" => return Err(Defect::Intermediate),
            (None, elf::SHN_COMMON | LARGE_COMMON) => Home::Common { alignment: checked_alignment(value)? },
            (None, _) => return Err(Defect::damaged("a symbol lies in a section that does not exist")),
        };
        let (kind, binding, visibility) = (symbol.st_type(), symbol.st_bind(), symbol.st_visibility());
        Ok(Entry { name, home, size: symbol.st_size(LE), kind, binding, visibility })
    }
}

/// Tells code, data and debug information from the object's own bookkeeping.
fn holds_part_of_the_program(name: &[u8], kind: elf::SectionType, flags: elf::SectionFlags) -> Read<bool> {
    match kind {
        elf::SHT_PROGBITS | elf::SHT_NOTE | elf::SHT_X86_64_UNWIND => Ok(true),
        elf::SHT_NOBITS | elf::SHT_PREINIT_ARRAY | elf::SHT_INIT_ARRAY | elf::SHT_FINI_ARRAY => Ok(true),
        elf::SHT_REL | elf::SHT_CREL => Err(Defect::Uses(format!("the form of the relocations in `{}`", shown(name)))),
        _ if flags.contains(elf::SHF_ALLOC) => {
            Err(Defect::Uses(format!("the type {:#x} of the section `{}`", kind.0, shown(name))))
        }
        _ => Ok(false),
    }
}

fn inflate(header: &elf::CompressionHeader64<LE>, packed: &[u8]) -> Read<Vec<u8>> {
    if header.ch_type(LE) != elf::ELFCOMPRESS_ZLIB {
        return Err(Defect::Uses("a section that is compressed with anything but zlib".to_owned()));
    }
    let size = header.ch_size(LE) as usize;
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, size).ok();
    bytes.filter(|bytes| bytes.len() == size).ok_or_else(|| Defect::damaged("a compressed section cannot be unpacked"))
}

pub fn checked_alignment(alignment: u64) -> Read<u64> {
    match alignment {
        0 => Ok(1),
        ..=LARGEST_ALIGNMENT if alignment.is_power_of_two() => Ok(alignment),
        _ => Err(Defect::Damaged(format!("an alignment of {alignment} is not a power of two up to 256 MiB"))),
    }
}
