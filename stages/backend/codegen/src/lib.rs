//! Chooses the machine instructions and the registers for one function.
//!
//! Takes a verified [`Function`] and gives a [`MachineFunction`] on real registers, with its frame, that follows the
//! System V ABI. On the way it decides where each value lives (`plan`), covers trees of IR with x86 instructions on
//! virtual registers (`select`), replaces those by real ones (`allocate`), and adds the prologue and the epilogue
//! (`frame`).
//!
//! Promises time in step with the function's size, and that variables stay in the frame unless they were declared
//! `register`.

mod allocate;
mod frame;
mod handlers;
mod homes;
mod machine;
mod plan;
mod select;
mod trace;

use rcc_diagnostics::Diagnostic;
use rcc_ir::Function;

pub use frame::SlotPlace;
pub use handlers::{Handlers, TypeSelector};
pub use machine::{Cfi, Line, MachineFunction, Referent, Step};
pub use trace::{Cause, Decision, Event, Recording, Trace};

use allocate::Allocator;
use frame::Frame;
use machine::VirtualCode;
use plan::Plan;

/// Keeps its memory from one function to the next.
pub struct Codegen {
    plan: Plan,
    frame: Frame,
    code: VirtualCode,
    allocator: Allocator,
    machine: MachineFunction,
}

impl Codegen {
    /// With a number of `registers`, the allocator hands out only that many of each class. It goes beyond them only
    /// where a single instruction needs more.
    pub fn new(registers: Option<usize>) -> Codegen {
        let (plan, frame, code, machine) = Default::default();
        Codegen { plan, frame, code, allocator: Allocator::new(registers), machine }
    }

    pub fn compile(
        &mut self,
        function: &Function,
        recording: Recording,
    ) -> Result<(&MachineFunction, Option<Trace>), Diagnostic> {
        let Codegen { plan, frame, code, allocator, machine } = self;
        plan.analyze(function);
        frame.lay_out(function, plan);
        homes::assign(function, plan, frame);
        select::function(function, plan, frame, code, machine);

        let mut trace = (recording == Recording::On).then(|| Trace {
            selected: code.lines.clone(),
            decisions: Vec::new(),
            slots: frame.slots.clone(),
        });
        allocator.allocate(code, frame, trace.as_mut().map(|trace| &mut trace.decisions));
        frame.check_size(function)?;
        frame.wrap(function.span, &mut machine.lines, |lines| allocator.write(code, lines));
        Ok((machine, trace))
    }
}
