//! Partial redundancy elimination, for loads. Where ways meet, each may have loaded or stored the value already, though
//! no one access dominates. The load then becomes a phi. If just one way lacks the value, it loads it on its own.
//!
//! An address that is itself a phi stands for a different one on each way. That is how `std::max`, which chooses between
//! two references, comes to choose between two numbers.

use rcc_ir::{Access, BlockId, Function, Inst, Op, Terminator, Value};
use rcc_source::{Groups, Table};

use crate::analysis::alias::{Aliases, Apart};
use crate::analysis::places::{Place, written_by};
use crate::analysis::{Predecessors, are_same, goes_back, homes, input_from, predecessors};
use crate::context::{Context, Subject};
use crate::edit::demote;

const MOST_WAYS: usize = 4;
/// How many instructions and blocks the search for one load may pass.
const LONGEST_LOOK: usize = 80;

/// Where a value can be had at the end of a block.
enum Source {
    Known(Value),
    /// By a phi in this block.
    Merged(BlockId, Ways),
    /// Only by loading from here.
    Missing(Place),
}

type Ways = Vec<(BlockId, Source)>;

struct Search<'a> {
    cx: &'a Context<'a>,
    aliases: Aliases<'a>,
    predecessors: Predecessors,
    homes: Table<Value, Option<BlockId>>,
    steps_left: usize,
    proof: Apart,
}

/// What is yet to be put in its block.
#[derive(Default)]
struct Additions {
    phis: Vec<(BlockId, Value)>,
    loads: Vec<(BlockId, Value)>,
}

pub fn run(f: &mut Function, cx: &Context) {
    if f.layout.len() < 3 {
        return;
    }
    let (aliases, predecessors, homes) = (Aliases::of(f, cx), predecessors(f), homes(f));
    let mut search = Search { cx, aliases, predecessors, homes, steps_left: 0, proof: Apart::ByAddress };
    let mut found = Vec::new();
    for &block in f.layout.iter().filter(|&&block| f.clauses_of(block).is_none()) {
        // A load must not move above what may stop the program.
        let is_passable =
            |&it: &Value| !f[it].op.has_effect() || matches!(f[it].op, Op::Store { access: Access::Plain, .. });
        for (position, load) in f.insts_of(block).iter().copied().take_while(is_passable).enumerate() {
            found.extend(search.ways_to(f, block, position).map(|ways| (block, load, ways)));
        }
    }
    let mut additions = Additions::default();
    for (block, load, ways) in found {
        additions.merge(f, f[load], block, load, ways);
    }
    additions.place(f);
}

