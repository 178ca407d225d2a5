//! Mangled names (Itanium C++ ABI 5.1): a symbol that spells out all that tells an entity from others with its name.
//!
//! `void geometry::move(Point &, const Point &)` becomes `_Z N8geometry4moveE R5Point RKS0_`, without the spaces.
//! `S0_` is a *substitution*, which stands for the second component that has been written out.

mod expression;
mod name;
mod operator;
mod tag;
mod types;

use std::fmt::{Display, Write};

use hashbrown::HashMap;
use rcc_source::{Name, Names};
use rcc_tree::{Adjustment, Callee, EntryPoint, GlobalId, Owner, RecordId, Signature, TemplateName, Thunk, Tree, Type};

/// Something that has a symbol of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linked {
    /// A function or a variable.
    Global(Callee),
    Thunk(Thunk),
    Vtable(RecordId),
    Vtt(RecordId),
    /// For `base`, which lies at `offset` in `class`.
    ConstructionVtable {
        class: RecordId,
        base: RecordId,
        offset: u64,
    },
    /// This and the next take a canonical type with no qualifiers.
    TypeInfo(Type),
    TypeName(Type),
    /// This and the next take a `noexcept` function type, and are about that type without the `noexcept`.
    ThrowingTypeInfo(Type),
    ThrowingTypeName(Type),
    /// Says whether the variable has been initialized.
    Guard(GlobalId),
    /// Initializes this thread's copy of the variable.
    ThreadInitializer(GlobalId),
}

/// What a substitution can stand for (5.1.10).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Component {
    Scope(Owner),
    Type(Type),
    Template(TemplateName),
}

/// A function type that is being written, whose parameters an expression may name.
#[derive(Clone, Copy)]
struct OpenSignature {
    signature: Signature,
    part: SignaturePart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SignaturePart {
    Result,
    Parameters,
}

/// Keeps its memory from one name to the next.
pub struct Mangler<'a> {
    tree: &'a Tree,
    names: &'a Names,
    pub text: String,
    /// The name mentions something that no other unit can, so that nothing outside this one can be the same entity.
    pub is_internal: bool,
    substitutions: HashMap<Component, usize>,
    candidates: usize,
    /// Innermost last.
    signatures: Vec<OpenSignature>,
    /// The ABI tags of all that the name has mentioned.
    tags: Vec<Name>,
    tags_of_type: HashMap<Type, Box<[Name]>>,
    /// The tags that a function or a variable takes from its type.
    implied_tags: HashMap<GlobalId, Box<[Name]>>,
}

impl<'a> Mangler<'a> {
    pub fn new(tree: &'a Tree, names: &'a Names) -> Self {
        let (text, substitutions, tags, tags_of_type, implied_tags) = Default::default();
        Mangler {
            tree,
            names,
            text,
            is_internal: false,
            substitutions,
            candidates: 0,
            signatures: Vec::new(),
            tags,
            tags_of_type,
            implied_tags,
        }
    }

    /// Puts the symbol in [`text`](Mangler::text).
    pub fn mangle(&mut self, linked: Linked) {
        self.restart("_Z");
        let tree = self.tree;
        match linked {
            Linked::Global(callee) => match self.plain_name(callee.function) {
                Some(name) => self.restart(&self.names[name]),
                None => self.encoding(callee.function, Variant::Entry(callee.entry)),
            },
            Linked::Thunk(Thunk { callee, this, result }) => {
                let is_covariant = result != Adjustment::default();
                self.put(if is_covariant { "Tc" } else { "T" }).call_offset(this);
                if is_covariant {
                    self.call_offset(result);
                }
                self.encoding(callee.function, Variant::Entry(callee.entry));
            }
            Linked::Vtable(class) => self.put("TV").ty(tree[class].ty),
            Linked::Vtt(class) => self.put("TT").ty(tree[class].ty),
            Linked::ConstructionVtable { class, base, offset } => {
                self.put("TC").ty(tree[class].ty);
                self.show(offset).put("_").ty(tree[base].ty);
            }
            Linked::TypeInfo(ty) => self.put("TI").ty(ty),
            Linked::TypeName(ty) => self.put("TS").ty(ty),
            Linked::ThrowingTypeInfo(ty) => self.put("TI").throwing_function_type(ty),
            Linked::ThrowingTypeName(ty) => self.put("TS").throwing_function_type(ty),
            Linked::Guard(variable) => self.put("GV").encoding(variable, Variant::Unified),
            Linked::ThreadInitializer(variable) => self.put("TH").encoding(variable, Variant::Unified),
        }
    }

    /// The name of the COMDAT group that both entry points of a constructor or a destructor share.
    pub fn mangle_group(&mut self, function: GlobalId) {
        self.restart("_Z");
        self.encoding(function, Variant::Group);
    }

    fn restart(&mut self, start: &str) {
        start.clone_into(&mut self.text);
        self.substitutions.clear();
        self.tags.clear();
        (self.is_internal, self.candidates) = (false, 0);
    }

    fn put(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn show(&mut self, value: impl Display) -> &mut Self {
        _ = write!(self.text, "{value}");
        self
    }

    /// `[n] digits`
    fn number(&mut self, value: i128) -> &mut Self {
        self.put(if value < 0 { "n" } else { "" }).show(value.unsigned_abs())
    }

    /// `_` for the first of its kind, `0_` for the second, and so on.
    fn ordinal(&mut self, ordinal: u32) {
        if let Some(number) = ordinal.checked_sub(1) {
            self.show(number);
        }
        self.put("_");
    }

    /// `length identifier`
    fn source_name(&mut self, name: Name) {
        let name = &self.names[name];
        self.show(name.len()).put(name);
    }

    /// `h offset _` or `v offset _ place _`
    fn call_offset(&mut self, Adjustment { fixed, looked_up }: Adjustment) {
        self.put(if looked_up.is_some() { "v" } else { "h" });
        for number in std::iter::once(fixed).chain(looked_up) {
            self.number(number.into()).put("_");
        }
    }

    /// Writes `component` with `write` the first time, and its substitution after that.
    fn once(&mut self, component: Component, write: impl FnOnce(&mut Self)) {
        if let Some(&index) = self.substitutions.get(&component) {
            self.put("S");
            if let Some(number) = index.checked_sub(1) {
                self.base_36(number);
            }
            self.put("_");
        } else {
            write(self);
            self.substitutions.insert(component, self.candidates);
            self.candidates += 1;
        }
    }

    fn base_36(&mut self, number: usize) {
        if number >= 36 {
            self.base_36(number / 36);
        }
        self.text.extend(char::from_digit((number % 36) as u32, 36).map(|digit| digit.to_ascii_uppercase()));
    }
}

/// Which name of a constructor or a destructor to write.
#[derive(Clone, Copy)]
enum Variant {
    Entry(EntryPoint),
    /// The function as such, as in the names of its local entities.
    Unified,
    Group,
}
