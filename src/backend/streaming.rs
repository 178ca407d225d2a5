//! Without the optimizer: lowering and code generation, side by side.
//!
//! Lowering reads the tree and adds to the module, so it stays on the unit's thread. A lowered function needs neither,
//! so in a large unit other threads generate its code meanwhile.

use std::thread;

use crossbeam_channel::TrySendError;
use rcc_diagnostics::Diagnostic;
use rcc_emit::{Code, Generator};
use rcc_ir::{Function, Module};
use rcc_tree::Tree;
use rcc_unit::{Timeline, Unit};
use rcc_view::Request;

use crate::parallel;

/// In expressions. A smaller unit is done before another thread would be of use.
const LARGE_UNIT: usize = 20_000;
/// Lowering cannot keep more than these busy.
const MOST_HELPERS: usize = 3;
/// In IR instructions. Functions travel in batches, because waking a thread costs more than a small function does.
const BATCH: usize = 4096;
const WAITING_BATCHES: usize = 4;

/// A function or its code, with its place in the order of lowering.
type Numbered<T> = (usize, T);
type Batch = Vec<Numbered<Function>>;

/// The unit's symbols and data, and the code of its functions in the order of lowering. `None` after an error.
pub fn generate(
    tree: &Tree,
    unit: &mut Unit,
    lower: rcc_lower::Options,
    ledger: Option<&mut rcc_lower::Ledger>,
    emit: &rcc_emit::Options,
    request: &Request,
) -> Option<(Module, Vec<Code>)> {
    let helpers = parallel::threads_for(if tree.expressions.len() < LARGE_UNIT { 1 } else { 1 + MOST_HELPERS }) - 1;
    let timeline = &unit.timeline.clone();
    let (sender, receiver) = crossbeam_channel::bounded::<Batch>(if helpers == 0 { 0 } else { WAITING_BATCHES });
    let finish = |mut worker: Worker| {
        receiver.iter().for_each(|batch| worker.compile(batch));
        worker.done
    };

    let (module, mut done) = thread::scope(|scope| {
        let helper = |_| parallel::spawn(scope, || finish(Worker::new(emit, request, timeline))).ok();
        let helpers: Vec<_> = (0..helpers).map_while(helper).collect();
        let mut own = Worker::new(emit, request, timeline);
        let (mut batch, mut size, mut count) = (Batch::new(), 0, 0);
        let module = rcc_lower::lower(tree, unit, lower, ledger, &mut |function| {
            size += function.insts.len();
            batch.push((count, function));
            count += 1;
            if size >= BATCH || helpers.is_empty() {
                size = 0;
                // When the helpers fall behind, this thread joins in, so that IR never piles up.
                if let Err(TrySendError::Full(batch)) = sender.try_send(std::mem::take(&mut batch)) {
                    own.compile(batch);
                }
            }
        });
        drop(sender);
        own.compile(batch);
        let mut done = finish(own);
        done.extend(helpers.into_iter().flat_map(parallel::join));
        (module, done)
    });

    done.sort_unstable_by_key(|&(number, _)| number);
    let code = done.into_iter().filter_map(|(_, code)| code.map_err(|error| unit.report(error)).ok()).collect();
    (!unit.diagnostics.has_errors()).then_some((module, code))
}

struct Worker {
    generator: Generator,
    done: Vec<Numbered<Result<Code, Diagnostic>>>,
}

impl Worker {
    fn new(options: &rcc_emit::Options, request: &Request, timeline: &Timeline) -> Worker {
        Worker { generator: Generator::new(options, request, timeline), done: Vec::new() }
    }

    fn compile(&mut self, batch: Batch) {
        self.done.extend(batch.into_iter().map(|(number, function)| (number, self.generator.compile(function))));
    }
}
