//! Which slots can be split, and where to cut them: at both ends of each access.

use rcc_ir::{Access, BinaryOp, Function, Op, SlotId, SlotKind, Type, Value};
use rcc_source::{Groups, Table};

use crate::analysis::places::small_constant;

/// A set of offsets is the bits of a `u128`.
const LARGEST: u64 = 127;
/// A copy to or from memory takes a move for each piece, where it took one for every eight bytes.
const MOST_PIECES: usize = 24;

/// The bytes of a slot from `start` up to `end`.
#[derive(Clone, Copy)]
pub struct Part {
    pub slot: SlotId,
    pub start: u32,
    pub end: u32,
}

/// The slot that `pointer` lies at a fixed offset in.
fn slot_at(f: &Function, pointer: Value) -> Option<(SlotId, i64)> {
    match f[pointer].op {
        Op::SlotAddress(slot) => Some((slot, 0)),
        Op::Binary(BinaryOp::Add, base, offset) if let Op::SlotAddress(slot) = f[base].op => {
            Some((slot, small_constant(f, offset)?))
        }
        _ => None,
    }
}

/// `None` unless all the bytes lie within one small slot.
pub fn part_at(f: &Function, pointer: Value, offset: i32, size: i64) -> Option<Part> {
    let (slot, start) = slot_at(f, pointer)?;
    let start = u32::try_from(start + i64::from(offset)).ok()?;
    let end = start.checked_add(size.try_into().ok()?)?;
    (u64::from(end) <= f.slots[slot].size && f.slots[slot].size <= LARGEST).then_some(Part { slot, start, end })
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cuts {
    at: u128,
    /// Where accesses of `F32` start, and of `F64`.
    floats: [u128; 2],
    /// The bytes that something accesses.
    touched: u128,
}

#[derive(Clone, Copy, Default)]
struct Survey {
    cuts: Cuts,
    must_stay: bool,
    /// The type of the accesses that are of the whole slot.
    whole: Option<Type>,
    /// Some access is not of the whole slot in that type, so `ssa` alone would not do.
    is_irregular: bool,
}

fn bytes(part: Part) -> u128 {
    (1 << part.end) - (1 << part.start)
}

/// Each slot that is worth splitting, with the offsets and types of its pieces.
pub fn plan(f: &Function) -> Vec<(SlotId, Vec<(u32, Type)>)> {
    let mut surveyor = Surveyor { f, slots: vec![Survey::default(); f.slots.len()].into(), copies: Vec::new() };
    for &block in &f.layout {
        f.insts_of(block).iter().for_each(|&value| surveyor.look_at(value));
        f.blocks[block].terminator.operands().for_each(|operand| surveyor.keep(operand));
    }
    surveyor.match_across_copies();
    let is_wanted = |&(id, it): &(SlotId, &Survey)| {
        !it.must_stay && it.cuts.touched != 0 && (it.is_irregular || f.slots[id].kind == SlotKind::Incoming)
    };
    let plans = surveyor.slots.iter().filter(is_wanted).map(|(id, survey)| (id, pieces(survey.cuts)));
    plans.filter(|(_, pieces)| pieces.len() <= MOST_PIECES).collect()
}

struct Surveyor<'a> {
    f: &'a Function,
    slots: Table<SlotId, Survey>,
    /// The two sides of each copy between slots, both ways round.
    copies: Vec<(SlotId, (Part, Part))>,
}

