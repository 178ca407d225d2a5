//! Which registers are taken anywhere in a stretch of code, for all of them at once.

use rcc_x86::{Reg, RegSet};

use super::liveness::{Range, Segment};

/// A binary tree in one array. The leaves are the second half, one for each position, and each other node `n` is the
/// union of nodes `2n` and `2n + 1`.
#[derive(Clone)]
pub(super) struct Occupancy(Vec<RegSet>);

impl Occupancy {
    pub fn new(positions: usize, taken: &[Vec<Segment>; Reg::REAL_COUNT]) -> Occupancy {
        let positions = positions.next_power_of_two();
        let mut tree = Occupancy(vec![RegSet::EMPTY; 2 * positions]);
        for reg in (RegSet::CALLER_SAVED | RegSet::CALLEE_SAVED).iter() {
            for &segment in &taken[reg.index()] {
                let (from, to) = tree.leaves(segment);
                tree.0[from..to].iter_mut().for_each(|leaf| *leaf |= RegSet::of(reg));
            }
        }
        (1..positions).rev().for_each(|node| tree.unite(node));
        tree
    }

    fn leaves(&self, segment: Segment) -> (usize, usize) {
        let first = self.0.len() / 2;
        (first + segment.from as usize, first + segment.to as usize)
    }

    fn unite(&mut self, node: usize) {
        self.0[node] = self.0[2 * node] | self.0[2 * node + 1];
    }

    pub fn take(&mut self, reg: Reg, segment: Segment) {
        let (mut from, mut to) = self.leaves(segment);
        while from > 0 && !self.0[from..to].iter().all(|node| node.contains(reg)) {
            self.0[from..to].iter_mut().for_each(|node| *node |= RegSet::of(reg));
            (from, to) = (from / 2, to.div_ceil(2));
        }
    }

    pub fn release(&mut self, reg: Reg, segment: Segment) {
        let (mut from, mut to) = self.leaves(segment);
        self.0[from..to].iter_mut().for_each(|leaf| *leaf -= RegSet::of(reg));
        while from > 1 {
            (from, to) = (from / 2, to.div_ceil(2));
            (from..to).for_each(|node| self.unite(node));
        }
    }

    pub fn during(&self, segment: Segment) -> RegSet {
        let ((mut from, mut to), mut taken) = (self.leaves(segment), RegSet::EMPTY);
        while from < to {
            taken |= self.0[from] | self.0[to - 1];
            (from, to) = (from.div_ceil(2), to / 2);
        }
        taken
    }

    pub fn anywhere_in(&self, range: &Range) -> RegSet {
        range.0.iter().fold(RegSet::EMPTY, |taken, &segment| taken | self.during(segment))
    }
}
