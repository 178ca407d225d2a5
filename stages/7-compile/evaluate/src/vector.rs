//! GNU C's vectors, which are held as their bytes.

use rcc_tree::{BinaryOp, Type, UnaryOp};

use crate::evaluator::{Evaluator, World};
use crate::memory::Memory;
use crate::value::Value;
use crate::{Number, Reason};

impl<W: World> Evaluator<W> {
    pub fn splat(&self, number: Number, ty: Type) -> Result<Value, Reason> {
        self.vector(ty, |_| Ok(number))
    }

    pub fn vector_unary(&self, op: UnaryOp, operand: &Memory, ty: Type) -> Result<Value, Reason> {
        self.vector(ty, |offset| Ok(self.lane(operand, ty, offset)?.unary(op).number))
    }

    /// The operands have the type `ty`.
    pub fn vector_binary(&self, op: BinaryOp, operands: [&Memory; 2], ty: Type) -> Result<Value, Reason> {
        self.vector(ty, |offset| {
            let [left, right] = operands.map(|operand| self.lane(operand, ty, offset));
            let (bytes, result) = (left?.scalar.bytes(), left?.binary(op, right?)?.number);
            Ok(if op.is_comparison() {
                Number::integer(rcc_tree::Scalar::Signed { bytes }, -result.bits)
            } else {
                result
            })
        })
    }

    /// A cast to or from a vector.
    pub fn reinterpret(&self, value: &Value, to: Type) -> Result<Value, Reason> {
        let mut memory = Memory::zeroed(self.tree().size(to));
        memory.store(0, self.tree().size(to), value)?;
        if self.tree().is_integer(to) {
            memory.load(self.tree(), 0, to, None)
        } else {
            Ok(Value::Aggregate(memory.into()))
        }
    }

    fn lane(&self, vector: &Memory, ty: Type, offset: u64) -> Result<Number, Reason> {
        vector.load(self.tree(), offset, self.tree().vector(ty).ok_or(Reason::NotAnInteger)?.element, None)?.number()
    }

    /// The vector that has `lane(offset)` at each offset.
    fn vector(&self, ty: Type, lane: impl Fn(u64) -> Result<Number, Reason>) -> Result<Value, Reason> {
        let (size, vector) = (self.tree().size(ty), self.tree().vector(ty).ok_or(Reason::NotAnInteger)?);
        let mut memory = Memory::zeroed(size);
        for offset in (0..size).step_by(self.tree().size(vector.element) as usize) {
            memory.store_number(offset, lane(offset)?)?;
        }
        Ok(Value::Aggregate(memory.into()))
    }
}
