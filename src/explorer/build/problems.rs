//! A compile's errors and warnings.

use annotate_snippets::Level;
use rcc_diagnostics::{Diagnostic, Severity};
use rcc_unit::Unit;
use rcc_view::Stage;

use crate::error::Error;
use crate::render::{Colour, Units, diagnostic};
use crate::views::{Extent, Trace};

pub struct Problem {
    pub severity: Severity,
    pub stage: Stage,
    pub message: String,
    pub place: Option<Extent>,
}

pub struct Problems {
    /// Errors first.
    pub list: Vec<Problem>,
    /// The lines that `rcc` would print, with their colour codes.
    pub report: Vec<String>,
}

impl Problems {
    pub(super) fn of(units: &Units, link: &[rcc_link::Message], remarks: &[Error]) -> Problems {
        let (mut list, mut report) = (Vec::new(), String::new());
        for unit in units.iter() {
            list.extend(unit.diagnostics.shown().iter().map(|diagnostic| Problem::of(diagnostic, Some(unit))));
            report += &diagnostic::of_unit(unit, Colour::Ansi);
        }
        for message in link {
            list.push(Problem::of(&message.diagnostic, message.unit.map(|unit| units.get(unit))));
            report += &diagnostic::of_link(message, units, Colour::Ansi);
        }
        report.extend(remarks.iter().map(|remark| remark_text(Level::NOTE, remark)));
        list.sort_by_key(|problem| problem.severity != Severity::Error);
        Problems { list, report: report.lines().map(String::from).collect() }
    }

    /// For a build that could not start.
    pub(super) fn of_command(error: &Error) -> Problems {
        let message = error.message.clone();
        Problems {
            list: vec![Problem { severity: Severity::Error, stage: Stage::ALL[0], message, place: None }],
            report: remark_text(Level::ERROR, error).lines().map(String::from).collect(),
        }
    }

    /// The earliest stage that found an error.
    pub fn failed_stage(&self) -> Option<Stage> {
        self.list.iter().filter(|problem| problem.severity == Severity::Error).map(|problem| problem.stage).min()
    }
}

impl Problem {
    fn of(diagnostic: &Diagnostic, unit: Option<&Unit>) -> Problem {
        Problem {
            severity: diagnostic.severity,
            stage: diagnostic.kind.stage,
            message: diagnostic.message.clone(),
            place: unit.and_then(|unit| Trace::of(diagnostic.span, &unit.sources)).map(|trace| trace.used),
        }
    }
}

fn remark_text(level: Level, remark: &Error) -> String {
    diagnostic::of_remark(level, &remark.message, remark.help.as_deref(), Colour::Ansi)
}
