//! What a unit defines and refers to, apart from the bodies of its functions.

use std::hash::BuildHasher;
use std::ops::{Index, IndexMut};

use hashbrown::HashTable;
use rcc_source::{Seeded, Span, Table};
use serde::{Deserialize, Serialize};

use crate::BlockNumber;

rcc_source::id! {
    #[derive(Serialize, Deserialize)]
    pub struct SymbolId;
}

/// Where the code will be loaded. Both kinds are position-independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CodeModel {
    /// `-fPIE`: in an executable, whose definitions nothing can replace.
    #[default]
    Executable,
    /// `-fPIC`: perhaps in a shared library.
    Shared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SymbolKind {
    Function,
    Object,
    ThreadLocal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Binding {
    /// Left out of the symbol table, as a string literal is.
    Private,
    /// `static`
    Local,
    Global,
    Weak,
    /// Defined in every unit that uses it, as C++'s inline functions are. The one-definition rule makes all the copies
    /// alike, so it may be inlined and then left out. The linker keeps one copy.
    LinkOnce,
    /// Like `LinkOnce`, but other units rely on this copy, as on an explicit instantiation.
    WeakOdr,
}

impl Binding {
    /// Whether other units cannot see the symbol.
    pub fn is_local(self) -> bool {
        matches!(self, Binding::Private | Binding::Local)
    }

    /// Whether a definition goes in a COMDAT group, of which the linker drops all but the first.
    #[inline]
    pub fn is_grouped(self) -> bool {
        matches!(self, Binding::LinkOnce | Binding::WeakOdr)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visibility {
    Default,
    Protected,
    Hidden,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Definition {
    /// Defined elsewhere. It reaches the object file only if something refers to it.
    External,
    /// A [`Function`](crate::Function) of this unit. Marking it early gives shorter references to it.
    Code,
    Data(Data),
    /// Zeros that the linker merges with other units' (`-fcommon`).
    Common {
        size: u64,
    },
    /// Another name for a symbol that this unit defines, perhaps through further aliases but never in a circle.
    Alias(SymbolId),
    /// The lines of an `asm` statement, which behave as a function's body does. They are written in place of each
    /// call to the symbol, whose address means nothing else.
    Assembly(Box<str>),
}

/// In a [`Definition::Assembly`], stands for a number that differs between its copies.
pub const UNIQUE_NUMBER: char = '\0';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mutability {
    ReadOnly,
    Writable,
}

/// An object's first value. Its section (`.data`, `.bss`, `.rodata`, `.data.rel.ro`, `.tdata`, `.tbss`) follows
/// from this and the symbol's kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Data {
    pub size: u64,
    /// The first bytes. The rest, up to `size`, are zero.
    pub bytes: Vec<u8>,
    /// In any order, but not overlapping. Each replaces the bytes at its offset, and may lie past `bytes`.
    pub relocations: Vec<Relocation>,
    pub mutability: Mutability,
}

/// Eight bytes of an object that hold `target + addend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relocation {
    pub offset: u64,
    pub target: Target,
    pub addend: i64,
}

/// A block that is named here must have been given to [`Builder::block_address`](crate::Builder::block_address).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    Symbol(SymbolId),
    /// `&&block`
    Block {
        function: SymbolId,
        block: BlockNumber,
    },
}

/// What the source says about copying a function into its callers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inlining {
    Never,
    #[default]
    Allowed,
    /// It was declared `inline`.
    Hinted,
    Always,
}

/// What the source promises about a function's effects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purity {
    #[default]
    Unknown,
    /// It changes nothing, and comes to an end.
    Pure,
    /// Its result also depends on nothing but its arguments.
    Constant,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Symbol {
    name: Box<str>,
    pub kind: SymbolKind,
    pub binding: Binding,
    pub visibility: Visibility,
    /// From `__attribute__((section))`.
    pub section: Option<Box<str>>,
    /// The name of its COMDAT group, if that is not its own: a definition with an alias shares one with it.
    pub group: Option<Box<str>>,
    /// A power of two.
    pub align: u32,
    pub definition: Definition,
    pub inlining: Inlining,
    pub purity: Purity,
    /// From `__attribute__((used))`: something that the compiler cannot see refers to it.
    pub is_pinned: bool,
    #[serde(skip)]
    pub span: Span,
}

impl Symbol {
    /// As the linker sees it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Takes on all that `other` says but its name.
    pub(crate) fn describe_as(&mut self, other: &Symbol) {
        *self = Symbol { name: std::mem::take(&mut self.name), ..other.clone() };
    }

    /// The name of the COMDAT group that its definition goes in.
    pub fn signature(&self) -> Option<&str> {
        self.binding.is_grouped().then(|| self.group.as_deref().unwrap_or(&self.name))
    }
}

/// How code gets a symbol's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Reach {
    /// At a distance from the code that the linker knows.
    Direct,
    /// From the global offset table, which the loader fills. Calls go through the PLT.
    Got,
    /// At a distance from the thread pointer that the linker knows.
    LocalExec,
    /// At a distance from the thread pointer that the loader puts in the global offset table.
    InitialExec,
    /// By asking `__tls_get_addr`.
    GeneralDynamic,
}

