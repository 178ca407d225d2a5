//! Views as JSON, for other programs to read.

use std::io::{self, Write};

use rcc_source::Location;
use rcc_view::{Role, Row, Shape, Style, View};
use serde::{Serialize, Serializer};

use super::{Units, text};

/// Goes up when a field changes its meaning or goes away.
const SCHEMA: u32 = 1;

/// Writes one document that holds all of `views`.
pub fn write(out: &mut dyn Write, views: &[View], units: &Units) -> io::Result<()> {
    let views = views.iter().map(|view| JsonView::new(view, units)).collect();
    serde_json::to_writer(&mut *out, &Document { schema: SCHEMA, views })?;
    writeln!(out)
}

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    views: Vec<JsonView<'a>>,
}

#[derive(Serialize)]
struct JsonView<'a> {
    name: &'a str,
    unit: Option<&'a str>,
    phase: Option<u8>,
    shape: &'a str,
    rows: Rows<'a>,
    edges: Vec<JsonEdge<'a>>,
}

impl<'a> JsonView<'a> {
    fn new(view: &'a View, units: &'a Units) -> Self {
        let edges = view.graphs.iter().flat_map(|graph| &graph.edges);
        JsonView {
            name: view.info.name,
            unit: view.unit.map(|unit| units.name(unit)),
            phase: view.info.stage.phase(),
            shape: match view.info.shape {
                Shape::Listing => "listing",
                Shape::Tree => "tree",
                Shape::Graph => "graph",
            },
            rows: Rows(&view.rows, units),
            edges: edges.map(|edge| JsonEdge { from: edge.from, to: edge.to, label: &edge.label }).collect(),
        }
    }
}

/// Converts each row as it is written, so that a large view is not held twice.
struct Rows<'a>(&'a [Row], &'a Units<'a>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|row| JsonRow::new(row, self.1)))
    }
}

#[derive(Serialize)]
struct JsonRow<'a> {
    text: String,
    depth: u32,
    origin: Option<JsonOrigin<'a>>,
    role: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a str>,
    reason: Option<&'a str>,
    cells: Vec<JsonCell<'a>>,
}

impl<'a> JsonRow<'a> {
    fn new(row: &'a Row, units: &'a Units) -> Self {
        let location = row.origin.and_then(|origin| units.sources(origin.unit).location(origin.span.start));
        let (role, function) = match &row.role {
            Role::Item => ("item", None),
            Role::Heading => ("heading", None),
            Role::Function(name) => ("function", Some(name.as_str())),
            Role::Legend => ("legend", None),
            Role::Step => ("step", None),
            Role::Fold => ("fold", None),
        };
        let cells = row.cells().map(|cell| JsonCell {
            text: cell.text,
            style: name_of(cell.style),
            starts_column: cell.starts_column,
        });
        JsonRow {
            text: text::of_row(row),
            depth: row.depth,
            origin: location.map(|Location { file, line, column }| JsonOrigin { file, line, column }),
            role,
            function,
            reason: row.reason.as_deref(),
            cells: cells.collect(),
        }
    }
}

#[derive(Serialize)]
struct JsonOrigin<'a> {
    file: &'a str,
    line: u32,
    column: u32,
}

#[derive(Serialize)]
struct JsonCell<'a> {
    text: &'a str,
    style: &'a str,
    starts_column: bool,
}

#[derive(Serialize)]
struct JsonEdge<'a> {
    from: usize,
    to: usize,
    label: &'a str,
}

pub(super) fn name_of(style: Style) -> &'static str {
    match style {
        Style::Plain => "plain",
        Style::Keyword => "keyword",
        Style::Name => "name",
        Style::Type => "type",
        Style::Value => "value",
        Style::Register => "register",
        Style::Label => "label",
        Style::Faint => "faint",
        Style::Good => "good",
        Style::Bad => "bad",
    }
}
