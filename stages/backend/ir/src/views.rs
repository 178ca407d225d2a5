//! The `ir` and `cfg` views.

use petgraph::visit::IntoNeighbors;
use rcc_source::Table;
use rcc_unit::Unit;
use rcc_view::{Edge, Graph, Request, Role, Row, Shape, Stage, Style, ViewBuilder, ViewInfo};

use crate::graph::Cfg;
use crate::text::Printer;
use crate::{BlockId, Function, Module, Op, SlotId, Terminator};

pub static VIEWS: &[&ViewInfo] = &[&IR, &CFG];

pub static IR: ViewInfo = ViewInfo {
    name: "ir",
    stage: Stage::Backend,
    shape: Shape::Listing,
    summary: "three-address code, as lowered from the tree",
    when_empty: "This unit defines no function.",
};

pub static CFG: ViewInfo = ViewInfo {
    name: "cfg",
    stage: Stage::Backend,
    shape: Shape::Graph,
    summary: "each function's basic blocks and the edges between them",
    when_empty: "This unit defines no function.",
};

/// Adds a function to the `ir` view.
pub fn ir(view: &mut ViewBuilder, function: &Function, module: &Module, unit: &Unit) {
    listing(view, &Printer::new(function, module, &unit.names), function, function.slots.ids());
}

/// Adds a function, with those of its `slots` that matter.
pub fn listing(view: &mut ViewBuilder, printer: &Printer, function: &Function, slots: impl Iterator<Item = SlotId>) {
    view.push(heading(printer, function));
    for slot in slots {
        view.push(printer.slot(Row::new(1), slot));
    }
    for &block in &function.layout {
        view.push(printer.label(Row::new(1), block));
        instructions(view, printer, function, block);
        view.push(printer.terminator(Row::new(2), block));
    }
}

/// Adds a function to the `cfg` view.
pub fn cfg(view: &mut ViewBuilder, function: &Function, module: &Module, unit: &Unit) {
    let (printer, cfg) = (Printer::new(function, module, &unit.names), Cfg(function));
    let root = view.push(heading(&printer, function));
    let (mut rows, sources) = (cfg.table(0), sources(cfg, &printer));
    let mut edges = Vec::new();
    for &block in &function.layout {
        rows[block] = view.push(sources[block].iter().fold(printer.label(Row::new(1), block), Row::because));
        instructions(view, &printer, function, block);
        let (mut terminator, mut ways) = (printer.terminator(Row::new(2), block), printer.edges(block));
        if let (Some(forecast), Terminator::Branch { .. }) =
            (function.blocks[block].forecast, function.blocks[block].terminator)
        {
            let percents = [forecast.percent, 100 - forecast.percent];
            ways.iter_mut().zip(percents).for_each(|((label, _), percent)| *label += &format!(" {percent}%"));
            terminator = terminator.because(format_args!(
                "{}% : {}%, as {}",
                percents[0],
                percents[1],
                forecast.heuristic.saying()
            ));
        }
        view.push(terminator);
        edges.extend(ways.into_iter().map(|(label, next)| (block, next, label)));
    }
    if let Some(sources) = &sources[cfg.dispatch()] {
        let row = Row::new(1).at(function.span).text(Style::Label, DISPATCH).text(Style::Plain, ":");
        rows[cfg.dispatch()] =
            view.push(row.word(Style::Faint, "to any block whose address is taken").because(sources));
        edges.extend(function.indirect_targets.iter().map(|&next| (cfg.dispatch(), next, String::new())));
    }
    let edges = edges.into_iter().map(|(from, to, label)| Edge { from: rows[from], to: rows[to], label }).collect();
    view.add_graph(Graph { root, edges });
}

const DISPATCH: &str = "goto*";

/// For each node that has predecessors, a list of them such as `from b0, b2 (closes a loop)`.
fn sources(cfg: Cfg, printer: &Printer) -> Table<BlockId, Option<String>> {
    let (numbers, mut sources) = (cfg.postorder_numbers(), cfg.table(None::<String>));
    let mut latest = cfg.table(None);
    for &from in cfg.0.layout.iter().chain(numbers[cfg.dispatch()].map(|_| cfg.dispatch()).iter()) {
        let name = if from == cfg.dispatch() { DISPATCH.to_owned() } else { printer.numbering.block(from) };
        for to in cfg.neighbors(from).filter(|&to| latest[to].replace(from) != Some(from)) {
            let remark = if numbers[from].is_some() && numbers[to] >= numbers[from] { " (closes a loop)" } else { "" };
            let lead = sources[to].take().map_or("from ".to_owned(), |list| list + ", ");
            sources[to] = Some(lead + &name + remark);
        }
    }
    sources
}

/// Whether any of the rows for `function` might be kept.
pub fn may_be_kept(function: &Function, request: &Request) -> bool {
    let slots = function.slots.rows().iter().map(|slot| slot.span);
    let blocks = function.blocks.rows().iter().map(|block| block.span);
    let insts = function.insts.rows().iter().map(|inst| inst.span);
    let starts = [function.span].into_iter().chain(slots).chain(blocks).chain(insts).map(|span| span.start.span());
    request.wants_function(&function.name) && request.wants_any(starts)
}

pub fn heading(printer: &Printer, function: &Function) -> Row {
    printer.signature(heading_up_to_symbol(function, printer.module))
}

/// `function`, and for a mangled symbol what it stands for.
pub fn heading_up_to_symbol(function: &Function, module: &Module) -> Row {
    let row = Row::new(0).role(Role::Function(function.name.clone())).text(Style::Keyword, "function");
    match rcc_demangle::demangled(module[function.symbol].name()) {
        Some(declared) => row.word(Style::Name, declared).word(Style::Keyword, "as"),
        None => row,
    }
}

/// The parameters stand in the heading.
fn instructions(view: &mut ViewBuilder, printer: &Printer, function: &Function, block: BlockId) {
    for &value in function.insts_of(block).iter().filter(|&&value| function[value].op != Op::Parameter) {
        view.push(printer.instruction(Row::new(2), value));
    }
}
