//! The frames of optimized code, which do without a frame pointer where they can, and so free `rbp` for values.
//!
//! Until the size is settled, code names places by their offsets from where the frame pointer would be. The saved
//! registers are pushed at offset 0 and below, and the room for arguments on the stack is made once for all calls.

use rcc_ir::{Argument, Function, Op};
use rcc_source::Span;
use rcc_x86::{Alu, Base, Inst, Mem, Opcode, Operand, Reg, RegSet, Size};

use super::{FIRST_ARGUMENT, Frame, STACK_ALIGN};
use crate::{Cfi, FramePointer, Line, Step};

/// Below the first push, room is kept for the five other registers that may turn out to need saving.
const ROOM_FOR_PUSHES: u64 = 5 * 8;

#[derive(Default)]
pub(super) struct Lean {
    has_pointer: bool,
    /// The most bytes that a call passes on the stack.
    outgoing: u64,
    pushed: Vec<Reg>,
    /// From the stack pointer up to offset 0, once the prologue is done.
    depth: i32,
}

/// Whether the stack pointer moves by amounts that are not known beforehand, or the program asks for the frame.
fn needs_pointer(function: &Function) -> bool {
    let is_realigned = |argument: &Argument| matches!(*argument, Argument::Memory { align, .. } if align > STACK_ALIGN);
    let mut ops = function.insts.rows().iter().map(|inst| inst.op);
    ops.any(|op| matches!(op, Op::Alloca { .. } | Op::StackSave | Op::StackRestore(_) | Op::FrameAddress))
        || function.arguments.items().iter().any(is_realigned)
}

impl Frame {
    pub(super) fn make_lean(&mut self, function: &Function, pointer: FramePointer) {
        self.size = ROOM_FOR_PUSHES;
        self.lean =
            Some(Lean { has_pointer: pointer == FramePointer::Kept || needs_pointer(function), ..Lean::default() });
    }

    fn without_pointer(&self) -> Option<&Lean> {
        self.lean.as_ref().filter(|lean| !lean.has_pointer)
    }

    pub fn reserved_registers(&self) -> RegSet {
        if self.without_pointer().is_some() { RegSet::EMPTY } else { RegSet::of(Reg::RBP) }
    }

    /// By how much a call must move the stack pointer to pass `bytes` on the stack.
    pub fn room_for_arguments(&mut self, bytes: u64) -> i32 {
        match &mut self.lean {
            Some(lean) if !lean.has_pointer => {
                lean.outgoing = lean.outgoing.max(bytes);
                0
            }
            _ => self.offset(bytes),
        }
    }

    /// Where offset 0 is, once the frame is settled.
    pub fn base(&self) -> Mem {
        self.without_pointer().map_or(Mem::at(Reg::RBP, 0), |lean| Mem::at(Reg::RSP, lean.depth))
    }

    /// Fixes the size, now that nothing more will be reserved, and makes `lines` name places as they really lie.
    pub fn settle(&mut self, saved: RegSet, lines: &mut [Line]) {
        let Some(mut lean) = self.lean.take() else { return };
        lean.pushed = lean.has_pointer.then_some(Reg::RBP).into_iter().chain(saved.iter()).collect();
        let after_pushes = 8 * lean.pushed.len() as i32 - 8;
        let is_call = |line: &Line| matches!(line.step, Step::Inst(Inst { opcode: Opcode::Call, .. }));
        let used = if self.size > ROOM_FOR_PUSHES { self.size } else { after_pushes.max(0) as u64 };
        lean.depth = match self.size > ROOM_FOR_PUSHES || lean.has_pointer || lines.iter().any(is_call) {
            true => self.offset((used + lean.outgoing).next_multiple_of(STACK_ALIGN.into())),
            false => after_pushes,
        };
        self.lean = Some(lean);
        self.rebase(lines);
    }

