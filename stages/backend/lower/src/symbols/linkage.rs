//! Which unit defines each of C++'s symbols (Itanium C++ ABI 5.2).
//!
//! Headers declare far more than a unit uses, so a name is mangled only when something first refers to it.

use std::collections::BTreeSet;

use rcc_ir::{self as ir, Binding, Hook, SymbolId, SymbolKind};
use rcc_tree::*;

use crate::Reader;
use crate::class::is_in_runtime;
use crate::mangle::Linked;
use crate::symbols::data::Words;
use crate::symbols::{Job, Symbols, is_mangled, kind_of};

/// A function that has no body in the source.
#[derive(Clone, Copy, Debug)]
pub enum Helper {
    Thunk(Thunk),
    DeletingDestructor(GlobalId),
    Startup(Startup),
    DestroyArray(GlobalId),
}

/// When a variable outside any function is initialized.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Startup {
    Program { priority: Option<u16> },
    Thread,
}

impl Startup {
    /// `None` if another unit does it.
    pub fn of(variable: &Global) -> Option<Startup> {
        Some(match (variable.kind, variable.init_priority) {
            _ if variable.emission == Emission::Never || !variable.is_defined() => return None,
            (GlobalKind::ThreadLocal, _) => Startup::Thread,
            (_, Some(Priority::Given(priority))) => Startup::Program { priority: Some(priority) },
            _ => Startup::Program { priority: None },
        })
    }
}

