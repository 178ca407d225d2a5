//! Blocks, the jumps between them, and the values that cross those jumps.

use rcc_ir::{BlockId, Function, Terminator, Type, Value};
use rcc_x86::{Condition, Inst, Label, Mem, Opcode, Reg, RegSet, Size};

use super::arguments::Router;
use super::compare::Answer;
use super::{Held, Selector};
use crate::plan::{Mailbox, Place};
use crate::{Line, MachineFunction, Step};

impl Selector<'_> {
    pub(super) fn body(&mut self) {
        self.parameters();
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
        if let Some((exit, span)) = self.exit {
            self.span = span;
            self.place(exit);
            self.emit_bare(Opcode::Ret);
        }
    }

    /// Places a label, and removes a jump to it from just before it.
    pub(super) fn place(&mut self, label: Label) {
        let lines = &mut self.code.lines;
        let mut passes = RegSet::EMPTY;
        match &mut lines[..] {
            [.., last] if last.as_jump() == Some((Opcode::Jmp, label)) => {
                passes = last.passes;
                lines.pop();
            }
            [.., first, last]
                if let (Some((Opcode::J(condition), near)), Some((Opcode::Jmp, far))) =
                    (first.as_jump(), last.as_jump())
                    && near == label =>
            {
                first.step = Step::Inst(Inst::unary(Opcode::J(condition.opposite()), Size::Qword, far));
                lines.pop();
            }
            _ => {}
        }
        lines.push(Line { passes, ..Line::new(Step::Label(label), self.span) });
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
            }
            Terminator::Resume { exception, .. } => self.resume(exception),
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

    /// Hands this block's values to the phis of the `chosen` successors, and gives the register that carries one.
    fn deliver(&mut self, block: BlockId, chosen: impl Fn(BlockId) -> bool) -> RegSet {
        let mut passes = RegSet::EMPTY;
        for index in self.plan.deliveries_from(block) {
            let delivery = self.plan.deliveries[index];
            self.span = self.ir[delivery.phi].span;
            match self.plan.mailboxes[delivery.phi] {
                _ if self.plan.places[delivery.phi] == Place::Dead || !chosen(delivery.to) => {}
                Mailbox::Frame(offset) => self.put_value(Mem::at(Reg::RBP, offset), delivery.value),
                Mailbox::Register => {
                    let (real, value) = (carrier(self.ir.type_of(delivery.phi)), self.outgoing(delivery.value));
                    passes = self.pass_in_registers(real, value);
                }
            }
        }
        passes
    }

    pub(super) fn phi(&mut self, phi: Value) {
        let ty = self.ir.type_of(phi);
        let held = match *self.plan.mailboxes.entry(phi) {
            Mailbox::Frame(offset) => self.load(ty, Mem::at(Reg::RBP, offset).into()),
            Mailbox::Register => self.receive(ty, carrier(ty)),
        };
        self.define(phi, held);
    }
}

/// The register that carries a phi's input is the one that would carry a result.
fn carrier(ty: Type) -> Held {
    Router::default().result(ty)
}
