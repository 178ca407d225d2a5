//! The symbols of the whole program: one for each global name, and one for each object's local.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::HashTable;
use object::elf;
use rcc_source::{Seeded, Table};

use crate::input::shared::Export;
use crate::output::boundary::Boundary;
use crate::program::{LibraryId, ObjectId, SectionId};

rcc_source::id! { pub struct SymbolId; }

/// What a symbol stands for.
#[derive(Clone, Copy)]
pub enum Definition<'a> {
    Undefined,
    Section {
        section: SectionId,
        offset: u64,
    },
    Absolute {
        object: ObjectId,
        value: u64,
    },
    /// Only while inputs are still being read; then it gets a section.
    Common {
        object: ObjectId,
        alignment: u64,
    },
    /// In a shared library. Code that expects a variable close by makes the program hold a `copy` of it.
    Shared {
        library: LibraryId,
        export: Export<'a>,
        copy: Option<SectionId>,
    },
    /// Made by the linker.
    Boundary(Boundary),
    /// In a section that was left out.
    Discarded,
}

/// How much the program's own code needs a symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Demand {
    None,
    /// If nothing defines it, its address is null.
    Weak,
    Strong,
}

/// Who cannot do without a symbol.
#[derive(Clone, Copy)]
pub enum Wanter {
    Object(ObjectId),
    Library(LibraryId),
    CommandLine,
}

#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    pub name: &'a [u8],
    pub definition: Definition<'a>,
    pub size: u64,
    pub kind: elf::SymbolType,
    pub binding: elf::SymbolBind,
    pub visibility: elf::SymbolVisibility,
    pub demand: Demand,
    /// The first who wanted it while it was undefined.
    pub wanted_by: Option<Wanter>,
    /// Whether the loader decides what it means, although this link has its own definition of it, or has none.
    pub is_left_open: bool,
}

impl<'a> Symbol<'a> {
    pub fn undefined(name: &'a [u8]) -> Self {
        Symbol {
            name,
            definition: Definition::Undefined,
            size: 0,
            kind: elf::STT_NOTYPE,
            binding: elf::STB_GLOBAL,
            visibility: elf::STV_DEFAULT,
            demand: Demand::None,
            wanted_by: None,
            is_left_open: false,
        }
    }

    pub fn is_undefined(&self) -> bool {
        matches!(self.definition, Definition::Undefined)
    }

    /// Whether it shows that an object was compiled from C++: it is mangled, belongs to C++'s runtime, or names the source.
    pub fn is_of_cxx(&self) -> bool {
        const IN_LIBC: [&[u8]; 2] = [b"__cxa_atexit", b"__cxa_finalize"];
        if self.kind == elf::STT_FILE {
            return [".cpp", ".cc", ".cxx", ".c++", ".C"].iter().any(|suffix| self.name.ends_with(suffix.as_bytes()));
        }
        let has_prefix = || ["_Z", "__cxa_", "__gxx_"].iter().any(|prefix| self.name.starts_with(prefix.as_bytes()));
        has_prefix() && !IN_LIBC.contains(&self.name)
    }

    pub fn is_local(&self) -> bool {
        self.binding == elf::STB_LOCAL
    }

    /// Whether it is the program's own affair, which no shared library sees or supplies.
    pub fn is_private(&self) -> bool {
        self.is_local() || matches!(self.visibility, elf::STV_HIDDEN | elf::STV_INTERNAL)
    }

    /// Whether the loader finds its address. A weak symbol that is undefined now may turn up then.
    pub fn is_imported(&self) -> bool {
        matches!(self.definition, Definition::Shared { .. } | Definition::Undefined) && !self.is_private()
    }

    pub fn is_looked_up(&self) -> bool {
        self.is_left_open || self.is_imported()
    }

    /// Whether it is a function of the program's own whose code is chosen at start-up, by running its resolver.
    pub fn is_indirect_function(&self) -> bool {
        self.kind == elf::STT_GNU_IFUNC && !self.is_left_open && matches!(self.definition, Definition::Section { .. })
    }
}

pub struct Symbols<'a> {
    all: Table<SymbolId, Symbol<'a>>,
    globals: HashTable<SymbolId>,
}

impl<'a> Symbols<'a> {
    /// What a relocation with no symbol refers to.
    pub const NULL: SymbolId = SymbolId::at(0);

    pub fn new() -> Self {
        let null = Symbol { binding: elf::STB_LOCAL, ..Symbol::undefined(b"") };
        Symbols { all: vec![null].into(), globals: HashTable::new() }
    }

    pub fn add_local(&mut self, symbol: Symbol<'a>) -> SymbolId {
        self.all.push(symbol)
    }

    pub fn find(&self, name: &[u8]) -> Option<SymbolId> {
        self.globals.find(hash(name), |&id| self.all[id].name == name).copied()
    }

    /// The global of this name, which is undefined if it is new.
    pub fn intern(&mut self, name: &'a [u8]) -> SymbolId {
        self.find(name).unwrap_or_else(|| {
            let id = self.all.push(Symbol::undefined(name));
            self.globals.insert_unique(hash(name), id, |&id| hash(self.all[id].name));
            id
        })
    }

    pub fn ids(&self) -> impl Iterator<Item = SymbolId> + use<'a> {
        self.all.ids().skip(1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (SymbolId, &Symbol<'a>)> {
        self.all.iter().skip(1)
    }
}

impl<'a> Index<SymbolId> for Symbols<'a> {
    type Output = Symbol<'a>;

    fn index(&self, id: SymbolId) -> &Symbol<'a> {
        &self.all[id]
    }
}

impl IndexMut<SymbolId> for Symbols<'_> {
    fn index_mut(&mut self, id: SymbolId) -> &mut Self::Output {
        &mut self.all[id]
    }
}

/// What stands before the first `@` of a name, and what after.
pub fn split_version(name: &[u8]) -> (&[u8], Option<&[u8]>) {
    memchr::memchr(b'@', name).map_or((name, None), |at| (&name[..at], Some(&name[at + 1..])))
}

pub fn hash(name: &[u8]) -> u64 {
    Seeded.hash_one(name)
}
