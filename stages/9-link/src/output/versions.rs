//! Symbol versions: those that this file needs of its libraries, and those that it defines.

use object::elf;
use object::write::elf::{Verdef, Vernaux, Verneed};

use super::dynamic_symbols::DynamicSymbols;
use super::{Linked, Strings, encoder};
use crate::Options;
use crate::program::{LibraryId, Program};
use crate::symbol::{Definition, SymbolId, split_version};

const UNVERSIONED: u16 = elf::VER_NDX_GLOBAL.0;
/// Marks a version that only those get who ask for it by name.
const NOT_THE_DEFAULT: u16 = 0x8000;

/// A library that the program asks for, and the versions of it that the program was linked against.
pub struct Need<'a> {
    pub library: LibraryId,
    pub(super) name: u32,
    pub versions: Vec<(&'a [u8], Vernaux)>,
}

pub struct VersionDefinition {
    entry: Verdef,
    parents: Vec<u32>,
}

/// If there are any, the first stands for the file itself.
pub fn definitions(program: &Program, options: &Options, strings: &mut Strings) -> Vec<VersionDefinition> {
    let versions = &program.scope.versions;
    let own_name = options.soname.as_ref().map_or(&b"a.out"[..], |name| name.as_encoded_bytes());
    let file = (!versions.is_empty()).then_some((own_name, &[][..], elf::VER_FLG_BASE));
    let others = versions.iter().map(|it| (it.name.as_bytes(), &it.parents[..], elf::VersionFlags(0)));
    let define = |((name, parents, flags), index): ((_, &[String], _), _)| VersionDefinition {
        entry: Verdef {
            version: elf::VER_DEF_CURRENT,
            flags,
            index: elf::VersionIndex(index),
            aux_count: 1 + parents.len() as u16,
            name: strings.add(name),
            hash: elf::hash(name),
        },
        parents: parents.iter().map(|parent| strings.add(parent.as_bytes())).collect(),
    };
    file.into_iter().chain(others).zip(UNVERSIONED..NOT_THE_DEFAULT).map(define).collect()
}

impl<'a> DynamicSymbols<'a> {
    /// Ties an import to the version that it has today, so that a later library can add another beside it.
    pub(super) fn version_of(&mut self, id: SymbolId, program: &Program<'a>) -> u16 {
        let symbol = &program.symbols[id];
        if let Some(&position) = program.scope.version_of.get(&id) {
            let mark = if split_version(symbol.name).1.is_some() { NOT_THE_DEFAULT } else { 0 };
            return (position as u16).wrapping_add(UNVERSIONED + 1) | mark;
        }
        let Definition::Shared { library, export, .. } = symbol.definition else { return UNVERSIONED };
        let so_far: usize =
            self.needs.iter().map(|need| need.versions.len()).sum::<usize>() + program.scope.versions.len();
        let need = self.needs.iter_mut().find(|need| need.library == library);
        let (Some(need), Some(name)) = (need, program.libraries[library].shared.version_of(export.index)) else {
            return UNVERSIONED;
        };
        if let Some((_, known)) = need.versions.iter().find(|(known, _)| *known == name) {
            return known.index.0;
        }
        let index = elf::VersionIndex((so_far as u16).wrapping_add(UNVERSIONED + 1));
        let flags = elf::VersionFlags(0);
        need.versions.push((name, Vernaux { flags, index, name: self.strings.add(name), hash: elf::hash(name) }));
        index.0
    }

    pub(super) fn versioned_needs(&self) -> impl Iterator<Item = &Need<'a>> {
        self.needs.iter().filter(|need| !need.versions.is_empty())
    }
}

impl Linked<'_> {
    pub(super) fn version_table(&self) -> Vec<u8> {
        if self.dynamic.versioned_needs().next().is_none() && self.dynamic.definitions.is_empty() {
            return Vec::new();
        }
        let versions = self.dynamic.symbols.iter().map(|symbol| symbol.version);
        [elf::VER_NDX_LOCAL.0].into_iter().chain(versions).flat_map(u16::to_le_bytes).collect()
    }

    pub(super) fn version_definitions(&self) -> Vec<u8> {
        let (mut bytes, definitions) = (Vec::new(), &self.dynamic.definitions);
        for (index, VersionDefinition { entry, parents }) in definitions.iter().enumerate() {
            encoder().gnu_verdef(&mut bytes, index + 1 < definitions.len(), entry);
            for (index, &parent) in parents.iter().enumerate() {
                encoder().gnu_verdaux(&mut bytes, index + 1 < parents.len(), parent);
            }
        }
        bytes
    }

    pub(super) fn version_needs(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut needs = self.dynamic.versioned_needs().peekable();
        while let Some(Need { name, versions, .. }) = needs.next() {
            let need = Verneed { version: elf::VER_NEED_CURRENT, aux_count: versions.len() as u16, file: *name };
            encoder().gnu_verneed(&mut bytes, needs.peek().is_some(), &need);
            for (index, (_, version)) in versions.iter().enumerate() {
                encoder().gnu_vernaux(&mut bytes, index + 1 < versions.len(), version);
            }
        }
        bytes
    }
}
