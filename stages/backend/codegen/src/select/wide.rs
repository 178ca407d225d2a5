//! 128-bit integers, in pairs of registers with the low half first.

use rcc_ir::{BinaryOp, Op, Signedness, Type, UnaryOp, Value};
use rcc_x86::{Alu, Opcode, Operand, Reg, Shift, Size};

use super::Selector;
use super::call::Outgoing;
use super::integer::{alu_of, shift_of};

const HALF: Type = Type::I64;

impl Selector<'_> {
    pub(super) fn pair(&mut self, value: Value) -> [Reg; 2] {
        self.held(value).pair()
    }

    pub(super) fn owned_pair(&mut self, value: Value) -> [Reg; 2] {
        let pair = self.pair(value);
        if self.on_demand(value).is_some() { pair } else { pair.map(|half| self.copy(HALF, half)) }
    }

    /// Any integer's lowest register, and the type of that.
    pub(super) fn low_word(&mut self, value: Value) -> (Type, Operand) {
        match self.ir.type_of(value) {
            Type::I128 => (HALF, self.pair(value)[0].into()),
            ty => (ty, self.operand(value)),
        }
    }

    pub(super) fn constant_pair(&mut self, bits: u128) -> [Reg; 2] {
        [bits as i64, (bits >> 64) as i64].map(|half| self.copy(HALF, half))
    }

    pub(super) fn wide(&mut self, op: Op) -> [Reg; 2] {
        match op {
            Op::WideConstant(id) => self.constant_pair(self.ir.wide_constants[id]),
            Op::Unary(UnaryOp::Negate, operand) => {
                let (operand, zero) = (self.pair(operand), self.constant_pair(0));
                self.combine(Alu::Sub, zero, operand)
            }
            Op::Unary(op, operand) => {
                let [low, high] = self.owned_pair(operand);
                let (opcode, result) =
                    if op == UnaryOp::Not { (Opcode::Not, [low, high]) } else { (Opcode::Bswap, [high, low]) };
                result.into_iter().for_each(|half| self.emit_unary(opcode, Size::Qword, half));
                result
            }
            Op::Binary(op, left, right) if let Some(alu) = alu_of(op) => {
                let (left, right) = (self.owned_pair(left), self.pair(right));
                self.combine(alu, left, right)
            }
            Op::Binary(op, value, count) if let Some(shift) = shift_of(op) => self.wide_shift(shift, value, count),
            Op::Binary(BinaryOp::Mul, left, right) => self.wide_product(left, right),
            Op::Binary(op, left, right) => {
                let routine = match op {
                    BinaryOp::Div => "__divti3",
                    BinaryOp::UnsignedDiv => "__udivti3",
                    BinaryOp::Rem => "__modti3",
                    _ => "__umodti3",
                };
                self.call_routine_on(routine, &[left, right], Type::I128).pair()
            }
            _ => unreachable!("{op:?} gives no `I128`"),
        }
    }

    /// The high halves take the carry from the low ones.
    pub(super) fn combine(&mut self, op: Alu, to: [Reg; 2], source: [Reg; 2]) -> [Reg; 2] {
        let with_carry = match op {
            Alu::Add => Alu::Adc,
            Alu::Sub => Alu::Sbb,
            _ => op,
        };
        self.alu(op, HALF, to[0], source[0]);
        self.alu(with_carry, HALF, to[1], source[1]);
        to
    }

    /// The whole product of the low halves, plus the low halves of the two cross products. Factors that were
    /// only just widened need none of those.
    fn wide_product(&mut self, left: Value, right: Value) -> [Reg; 2] {
        if let (Some(Op::Convert(sign, a)), Some(Op::Convert(same, b))) = (self.on_demand(left), self.on_demand(right))
            && sign == same
            && [a, b].iter().all(|&half| self.ir.type_of(half).is_word())
        {
            let [a, b] = [a, b].map(|half| self.extended(half, HALF, sign));
            self.mov(HALF, Reg::RAX, a);
            self.emit_unary(if sign == Signedness::Signed { Opcode::Imul } else { Opcode::Mul }, Size::Qword, b);
            return [Reg::RAX, Reg::RDX].map(|half| self.copy(HALF, half));
        }
        let (left, right) = (self.pair(left), self.pair(right));
        self.mov(HALF, Reg::RAX, left[0]);
        self.emit_unary(Opcode::Mul, Size::Qword, right[0]);
        let product = [Reg::RAX, Reg::RDX].map(|half| self.copy(HALF, half));
        for (high, low) in [(left[1], right[0]), (right[1], left[0])] {
            let cross = self.copy(HALF, high);
            self.emit(Opcode::Imul, Size::Qword, cross, low);
            self.alu(Alu::Add, HALF, product[1], cross);
        }
        product
    }

    fn wide_shift(&mut self, op: Shift, value: Value, count: Value) -> [Reg; 2] {
        let [low, high] = self.pair(value);
        let constant = match self.ir[count].op {
            Op::WideConstant(id) => Some(self.ir.wide_constants[id] as i64),
            _ => self.ir.constant(count),
        };
        if let Some(count @ 64..128) = constant {
            let moved = self.shifted(op, HALF, if op == Shift::Shl { low } else { high }, count as u32 - 64);
            return match op {
                Shift::Shl => [self.copy(HALF, 0), moved],
                Shift::Sar => [moved, self.shifted(op, HALF, high, 63)],
                _ => [moved, self.copy(HALF, 0)],
            };
        }
        let (ty, count) = self.low_word(count);
        let count = self.copy(ty, count);
        self.alu(Alu::And, Type::I64, count, 127);
        let routine = match op {
            Shift::Shl => "__ashlti3",
            Shift::Sar => "__ashrti3",
            _ => "__lshrti3",
        };
        self.call_routine(routine, &[Outgoing::Pair([low, high]), Outgoing::Scalar(HALF, count.into())], Type::I128)
            .pair()
    }
}
