//! The control-flow graph, in the terms that petgraph's algorithms take.

use petgraph::visit::{DfsPostOrder, GraphBase, GraphRef, IntoNeighbors, VisitMap, Visitable};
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
