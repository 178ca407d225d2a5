//! The symbols of globals, and the worklist of definitions that the object file needs.

pub mod data;
pub mod linkage;
mod origin;
mod roots;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use hashbrown::HashMap;
use rcc_diagnostics::Diagnostic;
use rcc_dialect::{Dialect, Language};
use rcc_ir::{self as ir, Binding, BlockNumber, Hook, Module, SymbolId, SymbolKind};
use rcc_source::{Names, Table};
use rcc_tree::{
    Align, Callee, Definition, Emission, Global, GlobalId, GlobalKind, Image, LabelId, Linkage, Priority, StmtId,
    Traits, Tree, Visibility,
};

use crate::mangle::{Linked, Mangler};
use crate::object::NullMembers;
use crate::symbols::linkage::Helper;
use crate::symbols::origin::stated_visibility;
use crate::{Ledger, Options, kinds, promise};

/// A function that is yet to be lowered.
#[derive(Clone, Copy)]
pub enum Job {
    Body(Callee),
    Helper(Helper),
}

pub struct Symbols<'a> {
    pub tree: &'a Tree,
    pub names: &'a Names,
    pub module: Module,
    pub options: Options,
    pub dialect: Dialect,
    pub mangler: Mangler<'a>,
    pub of_linked: HashMap<Linked, SymbolId>,
    pub tables: rcc_tree::VirtualTables<'a>,
    pub null_members: NullMembers,
    /// Initializes the unit's `thread_local` variables.
    pub thread_startup: Option<SymbolId>,
    /// They come after the functions that the source defines.
    pub helpers: VecDeque<(SymbolId, Job)>,
    /// The string literals so far, by their bytes and alignment.
    pub strings: HashMap<(&'a [u8], u64), SymbolId>,
    /// Where each label whose address is taken has ended up.
    pub labels: HashMap<LabelId, (SymbolId, BlockNumber)>,
    pub ledger: Option<&'a mut Ledger>,
    of_global: Table<GlobalId, Option<SymbolId>>,
    /// The definitions that nothing has needed so far.
    unneeded: Table<SymbolId, Option<Linked>>,
    /// Needed, and not yet lowered. Bodies are numbered in source order.
    functions: BinaryHeap<Reverse<(StmtId, Callee, SymbolId)>>,
    objects: Vec<(SymbolId, Image)>,
    numbered_names: usize,
    errors: Vec<Diagnostic>,
}

impl<'a> Symbols<'a> {
    pub fn new(
        tree: &'a Tree,
        names: &'a Names,
        dialect: Dialect,
        options: Options,
        ledger: Option<&'a mut Ledger>,
    ) -> Self {
        let mut symbols = Symbols {
            tree,
            names,
            module: Module::new(options.code_model),
            options,
            dialect,
            mangler: Mangler::new(tree, names),
            of_linked: HashMap::new(),
            tables: rcc_tree::VirtualTables::new(tree),
            null_members: NullMembers::default(),
            thread_startup: None,
            helpers: VecDeque::new(),
            strings: HashMap::new(),
            labels: HashMap::new(),
            ledger,
            of_global: vec![None; tree.globals.len()].into(),
            unneeded: Table::default(),
            functions: BinaryHeap::new(),
            objects: Vec::new(),
            numbered_names: 0,
            errors: Vec::new(),
        };
        symbols.need_roots();
        symbols
    }

    /// Such a definition is lowered only to be inlined, and its symbol stays external.
    pub fn offer_inline_definition(&mut self, symbol: SymbolId, callee: Callee) {
        let global = &self.tree[callee.function];
        if matches!(global.definition, Definition::Function(_))
            && !global.traits.contains(Traits::WRAPPER)
            && self.module[symbol].definition == ir::Definition::External
        {
            self.unneeded.entry(symbol).get_or_insert(Linked::Global(callee));
        }
    }

    #[inline]
    pub fn of(&mut self, id: GlobalId) -> SymbolId {
        self.of_global[id].unwrap_or_else(|| self.declare_reference(id))
    }

