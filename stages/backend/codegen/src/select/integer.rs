//! Arithmetic on integers that fit one register.

use rcc_dialect::{Extensions, Tuning};
use rcc_ir::{BinaryOp, Op, Signedness, Type, UnaryOp, Value};
use rcc_x86::{Alu, Mem, Opcode, Operand, Reg, Shift, Size};

use super::{Selector, fits_immediate, size_of};

pub(super) fn alu_of(op: BinaryOp) -> Option<Alu> {
    match op {
        BinaryOp::Add => Some(Alu::Add),
        BinaryOp::Sub => Some(Alu::Sub),
        BinaryOp::And => Some(Alu::And),
        BinaryOp::Or => Some(Alu::Or),
        BinaryOp::Xor => Some(Alu::Xor),
        _ => None,
    }
}

pub(super) fn shift_of(op: BinaryOp) -> Option<Shift> {
    match op {
        BinaryOp::ShiftLeft => Some(Shift::Shl),
        BinaryOp::ShiftRight => Some(Shift::Sar),
        BinaryOp::UnsignedShiftRight => Some(Shift::Shr),
        BinaryOp::RotateLeft => Some(Shift::Rol),
        _ => None,
    }
}

impl Selector<'_> {
    pub(super) fn alu(&mut self, op: Alu, ty: Type, to: Reg, source: impl Into<Operand>) {
        let source = match source.into() {
            Operand::Imm(number) if !fits_immediate(number) => self.copy(ty, number).into(),
            source => source,
        };
        self.emit(Opcode::Alu(op), size_of(ty), to, source);
    }

    pub(super) fn shift(&mut self, op: Shift, ty: Type, reg: Reg, count: u32) {
        if count > 0 {
            self.emit(Opcode::Shift(op), size_of(ty), reg, i64::from(count));
        }
    }

    /// A shifted copy of `reg`.
    pub(super) fn shifted(&mut self, op: Shift, ty: Type, reg: Reg, count: u32) -> Reg {
        let copy = self.copy(ty, reg);
        self.shift(op, ty, copy, count);
        copy
    }

    pub(super) fn multiply_by(&mut self, ty: Type, reg: Reg, factor: i64) {
        if factor.count_ones() == 1 {
            return self.shift(Shift::Shl, ty, reg, factor.trailing_zeros());
        }
        if matches!(factor, 3 | 5 | 9) && self.is_global() {
            let multiple = Mem { index: Some(reg), scale: factor as u8 - 1, ..Mem::at(reg, 0) };
            return self.emit(Opcode::Lea, size_of(ty), reg, multiple);
        }
        let factor: Operand = if fits_immediate(factor) { factor.into() } else { self.copy(ty, factor).into() };
        self.emit(Opcode::Imul, size_of(ty), reg, factor);
    }

    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Reg {
        let fits_address = ty == Type::POINTER || ty == Type::I32 && self.is_global();
        if op == BinaryOp::Add && fits_address && self.is_address_sum(left, right) {
            let memory = self.sum(left, right);
            return self.emit_new(Opcode::Lea, ty, memory);
        }
        let (left, right) = self.in_best_order(op, left, right);
        if let Some(alu) = alu_of(op) {
            let (result, source) = self.two_addresses(left, right);
            self.alu(alu, ty, result, source);
            result
        } else if let Some(shift) = shift_of(op) {
            self.shift_by(shift, ty, left, right)
        } else if op == BinaryOp::Mul {
            self.multiply(ty, left, right)
        } else {
            self.divide(op, ty, left, right)
        }
    }

    /// The register to overwrite, and the source. With one register for both sides of `x * x`, `x` need not outlive it.
    pub(super) fn two_addresses(&mut self, left: Value, right: Value) -> (Reg, Operand) {
        let result = self.owned(left);
        (result, if left == right && self.is_global() { result.into() } else { self.operand(right) })
    }

    /// The operand that is overwritten, and the source.
    pub(super) fn in_best_order(&self, op: BinaryOp, left: Value, right: Value) -> (Value, Value) {
        let is_turned = op.is_commutative() && self.suits_source(left) > self.suits_source(right);
        if is_turned { (right, left) } else { (left, right) }
    }

    /// How much is saved by making `value` the source, which may be an immediate or memory and is not overwritten.
    fn suits_source(&self, value: Value) -> u8 {
        let is_last_use = self.is_global() && self.plan.facts[value].uses == 1;
        match (self.on_demand(value), self.ir[value].op) {
            (Some(Op::Constant(_)), _) => 4,
            (Some(Op::Load { .. }), _) => 3,
            // A sum that a loop carries round should stay in its register.
            (None, Op::Phi(_)) if is_last_use => 0,
            // A call's result is best left where it is.
            (Some(_), _) | (None, Op::Call(_)) => 1,
            (None, _) if is_last_use => 2,
            (None, _) => 3,
        }
    }

    fn shift_by(&mut self, op: Shift, ty: Type, value: Value, count: Value) -> Reg {
        let result = self.owned(value);
        if let Some(count) = self.ir.constant(count) {
            self.shift(op, ty, result, count as u32 % ty.bits());
        } else if self.has(Extensions::BMI2) && op != Shift::Rol && ty >= Type::I32 {
            let (count_type, count) = self.low_word(count);
            let count = self.copy(count_type, count);
            self.emit(Opcode::ShiftBy(op), size_of(ty), result, count);
        } else {
            let (count_type, count) = self.low_word(count);
            self.mov(count_type, Reg::RCX, count);
            self.emit(Opcode::Shift(op), size_of(ty), result, Reg::RCX);
        }
        result
    }

    /// The low bits of a product depend only on the low bits of its factors, so narrow ones need no extension.
    fn multiply(&mut self, ty: Type, left: Value, right: Value) -> Reg {
        let width = ty.max(Type::I32);
        if let Some(factor) = self.ir.constant(right) {
            let result = self.owned(left);
            self.multiply_by(width, result, factor);
            return result;
        }
        let (result, factor) =
            if ty == width { self.two_addresses(left, right) } else { (self.owned(left), self.register(right).into()) };
        self.emit(Opcode::Imul, size_of(width), result, factor);
        result
    }

    pub(super) fn unary(&mut self, op: UnaryOp, ty: Type, operand: Value) -> Reg {
        let (reg, size) = (self.owned(operand), size_of(ty));
        match op {
            UnaryOp::Negate => self.emit_unary(Opcode::Neg, size, reg),
            UnaryOp::Not => self.emit_unary(Opcode::Not, size, reg),
            UnaryOp::SwapBytes if ty == Type::I16 => self.shift(Shift::Rol, ty, reg, 8),
            UnaryOp::SwapBytes => self.emit_unary(Opcode::Bswap, size, reg),
            UnaryOp::CountOnes if self.has(Extensions::POPCNT) => return self.count_bits(Opcode::Popcnt, ty, reg),
            UnaryOp::LeadingZeros if self.has(Extensions::LZCNT) => return self.count_bits(Opcode::Lzcnt, ty, reg),
            UnaryOp::TrailingZeros if self.has(Extensions::BMI) => return self.count_bits(Opcode::Tzcnt, ty, reg),
            UnaryOp::TrailingZeros => return self.emit_new(Opcode::Bsf, ty, reg),
            UnaryOp::LeadingZeros => {
                let highest = self.emit_new(Opcode::Bsr, ty, reg);
                self.alu(Alu::Xor, ty, highest, i64::from(ty.bits() - 1));
                return highest;
            }
            UnaryOp::CountOnes => self.count_ones(ty, reg),
            UnaryOp::Abs | UnaryOp::SquareRoot => unreachable!("only floats have {op:?}"),
        }
        reg
    }

    fn has(&self, extension: Extensions) -> bool {
        self.processor.extensions.contains(extension)
    }

    /// Many of Intel's processors make these instructions wait for the old contents of their destination. That costs
    /// nothing if it is also their source.
    fn count_bits(&mut self, opcode: Opcode, ty: Type, reg: Reg) -> Reg {
        if self.processor.tuning == Tuning::Amd {
            return self.emit_new(opcode, ty, reg);
        }
        self.emit(opcode, size_of(ty), reg, reg);
        reg
    }

    /// Baseline x86-64 has no `popcnt`. This adds neighbouring fields of 1, 2 and 4 bits, and then a multiplication
    /// adds all the bytes into the top one.
    fn count_ones(&mut self, ty: Type, reg: Reg) {
        let repeated = |byte: u8| ty.extend(i64::from_le_bytes([byte; 8]), Signedness::Signed);
        for (width, mask) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
            let upper = self.shifted(Shift::Shr, ty, reg, width);
            self.alu(Alu::And, ty, upper, repeated(mask));
            self.alu(Alu::And, ty, reg, repeated(mask));
            self.alu(Alu::Add, ty, reg, upper);
        }
        self.multiply_by(ty, reg, repeated(1));
        self.shift(Shift::Shr, ty, reg, ty.bits() - 8);
    }

    /// An integer of up to 64 bits as one of type `to`, which is no narrower, in a register that may be overwritten.
    pub(super) fn extended(&mut self, value: Value, to: Type, signedness: Signedness) -> Reg {
        let from = self.ir.type_of(value);
        if from == to {
            return self.owned(value);
        }
        let (source, reg) = (self.register_or_memory(value), self.new_register(to));
        match signedness {
            Signedness::Signed => self.emit(Opcode::Movsx(size_of(from)), size_of(to).max(Size::Dword), reg, source),
            // Writing the low half of a register clears its high half.
            Signedness::Unsigned => self.emit(Opcode::Movzx(size_of(from)), Size::Dword, reg, source),
        }
        reg
    }
}
