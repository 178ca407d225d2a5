//! Storage that is given back in another way than it was got (C17 7.22.3.3, [expr.delete]).

use foldhash::HashMap;
use rcc_source::Span;
use rcc_tree::*;

use super::memory::Home;
use crate::inspector::Inspector;
use crate::kinds;
use crate::walk::{called, local};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Library,
    Object,
    Array,
}

impl Manner {
    fn of(multiplicity: Multiplicity) -> Manner {
        if multiplicity == Multiplicity::One { Manner::Object } else { Manner::Array }
    }

    /// What gives such storage, and what takes it back.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Manner::Library => ("malloc", "free"),
            Manner::Object => ("new", "delete"),
            Manner::Array => ("new[]", "delete[]"),
        }
    }
}

/// The pointers of the current C++ function. One that never changes still holds what its initializer gave.
#[derive(Default)]
pub struct Pointers {
    /// `None` once it is known to change.
    values: HashMap<LocalId, Option<ExprId>>,
    releases: Vec<(LocalId, Manner, Span)>,
}

impl Pointers {
    pub fn declare(&mut self, local: LocalId, value: ExprId) {
        self.values.entry(local).or_insert(Some(value));
    }

    fn may_change(&mut self, local: LocalId) {
        self.values.insert(local, None);
    }
}

impl Inspector<'_> {
    /// Only C++ has more than one way to get storage.
    pub fn is_followed_pointer(&self, local: LocalId) -> bool {
        self.is_cxx() && self.tree.pointee(self.tree[local].ty).is_some()
    }

    pub fn changed_pointer(&mut self, expr: ExprId) {
        if let ExprKind::Assign { target, .. } | ExprKind::AddressOf(target) = self.tree[expr].kind
            && let ExprKind::Local(local) = self.tree[target].kind
            && self.is_followed_pointer(local)
        {
            self.pointers.may_change(local);
        }
    }

    pub fn release(&mut self, pointer: ExprId, manner: Manner) {
        let span = self.tree[pointer].span;
        if let Some(local) = local(self.tree, pointer) {
            self.pointers.releases.push((local, manner, span));
        }
        let object = match self.home_of(pointer) {
            Some(Home::Local(local)) => format!("the variable `{}`", self.name(self.tree[local].name)),
            Some(Home::Global(global)) => format!("the variable `{}`", self.name(self.tree[global].name)),
            Some(Home::String) => "a string literal".to_owned(),
            Some(Home::Temporary) | None => return,
        };
        let (giver, taker) = manner.words();
        let warning =
            kinds::NOT_FROM_HEAP.at(span, format!("`{taker}` takes only what `{giver}` gave, but this is {object}"));
        self.report(warning.help(format!("its storage is given back without `{taker}`")));
    }

    /// Through a base, only a virtual destructor reaches the whole object.
    pub fn delete(&mut self, expr: ExprId, Deallocation { pointer, multiplicity, .. }: Deallocation) {
        self.release(pointer, Manner::of(multiplicity));
        let class = self.tree.pointee(self.tree[pointer].ty).and_then(|it| self.tree.record_of(it));
        if let Some(class) = class.filter(|&it| multiplicity == Multiplicity::One && self.is_unsafe_base(it)) {
            self.deleted_through(class, self.tree[expr].span);
        }
    }

    fn deleted_through(&mut self, base: RecordId, span: Span) {
        let name = self.type_name(self.tree[base].ty);
        let message = format!("the destructor of `{name}` is not virtual, so this would not run a derived class's");
        self.report(self.with_virtual_destructor(kinds::NON_VIRTUAL_DELETE.at(span, message), base));
    }

    /// At the end of a function, when it is known which pointers change.
    pub fn match_releases(&mut self) {
        let Pointers { values, releases } = std::mem::take(&mut self.pointers);
        for (local, manner, span) in releases {
            if let Some(&Some(value)) = values.get(&local) {
                self.match_release(value, manner, span);
            }
        }
    }

    fn match_release(&mut self, value: ExprId, released: Manner, span: Span) {
        let (tree, mut source) = (self.tree, value);
        while let ExprKind::Convert(_, operand) = tree[source].kind {
            source = operand;
        }
        let is_malloc = |it: GlobalId| matches!(self.name(tree[it].name), "malloc" | "calloc") && self.is_librarys(it);
        let made = match tree[source].kind {
            ExprKind::New(it) if !tree[it].placement.is_empty() => return,
            ExprKind::New(it) if tree[it].length.is_some() || tree.is_array(tree[it].ty) => Manner::Array,
            ExprKind::New(_) => Manner::Object,
            _ if called(tree, source).is_some_and(is_malloc) => Manner::Library,
            _ => return,
        };
        let base = tree.pointee(tree[value].ty).and_then(|it| tree.record_of(it));
        if made != released {
            let ((giver, taker), (_, used)) = (made.words(), released.words());
            let message = format!("this came from `{giver}`, so it needs `{taker}` and not `{used}`");
            self.report(kinds::MISMATCHED_RELEASE.at(span, message).note(tree[source].span, "it is made here"));
        } else if let Some(base) = base.filter(|&it| !self.has_virtual_destructor(it) && !self.is_unsafe_base(it))
            && made == Manner::Object
            && matches!(tree[value].kind, ExprKind::Convert(Conversion::ToBase, _))
        {
            self.deleted_through(base, span);
        }
    }
}
