//! The moves that take a value from where one of its pieces is to where the next one is.

use std::collections::BTreeMap;

use rcc_x86::Reg;

use super::assign::{Assignment, Piece};
use super::flow::{BlockId, Flow, line_at};
use super::liveness::{Segment, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Location {
    Reg(Reg),
    /// The value's own place in the frame.
    Frame,
    /// A place in the frame that breaks a circle of moves.
    Scratch,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub value: Value,
    pub from: Location,
    pub to: Location,
}

/// The order of the groups of moves that stand between two lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Phase {
    /// At the top of a block that one edge leads to.
    Enter,
    /// Of what the line before wrote.
    Store,
    /// On the way from one block into the next, before its label.
    Arrive,
    /// From one piece to the next within a block.
    Change,
    /// On the way out of a block, before its jump.
    Depart,
    /// Into a carrier.
    Reload,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Site {
    Before(u32, Phase),
    Edge(BlockId, BlockId),
}

/// The moves at one site all happen at once, as far as their meaning goes.
pub(super) type Moves = BTreeMap<Site, Vec<Move>>;

fn location(piece: &Piece) -> Location {
    piece.reg.map_or(Location::Frame, Location::Reg)
}

pub(super) fn find(flow: &Flow, assignment: &Assignment) -> Moves {
    let mut all = Vec::new();
    for (value, _) in assignment.of_value.iter().filter(|(_, pieces)| pieces.len() > 1) {
        let mut own = between_pieces(flow, assignment, value);
        store_cheaply(flow, assignment, value, &mut own);
        all.append(&mut own);
    }
    for carrier in assignment.pieces.rows().iter().filter(|piece| piece.is_carrier) {
        let (it, value, reg) = (carrier.uses[0], carrier.value, location(carrier));
        if it.reads {
            all.push((Site::Before(it.line, Phase::Reload), Move { value, from: Location::Frame, to: reg }));
        }
        if it.writes {
            all.push((Site::Before(it.line + 1, Phase::Store), Move { value, from: reg, to: Location::Frame }));
        }
    }
    let mut moves = Moves::new();
    all.into_iter().for_each(|(site, one)| moves.entry(site).or_default().push(one));
    moves.values_mut().for_each(put_in_sequence);
    moves
}

fn between_pieces(flow: &Flow, assignment: &Assignment, value: Value) -> Vec<(Site, Move)> {
    let mut moves = Vec::new();
    for piece in assignment.of_value[value].iter().map(|&id| &assignment.pieces[id]) {
        let mut connect = |site, earlier_end: u32| {
            let (from, to) = (assignment.piece_at(value, earlier_end - 1).map(location), location(piece));
            moves.extend(from.filter(|&from| from != to).map(|from| (site, Move { value, from, to })));
        };
        for &Segment { from, to } in &piece.range.0 {
            if from % 2 == 0 && flow.blocks[flow.at_line(line_at(from))].start() != from {
                connect(Site::Before(line_at(from), Phase::Change), from);
            }
            for block in flow.starting_within(from, to) {
                for &before in flow.predecessors(block) {
                    connect(Site::Edge(before, block), flow.blocks[before].end());
                }
            }
        }
    }
    moves
}

/// A value may be stored each time that it leaves a register, or each time that it is written. Takes the rarer, or
/// at about the same cost the latter.
fn store_cheaply(flow: &Flow, assignment: &Assignment, value: Value, moves: &mut Vec<(Site, Move)>) {
    let mut at_writes = Vec::new();
    for piece in assignment.of_value[value].iter().map(|&id| &assignment.pieces[id]).filter(|it| it.reg.is_some()) {
        for (index, it) in piece.uses.iter().enumerate().filter(|(_, it)| it.writes) {
            let is_overwritten = piece.uses.get(index + 1).is_some_and(|next| next.writes && next.line == it.line + 1);
            let store = Move { value, from: location(piece), to: Location::Frame };
            at_writes.extend((!is_overwritten).then_some((Site::Before(it.line + 1, Phase::Store), store)));
        }
    }
    let cost = |moves: &[(Site, Move)]| -> f32 {
        let stores = moves.iter().filter(|(_, it)| it.to == Location::Frame);
        let frequency = |&(site, _): &(Site, Move)| match site {
            Site::Before(line, _) => flow.frequency_at(line - 1),
            Site::Edge(from, to) => flow.frequency_of_edge(from, to),
        };
        stores.map(frequency).sum()
    };
    if (0.0..cost(moves) * 1.01).contains(&cost(&at_writes)) {
        moves.retain(|(_, it)| it.to != Location::Frame);
        moves.append(&mut at_writes);
    }
}

/// Orders moves so that none overwrites a register that another has yet to read.
fn put_in_sequence(moves: &mut Vec<Move>) {
    let mut waiting = std::mem::take(moves);
    while !waiting.is_empty() {
        let is_ready = |it: &Move| it.to == Location::Frame || waiting.iter().all(|other| other.from != it.to);
        match waiting.iter().position(is_ready) {
            Some(ready) => moves.push(waiting.remove(ready)),
            // All that is left are circles. The first value steps aside, and its whole circle can then move on.
            None => {
                let from = std::mem::replace(&mut waiting[0].from, Location::Scratch);
                moves.push(Move { value: waiting[0].value, from, to: Location::Scratch });
            }
        }
    }
}
