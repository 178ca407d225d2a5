//! The `dynamic` view: what the loader will do when the program starts.

use foldhash::HashMap;
use rcc_source::Origin;
use rcc_view::{Folding, Role, Row, Style, ViewBuilder, counted};

use super::first_uses;
use crate::input::loader;
use crate::message::{shown, shown_path};
use crate::output::Linked;
use crate::output::indirection::{Filling, Holds};
use crate::program::{Owner, Place};
use crate::relocate::formula::name_of;
use crate::resolve::scope::Exposure;
use crate::symbol::{Definition, SymbolId, Symbols};
use crate::{Binding, Exports, Product};

struct Report<'r> {
    linked: &'r Linked<'r>,
    view: &'r mut ViewBuilder,
    /// The first use of each symbol in the user's objects.
    uses: HashMap<SymbolId, Place>,
}

pub fn describe(linked: &Linked, view: &mut ViewBuilder) {
    let mut uses: HashMap<SymbolId, Place> = HashMap::default();
    for ((object, symbol), place) in first_uses(linked.program) {
        if linked.program.objects[object].owner == Owner::User {
            uses.entry(symbol).and_modify(|first| *first = place.min(*first)).or_insert(place);
        }
    }
    if let Some(loader) = linked.options.loader_path() {
        view.push(Row::new(0).text(Style::Keyword, "loader").word(Style::Name, shown_path(loader)));
    }
    let mut report = Report { linked, view, uses };
    report.libraries();
    report.stubs();
    report.slots();
    report.copies();
    report.exports();
    let pointers = linked.indirections.pointers.len();
    if pointers > 0 {
        let text = format!("{} in the data, which the loader fills in", counted(pointers, "pointer"));
        report.view.push(Row::new(0).text(Style::Plain, text));
    }
}

