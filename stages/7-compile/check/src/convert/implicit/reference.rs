//! Which object a reference can be bound to ([dcl.init.ref], [over.ics.ref]).

use rcc_source::Span;
use rcc_tree::*;

use super::user::Yield;
use super::{Binding, Latitude, Operand, Route, Sequence, Standard, Step};
use crate::Checker;

/// Only a reference that cannot change a temporary, or one that asks for it, may refer to one.
pub(super) fn takes_rvalues(referee: Type, kind: ReferenceKind) -> bool {
    kind == ReferenceKind::Rvalue || (referee.is(Qualifiers::CONST) && !referee.is(Qualifiers::VOLATILE))
}

impl Checker<'_> {
    /// The cases of [dcl.init.ref]p5, in order.
    pub(super) fn reference_sequence(
        &mut self,
        from: Operand,
        referee: Type,
        kind: ReferenceKind,
        latitude: Latitude,
    ) -> Option<Sequence> {
        if let Some(direct) = self.direct_binding(from, referee, kind) {
            return Some(direct.into());
        }
        if self.is_reference_related(referee, from.ty, from.span) {
            return None;
        }
        // CWG2352: a pointer is not copied just to give it other qualifiers, if the pointer itself would not do.
        let would_not_do = kind == ReferenceKind::Rvalue && from.category == Category::Lvalue;
        if would_not_do && self.tree.pointee(from.ty).is_some() && self.are_similar_types(from.ty, referee) {
            return None;
        }
        if latitude != Latitude::Standard && self.tree.record_of(from.ty).is_some() {
            let converted = self
                .converted_binding(from, Yield::Lvalue(referee, kind), latitude)
                .or_else(|| self.converted_binding(from, Yield::Rvalue(referee, kind), latitude));
            if converted.is_some() {
                return converted;
            }
        }
        if !takes_rvalues(referee, kind) {
            return None;
        }
        // A temporary is copy-initialized, but a class's own copy constructor may use `explicit` ([over.match.copy]).
        let is_class = self.tree.record_of(referee).is_some();
        let latitude = if latitude == Latitude::Explicit && !is_class { Latitude::Implicit } else { latitude };
        let mut sequence = self.operand_sequence(from, referee.unqualified(), latitude)?;
        // A conversion function's result that could not be bound directly may not be copied to get round that.
        if let Route::User(selected) = sequence.route
            && self.tree[selected.chosen.function].function.role == FunctionRole::Conversion
            && self.is_reference_related(referee, sequence.standard.from, from.span)
            && self.returns_reference(selected.chosen.function)
        {
            return None;
        }
        sequence.bind_to_temporary(referee, kind);
        Some(sequence)
    }

    fn returns_reference(&self, function: GlobalId) -> bool {
        self.tree.signature(self.tree[function].ty).is_some_and(|it| self.tree.referee(it.result).is_some())
    }

    /// The reference refers to `from` itself, or to its base.
    pub(super) fn direct_binding(&mut self, from: Operand, referee: Type, kind: ReferenceKind) -> Option<Standard> {
        let suits_category = match from.category {
            Category::Lvalue => kind == ReferenceKind::Lvalue || self.tree.signature(referee).is_some(),
            _ => takes_rvalues(referee, kind),
        };
        let step = if suits_category { self.referent_step(from.ty, referee, from.span)? } else { return None };
        let adjusts = step == Step::Identity && !self.are_alike_elements(from.ty, referee);
        let binding = Binding { reference: Some(kind), category: from.category, is_direct: true };
        Some(Standard { step, adjusts, from: from.ty, to: referee, binding: Some(binding) })
    }

    /// Whether `ty` is `referee` or is derived from it, whatever their qualifiers.
    pub(crate) fn is_reference_related(&mut self, referee: Type, ty: Type, span: Span) -> bool {
        match self.tree.record_of(referee) {
            Some(class) => self.is_kind_of(ty, class, span),
            None => self.are_alike_elements(referee, ty),
        }
    }

    /// Whether the two differ at most in their qualifiers, which for an array are its elements'.
    pub(super) fn are_alike_elements(&self, a: Type, b: Type) -> bool {
        match (self.tree.kind(a), self.tree.kind(b)) {
            (TypeKind::Array(a, length), TypeKind::Array(b, other)) => length == other && self.are_alike_elements(a, b),
            _ => self.tree.types.are_alike(a, b),
        }
    }

    /// [over.match.funcs]p4: the object, for a member function of `class`. It may be an rvalue unless `&` says otherwise.
    pub(crate) fn object_sequence(&mut self, object: ExprId, class: RecordId, suffix: Suffix) -> Option<Sequence> {
        let from = self.conversion_operand(object);
        let referee = self.tree.types.qualify(self.tree[class].ty, suffix.qualifiers - Qualifiers::RESTRICT);
        let fitting = if from.category == Category::Lvalue { ReferenceKind::Lvalue } else { ReferenceKind::Rvalue };
        let standard = self.direct_binding(from, referee, suffix.reference.unwrap_or(fitting))?;
        let binding = standard.binding.map(|binding| Binding { reference: suffix.reference, ..binding });
        Some(Standard { binding, ..standard }.into())
    }
}

impl Sequence {
    pub(super) fn bind_to_temporary(&mut self, referee: Type, kind: ReferenceKind) {
        self.standard.to = referee;
        self.standard.binding = Some(Binding { reference: Some(kind), category: Category::Rvalue, is_direct: false });
    }
}
