//! Decides, once every input is read, which symbols can be seen from outside and which are left to the loader.

use foldhash::HashMap;
use object::elf;

use crate::input::storage::Storage;
use crate::input::version_script::{Verdict, Version, VersionScript};
use crate::message::{BAD_REFERENCE, Fallible, Message, shown};
use crate::program::{LibraryId, Program};
use crate::symbol::{Definition, Demand, Symbol, SymbolId, split_version};
use crate::{Exports, Loader, Options, OwnSymbols, Product};

/// Why one of the program's symbols can be seen from outside.
#[derive(Clone, Copy)]
pub enum Exposure {
    UsedBy(LibraryId),
    /// The library defines it too, and the program's is used in its place.
    Overrides(LibraryId),
    Requested,
    /// A library exports all that is not hidden.
    NotHidden,
}

#[derive(Default)]
pub struct Scope<'a> {
    /// What the objects say with `name@@VERSION`.
    pub default_versions: HashMap<SymbolId, &'a [u8]>,
    /// Those that this link defines.
    pub versions: Vec<Version>,
    /// For each definition that has a version, its position among those.
    pub version_of: HashMap<SymbolId, usize>,
    /// For each symbol that some library imports, the first that does.
    users: HashMap<SymbolId, LibraryId>,
    listed: VersionScript,
}

pub fn decide(program: &mut Program, options: &Options, storage: &Storage) -> Fallible<()> {
    let script = VersionScript::read(&options.version_scripts, storage)?;
    program.scope.listed = VersionScript::read(&options.dynamic_lists, storage)?;
    for id in program.symbols.ids() {
        let symbol = &program.symbols[id];
        let (is_hidden, is_left_open) = match symbol.definition {
            _ if symbol.is_private() => continue,
            Definition::Undefined if options.loader == Loader::None => (true, false),
            Definition::Undefined => {
                let may_stay = options.allows(options.undefined) && split_version(symbol.name).1.is_none();
                (false, may_stay && symbol.demand == Demand::Strong)
            }
            Definition::Section { section, .. } => {
                let is_replaceable = is_replaceable(symbol, &program.scope.listed, options);
                (program.object_of(section).is_hidden || is_made_local(program, id, &script, options)?, is_replaceable)
            }
            Definition::Absolute { .. } => (is_made_local(program, id, &script, options)?, false),
            _ => continue,
        };
        let symbol = &mut program.symbols[id];
        symbol.is_left_open = is_left_open && !is_hidden;
        if is_hidden && (symbol.demand < Demand::Strong || !symbol.is_undefined()) {
            symbol.visibility = elf::STV_HIDDEN;
        }
    }
    (program.scope.versions, program.scope.users) = (script.versions, users_among_libraries(program));
    Ok(())
}

/// Also gives the symbol its version. One in its own name counts more than the script's lists.
fn is_made_local(program: &mut Program, id: SymbolId, script: &VersionScript, options: &Options) -> Fallible<bool> {
    if options.version_scripts.is_empty() && options.product != Product::Library {
        return Ok(false);
    }
    let (name, own_version) = split_version(program.symbols[id].name);
    let verdict = match own_version.or(program.scope.default_versions.get(&id).copied()) {
        Some(version) if !version.is_empty() => {
            let position = script.versions.iter().position(|it| it.name.as_bytes() == version).ok_or_else(|| {
                let text = format!("`{}` has the version `{}`, which is not defined", shown(name), shown(version));
                Message::new(BAD_REFERENCE, text).help("`-Wl,--version-script=FILE` defines versions")
            })?;
            Some(Verdict::Global(Some(position)))
        }
        _ => script.verdict(name),
    };
    if let Some(Verdict::Global(Some(position))) = verdict {
        program.scope.version_of.insert(id, position);
    }
    Ok(verdict == Some(Verdict::Local))
}

/// The loader takes the first definition that it meets, and it meets the program's before any library's.
fn is_replaceable(symbol: &Symbol, listed: &VersionScript, options: &Options) -> bool {
    let by_kind = || match options.own_symbols {
        OwnSymbols::Replaceable => options.dynamic_lists.is_empty(),
        OwnSymbols::FunctionsBound => !matches!(symbol.kind, elf::STT_FUNC | elf::STT_GNU_IFUNC),
        OwnSymbols::Bound => false,
    };
    options.product == Product::Library
        && symbol.visibility == elf::STV_DEFAULT
        && (by_kind() || listed.verdict(symbol.name).is_some())
}

fn users_among_libraries(program: &Program) -> HashMap<SymbolId, LibraryId> {
    let mut users = HashMap::default();
    for (id, library) in program.loaded_libraries() {
        for symbol in library.shared.imports().filter_map(|import| program.symbols.find(import.name)) {
            users.entry(symbol).or_insert(id);
        }
    }
    users
}

impl Program<'_> {
    /// `None` if the definition `id` is not exported.
    pub fn exposure(&self, id: SymbolId, options: &Options) -> Option<Exposure> {
        let symbol = &self.symbols[id];
        if symbol.is_private() || options.loader == Loader::None {
            return None;
        }
        let rival = || self.loaded_libraries().find(|(_, it)| it.shared.find(symbol.name).is_some());
        let is_listed = || !options.dynamic_lists.is_empty() && self.scope.listed.verdict(symbol.name).is_some();
        (options.product == Product::Library)
            .then_some(Exposure::NotHidden)
            .or_else(|| self.scope.users.get(&id).copied().map(Exposure::UsedBy))
            .or_else(|| rival().map(|(library, _)| Exposure::Overrides(library)))
            .or_else(|| (options.exports == Exports::All || is_listed()).then_some(Exposure::Requested))
    }
}
