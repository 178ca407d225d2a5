//! Finds room in the frame for the values that outlive their block, and shares it between those that do not overlap.
//!
//! At `-O0` these are few and short-lived, such as the `a` in `a + (b ? c : d)`. Keeping them in memory leaves the
//! register allocator nothing but straight-line code.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rcc_ir::{BlockId, Function, Op, Terminator, Type, Value};
use rcc_source::Table;

use crate::Allocation;
use crate::frame::{Frame, Temporary};
use crate::plan::{Interval, Mailbox, Place, Plan};

/// A value that lives across more blocks gets a home of its own, which keeps the search linear.
const MOST_BLOCKS_SEARCHED: usize = 256;

#[derive(Clone, Copy)]
enum Tenant {
    Value(Value),
    Mailbox(Value),
}

pub(crate) fn assign(function: &Function, plan: &mut Plan, frame: &mut Frame) {
    plan.mailboxes.clear();
    let mut requests = Vec::new();
    for delivery in &plan.deliveries {
        let Op::Phi(inputs) = function[delivery.phi].op else { continue };
        let inputs = &function.phi_inputs[inputs];
        let has_registers = plan.allocation == Allocation::Global && function.type_of(delivery.phi) != Type::F80;
        if inputs[0].0 == delivery.from && !has_registers {
            plan.mailboxes.entry(delivery.phi);
            let need = mailbox_need(function, plan, delivery.phi, inputs);
            requests.extend(need.map(|interval| (interval, Tenant::Mailbox(delivery.phi))));
        }
    }
    if !plan.homeless.is_empty() {
        let entries = entries(function, plan);
        requests.extend(
            plan.homeless.iter().map(|&value| (lifetime(function, plan, &entries, value), Tenant::Value(value))),
        );
    }

    requests.sort_by_key(|(interval, _)| interval.first);
    let mut taken: BinaryHeap<Reverse<(u32, Temporary)>> = BinaryHeap::new();
    for (interval, tenant) in requests {
        while let Some(&Reverse((_, room))) = taken.peek().filter(|Reverse((last, _))| *last < interval.first) {
            frame.release(room);
            taken.pop();
        }
        let (Tenant::Value(value) | Tenant::Mailbox(value)) = tenant;
        let room = frame.temporary(function.type_of(value).size());
        taken.push(Reverse((interval.last, room)));
        match tenant {
            Tenant::Value(value) => plan.places[value] = Place::Home(room.offset),
            Tenant::Mailbox(phi) => plan.mailboxes[phi] = Mailbox::Frame(room.offset),
        }
    }
    frame.forget_released();
}

/// When a phi needs a mailbox in the frame, if it does.
fn mailbox_need(function: &Function, plan: &Plan, phi: Value, inputs: &[(BlockId, Value)]) -> Option<Interval> {
    let (block, epoch) = plan.facts[phi].defined?;
    let fits_register = function.insts_of(block)[0] == phi
        && !matches!(function.type_of(phi), Type::I128 | Type::F80)
        && inputs.iter().all(|&(from, _)| matches!(function.blocks[from].terminator, Terminator::Jump(_)));
    // A landing pad's inputs are delivered before the call that may throw, an epoch earlier.
    let earliness = u32::from(function.clauses_of(block).is_some());
    let hull = |interval: Interval, &(from, _): &(BlockId, Value)| {
        interval.with(plan.epochs[from].last - earliness).with(plan.epochs[from].last)
    };
    (!fits_register).then(|| inputs.iter().fold(Interval::EMPTY.with(epoch), hull))
}

/// For each block, the earliest and the latest epoch at which a block that leads to it starts.
fn entries(function: &Function, plan: &Plan) -> Table<BlockId, Interval> {
    let mut entries: Table<BlockId, _> = vec![Interval::EMPTY; function.blocks.len()].into();
    for &block in &function.layout {
        for next in function.direct_successors(block) {
            entries[next] = entries[next].with(plan.epochs[block].first);
        }
    }
    function.indirect_targets.iter().for_each(|&block| entries[block] = Interval::ALWAYS);
    entries
}

/// A value is live only from its definition to its last use, provided that control cannot leave the blocks in
/// between and come back to them without passing the definition.
fn lifetime(function: &Function, plan: &Plan, entries: &Table<BlockId, Interval>, value: Value) -> Interval {
    let facts = plan.facts[value];
    let Some((block, defined)) = facts.defined.filter(|&(_, epoch)| epoch <= facts.used.first) else {
        return Interval::ALWAYS;
    };
    let life = facts.used.with(defined);
    let position = |epoch| function.layout.partition_point(|&block| plan.epochs[block].first <= epoch);
    let crossed = &function.layout[position(defined)..position(life.last)];
    let region = Interval { first: plan.epochs[block].first, last: life.last };
    if crossed.len() > MOST_BLOCKS_SEARCHED || !crossed.iter().all(|&block| region.covers(entries[block])) {
        return Interval::ALWAYS;
    }
    // A loop among those blocks can come round again after the last use, until the end of its block.
    crossed.last().map_or(life, |&last| life.with(plan.epochs[last].last))
}
