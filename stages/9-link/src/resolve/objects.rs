//! Takes in one object: drops the groups that are there already, and enters its sections and symbols.

use foldhash::HashMap;
use object::elf;

use super::Resolver;
use super::history::{Event, Visit};
use crate::MemoryObject;
use crate::input::relocatable::{Entry, Home, Relocatable, Section};
use crate::input::{Defect, Format, Read, identify};
use crate::message::Fallible;
use crate::program::{File, InputSection, Object, ObjectId, Owner, SectionId};
use crate::symbol::{Definition, Demand, Symbol, SymbolId, Symbols, Wanter, split_version};

/// The first copy of a COMDAT group.
pub struct KeptGroup {
    object: ObjectId,
    sections: Vec<SectionId>,
}

impl<'a> Resolver<'a> {
    pub(super) fn add_memory_object(&mut self, memory: &MemoryObject<'a>) -> Fallible<()> {
        let object = Object { origins: memory.origins, ..Object::new(memory.name.to_owned(), Owner::User) };
        self.add_object(object, memory.bytes, Visit::Object)
    }

    pub(super) fn add_object_file(&mut self, file: &File, bytes: &'a [u8]) -> Fallible<()> {
        self.add_object(Object::new(file.name(), file.owner), bytes, Visit::Object)
    }

    pub(super) fn add_object(
        &mut self,
        object: Object<'a>,
        bytes: &'a [u8],
        visit: impl FnOnce(ObjectId) -> Visit,
    ) -> Fallible<()> {
        self.history.begin(visit(self.program.objects.next_id()), object.owner, || object.name.clone());
        let id = self.program.objects.push(object);
        self.read_object(id, bytes).map_err(|defect| defect.in_file(&self.program.objects[id].name).into())
    }

    fn read_object(&mut self, object: ObjectId, bytes: &'a [u8]) -> Read<()> {
        if identify(bytes)? != Format::Relocatable {
            return Err(Defect::Unfit("is not an object file".to_owned()));
        }
        let file = Relocatable::parse(bytes)?;
        self.program.objects[object].notes = file.notes();
        let sections = self.add_sections(object, &file)?;
        let mut symbols = Vec::with_capacity(file.symbols().len() + 1);
        symbols.push(Symbols::NULL);
        for entry in file.symbols() {
            symbols.push(self.add_symbol(object, entry?, &sections)?);
        }
        self.program.objects[object].symbols = symbols;
        Ok(())
    }

    /// Gives, by index in the object, the section that a symbol there comes to lie in.
    fn add_sections(&mut self, object: ObjectId, file: &Relocatable<'a>) -> Read<Vec<Option<SectionId>>> {
        let mut sections = file.sections(self.options, self.storage)?;
        let mut ids = vec![None; sections.len()];
        let (duplicates, firsts): (Vec<_>, _) =
            file.groups()?.into_iter().partition(|group| self.groups.contains_key(group.signature));
        for group in duplicates {
            let kept = &self.groups[group.signature];
            self.history.record(Event::DiscardsGroup { signature: group.signature, kept_from: kept.object });
            let twins: HashMap<_, _> = kept.sections.iter().map(|&id| (self.program.sections[id].name, id)).collect();
            for member in group.members {
                // Debug information that was shared, such as a header's macros, is referred to from outside its group.
                let unloaded = sections[member].take().filter(|section| !section.flags.contains(elf::SHF_ALLOC));
                ids[member] = unloaded.and_then(|section: Section| twins.get(section.name).copied());
            }
        }
        for (index, section) in sections.into_iter().enumerate() {
            if let Some(contents) = section {
                ids[index] =
                    Some(self.program.sections.push(InputSection { object, index: Some(index as u32), contents }));
            }
        }
        for group in firsts {
            let sections = group.members.iter().filter_map(|&member| ids[member]).collect();
            self.groups.insert(group.signature, KeptGroup { object, sections });
        }
        Ok(ids)
    }

    fn add_symbol(&mut self, object: ObjectId, entry: Entry<'a>, sections: &[Option<SectionId>]) -> Read<SymbolId> {
        let Entry { name, size, kind, binding, visibility, .. } = entry;
        let definition = match entry.home {
            Home::Elsewhere => Definition::Undefined,
            Home::Absolute(value) => Definition::Absolute { object, value },
            Home::Common { alignment } => Definition::Common { object, alignment },
            Home::Section { index, offset } => {
                sections[index].map_or(Definition::Discarded, |section| Definition::Section { section, offset })
            }
        };
        let symbol = Symbol { definition, size, kind, binding, visibility, ..Symbol::undefined(name) };
        if symbol.is_local() {
            if matches!(definition, Definition::Undefined | Definition::Common { .. }) {
                return Err(Defect::damaged("a local symbol has no definition"));
            }
            return Ok(self.program.symbols.add_local(symbol));
        }
        // `name@@VERSION` defines the version that plain `name` means.
        let (name, version) = match split_version(name) {
            (name, Some([b'@', version @ ..])) => (name, Some(version)),
            _ if matches!(definition, Definition::Undefined) => (self.wrapped(name), None),
            _ => (name, None),
        };
        let id = self.program.symbols.intern(name);
        self.program.scope.default_versions.extend(version.map(|version| (id, version)));
        self.restrict_visibility(id, visibility);
        match definition {
            Definition::Undefined if binding == elf::STB_WEAK => self.refer(id, object, Demand::Weak, kind),
            Definition::Undefined | Definition::Discarded => self.refer(id, object, Demand::Strong, kind),
            _ => self.define(id, symbol),
        }
        Ok(id)
    }

    /// What a use of `name` means under `--wrap`.
    fn wrapped(&self, name: &'a [u8]) -> &'a [u8] {
        let is_wrapped = |name: &[u8]| self.options.wrapped.iter().any(|wrapped| wrapped.as_bytes() == name);
        match name.strip_prefix(b"__real_") {
            Some(real) if is_wrapped(real) => real,
            _ if is_wrapped(name) => self.storage.keep([b"__wrap_", name].concat()),
            _ => name,
        }
    }

    /// The gABI gives a symbol the most constraining visibility of all its mentions.
    fn restrict_visibility(&mut self, id: SymbolId, visibility: elf::SymbolVisibility) {
        let symbol = &mut self.program.symbols[id];
        if visibility != elf::STV_DEFAULT && !symbol.is_private() {
            symbol.visibility = visibility;
            if symbol.is_private() && matches!(symbol.definition, Definition::Shared { .. }) {
                symbol.definition = Definition::Undefined;
                self.pending.push(id);
            }
        }
    }

    fn refer(&mut self, id: SymbolId, object: ObjectId, demand: Demand, kind: elf::SymbolType) {
        let symbol = &mut self.program.symbols[id];
        symbol.demand = symbol.demand.max(demand);
        if symbol.is_undefined() && kind == elf::STT_TLS {
            symbol.kind = kind;
        }
        if demand == Demand::Strong {
            self.want(id, Wanter::Object(object));
        }
    }
}
