//! Where two pointers meet: in a comparison, or as the branches of `?:`.

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::*;

use crate::{Checker, Purpose};

/// A type that both of two similar ones convert to.
struct Combined {
    ty: Type,
    /// It has qualifiers that one of them lacks, so the level around it must be `const` ([conv.qual]).
    has_gained: bool,
}

impl Checker<'_> {
    /// [conv.ptr]: a literal zero, `NULL` or a `nullptr_t`. C++98 takes any integer constant that is zero.
    pub(crate) fn is_cxx_null_pointer_constant(&self, value: ExprId) -> bool {
        match (self.tree[value].kind, self.tree.kind(self.type_of(value))) {
            (_, TypeKind::NullPointer) => true,
            (_, TypeKind::Integer(_)) if self.predates(Standard::Cxx11) => {
                matches!(rcc_evaluate::integer(&self.tree, value), Ok(0))
            }
            (ExprKind::Integer(0, IntegerSource::Literal | IntegerSource::Null), TypeKind::Integer(kind)) => {
                kind != IntegerKind::Bool
            }
            _ => false,
        }
    }

    /// [expr.rel], [expr.eq]
    pub(super) fn compare_pointers(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let is_pointer = |operand| self.tree.pointee(self.type_of(operand)).is_some();
        let is_allowed = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) || (is_pointer(left) && is_pointer(right));
        match self.in_composite_pointer_type(left, right, span).filter(|_| is_allowed) {
            Some([left, right]) => self.rvalue(ExprKind::Binary(op, left, right), Type::BOOL, span),
            None => self.bad_operands(op.spelling(), left, right, span),
        }
    }

    /// Two prvalues converted to their composite pointer type, if they have one.
    pub(super) fn in_composite_pointer_type(&mut self, left: ExprId, right: ExprId, span: Span) -> Option<[ExprId; 2]> {
        let ty = self.composite_pointer_type(left, right, span)?;
        let is_memory = self.tree.pointee(ty).is_some_and(|pointee| self.tree.is_void(pointee));
        Some([left, right].map(|operand| match self.tree.pointee(self.type_of(operand)) {
            _ if self.tree.types.are_alike(self.type_of(operand), ty) => operand,
            Some(pointee) if is_memory && self.mixes_with_void(pointee, Type::VOID, span) => {
                self.convert(operand, ty, Cause::CommonType)
            }
            _ => self.initialize(ty, Initializer::Copy(operand), Purpose::Initializer, span),
        }))
    }

    /// [expr]p4
    fn composite_pointer_type(&mut self, left: ExprId, right: ExprId, span: Span) -> Option<Type> {
        use TypeKind::{MemberPointer, NullPointer, Pointer};
        let (a, b) = (self.type_of(left), self.type_of(right));
        match (self.tree.kind(a), self.tree.kind(b)) {
            (Pointer(_) | MemberPointer { .. } | NullPointer, _) if self.is_cxx_null_pointer_constant(right) => Some(a),
            (_, Pointer(_) | MemberPointer { .. } | NullPointer) if self.is_cxx_null_pointer_constant(left) => Some(b),
            _ => self.common_pointer_type(a, b, span),
        }
    }

    /// The type that two pointers, or two pointers to members, both convert to.
    pub(crate) fn common_pointer_type(&mut self, a: Type, b: Type, span: Span) -> Option<Type> {
        use TypeKind::{MemberPointer, Pointer};
        Some(match (self.tree.kind(a), self.tree.kind(b)) {
            (Pointer(_), Pointer(_)) if self.tree.types.are_alike(a, b) => a,
            (Pointer(x), Pointer(y)) => {
                let pointee = if self.tree.is_void(x) || self.is_derived_class(y, x, span) {
                    self.tree.types.qualify(x, y.qualifiers())
                } else if self.tree.is_void(y) || self.is_derived_class(x, y, span) {
                    self.tree.types.qualify(y, x.qualifiers())
                } else {
                    self.common_pointee(x, y)?
                };
                self.tree.types.pointer(pointee)
            }
            (MemberPointer { class: c, member: x }, MemberPointer { class: d, member: y }) => {
                let class = match self.tree.types.are_alike(c, d) || self.is_derived_class(c, d, span) {
                    true => c,
                    false => self.is_derived_class(d, c, span).then_some(d)?,
                };
                let member = self.common_pointee(x, y)?;
                self.tree.types.intern(MemberPointer { class, member })
            }
            _ => return None,
        })
    }

    fn common_pointee(&mut self, a: Type, b: Type) -> Option<Type> {
        let (Some(f), Some(g)) = (self.tree.signature(a), self.tree.signature(b)) else {
            return self.cv_combined(a, b).map(|combined| combined.ty);
        };
        if self.tree.types.are_alike(a, b) {
            return Some(a);
        }
        let [a, b] = [f, g].map(|it| {
            self.tree.types.with_signature(Signature { suffix: Suffix { throws: Throws::Perhaps, ..it.suffix }, ..it })
        });
        self.tree.types.are_alike(a, b).then_some(a)
    }

    /// [conv.qual]: whether the types differ only in qualifiers, at any level.
    pub(crate) fn are_similar_types(&mut self, a: Type, b: Type) -> bool {
        self.cv_combined(a, b).is_some()
    }

    fn cv_combined(&mut self, a: Type, b: Type) -> Option<Combined> {
        let (kind, inner) = match (self.tree.kind(a), self.tree.kind(b)) {
            (TypeKind::Pointer(x), TypeKind::Pointer(y)) => {
                let inner = self.cv_combined(x, y)?;
                (TypeKind::Pointer(inner.ty), inner)
            }
            (TypeKind::MemberPointer { class, member: x }, TypeKind::MemberPointer { class: other, member: y })
                if self.tree.types.are_alike(class, other) =>
            {
                let inner = self.cv_combined(x, y)?;
                (TypeKind::MemberPointer { class, member: inner.ty }, inner)
            }
            (TypeKind::Array(x, length), TypeKind::Array(y, other)) if length == other => {
                let inner = self.cv_combined(x, y)?;
                return Some(Combined { ty: self.tree.types.array(inner.ty, length), ..inner });
            }
            _ => {
                let ty = self.tree.types.are_alike(a, b).then(|| self.tree.types.qualify(a, b.qualifiers()))?;
                return Some(Combined { ty, has_gained: a.qualifiers() != b.qualifiers() });
            }
        };
        let needed = if inner.has_gained { Qualifiers::CONST } else { Qualifiers::empty() };
        let ty = self.tree.types.intern(kind);
        let ty = self.tree.types.qualify(ty, a.qualifiers() | b.qualifiers() | needed);
        Some(Combined { ty, has_gained: inner.has_gained || a.qualifiers() != b.qualifiers() })
    }
}
