//! Hands out registers to the pieces of live ranges.
//!
//! Long pieces go first, since short ones fit in the gaps that they leave. A piece that finds no register free may
//! evict lighter ones, where *weight* is how often a piece is used for its length: loops make it heavy. One that cannot
//! waits until all others have had their turn, and is then split or, if that gains nothing, spilled.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use rcc_source::{Id, Table};
use rcc_x86::{Class, Reg, RegSet};
use smallvec::{SmallVec, smallvec};

use super::flow::{Flow, Position, reading};
use super::liveness::{Range, Segment, Use, Uses, Value, fixed_ranges};
use super::occupancy::Occupancy;
use super::split::{Atoms, Split, price};
use super::{STEPS_PER_LINE, in_order_of_preference};
use crate::Step;
use crate::machine::VirtualCode;

/// Added to each length, so that the weights of short pieces depend more on their uses than on their lengths.
const LENGTH_BIAS: f32 = 30.0;
const MOST_EVICTED_AT_ONCE: usize = 24;
const MOST_SPLITS: u8 = 5;

rcc_source::id! {
    pub(super) struct PieceId;
}

/// Some or all of a value's range, throughout which it is in one place.
pub(super) struct Piece {
    pub value: Value,
    pub range: Range,
    pub uses: SmallVec<[Use; 4]>,
    /// `None` for the frame.
    pub reg: Option<Reg>,
    /// It only carries a value between the frame and one instruction that cannot take it from there.
    pub is_carrier: bool,
    /// How often its uses run, all told.
    frequency: f32,
    weight: f32,
    splits: u8,
}

pub(super) struct Assignment {
    pub pieces: Table<PieceId, Piece>,
    /// Each value's pieces, which do not overlap. Carriers are left out.
    pub of_value: Table<Value, SmallVec<[PieceId; 2]>>,
    /// For each line, the value that it takes straight from the frame.
    pub in_memory: Vec<Option<Value>>,
    pub used: RegSet,
    /// For each register, where pieces have it: by start, the end and the piece.
    taken: [BTreeMap<Position, (Position, PieceId)>; Reg::REAL_COUNT],
}

impl Assignment {
    pub fn piece_at(&self, value: Value, position: Position) -> Option<&Piece> {
        self.of_value[value].iter().map(|&id| &self.pieces[id]).find(|piece| piece.range.covers(position))
    }

    /// Who has `reg` somewhere in `segment`, from the last to the first.
    pub fn holders(&self, reg: Reg, segment: Segment) -> impl Iterator<Item = PieceId> {
        let earlier = self.taken[reg.index()].range(..segment.to).rev();
        earlier.map_while(move |(_, &(end, holder))| (end > segment.from).then_some(holder))
    }
}

/// When a piece's turn comes: the greatest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    /// It has failed once. Those with the most to lose are split first.
    Second {
        price: u64,
    },
    First {
        is_hinted: bool,
        length: u32,
    },
    Carrier,
}

struct Assigner<'a> {
    code: &'a VirtualCode,
    flow: &'a Flow,
    allowed: RegSet,
    usable: RegSet,
    queue: BinaryHeap<(Turn, Reverse<PieceId>)>,
    steps: usize,
    /// Where instructions need particular registers.
    demanded: Occupancy,
    /// Those, and where pieces have them.
    busy: Occupancy,
    done: Assignment,
}

/// Only carriers get registers that are `usable` but not `allowed`.
pub(super) fn assign(
    code: &VirtualCode,
    flow: &Flow,
    mut ranges: Table<Value, Range>,
    allowed: RegSet,
    usable: RegSet,
) -> Assignment {
    let has_floats = code.registers.iter().any(|register| register.class != Class::Integer);
    let demands = fixed_ranges(code, flow, if has_floats { usable } else { usable - RegSet::SSE });
    let done = Assignment {
        pieces: Table::default(),
        of_value: vec![SmallVec::new(); ranges.len()].into(),
        in_memory: vec![None; code.lines.len()],
        used: RegSet::EMPTY,
        taken: std::array::from_fn(|_| BTreeMap::new()),
    };
    let demanded = Occupancy::new(reading(code.lines.len() as u32 + 1) as usize, &demands);
    let (queue, busy) = (BinaryHeap::new(), demanded.clone());
    let mut assigner = Assigner { code, flow, allowed, usable, queue, steps: 0, demanded, busy, done };
    let uses = Uses::of(code);
    for value in ranges.ids().filter(|&value| !uses.of_value(value).is_empty()) {
        let piece = assigner.add_piece(value, std::mem::take(&mut ranges[value]), uses.of_value(value), 0);
        assigner.enqueue(piece);
    }
    while let Some((turn, Reverse(piece))) = assigner.queue.pop() {
        assigner.take_turn(piece, turn);
    }
    assigner.done
}

