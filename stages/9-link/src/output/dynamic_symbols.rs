//! The symbols that the loader sees: what the program imports and exports, their versions, and their hash table.

use foldhash::HashMap;
use object::elf;
use object::write::elf::{GnuHashTable, Sym, Vernaux, Verneed};

use super::indirection::Indirections;
use super::sections::{Outputs, Rank};
use super::{Linked, Strings, encoder};
use crate::program::{LibraryId, Program};
use crate::symbol::{Definition, Demand, Symbol, SymbolId};
use crate::{Exports, Options};

/// Why libraries can see one of the program's symbols.
#[derive(Clone, Copy)]
pub enum Exposure {
    UsedBy(LibraryId),
    /// The library defines it too, and the program's is used in its place.
    Overrides(LibraryId),
    Requested,
}

pub struct DynamicSymbol {
    pub id: SymbolId,
    /// `None` for an import.
    pub exposure: Option<Exposure>,
    name: u32,
    version: elf::VersionIndex,
    /// Only those that have an address in the program can be looked up.
    hash: Option<u32>,
}

/// A library that the program asks for, and the versions of it that the program was linked against.
pub struct Need<'a> {
    pub library: LibraryId,
    pub(super) name: u32,
    pub versions: Vec<(&'a [u8], Vernaux)>,
}

pub struct DynamicSymbols<'a> {
    /// Without the null symbol. Those in the hash table come last, bucket by bucket.
    pub symbols: Vec<DynamicSymbol>,
    pub needs: Vec<Need<'a>>,
    pub(super) strings: Strings,
    pub(super) run_path: Option<u32>,
    indices: HashMap<SymbolId, u32>,
    buckets: u32,
}

impl<'a> DynamicSymbols<'a> {
    pub fn choose(program: &Program<'a>, outputs: &Outputs, indirections: &Indirections, options: &Options) -> Self {
        let mut strings = Strings::new();
        let need =
            |&library| Need { library, name: strings.add(program.libraries[library].soname), versions: Vec::new() };
        let needs = program.needed.iter().map(need).collect();
        let run_path = (!options.run_path.is_empty()).then(|| strings.add(&options.joined_run_path()));
        let mut dynamic =
            DynamicSymbols { symbols: Vec::new(), needs, strings, run_path, indices: HashMap::default(), buckets: 1 };

        let users = users_among_libraries(program);
        for (id, symbol) in program.symbols.iter().filter(|(_, symbol)| !symbol.is_private()) {
            let is_canonical = || indirections.stub_of(id).is_some_and(|stub| indirections.stubs[stub].is_canonical);
            let (exposure, has_address) = match symbol.definition {
                Definition::Shared { copy: Some(_), .. } => (None, true),
                Definition::Shared { .. } if symbol.demand > Demand::None => (None, is_canonical()),
                Definition::Undefined if symbol.demand == Demand::Weak => (None, false),
                Definition::Shared { .. } | Definition::Undefined => continue,
                Definition::Section { section, .. } if outputs.rank_of(section) == Rank::Unloaded => continue,
                _ => match exposure(program, id, &users, options.exports) {
                    None => continue,
                    exposure => (exposure, true),
                },
            };
            let name = symbol.name.split(|&byte| byte == b'@').next().unwrap_or_default();
            let (version, hash) = (dynamic.version_of(symbol, program), has_address.then(|| elf::gnu_hash(name)));
            dynamic.symbols.push(DynamicSymbol { id, exposure, name: dynamic.strings.add(name), version, hash });
        }

        let buckets = dynamic.symbols.iter().filter(|symbol| symbol.hash.is_some()).count() as u32 / 2 + 1;
        dynamic.symbols.sort_by_key(|symbol| symbol.hash.map(|hash| hash % buckets));
        dynamic.indices = dynamic.symbols.iter().map(|symbol| symbol.id).zip(1..).collect();
        DynamicSymbols { buckets, ..dynamic }
    }

