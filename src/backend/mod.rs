//! From the typed tree, or from IR, to the contents of an output file.

pub mod carried;
mod finishing;
mod optimizing;
mod streaming;

use rcc_emit::{Format, Generator, Output};
use rcc_ir::{Definition, Whole};
use rcc_lower::Ledger;
use rcc_tree::Tree;
use rcc_unit::Unit;

use self::finishing::{DebugSource, Generated};
use crate::pipeline::{Goal, Options};

/// `None` after an error.
pub fn from_tree(tree: &Tree, goal: Goal, options: &Options, unit: &mut Unit) -> Option<Output> {
    let mut ledger = options.debug.is_some().then(Ledger::default);
    if options.optimize.is_some() || goal == Goal::Ir {
        let mut functions = Vec::new();
        let module = rcc_lower::lower(tree, unit, options.lower, ledger.as_mut(), &mut |it| functions.push(it));
        ledger.iter_mut().for_each(|ledger| ledger.note_fixed_slots(&functions));
        let source = ledger.as_ref().map(|ledger| DebugSource { tree, ledger });
        return generate(Whole { module, functions }, source, goal, options, unit);
    }
    let emit = rcc_emit::Options { may_need_text: tree.has_assembly(), ..emit_options(goal, options) };
    let (module, code) = streaming::generate(tree, unit, options.lower, ledger.as_mut(), &emit, &options.request)?;
    let source = ledger.as_ref().map(|ledger| DebugSource { tree, ledger });
    unoptimized(Generated { module, code, source }, &emit, options, unit)
}

pub fn from_ir(whole: Whole, goal: Goal, options: &Options, unit: &mut Unit) -> Option<Output> {
    generate(whole, None, goal, options, unit)
}

fn generate(
    mut whole: Whole,
    source: Option<DebugSource>,
    goal: Goal,
    options: &Options,
    unit: &mut Unit,
) -> Option<Output> {
    if unit.diagnostics.has_errors() {
        return None;
    }
    let emit = rcc_emit::Options { may_need_text: whole.module.has_assembly(), ..emit_options(goal, options) };
    let timed = |optimize| rcc_optimize::Options { timeline: unit.timeline.clone(), ..optimize };
    let request = &options.request;
    match &options.optimize.clone().map(timed) {
        optimize if goal == Goal::Ir => Some(optimizing::write_ir(whole, optimize.as_ref(), request, unit)),
        Some(optimize) => {
            // Code that is made at link time has no tree to be described from, and is hardened only as the link says.
            let is_plain = source.is_none() && emit.codegen.hardening == rcc_emit::Hardening::default();
            if options.carries_ir && goal == Goal::Object && is_plain {
                carried::add_to(&mut whole, optimize.library);
            }
            optimizing::generate(whole, source, optimize, &emit, options, unit).map(in_order)
        }
        None => {
            let (Whole { module, functions }, mut generator) = (whole, Generator::new(&emit, request, &unit.timeline));
            let own = functions.into_iter().filter(|function| module[function.symbol].definition == Definition::Code);
            let code = own.map(|function| generator.compile(function)).collect::<Result<Vec<_>, _>>();
            let code = code.map_err(|error| unit.report(error)).ok()?;
            unoptimized(Generated { module, code, source }, &emit, options, unit)
        }
    }
}

fn unoptimized(generated: Generated, emit: &rcc_emit::Options, options: &Options, unit: &mut Unit) -> Option<Output> {
    let mut output = generated.finish(emit, options.debug.as_ref(), &options.request, unit)?;
    output.views.extend(rcc_optimize::views::unoptimized(unit, &options.request));
    Some(in_order(output))
}

fn emit_options(goal: Goal, options: &Options) -> rcc_emit::Options {
    let format = if goal == Goal::Assembly { Format::Assembly } else { Format::Object };
    rcc_emit::Options { format, keeps_charts: options.debug.is_some(), ..options.backend }
}

/// The optimizer's views lie between those of the emitter.
fn in_order(mut output: Output) -> Output {
    output.views.sort_by_key(|view| crate::views::all().position(|info| info.name == view.info.name));
    output
}
