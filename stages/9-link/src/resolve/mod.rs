//! Symbol resolution: one pass over the inputs, left to right, with a set of symbols that are still undefined.
//!
//! An object is always taken. A library contributes only what is undefined when the pass reaches it, which is why
//! `-lm` belongs after the code that calls `sqrt`.

mod archives;
mod assigned;
mod causes;
mod definitions;
pub mod history;
pub mod inline;
pub mod libraries;
mod name;
mod objects;
pub mod scope;
mod search;
pub mod undefined;
pub mod unused;

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use foldhash::{HashMap, HashSet};

use self::history::{History, Visit};
use self::objects::KeptGroup;
use self::search::{Opened, Preference, Search};
use crate::input::archive::Archive;
use crate::input::script::Script;
use crate::input::shared::Shared;
use crate::input::storage::Storage;
use crate::input::{Defect, Format, identify};
use crate::message::{BAD_INPUT, Fallible, Message, UNBALANCED_SWITCH};
use crate::program::{ArchiveId, File, InputArchive, LibraryId, ObjectId, Program};
use crate::symbol::{SymbolId, Wanter};
use crate::{Input, Loader, Options, Switch};

/// What the switches so far have set.
#[derive(Clone, Copy)]
struct Mode {
    is_as_needed: bool,
    is_whole_archive: bool,
    preference: Preference,
}

/// A library, which a group may visit again.
#[derive(Clone, Copy)]
enum Searchable {
    Archive(ArchiveId),
    Shared(LibraryId),
}

/// What is in force at the input that the pass has reached. Each list has its innermost last.
struct Position {
    mode: Mode,
    saved_modes: Vec<Mode>,
    open_groups: Vec<Vec<Searchable>>,
    open_scripts: Vec<File>,
}

impl Position {
    fn at_start(options: &Options) -> Position {
        let preference = if options.loader == Loader::None { Preference::ArchivesOnly } else { Preference::Shared };
        let mode = Mode { is_as_needed: true, is_whole_archive: false, preference };
        Position { mode, saved_modes: Vec::new(), open_groups: Vec::new(), open_scripts: Vec::new() }
    }
}

pub struct Resolver<'a> {
    pub program: Program<'a>,
    pub history: History<'a>,
    /// Those that do not stop the pass.
    pub errors: Vec<Message>,
    pub options: &'a Options,
    pub storage: &'a Storage,
    search: Search<'a>,
    /// Every symbol that a library could still help with, and some that have been defined since.
    pending: Vec<SymbolId>,
    groups: HashMap<&'a [u8], KeptGroup>,
    members_taken: HashSet<usize>,
    /// For each `--defsym`, its symbol and the object that stands for it.
    assigned: Vec<(SymbolId, ObjectId)>,
    /// A library that is named twice is read once.
    libraries_read: HashMap<PathBuf, Searchable>,
    position: Position,
}

impl<'a> Resolver<'a> {
    pub fn new(options: &'a Options, storage: &'a Storage, history: History<'a>) -> Self {
        Resolver {
            program: Program::new(),
            history,
            errors: Vec::new(),
            options,
            storage,
            search: Search::new(options, storage),
            pending: Vec::new(),
            groups: HashMap::default(),
            members_taken: HashSet::default(),
            assigned: Vec::new(),
            libraries_read: HashMap::default(),
            position: Position::at_start(options),
        }
    }

