//! Operators and conversions on real numbers and pointers.

use rcc_ir::{self as ir, Condition, Promise, Value};
use rcc_tree::{BinaryOp, Scalar, Type, UnaryOp};

use crate::function::Lowerer;
use crate::operand::{Operand, Typed, machine_type, signedness};

impl Lowerer<'_> {
    /// `+x`, `-x` or `~x`
    pub fn unary(&mut self, op: UnaryOp, Typed { operand, ty }: Typed) -> Operand {
        if let Operand::Memory(_) = operand {
            return self.vector_unary(op, Typed { operand, ty });
        }
        let scalar = self.part_of(ty);
        match (op, operand) {
            (UnaryOp::Negate, Operand::Scalar(value)) => Operand::Scalar(self.negate(scalar, value)),
            (UnaryOp::Negate, Operand::Complex(re, im)) => {
                Operand::Complex(self.negate(scalar, re), self.negate(scalar, im))
            }
            (UnaryOp::Complement, Operand::Complex(re, im)) => Operand::Complex(re, self.negate(scalar, im)),
            (UnaryOp::Complement, Operand::Scalar(value)) => {
                let folded = self.fold_unary(op, scalar, value);
                Operand::Scalar(folded.unwrap_or_else(|| self.b.unary(ir::UnaryOp::Not, value)))
            }
            _ => operand,
        }
    }

    pub fn negate(&mut self, scalar: Scalar, value: Value) -> Value {
        self.fold_unary(UnaryOp::Negate, scalar, value).unwrap_or_else(|| self.b.unary(ir::UnaryOp::Negate, value))
    }

    /// Any binary operator on arithmetic operands, or a comparison of pointers. The result has the type `ty`.
    pub fn binary(&mut self, op: BinaryOp, left: Typed, right: Typed, ty: Type) -> Operand {
        let result = match (left.operand, right.operand) {
            (Operand::Memory(_), _) if self.member_class(left.ty).is_some() => {
                self.compare_method_pointers(op, left.operand, right.operand)
            }
            (Operand::Scalar(a), Operand::Scalar(b)) => {
                let scalar = self.scalar_of(left.ty);
                self.operate_promising(self.promise_of_arithmetic(op, scalar), op, scalar, a, b)
            }
            (Operand::Memory(_), _) => return self.vector_binary(op, left, right, ty),
            _ if op.is_comparison() => self.compare_complex(op, left, right),
            _ => return self.complex_binary(op, left, right, ty),
        };
        if op.is_comparison() { self.truth_as(result, ty) } else { Operand::Scalar(result) }
    }

    /// `left op right` in the type `scalar`. A comparison gives an `I32`.
    pub fn operate(&mut self, op: BinaryOp, scalar: Scalar, left: Value, right: Value) -> Value {
        self.operate_promising(Promise::None, op, scalar, left, right)
    }

    fn operate_promising(
        &mut self,
        promise: Promise,
        op: BinaryOp,
        scalar: Scalar,
        left: Value,
        right: Value,
    ) -> Value {
        if let Some(folded) = self.fold_binary(op, scalar, left, right) {
            return folded;
        }
        match instruction(op, scalar) {
            Instruction::Binary(op) => self.b.promising(promise, |b| b.binary(op, left, right)),
            Instruction::Compare(condition) => self.b.compare(condition, left, right),
        }
    }

    /// `value == 0` or `value != 0`, for any scalar, as an `I32`.
    pub fn compare_with_zero(&mut self, op: BinaryOp, value: Typed) -> Value {
        let scalar = self.part_of(value.ty);
        let zero = self.constant(scalar, 0);
        match value.operand {
            Operand::Scalar(real) => self.operate(op, scalar, real, zero),
            _ => self.compare_complex(op, value, Typed { operand: Operand::Complex(zero, zero), ..value }),
        }
    }

    /// C17 6.3.1, 6.3.2.3
    pub fn convert(&mut self, value: Typed, to: Type) -> Operand {
        let target = self.tree.scalar(to);
        match (value.operand, target) {
            _ if self.tree.types.are_alike(value.ty, to) => value.operand,
            _ if self.is_cxx && self.member_class(value.ty).or(self.member_class(to)).is_some() => {
                self.convert_member_pointer(value, to)
            }
            (_, Some(Scalar::Bool)) => {
                let truth = self.compare_with_zero(BinaryOp::NotEqual, value);
                self.truth_as(truth, to)
            }
            (Operand::Scalar(real) | Operand::Complex(real, _), Some(target)) => {
                Operand::Scalar(self.convert_real(real, self.part_of(value.ty), target))
            }
            _ if self.tree.is_void(to) => Operand::Void,
            _ if self.tree.vector(to).or(self.tree.vector(value.ty)).is_some() => self.reinterpret(value, to),
            (Operand::Memory(_) | Operand::Void, _) => value.operand,
            _ => self.convert_to_complex(value, to),
        }
    }

    /// To any real or pointer type but `_Bool`.
    pub fn convert_real(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        // As in GCC, a pointer is sign-extended to a wider integer.
        let from = if from == Scalar::Pointer { self.scalar_of(Type::LONG) } else { from };
        let integer = if matches!(from, Scalar::Float(_)) { to } else { from };
        self.fold_conversion(value, from, to)
            .unwrap_or_else(|| self.b.convert(machine_type(to), value, signedness(integer)))
    }
}

enum Instruction {
    Binary(ir::BinaryOp),
    Compare(Condition),
}

/// C's types have signs, and the machine's operations do.
#[inline]
fn instruction(op: BinaryOp, scalar: Scalar) -> Instruction {
    use Instruction::{Binary, Compare};
    let has_sign = matches!(scalar, Scalar::Signed { .. } | Scalar::Float(_));
    let by_sign = |signed, unsigned| if has_sign { signed } else { unsigned };
    match op {
        BinaryOp::Add => Binary(ir::BinaryOp::Add),
        BinaryOp::Subtract => Binary(ir::BinaryOp::Sub),
        BinaryOp::Multiply => Binary(ir::BinaryOp::Mul),
        BinaryOp::Divide => by_sign(Binary(ir::BinaryOp::Div), Binary(ir::BinaryOp::UnsignedDiv)),
        BinaryOp::Remainder => by_sign(Binary(ir::BinaryOp::Rem), Binary(ir::BinaryOp::UnsignedRem)),
        BinaryOp::ShiftLeft => Binary(ir::BinaryOp::ShiftLeft),
        BinaryOp::ShiftRight => by_sign(Binary(ir::BinaryOp::ShiftRight), Binary(ir::BinaryOp::UnsignedShiftRight)),
        BinaryOp::And => Binary(ir::BinaryOp::And),
        BinaryOp::Xor => Binary(ir::BinaryOp::Xor),
        BinaryOp::Or => Binary(ir::BinaryOp::Or),
        BinaryOp::Less => by_sign(Compare(Condition::Less), Compare(Condition::Below)),
        BinaryOp::Greater => by_sign(Compare(Condition::Greater), Compare(Condition::Above)),
        BinaryOp::LessOrEqual => by_sign(Compare(Condition::LessOrEqual), Compare(Condition::BelowOrEqual)),
        BinaryOp::GreaterOrEqual => by_sign(Compare(Condition::GreaterOrEqual), Compare(Condition::AboveOrEqual)),
        BinaryOp::Equal => Compare(Condition::Equal),
        BinaryOp::NotEqual => Compare(Condition::NotEqual),
    }
}
