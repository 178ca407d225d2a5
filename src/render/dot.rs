//! Trees and graphs in Graphviz's DOT language.

use std::io::{self, Write};

use dot_writer::{Attributes, DotWriter, Scope};
use rcc_view::{Graph, Row, Shape, View};

use super::printable::abridged;
use super::{Units, outline, printable, text};

/// The most bytes of one row that a box shows.
const LONGEST_LINE: usize = 160;
const FONT: &str = "monospace";

/// Writes one `digraph`: the view's graphs if it is of that shape, and otherwise its rows as a tree.
pub fn write(out: &mut dyn Write, view: &View, when_empty: &str, units: &Units) -> io::Result<()> {
    // dot-writer hides write errors, so it writes to memory.
    let document = DotWriter::write_string(|writer| {
        writer.set_pretty_print(true);
        let mut digraph = writer.digraph();
        digraph.set_font(FONT).set_label(&escaped(&units.title(view))).set("labelloc", "t", false);
        digraph.node_attributes().set_font(FONT).set("shape", "box", false);
        digraph.edge_attributes().set_font(FONT);
        match view.info.shape {
            _ if view.rows.is_empty() => drop(digraph.node_named("nothing").set_label(&escaped(when_empty))),
            Shape::Graph => view.graphs.iter().for_each(|graph| draw_graph(&mut digraph, &view.rows, graph)),
            Shape::Tree | Shape::Listing => draw_tree(&mut digraph, &view.rows),
        }
    });
    writeln!(out, "{}", document.trim_end())
}

fn draw_tree(digraph: &mut Scope, rows: &[Row]) {
    digraph.set("ordering", "out", false);
    for (index, parent) in outline::parents(rows).into_iter().enumerate() {
        draw_box(digraph, rows, index, &[]);
        if let Some(parent) = parent {
            digraph.edge(node_name(parent), node_name(index));
        }
    }
}

fn draw_graph(digraph: &mut Scope, rows: &[Row], graph: &Graph) {
    let mut cluster = digraph.cluster();
    cluster.set_label(&escaped(&text::of_row(&rows[graph.root])));
    for index in outline::descendants(rows, graph.root) {
        if rows[index].depth == rows[graph.root].depth + 1 {
            draw_box(&mut cluster, rows, index, &rows[outline::descendants(rows, index)]);
        }
    }
    for edge in &graph.edges {
        cluster.edge(node_name(edge.from), node_name(edge.to)).attributes().set_label(&escaped(&edge.label));
    }
}

/// A box for one row, with `contents` indented below its text. `\l` ends a line that is set to the left.
fn draw_box(scope: &mut Scope, rows: &[Row], index: usize, contents: &[Row]) {
    let row = &rows[index];
    let mut label = escaped(&text::of_row(row)) + r"\l";
    for inner in contents {
        label += &format!(r"  {}\l", escaped(&text::of_row(inner)));
    }
    let mut node = scope.node_named(node_name(index));
    node.set_label(&label);
    if let Some(reason) = &row.reason {
        // Graphviz resolves a tooltip's backslashes twice.
        node.set("tooltip", &escaped(&reason.replace('\\', r"\\")), true);
    }
}

fn node_name(row: usize) -> String {
    format!("row{row}")
}

/// In a quoted string, Graphviz gives meaning to backslashes, quotes and HTML entities.
fn escaped(text: &str) -> String {
    printable(&abridged(text, LONGEST_LINE)).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}