    /// Starts with the undefined set `wanted`, and reads every input.
    pub fn resolve(&mut self, wanted: impl Iterator<Item = &'a [u8]>, inputs: &[Input<'a>]) -> Fallible<()> {
        self.history.begin_own();
        for name in wanted {
            let symbol = self.program.symbols.intern(name);
            self.want(symbol, Wanter::CommandLine);
        }
        self.add_all(inputs)?;
        while let Some(group) = self.position.open_groups.pop() {
            self.close_group(group)?;
        }
        self.history.begin_own();
        self.bind_weak_references();
        self.yield_commons_to_libraries();
        self.allocate_commons();
        Ok(())
    }

    fn add_all(&mut self, inputs: &[Input<'a>]) -> Fallible<()> {
        inputs.iter().try_for_each(|input| match input {
            Input::Object(object) => self.add_memory_object(object),
            Input::Switch(switch) => self.switch(*switch),
            Input::ForCxx(inputs) if self.program.symbols.iter().any(|(_, it)| it.is_of_cxx()) => self.add_all(inputs),
            Input::ForCxx(_) => Ok(()),
            Input::File(path) => {
                let opened = self.search.file(path, self.position.open_scripts.last())?;
                self.add_file(opened, path)
            }
            Input::Library(name) => {
                let opened = self.search.library(name, self.position.mode.preference)?;
                let name = PathBuf::from(opened.file.path.file_name().unwrap_or_default());
                self.add_file(opened, &name)
            }
        })
    }

    /// The loader will be asked for a shared library `as_named`, unless it has a name of its own.
    fn add_file(&mut self, Opened { file, bytes }: Opened<'a>, as_named: &Path) -> Fallible<()> {
        if let Some(&library) = self.libraries_read.get(&file.path) {
            return self.add_library(library);
        }
        let blame = |defect: Defect| defect.in_file(&file.name());
        let library = match identify(bytes).map_err(blame)? {
            Format::Relocatable => return self.add_object_file(&file, bytes),
            Format::Text => return self.add_script(Script::parse(bytes).map_err(blame)?, file),
            Format::Archive => {
                let contents = Archive::parse(bytes).map_err(blame)?;
                Searchable::Archive(self.program.archives.push(InputArchive { file: file.clone(), contents }))
            }
            Format::Shared if self.options.loader == Loader::None => {
                return Err(blame(Defect::Unfit("is a shared library, and `-static` takes none".to_owned())).into());
            }
            Format::Shared => {
                let shared = Shared::parse(bytes).map_err(blame)?;
                Searchable::Shared(self.enrol_shared(file.clone(), shared, as_named.as_os_str().as_bytes()))
            }
        };
        self.libraries_read.insert(file.path, library);
        self.add_library(library)
    }

    fn add_library(&mut self, library: Searchable) -> Fallible<()> {
        if let Some(group) = self.position.open_groups.last_mut() {
            group.push(library);
        }
        match library {
            Searchable::Archive(archive) if self.position.mode.is_whole_archive => self.take_whole_archive(archive),
            Searchable::Shared(library) if !self.position.mode.is_as_needed => {
                self.need(library);
                Ok(())
            }
            _ => self.consult(library),
        }
    }

    fn add_script(&mut self, script: Script, file: File) -> Fallible<()> {
        const DEEPEST: usize = 16;
        if self.position.open_scripts.len() == DEEPEST {
            let text = format!("the linker script `{}` names itself, or lies {DEEPEST} scripts deep", file.name());
            return Err(Message::new(BAD_INPUT, text).into());
        }
        self.history.begin(Visit::Script, file.owner, || file.name());
        self.search.add_folders(script.folders);
        self.position.open_scripts.push(file);
        self.history.depth += 1;
        self.add_all(&script.inputs)?;
        self.history.depth -= 1;
        self.position.open_scripts.pop();
        Ok(())
    }

    fn switch(&mut self, switch: Switch) -> Fallible<()> {
        let unbalanced = |end, start| Message::new(UNBALANCED_SWITCH, format!("`{end}` has no `{start}` before it"));
        match switch {
            Switch::AsNeeded | Switch::NoAsNeeded => self.position.mode.is_as_needed = switch == Switch::AsNeeded,
            Switch::WholeArchive | Switch::NoWholeArchive => {
                self.position.mode.is_whole_archive = switch == Switch::WholeArchive;
            }
            Switch::ArchivesOnly => self.position.mode.preference = Preference::ArchivesOnly,
            Switch::PreferShared => self.position.mode.preference = Preference::Shared,
            Switch::PushState => self.position.saved_modes.push(self.position.mode),
            Switch::PopState => {
                self.position.mode =
                    self.position.saved_modes.pop().ok_or_else(|| unbalanced("--pop-state", "--push-state"))?;
            }
            Switch::StartGroup => self.position.open_groups.push(Vec::new()),
            Switch::EndGroup => {
                let group =
                    self.position.open_groups.pop().ok_or_else(|| unbalanced("--end-group", "--start-group"))?;
                self.close_group(group)?;
            }
        }
        Ok(())
    }

    /// Libraries in a group may use each other in circles, so they are consulted until a round adds nothing.
    fn close_group(&mut self, group: Vec<Searchable>) -> Fallible<()> {
        let taken = |program: &Program| program.objects.len() + program.needed.len();
        loop {
            let before_round = taken(&self.program);
            for &library in &group {
                let before = taken(&self.program);
                self.consult(library)?;
                if taken(&self.program) == before {
                    self.history.forget_last();
                }
            }
            if taken(&self.program) == before_round {
                break;
            }
        }
        if let Some(outer) = self.position.open_groups.last_mut() {
            outer.extend(group);
        }
        Ok(())
    }
}
