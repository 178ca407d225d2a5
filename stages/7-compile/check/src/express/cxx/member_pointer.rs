//! `.*` and `->*` ([expr.mptr.oper]).

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, kinds};

impl Checker<'_> {
    /// `object.*pointer`
    pub(super) fn member_through(&mut self, object: ExprId, pointer: ExprId, span: Span) -> ExprId {
        let (object, pointer) = (self.with_a_type(object), self.value(pointer));
        let TypeKind::MemberPointer { class, member } = self.tree.kind(self.type_of(pointer)) else {
            return self.bad_operand(".*", "a pointer to a member on its right", pointer, span);
        };
        let ty = self.type_of(object);
        let is_derived = self.is_derived_class(ty, class, span);
        let (Some(own), Some(base)) = (self.tree.record_of(ty), self.tree.record_of(class)) else {
            return self.bad_operands(".*", object, pointer, span);
        };
        if own != base && !is_derived {
            return self.bad_operands(".*", object, pointer, span);
        }
        if is_derived && !self.check_base(own, base, span) {
            return self.error_node(span);
        }
        let object = self.materialize(object);
        let object = if is_derived { self.to_base(object, base) } else { object };
        let category = self.tree[object].category;
        let Some(Signature { suffix, .. }) = self.tree.signature(member) else {
            let ty = self.tree.types.qualify(member, ty.qualifiers());
            return self.tree.expressions.push(Expr {
                kind: ExprKind::MemberThrough { object, pointer },
                ty,
                category,
                span,
            });
        };
        let wanted = match suffix.reference {
            Some(ReferenceKind::Lvalue) if category != Category::Lvalue && suffix.qualifiers != Qualifiers::CONST => {
                "an lvalue"
            }
            Some(ReferenceKind::Rvalue) if category == Category::Lvalue => "an rvalue",
            _ => return self.rvalue(ExprKind::BoundPointer { object, pointer }, Type::UNRESOLVED, span),
        };
        self.fail(kinds::BAD_OPERAND.at(span, format!("this member function can be called only on {wanted}")))
    }
}
