//! Virtual functions, and the rules for overriding them ([class.virtual], [class.abstract]).

use rcc_source::{Name, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use super::Special;
use crate::function::WaitingCheck;
use crate::{Checker, Description, Sequel, kinds};

impl Checker<'_> {
    /// Makes a new member virtual if it overrides, and checks what its declaration says about that.
    pub(super) fn note_overriding(&mut self, class: RecordId, function: GlobalId, description: &Description) {
        let may_override_unknown = self.is_pattern_class(class) && !self.tree[class].class.bases.is_empty();
        if may_override_unknown {
            return;
        }
        let overrides = self.override_inherited(class, function);
        let is_virtual = self.tree[function].function.is(FunctionFlags::VIRTUAL);
        let (details, span) = (description.function, description.span);
        let problem = match (details.overrides, details.is_final) {
            (Some(span), _) if !overrides => Some((span, "says `override`, but no base has such a virtual function")),
            (_, Some(span)) if !is_virtual => Some((span, "is not virtual, so it cannot be `final`")),
            _ if !is_virtual => {
                (description.sequel == Sequel::Pure).then_some((span, "is not virtual, so it cannot be pure"))
            }
            _ if self.tree[class].kind == RecordKind::Union => Some((span, "is in a union, so it cannot be virtual")),
            _ if description.said.constexpr.is_some() => Some((span, "is virtual, so it cannot be `constexpr`")),
            _ => {
                self.tree[function].function.placeholder.map(|_| (span, "is virtual, so its result cannot be deduced"))
            }
        };
        if let Some((span, problem)) = problem {
            self.report(
                kinds::BAD_OVERRIDE.at(span, format!("{} {problem}", self.quoted_entity(Entity::Global(function)))),
            );
        }
        if is_virtual && self.tree[class].kind != RecordKind::Union {
            self.tree.records[class].class.flags |= ClassFlags::POLYMORPHIC;
            self.open_class().virtual_functions.push(function);
        }
    }

    /// Checks `function` against those that it overrides, and says whether there are any.
    fn override_inherited(&mut self, class: RecordId, function: GlobalId) -> bool {
        let overridden = self.overridden_by(class, function);
        let Global { function: details, span, .. } = self.tree[function];
        let Some(&first) = overridden.first() else { return false };
        if !details.is(FunctionFlags::TAKES_THIS) {
            self.bad_override(function, first, "is `static`, but has the parameters of a virtual function", span);
            return false;
        }
        self.tree.globals[function].function.flags |= FunctionFlags::VIRTUAL;
        for base in overridden {
            self.check_override(function, base);
        }
        true
    }

    /// The virtual functions called `name` in all the bases.
    fn inherited_virtual_functions(&self, class: RecordId, name: Name) -> impl Iterator<Item = GlobalId> {
        let is_polymorphic = self.tree.class_is(class, ClassFlags::POLYMORPHIC);
        let bases = if is_polymorphic { self.all_bases(class) } else { SmallVec::new() };
        bases.into_iter().flat_map(move |base| {
            self.tree[self.members_named(Owner::Class(base), name)].iter().filter_map(move |member| {
                let Entity::Global(function) = member.entity else { return None };
                let row = &self.tree[function];
                (row.owner == Owner::Class(base) && row.function.is(FunctionFlags::VIRTUAL)).then_some(function)
            })
        })
    }

    fn overridden_by(&self, class: RecordId, function: GlobalId) -> SmallVec<[GlobalId; 4]> {
        let namesakes = self.tree[function].name.into_iter().flat_map(|it| self.inherited_virtual_functions(class, it));
        namesakes.filter(|&other| self.tree.has_overriding_signature(function, other)).collect()
    }

    fn check_override(&mut self, function: GlobalId, base: GlobalId) {
        let Global { function: details, span, .. } = self.tree[function];
        let inherited = self.tree[base].function;
        let problem = if inherited.is(FunctionFlags::FINAL) {
            "overrides a function that is `final`"
        } else if !details.is(FunctionFlags::DEFAULTED) && self.differ_in_deletion(function, base) {
            "overrides a function, and only one of the two is deleted"
        } else if !self.has_covariant_result(function, base) {
            "has another result than the function that it overrides"
        } else {
            return self.check_later(WaitingCheck::Overrider { function, base }, span);
        };
        self.bad_override(function, base, problem, span);
    }

    fn differ_in_deletion(&self, a: GlobalId, b: GlobalId) -> bool {
        self.tree[a].function.is(FunctionFlags::DELETED) != self.tree[b].function.is(FunctionFlags::DELETED)
    }

    /// [except.spec]: an overrider may promise more than the function that it overrides, but not less.
    pub(crate) fn check_overrider_exceptions(&mut self, function: GlobalId, base: GlobalId) {
        let span = self.tree[function].span;
        if !self.tree[function].function.is(FunctionFlags::DELETED) && !self.throws_no_more_than(function, base, span) {
            self.bad_override(function, base, "may throw what the function that it overrides may not", span);
        }
    }

    fn bad_override(&mut self, function: GlobalId, base: GlobalId, problem: &str, span: Span) {
        let message = format!("{} {problem}", self.quoted_entity(Entity::Global(function)));
        let inherited = format!("{} is declared here", self.quoted_entity(Entity::Global(base)));
        self.report(kinds::BAD_OVERRIDE.at(span, message).note(self.tree[base].span, inherited));
    }

    /// The results are the same, or point or refer to a class and to a base of it.
    fn has_covariant_result(&mut self, function: GlobalId, base: GlobalId) -> bool {
        let result = |id: GlobalId| self.tree.signature(self.tree[id].ty).map_or(Type::ERROR, |it| it.result);
        let (own, inherited, span) = (result(function), result(base), self.tree[function].span);
        let (own, inherited) = match (self.tree.kind(own), self.tree.kind(inherited)) {
            _ if self.tree.are_same(own, inherited) => return true,
            (TypeKind::Error, _) | (_, TypeKind::Error) => return true,
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) if own.qualifiers() == inherited.qualifiers() => (a, b),
            (TypeKind::Reference(a, first), TypeKind::Reference(b, second)) if first == second => (a, b),
            _ => return false,
        };
        let (Some(derived), Some(base)) = (self.tree.record_of(own), self.tree.record_of(inherited)) else {
            return false;
        };
        let is_known =
            self.tree.class_is(derived, ClassFlags::BEING_DEFINED) || derived == base || self.complete(own, span);
        if !is_known || !inherited.qualifiers().contains(own.qualifiers()) || !self.is_or_derives_from(derived, base) {
            return false;
        }
        self.check_base(derived, base, span);
        true
    }

    /// Declares the implicit members that override something, which cannot wait, and lists the virtual functions.
    pub(super) fn settle_virtual_functions(&mut self, class: RecordId) {
        let mut functions = std::mem::take(&mut self.open_class().virtual_functions);
        let is_key = |&function: &GlobalId| {
            let Global { function, traits, .. } = self.tree[function];
            !function.is(FunctionFlags::PURE) && !traits.contains(Traits::INLINE)
        };
        if self.tree[class].identity.provenance == Provenance::Written {
            self.tree.records[class].class.key_function = functions.iter().copied().find(is_key);
        }
        for special in [Special::CopyAssignment, Special::MoveAssignment, Special::Destructor] {
            let name = self.key(special.name(self.tree[class].ty));
            if self.inherited_virtual_functions(class, name).next().is_some()
                && let Some(function) = self.declare_if_implicit(class, special)
                && self.override_inherited(class, function)
            {
                functions.push(function);
            }
        }
        self.tree.records[class].class.virtual_functions = self.tree.global_lists.add(functions);
    }

    /// A defaulted virtual destructor is in the vtable whether or not anything looks it up.
    pub(super) fn settle_virtual_destructor(&mut self, class: RecordId) {
        let is_virtual = |&function: &GlobalId| self.tree[function].function.is(FunctionFlags::VIRTUAL);
        let Some(destructor) = self.tree[class].class.destructor.filter(is_virtual) else { return };
        if self.tree[destructor].function.is(FunctionFlags::DEFAULTED) {
            self.destructor_of(class);
            let overridden = self.overridden_by(class, destructor);
            if let Some(base) = overridden.into_iter().find(|&base| self.differ_in_deletion(destructor, base)) {
                let problem = "overrides a destructor, and only one of the two is deleted";
                self.bad_override(destructor, base, problem, self.tree[destructor].span);
            }
        }
    }

    pub(super) fn settle_abstractness(&mut self, class: RecordId) {
        let is_pure = |&function: &GlobalId| self.tree[function].function.is(FunctionFlags::PURE);
        let Class { flags, virtual_functions, .. } = self.tree[class].class;
        let is_in_doubt = flags.contains(ClassFlags::POLYMORPHIC | ClassFlags::HAS_VIRTUAL_BASE)
            || self.tree[virtual_functions].iter().any(is_pure)
            || self.tree.base_classes(class).any(|(_, base)| self.tree.class_is(base, ClassFlags::ABSTRACT));
        if !is_in_doubt {
            return;
        }
        match self.tree.final_overriders(class) {
            Ok(overriders) if overriders.iter().any(is_pure) => {
                self.tree.records[class].class.flags |= ClassFlags::ABSTRACT;
            }
            Ok(_) => {}
            Err(function) => {
                let Record { ty, span, .. } = self.tree[class];
                let (name, function) = (self.quoted(ty), self.quoted_entity(Entity::Global(function)));
                let message = format!("{name} inherits several overriders of {function}, and none is final");
                self.report(kinds::BAD_OVERRIDE.at(span, message).help("override it in this class"));
            }
        }
    }

    pub(super) fn pure_functions(&self, class: RecordId) -> Vec<GlobalId> {
        let mut functions = self.tree.final_overriders(class).unwrap_or_default();
        functions.retain(|&function| self.tree[function].function.is(FunctionFlags::PURE));
        functions
    }
}
