//! Live-range splitting: the part of a range that gains most from a register which is free only here and there.
//!
//! The range is taken apart into *atoms*: its uses, and the stretches between them within one block. A use gains by
//! being in the register, an atom where the register is taken cannot be, and wherever control passes between an
//! atom that is in and one that is out, there is a load or a store to pay for. That is a minimum cut. It finds for
//! itself that a value should leave its register around a rare call, or before a loop that never uses it.

use rcc_source::{Id, Table};
use rcc_x86::{Reg, RegSet};

use super::cut::{Edge, Network, Node};
use super::flow::{Flow, Position, line_at, reading};
use super::liveness::{Range, Segment, Use};
use super::occupancy::Occupancy;

/// How many registers get a cut worked out, of those that look the most promising.
const MOST_CANDIDATES: usize = 3;

/// Frequencies as whole numbers, so that a full edge has exactly no room left.
pub(super) fn price(frequency: f32) -> u64 {
    (frequency * 4096.0) as u64 + 4
}

pub(super) struct Split {
    pub reg: Reg,
    pub inside: Range,
    pub outside: Range,
    /// The price of the loads and stores that remain.
    pub loss: u64,
}

pub(super) struct Atoms<'a> {
    flow: &'a Flow,
    segments: Table<Node, Segment>,
    network: Network,
}

impl<'a> Atoms<'a> {
    pub fn new(flow: &'a Flow, range: &Range, uses: &[Use]) -> Atoms<'a> {
        let (mut segments, mut gains) = (Table::default(), Table::default());
        let mut unseen = uses.iter().peekable();
        for segment in &range.0 {
            let mut from = segment.from;
            while from < segment.to {
                let (line, block) = (line_at(from), &flow.blocks[flow.at_line(line_at(from))]);
                let (to, accesses) = match unseen.next_if(|it| it.line == line) {
                    Some(it) => (reading(line + 1), u64::from(it.reads) + u64::from(it.writes)),
                    None => (unseen.peek().map_or(block.end(), |it| reading(it.line).min(block.end())), 0),
                };
                segments.push(Segment { from, to: to.min(segment.to) });
                gains.push(accesses * price(block.frequency));
                from = to;
            }
        }
        // A value that is written once can be stored once, there, however often it leaves the register.
        let stores_are_cheap = uses.iter().filter(|it| it.writes).count() <= 1;
        let edges = crossings(flow, &segments, if stores_are_cheap { 4 } else { 1 });
        Atoms { flow, segments, network: Network::new(gains, edges) }
    }

    /// The best split for one of the `candidates`, if any gains something.
    pub fn best_split(
        &self,
        candidates: impl Iterator<Item = Reg>,
        busy: &Occupancy,
        steps: &mut usize,
    ) -> Option<Split> {
        let taken: Vec<RegSet> = self.segments.rows().iter().map(|&segment| busy.during(segment)).collect();
        let (mut candidates, stakes): (Vec<Reg>, Vec<u64>) = (candidates.collect(), self.stakes());
        *steps += candidates.len() * self.segments.len();
        candidates.sort_by_cached_key(|&reg| -> u64 {
            stakes.iter().zip(&taken).map(|(stake, taken)| stake * u64::from(taken.contains(reg))).sum()
        });
        let cuts = candidates.iter().take(MOST_CANDIDATES).map(|reg| {
            let conflicts: Vec<bool> = taken.iter().map(|taken| taken.contains(*reg)).collect();
            let is_inside = self.network.cut(&conflicts, steps);
            (self.loss(&is_inside), *reg, is_inside)
        });
        let (loss, reg, is_inside) = cuts.min_by_key(|&(loss, ..)| loss)?;
        let (mut inside, mut outside) = (Range::default(), Range::default());
        for (&segment, is_inside) in self.segments.rows().iter().zip(is_inside) {
            if is_inside { inside.push(segment) } else { outside.push(segment) }
        }
        (loss < self.network.supplies.rows().iter().sum()).then_some(Split { reg, inside, outside, loss })
    }

    /// Roughly what a conflict in each atom loses. Code that runs more often than any use is cut around as a whole, so
    /// it counts no more than that.
    fn stakes(&self) -> Vec<u64> {
        let gains = self.network.supplies.rows();
        let most = gains.iter().copied().max().unwrap_or(0);
        let atoms = self.segments.rows().iter().zip(gains);
        atoms.map(|(atom, gain)| gain + price(self.flow.frequency_at(line_at(atom.from))).min(most)).collect()
    }

    fn loss(&self, is_inside: &[bool]) -> u64 {
        let Network { supplies, edges, .. } = &self.network;
        let forgone = supplies.iter().filter(|(node, _)| !is_inside[node.index()]).map(|(_, &gain)| gain);
        let crossed = edges.iter().filter(|edge| is_inside[edge.from.index()] && !is_inside[edge.to.index()]);
        forgone.chain(crossed.map(|edge| edge.capacity)).sum()
    }
}

/// An edge's capacity is the price of having its start in the register and its end not.
fn crossings(flow: &Flow, atoms: &Table<Node, Segment>, store_discount: u64) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut link = |earlier, later, frequency| {
        edges.push(Edge { from: earlier, to: later, capacity: price(frequency) / store_discount });
        edges.push(Edge { from: later, to: earlier, capacity: price(frequency) });
    };
    let starting_at = |start: Position| atoms.rows().binary_search_by_key(&start, |atom| atom.from).ok().map(Node::at);
    for (node, atom) in atoms.iter() {
        let (block, next) = (flow.at_line(line_at(atom.from)), Node::at(node.index() + 1));
        if atom.to == flow.blocks[block].end() {
            for &successor in flow.successors(block) {
                if let Some(later) = starting_at(flow.blocks[successor].start()) {
                    link(node, later, flow.frequency_of_edge(block, successor));
                }
            }
        } else if atoms.get(next).is_some_and(|next| next.from == atom.to) {
            link(node, next, flow.blocks[block].frequency);
        }
    }
    edges
}
