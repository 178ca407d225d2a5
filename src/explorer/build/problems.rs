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

/// One of the lines that `rcc` would print.
pub struct ReportLine {
    pub text: String,
    /// Of the problem whose message this is. `None` for the lines below a message.
    pub severity: Option<Severity>,
}

#[derive(Default)]
pub struct Problems {
    /// Errors first.
    pub list: Vec<Problem>,
    pub report: Vec<ReportLine>,
}

impl Problems {
    pub(super) fn of(units: &Units, link: &[rcc_link::Message], remarks: &[Error]) -> Problems {
        let mut problems = Problems::default();
        for unit in units.iter() {
            for said in unit.diagnostics.shown() {
                problems.add(Problem::of(said, Some(unit)), &diagnostic::of_one(said, unit, Colour::Plain));
            }
        }
        for message in link {
            let problem = Problem::of(&message.diagnostic, message.unit.map(|unit| units.get(unit)));
            problems.add(problem, &diagnostic::of_link(message, units, Colour::Plain));
        }
        for remark in remarks {
            problems.add_to_report(None, &remark_text(Level::NOTE, remark));
        }
        problems.list.sort_by_key(|problem| problem.severity != Severity::Error);
        problems
    }

    /// For a build that could not start.
    pub(super) fn of_command(error: &Error) -> Problems {
        let message = error.message.clone();
        let problem = Problem { severity: Severity::Error, stage: Stage::ALL[0], message, place: None };
        let mut problems = Problems::default();
        problems.add(problem, &remark_text(Level::ERROR, error));
        problems
    }

    fn add(&mut self, problem: Problem, printed: &str) {
        self.add_to_report(Some(problem.severity), printed);
        self.list.push(problem);
    }

    fn add_to_report(&mut self, mut severity: Option<Severity>, printed: &str) {
        if !self.report.is_empty() {
            self.report.push(ReportLine { text: String::new(), severity: None });
        }
        self.report.extend(printed.lines().map(|line| ReportLine { text: line.into(), severity: severity.take() }));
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
    diagnostic::of_remark(level, &remark.message, remark.help.as_deref(), Colour::Plain)
}
