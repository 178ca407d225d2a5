//! Reads a shared library. Symbols are found as the loader finds them, through the library's own hash table, so a
//! link costs the same whether the library has ten symbols or ten thousand.

use object::read::elf::{
    FileHeader, GnuHashTable, HashTable, SectionHeader, SectionTable, Sym, SymbolTable, Version, VersionTable,
};
use object::{LittleEndian as LE, SectionIndex, SymbolIndex, elf};

use super::relocatable::checked_alignment;
use super::{Defect, Elf, Read, finished_program};
use crate::symbol::split_version;

enum Lookup<'a> {
    Gnu(GnuHashTable<'a, Elf>),
    SystemV(HashTable<'a, Elf>),
}

pub struct Shared<'a> {
    sections: SectionTable<'a, Elf>,
    symbols: SymbolTable<'a, Elf>,
    versions: VersionTable<'a, Elf>,
    lookup: Lookup<'a>,
    /// The name by which programs ask the loader for it.
    pub soname: Option<&'a [u8]>,
    /// The libraries that it asks for in turn, and the folders in which it expects them.
    pub dependencies: Vec<&'a [u8]>,
    pub run_path: &'a [u8],
}

/// A symbol that a library defines.
#[derive(Clone, Copy)]
pub struct Export<'a> {
    pub index: u32,
    pub entry: &'a elf::Sym64<LE>,
}

/// A symbol that a library uses and does not define.
pub struct Import<'a> {
    pub name: &'a [u8],
    /// Neither weak nor tied by its version to a library that the loader will bring along.
    pub is_open: bool,
}

/// The part of a library in which one of its symbols lies.
pub struct Surroundings {
    pub alignment: u64,
    pub is_code: bool,
    pub is_constant: bool,
    pub is_zeros: bool,
}

impl<'a> Shared<'a> {
    pub fn parse(bytes: &'a [u8]) -> Read<Self> {
        let sections = Elf::parse(bytes)?.sections(LE, bytes)?;
        let lookup = match sections.gnu_hash(LE, bytes)? {
            Some((table, _)) => Lookup::Gnu(table),
            None => {
                let table = sections.hash(LE, bytes)?;
                Lookup::SystemV(table.ok_or_else(|| Defect::damaged("it has no section with a hash table"))?.0)
            }
        };
        let symbols = sections.symbols(LE, bytes, elf::SHT_DYNSYM)?;
        let versions = sections.versions(LE, bytes)?.unwrap_or_default();
        let mut shared =
            Shared { sections, symbols, versions, lookup, soname: None, dependencies: Vec::new(), run_path: &[] };
        let dynamic = sections.dynamic_table(LE, bytes)?;
        for entry in dynamic.iter() {
            match entry.tag {
                elf::DT_SONAME => shared.soname = Some(dynamic.string(entry)?),
                elf::DT_NEEDED => shared.dependencies.push(dynamic.string(entry)?),
                elf::DT_RUNPATH | elf::DT_RPATH => shared.run_path = dynamic.string(entry)?,
                elf::DT_FLAGS_1 if entry.val & elf::DF_1_PIE.0 != 0 => return Err(finished_program()),
                _ => {}
            }
        }
        Ok(shared)
    }

    /// Finds the default version of `name`, or the one that a name such as `memcpy@GLIBC_2.2.5` asks for.
    pub fn find(&self, name: &[u8]) -> Option<Export<'a>> {
        let (name, version) = match split_version(name) {
            (name, Some(version)) => (name, Some(self.version_named(version)?)),
            (name, None) => (name, None),
        };
        let (index, entry) = match &self.lookup {
            Lookup::Gnu(table) => table.find(LE, name, elf::gnu_hash(name), version, &self.symbols, &self.versions),
            Lookup::SystemV(table) => table.find(LE, name, elf::hash(name), version, &self.symbols, &self.versions),
        }?;
        (!entry.is_undefined(LE) && entry.st_bind() != elf::STB_LOCAL)
            .then_some(Export { index: index.0 as u32, entry })
    }

    fn version_named(&self, name: &[u8]) -> Option<&Version<'a>> {
        let indices = elf::VER_NDX_GLOBAL.0 + 1..=elf::VERSYM_VERSION;
        let mut versions = indices.map_while(|index| self.versions.version(elf::VersionIndex(index)).ok()?);
        versions.find(|version| version.name() == name)
    }

    pub fn version_of(&self, index: u32) -> Option<&'a [u8]> {
        let version = self.versions.version_index(LE, SymbolIndex(index as usize));
        Some(self.versions.version(version.index()).ok()??.name())
    }

    /// A GNU hash table covers only the end of the symbol table, and so the imports all lie before that.
    pub fn imports(&self) -> impl Iterator<Item = Import<'a>> {
        let count = match &self.lookup {
            Lookup::Gnu(table) if table.symbol_table_length(LE).is_some() => table.symbol_base() as usize,
            _ => self.symbols.len(),
        };
        let undefined = self.symbols.enumerate().take(count).skip(1).filter(|(_, entry)| entry.is_undefined(LE));
        undefined.filter_map(|(index, entry)| {
            let is_open = !entry.is_weak() && self.version_of(index.0 as u32).is_none();
            Some(Import { name: self.symbols.symbol_name(LE, entry).ok()?, is_open })
        })
    }

    /// The variables that the library defines, each with its name.
    pub fn variables(&self, is_wanted: impl Fn(u64) -> bool) -> impl Iterator<Item = (&'a [u8], Export<'a>)> {
        let variables = self.symbols.iter().filter(|entry| entry.st_type() == elf::STT_OBJECT);
        variables.filter(move |entry| is_wanted(entry.st_value(LE))).filter_map(|entry| {
            let name = self.symbols.symbol_name(LE, entry).ok()?;
            self.find(name).filter(|found| std::ptr::eq(found.entry, entry)).map(|found| (name, found))
        })
    }

    pub fn surroundings(&self, export: Export) -> Read<Surroundings> {
        let section = self.sections.section(SectionIndex(export.entry.st_shndx(LE).0.into()))?;
        let flags = section.sh_flags(LE);
        Ok(Surroundings {
            alignment: checked_alignment(section.sh_addralign(LE))?,
            is_zeros: section.sh_type(LE) == elf::SHT_NOBITS,
            is_code: flags.contains(elf::SHF_EXECINSTR),
            is_constant: !flags.contains(elf::SHF_WRITE) || self.sections.section_name(LE, section)? == b".data.rel.ro",
        })
    }
}
