//! Trees and graphs in Graphviz's DOT language.

use std::io::{self, Write};
use std::ops::Range;

use dot_writer::{Attributes, DotWriter, Scope};
use rcc_view::{Row, View};

use super::figure::{Figure, LONGEST_LINE};
use super::printable::abridged;
use super::{Units, printable, text};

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
        if view.rows.is_empty() {
            digraph.node_named("nothing").set_label(&escaped(when_empty));
        } else {
            Figure::all_of(view).iter().for_each(|figure| draw(&mut digraph, &view.rows, figure));
        }
    });
    writeln!(out, "{}", document.trim_end())
}

fn draw(digraph: &mut Scope, rows: &[Row], figure: &Figure) {
    match figure.heading {
        None => draw_contents(digraph.set("ordering", "out", false), rows, figure),
        Some(heading) => {
            draw_contents(digraph.cluster().set_label(&escaped(&text::of_row(&rows[heading]))), rows, figure)
        }
    }
}

fn draw_contents(scope: &mut Scope, rows: &[Row], figure: &Figure) {
    figure.boxes.iter().for_each(|contents| draw_box(scope, rows, contents));
    for edge in &figure.edges {
        let arrow = scope.edge(node_name(edge.from), node_name(edge.to));
        if figure.heading.is_some() {
            arrow.attributes().set_label(&escaped(&edge.label));
        }
    }
}

/// A box with its later rows indented below its first. `\l` ends a line that is set to the left.
fn draw_box(scope: &mut Scope, rows: &[Row], contents: &Range<usize>) {
    let (index, row) = (contents.start, &rows[contents.start]);
    let mut label = escaped(&text::of_row(row)) + r"\l";
    for inner in &rows[index + 1..contents.end] {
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
