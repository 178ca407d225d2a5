//! Choices made at compile time: `_Generic` (C17 6.5.1.1) and its GNU forerunners.

use rcc_diagnostics::limits::GENERIC_ASSOCIATIONS;
use rcc_source::Span;
use rcc_tree::{ExprId, ExprKind, IntegerSource, Type};

use crate::{Checker, TypeName, kinds};

/// `type-name : expression`, or `default : expression`.
pub struct Association {
    pub ty: Option<Type>,
    /// The type name or the keyword.
    pub span: Span,
    pub result: ExprId,
}

impl Checker<'_> {
    pub fn generic_selection(&mut self, controlling: ExprId, associations: &[Association], span: Span) -> ExprId {
        if let Some(excess) = associations.get(GENERIC_ASSOCIATIONS) {
            let message = format!("this `_Generic` has too many associations: the limit is {GENERIC_ASSOCIATIONS}");
            return self.fail(kinds::TOO_LARGE.at(excess.span, message));
        }
        for (index, association) in associations.iter().enumerate() {
            self.check_association(association, &associations[..index]);
        }
        let value = self.value(controlling);
        let ty = self.type_of(value);
        if self.tree.is_error(ty) {
            return self.error_node(span);
        }
        let matching = associations.iter().find(|it| it.ty.is_some_and(|candidate| self.are_compatible(candidate, ty)));
        match matching.or_else(|| associations.iter().find(|it| it.ty.is_none())) {
            Some(selected) => self.parenthesized(selected.result, span),
            None => {
                let message = format!("`_Generic` has no association for {}, and no `default`", self.quoted(ty));
                self.fail(kinds::BAD_GENERIC.at(self.span_of(value), message))
            }
        }
    }

    fn check_association(&mut self, association: &Association, earlier: &[Association]) {
        let span = association.span;
        if let Some(ty) = association.ty {
            if self.tree.is_error(ty) || !self.require_complete(ty, span, "this association") {
                return;
            }
            if self.tree.is_variably_modified(ty) {
                return self.report(kinds::BAD_GENERIC.at(span, "an association's type cannot have a variable length"));
            }
        }
        let clashes = |other: &&Association| match (association.ty, other.ty) {
            (Some(a), Some(b)) => !self.tree.is_error(b) && self.are_compatible(a, b),
            (a, b) => a == b,
        };
        if let Some(other) = earlier.iter().find(clashes) {
            let repeated = kinds::BAD_GENERIC.at(span, "this association repeats an earlier one");
            self.report(repeated.note(other.span, "the earlier one is here"));
        }
    }

    /// `__builtin_choose_expr`
    pub fn choose(&mut self, condition: ExprId, then: ExprId, otherwise: ExprId, span: Span) -> ExprId {
        match self.integer_constant(condition, "the condition of `__builtin_choose_expr`") {
            Some(choice) => self.parenthesized(if choice != 0 { then } else { otherwise }, span),
            None => self.error_node(span),
        }
    }

    /// `__builtin_types_compatible_p`
    pub fn types_compatible(&mut self, a: TypeName, b: TypeName, span: Span) -> ExprId {
        let answer = self.are_compatible_unqualified(a.ty, b.ty);
        self.answer(answer.into(), span)
    }

    /// The `int` that a builtin comes to.
    pub(crate) fn answer(&mut self, value: i32, span: Span) -> ExprId {
        self.rvalue(ExprKind::Integer(value as u64, IntegerSource::Builtin), Type::INT, span)
    }
}
