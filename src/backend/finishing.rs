//! The last step, with or without the optimizer: the code is laid out, and under `-g` described to a debugger.

use rcc_debug::Subject;
use rcc_emit::{Chart, Code, Describer, Output};
use rcc_ir::Module;
use rcc_lower::Ledger;
use rcc_tree::Tree;
use rcc_unit::Unit;
use rcc_view::Request;

/// What a debugger is told of, which the IR no longer knows.
#[derive(Clone, Copy)]
pub struct DebugSource<'a> {
    pub tree: &'a Tree,
    pub ledger: &'a Ledger,
}

pub struct Generated<'a> {
    pub module: Module,
    pub code: Vec<Code>,
    pub source: Option<DebugSource<'a>>,
}

impl Generated<'_> {
    /// `None` after an error.
    pub fn finish(
        &self,
        emit: &rcc_emit::Options,
        debug: Option<&rcc_debug::Options>,
        request: &Request,
        unit: &mut Unit,
    ) -> Option<Output> {
        let (module, mut view) = (&self.module, rcc_debug::undescribed(unit, request));
        let mut describe = self.source.zip(debug).map(|(DebugSource { tree, ledger }, debug)| {
            let (subject, view) = (Subject { tree, ledger, module, unit }, &mut view);
            move |charts: &[&Chart]| {
                let sections;
                let describe = || rcc_debug::describe(subject, charts, debug, request);
                (sections, *view) = subject.unit.timeline.during("write debug information", String::new, describe);
                sections
            }
        });
        let describer = describe.as_mut().map(|describe| describe as Describer);
        let finish = || rcc_emit::finish(module, &self.code, describer, emit, unit, request);
        let output = unit.timeline.during("write the object", String::new, finish);
        let mut output = output.map_err(|error| unit.report(error)).ok()?;
        output.views.extend(view);
        Some(output)
    }
}
