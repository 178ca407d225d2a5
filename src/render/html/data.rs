//! All that a page's script knows about the compile.

use rcc_diagnostics::{Diagnostic, Severity};
use rcc_source::{Id, Origin, UnitId};
use rcc_view::{Role, Row, Shape, Stage, View};
use serde::{Serialize, Serializer};

use super::Page;
use super::sources::{PageExtent, SourceFile, Sources};
use crate::render::figure::Figure;
use crate::render::text::{self, Line, Part};
use crate::render::{Colour, diagnostic, json, printable, svg};
use crate::views::{MacroName, lesson};

#[derive(Serialize)]
pub struct Data<'a> {
    stages: Vec<StageData>,
    units: Vec<String>,
    files: &'a [SourceFile],
    /// Each macro's name, and a whole use that it stands for.
    macros: Vec<[PageExtent; 2]>,
    views: Vec<ViewData<'a>>,
    diagnostics: Vec<DiagnosticData>,
}

impl<'a> Data<'a> {
    pub fn of(page: &'a Page, sources: &'a Sources) -> Self {
        let stage =
            |stage: Stage| StageData { phase: stage.phase(), title: stage.title(), purpose: lesson(stage).text };
        Data {
            stages: Stage::ALL.map(stage).into(),
            units: page.unit_names(),
            files: &sources.files,
            macros: sources.macro_names(),
            views: page.views.iter().map(|view| ViewData::of(view, page, sources)).collect(),
            diagnostics: diagnostics(page, sources),
        }
    }
}

#[derive(Serialize)]
struct StageData {
    phase: Option<u8>,
    title: &'static str,
    purpose: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ViewData<'a> {
    name: &'static str,
    summary: &'static str,
    /// A place in [`Data::stages`].
    stage: usize,
    /// A place in [`Data::units`].
    unit: Option<usize>,
    is_tree: bool,
    has_macros: bool,
    when_empty: String,
    rows: Rows<'a>,
    graphs: Vec<GraphData>,
}

impl<'a> ViewData<'a> {
    fn of(view: &'a View, page: &Page, sources: &'a Sources) -> Self {
        let figures = if view.info.shape == Shape::Graph { Figure::all_of(view) } else { Vec::new() };
        let graph = |figure: &Figure| GraphData {
            heading: figure.heading,
            drawing: svg::inline(figure, &view.rows).map_or_else(Drawn::Refusal, Drawn::Svg),
        };
        ViewData {
            name: view.info.name,
            summary: view.info.summary,
            stage: view.info.stage as usize,
            unit: view.unit.map(UnitId::index),
            is_tree: view.info.shape == Shape::Tree,
            has_macros: MacroName::matters_in(view.info.stage),
            when_empty: printable(&(page.when_empty)(view)).into_owned(),
            rows: Rows(view, sources),
            graphs: figures.iter().map(graph).collect(),
        }
    }
}

#[derive(Serialize)]
struct GraphData {
    heading: Option<usize>,
    #[serde(flatten)]
    drawing: Drawn,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Drawn {
    Svg(String),
    Refusal(String),
}

/// Serializes one row at a time, so that a large view is not held twice.
struct Rows<'a>(&'a View, &'a Sources<'a>);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Rows(view, sources) = self;
        serializer
            .collect_seq(view.rows.iter().zip(text::lines(view)).map(|(row, line)| RowData::of(row, line, sources)))
    }
}

#[derive(Serialize)]
struct RowData {
    depth: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'static str>,
    /// The row as text has it, in pieces, each with the name of its class.
    pieces: Pieces,
    trace: Vec<PageExtent>,
}

struct Pieces(Line);

impl Serialize for Pieces {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let class_of = |part| match part {
            Part::Margin => "margin",
            Part::Cell(style) => json::name_of(style),
            Part::Reason => "reason",
        };
        serializer.collect_seq(self.0.pieces().map(|(part, text)| (class_of(part), text)))
    }
}

impl RowData {
    fn of(row: &Row, line: Line, sources: &Sources) -> RowData {
        RowData {
            depth: row.depth,
            role: match row.role {
                Role::Step => Some("step"),
                Role::Fold => Some("fold"),
                Role::Item | Role::Legend | Role::Heading | Role::Function(_) => None,
            },
            pieces: Pieces(line),
            trace: sources.trace(row.origin),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DiagnosticData {
    is_error: bool,
    /// A place in [`Data::stages`].
    stage: usize,
    /// As a terminal shows it.
    text: String,
    trace: Vec<PageExtent>,
}

fn diagnostics(page: &Page, sources: &Sources) -> Vec<DiagnosticData> {
    let data = |diagnostic: &Diagnostic, unit: Option<UnitId>, text| DiagnosticData {
        is_error: diagnostic.severity == Severity::Error,
        stage: diagnostic.kind.stage as usize,
        text,
        trace: sources.trace(unit.map(|unit| Origin { unit, span: diagnostic.span })),
    };
    let of_units = page.units.iter().flat_map(|unit| unit.diagnostics.shown().iter().map(move |said| (unit, said)));
    let of_units =
        of_units.map(|(unit, said)| data(said, Some(unit.id), diagnostic::of_one(said, unit, Colour::Plain)));
    let of_link = page.link_messages.iter();
    let of_link =
        of_link.map(|said| data(&said.diagnostic, said.unit, diagnostic::of_link(said, page.units, Colour::Plain)));
    of_units.chain(of_link).collect()
}
