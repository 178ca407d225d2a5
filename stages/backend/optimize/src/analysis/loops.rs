//! Natural loops. An edge to a block that dominates its source closes one: that block is its *header*, the source is a
//! *latch*, and the loop is all that reaches a latch without passing the header.

use rcc_ir::{BlockId, Dominance, Edges, Function, Terminator};
use rcc_source::{Groups, Table};

use super::{Predecessors, for_blocks, goes_back, predecessors};

/// Loops that lie deeper count as part of those around them, which bounds every walk from a block outward.
const DEEPEST: u32 = 12;

rcc_source::id! {
    /// Inner loops come first.
    pub struct LoopId;
}

#[derive(Clone, Copy)]
pub struct Loop {
    pub header: BlockId,
    pub parent: Option<LoopId>,
    /// 1 for the outermost.
    pub depth: u32,
    pub is_innermost: bool,
}

pub struct Loops {
    pub all: Table<LoopId, Loop>,
    pub predecessors: Predecessors,
    pub dominance: Dominance,
    innermost: Table<BlockId, Option<LoopId>>,
    /// Each loop's blocks in the order of the layout, those of inner loops too.
    blocks: Groups<LoopId, BlockId>,
}

pub fn has_loop(f: &Function) -> bool {
    f.layout.iter().any(|&block| f.successors(block).any(|next| goes_back(f, block, next)))
}

impl Loops {
    pub fn of(f: &Function) -> Loops {
        let (predecessors, dominance) = (predecessors(f), Dominance::of(f, Edges::All));
        let (all, blocks) = Default::default();
        let mut loops = Loops { all, predecessors, dominance, innermost: for_blocks(f, None), blocks };
        let mut outermost = Table::default();
        f.layout.iter().rev().for_each(|&block| loops.find_at(block, &mut outermost));
        loops.measure_depths(f);
        let members = f.layout.iter().flat_map(|&block| loops.around(block).map(move |it| (it, block)));
        loops.blocks = Groups::new(loops.all.len(), &members.collect::<Vec<_>>());
        loops
    }

    /// Walks back from the latches. A loop that was found before is an inner one, and is passed in one step.
    fn find_at(&mut self, header: BlockId, outermost: &mut Table<LoopId, LoopId>) {
        let is_latch = |&&from: &&BlockId| self.dominance.reaches(from) && self.dominance.dominates(header, from);
        let mut waiting: Vec<BlockId> = self.predecessors.of(header).iter().filter(is_latch).copied().collect();
        if waiting.is_empty() {
            return;
        }
        let id = self.all.push(Loop { header, parent: None, depth: 1, is_innermost: true });
        outermost.push(id);
        self.innermost[header] = Some(id);
        while let Some(block) = waiting.pop() {
            let Some(mut inner) = self.innermost[block] else {
                self.innermost[block] = Some(id);
                waiting.extend(self.predecessors.of(block));
                continue;
            };
            while outermost[inner] != inner {
                outermost[inner] = outermost[outermost[inner]];
                inner = outermost[inner];
            }
            if inner != id {
                (outermost[inner], self.all[inner].parent, self.all[id].is_innermost) = (id, Some(id), false);
                waiting.extend(self.predecessors.of(self.all[inner].header));
            }
        }
    }

    fn measure_depths(&mut self, f: &Function) {
        let mut stand_in: Table<LoopId, LoopId> = self.all.ids().collect::<Vec<_>>().into();
        for id in self.all.ids().rev() {
            let Some(parent) = self.all[id].parent else { continue };
            self.all[id].depth = self.all[parent].depth + 1;
            if self.all[id].depth > DEEPEST {
                stand_in[id] = stand_in[parent];
            }
        }
        f.layout.iter().for_each(|&block| self.innermost[block] = self.innermost[block].map(|it| stand_in[it]));
    }

    /// The inner ones first.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = LoopId> {
        self.all.ids().filter(|&id| self.all[id].depth <= DEEPEST)
    }

    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost.get(block).copied().flatten()
    }

    /// The loops that `block` lies in, from the innermost outward.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.innermost(block), |&inner| self.all[inner].parent)
    }

    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.around(block).any(|it| it == id)
    }

    pub fn blocks(&self, id: LoopId) -> &[BlockId] {
        self.blocks.of(id)
    }

    pub fn latches(&self, id: LoopId) -> impl Iterator<Item = BlockId> {
        self.predecessors.of(self.all[id].header).iter().copied().filter(move |&from| self.contains(id, from))
    }

    pub fn only_latch(&self, id: LoopId) -> Option<BlockId> {
        let mut latches = self.latches(id);
        latches.next().filter(|_| latches.next().is_none())
    }

    /// The blocks outside the loop that lead into it.
    pub fn entries(&self, id: LoopId) -> impl Iterator<Item = BlockId> {
        self.predecessors.of(self.all[id].header).iter().copied().filter(move |&from| !self.contains(id, from))
    }

    /// The one block that leads into the loop, if it leads nowhere else.
    pub fn preheader(&self, f: &Function, id: LoopId) -> Option<BlockId> {
        let mut entries = self.entries(id);
        let only = entries.next().filter(|_| entries.next().is_none())?;
        matches!(f.blocks[only].terminator, Terminator::Jump(_)).then_some(only)
    }

    /// Whether control can leave the loop from `block`.
    pub fn exits_at(&self, f: &Function, id: LoopId, block: BlockId) -> bool {
        f.successors(block).any(|next| !self.contains(id, next))
    }
}
