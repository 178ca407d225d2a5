//! Promotions, and the type in which two operands meet (C17 6.3.1).

use rcc_tree::{Bits, Cause, Conversion, ExprId, ExprKind, FloatKind, IntegerKind, Type, TypeKind};

use crate::Checker;

pub(super) const INT_WIDTH: u8 = 32;

impl Checker<'_> {
    /// C17 6.3.1.1p2: an integer type narrower than `int` becomes `int`.
    #[inline]
    pub(crate) fn promoted_type(&self, ty: Type) -> Type {
        match self.tree.kind(ty) {
            TypeKind::Integer(kind) if kind.rank() < IntegerKind::Int.rank() => Type::INT,
            // [conv.prom]
            TypeKind::Integer(IntegerKind::Wchar) => Type::INT,
            TypeKind::Integer(IntegerKind::Char32) => Type::UNSIGNED,
            TypeKind::Enum(id) if let Some(kind) = self.tree[id].promoted => Type::integer(kind),
            TypeKind::Enum(id) => self.promoted_type(Type::integer(self.tree[id].base)),
            // A value has no alignment, whatever its typedef says.
            _ if self.tree.types.typedef(ty).is_some_and(|it| self.tree[it].align.is_some()) => {
                self.tree.types.canonical(ty).unqualified()
            }
            _ => ty.unqualified(),
        }
    }

    /// The promoted type of an expression. For a bit-field, the width counts and not the declared type.
    #[inline]
    pub(crate) fn promoted_type_of(&self, expr: ExprId) -> Type {
        let ty = self.type_of(expr);
        match self.bit_field_behind(expr).map(|bits| bits.width) {
            Some(..INT_WIDTH) => Type::INT,
            Some(INT_WIDTH) if self.tree.scalar(ty).is_some_and(|scalar| scalar.is_signed()) => Type::INT,
            Some(INT_WIDTH) => Type::UNSIGNED,
            _ => self.promoted_type(ty),
        }
    }

    /// The bit-field that `expr` designates or takes its value from.
    #[inline]
    pub(crate) fn bit_field_behind(&self, mut expr: ExprId) -> Option<Bits> {
        loop {
            expr = match self.tree[expr].kind {
                ExprKind::Convert(Conversion::Load, inner) | ExprKind::Comma(_, inner) => inner,
                ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } | ExprKind::Step { target, .. } => {
                    target
                }
                _ => return self.tree.bit_field(expr),
            };
        }
    }

    pub(crate) fn promote(&mut self, value: ExprId) -> ExprId {
        self.convert(value, self.promoted_type_of(value), Cause::IntegerPromotion)
    }

    /// C17 6.5.2.2p6: the type in which an argument is passed when no prototype says.
    pub(crate) fn default_argument_type(&self, ty: Type) -> Type {
        if self.tree.kind(ty) == TypeKind::Float(FloatKind::Float) { Type::DOUBLE } else { self.promoted_type(ty) }
    }

    /// C17 6.3.1.8: the common real type of two arithmetic operands.
    #[inline]
    pub(crate) fn common_real_type(&self, left: ExprId, right: ExprId) -> Type {
        let real = |expr| self.tree.complex_part(self.type_of(expr)).unwrap_or_else(|| self.promoted_type_of(expr));
        let (left, right) = (real(left), real(right));
        match (self.tree.kind(left), self.tree.kind(right)) {
            (a, b) if a == b => left,
            (TypeKind::Integer(a), TypeKind::Integer(b)) => match self.common_integer(a, b) {
                common if common == a => left,
                common if common == b => right,
                common => Type::integer(common),
            },
            (TypeKind::Float(a), TypeKind::Float(b)) if a < b => right,
            (TypeKind::Float(_), _) => left,
            _ => right,
        }
    }

    /// The higher rank wins, and is unsigned if it cannot hold every value of the other.
    fn common_integer(&self, a: IntegerKind, b: IntegerKind) -> IntegerKind {
        let (lower, higher) = if a.rank() < b.rank() { (a, b) } else { (b, a) };
        let holds_lower = self.tree.integer_scalar(lower).is_signed() || higher.bytes() > lower.bytes();
        if holds_lower { higher } else { higher.unsigned() }
    }

    /// The type of an arithmetic operator's result, which is complex if either operand is.
    #[inline]
    pub(crate) fn common_type(&mut self, left: ExprId, right: ExprId) -> Type {
        let real = self.common_real_type(left, right);
        let is_complex = |expr| self.tree.complex_part(self.type_of(expr)).is_some();
        if is_complex(left) || is_complex(right) { self.tree.types.complex(real) } else { real }
    }

    /// An operand in the `common` type. A real one stays real, so that no zero is added to a complex one (C17 G.5).
    #[inline]
    pub(crate) fn balance(&mut self, operand: ExprId, common: Type) -> ExprId {
        let ty = match self.tree.complex_part(common) {
            Some(part) if self.tree.is_real(self.type_of(operand)) => part,
            _ => common,
        };
        if self.tree.types.are_alike(self.type_of(operand), ty) {
            return operand;
        }
        let is_promotion = self.tree.types.are_alike(self.promoted_type_of(operand), ty);
        self.convert(operand, ty, if is_promotion { Cause::IntegerPromotion } else { Cause::CommonType })
    }
}
