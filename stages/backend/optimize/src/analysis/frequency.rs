//! Static branch prediction, and from it how often each block runs, after Wu and Larus, "Static Branch Frequency and
//! Program Profile Analysis" (1994).

use rcc_ir::{BlockId, Condition, Forecast, Function, Heuristic, Op, Terminator, Type, Value};
use rcc_source::Table;

use super::loops::{LoopId, Loops};
use super::{for_blocks, goes_back};
use crate::context::Context;

/// The chance of an edge that is expected never to be taken.
const NEXT_TO_NEVER: f32 = 0.0005;
/// No loop is expected to go round more often than this.
const MOST_ROUNDS: f32 = 50.0;

/// Gives each branch a forecast, and each block a frequency.
pub fn estimate(f: &mut Function, cx: &Context, loops: &Loops) {
    let is_doomed = doomed_blocks(f, cx);
    let exits = |id| loops.blocks(id).iter().filter(|&&block| loops.exits_at(f, id, block)).count();
    let exit_counts: Table<LoopId, usize> = loops.all.ids().map(exits).collect::<Vec<_>>().into();
    for index in 0..f.layout.len() {
        let block = f.layout[index];
        f.blocks[block].forecast = forecast(f, loops, &is_doomed, &exit_counts, block);
    }
    let mut flow = Flow { f, loops, is_doomed, rounds: for_blocks(f, 1.0), arriving: for_blocks(f, 0.0) };
    for id in loops.ids() {
        let returning = flow.spread(loops.blocks(id), Some(id));
        flow.rounds[loops.all[id].header] = 1.0 / (1.0 - returning).max(1.0 / MOST_ROUNDS);
    }
    flow.spread(&f.layout, None);
    let frequencies = flow.arriving;
    for &block in &f.layout {
        f.blocks[block].frequency = frequencies[block].clamp(1e-4, 1e7);
    }
}

/// The blocks from which the function can only stop or throw.
pub fn doomed_blocks(f: &Function, cx: &Context) -> Table<BlockId, bool> {
    let mut is_doomed = for_blocks(f, false);
    for &block in f.layout.iter().rev() {
        let stops = |&value: &Value| matches!(f[value].op, Op::Call(call) if cx.effects_of_call(f, call).never_returns);
        is_doomed[block] = match f.blocks[block].terminator {
            _ if f.insts_of(block).iter().any(stops) || f.clauses_of(block).is_some() => true,
            Terminator::Return(_) => false,
            _ => f.successors(block).all(|next| is_doomed[next]),
        };
    }
    is_doomed
}

/// The first heuristic that has something to say decides.
fn forecast(
    f: &Function,
    loops: &Loops,
    is_doomed: &Table<BlockId, bool>,
    exit_counts: &Table<LoopId, usize>,
    block: BlockId,
) -> Option<Forecast> {
    let Terminator::Branch { condition, then, otherwise } = f.blocks[block].terminator else { return None };
    let favouring = |heuristic: Heuristic, is_likely: &dyn Fn(BlockId) -> bool| {
        (is_likely(then) != is_likely(otherwise)).then(|| heuristic.forecast(is_likely(then)))
    };
    let by_loop = || {
        let id = loops.innermost(block)?;
        let Forecast { percent, heuristic } = favouring(Heuristic::Loop, &|next| loops.contains(id, next))?;
        // A loop with many ways out is not left any sooner, so they share the chance.
        let leaving = (percent.min(100 - percent) / exit_counts[id].min(100) as u8).max(1);
        Some(Forecast { percent: if percent > 50 { 100 - leaving } else { leaving }, heuristic })
    };
    let calls = |next: BlockId| {
        loops.predecessors.of(next).len() == 1 && f.insts_of(next).iter().any(|&it| matches!(f[it].op, Op::Call(_)))
    };
    (f.blocks[block].forecast.filter(|forecast| forecast.heuristic == Heuristic::Expect))
        .or_else(|| {
            favouring(Heuristic::NoReturn, &|next| !is_doomed[next])
                .filter(|_| !ends_loop(loops, block, [then, otherwise]))
        })
        .or_else(by_loop)
        .or_else(|| by_comparison(f, condition))
        .or_else(|| favouring(Heuristic::Call, &|next| !calls(next)))
        .or(Some(Heuristic::Even.forecast(true)))
}

/// The test at a loop's end is no check for an error, even if the program stops after the loop.
fn ends_loop(loops: &Loops, block: BlockId, targets: [BlockId; 2]) -> bool {
    loops.innermost(block).is_some_and(|id| targets.contains(&loops.all[id].header))
}

fn by_comparison(f: &Function, condition: Value) -> Option<Forecast> {
    match f[condition].op {
        Op::Compare(Condition::Less, _, zero) if f.constant(zero) == Some(0) => {
            Some(Heuristic::Negative.forecast(false))
        }
        Op::Compare(Condition::GreaterOrEqual, _, zero) if f.constant(zero) == Some(0) => {
            Some(Heuristic::Negative.forecast(true))
        }
        Op::Compare(Condition::Equal, ..) => Some(Heuristic::Equality.forecast(false)),
        Op::Compare(Condition::NotEqual, ..) => Some(Heuristic::Equality.forecast(true)),
        Op::Binary(..) => None,
        _ => (f.type_of(condition) == Type::POINTER).then(|| Heuristic::Null.forecast(true)),
    }
}

struct Flow<'a> {
    f: &'a Function,
    loops: &'a Loops,
    is_doomed: Table<BlockId, bool>,
    /// For a loop's header, how often it runs each time that the loop is entered.
    rounds: Table<BlockId, f32>,
    arriving: Table<BlockId, f32>,
}

impl Flow<'_> {
    /// Lets control enter the first of `blocks` once, and follows it forward. Gives how much of it comes back there.
    fn spread(&mut self, blocks: &[BlockId], region: Option<LoopId>) -> f32 {
        let (f, mut returning) = (self.f, 0.0);
        blocks.iter().for_each(|&block| self.arriving[block] = 0.0);
        self.arriving[blocks[0]] = 1.0;
        for &block in blocks {
            self.arriving[block] = (self.arriving[block] * self.rounds[block]).min(1e12);
            let weight = |next: BlockId| match (f.blocks[block].terminator, f.blocks[block].forecast) {
                (Terminator::Branch { then, .. }, Some(Forecast { percent, .. })) => {
                    (f32::from(if next == then { percent } else { 100 - percent }) / 100.0).max(NEXT_TO_NEVER)
                }
                _ if self.is_doomed[next] => NEXT_TO_NEVER,
                _ => 1.0,
            };
            let share = self.arriving[block] / f.successors(block).map(weight).sum::<f32>();
            for next in f.successors(block) {
                if next == blocks[0] {
                    returning += share * weight(next);
                } else if !goes_back(f, block, next) && region.is_none_or(|id| self.loops.contains(id, next)) {
                    self.arriving[next] += share * weight(next);
                }
            }
        }
        returning
    }
}
