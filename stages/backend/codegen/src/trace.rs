//! What the views need to know of a function's way through code generation.

use rcc_ir::SlotId;
use rcc_source::Table;
use rcc_x86::{Mem, Reg};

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
    /// The same lines, after the global allocator has merged registers that are copies of each other.
    pub coalesced: Vec<Line>,
    /// What the offsets of the slots count from.
    pub base: Mem,
    /// In the order of the code.
    pub decisions: Vec<Decision>,
    pub slots: Table<SlotId, SlotPlace>,
}

#[derive(Debug)]
pub struct Decision {
    /// The index in [`Trace::coalesced`] of the line that this is, or that it follows.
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
    /// The virtual register `value` is stored in the frame.
    Spill {
        value: Reg,
        home: Mem,
        cause: Cause,
    },
    Reload {
        value: Reg,
        home: Mem,
    },
    /// The line itself, which takes `value` straight from the frame.
    InFrame {
        value: Reg,
        home: Mem,
        cause: Cause,
    },
    /// The range of `value` was split, and goes on in the register `to`.
    Split {
        value: Reg,
        to: Reg,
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