    pub fn rebase(&self, lines: &mut [Line]) {
        let Some(lean) = self.without_pointer() else { return };
        for line in lines {
            if let Step::Inst(Inst { operands: [Operand::Mem(memory), _] | [_, Operand::Mem(memory)], .. }) =
                &mut line.step
                && memory.base == Base::Reg(Reg::RBP)
            {
                (memory.base, memory.displacement) =
                    (Base::Reg(Reg::RSP), memory.displacement.wrapping_add(lean.depth));
            }
        }
    }

    /// Writes the prologue, and `body` with an epilogue before each way out.
    pub fn wrap_lean(&self, span: Span, body: &[Line], lines: &mut Vec<Line>) {
        let lean = self.lean.as_ref().expect("the frame is lean");
        lines.clear();
        lean.prologue(|step| lines.push(Line::new(step, span)));
        for (index, line) in body.iter().enumerate() {
            let leaves = matches!(line.step, Step::Inst(Inst { opcode: Opcode::Ret | Opcode::TailCall, .. }));
            if leaves {
                lean.epilogue(|step| lines.push(Line::new(step, line.span)));
            }
            lines.push(*line);
            if leaves && index + 1 < body.len() && lean.depth >= 0 {
                lines.push(Line::new(lean.frame_address(), line.span));
            }
        }
    }
}

impl Lean {
    /// How far the stack pointer moves beyond the pushes.
    fn adjustment(&self) -> i64 {
        i64::from(self.depth) + 8 - 8 * self.pushed.len() as i64
    }

    fn frame_address(&self) -> Step {
        let (reg, below) = if self.has_pointer { (Reg::RBP, 0) } else { (Reg::RSP, self.depth) };
        Step::Cfi(Cfi::FrameAddress(reg, FIRST_ARGUMENT + below))
    }

    /// What tells the unwinder that just `count` registers are on the stack, unless the frame pointer tells it.
    fn with_pushes(&self, count: usize) -> Option<Step> {
        (!self.has_pointer || count == 0).then_some(Step::Cfi(Cfi::FrameAddress(Reg::RSP, 8 + 8 * count as i32)))
    }

    fn prologue(&self, mut put: impl FnMut(Step)) {
        for (&reg, count) in self.pushed.iter().zip(1..) {
            let sets_pointer = self.has_pointer && count == 1;
            put(Step::Inst(Inst::unary(Opcode::Push, Size::Qword, reg)));
            let moved = if sets_pointer {
                Some(Step::Cfi(Cfi::FrameAddress(Reg::RSP, FIRST_ARGUMENT)))
            } else {
                self.with_pushes(count)
            };
            moved.into_iter().for_each(&mut put);
            put(Step::Cfi(Cfi::Saved(reg, -8 - 8 * count as i32)));
            if sets_pointer {
                put(Step::Inst(Inst::new(Opcode::Mov, Size::Qword, Reg::RBP, Reg::RSP)));
                put(self.frame_address());
            }
        }
        if self.adjustment() > 0 {
            put(Step::Inst(Inst::new(Opcode::Alu(Alu::Sub), Size::Qword, Reg::RSP, self.adjustment())));
            put(self.frame_address());
        }
    }

    fn epilogue(&self, mut put: impl FnMut(Step)) {
        if self.has_pointer {
            let last_pushed = Mem::at(Reg::RBP, 8 - 8 * self.pushed.len() as i32);
            put(Step::Inst(Inst::new(Opcode::Lea, Size::Qword, Reg::RSP, last_pushed)));
        } else if self.adjustment() > 0 {
            put(Step::Inst(Inst::new(Opcode::Alu(Alu::Add), Size::Qword, Reg::RSP, self.adjustment())));
            self.with_pushes(self.pushed.len()).into_iter().for_each(&mut put);
        }
        for (count, &reg) in self.pushed.iter().enumerate().rev() {
            put(Step::Inst(Inst::unary(Opcode::Pop, Size::Qword, reg)));
            self.with_pushes(count).into_iter().for_each(&mut put);
        }
    }
}
