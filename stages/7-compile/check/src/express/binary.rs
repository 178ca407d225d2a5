//! Binary operators (C17 6.5.5 to 6.5.14, 6.5.17).

use rcc_source::Span;
use rcc_tree::{BinaryOp, Cause, Direction, ExprId, ExprKind, LogicalOp, Type, TypeKind};

use crate::{Checker, kinds};

impl Checker<'_> {
    /// `at` is the operator.
    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, at: Span) -> ExprId {
        let (left, right) = (self.value(left), self.value(right));
        let span = self.span_of(left).to(self.span_of(right));
        let result = if self.takes_numbers(op, self.type_of(left), self.type_of(right)) {
            Some(self.arithmetic(op, left, right, span))
        } else if op.is_comparison() {
            self.pointer_comparison(op, left, right, span)
        } else {
            self.pointer_arithmetic(op, left, right, span)
        };
        let result = result.or_else(|| self.vector_binary(op, left, right, span));
        result.unwrap_or_else(|| self.bad_operands(op.spelling(), left, right, at))
    }

    /// Whether `op` applies to these types as an operator on numbers.
    #[inline]
    pub(super) fn takes_numbers(&self, op: BinaryOp, left: Type, right: Type) -> bool {
        use BinaryOp::*;
        let is_allowed = |ty| match op {
            Remainder | ShiftLeft | ShiftRight | And | Xor | Or => self.tree.is_integer(ty),
            Less | Greater | LessOrEqual | GreaterOrEqual => self.tree.is_real(ty),
            Multiply | Divide | Add | Subtract | Equal | NotEqual => self.tree.is_arithmetic(ty),
        };
        is_allowed(left) && is_allowed(right)
    }

    fn arithmetic(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        if op.is_shift() {
            let (precision, left, right) = (self.odd_precision(left), self.promote(left), self.promote(right));
            let result = self.rvalue(ExprKind::Binary(op, left, right), self.type_of(left), span);
            return self.wrapped(result, precision);
        }
        let (common, precision) = self.usual_conversions(left, right);
        let [left, right] = [left, right].map(|operand| {
            let balanced = self.balance(operand, common);
            let operand = if op.is_comparison() { self.convert(balanced, common, Cause::CommonType) } else { balanced };
            self.wrapped(operand, precision)
        });
        if op.is_comparison() {
            return self.rvalue(ExprKind::Binary(op, left, right), self.truth_type(), span);
        }
        let result = self.rvalue(ExprKind::Binary(op, left, right), common, span);
        self.wrapped(result, precision)
    }

    /// C17 6.5.6p2, p3
    fn pointer_arithmetic(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let pointee = |operand| self.tree.pointee(self.type_of(operand));
        let (direction, pointer, index) = match (op, pointee(left), pointee(right)) {
            (BinaryOp::Add, Some(_), None) => (Direction::Up, left, right),
            (BinaryOp::Add, None, Some(_)) => (Direction::Up, right, left),
            (BinaryOp::Subtract, Some(_), None) => (Direction::Down, left, right),
            (BinaryOp::Subtract, Some(a), Some(b)) if self.are_compatible_unqualified(a, b) => {
                self.check_stride(if self.tree.is_complete(a) { b } else { a }, span);
                return Some(self.rvalue(ExprKind::Distance(left, right), Type::LONG, span));
            }
            _ => return None,
        };
        let index = self.index(pointer, index, span)?;
        self.check_added_string(pointer, index, span);
        Some(self.rvalue(ExprKind::Offset { direction, pointer, index }, self.type_of(pointer), span))
    }

    /// `index` as a count of the elements that `pointer` points to, if they are a pointer and an integer.
    pub(super) fn index(&mut self, pointer: ExprId, index: ExprId, span: Span) -> Option<ExprId> {
        let element = self.tree.pointee(self.type_of(pointer)).filter(|_| self.tree.is_integer(self.type_of(index)))?;
        self.check_stride(element, span);
        Some(self.convert(index, Type::LONG, Cause::Index))
    }

    /// Pointer arithmetic counts in elements, so it must know their size.
    pub(super) fn check_stride(&mut self, element: Type, span: Span) {
        match self.tree.kind(element) {
            TypeKind::Void => self.takes_size_as_one(span, "arithmetic on `void *`"),
            TypeKind::Function(_) => self.takes_size_as_one(span, "arithmetic on a function pointer"),
            _ => {
                self.require_complete(element, span, "what this pointer points to");
            }
        }
    }

    /// GCC gives `void` and functions a size. In C++ it warns, and a substitution that needs one fails.
    pub(super) fn takes_size_as_one(&mut self, span: Span, what: &str) {
        match self.is_cxx() {
            true => self.report(kinds::NO_SIZE.at(span, format!("standard C++ does not allow {what}"))),
            false => self.extension(span, what),
        }
    }

    /// C17 6.5.8p2, 6.5.9p2
    fn pointer_comparison(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let is_equality = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        let is_pointer = |operand| self.tree.pointee(self.type_of(operand)).is_some();
        let is_nullptr = |operand| self.tree.kind(self.type_of(operand)) == TypeKind::NullPointer;
        let (pointer, other) = match is_pointer(left) || (is_nullptr(left) && !is_pointer(right)) {
            true => (left, right),
            false => (right, left),
        };
        let (ty, other_ty) = (self.type_of(pointer), self.type_of(other));
        match (self.tree.kind(ty), self.tree.kind(other_ty)) {
            (TypeKind::Pointer(_) | TypeKind::NullPointer, TypeKind::NullPointer) if is_equality => {}
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) if self.are_compatible_unqualified(a, b) => {
                if !is_equality && self.tree.signature(a).is_some() {
                    self.extension(span, "function pointers to be ordered");
                }
            }
            (TypeKind::Pointer(_) | TypeKind::NullPointer, _)
                if is_equality && self.is_null_pointer_constant(other) => {}
            (_, TypeKind::Pointer(_)) if is_equality && self.is_null_pointer_constant(pointer) => {}
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) if is_equality && self.mixes_with_void(a, b, span) => {}
            (TypeKind::Pointer(_), TypeKind::Pointer(_)) => {
                let (ty, other_ty) = (self.quoted(ty), self.quoted(other_ty));
                self.report(
                    kinds::DISTINCT_POINTERS
                        .at(span, format!("this compares {ty} with {other_ty}, which points to another type")),
                );
            }
            (TypeKind::Pointer(_), TypeKind::Integer(_) | TypeKind::Enum(_)) => {
                self.pointer_against_integer(ty, other, span)
            }
            _ => return None,
        }
        let [left, right] = [left, right].map(|operand| self.convert(operand, ty, Cause::CommonType));
        Some(self.rvalue(ExprKind::Binary(op, left, right), Type::INT, span))
    }

    /// Whether one of two pointees is `void`, which any pointer to an object converts to.
    pub(super) fn mixes_with_void(&mut self, a: Type, b: Type, span: Span) -> bool {
        let has_void = self.tree.is_void(a) || self.tree.is_void(b);
        if has_void && self.tree.signature(a).or(self.tree.signature(b)).is_some() {
            self.extension(span, "a function pointer to mix with `void *`");
        }
        has_void
    }

    fn pointer_against_integer(&mut self, pointer: Type, integer: ExprId, span: Span) {
        if self.is_null_pointer_constant(integer) {
            return self.extension(span, "a pointer to be ordered against zero");
        }
        let message = format!("this compares the pointer {} with an integer", self.quoted(pointer));
        let cure = self.cure_for_operands("==", pointer, self.type_of(integer));
        self.report(kinds::INTEGER_CONVERSION.at(span, message).help_if_any(cure));
    }

    pub(super) fn bad_operands(&mut self, operator: &str, left: ExprId, right: ExprId, at: Span) -> ExprId {
        if !self.is_faulty(left) && !self.is_faulty(right) {
            let types = [left, right].map(|operand| self.type_of(operand));
            let ([left, right], cure) =
                (types.map(|it| self.quoted(it)), self.cure_for_operands(operator, types[0], types[1]));
            let error = kinds::BAD_OPERAND.at(at, format!("`{operator}` cannot be applied to {left} and {right}"));
            self.report(error.help_if_any(cure));
        }
        self.error_node(self.span_of(left).to(self.span_of(right)))
    }

    pub fn logical(&mut self, op: LogicalOp, left: ExprId, right: ExprId) -> ExprId {
        let (left, right) = (self.condition(left), self.condition(right));
        self.rvalue(ExprKind::Logical(op, left, right), self.truth_type(), self.span_of(left).to(self.span_of(right)))
    }

    pub fn comma(&mut self, left: ExprId, right: ExprId) -> ExprId {
        let (left, right) = (self.value(left), self.value(right));
        self.rvalue(ExprKind::Comma(left, right), self.type_of(right), self.span_of(left).to(self.span_of(right)))
    }
}
