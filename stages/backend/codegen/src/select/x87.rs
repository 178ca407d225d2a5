//! `long double`, on the x87's stack. The stack is empty between two trees, and only memory leads to it and from it.

use rcc_ir::{Op, Signedness, Type, UnaryOp, Value};
use rcc_x86::{Alu, FloatOp, Opcode, Reg, Shift, Size};

use super::float::float_op;
use super::{Held, Selector, size_of};

/// The control word's two rounding bits, both set: toward zero.
const ROUND_TOWARD_ZERO: i64 = 0x0c00;

impl Selector<'_> {
    pub(super) fn push_x87(&mut self, value: Value) {
        self.held(value);
    }

    pub(super) fn x87(&mut self, op: Op) -> Held {
        match op {
            Op::WideConstant(id) => {
                let (pair, scratch) = (self.constant_pair(self.ir.wide_constants[id]), self.scratch());
                self.put(Type::I128, scratch, Held::Pair(pair));
                self.emit_unary(Opcode::Fld, Size::Tbyte, scratch);
            }
            Op::Unary(op, operand) => {
                self.push_x87(operand);
                self.emit_bare(if op == UnaryOp::Negate { Opcode::Fchs } else { Opcode::Fabs });
            }
            Op::Binary(op, left, right) => {
                self.push_x87(left);
                self.push_x87(right);
                self.emit_bare(Opcode::X87(float_op(op)));
            }
            _ => unreachable!("{op:?} gives no `F80`"),
        }
        Held::X87
    }

    /// Pushes an `I64`, an `F32` or an `F64`.
    fn push_register(&mut self, ty: Type, reg: Reg) {
        let scratch = self.scratch();
        self.mov(ty, scratch, reg);
        self.emit_unary(if ty.is_float() { Opcode::Fld } else { Opcode::Fild }, size_of(ty), scratch);
    }

    /// From an `F32`, an `F64` or an integer of up to 64 bits, all of which an `F80` holds exactly.
    pub(super) fn convert_to_x87(&mut self, value: Value, signedness: Signedness) {
        let from = self.ir.type_of(value);
        if from.is_float() {
            let reg = self.register(value);
            return self.push_register(from, reg);
        }
        let reg = self.extended(value, Type::I64, signedness);
        if from == Type::I64 && signedness == Signedness::Unsigned {
            // `fild` reads a signed number, so this adds the low bit to two halves.
            let half = self.shifted(Shift::Shr, from, reg, 1);
            self.alu(Alu::And, from, reg, 1);
            [reg, half, half].into_iter().for_each(|part| self.push_register(from, part));
            self.emit_bare(Opcode::X87(FloatOp::Add));
            self.emit_bare(Opcode::X87(FloatOp::Add));
        } else {
            self.push_register(Type::I64, reg);
        }
    }

    /// To an `F32`, an `F64`, or an integer whose values all fit an `I64`.
    pub(super) fn convert_from_x87(&mut self, value: Value, to: Type) -> Reg {
        self.push_x87(value);
        let scratch = self.scratch();
        if to.is_float() {
            self.emit_unary(Opcode::Fstp, size_of(to), scratch);
        } else {
            let (usual, truncating) = (scratch.plus(8), scratch.plus(10));
            self.emit_unary(Opcode::Fnstcw, Size::Word, usual);
            let word = self.copy(Type::I16, usual);
            self.alu(Alu::Or, Type::I32, word, ROUND_TOWARD_ZERO);
            self.mov(Type::I16, truncating, word);
            self.emit_unary(Opcode::Fldcw, Size::Word, truncating);
            self.emit_unary(Opcode::Fistp, Size::Qword, scratch);
            self.emit_unary(Opcode::Fldcw, Size::Word, usual);
        }
        self.copy(to, scratch)
    }
}
