//! Vectors, in the 16 bytes of an SSE register.

use rcc_ir::{BinaryOp, Op, Signedness, Type, Value};
use rcc_x86::Packed::{self, *};
use rcc_x86::{Opcode, Operand, Reg, Size};

use super::float::{bits_type, float_op};
use super::{Selector, size_of};

/// For each operation that [`BinaryOp::works_on_lanes_of`] allows, but for the product of 32-bit integers.
fn instruction(op: BinaryOp, lane: Type) -> Packed {
    let width = lane.size().ilog2() as usize;
    match op {
        _ if lane == Type::F32 => [Addps, Subps, Mulps, Divps, Minps, Maxps][float_op(op) as usize],
        _ if lane == Type::F64 => [Addpd, Subpd, Mulpd, Divpd, Minpd, Maxpd][float_op(op) as usize],
        BinaryOp::Add => [Paddb, Paddw, Paddd, Paddq][width],
        BinaryOp::Sub => [Psubb, Psubw, Psubd, Psubq][width],
        BinaryOp::Mul => Pmullw,
        BinaryOp::And => Pand,
        BinaryOp::Or => Por,
        BinaryOp::Xor => Pxor,
        BinaryOp::ShiftLeft => [Psllw, Pslld, Psllq][width - 1],
        BinaryOp::UnsignedShiftRight => [Psrlw, Psrld, Psrlq][width - 1],
        BinaryOp::ShiftRight => [Psraw, Psrad][width - 1],
        _ => unreachable!("{op:?} does not work on lanes"),
    }
}

impl Selector<'_> {
    pub(super) fn vector(&mut self, op: Op) -> Reg {
        match op {
            Op::WideConstant(id) => self.float_constant(Type::V128, self.ir.wide_constants[id]),
            Op::Splat(scalar) => self.splat(scalar),
            Op::Lanes(BinaryOp::Mul, Type::I32, left, right) => self.multiply_dwords(left, right),
            Op::Lanes(op, lane, left, right) => {
                let (left, right) = self.in_best_order(op, left, right);
                let result = self.owned(left);
                let source = match self.ir.constant(right) {
                    Some(count) => Operand::Imm(count),
                    None => self.register(right).into(),
                };
                self.packed(instruction(op, lane), result, source)
            }
            _ => unreachable!("{op:?} gives no vector"),
        }
    }

    fn packed(&mut self, op: Packed, reg: Reg, source: impl Into<Operand>) -> Reg {
        self.emit(Opcode::Packed(op), Size::Xmmword, reg, source);
        reg
    }

    /// A product with `0x0101...` repeats the bits across 64, and those go to both halves.
    fn splat(&mut self, scalar: Value) -> Reg {
        let ty = self.ir.type_of(scalar);
        let half = if ty.is_float() {
            let (number, half) = (self.register(scalar), self.new_register(Type::I64));
            self.emit(Opcode::MovBits, size_of(bits_type(ty)), half, number);
            half
        } else {
            self.extended(scalar, Type::I64, Signedness::Unsigned)
        };
        if ty.size() < 8 {
            self.multiply_by(Type::I64, half, (u64::MAX / (u64::MAX >> (64 - ty.bits()))) as i64);
        }
        self.join_halves([half, half])
    }

    /// SSE2 multiplies only every other lane, into 64 bits.
    fn multiply_dwords(&mut self, left: Value, right: Value) -> Reg {
        let (even, factors) = (self.owned(left), self.register(right));
        let [odd, odd_factors] = [even, factors].map(|all| {
            let copy = self.copy(Type::V128, all);
            self.packed(Psrlq, copy, 32)
        });
        for (products, factors) in [(even, factors), (odd, odd_factors)] {
            self.packed(Pmuludq, products, factors);
            self.packed(Psllq, products, 32);
        }
        self.packed(Psrlq, even, 32);
        self.packed(Por, even, odd)
    }
}
