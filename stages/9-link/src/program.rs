//! Everything that went into the link: objects, their sections, libraries and symbols.

use std::cell::OnceCell;
use std::ops::Deref;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use object::{LittleEndian as LE, elf};
use rcc_source::{Origin, Table};

use crate::Origins;
use crate::input::Rela;
use crate::input::archive::Archive;
use crate::input::relocatable::Section;
use crate::input::shared::Shared;
use crate::message::{Site, shown, shown_path, shown_symbol};
use crate::notes::Notes;
use crate::resolve::scope::Scope;
use crate::symbol::{Definition, SymbolId, Symbols, Wanter};

rcc_source::id! { pub struct ObjectId; }
rcc_source::id! { pub struct SectionId; }
rcc_source::id! { pub struct LibraryId; }
rcc_source::id! { pub struct ArchiveId; }

/// Views fold what the system owns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    User,
    System,
}

#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub owner: Owner,
}

impl File {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The user knows their files by the paths that they typed, and the system's by name alone.
    pub fn name(&self) -> String {
        match (self.owner, self.path.file_name()) {
            (Owner::System, Some(name)) => shown(name.as_bytes()),
            _ => shown_path(&self.path),
        }
    }
}

pub struct Object<'a> {
    pub name: String,
    pub owner: Owner,
    pub origins: Option<Origins<'a>>,
    pub notes: Notes<'a>,
    /// By their index in the object's own symbol table.
    pub symbols: Vec<SymbolId>,
    /// `--exclude-libs` names its archive.
    pub is_hidden: bool,
}

impl Object<'_> {
    pub fn new(name: String, owner: Owner) -> Self {
        Object { name, owner, origins: None, notes: Notes::default(), symbols: Vec::new(), is_hidden: false }
    }
}

pub struct InputSection<'a> {
    /// The object that it comes from or, if the linker made it, the one that it was made for.
    pub object: ObjectId,
    /// In that object's section table. `None` if the linker made it.
    pub index: Option<u32>,
    pub contents: Section<'a>,
}

impl<'a> Deref for InputSection<'a> {
    type Target = Section<'a>;

    fn deref(&self) -> &Section<'a> {
        &self.contents
    }
}

/// Whether a shared library will be there at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Unused,
    /// The program asks for it.
    Needed,
    /// Only another library does.
    Indirect,
}

pub struct Library<'a> {
    pub file: File,
    /// What the loader is asked for.
    pub soname: &'a [u8],
    pub standing: Standing,
    pub shared: Shared<'a>,
}

pub struct InputArchive<'a> {
    pub file: File,
    pub contents: Archive<'a>,
}

/// One byte of an input section.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub section: SectionId,
    pub offset: u64,
}

pub struct Program<'a> {
    pub objects: Table<ObjectId, Object<'a>>,
    /// Those that were not discarded, in the order of the command line.
    pub sections: Table<SectionId, InputSection<'a>>,
    pub archives: Table<ArchiveId, InputArchive<'a>>,
    pub libraries: Table<LibraryId, Library<'a>>,
    /// In the order in which the loader will search them.
    pub needed: Vec<LibraryId>,
    pub symbols: Symbols<'a>,
    pub scope: Scope<'a>,
    /// Functions and variables in order of place. Only errors and views ask for it.
    named_places: OnceCell<Vec<(Place, SymbolId)>>,
}

impl<'a> Program<'a> {
    pub fn new() -> Self {
        Program {
            objects: Table::default(),
            sections: Table::default(),
            archives: Table::default(),
            libraries: Table::default(),
            needed: Vec::new(),
            symbols: Symbols::new(),
            scope: Scope::default(),
            named_places: OnceCell::new(),
        }
    }

    /// Adds a section of `size` zeros on behalf of `object`.
    pub fn reserve(&mut self, object: ObjectId, name: &'a [u8], size: u64, alignment: u64) -> SectionId {
        let (kind, flags) = (elf::SHT_NOBITS, elf::SHF_ALLOC | elf::SHF_WRITE);
        let contents = Section { name, kind, flags, alignment, size, bytes: &[], relocations: &[] };
        self.sections.push(InputSection { object, index: None, contents })
    }

    /// Those that will be there at run time.
    pub fn loaded_libraries(&self) -> impl Iterator<Item = (LibraryId, &Library<'a>)> {
        self.libraries.iter().filter(|(_, library)| library.standing != Standing::Unused)
    }