impl Search<'_> {
    fn ways_to(&mut self, f: &Function, block: BlockId, position: usize) -> Option<Ways> {
        let load = f.insts_of(block)[position];
        let is_wanted =
            matches!(f[load].op, Op::Load { .. }) && (2..=MOST_WAYS).contains(&self.predecessors.of(block).len());
        let place = Place::accessed_by(f, load).filter(|_| is_wanted && f.type_of(load).size() <= 8)?;
        (self.steps_left, self.proof) = (LONGEST_LOOK, Apart::ByAddress);
        self.scan(f, load, &f.insts_of(block)[..position], &place)?.is_none().then_some(())?;
        let ways = self.fork(f, load, block, place)?;
        let mut missing = ways.iter().filter(|(_, source)| matches!(source, Source::Missing(_))).map(|&(from, _)| from);
        let can_load =
            |from: BlockId| matches!(f.blocks[from].terminator, Terminator::Jump(_)) && !goes_back(f, from, block);
        if !missing.next().is_none_or(can_load) || missing.next().is_some() {
            return None;
        }
        let reason = "on all ways here but at most one, the value at this address is already known";
        self.cx.because_apart(Subject::Value(load), self.proof, reason);
        Some(ways)
    }

    /// Goes up through `insts`. Gives what one of them leaves in `place`, if any does, and `None` if it may be changed.
    fn scan(&mut self, f: &Function, load: Value, insts: &[Value], place: &Place) -> Option<Option<Value>> {
        for &value in insts.iter().rev() {
            self.steps_left = self.steps_left.checked_sub(1)?;
            let held = match f[value].op {
                Op::Load { access: Access::Plain, .. } => Some(value),
                Op::Store { value, access: Access::Plain, .. } => Some(value),
                _ => None,
            };
            let is_there = |other: Place| are_same(f, other.base, place.base) && other.offset == place.offset;
            if held.is_some_and(|held| f[held].ty == f[load].ty) && Place::accessed_by(f, value).is_some_and(is_there) {
                return Some(held);
            }
            self.proof = self.proof.max(self.aliases.spares(f, &written_by(f, self.cx, value), place)?);
        }
        Some(None)
    }

    /// Searches on in each block that leads to `block`.
    fn fork(&mut self, f: &Function, load: Value, block: BlockId, place: Place) -> Option<Ways> {
        let (sources, is_local) = (self.predecessors.of(block).to_vec(), self.homes[place.base] == Some(block));
        if sources.is_empty() || is_local && !matches!(f[place.base].op, Op::Phi(_)) {
            return None;
        }
        let way = |from| {
            let Place { base, offset, .. } =
                Place::at(f, if is_local { input_from(f, place.base, from) } else { place.base }, None);
            let place = Place { base, offset: i32::try_from(offset + place.offset).ok()?.into(), ..place };
            Some((from, self.at_end_of(f, load, from, place).unwrap_or(Source::Missing(place))))
        };
        sources.into_iter().map(way).collect()
    }

    /// Never goes back into an earlier round of a loop, where the same names stand for other values.
    fn at_end_of(&mut self, f: &Function, load: Value, block: BlockId, place: Place) -> Option<Source> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        if let Some(value) = self.scan(f, load, f.insts_of(block), &place)? {
            return Some(Source::Known(value));
        }
        let sources = self.predecessors.of(block);
        if sources.len() > MOST_WAYS || sources.iter().any(|&from| goes_back(f, from, block)) {
            return None;
        }
        let mut ways = self.fork(f, load, block, place)?;
        match &ways[..] {
            _ if ways.iter().any(|(_, source)| matches!(source, Source::Missing(_))) => None,
            [_] => ways.pop().map(|(_, source)| source),
            _ => Some(Source::Merged(block, ways)),
        }
    }
}

impl Additions {
    /// Makes `phi` one that takes what `load` would give.
    fn merge(&mut self, f: &mut Function, load: Inst, block: BlockId, phi: Value, ways: Ways) {
        let input = |(from, source)| match source {
            Source::Known(value) => (from, value),
            Source::Merged(earlier, ways) => {
                let inner = f.insts.push(load);
                self.merge(f, load, earlier, inner, ways);
                (from, inner)
            }
            Source::Missing(Place { base, offset, .. }) => {
                let copy =
                    f.insts.push(Inst { op: Op::Load { base, offset: offset as i32, access: Access::Plain }, ..load });
                self.loads.push((from, copy));
                (from, copy)
            }
        };
        let inputs: Vec<_> = ways.into_iter().map(input).collect();
        f.set_phi_inputs(phi, inputs);
        f.insts[phi].promise = Default::default();
        self.phis.push((block, phi));
    }

    fn place(self, f: &mut Function) {
        let phis = Groups::new(f.blocks.len(), &self.phis);
        for block in f.blocks.ids().filter(|&block| !phis.of(block).is_empty()) {
            let mut new = phis.of(block).to_vec();
            new.sort_unstable();
            let rest: Vec<Value> =
                f.insts_of(block).iter().copied().filter(|it| new.binary_search(it).is_err()).collect();
            f.set_insts(block, new.into_iter().chain(rest));
        }
        demote::add_at_bottoms(f, &self.loads);
    }
}
