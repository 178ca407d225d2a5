//! Who may name a member or convert to a base ([class.access], [class.access.base], [class.protected]).

use foldhash::HashMap;
use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use crate::{Checker, kinds};

/// The access checks of a declaration that wait until it is known what it declares.
#[derive(Clone, Copy)]
#[must_use]
pub struct DelayedAccess {
    first: usize,
    was_delaying: bool,
}

/// A use of a member of `declaring` through `naming`, or a conversion from `naming` to `declaring`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Attempt {
    naming: RecordId,
    declaring: RecordId,
    /// `None` for the conversion.
    member: Option<Denotation>,
    /// The class of the object, for a member that needs one.
    object: Option<RecordId>,
    span: Span,
}

impl Checker<'_> {
    /// [class.access.base], [class.protected]: reports `member`, which a lookup found in `place`, if it cannot be named
    /// here. `object` is the class of the object before `.` or `->`, for a member that is not static.
    #[inline]
    pub fn check_access(&mut self, place: FoundIn, member: Denotation, object: Option<RecordId>, span: Span) -> bool {
        self.attempt(place, member, object, span).is_none_or(|attempt| self.enforce(attempt, self.scopes.owner()))
    }

    /// As `check_access`, for code in `class`, and without a report.
    pub(super) fn is_accessible_from(
        &self,
        class: RecordId,
        place: FoundIn,
        member: Denotation,
        object: RecordId,
    ) -> bool {
        let attempt = self.attempt(place, member, Some(object), Span::NONE);
        attempt.is_none_or(|attempt| self.succeeds(&attempt, Owner::Class(class)))
    }

    /// `None` if anyone may use the member.
    #[inline]
    fn attempt(&self, place: FoundIn, member: Denotation, object: Option<RecordId>, span: Span) -> Option<Attempt> {
        let FoundIn::Class { naming, declaring } = place else { return None };
        if member.access == Access::Public && naming == declaring {
            return None;
        }
        let attempt = Attempt { naming, declaring, member: Some(member), object, span };
        let function = self.tree.function_of(member.entity).map(|function| &self.tree[function]);
        let is_for_base = self.context.base_subobject == Some(naming);
        Some(match function.map(|it| (it.function.role, it.owner)) {
            // [namespace.udecl]: an inherited constructor has the access that it has in the base.
            Some((FunctionRole::Constructor, Owner::Class(base))) => {
                Attempt { naming: base, declaring: base, object: Some(naming).filter(|_| !is_for_base), ..attempt }
            }
            Some(_) if is_for_base => Attempt { object: None, ..attempt },
            Some((FunctionRole::Destructor, _)) => Attempt { object: object.or(Some(naming)), ..attempt },
            _ if function.is_some_and(|it| !it.function.is(FunctionFlags::TAKES_THIS)) => {
                Attempt { object: None, ..attempt }
            }
            _ => attempt,
        })
    }

    /// Reports a base that is ambiguous, or that code here may not convert to.
    pub fn check_base(&mut self, derived: RecordId, base: RecordId, span: Span) -> bool {
        if derived == base {
            return true;
        }
        if self.tree.derivation(derived, base) == Derivation::Ambiguous {
            let (derived, base) = (self.quoted(self.tree[derived].ty), self.quoted(self.tree[base].ty));
            let message = format!("{derived} has more than one {base} in it, so it is ambiguous which is meant");
            self.report(kinds::AMBIGUOUS_BASE.at(span, message));
            return false;
        }
        self.enforce(
            Attempt { naming: derived, declaring: base, member: None, object: None, span },
            self.scopes.owner(),
        )
    }

    fn enforce(&mut self, attempt: Attempt, place: Owner) -> bool {
        if self.is_trusted(&attempt) || self.succeeds(&attempt, place) || self.depends_on_instance(&attempt, place) {
            return true;
        }
        if self.context.delays_access && !self.is_in_trial() {
            self.classes.delayed.push(attempt);
            return true;
        }
        self.report_inaccessible(&attempt);
        false
    }

    /// The library's use of its own classes needs no check, unless the answer chooses an overload.
    fn is_trusted(&self, attempt: &Attempt) -> bool {
        !self.is_in_trial() && self.is_in_library(attempt.span) && self.is_in_library(self.tree[attempt.naming].span)
    }

    /// An instance of a template may have a base or be a friend where its pattern is not known to.
    fn depends_on_instance(&self, attempt: &Attempt, place: Owner) -> bool {
        let may_be_instance = |&friend: &Entity| match friend {
            Entity::Record(class) => self.tree[class].identity.provenance != Provenance::Written,
            Entity::Template(_) => false,
            _ => true,
        };
        let may_befriend = |class| self.friends_of(class).iter().any(may_be_instance);
        let has_unknown_base =
            |class: RecordId| self.tree[self.tree[class].class.bases].iter().any(|it| self.tree.is_dependent(it.ty));
        let may_inherit = attempt.member.is_none_or(|member| member.access != Access::Private)
            && self.tree.owners(place).filter_map(Owner::class).any(has_unknown_base);
        !self.is_in_trial()
            && (self.is_in_template() || self.tree.is_pattern(place))
            && (may_inherit
                || self.is_pattern_class(attempt.naming)
                || may_befriend(attempt.naming)
                || may_befriend(attempt.declaring))
    }

    fn succeeds(&self, attempt: &Attempt, place: Owner) -> bool {
        self.access_through(attempt.naming, attempt, place, &mut HashMap::default()) == Some(Access::Public)
    }

    /// The access that the member has as a member of `class`, by the best path, for code in `place`: it counts as
    /// public from the first class on a path whose rights that code has. `None` if it is private to a base.
    fn access_through(
        &self,
        class: RecordId,
        attempt: &Attempt,
        place: Owner,
        known: &mut HashMap<RecordId, Option<Access>>,
    ) -> Option<Access> {
        let access = if class == attempt.declaring {
            attempt.member.map_or(Access::Public, |member| member.access)
        } else if let Some(&access) = known.get(&class) {
            return access;
        } else {
            let inherited = self.tree.base_classes(class).filter_map(|(base, id)| {
                let access = self.access_through(id, attempt, place, known)?;
                (access != Access::Private).then_some(access.max(base.access))
            });
            let Some(best) = inherited.min() else {
                known.insert(class, None);
                return None;
            };
            best
        };
        let access = if self.grants(class, access, attempt.object, place) { Access::Public } else { access };
        // Only a virtual base is reached by several paths.
        if class != attempt.declaring && self.tree.class_is(attempt.naming, ClassFlags::HAS_VIRTUAL_BASE) {
            known.insert(class, Some(access));
        }
        Some(access)
    }

    /// Whether code in `place` may use what has this access in `class`.
    fn grants(&self, class: RecordId, access: Access, object: Option<RecordId>, place: Owner) -> bool {
        let mut enclosing = self.tree.owners(place).filter_map(Owner::class);
        // [class.protected]: a derived class's rights extend only to its own objects.
        let is_heir = |derived| {
            self.is_or_derives_from(derived, class)
                && (derived == class || object.is_none_or(|object| self.is_or_derives_from(object, derived)))
        };
        match access {
            Access::Public => true,
            Access::Private => enclosing.any(|it| it == class) || self.befriends(class, place),
            Access::Protected => {
                enclosing.any(is_heir)
                    || self.classes.friends.keys().any(|&derived| is_heir(derived) && self.befriends(derived, place))
            }
        }
    }

    fn report_inaccessible(&mut self, attempt: &Attempt) {
        const PRIVATE_BASE: &str = "the base of a `class` is private, unless it is named as `: public Base`";
        let (naming, declaring) = (self.tree[attempt.naming], self.tree[attempt.declaring]);
        let (derived, base) = (self.quoted(naming.ty), self.quoted(declaring.ty));
        let Some(member) = attempt.member else {
            let message = format!("{base} is an inaccessible base of {derived}");
            let report = kinds::INACCESSIBLE.at(attempt.span, message).help(PRIVATE_BASE);
            return self.report(report.note(naming.span, "the inheritance on the way from this class is not public"));
        };
        let (name, declared) = (self.quoted_entity(member.entity), self.tree.span_of(member.entity));
        let is_only_objects_fault = self.succeeds(&Attempt { object: None, ..*attempt }, self.scopes.owner());
        let message = match member.access {
            Access::Private => format!("{name} is private"),
            _ if is_only_objects_fault => {
                format!("{name} is protected, so a derived class can use it only on objects of its own type")
            }
            Access::Protected => format!("{name} is protected"),
            Access::Public => format!("{name} is inaccessible, since {base} is not a public base of {derived}"),
        };
        let mut around = self.tree.owners(self.scopes.owner()).filter_map(Owner::class);
        let cure = match member.access {
            Access::Public => Some(PRIVATE_BASE),
            Access::Private if self.is_in_library(declared) => None,
            Access::Private if around.any(|it| self.tree.is_base_of(attempt.declaring, it)) => {
                Some("not even a derived class can use it: for that, put it after `protected:`")
            }
            Access::Private => {
                Some("only the class and its friends can use it; in a `class`, all is private until `public:`")
            }
            Access::Protected => None,
        };
        drop(around);
        self.report(kinds::INACCESSIBLE.at(attempt.span, message).note(declared, "declared here").help_if_any(cure));
    }

    /// From here on, an access that fails is only noted. Work `elsewhere` and trials are not affected.
    pub fn delay_access(&mut self) -> DelayedAccess {
        let was_delaying = std::mem::replace(&mut self.context.delays_access, true);
        DelayedAccess { first: self.classes.delayed.len(), was_delaying }
    }

    /// Later accesses are checked at once again, while the noted ones go on waiting.
    pub fn stop_delaying_access(&mut self, delayed: DelayedAccess) {
        self.context.delays_access = delayed.was_delaying;
    }

    /// Checks the noted accesses with the rights of `declared`, or of the current scope.
    pub fn check_delayed_access(&mut self, delayed: DelayedAccess, declared: Option<Entity>) {
        self.stop_delaying_access(delayed);
        if self.classes.delayed.len() <= delayed.first {
            return;
        }
        let place = declared.and_then(|entity| self.rights_of(entity)).unwrap_or(self.scopes.owner());
        for attempt in self.classes.delayed.split_off(delayed.first) {
            self.enforce(attempt, place);
        }
    }

    fn rights_of(&self, declared: Entity) -> Option<Owner> {
        Some(match declared {
            Entity::Global(global) => Owner::Function(global),
            Entity::Record(class) => Owner::Class(class),
            Entity::Enum(id) => Owner::Enum(id),
            Entity::Template(template) => match self.tree[template].pattern {
                Templated::Class(class) => Owner::Class(class),
                Templated::Function(global) | Templated::Variable(global) => Owner::Function(global),
                Templated::Alias(_) => return None,
            },
            _ => return None,
        })
    }

    /// Forgets the noted accesses, as an explicit instantiation may ([temp.explicit]), and after a syntax error.
    pub fn waive_delayed_access(&mut self, delayed: DelayedAccess) {
        self.stop_delaying_access(delayed);
        self.classes.delayed.truncate(delayed.first);
    }
}
