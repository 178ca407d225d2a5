//! Integer division. By a constant it becomes shifts, or a multiplication by the reciprocal, as in Granlund and
//! Montgomery, "Division by Invariant Integers using Multiplication" (1994).

use rcc_ir::Signedness::{Signed, Unsigned};
use rcc_ir::{BinaryOp, Type, Value};
use rcc_x86::{Alu, Opcode, Operand, Reg, Shift};

use super::{Selector, size_of};

impl Selector<'_> {
    pub(super) fn divide(&mut self, op: BinaryOp, narrow: Type, left: Value, right: Value) -> Reg {
        let signedness = if matches!(op, BinaryOp::Div | BinaryOp::Rem) { Signed } else { Unsigned };
        let wants_remainder = matches!(op, BinaryOp::Rem | BinaryOp::UnsignedRem);
        let ty = narrow.max(Type::I32);
        let dividend = self.extended(left, ty, signedness);

        let constant = self.ir.constant(right).map(|divisor| narrow.extend(divisor, signedness));
        if let Some(divisor @ 2..) = constant {
            if wants_remainder && signedness == Unsigned && divisor.count_ones() == 1 {
                self.alu(Alu::And, ty, dividend, divisor - 1);
                return dividend;
            }
            let quotient = match signedness {
                Signed => self.signed_quotient(ty, dividend, divisor as u64),
                Unsigned => self.unsigned_quotient(ty, dividend, divisor as u64),
            };
            if !wants_remainder {
                return quotient;
            }
            self.multiply_by(ty, quotient, ty.extend(divisor, Signed));
            self.alu(Alu::Sub, ty, dividend, quotient);
            return dividend;
        }

        let divisor =
            if ty == narrow { self.register_or_memory(right) } else { self.extended(right, ty, signedness).into() };
        self.mov(ty, Reg::RAX, dividend);
        match signedness {
            Signed => self.emit_unary(Opcode::SpreadSign, size_of(ty), Operand::None),
            Unsigned => self.mov(ty, Reg::RDX, 0),
        }
        self.emit_unary(if signedness == Signed { Opcode::Idiv } else { Opcode::Div }, size_of(ty), divisor);
        self.copy(ty, if wants_remainder { Reg::RDX } else { Reg::RAX })
    }

    /// The paper's figure 4.1.
    fn unsigned_quotient(&mut self, ty: Type, dividend: Reg, divisor: u64) -> Reg {
        let log = divisor.next_power_of_two().ilog2();
        if divisor.is_power_of_two() {
            return self.shifted(Shift::Shr, ty, dividend, log);
        }
        if let Some((factor, shift)) = short_reciprocal(ty, ty.bits(), divisor) {
            let quotient = self.high_product(Opcode::Mul, ty, dividend, factor);
            self.shift(Shift::Shr, ty, quotient, shift);
            return quotient;
        }
        let high = self.high_product(Opcode::Mul, ty, dividend, reciprocal(ty.bits() + log, divisor));
        let quotient = self.copy(ty, dividend);
        self.alu(Alu::Sub, ty, quotient, high);
        self.shift(Shift::Shr, ty, quotient, 1);
        self.alu(Alu::Add, ty, quotient, high);
        self.shift(Shift::Shr, ty, quotient, log - 1);
        quotient
    }

    /// The paper's figures 5.1 and 5.2. A shift rounds down, and C rounds toward zero, so a negative dividend needs
    /// a correction.
    fn signed_quotient(&mut self, ty: Type, dividend: Reg, divisor: u64) -> Reg {
        let log = divisor.next_power_of_two().ilog2();
        if divisor.is_power_of_two() {
            let quotient = self.shifted(Shift::Sar, ty, dividend, log - 1);
            self.shift(Shift::Shr, ty, quotient, ty.bits() - log);
            self.alu(Alu::Add, ty, quotient, dividend);
            self.shift(Shift::Sar, ty, quotient, log);
            return quotient;
        }
        let short = short_reciprocal(ty, ty.bits() - 1, divisor);
        let (factor, shift) = short.unwrap_or_else(|| (reciprocal(ty.bits() + log - 1, divisor), log - 1));
        let quotient = self.high_product(Opcode::Imul, ty, dividend, factor);
        if short.is_none() {
            self.alu(Alu::Add, ty, quotient, dividend);
        }
        self.shift(Shift::Sar, ty, quotient, shift);
        let sign = self.shifted(Shift::Sar, ty, dividend, ty.bits() - 1);
        self.alu(Alu::Sub, ty, quotient, sign);
        quotient
    }

    /// The high half of the product with the low bits of `factor`. The callers add in what its top bit stands for.
    fn high_product(&mut self, opcode: Opcode, ty: Type, reg: Reg, factor: u128) -> Reg {
        self.mov(ty, Reg::RAX, ty.extend(factor as i64, Signed));
        self.emit_unary(opcode, size_of(ty), reg);
        self.copy(ty, Reg::RDX)
    }
}

/// A factor of at most `precision` bits, if one is exact for all dividends of that many (the paper's theorem 4.2), and
/// the shift that follows. It needs no correction.
fn short_reciprocal(ty: Type, precision: u32, divisor: u64) -> Option<(u128, u32)> {
    (0..=divisor.ilog2()).find_map(|shift| {
        let (bits, factor) = (ty.bits() + shift, reciprocal(ty.bits() + shift, divisor));
        let error = factor * u128::from(divisor) - (1 << bits);
        (factor >> precision == 0 && error <= 1 << (bits - precision)).then_some((factor, shift))
    })
}

/// `2^bits / divisor`, rounded up.
fn reciprocal(bits: u32, divisor: u64) -> u128 {
    (1u128 << bits).div_ceil(divisor.into())
}
