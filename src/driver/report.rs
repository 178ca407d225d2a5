//! What a build says on standard error.

use annotate_snippets::Level;
use rcc_link::Message;
use rcc_unit::Unit;
use rcc_view::Stage;

use super::options::DiagnosticFormat;
use super::plan::Plan;
use super::{commands, remark, tell};
use crate::error::Result;
use crate::render::{Units, diagnostic, listing};

pub fn after_build(plan: &Plan, units: &Units, link_messages: &[Message]) {
    units.iter().filter(|_| plan.options.lists_headers).for_each(|unit| tell(|_| header_tree(unit)));
    match plan.aside.diagnostic_format {
        DiagnosticFormat::Quoting => quote(units, link_messages),
        DiagnosticFormat::Lines => tell(|_| listing::lines(&listing::entries(units, link_messages))),
        DiagnosticFormat::Json => return tell(|_| listing::json(&listing::entries(units, link_messages))),
    }
    if let Err(missing) = check_packages(plan, units, link_messages) {
        remark(Level::NOTE, &missing);
    }
}

/// `-H`: a line for each header that was entered, with a dot for each level.
fn header_tree(unit: &Unit) -> String {
    let headers = unit.sources.files().rows().iter().filter(|file| file.included_at.is_some());
    headers
        .map(|file| ".".repeat(unit.sources.include_chain(file.start).count()) + &commands::line([&*file.name]))
        .collect()
}

fn quote(units: &Units, link_messages: &[Message]) {
    for unit in units.iter().filter(|unit| !unit.diagnostics.shown().is_empty()) {
        tell(|colour| diagnostic::of_unit(unit, colour));
    }
    if !link_messages.is_empty() {
        tell(|colour| {
            link_messages.iter().map(|it| diagnostic::of_link(it, units, colour)).collect::<Vec<_>>().join("\n")
        });
    }
}

/// Fails if the build may have gone wrong because a package is not installed. One that went well asks nothing of the machine.
pub fn check_packages(Plan { system, link, .. }: &Plan, units: &Units, link_messages: &[Message]) -> Result<()> {
    let has_stopped_early = |unit: &&Unit| {
        unit.diagnostics.has_stopped()
            && unit.diagnostics.shown().last().is_some_and(|it| it.kind.stage == Stage::Preprocess)
    };
    for unit in units.iter().filter(has_stopped_early) {
        if unit.dialect.is_cxx() {
            system.check_cxx_library()?;
        }
        system.check_headers()?;
    }
    let has_failed = link_messages.iter().any(|it| it.diagnostic.severity == rcc_diagnostics::Severity::Error);
    let Some(link) = link.as_ref().filter(|_| has_failed) else { return Ok(()) };
    // No name in C has a parameter list or a scope.
    if link_messages.iter().flat_map(|it| &it.missing).any(|name| name.contains(['(', ':'])) {
        system.check_cxx_library()?;
    }
    system.check_archives(link.flags.runtime, &link.options.loader)
}
