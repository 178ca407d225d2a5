//! The undefined set, and what shared libraries take out of it when the pass reaches them.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use object::read::elf::Sym;
use object::{LittleEndian as LE, elf};

use super::definitions::COMMON_GIVES_WAY;
use super::history::{Event, Visit};
use super::search::Opened;
use super::{Resolver, Searchable};
use crate::input::shared::Shared;
use crate::input::{Format, identify, loader};
use crate::message::Fallible;
use crate::program::{File, Library, LibraryId, Standing};
use crate::symbol::{Definition, Demand, Symbol, SymbolId, Wanter};

/// Whether every library that the loader will bring along was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dependencies {
    AllFound,
    SomeUnknown,
}

impl<'a> Resolver<'a> {
    /// Adds `id` to the undefined set, unless an object or a needed library so far defines it.
    pub(super) fn want(&mut self, id: SymbolId, wanter: Wanter) {
        let symbol = &mut self.program.symbols[id];
        if symbol.is_undefined() && symbol.wanted_by.is_none() {
            symbol.wanted_by = Some(wanter);
            if !self.bind_to_needed(id) {
                self.pending.push(id);
            }
        }
        self.history.record(match self.program.symbols[id].definition {
            Definition::Undefined => Event::Wants(id),
            definition => Event::Finds(id, definition),
        });
    }

    pub(super) fn consult(&mut self, library: Searchable) -> Fallible<()> {
        let symbols = &self.program.symbols;
        self.pending.retain(|&id| matches!(symbols[id].definition, Definition::Undefined | Definition::Common { .. }));
        match library {
            Searchable::Archive(archive) => return self.search_archive(archive),
            Searchable::Shared(library) if self.is_needed(library) => self.need(library),
            Searchable::Shared(library) => {
                let file = &self.program.libraries[library].file;
                self.history.begin(Visit::UnusedLibrary, file.owner, || file.name());
            }
        }
        Ok(())
    }

    /// The loader loads one library of each name, however many paths lead to it.
    pub(super) fn enrol_shared(&mut self, file: File, shared: Shared<'a>, as_named: &[u8]) -> LibraryId {
        let soname = shared.soname.unwrap_or_else(|| self.storage.keep(as_named.to_vec()));
        let known = self.library_named(soname);
        known.unwrap_or_else(|| {
            self.program.libraries.push(Library { file, soname, standing: Standing::Unused, shared })
        })
    }

    fn library_named(&self, soname: &[u8]) -> Option<LibraryId> {
        self.program.libraries.iter().find(|(_, library)| library.soname == soname).map(|(id, _)| id)
    }

    /// `--as-needed`: whether it defines what the program wants, or what a library wants that does not ask for it.
    fn is_needed(&self, id: LibraryId) -> bool {
        let library = &self.program.libraries[id];
        let counts = |&symbol: &SymbolId| {
            let symbol = &self.program.symbols[symbol];
            let comes_anyway = matches!(symbol.wanted_by, Some(Wanter::Library(wanter))
                if symbol.demand < Demand::Strong
                    && self.program.libraries[wanter].shared.dependencies.contains(&library.soname));
            symbol.is_imported() && !comes_anyway && library.shared.find(symbol.name).is_some()
        };
        library.standing == Standing::Needed || self.pending.iter().any(counts)
    }

    pub(super) fn need(&mut self, id: LibraryId) {
        let library = &mut self.program.libraries[id];
        self.history.begin(Visit::NeededLibrary, library.file.owner, || library.file.name());
        if std::mem::replace(&mut library.standing, Standing::Needed) == Standing::Needed {
            return;
        }
        let open: Vec<_> = library.shared.imports().filter(|import| import.is_open).collect();
        self.program.needed.push(id);
        for index in 0..self.pending.len() {
            let symbol = self.pending[index];
            if self.bind(symbol, id) {
                self.history.record(Event::Defines(symbol, self.program.symbols[symbol].definition));
            }
        }
        for import in open {
            let symbol = self.program.symbols.intern(import.name);
            self.want(symbol, Wanter::Library(id));
        }
    }

