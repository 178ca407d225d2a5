//! The `includes` view.

use rcc_source::{File, Span};
use rcc_unit::Unit;
use rcc_view::{Row, Shape, Stage, Style, ViewBuilder, ViewInfo};

use super::folds;
use crate::files::{Attempt, Delimiter, Header, Presence, SkipRule};

pub static INCLUDES: ViewInfo = ViewInfo {
    name: "includes",
    stage: Stage::Preprocess,
    shape: Shape::Tree,
    summary: "the include tree, each path tried in order, and guards that skipped a file",
    when_empty: "No file was read.",
};

pub struct IncludesView(pub(super) ViewBuilder);

/// Takes the rows under one `#include`.
pub struct Search<'a> {
    view: &'a mut ViewBuilder,
    depth: usize,
    span: Span,
}

impl IncludesView {
    pub fn main_file(&mut self, file: &File) {
        self.0.push(Row::new(0).text(Style::Name, &file.name).at(file.start.span()));
    }

    /// Starts the rows for a header that is asked for inside `outer` others, unless they are folded.
    pub fn directive(&mut self, header: &Header, outer: usize, unit: &Unit) -> Option<Search<'_>> {
        // Each level is a directive, and under it the path that was found.
        let (depth, span) = (2 * outer + 1, header.span);
        let is_forced = span.is_none() && header.delimiter == Delimiter::Quotes;
        if !is_forced && folds(&mut self.0, span.start, depth, "include", unit) {
            return None;
        }
        let keyword = if span.is_none() { "-include" } else { "#include" };
        self.0.push(Row::new(depth).text(Style::Keyword, keyword).word(Style::Name, header).at(span));
        Some(Search { view: &mut self.0, depth: depth + 1, span })
    }
}

impl Search<'_> {
    pub fn attempt(&mut self, attempt: &Attempt) {
        let (style, outcome) =
            if attempt.presence() == Presence::Present { (Style::Good, "found") } else { (Style::Bad, "not at") };
        let row = Row::new(self.depth).column(style, outcome).column(Style::Name, attempt.path.display());
        self.view.push(row.because(attempt.kind.description()).at(self.span));
    }

    pub fn skipped(self, rule: SkipRule, unit: &Unit) {
        let reason = match rule {
            SkipRule::Once => "it has #pragma once".to_owned(),
            SkipRule::Guard(name) => format!("its guard {} is defined", &unit.names[name]),
        };
        self.view.push(Row::new(self.depth + 1).text(Style::Bad, "not read again").because(reason).at(self.span));
    }
}
