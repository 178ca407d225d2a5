//! `throw` and `noexcept` as operators ([expr.throw], [expr.unary.noexcept]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Purpose, kinds};

impl Checker<'_> {
    pub(super) fn throw_expression(&mut self, operand: Option<ExprId>, span: Span) -> ExprId {
        if !self.unit.dialect.has_exceptions() && !self.context.is_unevaluated {
            return self.fail(kinds::TURNED_OFF.at(span, "`throw` cannot be used under `-fno-exceptions`"));
        }
        let object = operand.map(|operand| self.exception_object(operand, span));
        if object.is_some_and(|object| self.is_faulty(object)) {
            return self.error_node(span);
        }
        self.rvalue(ExprKind::Throw(object), Type::VOID, span)
    }

    /// [except.throw]
    fn exception_object(&mut self, operand: ExprId, span: Span) -> ExprId {
        let operand = self.with_a_type(operand);
        let ty = self.type_of_value(self.type_of(operand));
        let class_pointed_to = self.tree.pointee(ty).filter(|&pointee| self.tree.record_of(pointee).is_some());
        let is_sound = !self.tree.is_error(ty)
            && self.require_complete(ty, span, "what is thrown")
            && class_pointed_to
                .is_none_or(|class| self.require_complete(class, span, "what the thrown pointer points to"))
            && self.require_concrete(ty, span, "what is thrown")
            && self.require_destructor(ty, span);
        match self.tree[operand].kind {
            _ if !is_sound => self.error_node(span),
            ExprKind::Local(local) if self.has_class_type(operand) && self.ends_with_a_throw(local) => {
                self.initialize_by_move(ty, operand, Purpose::Initializer)
            }
            _ => self.initialize(ty, Initializer::Copy(operand), Purpose::Initializer, span),
        }
    }

    /// [class.copy.elision]: whether no handler in this function could still see the variable.
    fn ends_with_a_throw(&self, local: LocalId) -> bool {
        let variable = self.tree[local];
        variable.position.is_none() && !variable.ty.is(Qualifiers::VOLATILE) && self.is_inside_every_try(local)
    }

    pub(super) fn noexcept_operator(&mut self, operand: ExprId, span: Span) -> ExprId {
        // The destructor of a temporary counts too.
        let operand = self.unevaluated(|checker| checker.discarded(operand));
        if self.is_faulty(operand) {
            return self.error_node(span);
        }
        let is_safe = !self.may_throw(operand);
        self.rvalue(ExprKind::Integer(is_safe.into(), IntegerSource::Builtin), Type::BOOL, span)
    }
}
