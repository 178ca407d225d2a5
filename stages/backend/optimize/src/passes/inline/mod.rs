//! Inlining: a call gives way to a copy of the callee, which the other passes can then fit to its arguments.
//!
//! Callees are optimized before their callers, so the size that counts is what is left of them.

mod lineage;
mod splice;

use rcc_ir::{Argument, BlockId, CallId, Function, Inlining, Inst, Op, Parameter, Terminator, Type, Value};

use crate::Level;
use crate::analysis::frequency::doomed_blocks;
use crate::analysis::instructions;
use crate::analysis::loops::{Loops, has_loop};
use crate::context::{Context, Subject};
use splice::Site;

/// Past this size, a caller takes in only what is no larger than the call.
const LARGEST_CALLER: u32 = 6000;
/// An inlined function's variables take room for as long as its caller runs, at every level of a recursion.
const LARGEST_FRAME: u64 = 512;

/// Each link of a chain of calls optimizes again all that it takes in. Above this height, only small callees go in.
const LONGEST_CHAIN: u32 = 64;

/// What the decision needs to know about a function that can be inlined.
#[derive(Clone, Copy)]
pub struct Bulk {
    /// In instructions, more or less.
    size: u32,
    /// The bytes of the slots that it uses.
    frame: u64,
    /// The types that it returns, if it ever does.
    results: Option<[Option<Type>; 2]>,
}

impl Bulk {
    /// `None` if it does something that only works in a frame of its own.
    pub fn of(f: &Function) -> Option<Bulk> {
        let needs_own =
            |value| matches!(f[value].op, Op::Alloca { .. } | Op::VaStart(_) | Op::FrameAddress | Op::StackSave);
        if f.calls_returns_twice || !f.indirect_targets.is_empty() || instructions(f).any(needs_own) {
            return None;
        }
        let slot_size = |inst: &Inst| if let Op::SlotAddress(slot) = inst.op { f.slots[slot].size } else { 0 };
        let frame = f.insts.rows().iter().map(slot_size).fold(0, u64::saturating_add);
        let mut returns = f.layout.iter().filter_map(|&block| match f.blocks[block].terminator {
            Terminator::Return(values) => Some(values.map(|value| Some(f.type_of(value?)))),
            _ => None,
        });
        let results = returns.next();
        returns.all(|other| Some(other) == results).then(|| Bulk { size: size(f), frame, results })
    }
}

fn size(f: &Function) -> u32 {
    let of_inst = |value: Value| match f[value].op {
        Op::Parameter | Op::Phi(_) | Op::SecondResult(_) | Op::LandingPad(_) | Op::Selector | Op::Convert(..) => 0,
        Op::Call(call) => size_of_call(f, call),
        Op::Copy { .. } | Op::Zero { .. } => 4,
        _ => 1,
    };
    let of_terminator = |&block: &BlockId| match f.blocks[block].terminator {
        Terminator::Branch { .. } => 1,
        Terminator::Switch { cases, .. } => 3 + cases.len() as u32,
        _ => 0,
    };
    instructions(f).map(of_inst).chain(f.layout.iter().map(of_terminator)).sum()
}

