//! Casts (C17 6.5.4).

use rcc_source::Span;
use rcc_tree::{Cause, Conversion, ExprId, ExprKind, IntegerKind, RecordId, RecordKind, Type, TypeKind};

use crate::{Checker, TypeName, kinds};

impl Checker<'_> {
    pub fn cast(&mut self, to: TypeName, operand: ExprId, span: Span) -> ExprId {
        let value = self.value(operand);
        let cast = self.cast_value(value, to.ty.unqualified(), span);
        self.after(to.lengths, cast)
    }

    fn cast_value(&mut self, value: ExprId, to: Type, span: Span) -> ExprId {
        let from = self.type_of(value);
        let is_allowed = match (self.tree.kind(from), self.tree.kind(to)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return self.error_node(span),
            (_, TypeKind::Void) => return self.discard(value, span),
            (_, TypeKind::Enum(_)) if !self.require_complete(to, span, "this cast") => return self.error_node(span),
            (TypeKind::Record(a), TypeKind::Record(b)) if a == b => {
                self.extension(span, "a cast to a structure or a union");
                true
            }
            (_, TypeKind::Record(union)) if self.tree[union].kind == RecordKind::Union => {
                return self.cast_to_union(value, union, to, span);
            }
            (TypeKind::Vector(_), _) | (_, TypeKind::Vector(_)) => self.is_vector_cast(from, to),
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => {
                let is_function = |ty| self.tree.signature(ty).is_some();
                if is_function(a) != is_function(b) && !self.is_null_pointer_constant(value) {
                    self.extension(span, "a cast between a function pointer and an object pointer");
                }
                true
            }
            (
                TypeKind::NullPointer,
                TypeKind::Pointer(_) | TypeKind::NullPointer | TypeKind::Integer(IntegerKind::Bool),
            ) => true,
            (_, TypeKind::NullPointer) => self.is_null_pointer_constant(value),
            (TypeKind::Pointer(_), _) => self.tree.is_integer(to),
            (_, TypeKind::Pointer(_)) => self.tree.is_integer(from),
            _ => self.tree.is_arithmetic(from) && self.tree.is_arithmetic(to),
        };
        if !is_allowed {
            return self.bad_cast(from, to, span);
        }
        self.rvalue(ExprKind::Convert(Conversion::Value(Cause::Cast), value), to, span)
    }

    /// GNU C: a union that holds `value` in the member of its type.
    fn cast_to_union(&mut self, value: ExprId, union: RecordId, to: Type, span: Span) -> ExprId {
        let from = self.type_of(value);
        let mut fields = self.tree[self.tree[union].fields].iter().map(|&field| self.tree[field]);
        let Some(field) = fields.find(|field| self.are_compatible_unqualified(field.ty, from)) else {
            return self.bad_cast(from, to, span);
        };
        self.extension(span, "a cast to a union");
        let literal = self.union_holding(field, value, to, span);
        self.value(literal)
    }

    fn bad_cast(&mut self, from: Type, to: Type, span: Span) -> ExprId {
        self.fail(kinds::BAD_CAST.at(span, format!("{} cannot be cast to {}", self.quoted(from), self.quoted(to))))
    }
}
