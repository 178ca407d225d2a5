//! The shape that every pass may rely on, and must keep:
//!
//! - The layout is in reverse postorder, and holds only blocks that can run.
//! - There is at most one indirect jump, and nothing else leads to a block whose address is taken. So a phi is never
//!   needed in such a block, and an interpreter's graph has no edge for each pair of instructions.
//! - The block in which a call with an unwind edge goes on is reached in no other way, so code can be put there.

use rcc_ir::{Block, Function, Terminator, Type};

use super::{Code, add_temporary, demote, graph, promote};
use crate::analysis::{for_blocks, predecessors};

pub fn establish(f: &mut Function) {
    if !f.clauses.items().is_empty() {
        give_calls_their_own_successors(f);
    }
    if !f.indirect_targets.is_empty() {
        route_through_dispatch(f);
    }
    graph::settle(f);
}

fn give_calls_their_own_successors(f: &mut Function) {
    let (predecessors, old_count) = (predecessors(f), f.blocks.len());
    graph::split_edges(f, |f, from, to| {
        matches!(f.blocks[from].terminator, Terminator::Unwind { next, .. } if next == to)
            && (predecessors.of(to).len() > 1 || !f.phis_of(to).is_empty() || f.indirect_targets.contains(&to))
    });
    graph::set_layout(f, f.layout.iter().copied().chain(f.blocks.ids().skip(old_count)).collect());
}

/// An indirect jump may skip the definition of a value that the code after its label uses, so all values first move to
/// slots.
fn route_through_dispatch(f: &mut Function) {
    let first_slot = f.slots.next_id();
    demote::phis(f, f.layout.clone());
    demote::values(f, &for_blocks(f, true));

    let (mut bodies, span) = (for_blocks(f, None), f.span);
    for label in f.indirect_targets.clone() {
        let body = f.blocks.push(Block { number: None, ..f.blocks[label] });
        (f.blocks[label].terminator, bodies[label]) = (Terminator::Jump(body), Some(body));
        f.set_insts(label, []);
    }
    let (address, mut code) = (add_temporary(f, Type::POINTER, span), Code { span, ..Code::default() });
    let loaded = code.load(f, Type::POINTER, address, 0);
    let dispatch = f.add_block("dispatch", Terminator::IndirectJump(loaded), span);
    code.finish(f, dispatch);
    for block in f.layout.clone().into_iter().map(|block| bodies[block].unwrap_or(block)) {
        f.map_targets(block, |target| bodies[target].unwrap_or(target));
        if let Terminator::IndirectJump(target) = f.blocks[block].terminator {
            code.store(f, address, 0, target);
            code.append_to(f, block);
            f.blocks[block].terminator = Terminator::Jump(dispatch);
        }
    }
    graph::settle(f);
    promote::slots_from(f, first_slot);
}
