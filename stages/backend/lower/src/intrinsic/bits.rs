//! The ways of counting bits that the IR has no instruction for.

use rcc_ir::BinaryOp::{Add, And, Or, ShiftLeft, ShiftRight, Xor};
use rcc_ir::{UnaryOp, Value};

use crate::function::Lowerer;

impl Lowerer<'_> {
    pub(super) fn parity(&mut self, x: Value) -> Value {
        let ones = self.b.unary(UnaryOp::CountOnes, x);
        self.b.binary_with(And, ones, 1)
    }

    pub(super) fn first_set(&mut self, x: Value) -> Value {
        let index = self.b.unary(UnaryOp::TrailingZeros, x);
        let number = self.b.binary_with(Add, index, 1);
        self.select(x, number, x)
    }

    /// Turns the copies of the sign bit into zeros and counts those, with a 1 at the bottom for the count to stop at.
    pub(super) fn redundant_sign_bits(&mut self, x: Value) -> Value {
        let signs = self.sign_mask(x);
        let differences = self.b.binary(Xor, x, signs);
        let after_sign = self.b.binary_with(ShiftLeft, differences, 1);
        let stopped = self.b.binary_with(Or, after_sign, 1);
        self.b.unary(UnaryOp::LeadingZeros, stopped)
    }

    /// -1 if the top bit of `x` is set, and otherwise 0.
    pub(super) fn sign_mask(&mut self, x: Value) -> Value {
        self.b.binary_with(ShiftRight, x, (self.b.type_of(x).bits() - 1).into())
    }
}
