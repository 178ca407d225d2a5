//! The casts that leave the bits as they are ([expr.const.cast], [expr.reinterpret.cast]).
//!
//! Each gives `None`, with nothing reported, if it does not apply.

use rcc_tree::*;

use super::cast::Cast;
use crate::Checker;
use crate::convert::keeps_qualifiers;

impl Checker<'_> {
    pub(super) fn const_cast(&mut self, cast: Cast) -> Option<ExprId> {
        let Expr { ty, category, .. } = self.tree[cast.operand];
        match self.tree.kind(cast.to) {
            TypeKind::Reference(referee, kind) => {
                let is_object = match category {
                    Category::Lvalue => self.tree.signature(ty).is_none(),
                    Category::Xvalue => kind == ReferenceKind::Rvalue,
                    Category::Rvalue => kind == ReferenceKind::Rvalue && self.has_class_type(cast.operand),
                };
                (is_object && !self.is_bit_field_object(cast.operand) && self.are_similar_types(ty, referee))
                    .then(|| self.relabelled(cast, referee, kind))
            }
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { member: inner, .. }
                if self.tree.signature(inner).is_none() =>
            {
                let from = self.type_of_value(ty);
                self.are_similar_types(from, cast.to).then(|| self.same_bits(cast, Conversion::Value(Cause::Cast)))
            }
            _ => None,
        }
    }

    pub(super) fn reinterpret_cast(&mut self, cast: Cast) -> Option<ExprId> {
        use TypeKind::{Enum, Integer, MemberPointer, NullPointer, Pointer, Reference};
        let Expr { ty, category, .. } = self.tree[cast.operand];
        let may_lose_qualifiers = cast.kind == CastKind::CStyle;
        if let Reference(referee, kind) = self.tree.kind(cast.to) {
            let is_object =
                category == Category::Lvalue || (category == Category::Xvalue && kind == ReferenceKind::Rvalue);
            (is_object && !self.is_bit_field_object(cast.operand)).then_some(())?;
            return Some(match may_lose_qualifiers || self.keeps_qualifiers_throughout(ty, referee) {
                true => self.relabelled(cast, referee, kind),
                false => self.casts_away_qualifiers(cast),
            });
        }
        let from = self.type_of_value(ty);
        let is_function = |ty| self.tree.signature(ty).is_some();
        let pointees = match (self.tree.kind(from), self.tree.kind(cast.to)) {
            (TypeKind::Vector(_), _) | (_, TypeKind::Vector(_)) => {
                return self
                    .is_vector_cast(from, cast.to)
                    .then(|| self.same_bits(cast, Conversion::Value(Cause::Cast)));
            }
            (Pointer(a), Pointer(b)) => Some((a, b)),
            (MemberPointer { member: a, .. }, MemberPointer { member: b, .. }) if is_function(a) == is_function(b) => {
                Some((a, b))
            }
            (Pointer(_) | NullPointer, Integer(_)) if self.tree.size(cast.to) < self.tree.size(from) => {
                return Some(self.impossible_cast(cast, Some("the integer is too small to hold a pointer")));
            }
            (Pointer(_) | NullPointer, Integer(_)) | (Integer(_) | Enum(_), Pointer(_)) => None,
            (Integer(_) | Enum(_), _) if self.tree.types.are_alike(from, cast.to) => None,
            _ => return None,
        };
        Some(match may_lose_qualifiers || pointees.is_none_or(|(a, b)| self.keeps_qualifiers_throughout(a, b)) {
            true => self.same_bits(cast, Conversion::Reinterpret),
            false => self.casts_away_qualifiers(cast),
        })
    }

    /// `__builtin_bit_cast`
    pub(super) fn bit_cast(&mut self, cast: Cast) -> Option<ExprId> {
        let from = self.type_of(cast.operand);
        for ty in [from, cast.to] {
            let class = self.complete(ty, cast.span).then(|| self.tree.record_of(self.tree.innermost_element(ty)))?;
            class.is_none_or(|class| self.tree.class_is(class, ClassFlags::TRIVIALLY_COPYABLE)).then_some(())?;
        }
        let is_value = !self.tree.is_array(cast.to) && self.tree.referee(cast.to).is_none();
        (is_value && self.tree.size(from) == self.tree.size(cast.to)).then(|| {
            let object = self.relabelled(cast, cast.to, ReferenceKind::Rvalue);
            self.value_of_lvalue(object)
        })
    }

    fn relabelled(&mut self, cast: Cast, ty: Type, kind: ReferenceKind) -> ExprId {
        let object = self.materialize(cast.operand);
        let category = self.category_of_reference(ty, kind);
        let kind = ExprKind::Convert(Conversion::Relabel, object);
        self.tree.expressions.push(Expr { kind, ty, category, span: cast.span })
    }

    fn same_bits(&mut self, cast: Cast, conversion: Conversion) -> ExprId {
        let value = self.value(cast.operand);
        self.rvalue(ExprKind::Convert(conversion, value), cast.to.unqualified(), cast.span)
    }

    /// Whether `to` has the qualifiers of `from`, at every level of pointers that they share.
    fn keeps_qualifiers_throughout(&self, from: Type, to: Type) -> bool {
        let inner = |ty| match self.tree.kind(self.tree.innermost_element(ty)) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { member: inner, .. } => Some(inner),
            _ => None,
        };
        std::iter::successors(Some((from, to)), |&(a, b)| inner(a).zip(inner(b)))
            .all(|(a, b)| keeps_qualifiers(a, b) || self.tree.signature(b).is_some())
    }
}