    fn declare_definition(&mut self, id: GlobalId) {
        let global = &self.tree[id];
        let (name, binding) = (self.name_of(global), binding_of_definition(global));
        // A private copy of an external function must not capture the references to the real one.
        let is_private_copy = global.linkage == Linkage::External && binding == Binding::Local;
        let symbol = if is_private_copy || global.linkage == Linkage::None && global.label.is_none() {
            let name = self.numbered(name);
            self.module.declare(&name, kind_of(global))
        } else {
            self.module.declare(name, kind_of(global))
        };
        self.of_global[id] = Some(symbol);
        self.promise(symbol, Linked::Global(id.into()), binding);
    }

    /// Notes that the unit can define `symbol`, once something needs it. `linked` is what it stands for.
    pub fn promise(&mut self, symbol: SymbolId, linked: Linked, binding: Binding) {
        let span = crate::symbols::origin::span_of(self.tree, linked);
        if self.unneeded.entry(symbol).replace(linked).is_some()
            || self.module[symbol].definition != ir::Definition::External
        {
            let (name, first) = (self.module[symbol].name(), self.module[symbol].span);
            let error = kinds::SYMBOL_REDEFINED.at(span, format!("the symbol `{name}` is defined twice"));
            let error = error.note(first, "this definition has the same symbol");
            self.errors.push(error.help("give one of them another `asm` label"));
        }
        let stated = stated_visibility(self.tree, linked);
        let follows_option = stated == Visibility::Unstated && binding != Binding::Local;
        let visibility = visibility_of(if follows_option { self.options.visibility } else { stated });
        let symbol = &mut self.module[symbol];
        (symbol.binding, symbol.visibility, symbol.span) = (binding, visibility, span);
    }

    fn declare_reference(&mut self, id: GlobalId) -> SymbolId {
        let (global, name) = (&self.tree[id], self.name_of(&self.tree[id]));
        let symbol = if is_mangled(global) {
            self.linked(Linked::Global(id.into()))
        } else {
            self.module.find(name).unwrap_or_else(|| {
                let symbol = self.module.declare(name, kind_of(global));
                self.describe_reference(symbol, global);
                symbol
            })
        };
        self.of_global[id] = Some(symbol);
        symbol
    }

    pub fn describe_reference(&mut self, symbol: SymbolId, global: &Global) {
        let new = &mut self.module[symbol];
        new.binding = if global.traits.contains(Traits::WEAK) { Binding::Weak } else { Binding::Global };
        new.purity = promise::purity(self.tree, global);
        (new.visibility, new.span) = (visibility_of(global.visibility), global.span);
    }

