//! Which frames get a canary: a secret word between the variables and the return address, which an overflow must change.

use rcc_ir::{Function, Op, Protector, SlotId, SlotKind, Value};
use rcc_source::Table;

use crate::plan::Plan;

const SMALLEST_BUFFER: u64 = 8;

/// The function's buffers, if it is protected. The IR has no arrays, so a buffer is any variable whose address is
/// used for more than to read or write at a fixed place.
pub(super) fn buffers(function: &Function, plan: &Plan) -> Option<Vec<SlotId>> {
    if function.protector == Protector::None {
        return None;
    }
    let (mut fixed_uses, mut has_alloca) = (Table::<Value, u32>::default(), false);
    for &inst in function.layout.iter().flat_map(|&block| function.insts_of(block)) {
        match function[inst].op {
            Op::Load { base, .. } | Op::Store { base, .. } => *fixed_uses.entry(base) += 1,
            Op::Alloca { .. } => has_alloca = true,
            _ => {}
        }
    }
    let buffer = |(value, inst): (Value, &rcc_ir::Inst)| match inst.op {
        Op::SlotAddress(slot) if plan.facts[value].uses > fixed_uses.get(value).copied().unwrap_or(0) => Some(slot),
        _ => None,
    };
    let buffers: Vec<_> =
        function.insts.iter().filter_map(buffer).filter(|&it| function.slots[it].kind != SlotKind::Incoming).collect();
    let counts =
        |&slot: &SlotId| function.protector == Protector::Strong || function.slots[slot].size >= SMALLEST_BUFFER;
    (function.protector == Protector::All || has_alloca || buffers.iter().any(counts)).then_some(buffers)
}
