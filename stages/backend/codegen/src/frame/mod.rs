//! The stack frame, and the code that makes and removes it.
//!
//! ```text
//!  16(%rbp)  arguments that came on the stack
//!   8(%rbp)  the return address
//!   0(%rbp)  the caller's %rbp
//!            saved registers, any canary and buffers, small variables, large variables, temporaries
//!            what `alloca` took
//!   0(%rsp)  arguments that go on the stack
//! ```

mod lean;
mod protector;

use rcc_diagnostics::{Diagnostic, limits};
use rcc_ir::{Access, Function, Op, Slot, SlotId, SlotKind, Type, Value};
use rcc_source::{Span, Table};
use rcc_x86::{Alu, Inst, Mem, Opcode, Reg, RegSet, Size};

use crate::plan::Plan;
use crate::trail::Arrival;
use crate::{Allocation, Cfi, FramePointer, Line, Step};

rcc_diagnostics::kinds! {
    Backend:
    FRAME_TOO_LARGE = Error "frame-too-large";
}

/// What `rsp` is a multiple of at every call (psABI 3.2.2), and so `rbp` too.
pub(crate) const STACK_ALIGN: u32 = 16;
/// The return address and the caller's `rbp` lie between the frame pointer and the arguments.
pub const FIRST_ARGUMENT: i32 = 16;
/// Slots up to this size go first, where a displacement of one byte reaches them.
const SMALL_SLOT: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotPlace {
    Unused,
    /// At this offset from the frame pointer.
    Frame(i32),
    /// More aligned than the stack is: at the address that this offset from the frame pointer rounds down to.
    Realigned(i32),
    Register(Reg),
}

/// Eight or sixteen bytes that can be handed back and used again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Temporary {
    pub offset: i32,
    is_wide: bool,
}

#[derive(Default)]
pub(crate) struct Frame {
    pub slots: Table<SlotId, SlotPlace>,
    pub canary: Option<i32>,
    /// The arguments that can be followed through optimized code.
    pub arrivals: Vec<Arrival>,
    /// The offset of each [`Temporary`].
    pub temporaries: Vec<i32>,
    size: u64,
    is_too_large: bool,
    saved: Vec<(Reg, i32)>,
    /// The narrow and the wide ones.
    released: [Vec<Temporary>; 2],
    /// After `longjmp`, code reads temporaries that looked dead.
    keeps_temporaries: bool,
    /// Present in optimized code.
    lean: Option<lean::Lean>,
}

impl Frame {
    /// Starts a frame, and places the slots that the function uses. Incoming ones are placed with the parameters.
    pub fn lay_out(&mut self, function: &Function, plan: &Plan, pointer: FramePointer) {
        (self.size, self.is_too_large, self.keeps_temporaries) = (0, false, function.calls_returns_twice);
        self.slots.reset(function.slots.len(), SlotPlace::Unused);
        self.saved.clear();
        self.arrivals.clear();
        self.temporaries.clear();
        self.forget_released();
        self.lean = None;
        match plan.allocation {
            Allocation::Global => self.make_lean(function, pointer),
            Allocation::Local => {
                let registers = (RegSet::CALLEE_SAVED - RegSet::of(Reg::RBP)).iter();
                for (slot, reg) in register_variables(function, plan).into_iter().zip(registers) {
                    self.slots[slot] = SlotPlace::Register(reg);
                    let offset = self.reserve(8, 8);
                    self.saved.push((reg, offset));
                }
            }
        }
        // Buffers lie just under the canary, so that an overflow reaches no other kind of variable.
        let buffers = protector::buffers(function, plan);
        self.canary = buffers.as_ref().map(|_| self.reserve(8, 8));
        for id in buffers.into_iter().flatten() {
            if self.slots[id] == SlotPlace::Unused {
                self.place(id, &function.slots[id]);
            }
        }
        let mut large = Vec::new();
        for (value, inst) in function.insts.iter() {
            let Op::SlotAddress(id) = inst.op else { continue };
            let slot = &function.slots[id];
            if plan.facts[value].uses == 0 || slot.kind == SlotKind::Incoming || self.slots[id] != SlotPlace::Unused {
                continue;
            }
            if slot.size <= SMALL_SLOT { self.place(id, slot) } else { large.push(id) }
        }
        large.into_iter().for_each(|id| self.place(id, &function.slots[id]));
    }

    fn place(&mut self, id: SlotId, slot: &Slot) {
        self.slots[id] = match slot.align.checked_sub(STACK_ALIGN) {
            None | Some(0) => SlotPlace::Frame(self.reserve(slot.size, slot.align)),
            Some(slack) => {
                let start = self.reserve(slot.size.saturating_add(slack.into()), STACK_ALIGN);
                SlotPlace::Realigned(start + self.offset(slack.into()))
            }
        };
    }

    /// Takes `size` more bytes, and gives their offset from the frame pointer.
    pub fn reserve(&mut self, size: u64, align: u32) -> i32 {
        let end = self.size + self.offset(size) as u64;
        self.size = end.next_multiple_of(align.max(1).into());
        -self.offset(self.size)
    }

