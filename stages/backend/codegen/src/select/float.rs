//! Floating-point arithmetic in SSE registers. The machine has none for `F128`, so libgcc does that.

use rcc_ir::{BinaryOp, Op, Signedness, Type, UnaryOp, Value};
use rcc_x86::{FloatOp, Opcode, Reg, Size};

use super::{Held, Selector, size_of};

pub(super) fn float_op(op: BinaryOp) -> FloatOp {
    match op {
        BinaryOp::Add => FloatOp::Add,
        BinaryOp::Sub => FloatOp::Sub,
        BinaryOp::Mul => FloatOp::Mul,
        BinaryOp::Min => FloatOp::Min,
        BinaryOp::Max => FloatOp::Max,
        _ => FloatOp::Div,
    }
}

/// The integer type that holds the bits of an `F32` or an `F64`.
pub(super) fn bits_type(ty: Type) -> Type {
    if ty == Type::F32 { Type::I32 } else { Type::I64 }
}

impl Selector<'_> {
    pub(super) fn float(&mut self, op: Op, ty: Type) -> Reg {
        match op {
            Op::Constant(bits) => self.float_constant(ty, bits as u128),
            Op::WideConstant(id) => self.float_constant(ty, self.ir.wide_constants[id]),
            Op::Unary(UnaryOp::SquareRoot, operand) => {
                let result = self.owned(operand);
                self.emit(Opcode::Sqrt, size_of(ty), result, result);
                result
            }
            Op::Unary(op, operand) => {
                let sign = 1 << (ty.bits() - 1);
                let (opcode, mask) =
                    if op == UnaryOp::Negate { (Opcode::Xorps, sign) } else { (Opcode::Andps, sign - 1) };
                let (result, mask) = (self.owned(operand), self.float_constant(ty, mask));
                self.emit(opcode, Size::Xmmword, result, mask);
                result
            }
            Op::Binary(op, left, right) if ty == Type::F128 => {
                let routine = ["__addtf3", "__subtf3", "__multf3", "__divtf3"][float_op(op) as usize];
                self.call_routine_on(routine, &[left, right], ty).reg()
            }
            Op::Binary(op, left, right) => {
                let (left, right) = if self.is_global() { self.in_best_order(op, left, right) } else { (left, right) };
                let (result, source) = self.two_addresses(left, right);
                self.emit(Opcode::Float(float_op(op)), size_of(ty), result, source);
                result
            }
            _ => unreachable!("{op:?} gives no float"),
        }
    }

    pub(super) fn float_zero(&mut self, ty: Type) -> Reg {
        let reg = self.new_register(ty);
        self.emit(Opcode::Xorps, Size::Xmmword, reg, reg);
        reg
    }

    /// No SSE instruction takes an immediate, so the bits come through a general register.
    pub(super) fn float_constant(&mut self, ty: Type, bits: u128) -> Reg {
        if bits == 0 {
            self.float_zero(ty)
        } else if ty.size() == 16 {
            let pair = self.constant_pair(bits);
            self.join_halves(pair)
        } else {
            let integer = self.copy(bits_type(ty), ty.extend(bits as i64, Signedness::Signed));
            self.emit_new(Opcode::MovBits, ty, integer)
        }
    }

    pub(super) fn join_halves(&mut self, [low, high]: [Reg; 2]) -> Reg {
        let (whole, high) = (self.new_register(Type::F128), self.emit_new(Opcode::MovBits, Type::F64, high));
        self.emit(Opcode::MovBits, Size::Qword, whole, low);
        self.emit(Opcode::Movlhps, Size::Xmmword, whole, high);
        whole
    }

    pub(super) fn bitcast(&mut self, value: Value, to: Type) -> Held {
        match self.held(value) {
            Held::Pair(pair) => Held::Reg(self.join_halves(pair)),
            Held::Reg(whole) if to == Type::I128 => {
                let high = self.emit_new(Opcode::Movhlps, Type::F128, whole);
                Held::Pair([whole, high].map(|half| self.emit_new(Opcode::MovBits, Type::I64, half)))
            }
            held => Held::Reg(self.emit_new(Opcode::MovBits, to, held.reg())),
        }
    }
}
