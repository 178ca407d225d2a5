//! Operations on constants give constants.
//!
//! Folding goes from the leaves up, one step for each node, with the constant evaluator's arithmetic. What would
//! overflow or raise a floating-point exception is left for the machine to do.

use hashbrown::HashMap;
use rcc_evaluate::{Accuracy, Number, Outcome};
use rcc_ir::Value;
use rcc_tree::{BinaryOp, ExprId, Scalar, UnaryOp};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed, machine_type};

/// The bits of the current function's floating and 128-bit constants. The builder itself knows the others.
pub type Constants = HashMap<Value, u128>;

impl Lowerer<'_> {
    #[inline]
    pub fn constant(&mut self, scalar: Scalar, bits: u128) -> Value {
        let ty = machine_type(scalar);
        let value = self.b.bits(ty, bits);
        if !ty.is_word() {
            self.constants.insert(value, bits);
        }
        value
    }

    /// `value` as a number of the type `scalar`, if it is a constant.
    #[inline]
    fn number(&self, scalar: Scalar, value: Value) -> Option<Number> {
        if self.b.type_of(value).is_word() {
            return self.b.constant(value).map(|number| Number::integer(scalar, number.into()));
        }
        self.constants.get(&value).map(|&bits| Number { scalar, bits: bits as i128 })
    }

    fn folded(&mut self, Outcome { number, accuracy }: Outcome) -> Option<Value> {
        (accuracy <= Accuracy::Inexact).then(|| self.constant(number.scalar, number.bits as u128))
    }

    #[inline]
    pub fn fold_conversion(&mut self, value: Value, from: Scalar, to: Scalar) -> Option<Value> {
        let outcome = self.number(from, value)?.convert(to);
        // A floating value that is out of an integer's range saturates, as in GCC's own folding.
        let is_to_integer = !matches!(to, Scalar::Float(_));
        self.folded(if is_to_integer { Outcome { accuracy: Accuracy::Inexact, ..outcome } } else { outcome })
    }

    pub fn fold_unary(&mut self, op: UnaryOp, scalar: Scalar, value: Value) -> Option<Value> {
        self.folded(self.number(scalar, value)?.unary(op))
    }

    #[inline]
    pub fn fold_binary(&mut self, op: BinaryOp, scalar: Scalar, left: Value, right: Value) -> Option<Value> {
        let left = self.number(scalar, left)?;
        let count = Scalar::Signed { bytes: self.b.type_of(right).size() as u8 };
        let right = self.number(if op.is_shift() { count } else { scalar }, right)?;
        self.folded(left.binary(op, right).ok()?)
    }

    /// The value of the builtin `call`, if it depends on nothing but its `arguments` and those are constants.
    pub fn fold_intrinsic(&mut self, call: ExprId, arguments: &[Typed]) -> Option<Value> {
        let is_constant = |argument: &Typed| match argument.operand {
            Operand::Scalar(value) => self.number(self.scalar_of(argument.ty), value).is_some(),
            _ => false,
        };
        let number = arguments.iter().all(is_constant).then(|| rcc_evaluate::number(self.tree, call))?.ok()?;
        Some(self.constant(number.scalar, number.bits as u128))
    }
}
