//! The builtins on the bits of integers.

use rcc_dialect::{BitCount, Checked, IntegerSuffix, OverflowResult};
use rcc_tree::{BinaryOp, ExprId, IntegerKind, Intrinsic, Qualifiers, Type};

use super::Call;
use crate::Checker;

fn signed(suffix: IntegerSuffix) -> IntegerKind {
    match suffix {
        IntegerSuffix::Int => IntegerKind::Int,
        IntegerSuffix::Long => IntegerKind::Long,
        IntegerSuffix::LongLong => IntegerKind::LongLong,
    }
}

impl Checker<'_> {
    pub(super) fn count_bits(&mut self, count: BitCount, suffix: IntegerSuffix, call: Call) -> Option<ExprId> {
        let (signed, unsigned) = (signed(suffix), signed(suffix).unsigned());
        let (intrinsic, parameter) = match count {
            BitCount::LeadingZeros => (Intrinsic::LeadingZeros, unsigned),
            BitCount::TrailingZeros => (Intrinsic::TrailingZeros, unsigned),
            BitCount::Ones => (Intrinsic::CountOnes, unsigned),
            BitCount::Parity => (Intrinsic::Parity, unsigned),
            BitCount::FirstSet => (Intrinsic::FirstSet, signed),
            BitCount::RedundantSignBits => (Intrinsic::RedundantSignBits, signed),
        };
        self.typed_intrinsic(intrinsic, [Type::integer(parameter)], Type::INT, call)
    }

    pub(super) fn swap_bytes(&mut self, bytes: u8, call: Call) -> Option<ExprId> {
        let ty = Type::integer(IntegerKind::ALL.into_iter().find(|kind| kind.bytes() == bytes)?.unsigned());
        self.typed_intrinsic(Intrinsic::SwapBytes, [ty], ty, call)
    }

    pub(super) fn checked_arithmetic(&mut self, op: Checked, result: OverflowResult, call: Call) -> Option<ExprId> {
        let intrinsic = Intrinsic::Overflows(match op {
            Checked::Add => BinaryOp::Add,
            Checked::Subtract => BinaryOp::Subtract,
            Checked::Multiply => BinaryOp::Multiply,
        });
        let fixed = match result {
            OverflowResult::Signed(suffix) => Some(Type::integer(signed(suffix))),
            OverflowResult::Unsigned(suffix) => Some(Type::integer(signed(suffix).unsigned())),
            OverflowResult::Any | OverflowResult::TypeOnly => None,
        };
        if let Some(ty) = fixed {
            let pointer = self.tree.types.pointer(ty);
            return self.typed_intrinsic(intrinsic, [ty, ty, pointer], Type::BOOL, call);
        }
        let [a, b, destination] = self.exactly(call)?;
        let [a, b] = [self.integer_operand(a, "this argument")?, self.integer_operand(b, "this argument")?];
        let (ty, needed) = match result {
            OverflowResult::TypeOnly => (Some(self.type_of(destination)), "needs an integer here"),
            _ => (self.tree.pointee(self.type_of(destination)), "needs a pointer to a modifiable integer here"),
        };
        let is_suitable = |ty: Type| {
            self.tree.integer_kind(ty).is_some_and(|it| it != IntegerKind::Bool) && !ty.is(Qualifiers::CONST)
        };
        if !ty.is_some_and(is_suitable) {
            return self.misuse(call, self.span_of(destination), needed);
        }
        if self.bit_field_behind(destination).is_some() {
            self.refuse(self.span_of(destination), "testing for overflow of a bit-field");
            return None;
        }
        Some(self.intrinsic(intrinsic, &[a, b, destination], Type::BOOL, call.span))
    }
}
