//! Induction variables: values that go up by the same step in every round of a loop.
//!
//! An `int` counter that indexes an array must be widened in every round, so it becomes a 64-bit counter. An address
//! such as `p + (i * n + k) * 8` becomes a counter of its own, and an addition takes the place of its multiplications.

use rcc_ir::Signedness::Signed;
use rcc_ir::{BinaryOp, BlockId, Function, Op, Promise, Type, UnaryOp, Value};
use rcc_source::{List, Table};

use crate::analysis::counters::extended_int;
use crate::analysis::loops::{LoopId, Loops, has_loop};
use crate::analysis::{homes, input_from};
use crate::context::{Context, RELIES_ON_UNDEFINED, Subject};
use crate::edit::{Code, Replacements, demote, graph};

/// Each new counter takes a register.
const MOST_NEW_COUNTERS: usize = 6;
/// A loop with more has most of them in the frame anyway.
const MOST_WIDENED_COUNTERS: usize = 16;
const DEEPEST_EXPRESSION: u8 = 8;

/// A value that is `start + step * round`. Both are `I64`s that are known before the loop.
#[derive(Clone, Copy)]
struct Progression {
    start: Value,
    /// `None` for zero.
    step: Option<Value>,
}

/// A phi that grows by a `step` which is the same in every round, though it need not be a constant.
#[derive(Clone, Copy)]
struct Recurrence {
    start: Value,
    step: Value,
    /// `phi + step`
    next: Value,
}

struct Reducer<'a> {
    cx: &'a Context<'a>,
    loops: &'a Loops,
    id: LoopId,
    preheader: BlockId,
    latch: BlockId,
    homes: &'a mut Table<Value, Option<BlockId>>,
    /// What is to run before the loop.
    setup: Code,
    phis: Vec<Value>,
    increments: Vec<(BlockId, Value)>,
}

pub fn run(f: &mut Function, cx: &Context) {
    if !has_loop(f) {
        return;
    }
    let (loops, mut replacements) = (graph::add_preheaders(f), Replacements::default());
    let (mut homes, mut additions) = (homes(f), Vec::new());
    for id in loops.ids() {
        let (Some(preheader), Some(latch)) = (loops.preheader(f, id), loops.only_latch(id)) else { continue };
        let (setup, phis, increments) = Default::default();
        let mut reducer =
            Reducer { cx, loops: &loops, id, preheader, latch, homes: &mut homes, setup, phis, increments };
        if loops.all[id].is_innermost {
            reducer.reduce_addresses(f, &mut replacements);
        }
        reducer.widen_counters(f, &mut replacements);
        let Reducer { mut setup, mut phis, mut increments, .. } = reducer;
        setup.append_to(f, preheader);
        additions.append(&mut increments);
        let header = loops.all[id].header;
        phis.extend(f.insts_of(header));
        f.set_insts(header, phis);
    }
    demote::add_at_bottoms(f, &additions);
    replacements.apply(f);
}

