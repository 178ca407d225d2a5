//! `switch`: a binary search over the sorted cases, which ends in jump tables where they lie close together.
//!
//! The search crosses labels, which no virtual register may, so it keeps its value in `rax`.

use rcc_ir::{Case, Signedness, Type, Value};
use rcc_x86::{Alu, Condition, Label, Mem, Modifier, Opcode, Reg, RegSet, Size, Target};

use super::{Selector, fits_immediate, size_of};
use crate::Referent;

/// With fewer cases, comparing with each in turn is quickest.
const FEWEST_FOR_SEARCH: usize = 5;
/// A table may have this many entries for each case.
const SPARSEST_TABLE: u64 = 10;

impl Selector<'_> {
    pub(super) fn switch(&mut self, value: Value, cases: &[Case], default: Label) {
        let ty = self.ir.type_of(value).max(Type::I32);
        let number = self.extended(value, ty, Signedness::Signed);
        self.mov(ty, Reg::RAX, number);
        self.search(ty, cases, default);
    }

    fn search(&mut self, ty: Type, cases: &[Case], default: Label) {
        if cases.len() < FEWEST_FOR_SEARCH {
            return self.compare_in_turn(ty, cases, default);
        }
        let (low, high) = (cases[0].low, cases[cases.len() - 1].high);
        if high.abs_diff(low) < cases.len() as u64 * SPARSEST_TABLE {
            return self.jump_table(ty, cases, default);
        }
        let (lower, upper) = cases.split_at(cases.len() / 2);
        let upper_half = self.new_label();
        self.with_bound(Alu::Cmp, ty, upper[0].low);
        self.jump_if(Condition::GreaterOrEqual, upper_half);
        self.search(ty, lower, default);
        self.place(upper_half);
        self.search(ty, upper, default);
    }

    fn compare_in_turn(&mut self, ty: Type, cases: &[Case], default: Label) {
        for case in cases {
            self.with_bound(Alu::Cmp, ty, case.low);
            if case.low == case.high {
                self.jump_if(Condition::Equal, self.destination(case.target));
            } else {
                self.jump_if(Condition::Less, default);
                self.with_bound(Alu::Cmp, ty, case.high);
                self.jump_if(Condition::LessOrEqual, self.destination(case.target));
            }
        }
        self.jump(default, RegSet::EMPTY);
    }

    fn with_bound(&mut self, op: Alu, ty: Type, bound: i64) {
        if fits_immediate(bound) {
            self.emit(Opcode::Alu(op), size_of(ty), Reg::RAX, bound);
        } else {
            self.mov(ty, Reg::RCX, bound);
            self.emit(Opcode::Alu(op), size_of(ty), Reg::RAX, Reg::RCX);
        }
    }

    /// The entries are distances from the table, so the loader has nothing to patch.
    fn jump_table(&mut self, ty: Type, cases: &[Case], default: Label) {
        let low = cases[0].low;
        let mut entries = Vec::new();
        for case in cases {
            entries.resize(case.low.abs_diff(low) as usize, default);
            entries.resize(case.high.abs_diff(low) as usize + 1, self.destination(case.target));
        }
        // Even with nothing to subtract, this clears the high half of the index.
        self.with_bound(Alu::Sub, ty, low);
        self.with_bound(Alu::Cmp, ty, entries.len() as i64 - 1);
        self.jump_if(Condition::Above, default);

        let table = self.symbol(Referent::JumpTable(self.machine.jump_tables.len()));
        self.machine.jump_tables.push(entries);
        self.emit(Opcode::Lea, Size::Qword, Reg::RCX, Mem::rip_relative(Target::Symbol(table, Modifier::None)));
        let entry = Mem { index: Some(Reg::RAX), scale: 4, ..Mem::at(Reg::RCX, 0) };
        self.emit(Opcode::Movsx(Size::Dword), Size::Qword, Reg::RAX, entry);
        self.alu(Alu::Add, Type::POINTER, Reg::RAX, Reg::RCX);
        self.emit_unary(Opcode::Jmp, Size::Qword, Reg::RAX);
    }
}