    /// Ties an import to the version that it has today, so that a later library can add another beside it.
    fn version_of(&mut self, symbol: &Symbol<'a>, program: &Program<'a>) -> elf::VersionIndex {
        let Definition::Shared { library, export, .. } = symbol.definition else { return elf::VER_NDX_GLOBAL };
        let so_far: usize = self.needs.iter().map(|need| need.versions.len()).sum();
        let need = self.needs.iter_mut().find(|need| need.library == library);
        let (Some(need), Some(name)) = (need, program.libraries[library].shared.version_of(export.index)) else {
            return elf::VER_NDX_GLOBAL;
        };
        if let Some((_, known)) = need.versions.iter().find(|(known, _)| *known == name) {
            return known.index;
        }
        let index = elf::VersionIndex((so_far as u16).wrapping_add(elf::VER_NDX_GLOBAL.0 + 1));
        let flags = elf::VersionFlags(0);
        need.versions.push((name, Vernaux { flags, index, name: self.strings.add(name), hash: elf::hash(name) }));
        index
    }

    pub(super) fn index_of(&self, symbol: SymbolId) -> u32 {
        self.indices[&symbol]
    }

    pub(super) fn versioned_needs(&self) -> impl Iterator<Item = &Need<'a>> {
        self.needs.iter().filter(|need| !need.versions.is_empty())
    }
}

/// For each of the program's symbols that some library imports, the first that does.
fn users_among_libraries(program: &Program) -> HashMap<SymbolId, LibraryId> {
    let mut users = HashMap::default();
    for (id, library) in program.loaded_libraries() {
        for symbol in library.shared.imports().filter_map(|import| program.symbols.find(import.name)) {
            users.entry(symbol).or_insert(id);
        }
    }
    users
}

fn exposure(
    program: &Program,
    id: SymbolId,
    users: &HashMap<SymbolId, LibraryId>,
    exports: Exports,
) -> Option<Exposure> {
    let rival = || program.loaded_libraries().find(|(_, it)| it.shared.find(program.symbols[id].name).is_some());
    (users.get(&id).copied().map(Exposure::UsedBy))
        .or_else(|| rival().map(|(library, _)| Exposure::Overrides(library)))
        .or((exports == Exports::All).then_some(Exposure::Requested))
}

impl Linked<'_> {
    pub(super) fn dynamic_symbol_table(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        encoder().null_symbol(&mut bytes);
        for &DynamicSymbol { id, name, .. } in &self.dynamic.symbols {
            let mut entry = self.symbol_entry(id, name);
            if self.address(id) != self.address_of_definition(id) {
                // A stub stands for the function. An import stays undefined, so that the stub's own slot is not
                // bound to the stub.
                let st_info = elf::SymbolInfo::new(entry.st_info.st_bind(), elf::STT_FUNC);
                entry = Sym { st_value: self.address(id), st_size: 0, st_info, ..entry };
            }
            encoder().symbol(&mut bytes, &entry);
        }
        bytes
    }

    pub(super) fn hash_table(&self) -> Vec<u8> {
        /// About eight bits of the filter for each symbol, of which it sets two.
        const SYMBOLS_PER_FILTER_WORD: u32 = 8;

        let hashes: Vec<u32> = self.dynamic.symbols.iter().filter_map(|symbol| symbol.hash).collect();
        let symbol_count = hashes.len() as u32;
        let table = GnuHashTable {
            bucket_count: self.dynamic.buckets,
            bloom_count: (symbol_count / SYMBOLS_PER_FILTER_WORD).next_power_of_two(),
            bloom_shift: 26,
            symbol_base: 1 + self.dynamic.symbols.len() as u32 - symbol_count,
            symbol_count,
        };
        let mut bytes = Vec::new();
        encoder().gnu_hash_table(&mut bytes, &table, |index| hashes[index as usize]);
        bytes
    }

    pub(super) fn version_table(&self) -> Vec<u8> {
        if self.dynamic.versioned_needs().next().is_none() {
            return Vec::new();
        }
        let versions = self.dynamic.symbols.iter().map(|symbol| symbol.version);
        [elf::VER_NDX_LOCAL].into_iter().chain(versions).flat_map(|version| version.0.to_le_bytes()).collect()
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
