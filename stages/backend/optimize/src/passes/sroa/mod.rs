//! Scalar replacement of aggregates: a small structure or array that is only accessed at fixed offsets is split into
//! one slot for each piece, which `ssa` can then promote.
//!
//! An access that spans several pieces, as when two `int`s travel in one register, joins or parts them by shifts. A copy
//! of the whole becomes a load and a store for each piece.

mod choices;
mod cuts;

use rcc_ir::Signedness::Unsigned;
use rcc_ir::{BinaryOp, Function, Op, Slot, SlotId, SlotKind, Type, Value};
use rcc_source::{List, Pool, Table};
use rcc_view::counted;

use crate::context::{Context, Subject};
use crate::edit::{Code, Replacements, add_slot, rewrite_each};
use cuts::{Part, part_at};

#[derive(Clone, Copy)]
struct Piece {
    offset: u32,
    ty: Type,
    address: Value,
}

struct Splitter {
    of_slot: Table<SlotId, Option<List<Piece>>>,
    pieces: Pool<Piece>,
}

pub fn run(f: &mut Function, cx: &Context) {
    choices::load_before_choosing(f, cx);
    let plans = cuts::plan(f);
    if plans.is_empty() {
        return;
    }
    let mut splitter = Splitter { of_slot: vec![None; f.slots.len()].into(), pieces: Pool::default() };
    let (mut arrivals, mut replacements) = (Code::default(), Replacements::default());
    for (id, pieces) in plans {
        f.slots[id].origin = None;
        let slot = f.slots[id];
        let reason =
            format_args!("it is only accessed at fixed offsets, so it becomes {}", counted(pieces.len(), "slot"));
        cx.because(Subject::Slot(id), reason);
        let piece = |(offset, ty): (u32, Type)| {
            let address = add_slot(f, Slot { size: ty.size().into(), align: ty.size(), kind: SlotKind::Local, ..slot });
            if slot.kind == SlotKind::Incoming {
                arrivals.span = slot.span;
                let whole = f.add_inst(Op::SlotAddress(id), Some(Type::POINTER), slot.span);
                let value = arrivals.load(f, ty, whole, offset as i32);
                arrivals.store(f, address, 0, value);
            }
            Piece { offset, ty, address }
        };
        splitter.of_slot[id] = Some(splitter.pieces.add(pieces.into_iter().map(piece)));
    }
    rewrite_each(f, |f, code, value| splitter.rewrite(f, code, value, &mut replacements));
    arrivals.insts.extend(f.insts_of(Function::ENTRY));
    arrivals.finish(f, Function::ENTRY);
    replacements.apply(f);
}

impl Splitter {
    /// The pieces in the `size` bytes at `pointer + offset`, with offsets from there, if that is in a slot that is split.
    fn pieces_at(&self, f: &Function, pointer: Value, offset: i32, size: i64) -> Option<Vec<Piece>> {
        let Part { slot, start, end } = part_at(f, pointer, offset, size)?;
        let within = self.pieces[(*self.of_slot.get(slot)?)?].iter().filter(|it| (start..end).contains(&it.offset));
        Some(within.map(|piece| Piece { offset: piece.offset - start, ..*piece }).collect())
    }

    fn rewrite(&self, f: &mut Function, code: &mut Code, value: Value, replacements: &mut Replacements) {
        let at = |f: &Function, pointer, size| self.pieces_at(f, pointer, 0, f.constant(size)?);
        match f[value].op {
            Op::Load { base, offset, .. }
                if let Some(pieces) = self.pieces_at(f, base, offset, f.type_of(value).size().into()) =>
            {
                replacements.set(value, join(f, code, &pieces, f.type_of(value)))
            }
            Op::Store { base, offset, value, .. }
                if let Some(pieces) = self.pieces_at(f, base, offset, f.type_of(value).size().into()) =>
            {
                part(f, code, &pieces, value)
            }
            Op::Zero { to, size } if let Some(pieces) = at(f, to, size) => {
                for piece in pieces {
                    let zero = f.add_constant(piece.ty, 0);
                    code.store(f, piece.address, 0, zero);
                }
            }
            Op::Copy { to, from, size } => match (at(f, to, size), at(f, from, size)) {
                (None, None) => code.insts.push(value),
                (targets, sources) => {
                    copy(f, code, Side { pointer: to, pieces: targets }, Side { pointer: from, pieces: sources })
                }
            },
            _ => code.insts.push(value),
        }
    }
}

/// What a copy reads or writes.
struct Side {
    pointer: Value,
    /// `None` if it is not split.
    pieces: Option<Vec<Piece>>,
}

/// Where both sides are split, they have been cut alike.
fn copy(f: &mut Function, code: &mut Code, to: Side, from: Side) {
    let model = to.pieces.as_ref().or(from.pieces.as_ref()).map_or(&[][..], Vec::as_slice);
    let place = |Side { pointer, pieces }: &Side, index: usize| match pieces {
        Some(pieces) => (pieces[index].address, 0, pieces[index].ty),
        None => (*pointer, model[index].offset as i32, model[index].ty),
    };
    for index in 0..model.len() {
        let ((target, target_offset, ty), (source, offset, loaded_type)) = (place(&to, index), place(&from, index));
        let loaded = code.load(f, loaded_type, source, offset);
        let value = reinterpret(f, code, loaded, ty);
        code.store(f, target, target_offset, value);
    }
}

/// The low bits of `value` as a `ty`, or all its bits with zeros above.
fn reinterpret(f: &mut Function, code: &mut Code, value: Value, ty: Type) -> Value {
    let from = f.type_of(value);
    match (from.is_float(), ty.is_float()) {
        _ if from == ty => value,
        (false, false) => code.emit(f, Op::Convert(Unsigned, value), ty),
        (true, _) => {
            let bits = code.emit(f, Op::Bitcast(value), bits_type(from));
            reinterpret(f, code, bits, ty)
        }
        (false, true) => {
            let bits = reinterpret(f, code, value, bits_type(ty));
            code.emit(f, Op::Bitcast(bits), ty)
        }
    }
}

fn bits_type(ty: Type) -> Type {
    Type::integer(ty.size().into()).expect("each type has the size of an integer")
}

fn shifted(f: &mut Function, code: &mut Code, op: BinaryOp, value: Value, bytes: u32) -> Value {
    if bytes == 0 {
        return value;
    }
    let count = f.add_constant(Type::I32, 8 * i64::from(bytes));
    code.emit(f, Op::Binary(op, value, count), f.type_of(value))
}

fn join(f: &mut Function, code: &mut Code, pieces: &[Piece], ty: Type) -> Value {
    let (wide, mut joined) = (if pieces.len() == 1 { ty } else { bits_type(ty) }, None);
    for piece in pieces {
        let loaded = code.load(f, piece.ty, piece.address, 0);
        let widened = reinterpret(f, code, loaded, wide);
        let placed = shifted(f, code, BinaryOp::ShiftLeft, widened, piece.offset);
        joined = Some(joined.map_or(placed, |low| code.emit(f, Op::Binary(BinaryOp::Or, low, placed), wide)));
    }
    reinterpret(f, code, joined.expect("an access covers some piece"), ty)
}

fn part(f: &mut Function, code: &mut Code, pieces: &[Piece], value: Value) {
    let whole = if pieces.len() == 1 { value } else { reinterpret(f, code, value, bits_type(f.type_of(value))) };
    for piece in pieces {
        let lowered = shifted(f, code, BinaryOp::UnsignedShiftRight, whole, piece.offset);
        let value = reinterpret(f, code, lowered, piece.ty);
        code.store(f, piece.address, 0, value);
    }
}
