//! With the optimizer, which needs all of a unit's functions before it can start on any.

use rcc_emit::{Generator, Output};
use rcc_ir::{Function, Module, Whole};
use rcc_optimize::{Outcome, Program};
use rcc_unit::Unit;
use rcc_view::Request;

use super::finishing::{DebugSource, Generated};
use crate::parallel;
use crate::pipeline::Options;

/// In IR instructions. Less work than this is not worth a thread.
const WORK_FOR_A_THREAD: usize = 3000;

/// Optimizes the functions, and hands each one that is still needed to a worker, of which each thread makes its own.
fn optimize<T: Send, Worker: FnMut(Function) -> T>(
    module: &mut Module,
    functions: Vec<Function>,
    options: &rcc_optimize::Options,
    request: &Request,
    new_worker: impl Fn() -> Worker + Sync,
) -> (Outcome, Vec<T>) {
    let shares = functions.iter().map(|function| function.insts.len()).sum::<usize>() / WORK_FOR_A_THREAD;
    let threads = parallel::threads_for(shares).max(1);
    let program = Program::new(module, functions, options, request);
    parallel::together(threads, || program.run_early_passes());

    let (shared, needed) = (&program, program.needed_functions());
    let mut done = parallel::map_with(threads, needed, || {
        let mut worker = new_worker();
        move |id| (id, worker(shared.finish(id)))
    });
    done.sort_unstable_by_key(|&(id, _)| id);
    let outcome = program.into_outcome();
    outcome.update(module);
    (outcome, done.into_iter().map(|(_, result)| result).collect())
}

/// `--emit-ir`
pub fn write_ir(
    Whole { mut module, mut functions }: Whole,
    options: Option<&rcc_optimize::Options>,
    request: &Request,
    unit: &Unit,
) -> Output {
    let mut views = Vec::new();
    if let Some(options) = options {
        let (outcome, optimized) = optimize(&mut module, functions, options, request, || |function| function);
        (views, functions) = (outcome.views(&module, unit, request), optimized);
    }
    let bytes = rcc_ir::write(&module, &functions, &unit.names).into_bytes();
    Output { bytes, views, ..Output::default() }
}

pub fn generate(
    Whole { mut module, functions }: Whole,
    source: Option<DebugSource>,
    options: &rcc_optimize::Options,
    emit: &rcc_emit::Options,
    Options { request, debug, .. }: &Options,
    unit: &mut Unit,
) -> Option<Output> {
    // The `ir` view shows what the optimizer was given, which the emitter never sees.
    let views = request.views.iter().copied().filter(|&view| *view != rcc_ir::views::IR).collect();
    let rest = Request { views, ..request.clone() };
    let new_worker = || {
        let mut generator = Generator::new(emit, &rest, &options.timeline);
        move |function| generator.compile(function)
    };
    let (outcome, code) = optimize(&mut module, functions, options, request, new_worker);
    let code = code.into_iter().collect::<Result<Vec<_>, _>>().map_err(|error| unit.report(error)).ok()?;
    let generated = Generated { module, code, source };
    let mut output = generated.finish(emit, debug.as_ref(), &rest, unit)?;
    output.views.extend(outcome.views(&generated.module, unit, request));
    Some(output)
}
