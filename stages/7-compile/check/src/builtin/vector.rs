//! The builtins that rearrange vectors.

use rcc_tree::{Cause, ExprId, ExprKind, Intrinsic, Part, PartValue, Type, Vector};

use super::Call;
use crate::Checker;

impl Checker<'_> {
    /// `__builtin_shuffle(a, [b,] mask)`
    pub(super) fn shuffle(&mut self, call: Call) -> Option<ExprId> {
        self.takes(2..=3, call)?;
        let values: Vec<_> = call.arguments.iter().map(|&argument| self.value(argument)).collect();
        let (&mask, sources) = values.split_last()?;
        let source = self.shuffled(sources, call)?;
        match self.tree.vector(self.type_of(mask)) {
            Some(Vector { element, lanes }) if lanes == source.lanes && self.tree.is_integer(element) => {
                Some(self.intrinsic(Intrinsic::Shuffle, &values, self.type_of(sources[0]), call.span))
            }
            _ => self.misuse(call, self.span_of(mask), "needs a vector with an integer for each element"),
        }
    }

    /// `__builtin_shufflevector(a, b, index...)`, where -1 stands for any element.
    pub(super) fn shuffle_by_constants(&mut self, call: Call) -> Option<ExprId> {
        let ([a, b], indices) = self.at_least(call)?;
        let source = self.shuffled(&[a, b], call)?;
        let mut parts = Vec::new();
        for (&index, offset) in indices.iter().zip((0..).step_by(4)) {
            if !(-1..2 * i128::from(source.lanes)).contains(&self.integer_constant(index, "an index")?) {
                return self.misuse(call, self.span_of(index), "has no element with this index");
            }
            let index = self.value(index);
            let value = PartValue::Value(self.convert(index, Type::INT, Cause::Assignment));
            parts.push(Part { offset, ty: Type::INT, value });
        }
        let result = self.vector_of(source.element, indices.len() as i128, call.span);
        let mask = Vector { element: Type::INT, ..self.tree.vector(result)? };
        let (parts, mask) = (self.tree.parts.add(parts), self.tree.types.vector(mask));
        let mask = self.rvalue(ExprKind::Aggregate(parts), mask, call.span);
        Some(self.intrinsic(Intrinsic::Shuffle, &[a, b, mask], result, call.span))
    }

    fn shuffled(&mut self, sources: &[ExprId], call: Call) -> Option<Vector> {
        let ty = self.type_of(sources[0]);
        match sources.iter().find(|&&source| !self.are_like_vectors(ty, self.type_of(source))) {
            Some(&misfit) => self.misuse(call, self.span_of(misfit), "takes its elements from vectors of one type"),
            None => self.tree.vector(ty),
        }
    }
}
