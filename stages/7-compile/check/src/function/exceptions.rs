//! Exception specifications ([except.spec]).

use rcc_source::{List, Span};
use rcc_tree::*;

use super::WaitingCheck;
use crate::{Checker, Description, LazyState};

impl Checker<'_> {
    /// Works out a pending exception specification, after which the function's type has it. True if it cannot throw.
    pub fn is_noexcept(&mut self, function: GlobalId, span: Span) -> bool {
        let row = &self.tree[function];
        let is_class_open = |class| self.tree.class_is(class, ClassFlags::BEING_DEFINED);
        let must_wait = row.identity.provenance == Provenance::Pattern
            || (row.function.noexcept.is_none() && row.owner.class().is_some_and(is_class_open));
        if row.function.is(FunctionFlags::NOEXCEPT_PENDING) && !must_wait {
            let never_throws = match row.function.noexcept {
                Some(operand) => self.noexcept_value(operand, span),
                None => self.is_implicitly_noexcept(function, span),
            };
            self.settle_exceptions(function, never_throws);
        }
        self.promises_not_to_throw(self.tree[function].ty)
    }

    pub(super) fn promises_not_to_throw(&self, function: Type) -> bool {
        self.tree.signature(function).is_some_and(|signature| signature.suffix.throws == Throws::Never)
    }

    fn settle_exceptions(&mut self, function: GlobalId, never_throws: bool) {
        self.tree.globals[function].function.flags -= FunctionFlags::NOEXCEPT_PENDING;
        if let Some(mut signature) = self.tree.signature(self.tree[function].ty) {
            signature.suffix.throws = if never_throws { Throws::Never } else { Throws::Perhaps };
            self.tree.globals[function].ty = self.tree.types.with_signature(signature);
        }
    }

    fn noexcept_value(&mut self, operand: LazyId, span: Span) -> bool {
        let value = self.force(operand, span, |checker, initializer| {
            let value = match initializer {
                Initializer::Copy(it) | Initializer::Direct(it) => {
                    checker.constant_condition(it, "the operand of `noexcept`")
                }
                Initializer::Default => None,
            };
            checker.rvalue(ExprKind::Integer((value == Some(true)).into(), IntegerSource::Implied), Type::BOOL, span)
        });
        matches!(self.tree[value].kind, ExprKind::Integer(1, _))
    }

    /// The operand of `noexcept` must be a constant even if nothing asks for it, unless it is an instance's.
    pub(super) fn check_exceptions_soon(&mut self, function: GlobalId) {
        let Global { function: details, span, .. } = self.tree[function];
        if details.noexcept.is_some_and(|it| !matches!(self.deferred.lazies[it].state, LazyState::Instance(..))) {
            self.check_later(WaitingCheck::Exceptions(function), span);
        }
    }

    pub(super) fn check_same_exceptions(&mut self, function: GlobalId, description: &Description) {
        let Global { function: details, span: first, identity, ty, .. } = self.tree[function];
        let (written, span) = (description.function, description.span);
        // As in GCC, a program may declare a function of the library without saying that it does not throw.
        let is_library = first.is_none() || self.is_in_library(first);
        let is_implied = matches!(
            details.role,
            FunctionRole::Destructor | FunctionRole::Operator(Operator::Delete | Operator::DeleteArray)
        );
        let is_computed =
            details.noexcept.or(written.noexcept).is_some() || details.is(FunctionFlags::NOEXCEPT_PENDING);
        let is_template = identity.provenance != Provenance::Written || identity.specialization.is_some();
        if is_library || (written.exceptions.is_none() && is_implied) || (is_computed && is_template) {
            return;
        }
        let never_throws = match written.noexcept {
            Some(operand) => self.noexcept_value(operand, span),
            None => self.promises_not_to_throw(description.ty),
        };
        let has_same_list = self.tree.is_dependent(ty)
            || (self.allows_all(details.throws, written.throws) && self.allows_all(written.throws, details.throws));
        if never_throws != self.is_noexcept(function, span) || !has_same_list {
            self.conflicts_with_earlier(function, "has another exception specification here than before", span);
        }
    }

    /// Whether `function` may throw only what `other` may.
    pub(crate) fn throws_no_more_than(&mut self, function: GlobalId, other: GlobalId, span: Span) -> bool {
        let (own, allowed) = (self.tree[function].function, self.tree[other].function.throws);
        let is_limited = self.is_noexcept(other, span) || !allowed.is_empty();
        !is_limited
            || self.is_noexcept(function, span)
            || (!own.throws.is_empty() && self.allows_all(allowed, own.throws))
    }

    /// Whether the list in one `throw(...)` covers each type in another.
    fn allows_all(&self, allowed: List<Argument>, thrown: List<Argument>) -> bool {
        let types = |list: List<Argument>| {
            self.tree[list].iter().filter_map(|it| {
                if let Argument::Type(ty) = *it { Some(self.tree.without_reference(ty)) } else { None }
            })
        };
        let class = |ty| self.tree.record_of(self.tree.pointee(ty).unwrap_or(ty));
        let covers = |allowed, thrown| {
            self.tree.types.are_alike(allowed, thrown)
                || class(allowed).zip(class(thrown)).is_some_and(|(base, derived)| self.tree.is_base_of(base, derived))
        };
        types(thrown).all(|thrown| types(allowed).any(|allowed| covers(allowed, thrown)))
    }
}
