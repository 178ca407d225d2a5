//! What all the phases of one translation unit share.
//!
//! Phases 3 to 7 run interleaved, a token at a time, so none of them can own the files, the names or the
//! diagnostics. Each borrows the [`Unit`] while it works.

mod timeline;

use rcc_diagnostics::limits::Limits;
use rcc_diagnostics::{Diagnostic, Diagnostics, Policy};
use rcc_dialect::Dialect;
use rcc_source::{FileId, Names, SourceMap, UnitId};

pub use timeline::{Event, Started, Timeline, Times, Total};

#[derive(Debug)]
pub struct Unit {
    pub id: UnitId,
    pub dialect: Dialect,
    pub limits: Limits,
    pub sources: SourceMap,
    /// It comes first in `sources`, unless the unit starts from a precompiled header.
    pub main_file: Option<FileId>,
    pub names: Names,
    pub diagnostics: Diagnostics,
    pub timeline: Timeline,
}

impl Unit {
    pub fn new(id: UnitId, dialect: Dialect, policy: Policy) -> Self {
        let diagnostics = Diagnostics::new(policy);
        Unit {
            id,
            dialect,
            limits: Limits::default(),
            sources: SourceMap::default(),
            main_file: None,
            timeline: Timeline::default(),
            names: Names::default(),
            diagnostics,
        }
    }

    /// A copy for another thread. What that reports is to be reported again here.
    pub fn relay(&self) -> Unit {
        let (sources, names, timeline) = (self.sources.clone(), self.names.clone(), self.timeline.clone());
        Unit { sources, names, timeline, diagnostics: self.diagnostics.relay(), ..*self }
    }

    pub fn name(&self) -> &str {
        self.main_file.map_or("-", |main| &self.sources[main].name)
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.report(diagnostic, &self.sources);
    }
}
