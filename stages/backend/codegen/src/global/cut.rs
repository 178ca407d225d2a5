//! The cheapest cut through a graph, found as its greatest flow (Ford and Fulkerson, 1956).
//!
//! Some nodes have a supply, and others are drains. Supply flows along the edges toward the drains until the edges
//! that it must cross are full. Those edges are the cheapest cut, and the nodes that supply still reaches lie before it.

use rcc_source::{Groups, Id, Table};

rcc_source::id! {
    pub(super) struct Node;
}

/// Each round pushes flow along one tree of shortest paths. To stop early gives a dearer cut, but still a cut.
const MOST_ROUNDS: usize = 12;

/// Edges come in pairs, so that the one at `index ^ 1` is the way back.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: Node,
    pub to: Node,
    pub capacity: u64,
}

pub(super) struct Network {
    pub edges: Vec<Edge>,
    pub supplies: Table<Node, u64>,
    leaving: Groups<Node, u32>,
}

/// A node that the search has reached.
struct Visit {
    node: Node,
    /// The edge that led here, and the place of its start among the visits.
    way: Option<(usize, usize)>,
    /// How much can drain away from here on, and later how much has arrived.
    amount: u64,
}

impl Network {
    pub fn new(supplies: Table<Node, u64>, edges: Vec<Edge>) -> Network {
        let starts: Vec<_> = edges.iter().map(|edge| edge.from).zip(0..).collect();
        Network { leaving: Groups::new(supplies.len(), &starts), edges, supplies }
    }

    /// For each node, whether it lies on the side of the supply. No drain does. Counts its steps in `steps`.
    pub fn cut(&self, is_drain: &[bool], steps: &mut usize) -> Vec<bool> {
        let mut room: Vec<u64> = self.edges.iter().map(|edge| edge.capacity).collect();
        let mut supplies = self.supplies.rows().to_vec();
        let (mut visits, mut is_reached) = (Vec::new(), Vec::new());
        for round in 1.. {
            visits.clear();
            is_reached.clear();
            is_reached.extend(supplies.iter().zip(is_drain).map(|(&supply, &is_drain)| supply > 0 && !is_drain));
            let sources = self.supplies.ids().filter(|node| is_reached[node.index()]);
            visits.extend(sources.map(|node| Visit { node, way: None, amount: 0 }));
            let has_way_out = self.search(&room, is_drain, &mut is_reached, &mut visits);
            *steps += supplies.len();
            if !has_way_out || round == MOST_ROUNDS {
                break;
            }
            push_flow(&mut visits, &mut room, &mut supplies);
        }
        is_reached
    }

    /// Extends `visits` breadth first, along edges that have room. Gives whether it came to a drain.
    fn search(&self, room: &[u64], is_drain: &[bool], is_reached: &mut [bool], visits: &mut Vec<Visit>) -> bool {
        let (mut next, mut has_way_out) = (0, false);
        while let Some(&Visit { node, .. }) = visits.get(next) {
            let edges = if is_drain[node.index()] { &[] } else { self.leaving.of(node) };
            for edge in edges.iter().map(|&edge| edge as usize).filter(|&edge| room[edge] > 0) {
                let (node, way) = (self.edges[edge].to, Some((edge, next)));
                if is_drain[node.index()] {
                    has_way_out = true;
                    visits.push(Visit { node, way, amount: u64::MAX });
                } else if !std::mem::replace(&mut is_reached[node.index()], true) {
                    visits.push(Visit { node, way, amount: 0 });
                }
            }
            next += 1;
        }
        has_way_out
    }
}

/// Sums up toward the roots of the search's trees how much each branch can take, and then hands the supplies down.
fn push_flow(visits: &mut [Visit], room: &mut [u64], supplies: &mut [u64]) {
    for index in (0..visits.len()).rev() {
        if let Some((edge, parent)) = visits[index].way {
            visits[index].amount = visits[index].amount.min(room[edge]);
            visits[parent].amount += visits[index].amount;
        }
    }
    for index in 0..visits.len() {
        let Visit { node, way, amount } = visits[index];
        let source = way.map_or(&mut supplies[node.index()], |(_, parent)| &mut visits[parent].amount);
        let amount = amount.min(*source);
        *source -= amount;
        visits[index].amount = amount;
        if let Some((edge, _)) = way {
            room[edge] -= amount;
            room[edge ^ 1] += amount;
        }
    }
}
