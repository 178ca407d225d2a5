//! Complete unrolling: a loop that is known to go round only a few times gives way to a copy of its body for each round.
//! The counter is then a constant in each, and an array that it indexes can be split into its elements.
//!
//! The pass only *peels*: it puts the copies ahead of the loop, each with its test. That is right for any number of
//! copies. Folding then decides the tests, and finds that nothing reaches the loop itself.

use hashbrown::HashMap;
use rcc_ir::Signedness::Signed;
use rcc_ir::{BlockId, Condition, Function, Op, Terminator, Value};

use crate::analysis::counters::{Counter, Test, with_offset};
use crate::analysis::loops::{LoopId, Loops, has_loop};
use crate::analysis::{are_same, for_blocks};
use crate::context::{Context, Subject};
use crate::edit::{copy, demote, graph, promote};

const MOST_ROUNDS: i64 = 16;
/// In instructions, for all the copies of one loop together.
const MOST_CODE: usize = 200;
/// A call takes so long that there is little to gain around it.
const SIZE_OF_A_CALL: usize = 20;

pub fn run(f: &mut Function, cx: &Context) {
    if !has_loop(f) {
        return;
    }
    let loops = graph::add_preheaders(f);
    let with_copies = |id| {
        let copies = loops.blocks(id).iter().filter_map(|&block| times_tested(f, &loops, id, block)).min()?;
        ((copies - 1).max(1) * size(f, cx, &loops, id)? <= MOST_CODE).then_some((id, copies))
    };
    let chosen: Vec<_> = loops.ids().filter(|&id| loops.all[id].is_innermost).filter_map(with_copies).collect();
    if chosen.is_empty() {
        return;
    }
    let blocks: Vec<BlockId> = chosen.iter().flat_map(|&(id, _)| loops.blocks(id)).copied().collect();
    let (first_slot, mut is_copied, mut edges) = (f.slots.next_id(), for_blocks(f, false), Vec::new());
    blocks.iter().for_each(|&block| is_copied[block] = true);
    demote::phis(f, blocks.iter().flat_map(|&block| f.successors(block)).collect::<Vec<_>>());
    demote::values(f, &is_copied);
    for (id, copies) in chosen {
        let header = loops.all[id].header;
        cx.because(Subject::Block(header), format_args!("it runs at most {copies} times, so each time gets a copy"));
        let first = (0..copies).fold(header, |next, _| peel(f, loops.blocks(id), next));
        edges.extend(loops.entries(id).map(|from| (from, header, first)));
    }
    graph::redirect(f, edges);
    graph::settle(f);
    promote::slots_from(f, first_slot);
}

/// Copies a loop's `blocks`, of which the header is the first, to go on to `next` in place of going round. Gives the
/// header's copy.
fn peel(f: &mut Function, blocks: &[BlockId], next: BlockId) -> BlockId {
    // Only the result of a call that may throw still crosses blocks: it is stored once the call has returned.
    let mut values = HashMap::new();
    let copies: HashMap<_, _> = blocks.iter().map(|&block| (block, copy::block(f, block, &mut values))).collect();
    for &copy in copies.values() {
        f.map_targets(copy, |target| if target == blocks[0] { next } else { *copies.get(&target).unwrap_or(&target) });
    }
    copies[&blocks[0]]
}

/// `None` if the loop cannot be copied. The labels in assembly text would be defined twice.
fn size(f: &Function, cx: &Context, loops: &Loops, id: LoopId) -> Option<usize> {
    let of_inst = |&value: &Value| match f[value].op {
        Op::Call(call) => (!cx.is_assembly(f, call)).then_some(SIZE_OF_A_CALL),
        Op::Phi(_) | Op::Convert(..) => Some(0),
        _ => Some(1),
    };
    let of_block = |&block: &BlockId| match f.blocks[block].terminator {
        Terminator::Switch { .. } | Terminator::IndirectJump(_) => None,
        Terminator::Unwind { next, .. } if !loops.contains(id, next) => None,
        _ => f.insts_of(block).iter().map(of_inst).sum::<Option<usize>>(),
    };
    loops.blocks(id).iter().map(of_block).sum()
}

/// How often `block` runs, if each round passes it, and it compares a counter with a limit at a known distance.
fn times_tested(f: &Function, loops: &Loops, id: LoopId, block: BlockId) -> Option<usize> {
    let Test { counter: Counter { start, step, .. }, offset, stays_while, limit } = Test::of(f, loops, id, block)?;
    let ty = f.type_of(start);
    let (first, last) = match (f.constant(start), limit) {
        (Some(first), None) => (first, 0),
        (Some(first), Some(limit)) => (first, f.constant(limit)?),
        (None, limit) => {
            let ((from, first), (to, last)) = (with_offset(f, start), with_offset(f, limit?));
            (stays_while == Condition::NotEqual && are_same(f, from, to)).then_some((first, last))?
        }
    };
    let tested = |round: i64| ty.extend(first.wrapping_add(offset).wrapping_add(step.wrapping_mul(round)), Signed);
    (0..=MOST_ROUNDS).position(|round| !stays_while.holds(tested(round), last)).map(|rounds| rounds + 1)
}
