//! Unwind edges and landing pads.
//!
//! The unwinder enters a pad with the callee-saved registers and the stack pointer as they were at the call, with the
//! exception in `rax` and the selector in `rdx`.

use rcc_ir::{Arity, BlockId, Clause, SymbolId, Type, Value};
use rcc_x86::{Label, Mem, Opcode, Reg, RegSet};

use super::{Held, Selector};

const EXCEPTION: Reg = Reg::RAX;
const SELECTOR: Reg = Reg::RDX;

/// The way to a pad from a call that has arguments on the stack, which must be taken off first.
pub(super) struct Detour {
    label: Label,
    saved_stack: Mem,
    pad: BlockId,
}

impl Selector<'_> {
    /// Where the unwinder is to land if the next call throws. Comes before the call moves the stack pointer.
    pub(super) fn landing(&mut self, pad: BlockId, bytes_on_stack: i64) -> Label {
        let label = if bytes_on_stack == 0 { self.label_of(pad) } else { self.plan_detour(pad) };
        let clauses = self.ir.clauses_of(pad).expect("an unwind edge leads to a landing pad");
        self.machine.handlers.add_pad(label, &self.ir.clauses[clauses]);
        label
    }

    fn plan_detour(&mut self, pad: BlockId) -> Label {
        let (label, saved_stack) = (self.machine.new_label(), Mem::at(Reg::RBP, self.frame.reserve(8, 8)));
        self.mov(Type::POINTER, saved_stack, Reg::RSP);
        self.detours.push(Detour { label, saved_stack, pad });
        label
    }

    pub(super) fn place_detours(&mut self) {
        for Detour { label, saved_stack, pad } in std::mem::take(&mut self.detours) {
            self.span = self.ir.blocks[pad].span;
            self.place(label);
            self.mov(Type::POINTER, Reg::RSP, saved_stack);
            self.jump(self.label_of(pad), RegSet::of(EXCEPTION) | RegSet::of(SELECTOR));
        }
    }

    pub(super) fn receive_exception(&mut self, value: Value) {
        self.receive_from_unwinder(value, EXCEPTION);
    }

    pub(super) fn receive_selector(&mut self, value: Value) {
        self.receive_from_unwinder(value, SELECTOR);
    }

    fn receive_from_unwinder(&mut self, value: Value, real: Reg) {
        if self.plan.facts[value].uses > 0 {
            let held = self.receive(self.ir.type_of(value), Held::Reg(real));
            self.define(value, held);
        }
    }

    pub(super) fn selector_of(&mut self, type_info: SymbolId) -> Reg {
        let selector = self.machine.handlers.selector(Clause::Catch(type_info));
        self.copy(Type::I32, i64::from(selector.0))
    }

    pub(super) fn resume(&mut self, exception: Value) {
        let (callee, exception) = (self.routine("_Unwind_Resume"), self.outgoing(exception));
        self.invoke(callee, &[exception], Arity::Fixed, None);
        self.emit_bare(Opcode::Ud2);
    }
}
