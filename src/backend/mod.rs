//! From the typed tree, or from IR, to the contents of an output file.

pub mod carried;
mod optimizing;
mod streaming;

use rcc_emit::{Code, Format, Generator, Output};
use rcc_ir::{Definition, Module, Whole};
use rcc_tree::Tree;
use rcc_unit::Unit;
use rcc_view::Request;

use crate::pipeline::{Goal, Options};

/// `None` after an error.
pub fn from_tree(tree: Tree, goal: Goal, options: &Options, unit: &mut Unit) -> Option<Output> {
    if options.optimize.is_some() || goal == Goal::Ir {
        let mut functions = Vec::new();
        let module = rcc_lower::lower(&tree, unit, options.lower, &mut |function| functions.push(function));
        drop(tree);
        return from_ir(Whole { module, functions }, goal, options, unit);
    }
    let emit = emit_options(goal, options, tree.has_assembly());
    let (module, code) = streaming::generate(tree, unit, options.lower, &emit, &options.request)?;
    unoptimized(&module, &code, &emit, &options.request, unit)
}

pub fn from_ir(mut whole: Whole, goal: Goal, options: &Options, unit: &mut Unit) -> Option<Output> {
    if unit.diagnostics.has_errors() {
        return None;
    }
    let (emit, request) = (emit_options(goal, options, whole.module.has_assembly()), &options.request);
    match &options.optimize {
        optimize if goal == Goal::Ir => Some(optimizing::write_ir(whole, optimize.as_ref(), request, unit)),
        Some(optimize) => {
            if options.carries_ir && goal == Goal::Object {
                carried::add_to(&mut whole, optimize.library);
            }
            optimizing::generate(whole, optimize, &emit, request, unit).map(in_order)
        }
        None => {
            let (Whole { module, functions }, mut generator) = (whole, Generator::new(&emit, request));
            let own = functions.into_iter().filter(|function| module[function.symbol].definition == Definition::Code);
            let code = own.map(|function| generator.compile(function)).collect::<Result<Vec<_>, _>>();
            unoptimized(&module, &code.map_err(|error| unit.report(error)).ok()?, &emit, request, unit)
        }
    }
}

fn unoptimized(
    module: &Module,
    code: &[Code],
    emit: &rcc_emit::Options,
    request: &Request,
    unit: &mut Unit,
) -> Option<Output> {
    let mut output = rcc_emit::finish(module, code, emit, unit, request).map_err(|error| unit.report(error)).ok()?;
    output.views.extend(rcc_optimize::views::unoptimized(unit, request));
    Some(in_order(output))
}

fn emit_options(goal: Goal, options: &Options, may_need_text: bool) -> rcc_emit::Options {
    let format = if goal == Goal::Assembly { Format::Assembly } else { Format::Object };
    rcc_emit::Options { format, may_need_text, ..options.backend }
}

/// The optimizer's views lie between those of the emitter.
fn in_order(mut output: Output) -> Output {
    output.views.sort_by_key(|view| crate::views::all().position(|info| info.name == view.info.name));
    output
}
