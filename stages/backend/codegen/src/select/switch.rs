//! `switch`: a binary search over the sorted cases, which ends in jump tables where they lie close together.
//!
//! The search crosses labels. For the local allocator no virtual register may do that, so there it works in `rax`.

use rcc_ir::{Case, Signedness, Type, Value};
use rcc_x86::{Alu, Condition, Label, Mem, Modifier, Opcode, Reg, RegSet, Size, Target};

use super::{Selector, fits_immediate, size_of};
use crate::Referent;

/// With fewer cases, comparing with each in turn is quickest.
const FEWEST_FOR_SEARCH: usize = 5;
/// A table may have this many entries for each case.
const SPARSEST_TABLE: u64 = 10;

/// The number that is switched on.
#[derive(Clone, Copy)]
struct Subject {
    ty: Type,
    reg: Reg,
}

impl Selector<'_> {
    pub(super) fn switch(&mut self, value: Value, cases: &[Case], default: Label) {
        let ty = self.ir.type_of(value).max(Type::I32);
        let number = self.extended(value, ty, Signedness::Signed);
        let reg = self.register_for_search(Reg::RAX);
        self.mov(ty, reg, number);
        self.search(Subject { ty, reg }, cases, default);
    }

    fn register_for_search(&mut self, real: Reg) -> Reg {
        if self.is_global() { self.new_register(Type::I64) } else { real }
    }

    fn search(&mut self, subject: Subject, cases: &[Case], default: Label) {
        if cases.len() < FEWEST_FOR_SEARCH {
            return self.compare_in_turn(subject, cases, default);
        }
        let (low, high) = (cases[0].low, cases[cases.len() - 1].high);
        if high.abs_diff(low) < cases.len() as u64 * SPARSEST_TABLE {
            return self.jump_table(subject, cases, default);
        }
        let (lower, upper) = cases.split_at(cases.len() / 2);
        let upper_half = self.machine.new_label();
        self.with_bound(Alu::Cmp, subject, upper[0].low);
        self.jump_if(Condition::GreaterOrEqual, upper_half);
        self.search(subject, lower, default);
        self.place(upper_half);
        self.search(subject, upper, default);
    }

    fn compare_in_turn(&mut self, subject: Subject, cases: &[Case], default: Label) {
        for case in cases {
            self.with_bound(Alu::Cmp, subject, case.low);
            if case.low == case.high {
                self.jump_if(Condition::Equal, self.destination(case.target));
            } else {
                self.jump_if(Condition::Less, default);
                self.with_bound(Alu::Cmp, subject, case.high);
                self.jump_if(Condition::LessOrEqual, self.destination(case.target));
            }
        }
        self.jump(default, RegSet::EMPTY);
    }

    fn with_bound(&mut self, op: Alu, Subject { ty, reg }: Subject, bound: i64) {
        if fits_immediate(bound) {
            self.emit(Opcode::Alu(op), size_of(ty), reg, bound);
        } else {
            let wide = self.register_for_search(Reg::RCX);
            self.mov(ty, wide, bound);
            self.emit(Opcode::Alu(op), size_of(ty), reg, wide);
        }
    }

    /// The entries are distances from the table, so the loader has nothing to patch.
    fn jump_table(&mut self, subject: Subject, cases: &[Case], default: Label) {
        let low = cases[0].low;
        let mut entries = Vec::new();
        for case in cases {
            entries.resize(case.low.abs_diff(low) as usize, default);
            entries.resize(case.high.abs_diff(low) as usize + 1, self.destination(case.target));
        }
        // Even with nothing to subtract, this clears the high half of the index.
        self.with_bound(Alu::Sub, subject, low);
        self.with_bound(Alu::Cmp, subject, entries.len() as i64 - 1);
        self.jump_if(Condition::Above, default);

        let (index, start) = (subject.reg, self.register_for_search(Reg::RCX));
        self.code.computed_jumps.push(Some(self.machine.jump_tables.len()));
        let table = self.symbol(Referent::JumpTable(self.machine.jump_tables.len()));
        self.machine.jump_tables.push(entries);
        self.emit(Opcode::Lea, Size::Qword, start, Mem::rip_relative(Target::Symbol(table, Modifier::None)));
        self.emit(
            Opcode::Movsx(Size::Dword),
            Size::Qword,
            index,
            Mem { index: Some(index), scale: 4, ..Mem::at(start, 0) },
        );
        self.alu(Alu::Add, Type::POINTER, index, start);
        self.emit_unary(Opcode::Jmp, Size::Qword, index);
    }
}
