//! The symbol table. Each name leads straight to its innermost binding, and each binding to the one that it hides, so
//! a lookup is one step however deep the scopes are.

use rcc_source::{Name, Span, Table};
use rcc_tree::{EnumId, EnumeratorId, GlobalId, LocalId, RecordId, Type, TypedefId};
use serde::{Deserialize, Serialize};

use super::view::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScopeKind {
    File,
    /// A parameter list.
    Prototype,
    /// A function's parameters together with its outermost block.
    Function(Name),
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    Ordinary,
    Tag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Meaning {
    Local(LocalId),
    Global(GlobalId),
    Typedef(TypedefId),
    Enumerator(EnumeratorId),
    Record(RecordId),
    Enum(EnumId),
}

impl Meaning {
    fn namespace(self) -> Namespace {
        if matches!(self, Meaning::Record(_) | Meaning::Enum(_)) { Namespace::Tag } else { Namespace::Ordinary }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Binding {
    pub name: Name,
    pub meaning: Meaning,
    /// As far as the declarations in sight tell: another block may know an array's length (C17 6.2.7p4).
    pub ty: Type,
    pub span: Span,
}

rcc_source::id! {
    /// A place on the stack of bindings. At file scope it is the declaration's sequence number.
    #[derive(Serialize, Deserialize)]
    struct Place;
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Entry {
    binding: Binding,
    hides: Option<Place>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Known {
    /// By namespace.
    innermost: [Option<Place>; 2],
    /// The function or object with linkage that has this name, in sight or not.
    linked: Option<GlobalId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Scope {
    kind: ScopeKind,
    first: usize,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Scopes {
    known: Table<Name, Known>,
    entries: Vec<Entry>,
    /// The scopes inside the file's.
    open: Vec<Scope>,
    #[serde(skip)]
    pub(super) events: Option<Vec<Event>>,
}

impl Scopes {
    pub fn start_recording(&mut self) {
        self.events = Some(Vec::new());
    }

    #[inline]
    fn record(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.events.is_some() {
            let event = event(self);
            self.events.get_or_insert_default().push(event);
        }
    }

    #[inline]
    fn innermost_scope(&self) -> Scope {
        self.open.last().copied().unwrap_or(Scope { kind: ScopeKind::File, first: 0 })
    }

    #[inline]
    pub fn kind(&self) -> ScopeKind {
        self.innermost_scope().kind
    }

    /// How many scopes are open inside the file's.
    #[inline]
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    #[inline]
    pub fn open(&mut self, kind: ScopeKind, at: Span) {
        self.open.push(Scope { kind, first: self.entries.len() });
        self.record(|_| Event::Open(kind, at));
    }

    /// Ends the innermost scope, which uncovers whatever its names hid.
    #[inline]
    pub fn close(&mut self) {
        let Some(scope) = self.open.pop() else { return };
        for Entry { binding, hides } in self.entries.drain(scope.first..).rev() {
            self.known[binding.name].innermost[binding.meaning.namespace() as usize] = hides;
        }
        self.record(|_| Event::Close);
    }

    /// The bindings of the innermost scope, in order.
    pub fn bindings(&self) -> impl Iterator<Item = Binding> {
        self.entries[self.innermost_scope().first..].iter().map(|entry| entry.binding)
    }

    /// The bindings of all open scopes.
    pub fn all_bindings(&self) -> impl Iterator<Item = Binding> {
        self.entries.iter().map(|entry| entry.binding)
    }

    #[inline]
    fn place(&self, name: Name, namespace: Namespace) -> Option<usize> {
        self.known.get(name)?.innermost[namespace as usize].map(rcc_source::Id::index)
    }

    #[inline]
    pub fn find(&self, name: Name, namespace: Namespace) -> Option<&Binding> {
        self.place(name, namespace).map(|place| &self.entries[place].binding)
    }

    /// The binding of `name` in the innermost scope itself.
    #[inline]
    pub fn find_here(&self, name: Name, namespace: Namespace) -> Option<&Binding> {
        let place = self.place(name, namespace).filter(|&place| place >= self.innermost_scope().first)?;
        Some(&self.entries[place].binding)
    }

    pub fn bind(&mut self, binding: Binding) {
        let namespace = binding.meaning.namespace();
        self.record(|scopes| Event::Bind { binding, hides: scopes.find(binding.name, namespace).copied() });
        let innermost = &mut self.known.entry(binding.name).innermost[namespace as usize];
        let hides = innermost.replace(Place::at(self.entries.len()));
        self.entries.push(Entry { binding, hides });
    }

    /// Gives the visible declaration of `name` a more complete type.
    pub fn complete(&mut self, name: Name, ty: Type) {
        if let Some(place) = self.place(name, Namespace::Ordinary) {
            self.entries[place].binding.ty = ty;
        }
    }

    pub fn linked(&self, name: Name) -> Option<GlobalId> {
        self.known.get(name)?.linked
    }

    pub fn link(&mut self, name: Name, global: GlobalId) {
        self.known.entry(name).linked = Some(global);
    }
}