impl Symbols<'_> {
    /// Needs all that the unit must define even if it does not use it.
    pub fn need_cxx_roots(&mut self) {
        let tree = self.tree;
        let is_root = |global: &Global| matches!(global.emission, Emission::Always | Emission::AlwaysShared);
        let mut roots = Vec::new();
        for (function, global) in
            tree.globals.iter().filter(|(_, it)| is_root(it) && is_mangled(it) && is_defined_here(it))
        {
            roots.extend(entry_points(global).iter().map(|&entry| Linked::Global(Callee { function, entry })));
        }
        roots.extend(
            tree.vtables
                .iter()
                .filter(|&&class| vtable_binding(tree, class) == Some(Binding::WeakOdr))
                .map(|&it| Linked::Vtable(it)),
        );
        self.add_startup_functions();
        let exported =
            tree.startup.iter().filter(|&&it| Startup::of(&tree[it]) == Some(Startup::Thread) && is_root(&tree[it]));
        roots.extend(exported.map(|&variable| Linked::ThreadInitializer(variable)));
        for root in roots {
            let symbol = self.linked(root);
            self.need(symbol);
        }
    }

    fn add_startup_functions(&mut self) {
        let tree = self.tree;
        for startup in tree.startup.iter().filter_map(|&variable| Startup::of(&tree[variable])).collect::<BTreeSet<_>>()
        {
            let stem = if startup == Startup::Thread { "__initialize_thread" } else { "__initialize_statics" };
            let function = self.add_helper(stem, Helper::Startup(startup));
            match startup {
                Startup::Program { priority } => self.module.constructors.push(Hook { function, priority }),
                Startup::Thread => self.thread_startup = Some(function),
            }
        }
    }

    /// A function that only this unit knows of.
    pub fn add_helper(&mut self, stem: &str, helper: Helper) -> SymbolId {
        let name = self.numbered(stem);
        let symbol = self.module.declare(&name, SymbolKind::Function);
        self.module[symbol].binding = Binding::Local;
        self.queue_helper(symbol, helper);
        symbol
    }

    fn queue_helper(&mut self, symbol: SymbolId, helper: Helper) {
        self.module[symbol].definition = ir::Definition::Code;
        self.helpers.push_back((symbol, Job::Helper(helper)));
    }

    /// Says whether this thread has initialized the unit's `thread_local` variables.
    pub fn thread_guard(&mut self) -> SymbolId {
        let symbol = self.module.declare("__thread_guard.0", SymbolKind::ThreadLocal);
        self.module[symbol].binding = Binding::Local;
        self.define_guard(symbol);
        symbol
    }

    fn define_guard(&mut self, symbol: SymbolId) {
        let zeros =
            ir::Data { size: 8, bytes: Vec::new(), relocations: Vec::new(), mutability: ir::Mutability::Writable };
        (self.module[symbol].definition, self.module[symbol].align) = (ir::Definition::Data(zeros), 8);
    }

    /// With no virtual bases, a constructor's two entry points are one function. That goes by the base's name.
    pub fn of_callee(&mut self, callee: Callee) -> SymbolId {
        match self.same_as(callee) {
            Some(base) if self.tree[callee.function].is_defined() => self.linked(Linked::Global(base)),
            _ if callee.entry == EntryPoint::Complete => self.of(callee.function),
            _ => self.linked(Linked::Global(callee)),
        }
    }

    fn same_as(&self, Callee { function, entry }: Callee) -> Option<Callee> {
        let global = &self.tree[function];
        let class = global.owner.class().filter(|_| entry == EntryPoint::Complete && entry_points(global).len() > 1)?;
        (!self.tree.class_is(class, ClassFlags::HAS_VIRTUAL_BASE))
            .then_some(Callee { function, entry: EntryPoint::Base })
    }

    pub fn linked(&mut self, linked: Linked) -> SymbolId {
        if let Some(&known) = self.of_linked.get(&linked) {
            return known;
        }
        self.mangler.mangle(linked);
        let (mut name, is_internal) = (self.mangler.text.clone(), self.mangler.is_internal);
        let binding = self.binding(linked).map(|binding| if is_internal { Binding::Local } else { binding });
        let known = self.module.find(&name);
        if binding == Some(Binding::Local) && known.is_some() {
            name = self.numbered(&name);
        }
        let symbol = self.module.declare(&name, self.kind(linked));
        self.of_linked.insert(linked, symbol);
        match (binding, linked) {
            (Some(binding), _) if known != Some(symbol) || matches!(linked, Linked::Global(_)) => {
                self.promise(symbol, linked, binding)
            }
            (None, Linked::ThreadInitializer(_)) => self.module[symbol].binding = Binding::Weak,
            (None, Linked::Global(callee)) if known.is_none() => {
                self.describe_reference(symbol, &self.tree[callee.function]);
                if self.options.reader == Reader::Optimizer && callee.entry != EntryPoint::Deleting {
                    self.offer_inline_definition(symbol, callee);
                }
            }
            _ => {}
        }
        symbol
    }

    fn kind(&self, linked: Linked) -> SymbolKind {
        match linked {
            Linked::Global(Callee { function: id, .. }) | Linked::Guard(id) => kind_of(&self.tree[id]),
            Linked::Thunk(_) | Linked::ThreadInitializer(_) => SymbolKind::Function,
            _ => SymbolKind::Object,
        }
    }

    /// `None` if another unit defines it.
    fn binding(&self, linked: Linked) -> Option<Binding> {
        let tree = self.tree;
        let of_global =
            |id: GlobalId| is_defined_here(&tree[id]).then(|| crate::symbols::binding_of_definition(&tree[id]));
        match linked {
            Linked::Global(Callee { function: id, .. }) | Linked::ThreadInitializer(id) => of_global(id),
            Linked::Guard(id) => {
                of_global(id).map(|it| if it.is_grouped() { Binding::LinkOnce } else { Binding::Local })
            }
            // A thunk that passes on `...` is a copy of the function. Any unit can make the others.
            Linked::Thunk(Thunk { callee, .. }) => {
                let is_variadic =
                    tree.signature(tree[callee.function].ty).is_some_and(|it| it.prototype == Prototype::Variadic);
                of_global(callee.function).or((!is_variadic).then_some(Binding::LinkOnce))
            }
            Linked::Vtable(class) | Linked::Vtt(class) | Linked::ConstructionVtable { class, .. } => {
                vtable_binding(tree, class)
            }
            Linked::TypeInfo(ty) if is_in_runtime(tree, ty) => None,
            Linked::TypeInfo(ty) if self.leads_to_incomplete(ty) => Some(Binding::Local),
            Linked::TypeInfo(ty) | Linked::TypeName(ty) => match tree.record_of(ty) {
                Some(class) if tree.is_dynamic(class) && self.dialect.has_rtti() => vtable_binding(tree, class),
                _ => Some(Binding::LinkOnce),
            },
            Linked::ThrowingTypeInfo(_) | Linked::ThrowingTypeName(_) => Some(Binding::LinkOnce),
        }
    }

    /// Adds the symbols that the definition refers to to `needed`.
    pub fn define_linked(&mut self, symbol: SymbolId, linked: Linked, needed: &mut Vec<SymbolId>) {
        let tree = self.tree;
        let words = match linked {
            Linked::Global(callee) => return self.define_entry_point(symbol, callee, needed),
            Linked::Thunk(thunk) => return self.queue_helper(symbol, Helper::Thunk(thunk)),
            Linked::Guard(_) => return self.define_guard(symbol),
            Linked::ThreadInitializer(_) => {
                let shared = self.thread_startup.expect("the variable is in the unit's startup");
                return self.module[symbol].definition = ir::Definition::Alias(shared);
            }
            Linked::Vtable(class) => {
                if tree.class_is(class, ClassFlags::HAS_VIRTUAL_BASE) {
                    needed.push(self.companion(Linked::Vtt(class)));
                }
                if let Some(ledger) = &mut self.ledger {
                    ledger.vtables.push(class);
                }
                let group = self.tables.vtable(class);
                self.vtable_words(&group)
            }
            Linked::Vtt(class) => self.vtt_words(class),
            Linked::ConstructionVtable { class, base, offset } => {
                self.vtable_words(&Subobjects::within(tree, base, offset, class).construction_group())
            }
            Linked::TypeInfo(ty) => self.type_info_words(ty),
            Linked::ThrowingTypeInfo(ty) => self.throwing_type_info_words(ty),
            Linked::TypeName(_) | Linked::ThrowingTypeName(_) => self.type_name(linked),
        };
        self.define_words(symbol, words, needed);
    }

    /// The runtime compares names by their text, unless a star says that only their addresses count.
    fn type_name(&mut self, linked: Linked) -> Words {
        self.mangler.mangle(linked);
        let (star, name) = (if self.mangler.is_internal { "*" } else { "" }, &self.mangler.text["_ZTS".len()..]);
        Words { bytes: [star, name, "\0"].concat().into(), relocations: Vec::new() }
    }

    /// GCC keeps a VTT in its vtable's COMDAT group, and a thunk in its function's. The linker may drop that group for
    /// this unit's, so whoever supplies the one must supply the other, used or not.
    fn companion(&mut self, linked: Linked) -> SymbolId {
        let symbol = self.linked(linked);
        self.module[symbol].is_pinned = self.module[symbol].binding.is_grouped();
        symbol
    }

    fn define_entry_point(&mut self, symbol: SymbolId, callee: Callee, needed: &mut Vec<SymbolId>) {
        let global = &self.tree[callee.function];
        if let Some(class) =
            global.owner.class().filter(|_| global.function.is(FunctionFlags::VIRTUAL) && is_defined_here(global))
        {
            let thunks = self.tables.thunks(class);
            let own =
                thunks[thunks.partition_point(|it| it.callee < callee)..].iter().take_while(|it| it.callee == callee);
            needed.extend(own.map(|&thunk| self.companion(Linked::Thunk(thunk))));
        }
        if callee.entry == EntryPoint::Deleting {
            return self.queue_helper(symbol, Helper::DeletingDestructor(callee.function));
        }
        let Some(base) = self.same_as(callee) else { return self.define_global(symbol, callee, needed) };
        let target = self.linked(Linked::Global(base));
        self.mangler.mangle_group(callee.function);
        self.module[target].group = Some(self.mangler.text.as_str().into());
        self.module[symbol].definition = ir::Definition::Alias(target);
        needed.push(target);
    }
}

pub fn is_defined_here(global: &Global) -> bool {
    global.is_defined() && global.emission != Emission::Never && global.identity.provenance != Provenance::Pattern
}

fn entry_points(global: &Global) -> &'static [EntryPoint] {
    use EntryPoint::*;
    match global.function.role {
        FunctionRole::Destructor if global.function.is(FunctionFlags::VIRTUAL) => &[Base, Complete, Deleting],
        FunctionRole::Constructor | FunctionRole::Destructor => &[Base, Complete],
        _ => &[Complete],
    }
}

/// A vtable goes with its class's key function or explicit instantiation, and otherwise to every unit that uses it.
fn vtable_binding(tree: &Tree, class: RecordId) -> Option<Binding> {
    match (tree[class].identity.provenance, tree[class].class.key_function.map(|key| &tree[key])) {
        (Provenance::InstantiatedElsewhere, _) => None,
        (Provenance::ExplicitlyInstantiated, _) => Some(Binding::WeakOdr),
        (Provenance::Written, Some(key)) if !key.traits.contains(Traits::INLINE) => {
            key.is_defined().then_some(Binding::WeakOdr)
        }
        _ => Some(Binding::LinkOnce),
    }
}
