//! The control-flow graph, in the terms that petgraph's algorithms take.

use petgraph::algo::dominators::simple_fast;
use petgraph::visit::{Dfs, GraphBase, GraphRef, IntoNeighbors, VisitMap, Visitable};
use rcc_source::Table;

use crate::{BlockId, Function};

/// A function seen as a graph of blocks.
#[derive(Clone, Copy)]
pub struct Cfg<'a>(pub &'a Function);

impl GraphBase for Cfg<'_> {
    type NodeId = BlockId;
    type EdgeId = (BlockId, BlockId);
}

impl GraphRef for Cfg<'_> {}

impl<'a> IntoNeighbors for Cfg<'a> {
    type Neighbors = Box<dyn Iterator<Item = BlockId> + 'a>;

    fn neighbors(self, block: BlockId) -> Self::Neighbors {
        Box::new(self.0.successors(block))
    }
}

pub struct Visited(Table<BlockId, bool>);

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
        Visited(vec![false; self.0.blocks.len()].into())
    }

    fn reset_map(&self, map: &mut Visited) {
        map.0.reset(self.0.blocks.len(), false);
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

        let mut sizes: Table<BlockId, u32> = vec![1; function.blocks.len()].into();
        for &block in order.iter().rev() {
            if let Some(parent) = dominators.immediate_dominator(block) {
                sizes[parent] += sizes[block];
            }
        }
        let mut subtrees: Table<BlockId, _> = vec![None; function.blocks.len()].into();
        let mut next_free: Table<BlockId, u32> = vec![0; function.blocks.len()].into();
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
