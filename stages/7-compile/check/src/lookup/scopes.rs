//! The symbol table. Each name leads straight to its innermost binding, and each binding to the one that it hides, so
//! a lookup is one step however deep the scopes are. In C++ it holds only blocks and parameter lists, among the regions.

use rcc_source::{List, Name, PagedTable, Span, Table};
use rcc_tree::{Denotation, Entity, GlobalId, Owner, Type};
use serde::{Deserialize, Serialize};

use super::region::{Region, RegionId, RegionKind};
use super::view::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ScopeKind {
    File,
    /// A parameter list.
    Prototype,
    /// A function's parameters together with its outermost block.
    Function(Name),
    Block,
    /// In C++, the block that a condition, a `for` or a handler governs.
    Governed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Namespace {
    Ordinary,
    Tag,
}

pub(super) fn is_tag(entity: Entity) -> bool {
    matches!(entity, Entity::Record(_) | Entity::Enum(_))
}

impl Namespace {
    fn of(entity: Entity) -> Namespace {
        if is_tag(entity) { Namespace::Tag } else { Namespace::Ordinary }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Binding {
    pub name: Name,
    pub meaning: Entity,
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
pub(super) struct Entry {
    pub binding: Binding,
    hides: Option<Place>,
    /// In C++: what the name means in this scope so far, which may be several functions.
    pub overloads: List<Denotation>,
    /// In C++: the regions inside this one come first.
    pub region: RegionId,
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
    region: RegionId,
    /// Tells it from the other scopes that have been as deep.
    sequence: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Scopes {
    known: Table<Name, Known>,
    entries: Vec<Entry>,
    /// The scopes inside the file's.
    open: Vec<Scope>,
    pub(super) regions: PagedTable<RegionId, Region>,
    pub(super) region: RegionId,
    /// The number of the next declaration.
    pub(super) sequence: u32,
    /// While the checker revisits a place: the number of the first declaration that came after it.
    pub(super) horizon: Option<u32>,
    /// While the checker revisits a place: how many entries and scopes belong to the work that is set aside.
    pub(super) floor: (usize, usize),
    #[serde(skip)]
    pub(super) events: Option<Vec<Event>>,
}

impl Default for Scopes {
    fn default() -> Self {
        let global = Region { kind: RegionKind::Inside(Owner::GLOBAL), outer: None, owner: Owner::GLOBAL };
        Scopes {
            known: Table::default(),
            entries: Vec::new(),
            open: Vec::new(),
            regions: vec![global].into(),
            region: RegionId::default(),
            sequence: 0,
            horizon: None,
            floor: (0, 0),
            events: None,
        }
    }
}

impl Scopes {
    pub fn start_recording(&mut self) {
        self.events = Some(Vec::new());
    }

    #[inline]
    pub(super) fn record(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.events.is_some() {
            let event = event(self);
            self.events.get_or_insert_default().push(event);
        }
    }

    #[inline]
    fn innermost_scope(&self) -> Scope {
        let file = Scope { kind: ScopeKind::File, first: self.floor.0, region: RegionId::default(), sequence: 0 };
        self.open[self.floor.1..].last().copied().unwrap_or(file)
    }

    /// Whether the innermost scope of all is a block or a parameter list, and not a class or a namespace inside one.
    pub fn is_in_block(&self) -> bool {
        let scope = self.innermost_scope();
        scope.kind != ScopeKind::File && self.regions[scope.region].owner == self.owner()
    }

    pub(super) fn heights(&self) -> (usize, usize) {
        (self.entries.len(), self.open.len())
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
        let sequence = self.next_sequence();
        self.open.push(Scope { kind, first: self.entries.len(), region: self.region, sequence });
        self.record(|_| Event::Open(kind, at));
    }

    /// Ends the innermost scope, which uncovers whatever its names hid.
    #[inline]
    pub fn close(&mut self) {
        let Some(scope) = self.open.pop() else { return };
        self.region = scope.region;
        for Entry { binding, hides, .. } in self.entries.drain(scope.first..).rev() {
            self.known[binding.name].innermost[Namespace::of(binding.meaning) as usize] = hides;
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
        self.known.get(name)?.innermost[namespace as usize].map(rcc_source::Id::index).filter(|&it| it >= self.floor.0)
    }

    /// The bindings of `name` that are not set aside, innermost first, each with its place.
    pub(super) fn entries_named(&self, name: Name, namespace: Namespace) -> impl Iterator<Item = (usize, &Entry)> {
        let hidden =
            |&place: &usize| self.entries[place].hides.map(rcc_source::Id::index).filter(|&it| it >= self.floor.0);
        std::iter::successors(self.place(name, namespace), hidden).map(|place| (place, &self.entries[place]))
    }

    /// Whether the binding at `place` is in the innermost scope.
    pub(super) fn is_here(&self, place: usize) -> bool {
        place >= self.innermost_scope().first
    }

    /// Whether the binding at `place` is in the scope around the innermost one.
    pub(super) fn is_just_outside(&self, place: usize) -> bool {
        matches!(self.open[self.floor.1..], [.., outer, inner] if (outer.first..inner.first).contains(&place))
    }

    /// The innermost block, by its depth and its sequence number.
    pub(super) fn innermost_block(&self) -> Option<(usize, u32)> {
        let depth = self.open.iter().rposition(|scope| scope.kind != ScopeKind::Prototype)?;
        (depth >= self.floor.1).then(|| (depth, self.open[depth].sequence))
    }

    pub(super) fn is_still_open(&self, (depth, sequence): (usize, u32)) -> bool {
        self.open.get(depth).is_some_and(|scope| scope.sequence == sequence)
    }

    /// Whether no scope starts between two places, of which `earlier` is the lower.
    pub(super) fn share_a_scope(&self, earlier: usize, later: usize) -> bool {
        self.open.iter().rfind(|scope| scope.first <= later).is_some_and(|scope| scope.first <= earlier)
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

    #[inline]
    pub fn bind(&mut self, binding: Binding) {
        self.bind_overloaded(binding, List::EMPTY);
    }

    pub(super) fn bind_overloaded(&mut self, binding: Binding, overloads: List<Denotation>) {
        let namespace = Namespace::of(binding.meaning);
        self.record(|scopes| Event::Bind { binding, hides: scopes.find(binding.name, namespace).copied() });
        let innermost = &mut self.known.entry(binding.name).innermost[namespace as usize];
        let hides = innermost.replace(Place::at(self.entries.len()));
        self.entries.push(Entry { binding, hides, overloads, region: self.region });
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