/// All that code generation needs to know about a symbol. [`Module::reference`] makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SymbolRef {
    pub id: SymbolId,
    pub reach: Reach,
}

/// A function that runs before or after `main`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hook {
    pub function: SymbolId,
    pub priority: Option<u16>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Module {
    pub code_model: CodeModel,
    pub constructors: Vec<Hook>,
    pub destructors: Vec<Hook>,
    /// The text of each `asm` at file scope.
    pub assembly: Vec<(String, Span)>,
    /// The symbols that assembly text may use in any way, though no instruction of the IR shows it.
    pub named_in_assembly: Vec<SymbolId>,
    symbols: Table<SymbolId, Symbol>,
    #[serde(skip)]
    by_name: HashTable<SymbolId>,
}

fn hash(name: &str) -> u64 {
    Seeded.hash_one(name)
}

impl Module {
    pub fn new(code_model: CodeModel) -> Module {
        Module { code_model, ..Module::default() }
    }

    /// The symbol called `name`. A new one is global and external, with an alignment of 1. A `static` local needs
    /// a name of its own, such as `count.1`.
    pub fn declare(&mut self, name: &str, kind: SymbolKind) -> SymbolId {
        self.find(name).unwrap_or_else(|| {
            let id = self.add(name.into(), kind, Binding::Global);
            self.by_name.insert_unique(hash(name), id, |&id| hash(&self.symbols[id].name));
            id
        })
    }

    /// A new object that has no name in the source. `purpose` is a word such as `str`, for the label `.L.str.7`.
    pub fn add_private(&mut self, purpose: &str, data: Data, align: u32, span: Span) -> SymbolId {
        let name = format!(".L.{purpose}.{}", self.symbols.len());
        let id = self.add(name.into(), SymbolKind::Object, Binding::Private);
        let symbol = &mut self.symbols[id];
        (symbol.definition, symbol.align, symbol.span) = (Definition::Data(data), align, span);
        id
    }

    /// A new symbol that stands for the lines of an `asm` statement.
    pub fn add_assembly(&mut self, text: String, span: Span) -> SymbolId {
        let id = self.add(format!(".L.asm.{}", self.symbols.len()).into(), SymbolKind::Function, Binding::Private);
        (self.symbols[id].definition, self.symbols[id].span) = (Definition::Assembly(text.into()), span);
        id
    }

    fn add(&mut self, name: Box<str>, kind: SymbolKind, binding: Binding) -> SymbolId {
        let (visibility, definition) = (Visibility::Default, Definition::External);
        self.symbols.push(Symbol {
            name,
            kind,
            binding,
            visibility,
            section: None,
            group: None,
            align: 1,
            definition,
            inlining: Inlining::Allowed,
            purity: Purity::Unknown,
            is_pinned: false,
            span: Span::NONE,
        })
    }

    pub fn find(&self, name: &str) -> Option<SymbolId> {
        self.by_name.find(hash(name), |&id| *self.symbols[id].name == *name).copied()
    }

    pub fn has_assembly(&self) -> bool {
        !self.assembly.is_empty()
            || self.symbols.rows().iter().any(|it| matches!(it.definition, Definition::Assembly(_)))
    }

    pub fn symbols(&self) -> &Table<SymbolId, Symbol> {
        &self.symbols
    }

    /// The cheapest way to reach a symbol, whose kind, binding and visibility must be set by now. The way stays
    /// right if the symbol is defined later.
    pub fn reference(&self, id: SymbolId) -> SymbolRef {
        let symbol = &self[id];
        let in_executable = self.code_model == CodeModel::Executable;
        let is_defined = symbol.binding.is_grouped() || !matches!(symbol.definition, Definition::External);
        let is_in_this_image = match symbol.binding {
            Binding::Private | Binding::Local => true,
            Binding::Weak if !is_defined => false,
            _ => symbol.visibility == Visibility::Hidden || in_executable && is_defined,
        };
        let reach = match symbol.kind {
            SymbolKind::ThreadLocal if !in_executable => Reach::GeneralDynamic,
            SymbolKind::ThreadLocal if is_in_this_image => Reach::LocalExec,
            SymbolKind::ThreadLocal => Reach::InitialExec,
            _ if is_in_this_image => Reach::Direct,
            // The linker moves a library's object into the executable, with a copy relocation.
            SymbolKind::Object if in_executable && symbol.binding != Binding::Weak => Reach::Direct,
            _ => Reach::Got,
        };
        SymbolRef { id, reach }
    }
}

impl Index<SymbolId> for Module {
    type Output = Symbol;

    #[inline]
    fn index(&self, id: SymbolId) -> &Symbol {
        &self.symbols[id]
    }
}

impl IndexMut<SymbolId> for Module {
    #[inline]
    fn index_mut(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.symbols[id]
    }
}