    /// A distance on the stack as a displacement. One that is too far gives zero, and dooms the function.
    pub fn offset(&mut self, bytes: u64) -> i32 {
        self.is_too_large |= bytes > limits::STACK_FRAME;
        if self.is_too_large { 0 } else { bytes as i32 }
    }

    pub fn check_size(&self, function: &Function) -> Result<(), Diagnostic> {
        if !self.is_too_large {
            return Ok(());
        }
        let limit = limits::STACK_FRAME >> 30;
        let message = format!("this function's variables or arguments pass the limit of {limit} GiB on the stack");
        let mut error = FRAME_TOO_LARGE.at(function.span, message);
        let placed = function.slots.iter().filter(|&(id, _)| self.slots[id] != SlotPlace::Unused);
        if let Some((_, largest)) = placed.max_by_key(|(_, slot)| slot.size) {
            error = error.note(largest.span, format!("its largest variable takes {} bytes", largest.size));
        }
        Err(error.help("make large objects `static`, or get their memory from `malloc`"))
    }

    pub fn temporary(&mut self, size: u32) -> Temporary {
        let (is_wide, size) = (size > 8, size.max(8));
        let reused = self.released[usize::from(is_wide)].pop();
        reused.unwrap_or_else(|| {
            let offset = self.reserve(size.into(), size);
            self.temporaries.push(offset);
            Temporary { offset, is_wide }
        })
    }

    pub fn release(&mut self, temporary: Temporary) {
        if !self.keeps_temporaries {
            self.released[usize::from(temporary.is_wide)].push(temporary);
        }
    }

    /// A temporary is free only for the pass that released it, since each pass has its own idea of time.
    pub fn forget_released(&mut self) {
        self.released.iter_mut().for_each(Vec::clear);
    }

    /// Writes the prologue, lets `body` append the function's code, and turns a `ret` at its end into the epilogue.
    pub fn wrap(&self, span: Span, lines: &mut Vec<Line>, body: impl FnOnce(&mut Vec<Line>)) {
        lines.clear();
        self.prologue(|step| lines.push(Line::new(step, span)));
        body(lines);
        if let Some(ret) = lines.pop_if(|line| line.step == Step::Inst(Inst::bare(Opcode::Ret))) {
            self.epilogue(|step| lines.push(Line::new(step, ret.span)));
        }
    }

    fn prologue(&self, mut put: impl FnMut(Step)) {
        put(Step::Inst(Inst::unary(Opcode::Push, Size::Qword, Reg::RBP)));
        put(Step::Cfi(Cfi::FrameAddress(Reg::RSP, FIRST_ARGUMENT)));
        put(Step::Cfi(Cfi::Saved(Reg::RBP, -FIRST_ARGUMENT)));
        put(Step::Inst(Inst::new(Opcode::Mov, Size::Qword, Reg::RBP, Reg::RSP)));
        put(Step::Cfi(Cfi::FrameAddress(Reg::RBP, FIRST_ARGUMENT)));
        if self.size > 0 {
            let size = self.size.next_multiple_of(STACK_ALIGN.into()) as i64;
            put(Step::Inst(Inst::new(Opcode::Alu(Alu::Sub), Size::Qword, Reg::RSP, size)));
        }
        for &(reg, offset) in &self.saved {
            put(Step::Inst(Inst::new(Opcode::Mov, Size::Qword, Mem::at(Reg::RBP, offset), reg)));
            put(Step::Cfi(Cfi::Saved(reg, offset - FIRST_ARGUMENT)));
        }
    }

    fn epilogue(&self, mut put: impl FnMut(Step)) {
        for &(reg, offset) in &self.saved {
            put(Step::Inst(Inst::new(Opcode::Mov, Size::Qword, reg, Mem::at(Reg::RBP, offset))));
        }
        put(Step::Inst(Inst::bare(Opcode::Leave)));
        put(Step::Cfi(Cfi::FrameAddress(Reg::RSP, 8)));
        put(Step::Inst(Inst::bare(Opcode::Ret)));
    }
}

/// The `register` variables that are only ever loaded and stored whole, the most used first.
fn register_variables(function: &Function, plan: &Plan) -> Vec<SlotId> {
    let asks = |slot: &Slot| slot.kind == SlotKind::Register;
    if function.calls_returns_twice || !function.slots.rows().iter().any(asks) {
        return Vec::new();
    }
    let mut whole_accesses: Table<SlotId, u32> = Table::default();
    let mut candidates = Vec::new();
    let mut note = |base: Value, ty: Type| {
        let Op::SlotAddress(slot) = function[base].op else { return };
        if asks(&function.slots[slot]) && ty.is_word() && function.slots[slot].size == u64::from(ty.size()) {
            *whole_accesses.entry(slot) += 1;
            if whole_accesses[slot] == plan.facts[base].uses {
                candidates.push((std::cmp::Reverse(whole_accesses[slot]), slot));
            }
        }
    };
    for &inst in function.layout.iter().flat_map(|&block| function.insts_of(block)) {
        match function[inst].op {
            Op::Load { base, offset: 0, access: Access::Plain } => note(base, function.type_of(inst)),
            Op::Store { base, offset: 0, value, access: Access::Plain } => note(base, function.type_of(value)),
            _ => {}
        }
    }
    candidates.sort_unstable();
    candidates.into_iter().map(|(_, slot)| slot).collect()
}