    fn name_of(&self, global: &Global) -> &'a str {
        let names = self.names;
        global.label.or(global.name).map_or(".L.literal", |name| &names[name])
    }

    /// A name such as `count.0`, which no identifier can clash with.
    pub fn numbered(&mut self, stem: &str) -> String {
        self.numbered_names += 1;
        format!("{stem}.{}", self.numbered_names - 1)
    }

    /// Whether `symbol` has a definition here that nothing has needed yet.
    #[inline]
    pub fn is_unneeded(&self, symbol: SymbolId) -> bool {
        self.unneeded.get(symbol).is_some_and(Option::is_some)
    }

    /// Puts the definition of `symbol` in the object file, with all that its initial value points to.
    pub fn need(&mut self, symbol: SymbolId) {
        let mut needed = vec![symbol];
        while let Some(symbol) = needed.pop() {
            if let Some(linked) = self.unneeded.entry(symbol).take() {
                self.define_linked(symbol, linked, &mut needed);
            }
        }
    }

    /// Keeps the symbols that some assembly text may be referring to.
    pub fn need_named_in(&mut self, text: &str) {
        for word in text.split(|next: char| !next.is_alphanumeric() && next != '_' && next != '.') {
            if let Some(symbol) = self.module.find(word) {
                self.module.named_in_assembly.push(symbol);
                self.need(symbol);
            }
        }
    }

    pub fn define_global(&mut self, symbol: SymbolId, callee: Callee, needed: &mut Vec<SymbolId>) {
        let tree = self.tree;
        let global = &tree[callee.function];
        self.module[symbol].section = global.section.map(|section| self.names[section].into());
        if let Some(ledger) = self.ledger.as_mut().filter(|_| global.kind != GlobalKind::Function) {
            ledger.objects.push((callee.function, symbol));
        }
        self.module[symbol].inlining = promise::inlining(global.traits);
        self.module[symbol].purity = promise::purity(tree, global);
        self.module[symbol].is_pinned = global.traits.contains(Traits::USED);
        match global.definition {
            Definition::Function(body) if global.emission == Emission::Never => {
                self.functions.push(Reverse((body.block, callee, symbol)))
            }
            Definition::Function(body) => {
                self.module[symbol].definition = ir::Definition::Code;
                // In a pointer to a member function, an odd address would mean that it is virtual.
                let least = if global.function.is(rcc_tree::FunctionFlags::TAKES_THIS) { 2 } else { 1 };
                self.module[symbol].align = least.max(global.align.unwrap_or(Align::BYTE).bytes() as u32);
                self.module.constructors.extend(global.constructor.map(|priority| hook(symbol, priority)));
                self.module.destructors.extend(global.destructor.map(|priority| hook(symbol, priority)));
                self.functions.push(Reverse((body.block, callee, symbol)));
            }
            Definition::Alias(target) => {
                let target = self.of(target);
                self.module[symbol].definition = ir::Definition::Alias(target);
                needed.push(target);
            }
            Definition::Object { image, .. } => {
                self.reserve_object(symbol, global, image.size);
                self.objects.push((symbol, image));
                needed.extend(tree[image.relocations].iter().filter_map(|it| self.defined_target(it.target)));
            }
            Definition::Zero | Definition::Dynamic { .. } => {
                self.reserve_object(symbol, global, tree.size(global.ty));
                self.fill_null_members(symbol, global.ty);
            }
            Definition::None => unreachable!("only definitions wait to be needed"),
        }
    }

    /// The first function in the source that is needed and has not been lowered.
    pub fn next_function(&mut self) -> Option<(SymbolId, Job)> {
        let written = self.functions.pop().map(|Reverse((_, callee, symbol))| (symbol, Job::Body(callee)));
        written.or_else(|| self.helpers.pop_front())
    }

    /// Fills in the objects. That comes last, as they may hold the addresses of labels in functions.
    pub fn finish(mut self, errors: &mut Vec<Diagnostic>) -> Module {
        for (symbol, image) in std::mem::take(&mut self.objects) {
            self.fill_object(symbol, image);
        }
        if let Some(ledger) = self.ledger {
            ledger.objects.sort_unstable();
            ledger.vtables.sort_unstable();
        }
        errors.append(&mut self.errors);
        self.module
    }
}

/// Whether its symbol is for the mangler to decide.
#[inline]
pub fn is_mangled(global: &Global) -> bool {
    global.language == Language::Cxx
        && global.label.is_none()
        && (global.name.is_some() || global.kind == GlobalKind::Function)
}

pub fn kind_of(global: &Global) -> SymbolKind {
    match global.kind {
        GlobalKind::Function => SymbolKind::Function,
        GlobalKind::Object => SymbolKind::Object,
        GlobalKind::ThreadLocal => SymbolKind::ThreadLocal,
    }
}

pub fn binding_of_definition(global: &Global) -> Binding {
    match global.linkage {
        _ if global.name.is_none() && global.kind != GlobalKind::Function => Binding::Private,
        Linkage::External | Linkage::None if global.emission == Emission::Shared => Binding::LinkOnce,
        Linkage::External | Linkage::None if global.emission == Emission::AlwaysShared => Binding::WeakOdr,
        Linkage::Internal | Linkage::None => Binding::Local,
        Linkage::External if global.emission == Emission::IfUsed => Binding::Local,
        Linkage::External if global.traits.contains(Traits::WEAK) => Binding::Weak,
        Linkage::External => Binding::Global,
    }
}

fn visibility_of(visibility: Visibility) -> ir::Visibility {
    match visibility {
        Visibility::Unstated | Visibility::Default => ir::Visibility::Default,
        Visibility::Hidden => ir::Visibility::Hidden,
        Visibility::Protected => ir::Visibility::Protected,
    }
}

fn hook(function: SymbolId, priority: Priority) -> Hook {
    let priority = match priority {
        Priority::Default => None,
        Priority::Given(number) => Some(number),
    };
    Hook { function, priority }
}
