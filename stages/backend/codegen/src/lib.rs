//! Chooses the machine instructions and the registers for one function.
//!
//! Takes a verified [`Function`] and gives a [`MachineFunction`] on real registers, with its frame, that follows the
//! System V ABI. On the way it decides where each value lives (`plan`), covers trees of IR with x86 instructions on
//! virtual registers (`select`), replaces those by real ones (`allocate`, or `global` for optimized code, which `jumps`
//! and `peephole` then tidy), and adds the prologue and the epilogue (`frame`).
//!
//! Promises time in step with the function's size, and that slots stay in the frame unless they were declared
//! `register`.

mod allocate;
mod frame;
mod global;
mod handlers;
mod harden;
mod homes;
mod jumps;
mod machine;
mod peephole;
mod plan;
mod select;
mod trace;
mod trail;

use rcc_diagnostics::Diagnostic;
use rcc_dialect::Processor;
use rcc_ir::{Function, SlotId};
use rcc_source::Table;
use rcc_x86::Label;

pub use frame::{FIRST_ARGUMENT, SlotPlace};
pub use handlers::{Handlers, TypeSelector};
pub use harden::Hardening;
pub use machine::{Cfi, Line, MachineFunction, Referent, Step};
pub use trace::{Cause, Decision, Event, Recording, Trace};
pub use trail::Trail;

use allocate::Allocator;
use frame::Frame;
use machine::VirtualCode;
use plan::Plan;

/// Which register allocator runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Allocation {
    /// A quick one, which keeps nothing in a register from one block to the next.
    #[default]
    Local,
    Global,
}

/// Whether code from the global allocator keeps a frame pointer that it does not need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FramePointer {
    #[default]
    Omitted,
    /// `-fno-omit-frame-pointer`
    Kept,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub allocation: Allocation,
    /// `--registers=N`: the allocator hands out only that many of each class. It goes beyond them only where a single
    /// instruction needs more.
    pub registers: Option<usize>,
    pub frame_pointer: FramePointer,
    pub processor: Processor,
    pub hardening: Hardening,
}

/// Keeps its memory from one function to the next.
pub struct Codegen {
    options: Options,
    plan: Plan,
    frame: Frame,
    code: VirtualCode,
    allocator: Allocator,
    machine: MachineFunction,
}

impl Codegen {
    pub fn new(options: Options) -> Codegen {
        let (plan, frame, code, machine) = Default::default();
        Codegen { options, plan, frame, code, allocator: Allocator::new(options.registers), machine }
    }

    /// Where the slots of the function that was compiled last are.
    pub fn slots(&self) -> &Table<SlotId, SlotPlace> {
        &self.frame.slots
    }

    /// Its [`MachineFunction::epilogue`].
    pub fn epilogue(&self) -> Option<Label> {
        self.machine.epilogue
    }

    /// Where its arguments go, if it has had the global allocator.
    pub fn trails(&self) -> Vec<Trail> {
        if self.frame.arrivals.is_empty() {
            return Vec::new();
        }
        trail::trails(&self.machine, &self.frame, &self.code.addressed)
    }

    pub fn compile(
        &mut self,
        function: &Function,
        recording: Recording,
    ) -> Result<(&MachineFunction, Option<Trace>), Diagnostic> {
        let Codegen { options, plan, frame, code, allocator, machine } = self;
        // `longjmp` comes back by an edge that liveness cannot see, so there values must stay in the frame.
        plan.analyze(function, if function.calls_returns_twice { Allocation::Local } else { options.allocation });
        frame.lay_out(function, plan, options.frame_pointer);
        homes::assign(function, plan, frame);
        select::function(function, options.processor, plan, frame, code, machine);

        let mut trace = (recording == Recording::On).then(|| Trace {
            selected: code.lines.clone(),
            coalesced: code.lines.clone(),
            base: frame.base(),
            decisions: Vec::new(),
            slots: frame.slots.clone(),
        });
        match plan.allocation {
            Allocation::Local => {
                allocator.allocate(code, frame, trace.as_mut().map(|trace| &mut trace.decisions));
                frame.wrap(function.span, &mut machine.lines, |lines| allocator.write(code, lines));
            }
            Allocation::Global => {
                let mut lines = global::allocate(code, frame, machine, options.registers, trace.as_mut());
                jumps::tidy(&mut lines, machine, &code.addressed);
                peephole::improve(&mut lines);
                frame.wrap_lean(function.span, &lines, &mut machine.lines);
            }
        }
        frame.check_size(function)?;
        harden::apply(options.hardening, function, &code.addressed, machine);
        Ok((machine, trace))
    }
}
