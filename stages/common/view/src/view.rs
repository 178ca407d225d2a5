//! Views, and requests for them.

use rcc_source::{Span, Stage, UnitId};

use crate::{FunctionName, Region, Row};

/// How a view's rows relate, which decides the formats that can draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Lines or a table, perhaps under headings.
    Listing,
    /// Each row is a node, and its children are the deeper rows that follow.
    Tree,
    /// A listing that carries [`Graph`]s.
    Graph,
}

/// What is known about a view before any compile.
#[derive(Debug, PartialEq, Eq)]
pub struct ViewInfo {
    /// As `--dump-stage` takes it.
    pub name: &'static str,
    pub stage: Stage,
    pub shape: Shape,
    /// One line for `rcc stages`.
    pub summary: &'static str,
    /// The line to show when there are no rows.
    pub when_empty: &'static str,
}

/// An arrow between two rows, given by their indices in the view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
}

/// Boxes and arrows. Each child of the row `root` is a box, which holds that child's own children.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub root: usize,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub struct View {
    pub info: &'static ViewInfo,
    /// `None` for a view of the whole program.
    pub unit: Option<UnitId>,
    pub rows: Vec<Row>,
    pub graphs: Vec<Graph>,
}

/// What a view does with the work in system headers and libraries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Folding {
    /// One summary line for each that the user names directly.
    #[default]
    Folded,
    /// `--dump-system`
    Unfolded,
}

/// The views that someone is looking at. By default there are none, and no stage records anything.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub views: Vec<&'static ViewInfo>,
    pub folding: Folding,
    /// `--dump-function`: the rows of all other functions will be dropped, so a stage need not make them.
    pub function: Option<FunctionName>,
    /// `--follow`, once the unit has been read: so will the rows that start outside this.
    pub region: Option<Region>,
}

impl Request {
    /// A stage asks this once, and keeps an `Option` of its record.
    pub fn wants(&self, view: &ViewInfo) -> bool {
        self.views.iter().any(|wanted| wanted.name == view.name)
    }

    pub fn wants_function(&self, name: &str) -> bool {
        self.function.as_ref().is_none_or(|wanted| wanted.own == name)
    }

    /// Whether a row that starts somewhere in one of `spans` might be kept.
    pub fn wants_any(&self, spans: impl IntoIterator<Item = Span>) -> bool {
        self.region.as_ref().is_none_or(|region| spans.into_iter().any(|span| region.meets(span)))
    }
}