    pub fn object_of(&self, section: SectionId) -> &Object<'a> {
        &self.objects[self.sections[section].object]
    }

    /// The symbol that a relocation in `section` names.
    pub fn target_of(&self, section: SectionId, relocation: &Rela) -> Option<SymbolId> {
        self.object_of(section).symbols.get(relocation.r_sym(LE, false) as usize).copied()
    }

    pub fn name_of(&self, symbol: SymbolId) -> String {
        shown_symbol(self.symbols[symbol].name)
    }

    pub fn name_of_wanter(&self, wanter: Wanter) -> String {
        match wanter {
            Wanter::Object(object) => self.objects[object].name.clone(),
            Wanter::Library(library) => self.libraries[library].file.name(),
            Wanter::CommandLine => "the command line".to_owned(),
        }
    }

    /// The file that `definition` comes from.
    pub fn name_of_definer(&self, definition: Definition) -> String {
        match definition {
            Definition::Section { section, .. } => self.object_of(section).name.clone(),
            Definition::Absolute { object, .. } | Definition::Common { object, .. } => {
                self.objects[object].name.clone()
            }
            Definition::Shared { library, .. } => self.libraries[library].file.name(),
            Definition::Boundary(_) => "the linker".to_owned(),
            Definition::Undefined | Definition::Discarded => "nowhere".to_owned(),
        }
    }

    pub fn origin_at(&self, place: Place) -> Option<Origin> {
        let index = self.sections[place.section].index?;
        self.object_of(place.section).origins?(index as usize, place.offset)
    }

    pub fn origin_of(&self, definition: Definition) -> Option<Origin> {
        match definition {
            Definition::Section { section, offset } => self.origin_at(Place { section, offset }),
            _ => None,
        }
    }

    /// Where the relocation at `place` uses `symbol`, or else where its object first does.
    pub fn site_of_use(&self, place: Place, symbol: SymbolId) -> Option<Site> {
        let noted = || self.object_of(place.section).notes.place_of(self.symbols[symbol].name);
        self.origin_at(place).map(Site::Compiled).or_else(|| noted().map(Site::Noted))
    }

    pub fn site_of(&self, symbol: SymbolId) -> Option<Site> {
        self.site_of_definition(self.symbols[symbol].definition, self.symbols[symbol].name)
    }

    pub fn site_of_definition(&self, definition: Definition, name: &[u8]) -> Option<Site> {
        let Definition::Section { .. } = definition else { return None };
        self.origin_of(definition).map(Site::Compiled).or_else(|| self.noted_line(definition, name).map(Site::Noted))
    }

    pub fn noted_line(&self, definition: Definition, name: &[u8]) -> Option<crate::notes::SourceLine> {
        let Definition::Section { section, .. } = definition else { return None };
        self.object_of(section).notes.place_of(name)
    }

    /// The functions and variables that start in `section`, in order.
    pub fn symbols_in(&self, section: SectionId) -> &[(Place, SymbolId)] {
        let all = self.named_places.get_or_init(|| {
            let named = self.symbols.iter().filter(|(_, symbol)| symbol.size > 0 && symbol.kind != elf::STT_SECTION);
            let placed = named.filter_map(|(id, symbol)| match symbol.definition {
                Definition::Section { section, offset } => Some((Place { section, offset }, id)),
                _ => None,
            });
            let mut all: Vec<_> = placed.collect();
            all.sort_unstable();
            all
        });
        let start = all.partition_point(|(place, _)| place.section < section);
        &all[start..all.partition_point(|(place, _)| place.section <= section)]
    }

    /// The function or variable that `place` lies within.
    pub fn symbol_around(&self, place: Place) -> Option<SymbolId> {
        let symbols = self.symbols_in(place.section);
        let &(start, symbol) = symbols[..symbols.partition_point(|&(start, _)| start <= place)].last()?;
        (place.offset - start.offset < self.symbols[symbol].size).then_some(symbol)
    }

    /// Such as "`main` in `hello.o`".
    pub fn describe(&self, place: Place) -> String {
        let within = self.symbol_around(place).map_or(self.sections[place.section].name, |id| self.symbols[id].name);
        format!("`{}` in `{}`", shown_symbol(within), self.object_of(place.section).name)
    }
}
