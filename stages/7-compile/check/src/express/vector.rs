//! Operators on GNU C's vectors, which work on each element and promote none.

use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, TypeName, kinds};

impl Checker<'_> {
    /// `left op right`, if one of the two values is a vector and the other suits it.
    pub(super) fn vector_binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Option<ExprId> {
        let ty = [left, right].map(|it| self.type_of(it)).into_iter().find(|&ty| self.tree.vector(ty).is_some())?;
        let (left, right) = (self.vector_operand(op, ty, left)?, self.vector_operand(op, ty, right)?);
        let result = if op.is_comparison() { self.mask_type(ty)? } else { ty };
        Some(self.rvalue(ExprKind::Binary(op, left, right), result, span))
    }

    /// `value` as an operand of `op` beside a vector of type `ty`. A number stands for a vector full of it.
    pub(super) fn vector_operand(&mut self, op: BinaryOp, ty: Type, value: ExprId) -> Option<ExprId> {
        let (element, given) = (self.tree.vector(ty)?.element, self.type_of(value));
        if !self.takes_numbers(op, element, element) {
            return None;
        }
        if self.are_like_vectors(ty, given) {
            return Some(self.convert(value, ty, Cause::CommonType));
        }
        let suits = if self.tree.is_integer(element) { self.tree.is_integer(given) } else { self.tree.is_real(given) };
        suits.then(|| {
            let number = self.convert(value, element, Cause::CommonType);
            self.intrinsic(Intrinsic::Splat, &[number], ty, self.span_of(value))
        })
    }

    /// Whether two types are vectors whose elements differ at most in sign or in name. Those mix with no cast.
    pub(crate) fn are_like_vectors(&self, a: Type, b: Type) -> bool {
        let shape =
            |ty| self.tree.vector(ty).map(|it| (it.lanes, self.tree.size(ty), self.tree.is_integer(it.element)));
        shape(a).is_some() && shape(a) == shape(b)
    }

    /// A cast keeps the bits, between a vector and another vector or an integer of its size.
    pub(super) fn is_vector_cast(&self, from: Type, to: Type) -> bool {
        let is_bits = |ty| self.tree.vector(ty).is_some() || self.tree.is_integer(ty);
        is_bits(from) && is_bits(to) && self.tree.size(from) == self.tree.size(to)
    }

    /// The type of a comparison, whose elements are 0 or -1.
    fn mask_type(&mut self, ty: Type) -> Option<Type> {
        use IntegerKind::*;
        let Vector { element, lanes } = self.tree.vector(ty)?;
        let is_as_wide = |kind: &IntegerKind| u64::from(kind.bytes()) == self.tree.size(element);
        let element = Type::integer([SignedChar, Short, Int, Long, Int128].into_iter().find(is_as_wide)?);
        Some(self.tree.types.vector(Vector { element, lanes }))
    }

    /// A pointer to the first element if `operand` is a vector, for a subscript. Otherwise its value.
    pub(super) fn subscripted(&mut self, operand: ExprId) -> ExprId {
        let Expr { ty, category, span, .. } = self.tree[operand];
        let Some(vector) = self.tree.vector(ty) else { return self.value(operand) };
        let (effects, object) = match category {
            Category::Lvalue | Category::Xvalue => (None, operand),
            Category::Rvalue => {
                let (copy, assignment) = self.save(operand);
                (Some(assignment), self.local(copy, span))
            }
        };
        let element = self.tree.types.qualify(vector.element, ty.qualifiers() - Qualifiers::ATOMIC);
        let (address, pointer) = (self.address(object, span), self.tree.types.pointer(element));
        let first = self.convert(address, pointer, Cause::Cast);
        self.after(effects, first)
    }

    /// `__builtin_convertvector(operand, to)`
    pub fn convert_vector(&mut self, operand: ExprId, to: TypeName, span: Span) -> ExprId {
        let value = self.value(operand);
        match [self.type_of(value), to.ty].map(|ty| self.tree.vector(ty)) {
            [Some(a), Some(b)] if a.lanes == b.lanes => {
                self.intrinsic(Intrinsic::ConvertVector, &[value], to.ty.unqualified(), span)
            }
            _ if self.is_faulty(value) || self.tree.is_error(to.ty) => self.error_node(span),
            _ => self.fail(kinds::BAD_BUILTIN.at(span, "this needs a vector, and a vector type with as many elements")),
        }
    }
}
