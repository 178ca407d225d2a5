//! Simplification of the control-flow graph: branches that can go only one way, blocks that only jump, and pairs of
//! blocks that are one.

use rcc_ir::{BlockId, Clause, Function, Op, Terminator, Value};
use rcc_source::{Groups, Table};

use crate::analysis::fold::{decider, destination};
use crate::analysis::{for_blocks, predecessors};
use crate::context::{Context, RELIES_ON_UNDEFINED, Subject};
use crate::edit::{demote, graph};

pub fn run(f: &mut Function, cx: &Context) {
    if f.layout.len() == 1 {
        return;
    }
    // Each step can make work for the others, but seldom twice over.
    for step in [remove_edges, merge_blocks, skip_empty_blocks, remove_edges, merge_blocks] {
        let changes = cx.changes();
        step(f, cx);
        if cx.changes() > changes {
            graph::settle(f);
        }
    }
}

fn remove_edges(f: &mut Function, cx: &Context) {
    for index in (0..f.layout.len()).rev() {
        let block = f.layout[index];
        drop_impossible_cases(f, cx, block);
        if let Some(target) = only_way(f, cx, block) {
            f.blocks[block].terminator = Terminator::Jump(target);
        }
    }
}

fn is_impossible(f: &Function, block: BlockId) -> bool {
    f.blocks[block].terminator == Terminator::Unreachable && f.insts_of(block).is_empty()
}

/// If the default cannot happen either, the last case that is left takes its place.
fn drop_impossible_cases(f: &mut Function, cx: &Context, block: BlockId) {
    let Terminator::Switch { value, cases, default } = f.blocks[block].terminator else { return };
    if !is_impossible(f, default) {
        return;
    }
    let mut possible: Vec<_> = f.cases[cases].iter().copied().filter(|case| !is_impossible(f, case.target)).collect();
    if let Some(last) = possible.pop() {
        let reason = format_args!("its other ways lead to `unreachable`, and to get there {RELIES_ON_UNDEFINED}");
        cx.because(Subject::Terminator(block), reason);
        f.blocks[block].terminator = Terminator::Switch { value, cases: f.cases.add(possible), default: last.target };
    }
}

fn only_way(f: &Function, cx: &Context, block: BlockId) -> Option<BlockId> {
    let (terminator, subject) = (f.blocks[block].terminator, Subject::Terminator(block));
    let is_impossible = |block| is_impossible(f, block);
    let (target, reason) = match terminator {
        _ if let Some(number) = decider(terminator).and_then(|operand| f.constant(operand)) => {
            (destination(f, terminator, number)?, "its condition is constant")
        }
        Terminator::Branch { otherwise: only, .. } | Terminator::Switch { default: only, .. }
            if f.successors(block).all(|next| next == only) =>
        {
            (only, "every way leads to the same block")
        }
        Terminator::Branch { then, otherwise, .. } if is_impossible(then) || is_impossible(otherwise) => {
            cx.because(
                subject,
                format_args!("the other way leads to `unreachable`, and to get there {RELIES_ON_UNDEFINED}"),
            );
            return Some(if is_impossible(then) { otherwise } else { then });
        }
        Terminator::Unwind { next, .. } if !may_throw(f, cx, block) => (next, "nothing is thrown here"),
        Terminator::Unwind { next, pad } if only_resumes(f, pad) => (next, "the landing pad has nothing left to do"),
        _ => return None,
    };
    cx.because(subject, reason);
    Some(target)
}

fn may_throw(f: &Function, cx: &Context, block: BlockId) -> bool {
    f.unwind_edge(block).is_some_and(|(call, _)| matches!(f[call].op, Op::Call(id) if cx.effects_of_call(f, id).throws))
}

/// Pads often share the block that resumes, and then it has nothing in it but phis.
fn only_resumes(f: &Function, pad: BlockId) -> bool {
    let is_idle = |block| demote::top_of(f, block) == f.insts_of(block).len();
    let resumes = |block: BlockId| matches!(f.blocks[block].terminator, Terminator::Resume { .. });
    is_idle(pad)
        && f.clauses_of(pad).is_some_and(|clauses| f.clauses[clauses].iter().all(|&it| it == Clause::Cleanup))
        && (resumes(pad)
            || matches!(f.blocks[pad].terminator, Terminator::Jump(next) if is_idle(next) && resumes(next)))
}

/// A block that is the only way to its only successor takes that in.
fn merge_blocks(f: &mut Function, cx: &Context) {
    let (predecessors, mut heads, mut insts) = (predecessors(f), for_blocks(f, None), Vec::<Value>::new());
    for index in 0..f.layout.len() {
        let head = f.layout[index];
        while let Terminator::Jump(next) = f.blocks[head].terminator
            && heads[head].is_none()
            && predecessors.of(next).len() == 1
            && f.phis_of(next).is_empty()
        {
            cx.because(Subject::Block(next), "only one jump leads to it, so it is merged with the block before");
            if insts.is_empty() {
                insts.extend(f.insts_of(head));
            }
            insts.extend(f.insts_of(next));
            let (last, head_block) = (f.blocks[next], &mut f.blocks[head]);
            (head_block.terminator, head_block.span, head_block.forecast) = (last.terminator, last.span, last.forecast);
            heads[next] = Some(head);
        }
        if !insts.is_empty() {
            f.set_insts(head, insts.drain(..));
        }
    }
    for index in 0..f.layout.len() {
        graph::rename_sources(f, f.layout[index], |from| heads[from].unwrap_or(from));
    }
}

/// For each block that only jumps, the last such block on the way on, and where that leads.
fn shortcuts(f: &Function) -> Table<BlockId, Option<(BlockId, BlockId)>> {
    let mut shortcuts = for_blocks(f, None);
    for &block in f.layout.iter().rev() {
        if let (Terminator::Jump(next), []) = (f.blocks[block].terminator, f.insts_of(block)) {
            shortcuts[block] = shortcuts[next].or(Some((block, next))).filter(|&(_, end)| end != block);
        }
    }
    shortcuts
}

/// Two edges from one block cannot bring a phi different values, so there one empty block stays.
fn skip_empty_blocks(f: &mut Function, cx: &Context) {
    let (shortcuts, mut reached_from) = (shortcuts(f), for_blocks(f, None));
    let (mut edges, mut stand_ins) = (Vec::new(), Vec::new());
    for &block in f.layout.iter().filter(|&&block| f.unwind_edge(block).is_none() && shortcuts[block].is_none()) {
        f.direct_successors(block).for_each(|next| reached_from[next] = Some(block));
        for next in f.direct_successors(block) {
            let Some((last, end)) = shortcuts[next] else { continue };
            if reached_from[end].replace(block) != Some(block) || f.phis_of(end).is_empty() {
                cx.because(Subject::Terminator(block), "it led to a block that only jumps on");
                edges.push((block, next, end));
                stand_ins.push((end, (last, block)));
            }
        }
    }
    let (stand_ins, mut brought) = (Groups::new(f.blocks.len(), &stand_ins), for_blocks(f, None));
    for block in f.blocks.ids().filter(|&block| !stand_ins.of(block).is_empty()) {
        for phi in f.phis_of(block).to_vec() {
            f.inputs_of(phi).iter().for_each(|&(from, input)| brought[from] = Some(input));
            let added = stand_ins.of(block).iter().filter_map(|&(last, from)| Some((from, brought[last]?)));
            let inputs: Vec<_> = f.inputs_of(phi).iter().copied().chain(added).collect();
            f.set_phi_inputs(phi, inputs);
        }
    }
    graph::redirect(f, edges);
}
