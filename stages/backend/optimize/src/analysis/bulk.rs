//! How much a copy of a function would add to another.

use rcc_ir::{BlockId, CallId, Function, Inst, Op, Terminator, Type, Value};

use super::instructions;

/// Of a function that can be inlined.
#[derive(Clone, Copy)]
pub struct Bulk {
    /// In instructions, more or less.
    pub size: u32,
    /// The bytes of the slots that it uses.
    pub frame: u64,
    /// The types that it returns, if it ever does.
    pub results: Option<[Option<Type>; 2]>,
}

impl Bulk {
    /// `None` if it does something that only works in a frame of its own.
    pub fn of(f: &Function) -> Option<Bulk> {
        let needs_own =
            |value| matches!(f[value].op, Op::Alloca { .. } | Op::VaStart(_) | Op::FrameAddress | Op::StackSave);
        if f.calls_returns_twice || !f.indirect_targets.is_empty() || instructions(f).any(needs_own) {
            return None;
        }
        let slot_size = |inst: &Inst| if let Op::SlotAddress(slot) = inst.op { f.slots[slot].size } else { 0 };
        let frame = f.insts.rows().iter().map(slot_size).fold(0, u64::saturating_add);
        let mut returns = f.layout.iter().filter_map(|&block| match f.blocks[block].terminator {
            Terminator::Return(values) => Some(values.map(|value| Some(f.type_of(value?)))),
            _ => None,
        });
        let results = returns.next();
        returns.all(|other| Some(other) == results).then(|| Bulk { size: size(f), frame, results })
    }
}

pub fn size(f: &Function) -> u32 {
    let of_inst = |value: Value| match f[value].op {
        Op::Parameter | Op::Phi(_) | Op::SecondResult(_) | Op::LandingPad(_) | Op::Selector | Op::Convert(..) => 0,
        Op::Call(call) => size_of_call(f, call),
        Op::Copy { .. } | Op::Zero { .. } => 4,
        _ => 1,
    };
    let of_terminator = |&block: &BlockId| match f.blocks[block].terminator {
        Terminator::Branch { .. } => 1,
        Terminator::Switch { cases, .. } => 3 + cases.len() as u32,
        _ => 0,
    };
    instructions(f).map(of_inst).chain(f.layout.iter().map(of_terminator)).sum()
}

pub fn size_of_call(f: &Function, call: CallId) -> u32 {
    3 + f.calls[call].arguments.len() as u32
}
