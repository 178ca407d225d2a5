//! The bytes that an instruction reads or writes.

use rcc_ir::{Access, BinaryOp, Data, Definition, Function, Op, Promise, Type, Value};

use super::are_same;
use crate::context::Context;

/// Bytes that an instruction reads or writes.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub base: Value,
    pub offset: i64,
    /// `None` if it is not a constant.
    pub size: Option<i64>,
    /// What the object there is promised to hold.
    pub holds: Option<(Promise, Type)>,
}

impl Place {
    /// That of a load or a store.
    pub fn accessed_by(f: &Function, access: Value) -> Option<Place> {
        let (base, offset, ty) = match f[access].op {
            Op::Load { base, offset, .. } => (base, offset, f.type_of(access)),
            Op::Store { base, offset, value, .. } => (base, offset, f.type_of(value)),
            _ => return None,
        };
        let holds = Some((f[access].promise, ty)).filter(|&(promise, _)| promise != Promise::None);
        let place = Place::at(f, base, Some(if ty == Type::F80 { 10 } else { ty.size().into() }));
        Some(Place { offset: place.offset + i64::from(offset), holds, ..place })
    }

    pub fn at(f: &Function, pointer: Value, size: Option<i64>) -> Place {
        let (base, offset) = match f[pointer].op {
            Op::Binary(BinaryOp::Add, base, offset) if let Some(offset) = small_constant(f, offset) => (base, offset),
            _ => (pointer, 0),
        };
        Place { base, offset, size, holds: None }
    }

    /// Whether every byte of `other` is one of this place's.
    pub fn covers(&self, f: &Function, other: &Place) -> bool {
        let (Some(size), Some(other_size)) = (self.size, other.size) else { return false };
        are_same(f, self.base, other.base)
            && self.offset <= other.offset
            && other.offset + other_size <= self.offset + size
    }
}

/// Sums of a few of these cannot overflow.
pub fn small_constant(f: &Function, value: Value) -> Option<i64> {
    f.constant(value).filter(|&number| i32::try_from(number).is_ok())
}

/// What an instruction may write, or read.
#[derive(Clone, Copy, Debug)]
pub enum Reach {
    Nothing,
    Place(Place),
    /// All but the private slots.
    Everything,
}

pub fn written_by(f: &Function, cx: &Context, value: Value) -> Reach {
    match f[value].op {
        Op::Store { access: Access::Plain | Access::Volatile, .. } => {
            Place::accessed_by(f, value).map_or(Reach::Everything, Reach::Place)
        }
        Op::Copy { to, size, .. } | Op::Zero { to, size } => Reach::Place(Place::at(f, to, small_constant(f, size))),
        Op::Load { access: Access::Volatile, .. } => Reach::Nothing,
        Op::Call(call) if !cx.effects_of_call(f, call).writes => Reach::Nothing,
        // After an atomic operation, the writes of other threads may show.
        op if op.has_effect() => Reach::Everything,
        _ => Reach::Nothing,
    }
}

pub fn read_by(f: &Function, value: Value) -> Reach {
    match f[value].op {
        Op::Load { access: Access::Plain, .. } => Place::accessed_by(f, value).map_or(Reach::Everything, Reach::Place),
        Op::Copy { from, size, .. } => Reach::Place(Place::at(f, from, small_constant(f, size))),
        Op::Store { access: Access::Plain, .. } | Op::Zero { .. } => Reach::Nothing,
        op if op.has_effect() => Reach::Everything,
        _ => Reach::Nothing,
    }
}

/// The object that `pointer + offset` lies in and the position there, if the object never changes.
pub fn constant_at<'a>(f: &Function, cx: &Context<'a>, pointer: Value, offset: i32) -> Option<(&'a Data, u64)> {
    let place = Place::at(f, pointer, None);
    let Op::SymbolAddress(symbol) = f[place.base].op else { return None };
    let Definition::Data(data) = &cx.facts.module[symbol.id].definition else { return None };
    let start = u64::try_from(place.offset + i64::from(offset)).ok()?;
    (cx.facts[symbol.id].is_constant && start < data.size).then_some((data, start))
}
