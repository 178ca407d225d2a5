//! Counters, which go up by a constant in each round of a loop, and the tests that end a loop by one.

use rcc_ir::Signedness::Signed;
use rcc_ir::{BinaryOp, BlockId, Condition, Function, Op, Terminator, Type, Value};

use super::input_from;
use super::loops::{LoopId, Loops};

#[derive(Clone, Copy)]
pub struct Counter {
    pub phi: Value,
    pub start: Value,
    pub step: i64,
    /// `phi + step`
    pub next: Value,
}

/// `x` and `c` such that `value` is `x + c`.
pub fn with_offset(f: &Function, value: Value) -> (Value, i64) {
    match f[value].op {
        Op::Binary(BinaryOp::Add, base, offset) if let Some(offset) = f.constant(offset) => (base, offset),
        _ => (value, 0),
    }
}

/// The `int` of which `value` is the sign extension to 64 bits, as an index must have before it is added to an address.
pub fn extended_int(f: &Function, value: Value) -> Option<Value> {
    match f[value].op {
        Op::Convert(Signed, narrow) if (f[narrow].ty, f[value].ty) == (Some(Type::I32), Some(Type::I64)) => {
            Some(narrow)
        }
        _ => None,
    }
}

impl Counter {
    /// The loop must have a preheader and one latch.
    pub fn of(f: &Function, loops: &Loops, id: LoopId, phi: Value) -> Option<Counter> {
        let (preheader, latch) = (loops.preheader(f, id)?, loops.only_latch(id)?);
        let is_own =
            matches!(*f.inputs_of(phi), [a, b] if [a.0, b.0] == [preheader, latch] || [b.0, a.0] == [preheader, latch]);
        let next = is_own.then(|| input_from(f, phi, latch))?;
        let (base, step) = with_offset(f, next);
        (base == phi && step != 0).then(|| Counter { phi, start: input_from(f, phi, preheader), step, next })
    }
}

/// The loop goes on while `counter + offset` stands in this relation to `limit`, which may change from round to round.
#[derive(Clone, Copy)]
pub struct Test {
    pub counter: Counter,
    pub offset: i64,
    pub stays_while: Condition,
    /// `None` for zero.
    pub limit: Option<Value>,
}

impl Test {
    /// The one that ends `block`, if each round makes it.
    pub fn of(f: &Function, loops: &Loops, id: LoopId, block: BlockId) -> Option<Test> {
        let Terminator::Branch { condition, then, otherwise } = f.blocks[block].terminator else { return None };
        let stays = loops.contains(id, then);
        if stays == loops.contains(id, otherwise) || !loops.dominance.dominates(block, loops.only_latch(id)?) {
            return None;
        }
        let test = |condition: Condition, tested, limit| {
            let (phi, offset) = with_offset(f, tested);
            let counter = Counter::of(f, loops, id, phi)?;
            Some(Test { counter, offset, stays_while: if stays { condition } else { condition.opposite() }, limit })
        };
        match f[condition].op {
            Op::Compare(order, a, b) => test(order, a, Some(b)).or_else(|| test(order.swapped(), b, Some(a))),
            _ => test(Condition::NotEqual, condition, None),
        }
    }
}