impl Reducer<'_> {
    fn is_invariant(&self, value: Value) -> bool {
        self.homes.get(value).copied().flatten().is_none_or(|home| !self.loops.contains(self.id, home))
    }

    /// A narrow counter must not overflow.
    fn as_counter(&self, f: &Function, phi: Value) -> Option<Recurrence> {
        let is_own =
            matches!(f[phi].op, Op::Phi(_)) && self.homes.get(phi) == Some(&Some(self.loops.all[self.id].header));
        let next = is_own.then(|| input_from(f, phi, self.latch))?;
        let step = match f[next].op {
            Op::Binary(BinaryOp::Add, a, step) | Op::Binary(BinaryOp::Add, step, a) if a == phi => step,
            _ => return None,
        };
        (self.is_invariant(step) && is_exact(f, next)).then(|| Recurrence {
            start: input_from(f, phi, self.preheader),
            step,
            next,
        })
    }

    /// How many multiplications and additions of the loop `value` takes, if it is a progression. A narrow value stands
    /// for its extension.
    fn cost(&self, f: &Function, value: Value, depth: u8) -> Option<u32> {
        let of = |operand| self.cost(f, operand, depth.checked_sub(1)?);
        match f[value].op {
            _ if self.is_invariant(value) => Some(0),
            Op::Phi(_) => self.as_counter(f, value).map(|_| 0),
            Op::Convert(..) => extended_int(f, value).and_then(of),
            Op::Binary(op, a, b) if is_exact(f, value) => match (op, f.constant(b)) {
                (BinaryOp::Add | BinaryOp::Sub, _) => Some(of(a)? + of(b)? + 1),
                (BinaryOp::ShiftLeft, Some(count @ 0..31)) => Some(of(a)? + u32::from(count > 3 || of(a)? > 0)),
                (BinaryOp::Mul, _) if self.is_invariant(a) || self.is_invariant(b) => Some(of(a)? + of(b)? + 2),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether a value that has a [`cost`](Reducer::cost) is partly worked out in 32 bits, where it must not overflow.
    fn has_narrow_part(&self, f: &Function, value: Value) -> bool {
        match f[value].op {
            _ if self.is_invariant(value) => false,
            Op::Binary(_, a, b) => self.has_narrow_part(f, a) || self.has_narrow_part(f, b),
            op => matches!(op, Op::Convert(..)),
        }
    }

    /// Emits the code for the start and the step of a value that has a [`cost`](Reducer::cost).
    fn progression(&mut self, f: &mut Function, value: Value) -> Progression {
        if self.is_invariant(value) {
            return Progression { start: self.widened(f, value), step: None };
        }
        if let Some(Recurrence { start, step, .. }) = self.as_counter(f, value) {
            return Progression { start: self.widened(f, start), step: Some(self.widened(f, step)) };
        }
        let (op, a, b) = match f[value].op {
            Op::Binary(op, a, b) => (op, self.progression(f, a), self.progression(f, b)),
            Op::Convert(_, narrow) => return self.progression(f, narrow),
            op => unreachable!("{op:?} has no cost"),
        };
        let mut apply = |left, right| self.setup.emit(f, Op::Binary(op, left, right), Type::I64);
        let step = match (op, a.step, b.step) {
            (BinaryOp::Add | BinaryOp::Sub, Some(a), Some(b)) => Some(apply(a, b)),
            (BinaryOp::Add | BinaryOp::Sub, step, None) | (BinaryOp::Add, None, step) => step,
            (BinaryOp::Sub, None, Some(step)) => Some(self.setup.emit(f, Op::Unary(UnaryOp::Negate, step), Type::I64)),
            (_, Some(step), _) => Some(apply(step, b.start)),
            (_, None, step) => step.map(|step| apply(step, a.start)),
        };
        Progression { start: self.setup.emit(f, Op::Binary(op, a.start, b.start), Type::I64), step }
    }

    fn widened(&mut self, f: &mut Function, value: Value) -> Value {
        self.setup.resize(f, value, Type::I64, Signed)
    }

    /// A new phi, and its next value, which stands in no block yet.
    fn add_counter(&mut self, f: &mut Function, start: Value, step: Value) -> (Value, Value) {
        let phi = f.add_inst(Op::Phi(List::EMPTY), Some(Type::I64), self.setup.span);
        let next = f.add_inst(Op::Binary(BinaryOp::Add, phi, step), Some(Type::I64), self.setup.span);
        f.set_phi_inputs(phi, [(self.preheader, start), (self.latch, next)]);
        self.phis.push(phi);
        (phi, next)
    }

    fn reduce_addresses(&mut self, f: &mut Function, replacements: &mut Replacements) {
        let blocks =
            self.loops.blocks(self.id).iter().filter(|&&block| self.loops.dominance.dominates(block, self.latch));
        let base = |&access: &Value| {
            if let Op::Load { base, .. } | Op::Store { base, .. } = f[access].op { Some(base) } else { None }
        };
        let addresses: Vec<Value> = blocks.flat_map(|&block| f.insts_of(block)).filter_map(base).collect();
        for address in addresses {
            // One addition is free, as part of the access.
            let is_dear = self.cost(f, address, DEEPEST_EXPRESSION).is_some_and(|cost| cost > 1);
            if !is_dear || replacements.contains(address) || self.phis.len() == MOST_NEW_COUNTERS {
                continue;
            }
            self.setup.span = f[address].span;
            if let Progression { start, step: Some(step) } = self.progression(f, address) {
                let (subject, reason) = (Subject::Value(address), "it grows by the same step in every round");
                if self.has_narrow_part(f, address) {
                    self.cx.because(subject, format_args!("{reason}, since signed overflow {RELIES_ON_UNDEFINED}"));
                } else {
                    self.cx.because(subject, format_args!("{reason}, so an addition will do"));
                }
                let (phi, next) = self.add_counter(f, start, step);
                self.increments.push((self.latch, next));
                replacements.set(address, phi);
            }
        }
    }

    /// The narrow counter becomes the low half of the wide one, which costs nothing.
    fn widen_counters(&mut self, f: &mut Function, replacements: &mut Replacements) {
        let insts = self.loops.blocks(self.id).iter().flat_map(|&block| f.insts_of(block));
        let extension = |&it: &Value| Some((extended_int(f, it)?, it));
        let mut extensions: Vec<(Value, Value)> = insts.filter_map(extension).collect();
        extensions.sort_unstable();
        let of = |narrow| {
            extensions[extensions.partition_point(|it| it.0 < narrow)..].iter().take_while(move |it| it.0 == narrow)
        };
        let extended_counter = |&phi: &Value| {
            Some((phi, self.as_counter(f, phi).filter(|it| of(phi).chain(of(it.next)).next().is_some())?))
        };
        let counters = f.phis_of(self.loops.all[self.id].header).iter().filter_map(extended_counter);
        for (phi, Recurrence { start, step, next }) in counters.take(MOST_WIDENED_COUNTERS).collect::<Vec<_>>() {
            let reason = format_args!("the counter can be 64 bits wide, since signed overflow {RELIES_ON_UNDEFINED}");
            self.cx.because(Subject::Value(phi), reason);
            self.setup.span = f[phi].span;
            let (start, step) = (self.widened(f, start), self.widened(f, step));
            let (wide, wide_next) = self.add_counter(f, start, step);
            self.narrow(f, phi, wide, replacements);
            self.follow(f, next, wide_next);
            of(phi).for_each(|&(_, extended)| replacements.set(extended, wide));
            of(next).for_each(|&(_, extended)| replacements.set(extended, wide_next));
        }
    }

    /// Replaces the counter `phi` by the low half of `wide`.
    fn narrow(&mut self, f: &mut Function, phi: Value, wide: Value, replacements: &mut Replacements) {
        let (header, low) =
            (self.loops.all[self.id].header, f.add_inst(Op::Convert(Signed, wide), Some(Type::I32), f[phi].span));
        insert_at(f, header, demote::top_of(f, header), low);
        *self.homes.entry(low) = Some(header);
        replacements.set(phi, low);
    }

    /// Puts `wide_next` in the place of the increment `next`, which becomes its low half.
    fn follow(&mut self, f: &mut Function, next: Value, wide_next: Value) {
        let block = self.homes[next].expect("the increment is in the loop");
        insert_at(f, block, f.insts_of(block).iter().position(|&it| it == next).unwrap_or_default(), wide_next);
        (f.insts[next].op, f.insts[next].promise) = (Op::Convert(Signed, wide_next), Promise::None);
    }
}

fn insert_at(f: &mut Function, block: BlockId, position: usize, value: Value) {
    let mut insts = f.insts_of(block).to_vec();
    insts.insert(position, value);
    f.set_insts(block, insts);
}

/// Whether the result is the same when worked out in 64 bits.
fn is_exact(f: &Function, value: Value) -> bool {
    f[value].ty == Some(Type::I64) || f[value].ty == Some(Type::I32) && f[value].promise == Promise::NoOverflow
}