impl Surveyor<'_> {
    fn look_at(&mut self, value: Value) {
        let f = self.f;
        match f[value].op {
            Op::Load { base, offset, access: Access::Plain } => self.access(base, offset, f.type_of(value)),
            Op::Store { base, offset, value, access: Access::Plain } => {
                self.access(base, offset, f.type_of(value));
                self.keep(value);
            }
            Op::Zero { to, size } if let Some(size) = f.constant(size) => _ = self.block(to, size),
            Op::Copy { to, from, size } if let Some(size) = f.constant(size) => {
                if let (Some(a), Some(b)) = (self.block(to, size), self.block(from, size)) {
                    self.copies.extend([(a.slot, (a, b)), (b.slot, (b, a))]);
                }
            }
            _ if slot_at(f, value).is_some() => {}
            op => f.for_each_operand(op, |operand| self.keep(operand)),
        }
    }

    fn keep(&mut self, pointer: Value) {
        if let Some((slot, _)) = slot_at(self.f, pointer) {
            self.slots[slot].must_stay = true;
        }
    }

    fn cut_around(&mut self, pointer: Value, offset: i32, size: i64) -> Option<Part> {
        let Some(part) = part_at(self.f, pointer, offset, size) else {
            self.keep(pointer);
            return None;
        };
        let cuts = &mut self.slots[part.slot].cuts;
        cuts.at |= 1 << part.start | 1 << part.end;
        cuts.touched |= bytes(part);
        Some(part)
    }

    fn access(&mut self, base: Value, offset: i32, ty: Type) {
        let Some(part) = self.cut_around(base, offset, ty.size().into()) else { return };
        let survey = &mut self.slots[part.slot];
        let is_direct = offset == 0 && matches!(self.f[base].op, Op::SlotAddress(_));
        survey.is_irregular |= !is_direct || *survey.whole.get_or_insert(ty) != ty;
        match ty {
            Type::F32 | Type::F64 => survey.cuts.floats[usize::from(ty == Type::F64)] |= 1 << part.start,
            Type::F80 | Type::F128 | Type::V128 => survey.must_stay = true,
            _ => {}
        }
    }

    fn block(&mut self, pointer: Value, size: i64) -> Option<Part> {
        self.cut_around(pointer, 0, size).inspect(|part| self.slots[part.slot].is_irregular = true)
    }

    /// Spreads cuts from each side of a copy to the other, until both are cut alike. Cuts are only ever added, and a
    /// slot has room for few.
    fn match_across_copies(&mut self) {
        let copies = Groups::new(self.slots.len(), &self.copies);
        let mut waiting: Vec<SlotId> = self.copies.iter().map(|&(slot, _)| slot).collect();
        let mut is_rounding = false;
        while let Some(slot) = waiting.pop().or_else(|| {
            // Only now is it clear which stretches are left too long or of an odd size.
            waiting.extend(self.copies.iter().map(|&(slot, _)| slot).filter(|_| !is_rounding));
            is_rounding = true;
            waiting.pop()
        }) {
            if is_rounding {
                let cuts = &mut self.slots[slot].cuts;
                cuts.at = pieces(*cuts).iter().fold(cuts.at, |at, (offset, _)| at | 1 << offset);
            }
            for &(from, to) in copies.of(slot) {
                let (source, old) = (self.slots[slot].cuts, self.slots[to.slot].cuts);
                let moved = |set: u128| (set & bytes(from)) >> from.start << to.start;
                let floats = [0, 1].map(|kind| old.floats[kind] | moved(source.floats[kind]));
                self.slots[to.slot].cuts = Cuts { at: old.at | moved(source.at), floats, ..old };
                waiting.extend((self.slots[to.slot].cuts != old).then_some(to.slot));
            }
        }
    }
}

/// Covers the bytes that are touched with pieces of 8, 4, 2 and 1 that cross no cut.
fn pieces(cuts: Cuts) -> Vec<(u32, Type)> {
    let (mut pieces, mut rest) = (Vec::new(), cuts.touched);
    while rest != 0 {
        let offset = rest.trailing_zeros();
        let size = 1 << ((cuts.at >> (offset + 1)).trailing_zeros() + 1).min(8).ilog2();
        let ty = match size {
            4 if cuts.floats[0] >> offset & 1 != 0 => Type::F32,
            8 if cuts.floats[1] >> offset & 1 != 0 => Type::F64,
            _ => Type::integer(size).expect("the size is a power of two"),
        };
        pieces.push((offset, ty));
        rest &= !0 << (u64::from(offset) + size);
    }
    pieces
}
