//! Alias analysis: whether two accesses to memory can touch the same bytes.
//!
//! Three things can tell them apart: different offsets from one pointer, different objects at the root of their
//! pointer arithmetic, and different types. An object whose address never *escapes*, into memory or a call or a phi,
//! cannot be reached by any pointer whose root is unknown.

use rcc_ir::{Access, Argument, BinaryOp, Function, Op, Promise, SlotId, SymbolId, Type, Value};
use rcc_source::Table;

use super::{are_same, for_values, instructions};
use crate::context::Context;

/// The object that a pointer points into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Root {
    Slot(SlotId),
    Symbol(SymbolId),
    /// What this call to `malloc` or its like gave.
    Fresh(Value),
    /// Something that existed before this call of the function.
    Parameter,
    Unknown,
}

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
    /// All but the slots that do not escape.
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

/// Why two accesses are known to be apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Apart {
    ByAddress,
    /// Which relies on the program's having no undefined behaviour.
    ByType,
}

pub struct Aliases<'a> {
    cx: &'a Context<'a>,
    roots: Table<Value, Root>,
    escaped_slots: Table<SlotId, bool>,
    /// Sorted.
    escaped_symbols: Vec<SymbolId>,
}

/// The root of each value. The layout must list each block after those that dominate it.
pub fn roots(
    f: &Function,
    resolve: impl Fn(SymbolId) -> SymbolId,
    is_fresh: impl Fn(Value) -> bool,
) -> Table<Value, Root> {
    let mut roots = for_values(f, Root::Unknown);
    for (value, inst) in f.insts.iter() {
        match inst.op {
            Op::SlotAddress(slot) => roots[value] = Root::Slot(slot),
            Op::SymbolAddress(symbol) => roots[value] = Root::Symbol(resolve(symbol.id)),
            _ => {}
        }
    }
    for value in instructions(f) {
        roots[value] = match f[value].op {
            Op::Parameter => Root::Parameter,
            Op::Call(_) if is_fresh(value) => Root::Fresh(value),
            _ => derived_from(f, value).map_or(Root::Unknown, |pointer| roots[pointer]),
        };
    }
    roots
}

/// The pointer into the same object that `value` is computed from.
fn derived_from(f: &Function, value: Value) -> Option<Value> {
    let Op::Binary(BinaryOp::Add | BinaryOp::Sub, pointer, distance) = f[value].op else { return None };
    (f[value].promise == Promise::SameObject || small_constant(f, distance).is_some()).then_some(pointer)
}

/// Calls `escape` on each value that is used in a way after which nobody can tell where it went.
pub fn for_each_escape(f: &Function, mut escape: impl FnMut(Value)) {
    for &block in &f.layout {
        for &value in f.insts_of(block) {
            match f[value].op {
                Op::Load { access: Access::Plain, .. } | Op::Compare(..) => {}
                Op::Store { value: other, access: Access::Plain, .. } => escape(other),
                Op::Copy { size, .. } | Op::Zero { size, .. } => escape(size),
                Op::Binary(_, _, distance) if derived_from(f, value).is_some() => escape(distance),
                Op::Call(call) => {
                    escape(f.calls[call].callee);
                    for &(Argument::Value(it) | Argument::Memory { address: it, .. }) in
                        &f.arguments[f.calls[call].arguments]
                    {
                        escape(it);
                    }
                }
                op => f.for_each_operand(op, &mut escape),
            }
        }
        f.blocks[block].terminator.operands().for_each(&mut escape);
    }
}

impl<'a> Aliases<'a> {
    pub fn of(f: &Function, cx: &'a Context<'a>) -> Aliases<'a> {
        let roots = roots(f, |symbol| cx.facts.resolve(symbol), |call| cx.allocates(f, call));
        let (mut escaped_slots, mut escaped_symbols): (Table<_, _>, _) =
            (vec![false; f.slots.len()].into(), Vec::new());
        for_each_escape(f, |value| match roots[value] {
            Root::Slot(slot) => escaped_slots[slot] = true,
            Root::Symbol(symbol) if !cx.facts[symbol].escapes => escaped_symbols.push(symbol),
            _ => {}
        });
        escaped_symbols.sort_unstable();
        Aliases { cx, roots, escaped_slots, escaped_symbols }
    }

    /// A value that is newer than the analysis must be a constant.
    pub fn root(&self, pointer: Value) -> Root {
        self.roots.get(pointer).copied().unwrap_or(Root::Unknown)
    }

    pub fn escapes(&self, root: Root) -> bool {
        match root {
            Root::Slot(slot) => self.escaped_slots[slot],
            Root::Symbol(symbol) => {
                self.cx.facts[symbol].escapes || self.escaped_symbols.binary_search(&symbol).is_ok()
            }
            _ => true,
        }
    }

    pub fn some_slot_escapes(&self) -> bool {
        self.escaped_slots.rows().contains(&true)
    }

    /// `None` if `reach` may include some of `place`.
    pub fn apart(&self, f: &Function, reach: &Reach, place: &Place) -> Option<Apart> {
        let root = self.root(place.base);
        let is_apart = match reach {
            Reach::Nothing => true,
            Reach::Everything => matches!(root, Root::Slot(_)) && !self.escapes(root),
            Reach::Place(other) if are_same(f, other.base, place.base) => {
                let is_before =
                    |a: &Place, b: &Place| a.size.is_some_and(|size| size >= 0 && a.offset + size <= b.offset);
                is_before(other, place) || is_before(place, other)
            }
            Reach::Place(other) if self.are_distinct(self.root(other.base), root) => true,
            // Where both plainly lie in one object, a program that puns gets what it asks for.
            Reach::Place(other)
                if self.root(other.base) == root && !matches!(root, Root::Parameter | Root::Unknown) =>
            {
                false
            }
            Reach::Place(other) => return other.holds.zip(place.holds).filter(|(a, b)| a != b).map(|_| Apart::ByType),
        };
        is_apart.then_some(Apart::ByAddress)
    }

    /// The same, for a write, which also cannot change a constant.
    pub fn spares(&self, f: &Function, write: &Reach, place: &Place) -> Option<Apart> {
        match self.root(place.base) {
            Root::Symbol(symbol) if self.cx.facts[symbol].is_constant => Some(Apart::ByAddress),
            _ => self.apart(f, write, place),
        }
    }

    fn are_distinct(&self, a: Root, b: Root) -> bool {
        match (a, b) {
            (Root::Unknown, other) | (other, Root::Unknown) => !self.escapes(other),
            (Root::Parameter, other) | (other, Root::Parameter) => {
                matches!(other, Root::Slot(_) | Root::Fresh(_)) || !self.escapes(other)
            }
            _ => a != b,
        }
    }
}