impl Report<'_> {
    fn libraries(&mut self) {
        let (linked, options) = (self.linked, self.linked.options);
        for need in &linked.dynamic.needs {
            let soname = linked.program.libraries[need.library].soname;
            let row =
                Row::new(0).text(Style::Keyword, "needs").word(Style::Name, shown(soname)).word(Style::Faint, "=>");
            self.view.push(match loader::find(soname, &options.joined_run_path(), &options.program_folder) {
                Some(found) => row.word(Style::Good, shown_path(&found.path)).because(found.reason),
                None => row.word(Style::Bad, "not found").because("`-Wl,-rpath,FOLDER` tells the loader where it is"),
            });
            if !need.versions.is_empty() {
                let versions: Vec<String> = need.versions.iter().map(|(name, _)| shown(name)).collect();
                self.view.push(Row::new(1).text(Style::Faint, "with versions").word(Style::Value, versions.join(", ")));
            }
        }
    }

    fn stubs(&mut self) {
        let linked = self.linked;
        let rows = linked.indirections.stubs.iter().map(|(id, stub)| {
            let slot = format!("jumps through {:#06x}", linked.address_of_stubs_slot(id));
            let row = self.entry(linked.address_of_stub(id), stub.symbol).column(Style::Plain, slot);
            let reason = match linked.options.binding {
                _ if linked.program.symbols[stub.symbol].is_indirect_function() => "its resolver is run at start-up",
                _ if stub.is_canonical => "the stub is also the function's address",
                Binding::Lazy => "looked up at the first call",
                Binding::Now => "looked up at start-up",
            };
            (stub.symbol, row.because(reason))
        });
        self.table("PLT stubs", rows.collect());
    }

    fn slots(&mut self) {
        let linked = self.linked;
        let rows = linked.indirections.slots.iter().map(|(id, &slot)| {
            let holds = match slot.holds {
                Holds::Address => "its address",
                Holds::ThreadOffset => "its offset from the thread pointer",
                Holds::Module => "its module's number",
                Holds::OffsetInBlock => "its offset in the module's block",
                Holds::Descriptor => "a function that finds it",
                Holds::DescriptorArgument => "that function's argument",
            };
            let row = self.entry(linked.address_of_slot(id), slot.symbol).column(Style::Plain, holds);
            let row = match linked.filling(slot) {
                Filling::Linker(_) => row,
                Filling::Lookup(kind) | Filling::Adjustment(kind, _) => {
                    row.because(format!("set by {}", name_of(kind)))
                }
            };
            (slot.symbol, row)
        });
        self.table("GOT slots", rows.collect());
    }

    fn copies(&mut self) {
        let linked = self.linked;
        let rows = linked.indirections.copies.iter().map(|&id| {
            let symbol = &linked.program.symbols[id];
            let source = linked.program.name_of_definer(symbol.definition);
            let size = format!("{} from {source}", counted(symbol.size, "byte"));
            (id, self.entry(linked.address(id), id).column(Style::Plain, size))
        });
        self.table("variables copied into the program", rows.collect());
    }

    fn exports(&mut self) {
        let (linked, program) = (self.linked, self.linked.program);
        let mut exports: Vec<_> = linked.dynamic.symbols.iter().filter_map(|it| Some((it.id, it.exposure?))).collect();
        exports.sort_by_key(|&(id, _)| id);
        let rows = exports.into_iter().map(|(id, exposure)| {
            let reason = match exposure {
                Exposure::UsedBy(library) => format!("{} uses it", program.libraries[library].file.name()),
                Exposure::Overrides(library) => {
                    format!("it replaces that of {}", program.libraries[library].file.name())
                }
                Exposure::Requested if linked.options.exports == Exports::All => "-rdynamic".to_owned(),
                Exposure::Requested => "--dynamic-list".to_owned(),
                Exposure::NotHidden if program.symbols[id].is_left_open => {
                    "an earlier definition may replace it".to_owned()
                }
                Exposure::NotHidden => "the library always uses its own".to_owned(),
            };
            (id, self.entry(linked.address(id), id).because(reason))
        });
        self.table(
            if linked.options.product == Product::Library { "exported" } else { "exported to libraries" },
            rows.collect(),
        );
    }

    fn entry(&self, address: u64, id: SymbolId) -> Row {
        let program = self.linked.program;
        let name = if id == Symbols::NULL { "(the program)".to_owned() } else { program.name_of(id) };
        let row = Row::new(1)
            .column(Style::Value, format!("{address:#06x}"))
            .column(Style::Name, &name)
            .origin(self.origin(id));
        let version = match program.symbols[id].definition {
            Definition::Shared { library, export, .. } => program.libraries[library].shared.version_of(export.index),
            _ => None,
        };
        match version.filter(|_| !name.contains('@')) {
            Some(version) => row.text(Style::Faint, format!("@{}", shown(version))),
            None => row,
        }
    }

    fn origin(&self, id: SymbolId) -> Option<Origin> {
        let program = self.linked.program;
        program.origin_of(program.symbols[id].definition).or_else(|| program.origin_at(*self.uses.get(&id)?))
    }

    fn is_users(&self, id: SymbolId) -> bool {
        match self.linked.program.symbols[id].definition {
            Definition::Section { section, .. } => self.linked.program.object_of(section).owner == Owner::User,
            _ => id == Symbols::NULL || self.uses.contains_key(&id),
        }
    }

    fn table(&mut self, title: &str, mut rows: Vec<(SymbolId, Row)>) {
        let count = rows.len();
        if count == 0 {
            return;
        }
        if self.view.folding() == Folding::Folded {
            rows.retain(|&(symbol, _)| self.is_users(symbol));
        }
        let folded = count - rows.len();
        self.view.push(Row::new(0).role(Role::Heading).text(Style::Keyword, title));
        for (_, row) in rows {
            self.view.push(row);
        }
        if folded > 0 {
            self.view.push(
                Row::new(1).role(Role::Fold).text(Style::Faint, format!("{folded} for the system's files folded")),
            );
        }
    }
}
