//! What passes need to know about a function. Each analysis describes it as it was when the analysis was made.

pub mod alias;
pub mod bits;
pub mod bulk;
pub mod call_graph;
pub mod counters;
pub mod effects;
pub mod extended;
pub mod fold;
pub mod frequency;
pub mod loops;
pub mod places;
pub mod routines;

use rcc_ir::{BlockId, Dominance, Function, Value};
use rcc_source::{Groups, Table};

/// Each block's predecessors, once each, in the order of the layout.
pub type Predecessors = Groups<BlockId, BlockId>;

pub fn predecessors(f: &Function) -> Predecessors {
    let (mut edges, mut latest) = (Vec::with_capacity(2 * f.layout.len()), for_blocks(f, None));
    for &block in &f.layout {
        let distinct = f.successors(block).filter(|&next| latest[next].replace(block) != Some(block));
        distinct.for_each(|next| edges.push((next, block)));
    }
    Groups::new(f.blocks.len(), &edges)
}

/// Whether an edge goes backward in the layout, as one edge of each loop must.
pub fn goes_back(f: &Function, from: BlockId, to: BlockId) -> bool {
    f.number_of(to) <= f.number_of(from)
}

/// Each instruction that stands in a block, in the order of the layout.
pub fn instructions(f: &Function) -> impl Iterator<Item = Value> {
    f.layout.iter().flat_map(|&block| f.insts_of(block)).copied()
}

/// The block that each instruction stands in.
pub fn homes(f: &Function) -> Table<Value, Option<BlockId>> {
    let mut homes = for_values(f, None);
    for &block in &f.layout {
        f.insts_of(block).iter().for_each(|&value| homes[value] = Some(block));
    }
    homes
}

/// Calls `visit` once for each use of each value.
pub fn for_each_use(f: &Function, mut visit: impl FnMut(Value)) {
    for &block in &f.layout {
        f.insts_of(block).iter().for_each(|&value| f.for_each_operand(f[value].op, &mut visit));
        f.blocks[block].terminator.operands().for_each(&mut visit);
    }
}

pub fn use_counts(f: &Function) -> Table<Value, u32> {
    let mut counts = for_values(f, 0);
    for_each_use(f, |value| counts[value] += 1);
    counts
}

/// The value that `phi` takes when control comes from `from`.
pub fn input_from(f: &Function, phi: Value, from: BlockId) -> Value {
    f.inputs_of(phi).iter().find(|&&(block, _)| block == from).expect("a phi has an input for each predecessor").1
}

/// Whether two operands are one value. A constant or a fixed address may have several ids.
pub fn are_same(f: &Function, a: Value, b: Value) -> bool {
    a == b || f[a].op.is_floating() && (f[a].op, f[a].ty) == (f[b].op, f[b].ty)
}

pub fn for_values<T: Clone>(f: &Function, row: T) -> Table<Value, T> {
    vec![row; f.insts.len()].into()
}

pub fn for_blocks<T: Clone>(f: &Function, row: T) -> Table<BlockId, T> {
    vec![row; f.blocks.len()].into()
}

/// The blocks in a preorder of the dominator tree: each is followed by all that it dominates. Siblings keep the order
/// of the layout, so a block comes after all that lead to it, loops aside.
pub fn dominator_order(f: &Function, dominance: &Dominance) -> Vec<BlockId> {
    let pairs: Vec<_> = f.layout.iter().filter_map(|&block| Some((dominance.immediate(block)?, block))).collect();
    let (children, mut waiting) = (Groups::new(f.blocks.len(), &pairs), vec![Function::ENTRY]);
    std::iter::from_fn(|| waiting.pop().inspect(|&block| waiting.extend(children.of(block).iter().rev()))).collect()
}
