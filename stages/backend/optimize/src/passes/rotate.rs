//! Loop rotation: `while (test) body` becomes `if (test) do body while (test)`.
//!
//! Each round then takes one branch and no jump. And since the body runs at least once after the first test, what it
//! loads can be loaded ahead of the loop.

use rcc_ir::{Function, Terminator};

use crate::analysis::loops::has_loop;
use crate::context::{Context, Subject};
use crate::edit::copy::{Detour, is_cheap_to_copy, take_detours};
use crate::edit::graph;

const LARGEST_TEST: usize = 16;

pub fn run(f: &mut Function, cx: &Context) {
    if !has_loop(f) {
        return;
    }
    let (loops, mut detours) = (graph::add_preheaders(f), Vec::new());
    for id in loops.ids() {
        let block = loops.all[id].header;
        let tests_first =
            matches!(f.blocks[block].terminator, Terminator::Branch { .. }) && loops.exits_at(f, id, block);
        let tests_last = loops.latches(id).all(|latch| loops.exits_at(f, id, latch));
        if tests_first && !tests_last && is_cheap_to_copy(f, block, LARGEST_TEST) {
            cx.because(Subject::Block(block), "a copy of this test guards the loop, so the test itself can come last");
            detours.push(Detour { block, sources: loops.entries(id).collect(), target: None });
        }
    }
    if !detours.is_empty() {
        take_detours(f, &detours);
    }
}
