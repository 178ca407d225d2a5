//! Jump threading: where the way into a block already decides its branch, that way gets a copy of the block with no
//! branch. Inlining leaves many such blocks, as when a function returns `true` or `false` into an `if`.

use rcc_ir::{BlockId, Function, Op, Terminator, Value};
use smallvec::SmallVec;

use crate::analysis::fold::{bits_of, decider, destination, evaluate};
use crate::analysis::{goes_back, input_from, predecessors};
use crate::context::{Context, Subject};
use crate::edit::copy::{Detour, is_cheap_to_copy, take_detours};

const LARGEST_COPY: usize = 6;
const MOST_COPIES_OF_A_BLOCK: usize = 8;
/// Looking for one input of a phi means going through them all.
const MOST_PREDECESSORS: usize = 64;

pub fn run(f: &mut Function, cx: &Context) {
    let (predecessors, mut detours) = (predecessors(f), Vec::<Detour>::new());
    for &block in &f.layout {
        let (sources, first) = (predecessors.of(block), detours.len());
        // A second way into a loop would keep the passes for loops from recognising it.
        let is_header = sources.iter().any(|&from| goes_back(f, from, block));
        if !(2..=MOST_PREDECESSORS).contains(&sources.len()) || is_header || !is_cheap_to_copy(f, block, LARGEST_COPY) {
            continue;
        }
        for &from in sources {
            let Some(target) = outcome(f, from, block) else { continue };
            cx.because(Subject::Terminator(from), "the branch that it led to is decided when control comes from here");
            match detours[first..].iter().position(|it| it.target == Some(target)) {
                Some(same) => detours[first + same].sources.push(from),
                None if detours.len() - first == MOST_COPIES_OF_A_BLOCK => {}
                None => detours.push(Detour { block, sources: vec![from], target: Some(target) }),
            }
        }
    }
    if !detours.is_empty() {
        take_detours(f, &detours);
    }
}

/// Where `block` goes when it is entered from `from`, if that is certain.
fn outcome(f: &Function, from: BlockId, block: BlockId) -> Option<BlockId> {
    let terminator = f.blocks[block].terminator;
    let decider = decider(terminator)?;
    let arriving = |value: Value| match f.phis_of(block).contains(&value) {
        true => input_from(f, value, from),
        false => value,
    };
    let is_branch = matches!(terminator, Terminator::Branch { .. });
    if is_branch && let Some(truth) = truth_on_edge(f, from, block, arriving(decider)) {
        return destination(f, terminator, truth.into());
    }
    let mut known: SmallVec<[(Value, i64); LARGEST_COPY]> = SmallVec::new();
    let bits = |known: &[(Value, i64)], value| {
        known.iter().find(|it| it.0 == value).map(|it| it.1).or_else(|| bits_of(f, arriving(value)))
    };
    for &value in &f.insts_of(block)[f.phis_of(block).len()..] {
        known.extend(evaluate(f, value, |operand| bits(&known, operand)).map(|result| (value, result)));
    }
    destination(f, terminator, bits(&known, decider)?)
}

/// Whether `value` is not zero, if the branch from `from` to `to` has just asked, or it is a variable's address.
fn truth_on_edge(f: &Function, from: BlockId, to: BlockId, value: Value) -> Option<bool> {
    match f.blocks[from].terminator {
        _ if matches!(f[value].op, Op::SlotAddress(_)) => Some(true),
        Terminator::Branch { condition, then, otherwise } if condition == value && then != otherwise => {
            Some(to == then)
        }
        _ => None,
    }
}
