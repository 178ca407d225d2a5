//! Calls through a pointer to a function or to a member, which have nothing to choose among ([expr.call]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, kinds};

impl Checker<'_> {
    pub(super) fn call_through_pointer(&mut self, function: ExprId, arguments: &[ExprId], span: Span) -> ExprId {
        let callee = self.value(function);
        let Some(signature) = self.tree.pointee(self.type_of(callee)).and_then(|it| self.tree.signature(it)) else {
            return self.bad_operand("()", "a function or a pointer to one", callee, self.span_of(callee));
        };
        match self.indirect_arguments(signature, arguments, span) {
            Some(arguments) => self.indirect_result(ExprKind::Call { callee, arguments }, signature, span),
            None => self.error_node(span),
        }
    }

    /// [expr.mptr.oper]
    pub(super) fn call_through_member_pointer(
        &mut self,
        object: ExprId,
        pointer: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> ExprId {
        let TypeKind::MemberPointer { class, member } = self.tree.kind(self.type_of(pointer)) else {
            return self.error_node(span);
        };
        let (Some(class), Some(signature)) = (self.tree.record_of(class), self.tree.signature(member)) else {
            return self.error_node(span);
        };
        if self.object_sequence(object, class, signature.suffix).is_none() {
            let complaint = self.object_complaint(object, signature.suffix);
            return self.fail(kinds::BAD_CALL.at(span, format!("the member function cannot be called: {complaint}")));
        }
        let object = self.materialize(object);
        let object = self.to_base(object, class);
        let (object, method) = (self.address(object, span), Method::Pointer(pointer));
        match self.indirect_arguments(signature, arguments, span) {
            Some(arguments) => {
                self.indirect_result(ExprKind::MemberCall { object, method, arguments }, signature, span)
            }
            None => self.error_node(span),
        }
    }

    fn indirect_arguments(
        &mut self,
        signature: Signature,
        given: &[ExprId],
        span: Span,
    ) -> Option<rcc_source::List<ExprId>> {
        self.check_argument_count(signature, None, given, span)
            .then(|| self.passed_arguments(signature, None, given, &[], span))?
    }

    fn indirect_result(&mut self, call: ExprKind, signature: Signature, span: Span) -> ExprId {
        let call = self.call_node(call, signature.result, span);
        self.through_reference(call)
    }
}
