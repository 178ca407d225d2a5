//! A global register allocator, which keeps values in registers across blocks.
//!
//! 1. `flow` finds the blocks of the machine code and how often each runs.
//! 2. `liveness` finds the stretches of code in which each virtual register holds a value that is still needed.
//! 3. `coalesce` merges the two ends of a copy where they are never needed at once, so that the copy goes.
//! 4. `assign` gives each range a register, taking it from a range that gains less by it if none is free. A range
//!    that fits no register whole is cut in two (`split`), at the points that run least often. What is left over
//!    lives in the frame.
//! 5. `rewrite` puts the registers in, and joins the pieces of each value with `moves`.

mod assign;
mod coalesce;
mod cut;
mod flow;
mod liveness;
mod moves;
mod occupancy;
mod record;
mod rewrite;
mod split;

use rcc_x86::{Reg, RegSet};

use crate::frame::Frame;
use crate::machine::VirtualCode;
use crate::{Line, MachineFunction, Trace};

/// Searches stop after this many steps for each line, and settle for the frame. That keeps the time linear.
const STEPS_PER_LINE: usize = 200;

/// Gives the code on real registers, and settles the frame. With a `limit`, only that many registers of each class are
/// handed out, unless one instruction needs more.
pub(crate) fn allocate(
    code: &mut VirtualCode,
    frame: &mut Frame,
    machine: &mut MachineFunction,
    limit: Option<usize>,
    trace: Option<&mut Trace>,
) -> Vec<Line> {
    let flow = flow::Flow::of(code, machine);
    let mut ranges = liveness::ranges(code, &flow, &liveness::Uses::of(code));
    coalesce::merge_copies(code, &flow, &mut ranges);

    let usable = (RegSet::CALLER_SAVED | RegSet::CALLEE_SAVED) - frame.reserved_registers();
    let first = |set: RegSet| in_order_of_preference(set).take(limit.unwrap_or(usize::MAX));
    let allowed = first(usable - RegSet::SSE).chain(first(RegSet::SSE)).collect();
    let assignment = assign::assign(code, &flow, ranges, allowed, usable);
    rewrite::rewrite(code, &flow, &assignment, frame, machine, trace)
}

/// Those that need no saving come first.
fn in_order_of_preference(set: RegSet) -> impl Iterator<Item = Reg> {
    (set & RegSet::CALLER_SAVED).iter().chain((set - RegSet::CALLER_SAVED).iter())
}
