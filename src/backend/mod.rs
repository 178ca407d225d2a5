//! From the typed tree, or from IR, to the contents of an output file.

mod optimizing;
mod streaming;

use rcc_emit::{Format, Output};
use rcc_ir::{Function, Module};
use rcc_tree::Tree;
use rcc_unit::Unit;

use crate::pipeline::{Goal, Options};

/// `None` after an error.
pub fn from_tree(tree: Tree, goal: Goal, options: &Options, unit: &mut Unit) -> Option<Output> {
    let emit = emit_options(goal, options, tree.has_assembly());
    if options.optimize.is_some() {
        let mut functions = Vec::new();
        let module = rcc_lower::lower(&tree, unit, options.lower, &mut |function| functions.push(function));
        drop(tree);
        return from_ir(module, functions, goal, options, unit);
    }
    let (module, code) = streaming::generate(tree, unit, options.lower, &emit, &options.request)?;
    let mut output =
        rcc_emit::finish(&module, &code, &emit, unit, &options.request).map_err(|it| unit.report(it)).ok()?;
    output.views.extend(rcc_optimize::views::unoptimized(unit, &options.request));
    Some(in_order(output))
}

pub fn from_ir(
    module: Module,
    functions: Vec<Function>,
    goal: Goal,
    options: &Options,
    unit: &mut Unit,
) -> Option<Output> {
    if unit.diagnostics.has_errors() {
        return None;
    }
    let emit = emit_options(goal, options, module.has_assembly());
    optimizing::generate(module, functions, options.optimize.as_ref()?, &emit, &options.request, unit).map(in_order)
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
