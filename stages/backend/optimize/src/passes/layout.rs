//! Block placement: the likely successor of each block comes right after it, each loop stays in one piece, and what
//! rarely runs goes to the end, out of the way.

use rcc_ir::{BlockId, Forecast, Function, Heuristic, Terminator};
use rcc_source::{Id, Table};
use smallvec::SmallVec;

use crate::analysis::loops::{LoopId, Loops};
use crate::analysis::{for_blocks, frequency, goes_back};
use crate::context::{Context, Subject};
use crate::edit::graph;

pub fn run(f: &mut Function, cx: &Context) {
    if f.layout.len() == 1 {
        return;
    }
    let loops = &Loops::of(f);
    frequency::estimate(f, cx, loops);
    let is_rare = rare_blocks(f, loops);
    let mut order = Placer::new(f, loops, &is_rare).place();
    for &block in f.layout.iter().filter(|&&block| is_rare[block]) {
        cx.because(Subject::Block(block), "it is expected to run rarely, so it goes last");
        order.push(block);
    }
    for pair in order.windows(2).filter(|pair| !is_rare[pair[1]]) {
        if f.number_of(pair[1]).index() != f.number_of(pair[0]).index() + 1 {
            cx.because(Subject::Block(pair[1]), "of the blocks that can come next, it is the likeliest");
        }
    }
    graph::set_layout(f, order);
}

/// Those that only unlikely edges and other rare blocks lead to.
fn rare_blocks(f: &Function, loops: &Loops) -> Table<BlockId, bool> {
    let is_unlikely = |from: BlockId, to| match (f.blocks[from].terminator, f.blocks[from].forecast) {
        (Terminator::Unwind { pad, .. }, _) => to == pad,
        (
            Terminator::Branch { then, .. },
            Some(Forecast { percent, heuristic: Heuristic::Expect | Heuristic::NoReturn }),
        ) => (to == then) == (percent < 50),
        _ => false,
    };
    let mut is_rare = for_blocks(f, false);
    for &block in &f.layout[1..] {
        let mut sources = loops.predecessors.of(block).iter().filter(|&&from| !goes_back(f, from, block));
        is_rare[block] = sources.all(|&from| is_rare[from] || is_unlikely(from, block));
    }
    is_rare
}

/// A block is *ready* once all that lead to it have been placed, apart from rare ones and the ends of loops.
struct Placer<'a> {
    f: &'a Function,
    loops: &'a Loops,
    is_rare: &'a Table<BlockId, bool>,
    awaited: Table<BlockId, u32>,
    /// For each loop, and last for the rest of the function, its ready blocks and the headers of its ready inner loops.
    ready: Vec<Vec<BlockId>>,
}

impl<'a> Placer<'a> {
    fn new(f: &'a Function, loops: &'a Loops, is_rare: &'a Table<BlockId, bool>) -> Placer<'a> {
        let mut placer =
            Placer { f, loops, is_rare, awaited: for_blocks(f, 0), ready: vec![Vec::new(); loops.all.len() + 1] };
        for &block in f.layout.iter().filter(|&&block| !is_rare[block]) {
            placer.onward(block).for_each(|next| placer.awaited[next] += 1);
        }
        placer
    }

    fn onward(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + use<'a> {
        let Placer { f, is_rare, .. } = *self;
        f.successors(block).filter(move |&next| !goes_back(f, block, next) && !is_rare[next])
    }

    fn list_of(&self, id: Option<LoopId>) -> usize {
        id.map_or(self.loops.all.len(), Id::index)
    }

    fn place(mut self) -> Vec<BlockId> {
        let (f, loops, mut order) = (self.f, self.loops, Vec::new());
        let (mut next, mut is_placed) = (Some(Function::ENTRY), for_blocks(f, false));
        while let Some(block) = next {
            // The copies for a loop's phis are best made just before its header, which they then run on into.
            let returning =
                loops.predecessors.of(block).iter().copied().filter(|&from| self.only_closes_loop(from, block));
            let first = returning.max_by(|&a, &b| f.blocks[a].frequency.total_cmp(&f.blocks[b].frequency));
            order.extend(first.into_iter().chain([block]).filter(|&it| !std::mem::replace(&mut is_placed[it], true)));
            self.release_successors(block);
            let lists = loops.around(block).map(Some).chain([None]).map(|id| self.list_of(id));
            let list = lists.chain(0..self.ready.len()).find(|&list| !self.ready[list].is_empty());
            next = list.and_then(|list| self.ready[list].pop());
        }
        order
    }

    fn only_closes_loop(&self, from: BlockId, header: BlockId) -> bool {
        let is_empty = self.f.insts_of(from).is_empty() && self.f.blocks[from].terminator == Terminator::Jump(header);
        is_empty && goes_back(self.f, from, header) && !self.is_rare[from]
    }

    /// The likeliest is released last, and so taken first.
    fn release_successors(&mut self, block: BlockId) {
        let mut successors: SmallVec<[BlockId; 2]> = self.onward(block).rev().collect();
        if let (Terminator::Branch { .. }, Some(Forecast { percent: ..50, .. })) =
            (self.f.blocks[block].terminator, self.f.blocks[block].forecast)
        {
            successors.reverse();
        }
        for next in successors {
            self.awaited[next] -= 1;
            if self.awaited[next] == 0 {
                let list = self.list_of(self.loops.around(next).find(|&id| self.loops.all[id].header != next));
                self.ready[list].push(next);
            }
        }
    }
}
