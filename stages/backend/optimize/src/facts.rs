//! What can be told about each symbol by looking once at the whole unit.

use std::ops::Index;

use rcc_dialect::Library;
use rcc_ir::{
    Binding, Clause, CodeModel, Data, Definition, Function, Module, Mutability, Op, Symbol, SymbolId, SymbolKind,
    Target, Visibility,
};
use rcc_source::Table;

use crate::analysis::alias::{self, Root};
use crate::analysis::routines::Routine;
use crate::analysis::{for_each_use, instructions};

#[derive(Clone, Copy)]
pub struct Fact {
    /// The symbol that it is another name for, or itself.
    original: SymbolId,
    /// This unit's definition is the one that the program will use, or as good as that.
    pub is_final: bool,
    /// Code and data outside this unit's functions cannot refer to it, so it can go when they no longer do.
    pub is_discardable: bool,
    /// How often code and data mention it.
    pub mentions: u32,
    /// Some pointer whose origin is unknown may point to it.
    pub escapes: bool,
    /// It keeps its first value for good.
    pub is_constant: bool,
    pub routine: Option<Routine>,
}

pub struct Facts<'a> {
    pub module: &'a Module,
    all: Table<SymbolId, Fact>,
}

impl<'a> Facts<'a> {
    pub fn gather(module: &'a Module, functions: &[Function], library: Library) -> Facts<'a> {
        let first_look = |(id, symbol): (SymbolId, &Symbol)| {
            let is_discardable = is_discardable(symbol);
            let is_external = symbol.definition == Definition::External && library == Library::Standard;
            Fact {
                original: original(module, id),
                is_final: is_final(module, symbol),
                is_discardable,
                mentions: 0,
                escapes: !is_discardable || symbol.binding == Binding::LinkOnce,
                is_constant: symbol.kind == SymbolKind::Object,
                routine: Routine::named(symbol.name()).filter(|_| is_external),
            }
        };
        let mut facts = Facts { module, all: module.symbols().iter().map(first_look).collect::<Vec<_>>().into() };
        module.symbols().ids().for_each(|id| for_each_in_definition(module, id, |target| facts.let_escape(target)));
        for symbol in roots(module) {
            facts.let_escape(symbol);
            facts.all[symbol].is_discardable = false;
        }
        functions.iter().for_each(|function| facts.look_at(function));
        for (id, symbol) in module.symbols().iter() {
            let fact = &mut facts.all[id];
            fact.is_constant = match symbol.definition {
                Definition::Data(Data { mutability: Mutability::ReadOnly, .. }) => fact.is_final,
                Definition::Data(_) => fact.is_constant && !fact.escapes,
                _ => false,
            };
        }
        facts
    }

    fn let_escape(&mut self, symbol: SymbolId) {
        self.all[symbol].escapes = true;
        self.all[symbol].mentions += 1;
    }

    fn look_at(&mut self, f: &Function) {
        for_each_mention(f, |symbol| self.all[symbol].mentions += 1);
        let roots = alias::roots(f, |symbol| self.resolve(symbol), |_| false);
        let symbol_of = |pointer| if let Root::Symbol(symbol) = roots[pointer] { Some(symbol) } else { None };
        alias::for_each_escape(f, |pointer, _| {
            symbol_of(pointer).into_iter().for_each(|it| self.all[it].escapes = true)
        });
        for value in instructions(f) {
            if let Op::Store { base: to, .. } | Op::Copy { to, .. } | Op::Zero { to, .. } = f[value].op {
                symbol_of(to).into_iter().for_each(|symbol| self.all[symbol].is_constant = false);
            }
        }
    }

    /// How many bytes at the symbol are sure to be there.
    pub fn known_size(&self, symbol: SymbolId) -> u64 {
        match self.module[symbol].definition {
            Definition::Data(Data { size, .. }) | Definition::Common { size } if self[symbol].is_final => size,
            _ => 0,
        }
    }

    /// The definition behind any aliases.
    #[inline]
    pub fn resolve(&self, symbol: SymbolId) -> SymbolId {
        self.all[symbol].original
    }
}

impl Index<SymbolId> for Facts<'_> {
    type Output = Fact;

    #[inline]
    fn index(&self, symbol: SymbolId) -> &Fact {
        &self.all[symbol]
    }
}

fn original(module: &Module, symbol: SymbolId) -> SymbolId {
    let target =
        |&id: &SymbolId| if let Definition::Alias(target) = module[id].definition { Some(target) } else { None };
    std::iter::successors(Some(symbol), target).last().unwrap_or(symbol)
}

/// The linker may replace a weak definition, and the loader one that a shared library exports.
fn is_final(module: &Module, symbol: &Symbol) -> bool {
    match symbol.binding {
        _ if symbol.definition == Definition::External => false,
        Binding::Weak => false,
        Binding::Global => module.code_model == CodeModel::Executable || symbol.visibility != Visibility::Default,
        Binding::Private | Binding::Local | Binding::LinkOnce | Binding::WeakOdr => true,
    }
}

/// A program can find what lies in a section of its own by way of that section.
fn is_discardable(symbol: &Symbol) -> bool {
    let is_optional = matches!(symbol.binding, Binding::Private | Binding::Local | Binding::LinkOnce);
    is_optional && !symbol.is_pinned && symbol.section.is_none()
}

/// The symbols that are used by something other than code and data.
pub fn roots(module: &Module) -> impl Iterator<Item = SymbolId> {
    module
        .constructors
        .iter()
        .chain(&module.destructors)
        .map(|hook| hook.function)
        .chain(module.named_in_assembly.iter().copied())
}

/// Calls `visit` on each symbol that the data or the alias `symbol` refers to.
pub fn for_each_in_definition(module: &Module, symbol: SymbolId, mut visit: impl FnMut(SymbolId)) {
    match &module[symbol].definition {
        &Definition::Alias(target) => visit(target),
        Definition::Data(data) => data.relocations.iter().for_each(|relocation| match relocation.target {
            Target::Symbol(target) | Target::Block { function: target, .. } => visit(target),
        }),
        _ => {}
    }
}

/// Calls `visit` for each mention of a symbol in `f`.
pub fn for_each_mention(f: &Function, mut visit: impl FnMut(SymbolId)) {
    for_each_use(f, |value| match f[value].op {
        Op::SymbolAddress(symbol) => visit(symbol.id),
        Op::SelectorOf(type_info) => visit(type_info),
        _ => {}
    });
    for clause in f.clauses.items() {
        if let &Clause::Catch(type_info) = clause {
            visit(type_info);
        }
    }
}
