//! Collects the rows of a view, folding what comes from system headers.

use std::collections::HashMap;

use rcc_source::{Pos, SourceMap, Span, UnitId};

use crate::{Folding, Graph, Role, Row, Style, View, ViewInfo, counted};

/// The row that stands for one system header, and how many things it hides.
struct Fold {
    row: usize,
    count: usize,
    noun: &'static str,
}

pub struct ViewBuilder {
    view: View,
    folding: Folding,
    /// By the `#include` in the user's code that led into the header.
    folds: HashMap<Span, Fold>,
}

impl ViewBuilder {
    /// Starts a view of one unit.
    pub fn new(info: &'static ViewInfo, unit: UnitId, folding: Folding) -> Self {
        let mut builder = ViewBuilder::for_program(info, folding);
        builder.view.unit = Some(unit);
        builder
    }

    /// Starts a view of the whole program.
    pub fn for_program(info: &'static ViewInfo, folding: Folding) -> Self {
        let view = View { info, unit: None, rows: Vec::new(), graphs: Vec::new() };
        ViewBuilder { view, folding, folds: HashMap::new() }
    }

    pub fn folding(&self) -> Folding {
        self.folding
    }

    /// Adds a row, and returns its index.
    pub fn push(&mut self, row: Row) -> usize {
        self.view.rows.push(match self.view.unit {
            Some(unit) => row.in_unit(unit),
            None => row,
        });
        self.view.rows.len() - 1
    }

    pub fn add_graph(&mut self, graph: Graph) {
        self.view.graphs.push(graph);
    }

    /// Whether the thing at `pos` is folded away, so that the caller builds no rows for it. If so, it is counted as
    /// one `noun` in a summary row at `depth` for the header that the user named.
    pub fn folds(&mut self, sources: &SourceMap, pos: Pos, depth: usize, noun: &'static str) -> bool {
        if self.folding == Folding::Unfolded || !sources.is_system(pos) {
            return false;
        }
        let include = sources.include_chain(pos).find(|span| !sources.is_system(span.start)).unwrap_or(Span::NONE);
        if !self.folds.contains_key(&include) {
            let header = if include.is_none() { "<built-in>" } else { sources.text(include) };
            let row = self.push(Row::new(depth).role(Role::Fold).text(Style::Name, header).at(include));
            self.folds.insert(include, Fold { row, count: 0, noun });
        }
        self.folds.entry(include).and_modify(|fold| fold.count += 1);
        true
    }

    pub fn finish(mut self) -> View {
        if !self.folds.is_empty() && self.folds.len() == self.view.rows.len() {
            let rest = Row::new(0).text(Style::Faint, "Outside the system's headers:");
            self.push(rest.word(Style::Plain, self.view.info.when_empty));
        }
        for Fold { row, count, noun } in self.folds.into_values() {
            let summary = format!(": {} folded", counted(count, noun));
            self.view.rows[row] = std::mem::take(&mut self.view.rows[row]).text(Style::Faint, summary);
        }
        self.view
    }
}
