//! What all the phases of one translation unit share.
//!
//! Phases 3 to 7 run interleaved, a token at a time, so none of them can own the files, the names or the
//! diagnostics. Each borrows the [`Unit`] while it works.

use rcc_diagnostics::limits::Limits;
use rcc_diagnostics::{Diagnostic, Diagnostics, Policy};
use rcc_dialect::Dialect;
use rcc_source::{Names, SourceMap, UnitId};

#[derive(Debug)]
pub struct Unit {
    pub id: UnitId,
    pub dialect: Dialect,
    pub limits: Limits,
    pub sources: SourceMap,
    pub names: Names,
    pub diagnostics: Diagnostics,
}

impl Unit {
    pub fn new(id: UnitId, dialect: Dialect, policy: Policy) -> Self {
        let diagnostics = Diagnostics::new(policy);
        Unit {
            id,
            dialect,
            limits: Limits::default(),
            sources: SourceMap::default(),
            names: Names::default(),
            diagnostics,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.report(diagnostic, &self.sources);
    }
}
