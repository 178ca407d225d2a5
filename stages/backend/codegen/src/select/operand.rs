//! Getting a value in the form that an instruction can take. Any of these may emit the code that works it out.

use rcc_ir::{Op, Value};
use rcc_x86::{Mem, Operand, Reg};

use super::{Held, Selector, fits_immediate};
use crate::plan::Place;

impl Selector<'_> {
    /// The operation of a value that is yet to be worked out, so that its user may cover it.
    #[inline]
    pub(super) fn on_demand(&self, value: Value) -> Option<Op> {
        matches!(self.plan.places[value], Place::OnDemand).then(|| self.ir[value].op)
    }

    /// A value that fits one register, in whatever form is cheapest.
    pub(super) fn operand(&mut self, value: Value) -> Operand {
        match self.plan.places[value] {
            Place::Reg(reg) => return reg.into(),
            Place::Home(offset) => return Mem::at(Reg::RBP, offset).into(),
            _ => {}
        }
        let ty = self.ir.type_of(value);
        match self.ir[value].op {
            Op::Constant(number) if ty.is_word() && fits_immediate(number) => number.into(),
            Op::Load { base, offset, .. } => self.location(base, offset),
            // The low bytes come first in memory.
            Op::Convert(_, wider) if ty < self.ir.type_of(wider) && self.ir.type_of(wider).is_word() => {
                self.operand(wider)
            }
            _ => self.owned(value).into(),
        }
    }

    /// A register that holds the value, and must go on holding it.
    pub(super) fn register(&mut self, value: Value) -> Reg {
        match self.operand(value) {
            Operand::Reg(reg) => reg,
            operand => self.copy(self.ir.type_of(value), operand),
        }
    }

    pub(super) fn register_or_memory(&mut self, value: Value) -> Operand {
        match self.operand(value) {
            constant @ Operand::Imm(_) => self.copy(self.ir.type_of(value), constant).into(),
            operand => operand,
        }
    }

    pub(super) fn register_or_immediate(&mut self, value: Value) -> Operand {
        match self.operand(value) {
            memory @ Operand::Mem(_) => self.copy(self.ir.type_of(value), memory).into(),
            operand => operand,
        }
    }

    /// A register that holds the value, and may be overwritten.
    pub(super) fn owned(&mut self, value: Value) -> Reg {
        if self.on_demand(value).is_some() {
            return self.compute(value).reg();
        }
        let operand = self.operand(value);
        self.copy(self.ir.type_of(value), operand)
    }

    /// A value of any type, in registers.
    pub(super) fn held(&mut self, value: Value) -> Held {
        let ty = self.ir.type_of(value);
        match self.plan.places[value] {
            Place::Reg(reg) => Held::Reg(reg),
            Place::Pair(pair) => Held::Pair(pair),
            Place::Home(offset) => self.load(ty, Mem::at(Reg::RBP, offset).into()),
            _ => self.compute(value),
        }
    }
}
