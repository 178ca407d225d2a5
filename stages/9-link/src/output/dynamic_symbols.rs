//! The symbols that the loader sees: what the program imports and exports, and their hash table.

use foldhash::HashMap;
use object::elf;
use object::write::elf::{GnuHashTable, Sym};

use super::indirection::Indirections;
use super::sections::{Outputs, Rank};
use super::versions::{self, Need, VersionDefinition};
use super::{Linked, Strings, encoder};
use crate::Options;
use crate::program::Program;
use crate::resolve::scope::Exposure;
use crate::symbol::{Definition, Demand, SymbolId, split_version};

pub struct DynamicSymbol {
    pub id: SymbolId,
    /// `None` for an import.
    pub exposure: Option<Exposure>,
    name: u32,
    pub(super) version: u16,
    /// Only those that have an address in the program can be looked up.
    hash: Option<u32>,
}

pub struct DynamicSymbols<'a> {
    /// Without the null symbol. Those in the hash table come last, bucket by bucket.
    pub symbols: Vec<DynamicSymbol>,
    pub needs: Vec<Need<'a>>,
    pub(super) definitions: Vec<VersionDefinition>,
    pub(super) strings: Strings,
    pub(super) soname: Option<u32>,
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
        let soname = options.soname.as_ref().map(|name| strings.add(name.as_encoded_bytes()));
        let definitions = versions::definitions(program, options, &mut strings);
        let mut dynamic = DynamicSymbols {
            symbols: Vec::new(),
            needs,
            definitions,
            soname,
            strings,
            run_path,
            indices: HashMap::default(),
            buckets: 1,
        };

        for (id, symbol) in program.symbols.iter().filter(|(_, symbol)| !symbol.is_private()) {
            let is_canonical = || indirections.stub_of(id).is_some_and(|stub| indirections.stubs[stub].is_canonical);
            let (exposure, has_address) = match symbol.definition {
                Definition::Shared { copy: Some(_), .. } => (None, true),
                Definition::Shared { .. } if symbol.demand > Demand::None => (None, is_canonical()),
                Definition::Undefined if symbol.demand == Demand::Weak || symbol.is_left_open => (None, false),
                Definition::Shared { .. } | Definition::Undefined | Definition::Discarded => continue,
                Definition::Section { section, .. } if outputs.rank_of(section) == Rank::Unloaded => continue,
                _ => match program.exposure(id, options) {
                    None => continue,
                    exposure => (exposure, true),
                },
            };
            let (name, _) = split_version(symbol.name);
            let (version, hash) = (dynamic.version_of(id, program), has_address.then(|| elf::gnu_hash(name)));
            dynamic.symbols.push(DynamicSymbol { id, exposure, name: dynamic.strings.add(name), version, hash });
        }

        let buckets = dynamic.symbols.iter().filter(|symbol| symbol.hash.is_some()).count() as u32 / 2 + 1;
        dynamic.symbols.sort_by_key(|symbol| symbol.hash.map(|hash| hash % buckets));
        dynamic.indices = dynamic.symbols.iter().map(|symbol| symbol.id).zip(1..).collect();
        DynamicSymbols { buckets, ..dynamic }
    }

    pub(super) fn index_of(&self, symbol: SymbolId) -> u32 {
        self.indices[&symbol]
    }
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
}
