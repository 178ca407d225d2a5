//! The `ir` and `cfg` views.

use rcc_source::{Id, Table};
use rcc_unit::Unit;
use rcc_view::{Edge, Graph, Role, Row, Shape, Stage, Style, ViewBuilder, ViewInfo};

use crate::graph::Dominance;
use crate::text::Printer;
use crate::{BlockId, Function, Module, Op};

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
    let printer = Printer::new(function, module, &unit.names);
    view.push(heading(&printer, function, module));
    for slot in function.slots.ids() {
        view.push(printer.slot(Row::new(1), slot));
    }
    for &block in &function.layout {
        view.push(printer.label(Row::new(1), block));
        instructions(view, &printer, function, block);
        view.push(printer.terminator(Row::new(2), block));
    }
}

/// Adds a function to the `cfg` view.
pub fn cfg(view: &mut ViewBuilder, function: &Function, module: &Module, unit: &Unit) {
    let (printer, dominance) = (Printer::new(function, module, &unit.names), Dominance::of(function));
    let mut predecessors: Table<BlockId, Vec<BlockId>> = vec![Vec::new(); function.blocks.len()].into();
    for &block in &function.layout {
        function.successors(block).for_each(|next| predecessors[next].push(block));
    }

    let root = view.push(heading(&printer, function, module));
    let mut rows: Table<BlockId, usize> = vec![0; function.blocks.len()].into();
    for &block in &function.layout {
        predecessors[block].dedup();
        let name = |&from: &BlockId| {
            let remark = if dominance.dominates(block, from) { " (a back edge: this block heads a loop)" } else { "" };
            format!("b{}{remark}", from.index())
        };
        let sources: Vec<_> = predecessors[block].iter().map(name).collect();
        let label = printer.label(Row::new(1), block);
        rows[block] =
            view.push(if sources.is_empty() { label } else { label.because(format!("from {}", sources.join(", "))) });
        instructions(view, &printer, function, block);
        view.push(printer.terminator(Row::new(2), block));
    }

    let mut edges = Vec::new();
    for &block in &function.layout {
        edges.extend(printer.edges(block).into_iter().map(|(label, next)| Edge {
            from: rows[block],
            to: rows[next],
            label,
        }));
    }
    view.add_graph(Graph { root, edges });
}

fn heading(printer: &Printer, function: &Function, module: &Module) -> Row {
    let role = Role::Function(module[function.symbol].name().to_owned());
    printer.signature(Row::new(0).role(role).text(Style::Keyword, "function"))
}

/// The parameters stand in the heading.
fn instructions(view: &mut ViewBuilder, printer: &Printer, function: &Function, block: BlockId) {
    for &value in function.insts_of(block).iter().filter(|&&value| function[value].op != Op::Parameter) {
        view.push(printer.instruction(Row::new(2), value));
    }
}
