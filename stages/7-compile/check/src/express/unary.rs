//! Unary operators (C17 6.5.3).

use rcc_source::Span;
use rcc_tree::{Category, Cause, ComplexPart, Expr, ExprId, ExprKind, LocalId, LocalStorage, Type, UnaryOp};

use crate::{Checker, kinds};

impl Checker<'_> {
    /// `+`, `-`, `~` and `!` (C17 6.5.3.3)
    pub fn unary(&mut self, op: UnaryOp, operand: ExprId, span: Span) -> ExprId {
        let operand = self.value(operand);
        let vector = self.tree.vector(self.type_of(operand)).filter(|_| op != UnaryOp::Not);
        let ty = vector.map_or(self.type_of(operand), |vector| vector.element);
        let (is_allowed, needed) = match op {
            UnaryOp::Not => (self.tree.is_scalar(ty), "a number or a pointer"),
            UnaryOp::Complement if self.tree.complex_part(ty).is_some() => {
                self.extension(span, "`~` for the complex conjugate");
                (true, "")
            }
            UnaryOp::Complement => (self.tree.is_integer(ty), "an integer"),
            UnaryOp::Plus | UnaryOp::Negate => (self.tree.is_arithmetic(ty), "a number"),
        };
        if !is_allowed {
            return self.bad_operand(op.spelling(), needed, operand, span);
        }
        if op == UnaryOp::Not {
            return self.rvalue(ExprKind::Unary(op, operand), self.truth_type(), span);
        }
        let (precision, operand) = (self.odd_precision(operand), self.promote(operand));
        let result = self.rvalue(ExprKind::Unary(op, operand), self.type_of(operand), span);
        self.wrapped(result, precision)
    }

    pub(crate) fn bad_operand(&mut self, operator: &str, needed: &str, operand: ExprId, span: Span) -> ExprId {
        if self.is_faulty(operand) {
            return self.error_node(span);
        }
        let message = format!("`{operator}` needs {needed}, but is given {}", self.quoted(self.type_of(operand)));
        self.fail(
            kinds::BAD_OPERAND.at(span, message).help_if_any(self.cure_for_postfix(operator, self.type_of(operand))),
        )
    }

    /// `*` (C17 6.5.3.2)
    pub fn dereference(&mut self, pointer: ExprId, span: Span) -> ExprId {
        let pointer = self.value(pointer);
        match self.tree.pointee(self.type_of(pointer)) {
            Some(pointee) => self.lvalue(ExprKind::Dereference(pointer), pointee, span),
            None => self.bad_operand("*", "a pointer", pointer, span),
        }
    }

    /// `&` (C17 6.5.3.2)
    pub fn address_of(&mut self, operand: ExprId, span: Span) -> ExprId {
        let Expr { ty, category, .. } = self.tree[operand];
        if self.tree.is_error(ty) {
            return self.error_node(span);
        }
        let obstacle = if category == Category::Rvalue || self.is_part_of_temporary(operand) {
            "this is a value and not an object"
        } else if self.tree.bit_field(operand).is_some() {
            "this is a bit-field"
        } else if self.register_variable(operand).is_some() {
            "this is declared `register`"
        } else {
            if self.tree.types.canonical(ty) == Type::VOID
                && !matches!(self.tree[operand].kind, ExprKind::Dereference(_))
            {
                self.extension(span, "the address of a `void` variable to be taken");
            }
            return self.address(operand, span);
        };
        self.fail(kinds::BAD_OPERAND.at(self.span_of(operand), format!("{obstacle}, so `&` cannot take its address")))
    }

    pub(crate) fn address(&mut self, object: ExprId, span: Span) -> ExprId {
        let pointer = self.tree.types.pointer(self.type_of(object));
        self.rvalue(ExprKind::AddressOf(object), pointer, span)
    }

    /// The outermost object of which `expr` is a member.
    fn whole_object(&self, mut expr: ExprId) -> &Expr {
        while let ExprKind::Member { record, .. } = self.tree[expr].kind {
            expr = record;
        }
        &self.tree[expr]
    }

    fn is_part_of_temporary(&self, expr: ExprId) -> bool {
        self.whole_object(expr).category == Category::Rvalue
    }

    /// The `register` variable that `expr` designates, or is a member of.
    pub(crate) fn register_variable(&self, expr: ExprId) -> Option<LocalId> {
        let ExprKind::Local(local) = self.whole_object(expr).kind else { return None };
        (self.tree[local].storage == LocalStorage::Register).then_some(local)
    }

    /// GNU C's `__real__` and `__imag__`, which take real operands too.
    pub fn complex_part(&mut self, part: ComplexPart, operand: ExprId, span: Span) -> ExprId {
        let Expr { ty, category, .. } = self.tree[operand];
        if let Some(real) = self.tree.complex_part(ty) {
            let ty = self.tree.types.qualify(real, ty.qualifiers() - rcc_tree::Qualifiers::ATOMIC);
            return self.tree.expressions.push(Expr { kind: ExprKind::ComplexPart(part, operand), ty, category, span });
        }
        match part {
            _ if !self.tree.is_real(ty) => self.bad_operand(part.spelling(), "a number", operand, span),
            ComplexPart::Real => operand,
            ComplexPart::Imaginary => {
                let (effects, zero) = (self.value(operand), self.zero(span));
                let zero = self.convert(zero, ty, Cause::CommonType);
                self.after(Some(effects), zero)
            }
        }
    }
}
