//! Comparisons, which leave their answer in the flags for a jump or a `set` to read.

use rcc_ir::{BinaryOp, Condition, Op, Type, Value};
use rcc_x86::{Alu, Condition as Flag, Opcode, Operand, Reg, Size};

use super::{Selector, size_of};

/// How to read the flags. Comparing with a NaN sets the zero flag too, so equality of floats must also look at parity.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    One(Flag),
    Both(Flag, Flag),
    Either(Flag, Flag),
}

impl Answer {
    fn opposite(self) -> Answer {
        match self {
            Answer::One(flag) => Answer::One(flag.opposite()),
            Answer::Both(a, b) => Answer::Either(a.opposite(), b.opposite()),
            Answer::Either(a, b) => Answer::Both(a.opposite(), b.opposite()),
        }
    }
}

/// After `cmp` of two integers. libgcc's comparisons give a number to compare with zero in the same way.
fn flag_of(condition: Condition) -> Flag {
    match condition {
        Condition::Equal => Flag::Equal,
        Condition::NotEqual | Condition::Unordered => Flag::NotEqual,
        Condition::Less => Flag::Less,
        Condition::LessOrEqual => Flag::LessOrEqual,
        Condition::Greater => Flag::Greater,
        Condition::GreaterOrEqual => Flag::GreaterOrEqual,
        Condition::Below => Flag::Below,
        Condition::BelowOrEqual => Flag::BelowOrEqual,
        Condition::Above => Flag::Above,
        Condition::AboveOrEqual => Flag::AboveOrEqual,
    }
}

