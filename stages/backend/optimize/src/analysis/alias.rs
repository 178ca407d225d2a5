//! Alias analysis: whether two accesses to memory can touch the same bytes.
//!
//! Three things can tell them apart: different offsets from one pointer, different objects at the root of their
//! pointer arithmetic, and different types. An object whose address never *escapes*, into memory or a call or a phi,
//! cannot be reached by any pointer whose root is unknown. One that is only *lent*, to callees that keep no copy of its
//! address, can be reached by calls and by nothing else.

use rcc_ir::{Access, Argument, BinaryOp, CallId, Function, Op, Promise, SlotId, SymbolId, Value};
use rcc_source::Table;

use super::places::{Place, Reach, small_constant};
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
    Parameter(Value),
    Unknown,
}

/// Why two accesses are known to be apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Apart {
    ByAddress,
    /// Which relies on the program's having no undefined behaviour.
    ByType,
}

/// Who can get at an object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exposure {
    Private,
    Lent,
    Escaped,
}

pub struct Aliases<'a> {
    cx: &'a Context<'a>,
    roots: Table<Value, Root>,
    slots: Table<SlotId, Exposure>,
    /// Sorted.
    kept_parameters: Vec<Value>,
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
            Op::Parameter => Root::Parameter(value),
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

/// Calls `escape` on each value that is used in a way after which nobody can tell where it went. For an argument it is
/// also given the call and the position.
pub fn for_each_escape(f: &Function, mut escape: impl FnMut(Value, Option<(CallId, usize)>)) {
    for &block in &f.layout {
        for &value in f.insts_of(block) {
            match f[value].op {
                Op::Load { access: Access::Plain, .. } | Op::Compare(..) => {}
                Op::Store { value: other, access: Access::Plain, .. } => escape(other, None),
                Op::Copy { size, .. } | Op::Zero { size, .. } => escape(size, None),
                Op::Binary(_, _, distance) if derived_from(f, value).is_some() => escape(distance, None),
                Op::Call(call) => {
                    escape(f.calls[call].callee, None);
                    for (position, argument) in f.arguments[f.calls[call].arguments].iter().enumerate() {
                        let (Argument::Value(it) | Argument::Memory { address: it, .. }) = *argument;
                        escape(it, Some((call, position)));
                    }
                }
                op => f.for_each_operand(op, |operand| escape(operand, None)),
            }
        }
        f.blocks[block].terminator.operands().for_each(|operand| escape(operand, None));
    }
}

impl<'a> Aliases<'a> {
    pub fn of(f: &Function, cx: &'a Context<'a>) -> Aliases<'a> {
        let roots = roots(f, |symbol| cx.facts.resolve(symbol), |call| cx.allocates(f, call));
        let mut slots: Table<SlotId, _> = vec![Exposure::Private; f.slots.len()].into();
        let (mut kept_parameters, mut escaped_symbols) = (Vec::new(), Vec::new());
        for_each_escape(f, |value, argument| {
            let is_lent =
                || argument.is_some_and(|(call, position)| cx.effects_of_call(f, call).only_borrows(position));
            match roots[value] {
                Root::Slot(slot) if slots[slot] < Exposure::Escaped => {
                    slots[slot] = if is_lent() { Exposure::Lent } else { Exposure::Escaped }
                }
                Root::Parameter(parameter) if !is_lent() => kept_parameters.push(parameter),
                Root::Symbol(symbol) if !cx.facts[symbol].escapes => escaped_symbols.push(symbol),
                _ => {}
            }
        });
        kept_parameters.sort_unstable();
        escaped_symbols.sort_unstable();
        Aliases { cx, roots, slots, kept_parameters, escaped_symbols }
    }

    /// Whether a copy of a parameter may outlive the call.
    pub fn is_kept(&self, parameter: Value) -> bool {
        self.kept_parameters.binary_search(&parameter).is_ok()
    }

    /// Whether no call can get at the object.
    pub fn is_private(&self, root: Root) -> bool {
        matches!(root, Root::Slot(slot) if self.slots[slot] == Exposure::Private)
    }

    /// A value that is newer than the analysis must be a constant.
    pub fn root(&self, pointer: Value) -> Root {
        self.roots.get(pointer).copied().unwrap_or(Root::Unknown)
    }

    fn escapes(&self, root: Root) -> bool {
        match root {
            Root::Slot(slot) => self.slots[slot] == Exposure::Escaped,
            Root::Symbol(symbol) => {
                self.cx.facts[symbol].escapes || self.escaped_symbols.binary_search(&symbol).is_ok()
            }
            _ => true,
        }
    }

    pub fn are_all_slots_private(&self) -> bool {
        self.slots.rows().iter().all(|&it| it == Exposure::Private)
    }

    /// `None` if `reach` may include some of `place`.
    pub fn apart(&self, f: &Function, reach: &Reach, place: &Place) -> Option<Apart> {
        let root = self.root(place.base);
        let is_apart = match reach {
            Reach::Nothing => true,
            Reach::Everything => self.is_private(root),
            Reach::Place(other) if are_same(f, other.base, place.base) => {
                let is_before =
                    |a: &Place, b: &Place| a.size.is_some_and(|size| size >= 0 && a.offset + size <= b.offset);
                is_before(other, place) || is_before(place, other)
            }
            Reach::Place(other) if self.are_distinct(self.root(other.base), root) => true,
            // Where both plainly lie in one object, a program that puns gets what it asks for.
            Reach::Place(other)
                if self.root(other.base) == root && !matches!(root, Root::Parameter(_) | Root::Unknown) =>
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

    /// The same, for what a load reads, or with no `place` for all that a call may read.
    pub fn spares_reader(&self, f: &Function, write: &Reach, place: Option<&Place>) -> Option<Apart> {
        match (place, write) {
            (Some(place), _) => self.spares(f, write, place),
            (None, Reach::Place(written)) if self.is_private(self.root(written.base)) => Some(Apart::ByAddress),
            (None, _) => None,
        }
    }

    fn are_distinct(&self, a: Root, b: Root) -> bool {
        match (a, b) {
            (Root::Unknown, other) | (other, Root::Unknown) => !self.escapes(other),
            (Root::Parameter(_), other) | (other, Root::Parameter(_)) => {
                matches!(other, Root::Slot(_) | Root::Fresh(_)) || !self.escapes(other)
            }
            _ => a != b,
        }
    }
}
