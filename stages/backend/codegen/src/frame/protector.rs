//! Which frames get a canary: a secret word between the variables and the return address, which an overflow must change.

use rcc_ir::{Function, Op, SlotId, SlotKind, Value};
use rcc_source::Table;

use crate::plan::Plan;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Protector {
    #[default]
    None,
    /// `-fstack-protector`: frames with `alloca`, or with a buffer of at least [`SMALLEST_BUFFER`] bytes.
    Buffers,
    /// `-fstack-protector-strong`: with a buffer of any size.
    Strong,
    All,
}

const SMALLEST_BUFFER: u64 = 8;

impl Protector {
    /// The function's buffers, if it is protected. The IR has no arrays, so a buffer is any variable whose address is
    /// used for more than to read or write at a fixed place.
    pub(super) fn buffers(self, function: &Function, plan: &Plan) -> Option<Vec<SlotId>> {
        if self == Protector::None || function.refuses_protector {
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
        let buffers: Vec<_> = function
            .insts
            .iter()
            .filter_map(buffer)
            .filter(|&it| function.slots[it].kind != SlotKind::Incoming)
            .collect();
        let counts = |&slot: &SlotId| self == Protector::Strong || function.slots[slot].size >= SMALLEST_BUFFER;
        (self == Protector::All || has_alloca || buffers.iter().any(counts)).then_some(buffers)
    }
}