impl Selector<'_> {
    /// A comparison's result as 0 or 1.
    pub(super) fn truth_value(&mut self, condition: Condition, left: Value, right: Value) -> Reg {
        let byte = match self.compare(condition, left, right) {
            Answer::One(flag) => self.emit_new(Opcode::Set(flag), Type::I8, Operand::None),
            answer @ (Answer::Both(a, b) | Answer::Either(a, b)) => {
                let [a, b] = [a, b].map(|flag| self.emit_new(Opcode::Set(flag), Type::I8, Operand::None));
                self.alu(if matches!(answer, Answer::Both(..)) { Alu::And } else { Alu::Or }, Type::I8, a, b);
                a
            }
        };
        self.emit_new(Opcode::Movzx(Size::Byte), Type::I32, byte)
    }

    /// `condition ? then : otherwise`, by conditional moves.
    pub(super) fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Reg {
        let size = size_of(self.ir.type_of(then).max(Type::I32));
        let [then, otherwise] = [then, otherwise].map(|value| self.register(value));
        let (kept, moved, flags) = match self.is_nonzero(condition) {
            Answer::One(flag) => (otherwise, then, [Some(flag), None]),
            Answer::Either(a, b) => (otherwise, then, [Some(a), Some(b)]),
            Answer::Both(a, b) => (then, otherwise, [Some(a.opposite()), Some(b.opposite())]),
        };
        let result = self.copy(if size == Size::Qword { Type::I64 } else { Type::I32 }, kept);
        flags.into_iter().flatten().for_each(|flag| self.emit(Opcode::Cmov(flag), size, result, moved));
        result
    }

    /// Asks whether an integer is not zero.
    pub(super) fn is_nonzero(&mut self, value: Value) -> Answer {
        let ty = self.ir.type_of(value);
        match self.on_demand(value) {
            Some(Op::Compare(condition, left, right)) => {
                return self.at(value, |this| this.compare(condition, left, right));
            }
            Some(Op::Convert(_, inner))
                if self.ir.type_of(inner) < ty || matches!(self.ir[inner].op, Op::Compare(..)) =>
            {
                return self.is_nonzero(inner);
            }
            Some(Op::Binary(BinaryOp::And, left, right)) if ty.is_word() => {
                let (left, right) = (self.register_or_memory(left), self.register_or_immediate(right));
                self.emit(Opcode::Test, size_of(ty), left, right);
            }
            _ if ty == Type::I128 => {
                let [low, high] = self.owned_pair(value);
                self.alu(Alu::Or, Type::I64, low, high);
            }
            _ => match self.register_or_memory(value) {
                Operand::Reg(reg) => self.emit(Opcode::Test, size_of(ty), reg, reg),
                memory => self.emit(Opcode::Alu(Alu::Cmp), size_of(ty), memory, 0),
            },
        }
        Answer::One(Flag::NotEqual)
    }

    fn compare(&mut self, condition: Condition, left: Value, right: Value) -> Answer {
        match (self.ir.type_of(left), condition, self.ir.constant(right)) {
            (_, Condition::NotEqual, Some(0)) => self.is_nonzero(left),
            (_, Condition::Equal, Some(0)) => self.is_nonzero(left).opposite(),
            (Type::I128, ..) => Answer::One(self.compare_wide(condition, left, right)),
            (Type::F128, ..) => Answer::One(self.compare_in_software(condition, left, right)),
            (ty, ..) if ty.is_float() => self.compare_floats(condition, left, right),
            _ if self.ir.constant(left).is_some() => Answer::One(self.compare_words(condition.swapped(), right, left)),
            _ => Answer::One(self.compare_words(condition, left, right)),
        }
    }

    fn compare_words(&mut self, condition: Condition, left: Value, right: Value) -> Flag {
        let ty = self.ir.type_of(left);
        let (left, right) = match (self.register_or_memory(left), self.operand(right)) {
            (left @ Operand::Mem(_), right @ Operand::Mem(_)) => (self.copy(ty, left).into(), right),
            operands => operands,
        };
        self.emit(Opcode::Alu(Alu::Cmp), size_of(ty), left, right);
        flag_of(condition)
    }

    /// A subtraction of both halves gives the right sign and carry, but a zero flag for the high half alone.
    fn compare_wide(&mut self, condition: Condition, left: Value, right: Value) -> Flag {
        use Condition::*;
        if matches!(condition, Greater | LessOrEqual | Above | BelowOrEqual) {
            return self.compare_wide(condition.swapped(), right, left);
        }
        let (left, right) = (self.owned_pair(left), self.pair(right));
        let [low, high] = self.combine(Alu::Sub, left, right);
        if matches!(condition, Equal | NotEqual) {
            self.alu(Alu::Or, Type::I64, low, high);
        }
        flag_of(condition)
    }

    /// The flags come out as for unsigned integers, and a NaN looks "below". So only "above" is asked.
    fn compare_floats(&mut self, condition: Condition, left: Value, right: Value) -> Answer {
        if matches!(condition, Condition::Less | Condition::LessOrEqual) {
            return self.compare_floats(condition.swapped(), right, left);
        }
        match self.ir.type_of(left) {
            Type::F80 => {
                self.push_x87(right);
                self.push_x87(left);
                self.emit_bare(Opcode::Fucomip);
                self.emit_bare(Opcode::Fpop);
            }
            ty => {
                let (left, right) = (self.register(left), self.operand(right));
                self.emit(Opcode::Ucomis, size_of(ty), left, right);
            }
        }
        match condition {
            Condition::Equal => Answer::Both(Flag::NoParity, Flag::Equal),
            Condition::NotEqual => Answer::Either(Flag::Parity, Flag::NotEqual),
            Condition::Greater => Answer::One(Flag::Above),
            Condition::GreaterOrEqual => Answer::One(Flag::AboveOrEqual),
            _ => Answer::One(Flag::Parity),
        }
    }

    fn compare_in_software(&mut self, condition: Condition, left: Value, right: Value) -> Flag {
        let routine = match condition {
            Condition::Equal => "__eqtf2",
            Condition::NotEqual => "__netf2",
            Condition::Less => "__lttf2",
            Condition::LessOrEqual => "__letf2",
            Condition::Greater => "__gttf2",
            Condition::GreaterOrEqual => "__getf2",
            _ => "__unordtf2",
        };
        let order = self.call_routine_on(routine, &[left, right], Type::I32).reg();
        self.emit(Opcode::Test, Size::Dword, order, order);
        flag_of(condition)
    }
}
