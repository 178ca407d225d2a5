//! Phase 8: instantiates the templates that a unit uses.
//!
//! The phase is C++'s ([lex.phases]). C has no templates, so for a C unit it takes the typed tree as it is, and its
//! view says so. C's own numbering has eight phases, the last of which is linking.

use rcc_unit::Unit;
use rcc_view::{Request, Shape, Stage, View, ViewBuilder, ViewInfo};

pub static INSTANTIATIONS: ViewInfo = ViewInfo {
    name: "instantiations",
    stage: Stage::Instantiate,
    shape: Shape::Tree,
    summary: "what was instantiated, and what asked for it",
    when_empty: "Nothing to do: this phase instantiates C++ templates, and C has none.",
};

pub static VIEWS: &[&ViewInfo] = &[&INSTANTIATIONS];

/// What the checker calls on to instantiate something.
pub struct Phase8;

impl rcc_check::Instantiator for Phase8 {}

/// Runs the phase, and gives its view if that was asked for.
pub fn instantiate(checker: &mut rcc_check::Checker, request: &Request) -> Vec<View> {
    let view = || ViewBuilder::new(&INSTANTIATIONS, checker.unit.id, request.folding).finish();
    request.wants(&INSTANTIATIONS).then(view).into_iter().collect()
}
