//! Copies of instructions and blocks.

use hashbrown::HashMap;
use rcc_ir::{Block, BlockId, Call, Function, Inst, Op, SlotId, Terminator, Value};

use super::{demote, graph, promote};
use crate::analysis::for_blocks;

/// Adds an instruction of `source` to `f`, with lists of its own. It still has the old operands, blocks and slots.
pub fn import(f: &mut Function, source: &Function, value: Value) -> Value {
    let op = match source[value].op {
        Op::WideConstant(id) => Op::WideConstant(f.wide_constants.push(source.wide_constants[id])),
        Op::Phi(inputs) => Op::Phi(f.phi_inputs.add(source.phi_inputs[inputs].iter().copied())),
        Op::LandingPad(clauses) => Op::LandingPad(f.clauses.add(source.clauses[clauses].iter().copied())),
        Op::Call(call) => {
            let arguments = f.arguments.add(source.arguments[source.calls[call].arguments].iter().copied());
            Op::Call(f.calls.push(Call { arguments, ..source.calls[call] }))
        }
        op => op,
    };
    f.insts.push(Inst { op, ..source[value] })
}

/// The terminator of a block of `source`, with a list of its own in `f`.
pub fn import_terminator(f: &mut Function, source: &Function, block: BlockId) -> Terminator {
    match source.blocks[block].terminator {
        Terminator::Switch { value, cases, default } => {
            Terminator::Switch { value, cases: f.cases.add(source.cases[cases].iter().copied()), default }
        }
        terminator => terminator,
    }
}

/// Replaces the operands of a copied instruction, and ties a second result to its own call.
pub fn connect(f: &mut Function, copy: Value, map: impl FnMut(Value) -> Value) {
    f.map_operands(copy, map);
    if let Op::SecondResult(first) = f[copy].op
        && let Op::Call(call) = f[first].op
    {
        f.calls[call].second_result = Some(copy);
    }
}

/// A copy of an instruction of `f` that is no phi, in which `copies` stand for their originals.
pub fn duplicate(f: &mut Function, value: Value, copies: &mut HashMap<Value, Value>) -> Value {
    let copy = f.insts.push(f[value]);
    if let Op::Call(call) = f[value].op {
        let arguments = f.arguments[f.calls[call].arguments].to_vec();
        let call = Call { arguments: f.arguments.add(arguments), ..f.calls[call] };
        f.insts[copy].op = Op::Call(f.calls.push(call));
    }
    connect(f, copy, |operand| copies.get(&operand).copied().unwrap_or(operand));
    copies.insert(value, copy);
    copy
}

/// A copy of a block that has no phis and no switch. Its values are added to `copies`, for the copies of other blocks
/// that use them.
pub fn block(f: &mut Function, block: BlockId, copies: &mut HashMap<Value, Value>) -> BlockId {
    let insts: Vec<Value> = f.insts_of(block).to_vec().into_iter().map(|it| duplicate(f, it, copies)).collect();
    let copy = f.blocks.push(Block { number: None, ..f.blocks[block] });
    f.set_insts(copy, insts);
    f.map_terminator_operands(copy, |operand| copies.get(&operand).copied().unwrap_or(operand));
    copy
}

/// A wish for a copy of `block`, which only `sources` lead to.
pub struct Detour {
    pub block: BlockId,
    pub sources: Vec<BlockId>,
    /// Where the copy goes, if that is known. If not, the block must end in a branch.
    pub target: Option<BlockId>,
}

/// Whether a block can be copied for the price of at most `limit` instructions.
pub fn is_cheap_to_copy(f: &Function, block: BlockId, limit: usize) -> bool {
    let insts = &f.insts_of(block)[f.phis_of(block).len()..];
    let is_plain = |&value: &Value| !matches!(f[value].op, Op::LandingPad(_) | Op::Parameter | Op::Call(_));
    insts.len() <= limit && insts.iter().all(is_plain)
}

/// Makes the copies, and brings the function back into SSA form.
pub fn take_detours(f: &mut Function, detours: &[Detour]) {
    let (first_slot, mut is_copied): (SlotId, _) = (f.slots.next_id(), for_blocks(f, false));
    let mut affected = Vec::new();
    for &Detour { block, .. } in detours {
        if !std::mem::replace(&mut is_copied[block], true) {
            affected.extend(f.successors(block).chain([block]));
        }
    }
    demote::phis(f, affected);
    demote::values(f, &is_copied);

    let mut edges = Vec::new();
    for Detour { block, sources, target } in detours {
        let copy = self::block(f, *block, &mut HashMap::new());
        f.blocks[copy].terminator = target.map_or(f.blocks[copy].terminator, Terminator::Jump);
        edges.extend(sources.iter().map(|&source| (source, *block, copy)));
    }
    graph::redirect(f, edges);
    graph::settle(f);
    promote::slots_from(f, first_slot);
}
