//! What the views need to know of a function's way through code generation.

use rcc_ir::SlotId;
use rcc_source::Table;
use rcc_x86::Reg;

use crate::{Line, SlotPlace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recording {
    Off,
    On,
}

#[derive(Debug)]
pub struct Trace {
    /// The instructions on virtual registers.
    pub selected: Vec<Line>,
    /// In the order of the code.
    pub decisions: Vec<Decision>,
    pub slots: Table<SlotId, SlotPlace>,
}

#[derive(Debug)]
pub struct Decision {
    /// The index in [`Trace::selected`] of the line that this is, or that it follows.
    pub line: usize,
    pub event: Event,
    /// Afterwards, each real register that holds a virtual one, and which.
    pub holders: Vec<(Reg, Reg)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The line itself, now on real registers.
    Kept,
    /// The line was a copy, and both its ends got the same register.
    Coalesced,
    /// The virtual register `value` is stored at `offset` from the frame pointer.
    Spill {
        value: Reg,
        offset: i32,
        cause: Cause,
    },
    Reload {
        value: Reg,
        offset: i32,
    },
    /// `value` goes to the register `to`, which the line before needed for itself.
    Move {
        value: Reg,
        to: Reg,
    },
}

/// Why a value cannot stay in a register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Call,
    /// An instruction works on this very register, and no other is free.
    Claimed(Reg),
    /// More values are live than there are registers.
    Pressure,
}
