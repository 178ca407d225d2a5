//! The conditional operator (C17 6.5.15).

use rcc_source::Span;
use rcc_tree::{Cause, ExprId, ExprKind, Qualifiers, Type, TypeKind};

use crate::{Checker, kinds};

impl Checker<'_> {
    /// `condition ? then : otherwise`, where `at` is the colon. GNU C lets `then` be left out.
    pub fn conditional(&mut self, condition: ExprId, then: Option<ExprId>, otherwise: ExprId, at: Span) -> ExprId {
        let condition = self.condition(condition);
        let first = then.map_or(condition, |then| self.value(then));
        let second = self.value(otherwise);
        let span = self.span_of(condition).to(self.span_of(second));
        let are_numbers = self.tree.is_arithmetic(self.type_of(first)) && self.tree.is_arithmetic(self.type_of(second));
        let common = match are_numbers {
            true => Some(self.usual_conversions(first, second)),
            false => self.branch_type(first, second, at).map(|ty| (ty, None)),
        };
        let Some((ty, precision)) = common.filter(|&(ty, _)| then.is_some() || !self.tree.is_void(ty)) else {
            return self.bad_operands("?:", first, second, at);
        };
        let [first, second] = [first, second].map(|branch| match self.tree.is_void(ty) {
            true if !self.tree.is_void(self.type_of(branch)) => self.discard(branch, self.span_of(branch)),
            _ => self.convert(branch, ty, Cause::CommonType),
        });
        let kind = if then.is_some() {
            ExprKind::Conditional { condition, then: first, otherwise: second }
        } else {
            self.extension(at, "the middle of `?:` to be left out");
            ExprKind::OrElse(first, second)
        };
        let result = self.rvalue(kind, ty, span);
        self.wrapped(result, precision)
    }

    /// C17 6.5.15p3, p6: the type of two branches that are not both numbers.
    fn branch_type(&mut self, first: ExprId, second: ExprId, at: Span) -> Option<Type> {
        let (a, b) = (self.type_of(first), self.type_of(second));
        Some(match (self.tree.kind(a), self.tree.kind(b)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return None,
            _ if self.tree.types.are_alike(a, b) || self.are_like_vectors(a, b) => a,
            (TypeKind::Void, _) | (_, TypeKind::Void) => {
                self.extension(at, "only one branch of `?:` to be `void`");
                Type::VOID
            }
            (TypeKind::Pointer(_), TypeKind::NullPointer) => a,
            (TypeKind::NullPointer, TypeKind::Pointer(_)) => b,
            (TypeKind::Pointer(_), _) if self.is_null_pointer_constant(second) => a,
            (_, TypeKind::Pointer(_)) if self.is_null_pointer_constant(first) => b,
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => self.common_pointer(a, b, at),
            (TypeKind::Pointer(_), _) if self.tree.is_integer(b) => self.pointer_or_integer(a, at),
            (_, TypeKind::Pointer(_)) if self.tree.is_integer(a) => self.pointer_or_integer(b, at),
            _ => return None,
        })
    }

    /// A pointer that can stand for pointers to both `a` and `b`.
    fn common_pointer(&mut self, a: Type, b: Type, at: Span) -> Type {
        let pointee = if self.are_compatible_unqualified(a, b) {
            self.composite(a, b)
        } else {
            if !self.mixes_with_void(a, b, at) {
                let message =
                    format!("one branch of `?:` points to {}, and the other to {}", self.quoted(a), self.quoted(b));
                self.report(kinds::INCOMPATIBLE_POINTERS.at(at, message));
            }
            Type::VOID
        };
        let pointee = self.tree.types.qualify(pointee, (a.qualifiers() | b.qualifiers()) - Qualifiers::ATOMIC);
        self.tree.types.pointer(pointee)
    }

    fn pointer_or_integer(&mut self, pointer: Type, at: Span) -> Type {
        let message = format!("one branch of `?:` is the pointer {}, and the other an integer", self.quoted(pointer));
        self.report(kinds::INTEGER_CONVERSION.at(at, message));
        pointer
    }
}