    /// Defines an undefined symbol by `library`, if that has it.
    fn bind(&mut self, id: SymbolId, library: LibraryId) -> bool {
        let symbol = &mut self.program.symbols[id];
        let is_open = symbol.is_undefined() && !symbol.is_private();
        let Some(export) = is_open.then(|| self.program.libraries[library].shared.find(symbol.name)).flatten() else {
            return false;
        };
        symbol.definition = Definition::Shared { library, export, copy: None };
        symbol.size = export.entry.st_size(LE);
        symbol.kind = match export.entry.st_type() {
            elf::STT_GNU_IFUNC => elf::STT_FUNC,
            kind => kind,
        };
        true
    }

    fn bind_to_needed(&mut self, id: SymbolId) -> bool {
        (0..self.program.needed.len()).any(|index| self.bind(id, self.program.needed[index]))
    }

    /// A weak reference takes no member and makes no library needed, but uses a library that is there anyway.
    pub(super) fn bind_weak_references(&mut self) {
        for id in self.program.symbols.ids() {
            if self.program.symbols[id].demand == Demand::Weak {
                self.bind_to_needed(id);
            }
        }
    }

    /// A common symbol, such as an old header's `int optind;`, gives way to a library's initialized variable.
    pub(super) fn yield_commons_to_libraries(&mut self) {
        for id in self.pending.clone() {
            let common = self.program.symbols[id];
            let Definition::Common { .. } = common.definition else { continue };
            let is_initialized_in = |&library: &LibraryId| {
                let shared = &self.program.libraries[library].shared;
                shared.find(common.name).is_some_and(|export| {
                    let is_variable = export.entry.st_type() == elf::STT_OBJECT && !export.entry.is_weak();
                    is_variable && shared.surroundings(export).is_ok_and(|around| !around.is_zeros)
                })
            };
            if let Some(library) = self.program.needed.iter().copied().find(is_initialized_in)
                && !common.is_private()
            {
                self.program.symbols[id] =
                    Symbol { definition: Definition::Undefined, demand: Demand::Strong, ..common };
                self.bind(id, library);
                let (winner, reason) = (self.program.symbols[id].definition, COMMON_GIVES_WAY);
                self.history.record(Event::Chooses { symbol: id, winner, loser: common.definition, reason });
            }
        }
    }

    /// Opens the libraries that the needed ones ask for in turn, since those too may use the program's symbols.
    pub fn open_dependencies(&mut self) -> Dependencies {
        let mut outcome = Dependencies::AllFound;
        let mut unvisited = self.program.needed.clone();
        while let Some(asker) = unvisited.pop() {
            for name in self.program.libraries[asker].shared.dependencies.clone() {
                match self.library_named(name).or_else(|| self.open_dependency(name, asker)) {
                    Some(id) if self.program.libraries[id].standing == Standing::Unused => {
                        self.program.libraries[id].standing = Standing::Indirect;
                        unvisited.push(id);
                    }
                    Some(_) => {}
                    None => outcome = Dependencies::SomeUnknown,
                }
            }
        }
        outcome
    }

    fn open_dependency(&mut self, name: &[u8], asker: LibraryId) -> Option<LibraryId> {
        let asker = &self.program.libraries[asker];
        let path = loader::find(name, asker.shared.run_path, asker.file.folder())
            .or_else(|| loader::find(name, &self.options.joined_run_path(), &self.options.program_folder))
            .map_or_else(|| asker.file.folder().join(OsStr::from_bytes(name)), |found| found.path);
        let Opened { file, bytes } = self.search.open(path).ok()??;
        let shared = Shared::parse(bytes).ok().filter(|_| matches!(identify(bytes), Ok(Format::Shared)))?;
        Some(self.enrol_shared(file, shared, name))
    }
}
