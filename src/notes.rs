//! What an object keeps of its unit's source, so that a later link can explain itself.

use foldhash::HashMap;
use object::read::elf::{FileHeader, SectionHeader, Sym};
use object::{LittleEndian as LE, SymbolIndex, elf};
use rcc_dialect::Language;
use rcc_emit::Origins;
use rcc_link::notes::{Fact, Notebook};
use rcc_lower::PublicNames;
use rcc_source::Span;
use rcc_tree::{
    ClassFlags, Definition, Emission, Entity, FunctionRole, GlobalId, Linkage, Owner, Provenance, Traits, Tree,
};
use rcc_unit::Unit;

use crate::pipeline::Options;

struct Scribe<'a> {
    notebook: Notebook,
    unit: &'a Unit,
    /// The notes are for people, so both kinds of prefix map hold for them.
    path_prefixes: Vec<(String, String)>,
}

/// `object` is what the back end has made of `tree`.
pub fn attach(object: &mut Vec<u8>, origins: &Origins, tree: &Tree, unit: &Unit, options: &Options) {
    let for_debugger = options.debug.iter().flat_map(|debug| &debug.path_prefixes);
    let path_prefixes = options.preprocess.path_prefixes.iter().chain(for_debugger).cloned().collect();
    let mut scribe = Scribe { notebook: Notebook::default(), unit, path_prefixes };
    if tree.language == Language::Cxx {
        let mut symbols = PublicNames::new(tree, &unit.names);
        scribe.shared_definitions(tree, &mut symbols);
        scribe.key_functions(tree, &mut symbols);
    } else {
        scribe.inline_definitions(tree);
    }
    scribe.private_definitions(tree);
    scribe.symbols(object, origins).expect("rcc has just written it");
    scribe.notebook.attach_to(object);
}

impl Scribe<'_> {
    /// False if the place is not in the user's code, and so is not worth a note.
    fn note(&mut self, subject: &[u8], fact: Fact, span: Span) -> bool {
        let (sources, pos) = (&self.unit.sources, self.unit.sources.used_at(span.start));
        let Some(file) = sources.file_at(pos).filter(|_| !sources.is_system(pos)) else { return false };
        let (name, line) = sources[file].presumed(pos);
        self.notebook.add(subject, fact, &rcc_preprocess::public_name(name, &self.path_prefixes), line);
        true
    }

    /// Where each symbol that can clash is defined, and where each that can be missing is first used.
    fn symbols(&mut self, object: &[u8], origins: &Origins) -> object::Result<()> {
        let sections = elf::FileHeader64::<LE>::parse(object)?.sections(LE, object)?;
        let symbols = sections.symbols(LE, object, elf::SHT_SYMTAB)?;
        let mut awaits_use = vec![false; symbols.len()];
        for (index, symbol) in symbols.enumerate().filter(|it| it.1.st_bind() == elf::STB_GLOBAL) {
            let home = symbols.symbol_section(LE, symbol, index)?;
            awaits_use[index.0] = home.is_none();
            if let Some(span) = home.and_then(|it| origins.span_at(it.0, symbol.st_value(LE))) {
                self.note(symbols.symbol_name(LE, symbol)?, Fact::Defined, span);
            }
        }
        for table in sections.iter() {
            for relocation in table.rela(LE, object)?.map_or(&[][..], |it| it.0) {
                let index = relocation.r_sym(LE, false) as usize;
                if awaits_use[index]
                    && let Some(span) = origins.span_at(table.info_link(LE).0, relocation.r_offset.get(LE))
                {
                    let name = symbols.symbol_name(LE, symbols.symbol(SymbolIndex(index))?)?;
                    awaits_use[index] = !self.note(name, Fact::Used, span);
                }
            }
        }
        Ok(())
    }

    /// Another unit may take these for its own to use, and the optimizer may leave no symbol to show why it cannot.
    fn private_definitions(&mut self, tree: &Tree) {
        for (id, global) in tree.globals.iter() {
            if global.linkage == Linkage::Internal
                && matches!(global.owner, Owner::Namespace(_))
                && global.name.is_some()
                && global.is_defined()
                && self.unit.sources.file_at(global.span.start) == self.unit.main_file
            {
                self.note(path_of(tree, id, self.unit).as_bytes(), Fact::Private, global.span);
            }
        }
    }

    /// C17 6.7.4p7: these give no symbol.
    fn inline_definitions(&mut self, tree: &Tree) {
        for global in tree.globals.rows().iter().filter(|it| it.emission == Emission::Never && it.is_defined()) {
            global.name.map(|name| self.note(self.unit.names[name].as_bytes(), Fact::Withheld, global.span));
        }
    }

    /// C++'s inline functions and templates. One that the unit does not use matters only if no other unit can see it.
    fn shared_definitions(&mut self, tree: &Tree, symbols: &mut PublicNames) {
        let fingerprints: HashMap<_, _> = tree.fingerprints.iter().copied().collect();
        let has_own_name = |owner| match owner {
            Owner::Class(class) => tree[class].tag.is_some() && !tree.class_is(class, ClassFlags::CLOSURE),
            _ => matches!(owner, Owner::Namespace(_)),
        };
        for (id, global) in tree.globals.iter() {
            let Definition::Function(body) = global.definition else { continue };
            let Some(&fingerprint) = fingerprints.get(&body.span.end) else { continue };
            let is_needed = global.traits.contains(Traits::NEEDED);
            let is_hidden = self.unit.sources.file_at(body.span.end) == self.unit.main_file;
            if global.linkage != Linkage::External
                || !(is_needed || is_hidden)
                || !tree.owners(global.owner).all(has_own_name)
            {
                continue;
            }
            if global.identity.provenance == Provenance::Pattern {
                self.note(path_of(tree, id, self.unit).as_bytes(), Fact::TemplateBody, body.span);
            } else if let Some(symbol) = symbols.of_function(id) {
                self.note(
                    symbol.as_bytes(),
                    if is_needed { Fact::Inline(fingerprint) } else { Fact::Withheld },
                    body.span,
                );
            }
        }
    }

    /// Itanium C++ ABI 5.2.3: a class's vtable is in the unit that defines its key function.
    fn key_functions(&mut self, tree: &Tree, symbols: &mut PublicNames) {
        for (class, record) in tree.records.iter() {
            let is_missed =
                |&it: &GlobalId| !tree[it].is_defined() && !self.unit.sources.is_system(tree[it].span.start);
            if let Some(key) = record.class.key_function.filter(is_missed)
                && record.identity.provenance == Provenance::Written
                && let Some(vtable) = symbols.of_vtable(class)
            {
                let name = tree.entity_name(Entity::Global(key), &self.unit.names);
                self.note(vtable.as_bytes(), Fact::KeyFunction(&name), tree[key].span);
            }
        }
    }
}

/// `Stack::push`, with no template arguments and no parameters.
fn path_of(tree: &Tree, function: GlobalId, unit: &Unit) -> String {
    let name_of = |owner| match owner {
        Owner::Class(it) => tree[it].tag,
        Owner::Namespace(it) => tree[it].name,
        _ => None,
    };
    let scopes = tree.owners(tree[function].owner).filter_map(name_of);
    let is_constructor = tree[function].function.role == FunctionRole::Constructor;
    let own = if is_constructor { name_of(tree[function].owner) } else { tree[function].name };
    let mut path: Vec<_> = own.into_iter().chain(scopes).map(|it| &unit.names[it]).collect();
    path.reverse();
    path.join("::")
}
