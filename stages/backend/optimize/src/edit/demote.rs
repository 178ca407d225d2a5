//! Out of SSA and back: values move to slots, so that blocks can be copied and rewired with no thought for dominance
//! or phis. Promoting the slots again then puts phis wherever the new graph needs them.

use rcc_ir::{Access, BlockId, Function, Op, Terminator, Value};
use rcc_source::{Groups, Table};

use super::{Code, add_temporary};
use crate::analysis::{for_values, homes};

/// Where code can go in a block: after its phis and whatever else must come first.
pub fn top_of(f: &Function, block: BlockId) -> usize {
    let is_pinned = |&&value: &&Value| matches!(f[value].op, Op::Phi(_) | Op::LandingPad(_) | Op::Selector);
    f.insts_of(block).iter().take_while(is_pinned).count()
}

/// Where code can go at the end of a block: before a call that has an unwind edge.
pub fn bottom_of(f: &Function, block: BlockId) -> usize {
    let insts = f.insts_of(block);
    f.unwind_edge(block).and_then(|(call, _)| insts.iter().rposition(|&it| it == call)).unwrap_or(insts.len())
}

/// Adds each instruction at the bottom of its block.
pub fn add_at_bottoms(f: &mut Function, additions: &[(BlockId, Value)]) {
    let additions = Groups::new(f.blocks.len(), additions);
    let mut insts = Vec::new();
    for block in f.blocks.ids().filter(|&block| !additions.of(block).is_empty()) {
        let (before, after) = f.insts_of(block).split_at(bottom_of(f, block));
        insts.extend(before.iter().chain(additions.of(block)).chain(after));
        f.set_insts(block, insts.drain(..));
    }
}

/// Turns each phi of `blocks` into a load of a new slot, which each predecessor stores to.
pub fn phis(f: &mut Function, blocks: impl IntoIterator<Item = BlockId>) {
    let mut stores = Vec::new();
    for block in blocks {
        let (count, top) = (f.phis_of(block).len(), top_of(f, block));
        for position in 0..count {
            let phi = f.insts_of(block)[position];
            let (base, span) = (add_temporary(f, f.type_of(phi), f[phi].span), f[phi].span);
            for index in 0..f.inputs_of(phi).len() {
                let (from, value) = f.inputs_of(phi)[index];
                stores
                    .push((from, f.add_inst(Op::Store { base, offset: 0, value, access: Access::Plain }, None, span)));
            }
            f.insts[phi].op = Op::Load { base, offset: 0, access: Access::Plain };
        }
        f.block_insts[f.blocks[block].insts][..top].rotate_left(count);
    }
    add_at_bottoms(f, &stores);
}

/// Lets each value of the `chosen` blocks reach other blocks only through a slot. Their successors must have no phis.
pub fn values(f: &mut Function, is_chosen: &Table<BlockId, bool>) {
    let (homes, mut slots) = (homes(f), for_values(f, None));
    let crosses =
        |value: Value, block| homes.get(value).copied().flatten().is_some_and(|home| home != block && is_chosen[home]);
    let (mut code, mut for_phis) = (Code::default(), Vec::new());
    let mut load = |f: &mut Function, value: Value| {
        let (ty, span) = (f.type_of(value), f[value].span);
        let base = *slots[value].get_or_insert_with(|| add_temporary(f, ty, span));
        f.add_inst(Op::Load { base, offset: 0, access: Access::Plain }, Some(ty), span)
    };
    let mut loads: Vec<(Value, Value)> = Vec::new();
    for index in 0..f.layout.len() {
        let block = f.layout[index];
        for position in 0..=f.blocks[block].insts.len() {
            let user = f.insts_of(block).get(position).copied();
            if let Some(Op::Phi(inputs)) = user.map(|user| f[user].op) {
                for index in 0..inputs.len() {
                    let (from, input) = f.phi_inputs[inputs][index];
                    if crosses(input, from) {
                        f.phi_inputs[inputs][index].1 = load(f, input);
                        for_phis.push((from, f.phi_inputs[inputs][index].1));
                    }
                }
            } else {
                let mut note = |operand| loads.extend(crosses(operand, block).then_some((operand, operand)));
                match user {
                    Some(user) => f.for_each_operand(f[user].op, note),
                    None => f.blocks[block].terminator.operands().for_each(&mut note),
                }
                loads.iter_mut().for_each(|(old, new)| *new = load(f, *old));
                code.insts.extend(loads.iter().map(|&(_, new)| new));
                let mut loaded = loads.drain(..).peekable();
                let map = |operand| loaded.next_if(|&(old, _)| old == operand).map_or(operand, |(_, new)| new);
                match user {
                    Some(user) => f.map_operands(user, map),
                    None => f.map_terminator_operands(block, map),
                }
            }
            code.insts.extend(user);
        }
        code.finish(f, block);
    }
    store_after_definitions(f, is_chosen, &slots);
    add_at_bottoms(f, &for_phis);
}

/// Each value is stored at the end of its block, or, if a call with an unwind edge gives it, once that has returned.
fn store_after_definitions(f: &mut Function, is_chosen: &Table<BlockId, bool>, slots: &Table<Value, Option<Value>>) {
    let (mut stores, mut code) = (Vec::new(), Code::default());
    for index in 0..f.layout.len() {
        let block = f.layout[index];
        let bottom = bottom_of(f, block);
        for position in 0..if is_chosen[block] { f.blocks[block].insts.len() } else { 0 } {
            let value = f.insts_of(block)[position];
            let Some(&Some(base)) = slots.get(value) else { continue };
            code.span = f[value].span;
            code.store(f, base, 0, value);
            stores.extend(code.insts.pop_if(|_| position < bottom).map(|store| (block, store)));
        }
        if let (Terminator::Unwind { next, .. }, false) = (f.blocks[block].terminator, code.insts.is_empty()) {
            code.insts.extend(f.insts_of(next));
            code.finish(f, next);
        }
    }
    add_at_bottoms(f, &stores);
}
