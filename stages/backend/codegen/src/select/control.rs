//! Blocks, and the jumps between them.

use rcc_ir::{BlockId, Function, Terminator, Value};
use rcc_x86::{Condition, Inst, Label, Opcode, RegSet, Size};

use super::Selector;
use super::compare::Answer;
use crate::plan::Place;
use crate::{Line, MachineFunction, Step, jumps};

impl Selector<'_> {
    pub(super) fn body(&mut self) {
        self.code.addressed = self.ir.indirect_targets.iter().map(|&block| self.label_of(block)).collect();
        if self.is_global() {
            let frequencies = self.ir.layout.iter().map(|&block| self.ir.blocks[block].frequency);
            self.code.frequencies = frequencies.collect::<Vec<_>>().into();
            self.name_registers_ahead();
        }
        self.parameters();
        self.set_canary();
        for &block in &self.ir.layout {
            if self.plan.destinations[block] != block {
                continue;
            }
            let insts = self.ir.insts_of(block);
            if block != Function::ENTRY {
                self.span = insts.first().map_or(self.ir.blocks[block].span, |&first| self.ir[first].span);
                self.place(self.label_of(block));
            }
            let unwind_edge = self.ir.unwind_edge(block);
            for &value in insts {
                if let Some((_, pad)) = unwind_edge.filter(|&(call, _)| call == value) {
                    self.deliver(block, |successor| successor == pad);
                    self.call(value, Some(pad));
                } else if !matches!(self.plan.places[value], Place::Dead | Place::OnDemand) {
                    self.instruction(value);
                }
            }
            let passes = self.deliver(block, |successor| unwind_edge.is_none_or(|(_, pad)| successor != pad));
            self.terminator(block, passes);
        }
        self.place_detours();
        self.place_canary_failure();
        self.machine.epilogue = self.exit.map(|(label, _)| label);
        if let Some((exit, span)) = self.exit {
            self.span = span;
            self.place(exit);
            self.emit_bare(Opcode::Ret);
        }
    }

    /// Places a label, and removes a jump to it from just before it.
    pub(super) fn place(&mut self, label: Label) {
        let passes = jumps::fall_into(&mut self.code.lines, label).map_or(RegSet::EMPTY, |jump| jump.passes);
        self.code.lines.push(Line { passes, ..Line::new(Step::Label(label), self.span) });
    }

    pub(super) fn label_of(&self, block: BlockId) -> Label {
        MachineFunction::label_of(self.ir.number_of(block))
    }

    /// Where a jump to `block` goes.
    pub(super) fn destination(&self, block: BlockId) -> Label {
        self.label_of(self.plan.destinations[block])
    }

    pub(super) fn jump(&mut self, label: Label, passes: RegSet) {
        self.emit_passing(Inst::unary(Opcode::Jmp, Size::Qword, label), passes);
    }

    pub(super) fn jump_if(&mut self, condition: Condition, label: Label) {
        self.emit_unary(Opcode::J(condition), Size::Qword, label);
    }

    fn terminator(&mut self, block: BlockId, passes: RegSet) {
        self.span = self.ir.blocks[block].span;
        match self.ir.blocks[block].terminator {
            Terminator::Jump(target) | Terminator::Unwind { next: target, .. } => {
                self.jump(self.destination(target), passes)
            }
            Terminator::Branch { condition, then, otherwise } => {
                self.branch(condition, self.destination(then), self.destination(otherwise))
            }
            Terminator::Switch { value, cases, default } => {
                self.switch(value, &self.ir.cases[cases], self.destination(default))
            }
            Terminator::IndirectJump(address) => {
                let target = self.register_or_memory(address);
                self.emit_unary(Opcode::Jmp, Size::Qword, target);
                self.code.computed_jumps.push(None);
            }
            Terminator::Resume { exception, .. } => self.resume(exception),
            Terminator::Return(_) if self.code.lines.last().is_some_and(is_tail_call) => {}
            Terminator::Return(values) => self.ret(values),
            Terminator::Trap | Terminator::Unreachable => self.emit_bare(Opcode::Ud2),
        }
    }

    fn branch(&mut self, condition: Value, then: Label, otherwise: Label) {
        let last = match self.is_nonzero(condition) {
            Answer::One(flag) => flag,
            Answer::Both(first, second) => {
                self.jump_if(first.opposite(), otherwise);
                second
            }
            Answer::Either(first, second) => {
                self.jump_if(first, then);
                second
            }
        };
        self.jump_if(last, then);
        self.jump(otherwise, RegSet::EMPTY);
    }
}

fn is_tail_call(line: &Line) -> bool {
    matches!(line.step, Step::Inst(Inst { opcode: Opcode::TailCall, .. }))
}
