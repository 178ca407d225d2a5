//! An array of characters from a string literal ([dcl.init.string]).

use rcc_source::{List, Span};
use rcc_tree::*;

use super::Destination;
use crate::{Checker, kinds};

impl Checker<'_> {
    /// Whether `expr` is a string literal of the kind that `array` holds.
    pub(crate) fn is_string_for(&self, array: Type, expr: ExprId) -> bool {
        let Expr { kind: ExprKind::String(_), ty, .. } = self.tree[expr] else { return false };
        let (TypeKind::Array(element, _), TypeKind::Array(unit, _)) = (self.tree.kind(array), self.tree.kind(ty))
        else {
            return false;
        };
        match (self.tree.kind(element), self.tree.kind(unit)) {
            (TypeKind::Integer(IntegerKind::SignedChar | IntegerKind::UnsignedChar), unit) => {
                unit == TypeKind::Integer(IntegerKind::Char)
            }
            (element, unit) => element == unit,
        }
    }

    /// An array from something that is no list.
    pub(super) fn initialize_array_from(&mut self, to: Destination, source: ExprId) -> ExprId {
        let Expr { ty: from, category, span, .. } = self.tree[source];
        let (TypeKind::Array(element, room), TypeKind::Array(_, ArrayLength::Fixed(length))) =
            (self.tree.kind(to.ty), self.tree.kind(from))
        else {
            return self.array_needs_braces(span);
        };
        if category == Category::Rvalue && self.is_reference_related(to.ty, from, span) {
            return source;
        }
        if !self.is_string_for(to.ty, source) {
            return self.array_needs_braces(span);
        }
        let ty = match room {
            ArrayLength::Unknown => self.tree.types.array(element, ArrayLength::Fixed(length)),
            ArrayLength::Fixed(room) if room >= length => to.ty,
            ArrayLength::Fixed(room) => {
                let message =
                    format!("this string needs {length} elements with its terminator, but the array has only {room}");
                return self.fail(kinds::BAD_INITIALIZER.at(span, message));
            }
            _ => {
                return self
                    .fail(kinds::BAD_INITIALIZER.at(span, "an array of variable length cannot be given a string"));
            }
        };
        let parts = self.tree.parts.add([Part { offset: 0, ty, value: PartValue::String(source) }]);
        self.rvalue(ExprKind::Aggregate(parts), ty, span)
    }

    pub(super) fn array_needs_braces(&mut self, span: Span) -> ExprId {
        let message = "an array's initializer must be a list in braces, or a string literal of its kind of character";
        self.fail(kinds::BAD_INITIALIZER.at(span, message))
    }

    /// `{"ab"}` as `{'a', 'b', 0}`, for an array whose length is not known.
    pub(super) fn characters_of_string(&mut self, array: Type, elements: List<ExprId>) -> Option<List<ExprId>> {
        let string = self.only_expression(elements).filter(|&only| self.is_string_for(array, only))?;
        let Expr { kind: ExprKind::String(bytes), span, .. } = self.tree[string] else { return None };
        let element = self.tree.innermost_element(array).unqualified();
        let code = |unit: &[u8]| unit.iter().rev().fold(0, |code, &byte| code << 8 | u64::from(byte));
        let codes: Vec<u64> = self.tree[bytes].chunks(self.tree.size(element) as usize).map(code).collect();
        let character = |code| self.rvalue(ExprKind::Integer(code, IntegerSource::Character), element, span);
        let characters: Vec<ExprId> = codes.into_iter().map(character).collect();
        Some(self.tree.expression_lists.add(characters))
    }
}
