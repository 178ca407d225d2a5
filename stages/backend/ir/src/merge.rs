//! Several units' IR as one, for optimizing at link time. Symbols of one name are resolved as the linker would.

use rcc_source::Table;
use serde::{Deserialize, Serialize};

use crate::{Binding, Clause, CodeModel, Definition, Function, Hook, Module, Op, Symbol, SymbolId, Target, Visibility};

/// All of a unit that the back end needs. Read back from bytes, it lacks its places in the source and its index of
/// names, and is only fit to [`merge`].
#[derive(Default, Serialize, Deserialize)]
pub struct Whole {
    pub module: Module,
    pub functions: Vec<Function>,
}

/// How good a definition's claim to its name is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    Weak,
    Common { size: u64 },
    Strong,
}

fn claim(symbol: &Symbol) -> Claim {
    match (&symbol.definition, symbol.binding) {
        (Definition::External, _) => Claim::None,
        (&Definition::Common { size }, _) => Claim::Common { size },
        (_, Binding::Weak | Binding::LinkOnce | Binding::WeakOdr) => Claim::Weak,
        _ => Claim::Strong,
    }
}

/// `None` if two units define one symbol, which is for the linker to report.
pub fn merge(units: Vec<Whole>) -> Option<Whole> {
    let is_shared = units.iter().any(|unit| unit.module.code_model == CodeModel::Shared);
    let mut merged = Module::new(if is_shared { CodeModel::Shared } else { CodeModel::Executable });
    // Names that all can see are taken first, so that no `static` one gets in their way.
    for symbol in units.iter().flat_map(|unit| unit.module.symbols().rows()).filter(|it| !it.binding.is_local()) {
        merged.declare(symbol.name(), symbol.kind);
    }
    let ids: Vec<_> = units.iter().map(|unit| new_ids(&mut merged, &unit.module)).collect();
    let mut owners: Table<SymbolId, Option<usize>> = vec![None; merged.symbols().len()].into();
    for (number, (unit, ids)) in units.iter().zip(&ids).enumerate() {
        for (id, symbol) in unit.module.symbols().iter() {
            if resolve(&mut merged[ids[id]], owners[ids[id]].is_some(), symbol, ids)? {
                owners[ids[id]] = Some(number);
            }
        }
        let hook = |hook: &Hook| Hook { function: ids[hook.function], ..*hook };
        merged.constructors.extend(unit.module.constructors.iter().map(hook));
        merged.destructors.extend(unit.module.destructors.iter().map(hook));
    }
    let mut functions = Vec::new();
    for (number, (unit, ids)) in units.into_iter().zip(&ids).enumerate() {
        let own = unit.functions.into_iter().filter(|function| owners[ids[function.symbol]] == Some(number));
        functions.extend(own.map(|function| translated(function, ids, &merged)));
    }
    Some(Whole { module: merged, functions })
}

/// A local symbol whose name is taken gets a number.
fn new_ids(merged: &mut Module, own: &Module) -> Table<SymbolId, SymbolId> {
    let id_of = |symbol: &Symbol| {
        let mut name = symbol.name().to_owned();
        while symbol.binding.is_local() && merged.find(&name).is_some() {
            name = format!("{name}.{}", merged.symbols().len());
        }
        merged.declare(&name, symbol.kind)
    };
    own.symbols().rows().iter().map(id_of).collect::<Vec<_>>().into()
}

/// Lets `new` take the place of `held` if it has the better claim, and gives whether it did.
fn resolve(held: &mut Symbol, is_seen: bool, new: &Symbol, ids: &Table<SymbolId, SymbolId>) -> Option<bool> {
    let (old_binding, old_visibility, old_align) = (held.binding, held.visibility, held.align);
    let wins = match (claim(held), claim(new)) {
        (Claim::Strong, Claim::Strong) => return None,
        (old, new) => !is_seen || new > old,
    };
    if wins {
        held.describe_as(new);
        translate_definition(&mut held.definition, ids);
    }
    held.is_pinned |= new.is_pinned;
    held.align = held.align.max(old_align).max(new.align);
    // The narrowest visibility that any unit gives it holds (gABI, "Symbol Visibility").
    let visibilities = [old_visibility, new.visibility];
    held.visibility = [Visibility::Hidden, Visibility::Protected]
        .into_iter()
        .find(|it| visibilities.contains(it))
        .unwrap_or(Visibility::Default);
    match (claim(held), [old_binding, new.binding]) {
        (Claim::None, [Binding::Weak, Binding::Global]) if is_seen => held.binding = Binding::Global,
        (Claim::Weak, [Binding::LinkOnce, Binding::WeakOdr]) => held.binding = Binding::WeakOdr,
        _ => {}
    }
    Some(wins)
}

fn translate_definition(definition: &mut Definition, ids: &Table<SymbolId, SymbolId>) {
    match definition {
        Definition::Alias(target) => *target = ids[*target],
        Definition::Data(data) => {
            for relocation in &mut data.relocations {
                let (Target::Symbol(target) | Target::Block { function: target, .. }) = &mut relocation.target;
                *target = ids[*target];
            }
        }
        _ => {}
    }
}

fn translated(mut function: Function, ids: &Table<SymbolId, SymbolId>, module: &Module) -> Function {
    function.symbol = ids[function.symbol];
    for value in function.insts.ids() {
        match &mut function.insts[value].op {
            Op::SymbolAddress(symbol) => *symbol = module.reference(ids[symbol.id]),
            Op::SelectorOf(type_info) => *type_info = ids[*type_info],
            Op::LandingPad(clauses) => {
                for clause in &mut function.clauses[*clauses] {
                    if let Clause::Catch(type_info) = clause {
                        *type_info = ids[*type_info];
                    }
                }
            }
            _ => {}
        }
    }
    function
}
