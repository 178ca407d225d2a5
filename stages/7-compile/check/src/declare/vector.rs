//! GNU C's vector types.

use rcc_diagnostics::limits;
use rcc_source::Span;
use rcc_tree::{ExprId, Scalar, Type, Vector};

use crate::{Checker, kinds};

impl Checker<'_> {
    /// `element __attribute__((vector_size(bytes)))`
    pub(super) fn vector_type(&mut self, element: Type, bytes: ExprId) -> Type {
        let span = self.span_of(bytes);
        let Some(size) = self.integer_constant(bytes, "a vector's size").filter(|_| !self.tree.is_error(element))
        else {
            return Type::ERROR;
        };
        if !self.tree.is_real(element) || self.tree.scalar(element) == Some(Scalar::Bool) {
            let message = format!("a vector holds integers or floating numbers, and not {}", self.quoted(element));
            return self.fail_type(kinds::BAD_ATTRIBUTE.at(span, message));
        }
        let element_size = i128::from(self.tree.size(element));
        let lanes = if size % element_size == 0 { size / element_size } else { 0 };
        let vector = self.vector_of(element.unqualified(), lanes, span);
        self.tree.types.qualify(vector, element.qualifiers())
    }

    pub(crate) fn vector_of(&mut self, element: Type, lanes: i128, span: Span) -> Type {
        let message = match u16::try_from(lanes) {
            Ok(lanes @ ..=limits::VECTOR_LANES) if lanes.is_power_of_two() => {
                return self.tree.types.vector(Vector { element, lanes });
            }
            _ if lanes > limits::VECTOR_LANES.into() => {
                format!("this vector passes the limit of {} elements", limits::VECTOR_LANES)
            }
            _ => "the number of a vector's elements must be a power of two".to_owned(),
        };
        self.fail_type(kinds::BAD_ATTRIBUTE.at(span, message))
    }
}
