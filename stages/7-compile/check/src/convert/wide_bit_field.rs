//! Arithmetic on bit-fields that are wider than `int`.
//!
//! The standard leaves such bit-fields to the implementation (C17 6.7.2.1p5). GCC gives each a type of exactly its
//! width, so that `unsigned long x : 40` wraps at 40 bits. The tree has no such types: it computes in the declared
//! one, and masks what may have left the range.

use rcc_tree::{BinaryOp, ExprId, ExprKind, IntegerSource, Type};

use super::arithmetic::INT_WIDTH;
use crate::Checker;

/// An integer type of any width.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Precision {
    width: u8,
    /// Of two with one width, the unsigned is the common one.
    is_unsigned: bool,
}

impl Checker<'_> {
    /// The precision of `value`, if it is narrower than its type, which is wider than `int`.
    #[inline]
    pub(crate) fn odd_precision(&self, value: ExprId) -> Option<Precision> {
        let width = match self.tree[value].kind {
            ExprKind::Binary(BinaryOp::And, _, mask) => match self.tree[mask].kind {
                ExprKind::Integer(mask, IntegerSource::Width) => mask.count_ones() as u8,
                _ => return None,
            },
            _ => self.bit_field_behind(value)?.width,
        };
        self.precision(self.type_of(value))
            .filter(|_| (INT_WIDTH + 1..64).contains(&width) && !self.is_cxx())
            .map(|it| Precision { width, ..it })
    }

    fn precision(&self, ty: Type) -> Option<Precision> {
        let scalar = self.tree.scalar(ty).filter(|_| self.tree.is_integer(ty))?;
        Some(Precision { width: 8 * scalar.bytes(), is_unsigned: !scalar.is_signed() })
    }

    /// C17 6.3.1.8: the type in which two arithmetic operands meet, and the precision if a wide bit-field has a say.
    #[inline]
    pub(crate) fn usual_conversions(&mut self, left: ExprId, right: ExprId) -> (Type, Option<Precision>) {
        match self.common_precision(left, right) {
            Some((precision, common)) => (common, Some(precision)),
            None => (self.common_type(left, right), None),
        }
    }

    #[inline]
    fn common_precision(&self, left: ExprId, right: ExprId) -> Option<(Precision, Type)> {
        self.odd_precision(left).or(self.odd_precision(right))?;
        let of = |value| {
            let ty = self.promoted_type_of(value);
            Some((self.odd_precision(value).or(self.precision(ty))?, ty))
        };
        Some(std::cmp::max_by_key(of(left)?, of(right)?, |&(precision, _)| precision))
    }

    /// `value` within `precision`. A signed value needs nothing, as it may not overflow.
    pub(crate) fn wrapped(&mut self, value: ExprId, precision: Option<Precision>) -> ExprId {
        let Some(Precision { width: width @ ..64, is_unsigned: true }) = precision else { return value };
        let (ty, span) = (self.type_of(value), self.span_of(value));
        let mask = self.rvalue(ExprKind::Integer((1 << width) - 1, IntegerSource::Width), ty, span);
        self.rvalue(ExprKind::Binary(BinaryOp::And, value, mask), ty, span)
    }
}
