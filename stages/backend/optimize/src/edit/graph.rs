//! Keeping the layout and the phis in step with the edges.

use rcc_ir::{BlockId, BlockNumber, Function, Op, Terminator, Value};
use rcc_source::Table;

use super::Replacements;
use crate::analysis::loops::Loops;
use crate::analysis::{for_blocks, predecessors};

/// After a change to the edges: lays the blocks out in reverse postorder, so that each comes after those that dominate
/// it, and drops those that cannot run, with their inputs to phis.
pub fn settle(f: &mut Function) {
    let mut order = postorder(f);
    order.reverse();
    set_layout(f, order);
    // Data may hold the address of a block that no jump can reach, so its label must stay.
    for index in 0..f.indirect_targets.len() {
        let block = f.indirect_targets[index];
        if !f.can_run(block) {
            f.set_insts(block, []);
            (f.blocks[block].terminator, f.blocks[block].number) =
                (Terminator::Trap, Some(BlockNumber::at(f.layout.len())));
            f.layout.push(block);
        }
    }
    drop_stale_inputs(f);
}

pub fn set_layout(f: &mut Function, order: Vec<BlockId>) {
    std::mem::replace(&mut f.layout, order).into_iter().for_each(|block| f.blocks[block].number = None);
    for (position, &block) in f.layout.iter().enumerate() {
        f.blocks[block].number = Some(BlockNumber::at(position));
    }
}

/// The first successor is searched last, and so comes first in the reverse order.
fn postorder(f: &Function) -> Vec<BlockId> {
    enum Step {
        Enter(BlockId),
        Leave(BlockId),
    }
    let (mut order, mut is_seen) = (Vec::with_capacity(f.layout.len()), for_blocks(f, false));
    let mut steps = vec![Step::Enter(Function::ENTRY)];
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(block) if std::mem::replace(&mut is_seen[block], true) => {}
            Step::Enter(block) => {
                steps.push(Step::Leave(block));
                f.successors(block).filter(|&next| !is_seen[next]).for_each(|next| steps.push(Step::Enter(next)));
            }
            Step::Leave(block) => order.push(block),
        }
    }
    order
}

/// A phi that is left with one input is that input.
fn drop_stale_inputs(f: &mut Function) {
    if f.layout.iter().all(|&block| f.phis_of(block).is_empty()) {
        return;
    }
    let (predecessors, mut leads_to, mut replacements) =
        (predecessors(f), for_blocks(f, None), Replacements::default());
    for index in 0..f.layout.len() {
        let block = f.layout[index];
        predecessors.of(block).iter().for_each(|&from| leads_to[from] = Some(block));
        for position in 0..f.phis_of(block).len() {
            let phi = f.insts_of(block)[position];
            let Op::Phi(list) = f[phi].op else { continue };
            let mut kept = 0;
            for index in 0..list.len() {
                let input = f.phi_inputs[list][index];
                f.phi_inputs[list][kept] = input;
                kept += usize::from(leads_to[input.0] == Some(block));
            }
            f.insts[phi].op = Op::Phi(list.first(kept));
            if let &[(_, only)] = f.inputs_of(phi) {
                replacements.set(phi, only);
            }
        }
    }
    replacements.apply(f);
}

/// Lets each phi of `block` take what it took from one block from the one that `source` gives for that.
pub fn rename_sources(f: &mut Function, block: BlockId, source: impl Fn(BlockId) -> BlockId) {
    for position in 0..f.phis_of(block).len() {
        if let Op::Phi(inputs) = f[f.insts_of(block)[position]].op {
            f.phi_inputs[inputs].iter_mut().for_each(|(from, _)| *from = source(*from));
        }
    }
}

/// Puts a new block on each edge that `is_chosen`. The function must be settled afterwards.
pub fn split_edges(f: &mut Function, is_chosen: impl Fn(&Function, BlockId, BlockId) -> bool) {
    let (predecessors, mut edges) = (predecessors(f), Vec::new());
    let mut middles: Table<BlockId, Option<(BlockId, BlockId)>> = for_blocks(f, None);
    for index in 0..f.layout.len() {
        let to = f.layout[index];
        for &from in predecessors.of(to) {
            if is_chosen(f, from, to) {
                let middle = f.add_block("edge", Terminator::Jump(to), f.blocks[from].span);
                middles[from] = Some((to, middle));
                edges.push((from, to, middle));
            }
        }
        rename_sources(f, to, |from| {
            middles[from].filter(|&(target, _)| target == to).map_or(from, |(_, middle)| middle)
        });
    }
    redirect(f, edges);
}

/// Makes each edge `(from, to, new)` lead to `new`. A switch is gone through once, however many of its edges change.
pub fn redirect(f: &mut Function, mut edges: Vec<(BlockId, BlockId, BlockId)>) {
    edges.sort_unstable();
    for edges in edges.chunk_by(|a, b| a.0 == b.0) {
        f.map_targets(edges[0].0, |to| edges.binary_search_by_key(&to, |edge| edge.1).map_or(to, |at| edges[at].2));
    }
}

/// Gives each loop a block of its own that leads into it, in which code can run once beforehand. Those that an
/// exception enters get none.
pub fn add_preheaders(f: &mut Function) -> Loops {
    let (loops, mut edges) = (Loops::of(f), Vec::new());
    for id in loops.ids() {
        let header = loops.all[id].header;
        if loops.preheader(f, id).is_some() || f.clauses_of(header).is_some() {
            continue;
        }
        let preheader = f.add_block("preheader", Terminator::Jump(header), f.blocks[header].span);
        edges.extend(loops.entries(id).map(|from| (from, header, preheader)));
        let phis = f.phis_of(header).to_vec();
        let merge = |phi: Value| {
            let (mut inside, outside): (Vec<_>, Vec<_>) =
                f.inputs_of(phi).iter().partition(|it| loops.contains(id, it.0));
            let merged = f.insts.push(f[phi]);
            inside.push((preheader, merged));
            f.set_phi_inputs(merged, outside);
            f.set_phi_inputs(phi, inside);
            merged
        };
        let merged: Vec<Value> = phis.into_iter().map(merge).collect();
        f.set_insts(preheader, merged);
    }
    if edges.is_empty() {
        return loops;
    }
    redirect(f, edges);
    settle(f);
    Loops::of(f)
}
