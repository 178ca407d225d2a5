//! The control-flow graph, in the terms that petgraph's algorithms take.

use petgraph::algo::dominators::simple_fast;
use petgraph::visit::{Dfs, DfsPostOrder, GraphBase, GraphRef, IntoNeighbors, VisitMap, Visitable};
use rcc_source::Table;

use crate::{BlockId, Function, Terminator};

/// A function seen as a graph of blocks.
///
/// Each indirect jump can go to each block whose address is taken. To save an edge for every such pair, they all
/// pass through one more node, the [`dispatch`](Cfg::dispatch).
#[derive(Clone, Copy)]
pub(crate) struct Cfg<'a>(pub &'a Function);

impl Cfg<'_> {
    pub fn dispatch(self) -> BlockId {
        self.0.blocks.next_id()
    }

    /// A side table with a row for each node.
    pub fn table<T: Clone>(self, row: T) -> Table<BlockId, T> {
        vec![row; self.0.blocks.len() + 1].into()
    }

    /// Numbers the nodes as a depth-first search leaves them. An edge that leads to no lower number closes a loop.
    pub fn postorder_numbers(self) -> Table<BlockId, Option<usize>> {
        let (mut numbers, mut search) = (self.table(None), DfsPostOrder::new(self, Function::ENTRY));
        std::iter::from_fn(|| search.next(self)).enumerate().for_each(|(number, node)| numbers[node] = Some(number));
        numbers
    }
}

impl GraphBase for Cfg<'_> {
    type NodeId = BlockId;
    type EdgeId = (BlockId, BlockId);
}

impl GraphRef for Cfg<'_> {}

impl<'a> IntoNeighbors for Cfg<'a> {
    type Neighbors = Box<dyn Iterator<Item = BlockId> + 'a>;

    fn neighbors(self, block: BlockId) -> Self::Neighbors {
        match self.0.blocks.get(block).map(|block| block.terminator) {
            None => Box::new(self.0.indirect_targets.iter().copied()),
            Some(Terminator::IndirectJump(_)) => Box::new(std::iter::once(self.dispatch())),
            Some(_) => Box::new(self.0.direct_successors(block)),
        }
    }
}

pub(crate) struct Visited(Table<BlockId, bool>);

impl VisitMap<BlockId> for Visited {
    fn visit(&mut self, block: BlockId) -> bool {
        !std::mem::replace(&mut self.0[block], true)
    }

    fn is_visited(&self, block: &BlockId) -> bool {
        self.0[*block]
    }

    fn unvisit(&mut self, block: BlockId) -> bool {
        std::mem::take(&mut self.0[block])
    }
}

impl Visitable for Cfg<'_> {
    type Map = Visited;

    fn visit_map(&self) -> Visited {
        Visited(self.table(false))
    }

    fn reset_map(&self, map: &mut Visited) {
        *map = self.visit_map();
    }
}

/// Which blocks lie on every path from the entry to which others.
pub(crate) struct Dominance {
    /// For each block that the entry reaches, its number in a preorder walk of the dominator tree, and the last
    /// number below it.
    subtrees: Table<BlockId, Option<(u32, u32)>>,
}

impl Dominance {
    pub(crate) fn of(function: &Function) -> Dominance {
        let cfg = Cfg(function);
        let dominators = simple_fast(cfg, Function::ENTRY);
        // Any depth-first order of the graph has each block after its dominators.
        let mut search = Dfs::new(cfg, Function::ENTRY);
        let order: Vec<BlockId> = std::iter::from_fn(|| search.next(cfg)).collect();

        let mut sizes = cfg.table(1);
        for &block in order.iter().rev() {
            if let Some(parent) = dominators.immediate_dominator(block) {
                sizes[parent] += sizes[block];
            }
        }
        let mut subtrees = cfg.table(None);
        let mut next_free = cfg.table(0);
        for &block in &order {
            let first = dominators.immediate_dominator(block).map_or(0, |parent| {
                next_free[parent] += sizes[block];
                next_free[parent] - sizes[block]
            });
            next_free[block] = first + 1;
            subtrees[block] = Some((first, first + sizes[block] - 1));
        }
        Dominance { subtrees }
    }

    /// A block that the entry does not reach is dominated by all.
    pub(crate) fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        let Some((inner, _)) = self.subtrees[b] else { return true };
        self.subtrees[a].is_some_and(|(first, last)| (first..=last).contains(&inner))
    }
}
