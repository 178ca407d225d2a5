//! The built-in operators that change an object ([expr.ass], [expr.pre.incr], [expr.post.incr]).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Purpose};

impl Checker<'_> {
    /// [expr.ass]
    pub(super) fn built_in_assignment(&mut self, target: ExprId, value: ExprId, span: Span) -> ExprId {
        let target = self.with_a_type(target);
        if self.has_class_type(target) {
            return self.bad_operands("=", target, value, span);
        }
        let Some(ty) = self.modifiable(target) else { return self.error_node(span) };
        let value = self.initialize(ty, Initializer::Copy(value), Purpose::Assignment, span);
        self.lvalue(ExprKind::Assign { target, value }, self.type_of(target), span)
    }

    pub(super) fn built_in_update(&mut self, op: BinaryOp, target: ExprId, value: ExprId, span: Span) -> ExprId {
        let (target, value) = (self.with_a_type(target), self.built_in_operand(value));
        let (ty, value_ty) = (self.type_of(target), self.type_of(value));
        // The result would have to become an enumeration again, which no number does by itself.
        if self.tree.enum_of(ty).is_some() || self.has_class_type(target) || self.tree.is_scoped_enumeration(value_ty) {
            return self.bad_operands(&format!("{}=", op.spelling()), target, value, span);
        }
        // Only here does the right operand decide the type of the sum, so it is spelled out.
        let adds_pointer = op == BinaryOp::Add && self.tree.pointee(value_ty).is_some();
        if adds_pointer
            && self.tree.types.are_alike(ty, Type::BOOL)
            && self.tree[target].category == Category::Lvalue
            && !self.is_bit_field_object(target)
        {
            let (old, again) = self.named_twice(target);
            let sum = self.built_in_binary(op, value, old, span);
            return self.built_in_assignment(again, sum, span);
        }
        let update = self.update(op, target, value, span);
        self.designating(update, target)
    }

    /// [expr.pre.incr], [expr.post.incr]
    pub(super) fn built_in_step(&mut self, operator: Operator, yields: Yields, target: ExprId, span: Span) -> ExprId {
        let direction = if operator == Operator::Increment { Direction::Up } else { Direction::Down };
        let target = self.with_a_type(target);
        let is_refused = match self.tree.kind(self.type_of(target)) {
            TypeKind::Integer(IntegerKind::Bool) => direction == Direction::Down || self.has(Standard::Cxx17),
            TypeKind::Enum(_) | TypeKind::Record(_) => true,
            _ => false,
        };
        if is_refused {
            return self.bad_operand(direction.spelling(), "a number or a pointer", target, span);
        }
        let step = self.step(direction, yields, target, span);
        if yields == Yields::New { self.designating(step, target) } else { step }
    }

    /// C's `change` gives the new value, and C++'s the object itself.
    fn designating(&mut self, change: ExprId, target: ExprId) -> ExprId {
        if !self.is_faulty(change) {
            let ty = self.type_of(target);
            let node = &mut self.tree.expressions[change];
            (node.ty, node.category) = (ty, Category::Lvalue);
        }
        change
    }
}
