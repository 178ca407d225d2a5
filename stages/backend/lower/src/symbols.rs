//! The symbols of globals, and the worklist of definitions that the object file needs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;
use rcc_diagnostics::Diagnostic;
use rcc_ir::{self as ir, Binding, BlockNumber, Hook, Module, SymbolId, SymbolKind};
use rcc_source::{Names, Table};
use rcc_tree::{
    Align, Body, Declared, Definition, Emission, Global, GlobalId, GlobalKind, Image, LabelId, Linkage, Priority,
    StmtId, Target, Traits, Tree, Visibility,
};

use crate::assembly::in_syntax;
use crate::{Options, Reader, kinds, promise};

pub struct Symbols<'a> {
    pub tree: &'a Tree,
    pub names: &'a Names,
    pub module: Module,
    pub options: Options,
    /// The string literals so far, by their bytes and alignment.
    pub strings: HashMap<(&'a [u8], u64), SymbolId>,
    /// Where each label whose address is taken has ended up.
    pub labels: HashMap<LabelId, (SymbolId, BlockNumber)>,
    of_global: Table<GlobalId, Option<SymbolId>>,
    /// The definitions that nothing has needed so far.
    unneeded: Table<SymbolId, Option<GlobalId>>,
    /// Needed, and not yet lowered. Bodies are numbered in source order.
    functions: BinaryHeap<Reverse<(StmtId, GlobalId)>>,
    objects: Vec<(SymbolId, Image)>,
    numbered_names: usize,
    errors: Vec<Diagnostic>,
}

impl<'a> Symbols<'a> {
    pub fn new(tree: &'a Tree, names: &'a Names, options: Options) -> Self {
        let mut symbols = Symbols {
            tree,
            names,
            module: Module::new(options.code_model),
            options,
            strings: HashMap::new(),
            labels: HashMap::new(),
            of_global: vec![None; tree.globals.len()].into(),
            unneeded: Table::default(),
            functions: BinaryHeap::new(),
            objects: Vec::new(),
            numbered_names: 0,
            errors: Vec::new(),
        };
        // Definitions come first, so that a declaration with the same symbol finds its binding settled.
        let definitions = || tree.globals.iter().filter(|(_, it)| it.is_defined() && it.emission != Emission::Never);
        definitions().for_each(|(id, _)| symbols.declare_definition(id));
        for (id, _) in definitions().filter(|(_, global)| global.emission == Emission::Always) {
            let symbol = symbols.of(id);
            symbols.need(symbol);
        }
        if options.reader == Reader::Optimizer {
            symbols.offer_inline_definitions();
        }
        for item in &tree.items {
            if let Declared::Assembly(text) = item.declared {
                symbols.need_named_in(&names[text]);
                symbols.module.assembly.push((in_syntax(options.syntax, names[text].to_owned()), item.span));
            }
        }
        symbols
    }

    /// These are lowered only to be inlined, and their symbols stay external.
    fn offer_inline_definitions(&mut self) {
        for (id, global) in self.tree.globals.iter().filter(|(_, it)| it.emission == Emission::Never) {
            if matches!(global.definition, Definition::Function(_)) && !global.traits.contains(Traits::WRAPPER) {
                let symbol = self.of(id);
                if self.module[symbol].definition == ir::Definition::External {
                    self.unneeded.entry(symbol).get_or_insert(id);
                }
            }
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
        if let Some(first) = self.unneeded.entry(symbol).replace(id) {
            let error = kinds::SYMBOL_REDEFINED.at(global.span, format!("the symbol `{name}` is defined twice"));
            let error = error.note(self.tree[first].span, "this definition has the same symbol");
            self.errors.push(error.help("give one of them another `asm` label"));
        }
        let follows_option =
            global.visibility == Visibility::Unstated && matches!(binding, Binding::Global | Binding::Weak);
        let visibility = visibility_of(if follows_option { self.options.visibility } else { global.visibility });
        let symbol = &mut self.module[symbol];
        (symbol.binding, symbol.visibility, symbol.span) = (binding, visibility, global.span);
    }

    fn declare_reference(&mut self, id: GlobalId) -> SymbolId {
        let (global, name) = (&self.tree[id], self.name_of(&self.tree[id]));
        let symbol = self.module.find(name).unwrap_or_else(|| {
            let symbol = self.module.declare(name, kind_of(global));
            let new = &mut self.module[symbol];
            new.binding = if global.traits.contains(Traits::WEAK) { Binding::Weak } else { Binding::Global };
            (new.visibility, new.span) = (visibility_of(global.visibility), global.span);
            symbol
        });
        self.of_global[id] = Some(symbol);
        symbol
    }

    fn name_of(&self, global: &Global) -> &'a str {
        let names = self.names;
        global.label.or(global.name).map_or(".L.literal", |name| &names[name])
    }

    /// A name such as `count.0`, which no identifier can clash with.
    fn numbered(&mut self, stem: &str) -> String {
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
            if let Some(id) = self.unneeded.entry(symbol).take() {
                self.define(symbol, id, &mut needed);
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

    fn define(&mut self, symbol: SymbolId, id: GlobalId, needed: &mut Vec<SymbolId>) {
        let tree = self.tree;
        let global = &tree[id];
        self.module[symbol].section = global.section.map(|section| self.names[section].into());
        self.module[symbol].inlining = promise::inlining(global.traits);
        self.module[symbol].is_pinned = global.traits.contains(Traits::USED);
        match global.definition {
            Definition::Function(body) if global.emission == Emission::Never => {
                self.functions.push(Reverse((body.block, id)))
            }
            Definition::Function(body) => {
                self.module[symbol].definition = ir::Definition::Code;
                self.module[symbol].align = global.align.unwrap_or(Align::BYTE).bytes() as u32;
                self.module.constructors.extend(global.constructor.map(|priority| hook(symbol, priority)));
                self.module.destructors.extend(global.destructor.map(|priority| hook(symbol, priority)));
                self.functions.push(Reverse((body.block, id)));
            }
            Definition::Alias(target) => {
                let target = self.of(target);
                self.module[symbol].definition = ir::Definition::Alias(target);
                needed.push(target);
            }
            Definition::Object { image, .. } => {
                self.reserve_object(symbol, global, image.size);
                self.objects.push((symbol, image));
                for relocation in &tree[image.relocations] {
                    if let Target::Global(target) = relocation.target {
                        needed.push(self.of(target));
                    }
                }
            }
            Definition::Zero => self.reserve_object(symbol, global, tree.size(global.ty)),
            Definition::None => unreachable!("only definitions wait to be needed"),
        }
    }

    /// The first function in the source that is needed and has not been lowered.
    pub fn next_function(&mut self) -> Option<(GlobalId, Body)> {
        let Reverse((_, id)) = self.functions.pop()?;
        let Definition::Function(body) = self.tree[id].definition else { unreachable!("only functions are queued") };
        Some((id, body))
    }

    /// Fills in the objects. That comes last, as they may hold the addresses of labels in functions.
    pub fn finish(mut self, errors: &mut Vec<Diagnostic>) -> Module {
        for (symbol, image) in std::mem::take(&mut self.objects) {
            self.fill_object(symbol, image);
        }
        errors.append(&mut self.errors);
        self.module
    }
}

fn kind_of(global: &Global) -> SymbolKind {
    match global.kind {
        GlobalKind::Function => SymbolKind::Function,
        GlobalKind::Object => SymbolKind::Object,
        GlobalKind::ThreadLocal => SymbolKind::ThreadLocal,
    }
}

fn binding_of_definition(global: &Global) -> Binding {
    match global.linkage {
        _ if global.name.is_none() => Binding::Private,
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
