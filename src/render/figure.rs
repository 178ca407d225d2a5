//! The boxes and arrows of a view, for the formats that draw it.

use std::ops::Range;

use rcc_view::{Edge, Graph, Row, Shape, View};

use super::outline;

/// The most bytes of one row that a box shows.
pub(super) const LONGEST_LINE: usize = 160;

/// One tree or graph. It names rows by their indices in the view, and a box by its first row.
pub(super) struct Figure {
    /// The row that a graph stands under. A tree has none.
    pub heading: Option<usize>,
    /// The rows in each box, in the order of the view.
    pub boxes: Vec<Range<usize>>,
    pub edges: Vec<Edge>,
}

impl Figure {
    /// The view's graphs if it is of that shape, and otherwise its rows as one tree.
    pub fn all_of(view: &View) -> Vec<Figure> {
        match view.info.shape {
            Shape::Graph => view.graphs.iter().map(|graph| Figure::of_graph(&view.rows, graph)).collect(),
            Shape::Tree | Shape::Listing => vec![Figure::of_tree(&view.rows)],
        }
    }

    fn of_tree(rows: &[Row]) -> Figure {
        let edge = |(to, parent): (usize, Option<usize>)| Some(Edge { from: parent?, to, label: String::new() });
        Figure {
            heading: None,
            boxes: (0..rows.len()).map(|row| row..row + 1).collect(),
            edges: outline::parents(rows).into_iter().enumerate().filter_map(edge).collect(),
        }
    }

    fn of_graph(rows: &[Row], graph: &Graph) -> Figure {
        let children =
            outline::descendants(rows, graph.root).filter(|&row| rows[row].depth == rows[graph.root].depth + 1);
        Figure {
            heading: Some(graph.root),
            boxes: children.map(|row| row..outline::descendants(rows, row).end).collect(),
            edges: graph.edges.clone(),
        }
    }
}