impl Assigner<'_> {
    /// Takes those of `uses` that lie in `range`.
    fn new_piece(&self, value: Value, range: Range, uses: &[Use], splits: u8) -> Piece {
        let uses: SmallVec<_> = uses.iter().copied().filter(|it| range.overlaps(it.segment())).collect();
        let frequency = |it: &Use| self.flow.frequency_at(it.line) * if it.reads && it.writes { 2.0 } else { 1.0 };
        let frequency: f32 = uses.iter().map(frequency).sum();
        let weight = frequency / (range.length() as f32 + LENGTH_BIAS);
        Piece { value, range, uses, reg: None, is_carrier: false, frequency, weight, splits }
    }

    fn add_piece(&mut self, value: Value, range: Range, uses: &[Use], splits: u8) -> PieceId {
        let id = self.done.pieces.push(self.new_piece(value, range, uses, splits));
        self.done.of_value[value].push(id);
        id
    }

    fn enqueue(&mut self, id: PieceId) {
        let piece = &self.done.pieces[id];
        let is_hinted = piece.uses.iter().any(|it| self.partner(piece, it).is_some_and(|reg| Value::of(reg).is_none()));
        self.queue.push((Turn::First { is_hinted, length: piece.range.length() }, Reverse(id)));
    }

    fn take_turn(&mut self, id: PieceId, turn: Turn) {
        let piece = &self.done.pieces[id];
        let class = self.code.registers[piece.value.index()].class.registers();
        let allowed = class & self.allowed;
        if self.steps > STEPS_PER_LINE * self.code.lines.len() && piece.range.0.len() > 2 {
            return self.spill(id);
        }
        self.steps += piece.range.0.len();
        if let Some(reg) = self.free_register(piece, allowed) {
            return self.occupy_thriftily(id, reg, allowed);
        }
        match turn {
            Turn::Second { .. } => match self.best_split(id, allowed) {
                Some(split) => self.split(id, split),
                None => self.spill(id),
            },
            _ if self.evict_for(id, allowed) => {}
            Turn::First { .. } => {
                self.queue.push((Turn::Second { price: price(self.done.pieces[id].frequency) }, Reverse(id)))
            }
            Turn::Carrier => assert!(self.evict_for(id, class & self.usable), "no instruction needs every register"),
        }
    }

    /// The other end, if the use is a copy.
    fn partner(&self, piece: &Piece, it: &Use) -> Option<Reg> {
        let Step::Inst(inst) = &self.code.lines[it.line as usize].step else { return None };
        inst.as_copy().map(|(to, from)| if to == piece.value.reg() { from } else { to })
    }

    /// The registers that would make copies to or from `piece` vanish, the most valuable first.
    fn hints(&self, piece: &Piece) -> SmallVec<[(Reg, f32); 4]> {
        let mut hints: SmallVec<[(Reg, f32); 4]> = SmallVec::new();
        for it in &piece.uses {
            let hint = self.partner(piece, it).and_then(|partner| match Value::of(partner) {
                Some(value) => self.done.piece_at(value, it.segment().from ^ 1)?.reg,
                None => Some(partner),
            });
            let (Some(hint), frequency) = (hint, self.flow.frequency_at(it.line)) else { continue };
            match hints.iter_mut().find(|(reg, _)| *reg == hint) {
                Some((_, total)) => *total += frequency,
                None => hints.push((hint, frequency)),
            }
        }
        hints.sort_by(|a, b| b.1.total_cmp(&a.1));
        hints
    }

    /// The `allowed` registers, from the one that suits `piece` best to those that the function would have to save.
    fn candidates(&self, piece: &Piece, allowed: RegSet) -> impl Iterator<Item = Reg> + use<> {
        let hinted = self.hints(piece).into_iter().map(|(reg, _)| reg).filter(move |&reg| allowed.contains(reg));
        let unsaved = allowed - RegSet::CALLER_SAVED - self.done.used;
        let all = hinted.chain(in_order_of_preference(allowed - unsaved)).chain(unsaved.iter());
        let mut seen = RegSet::EMPTY;
        all.filter(move |&reg| {
            let is_new = !seen.contains(reg);
            seen |= RegSet::of(reg);
            is_new
        })
    }

    fn free_register(&self, piece: &Piece, allowed: RegSet) -> Option<Reg> {
        let free = allowed - self.busy.anywhere_in(&piece.range);
        if free == RegSet::EMPTY { None } else { self.candidates(piece, free).next() }
    }

    /// The first use of a callee-saved register costs every call a save. A split around rare calls may cost less.
    fn occupy_thriftily(&mut self, id: PieceId, reg: Reg, allowed: RegSet) {
        let paid_for = RegSet::CALLER_SAVED | self.done.used;
        if paid_for.contains(reg) || self.done.pieces[id].is_carrier {
            return self.occupy(id, reg);
        }
        match self.best_split(id, allowed & paid_for) {
            Some(split) if split.loss < price(1.0) => self.split(id, split),
            None if self.done.pieces[id].frequency < 1.0 => self.spill(id),
            _ => self.occupy(id, reg),
        }
    }

    fn occupy(&mut self, id: PieceId, reg: Reg) {
        let Assignment { pieces, taken, used, .. } = &mut self.done;
        pieces[id].reg = Some(reg);
        *used |= RegSet::of(reg);
        for segment in &pieces[id].range.0 {
            taken[reg.index()].insert(segment.from, (segment.to, id));
            self.busy.take(reg, *segment);
        }
    }

    /// Takes the register whose heaviest holder is the lightest, if that is lighter than the piece. So no two pieces
    /// can evict each other for ever.
    fn evict_for(&mut self, id: PieceId, allowed: RegSet) -> bool {
        let piece = &self.done.pieces[id];
        let (mut best, mut bound) = (None, piece.weight);
        for reg in self.candidates(piece, allowed - self.demanded.anywhere_in(&piece.range)) {
            if let Some(victims) = self.holders_lighter_than(bound, reg, &piece.range) {
                bound = victims.iter().map(|&victim| self.done.pieces[victim].weight).fold(0.0, f32::max);
                best = Some((reg, victims));
            }
        }
        let Some((reg, victims)) = best else { return false };
        for victim in victims {
            self.done.pieces[victim].reg = None;
            for segment in &self.done.pieces[victim].range.0 {
                self.done.taken[reg.index()].remove(&segment.from);
                self.busy.release(reg, *segment);
            }
            self.enqueue(victim);
        }
        self.occupy(id, reg);
        true
    }

    /// All who have `reg` somewhere in `range`, if they are few and each weighs less than `bound`.
    fn holders_lighter_than(&self, bound: f32, reg: Reg, range: &Range) -> Option<SmallVec<[PieceId; 8]>> {
        let mut all = SmallVec::new();
        for holder in range.0.iter().flat_map(|&segment| self.done.holders(reg, segment)) {
            if self.done.pieces[holder].weight >= bound || all.len() == MOST_EVICTED_AT_ONCE {
                return None;
            }
            if !all.contains(&holder) {
                all.push(holder);
            }
        }
        Some(all)
    }

    fn best_split(&mut self, id: PieceId, allowed: RegSet) -> Option<Split> {
        let piece = &self.done.pieces[id];
        if piece.splits == MOST_SPLITS || piece.uses.len() < 2 || self.steps > STEPS_PER_LINE * self.code.lines.len() {
            return None;
        }

        Atoms::new(self.flow, &piece.range, &piece.uses).best_split(
            self.candidates(piece, allowed),
            &self.busy,
            &mut self.steps,
        )
    }

    fn split(&mut self, id: PieceId, Split { reg, inside, outside, .. }: Split) {
        let piece = &mut self.done.pieces[id];
        let (value, uses, splits) = (piece.value, std::mem::take(&mut piece.uses), piece.splits + 1);
        self.done.pieces[id] = self.new_piece(value, inside, &uses, splits);
        self.occupy(id, reg);
        if !outside.0.is_empty() {
            let rest = self.add_piece(value, outside, &uses, splits);
            if !self.done.pieces[rest].uses.is_empty() {
                self.queue.push((Turn::Second { price: price(self.done.pieces[rest].frequency) }, Reverse(rest)));
            }
        }
    }

    /// Leaves a piece in the frame. Each use takes it from there if the instruction can, and else gets a carrier.
    fn spill(&mut self, id: PieceId) {
        let value = self.done.pieces[id].value;
        for it in self.done.pieces[id].uses.clone() {
            let Step::Inst(inst) = &self.code.lines[it.line as usize].step else { continue };
            let in_memory = &mut self.done.in_memory[it.line as usize];
            if in_memory.is_none() && inst.may_be_memory(value.reg(), self.code.registers[value.index()].size) {
                *in_memory = Some(value);
            } else {
                let carrier = self.new_piece(value, Range(smallvec![it.segment()]), &[it], 0);
                let carrier = self.done.pieces.push(Piece { is_carrier: true, weight: f32::INFINITY, ..carrier });
                self.queue.push((Turn::Carrier, Reverse(carrier)));
            }
        }
    }
}
