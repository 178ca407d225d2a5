//! Inlining: a call gives way to a copy of the callee, which the other passes can then fit to its arguments.
//!
//! Callees are optimized before their callers, so the size that counts is what is left of them.

mod lineage;
mod splice;

use rcc_ir::{Argument, CallId, Function, Inlining, Op, Parameter, Type, Value};

use crate::Level;
use crate::analysis::bulk::{Bulk, size, size_of_call};
use crate::analysis::frequency::doomed_blocks;
use crate::analysis::instructions;
use crate::analysis::loops::{Loops, has_loop};
use crate::context::{Context, Subject};
use splice::Site;

/// Past this size, a caller takes in only what is no larger than the call.
const LARGEST_CALLER: u32 = 6000;
/// In bytes. An inlined function's variables take room for as long as its caller runs.
const LARGEST_FRAME: u64 = 512;
/// They do so at every level of a recursion, so this is for all that one round brings into a recursive caller.
const ROOM_IN_A_RECURSION: u64 = 192;

const LARGEST_UNFOLDED: usize = 120;

/// Each link of a chain of calls optimizes again all that it takes in. Above this height, only small callees go in.
const LONGEST_CHAIN: u32 = 64;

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
    let mut room = if cx.program.is_recursive(f.symbol) { ROOM_IN_A_RECURSION } else { u64::MAX };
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
            if let Some(reason) = verdict(f, cx, (call, heat), (callee, bulk), own_size, room) {
                cx.because(Subject::Value(value), format_args!("`{}` is inlined: {reason}", callee.name));
                own_size += bulk.size;
                room = room.saturating_sub(bulk.frame);
                sites.push(Site { block, value, call, callee });
            }
        }
    }
    splice::all(f, &sites, cx.program.options);
}

/// A small function that calls nothing but itself spends most of its time in calls, and most calls return at once. A copy
/// in place of each call saves the calls of one level.
pub fn unfold(f: &mut Function, cx: &Context) {
    let calls = || {
        let insts = f.layout.iter().flat_map(|&block| f.insts_of(block).iter().map(move |&value| (block, value)));
        insts.filter_map(
            |(block, value)| if let Op::Call(call) = f[value].op { Some((block, value, call)) } else { None },
        )
    };
    if calls().next().is_none() || calls().any(|(.., call)| cx.callee(f, call) != Some(f.symbol)) {
        return;
    }
    let Some((callee, bulk)) = cx.program.body_to_inline(f.symbol, cx.height) else { return };
    let is_allowed = cx.facts.module[f.symbol].inlining != Inlining::Never && bulk.frame == 0;
    let sites = calls().filter(|&(_, value, call)| is_allowed && fits(f, value, call, callee, bulk));
    let sites: Vec<Site> = sites.map(|(block, value, call)| Site { block, value, call, callee }).collect();
    if size(f) as usize + sites.len() * bulk.size as usize <= LARGEST_UNFOLDED {
        sites
            .iter()
            .for_each(|site| cx.because(Subject::Value(site.value), "one more level of the recursion is inlined"));
        splice::all(f, &sites, cx.program.options);
    }
}

/// Why to inline, if there is a reason.
fn verdict(
    f: &Function,
    cx: &Context,
    (call, heat): (CallId, Heat),
    (callee, bulk): (&Function, Bulk),
    own_size: u32,
    room: u64,
) -> Option<&'static str> {
    let (inlining, fact) = (cx.facts.module[callee.symbol].inlining, cx.facts[callee.symbol]);
    let op_of = |argument: &Argument| if let Argument::Value(value) = *argument { Some(f[value].op) } else { None };
    let arguments = || f.arguments[f.calls[call].arguments].iter().filter_map(op_of);
    let known_arguments = arguments().filter(|op| op.is_floating()).count() as u32;
    let growth = bulk.size.saturating_sub(size_of_call(f, call));
    let allowance = match (cx.level, heat, inlining) {
        // One call of a destructor on the way out would be enough to keep a variable in memory.
        (Level::Full, Heat::Cold, Inlining::Hinted) if arguments().any(|op| matches!(op, Op::SlotAddress(_))) => 12,
        (Level::Basic, ..) | (_, Heat::Cold, _) => 2,
        (_, Heat::Plain, Inlining::Hinted) => 60 + 15 * known_arguments,
        (_, Heat::InLoop, Inlining::Hinted) => 140 + 15 * known_arguments,
        (_, Heat::Plain, _) => 16 + 8 * known_arguments,
        (_, Heat::InLoop, _) => 50 + 8 * known_arguments,
    };
    match inlining {
        Inlining::Never => None,
        Inlining::Always if own_size < 100 * LARGEST_CALLER => Some("it has the attribute `always_inline`"),
        _ if bulk.frame > room.min(LARGEST_FRAME) => None,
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
