//! Constructors that a class takes from its bases ([namespace.udecl], [class.inhctor.init]).
//!
//! Overload resolution sees the base's own constructors among the class's. Only the one that it chooses gets a
//! constructor in the class, which passes its arguments on and initializes the rest by default.

use rcc_source::Span;
use rcc_tree::*;

use super::Special;
use super::part::Part;
use crate::{Checker, Sought, kinds};

impl Checker<'_> {
    /// `using Base::Base;`
    pub fn inherit_constructors(&mut self, base: RecordId, span: Span) {
        let Some(class) = self.innermost_open_class().filter(|&class| !self.is_pattern_class(class)) else { return };
        let problem = if self.tree.base_classes(class).all(|(_, direct)| direct != base) {
            "is not a direct base, so its constructors cannot be inherited"
        } else if self.constructor_sources(class).contains(&base) {
            "already gives this class its constructors"
        } else {
            return self.classes.constructor_sources.entry(class).or_default().push(base);
        };
        self.report(kinds::BAD_BASE.at(span, format!("{} {problem}", self.quoted(self.tree[base].ty))));
    }

    pub(super) fn constructor_sources(&self, class: RecordId) -> &[RecordId] {
        self.classes.constructor_sources.get(&class).map_or(&[], Vec::as_slice)
    }

    pub(super) fn declare_inherited_constructors(&mut self, class: RecordId) {
        let (key, own) = (self.key(Unqualified::Constructor), self.own_members(class, Unqualified::Constructor));
        for base in self.constructor_sources(class).to_vec() {
            let offered = self.look_up_member(base, Unqualified::Constructor, Sought::Anything).entities;
            for index in 0..offered.len() {
                let Denotation { entity, access, .. } = self.tree[offered][index];
                let is_copy = matches!(entity, Entity::Global(function)
                    if self.tree[function].function.formals.len() == 1
                        && self.special_kind(function).is_some_and(|special| special.source().is_some()));
                if !is_copy && !self.tree[own].iter().any(|own| self.hides_inherited(own.entity, entity)) {
                    self.add_member(Owner::Class(class), key, entity, access);
                }
            }
        }
    }

    /// The constructor of `class` to call when overload resolution has chosen `chosen`, which may be a base's.
    pub fn constructor_for(&mut self, class: RecordId, chosen: GlobalId) -> GlobalId {
        let Global { owner, ty, access, function: original, .. } = self.tree[chosen];
        if owner == Owner::Class(class) || original.is(FunctionFlags::DELETED) {
            return chosen;
        }
        if let Some(&known) = self.classes.inheriting.get(&(class, chosen)) {
            return known;
        }
        let function = self.implicit_member(class, Unqualified::Constructor, ty);
        self.classes.inheriting.insert((class, chosen), function);
        let formals = self.tree[self.tree[function].function.formals].iter().zip(&self.tree[original.formals]);
        let formals: Vec<_> = formals.map(|(&own, theirs)| Formal { default: theirs.default, ..own }).collect();
        let row = &mut self.tree.globals[function];
        (row.access, row.function.inherits, row.function.formals) =
            (access, Some(chosen), self.tree.formals.add(formals));
        row.function.flags |= original.flags & FunctionFlags::EXPLICIT;
        self.settle_defaulted(function, Special::DefaultConstructor);
        if !original.is(FunctionFlags::CONSTEXPR) {
            self.tree.globals[function].function.flags -= FunctionFlags::CONSTEXPR;
        }
        function
    }

    /// Whether the arguments of `constructor`, which `class` inherits, go to the base `part`.
    pub(super) fn receives_inherited(&self, class: RecordId, part: Part, constructor: GlobalId) -> bool {
        let (Some(base), Some(origin)) = (part.base(), self.tree[constructor].owner.class()) else { return false };
        self.takes_constructors_from(class, base) && self.takes_constructors_from(base, origin)
    }

    fn takes_constructors_from(&self, class: RecordId, base: RecordId) -> bool {
        class == base || self.constructor_sources(class).iter().any(|&it| self.takes_constructors_from(it, base))
    }
}