fn size_of_call(f: &Function, call: CallId) -> u32 {
    3 + f.calls[call].arguments.len() as u32
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Heat {
    /// On the way to an error.
    Cold,
    Plain,
    InLoop,
}

pub fn run(f: &mut Function, cx: &Context) {
    let candidate = |value: Value| {
        let Op::Call(call) = f[value].op else { return None };
        let (callee, bulk) = cx.program.body_to_inline(cx.callee(f, call)?, cx.height)?;
        fits(f, value, call, callee, bulk).then_some((call, callee, bulk))
    };
    if !instructions(f).any(|value| candidate(value).is_some()) {
        return;
    }
    let (loops, is_doomed) = (has_loop(f).then(|| Loops::of(f)), doomed_blocks(f, cx));
    let (mut sites, mut own_size) = (Vec::new(), size(f));
    for &block in &f.layout {
        let is_in_loop = loops.as_ref().is_some_and(|loops| loops.innermost(block).is_some());
        let heat = if is_in_loop {
            Heat::InLoop
        } else if is_doomed[block] {
            Heat::Cold
        } else {
            Heat::Plain
        };
        for &value in f.insts_of(block) {
            let Some((call, callee, bulk)) = candidate(value) else { continue };
            if let Some(reason) = verdict(f, cx, (call, heat), (callee, bulk), own_size) {
                cx.because(Subject::Value(value), format_args!("`{}` is inlined: {reason}", callee.name));
                own_size += bulk.size;
                sites.push(Site { block, value, call, callee });
            }
        }
    }
    splice::all(f, &sites, cx.program.options);
}

/// Why to inline, if there is a reason.
fn verdict(
    f: &Function,
    cx: &Context,
    (call, heat): (CallId, Heat),
    (callee, bulk): (&Function, Bulk),
    own_size: u32,
) -> Option<&'static str> {
    let (inlining, fact) = (cx.facts.module[callee.symbol].inlining, cx.facts[callee.symbol]);
    let is_known = |argument: &&Argument| matches!(argument, Argument::Value(value) if f[*value].op.is_floating());
    let known_arguments = f.arguments[f.calls[call].arguments].iter().filter(is_known).count() as u32;
    let growth = bulk.size.saturating_sub(size_of_call(f, call));
    let allowance = match (cx.level, heat, inlining) {
        (Level::Basic, ..) | (_, Heat::Cold, _) => 2,
        (_, Heat::Plain, Inlining::Hinted) => 60 + 15 * known_arguments,
        (_, Heat::InLoop, Inlining::Hinted) => 140 + 15 * known_arguments,
        (_, Heat::Plain, _) => 16 + 8 * known_arguments,
        (_, Heat::InLoop, _) => 50 + 8 * known_arguments,
    };
    match inlining {
        Inlining::Never => None,
        Inlining::Always if own_size < 100 * LARGEST_CALLER => Some("it has the attribute `always_inline`"),
        _ if bulk.frame > LARGEST_FRAME => None,
        _ if growth == 0 => Some("it is no larger than the call"),
        _ if own_size + growth > LARGEST_CALLER => None,
        _ if cx.height > LONGEST_CHAIN && growth > allowance.max(100) => None,
        _ if fact.is_discardable && fact.mentions == 1 => Some("this is its only use, so no code is repeated"),
        _ if growth > allowance => None,
        _ if heat == Heat::InLoop => Some("it is small, and the call is in a loop"),
        _ => Some("it is small"),
    }
}

/// Whether the call agrees with the definition, which a call without a prototype need not. Small integers travel widened.
fn fits(f: &Function, value: Value, call: CallId, callee: &Function, bulk: Bulk) -> bool {
    let narrows_to = |from: Type, to: Type| from == to || from.is_word() && to < from;
    let arguments = &f.arguments[f.calls[call].arguments];
    let is_matched = |pair| match pair {
        (&Argument::Value(argument), &Parameter::Value(parameter)) => {
            narrows_to(f.type_of(argument), callee.type_of(parameter))
        }
        (&Argument::Memory { size, .. }, &Parameter::Memory(slot)) => size == callee.slots[slot].size,
        _ => false,
    };
    let wanted = [f[value].ty, f.calls[call].second_result.map(|second| f.type_of(second))];
    let is_given = |(wanted, given): (Option<Type>, Option<Type>)| {
        wanted.is_none_or(|wanted| given.is_some_and(|given| narrows_to(given, wanted)))
    };
    arguments.len() == callee.parameters.len()
        && arguments.iter().zip(&callee.parameters).all(is_matched)
        && bulk.results.is_none_or(|given| wanted.into_iter().zip(given).all(is_given))
}
