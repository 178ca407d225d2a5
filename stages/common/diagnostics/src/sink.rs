//! The diagnostics of one unit, in the order in which they were reported.

use rcc_source::{FileId, Pos, SourceMap, Span};
use serde::{Deserialize, Serialize};

use crate::policy::Choices;
use crate::{Class, Diagnostic, Kind, Policy, Setting, Severity};

crate::kinds! { Compile:
    TOO_MANY_ERRORS = Fatal "error-limit";
}

/// `#pragma GCC diagnostic`
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pragma {
    Push,
    Pop,
    /// Overrules the command line from here on.
    Set(String, Setting),
}

#[derive(Debug)]
struct Obeyed {
    pos: Pos,
    pragma: Pragma,
    /// The choices that held up to there.
    before: Choices,
}

#[derive(Debug, Default)]
pub struct Diagnostics {
    policy: Policy,
    choices: Choices,
    /// The choices at each `push`.
    pushed: Vec<Choices>,
    /// In the order of reading.
    history: Vec<Obeyed>,
    shown: Vec<Diagnostic>,
    errors: usize,
    has_stopped: bool,
    /// Another will judge the warnings, so all are kept.
    is_relay: bool,
}

impl Diagnostics {
    pub fn new(policy: Policy) -> Self {
        let mut diagnostics = Diagnostics::default();
        policy.settings.iter().for_each(|(name, setting)| diagnostics.set(name, *setting));
        Diagnostics { policy, ..diagnostics }
    }

    /// For work on another thread, whose diagnostics are then reported here.
    pub fn relay(&self) -> Self {
        Diagnostics { is_relay: true, has_stopped: self.has_stopped, ..Diagnostics::new(self.policy.clone()) }
    }

    /// How severe a diagnostic of `kind` would be here, or `None` if it would not be shown.
    #[inline]
    pub fn severity(&self, kind: &Kind) -> Option<Severity> {
        if self.is_relay && !matches!(kind.class, Class::Fatal | Class::Error) {
            return Some(Severity::Warning);
        }
        self.policy.severity(kind, &self.choices)
    }

    /// Whether a diagnostic of `kind` could be shown, for those that take work to detect or to word.
    pub fn is_enabled(&self, kind: &Kind) -> bool {
        !self.has_stopped && self.severity(kind).is_some()
    }

    /// Whether a diagnostic of `kind` could be shown anywhere in the text so far.
    pub fn is_ever_enabled(&self, kind: &Kind) -> bool {
        self.is_enabled(kind) || self.history.iter().any(|it| self.policy.severity(kind, &it.before).is_some())
    }

    pub fn hides_warnings(&self) -> bool {
        self.policy.hides_warnings
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic, sources: &SourceMap) {
        self.show(self.severity(diagnostic.kind), diagnostic, sources);
    }

    /// Reports about text that was read earlier, under the pragmas that held there.
    pub fn report_late(&mut self, diagnostic: Diagnostic, main_file: Option<FileId>, sources: &SourceMap) {
        let place = reading_order(diagnostic.span.start, main_file, sources);
        let next = self.history.partition_point(|it| reading_order(it.pos, main_file, sources) <= place);
        let choices = self.history.get(next).map_or(&self.choices, |it| &it.before);
        self.show(self.policy.severity(diagnostic.kind, choices), diagnostic, sources);
    }

    fn show(&mut self, severity: Option<Severity>, mut diagnostic: Diagnostic, sources: &SourceMap) {
        let Some(severity) = severity else { return };
        if self.has_stopped || is_the_systems_business(&diagnostic, sources) {
            return;
        }
        diagnostic.severity = severity;
        if severity == Severity::Error {
            if self.errors == self.policy.error_limit && self.errors > 0 {
                let message = format!("stopping here: the limit on errors is {}", self.errors);
                diagnostic = TOO_MANY_ERRORS.at(Span::NONE, message).help("-ferror-limit=0 shows them all");
            }
            self.errors += 1;
            self.has_stopped = diagnostic.kind.class == Class::Fatal;
        }
        self.shown.push(diagnostic);
    }

    pub fn obey(&mut self, pos: Pos, pragma: Pragma) {
        let before = self.choices.clone();
        match &pragma {
            Pragma::Push => self.pushed.push(before.clone()),
            Pragma::Pop => self.choices = self.pushed.pop().unwrap_or_else(|| before.clone()),
            Pragma::Set(name, setting) => self.set(name, *setting),
        }
        self.history.push(Obeyed { pos, pragma, before });
    }

    /// Those that have been obeyed, in order. A unit that starts from a precompiled header obeys them again.
    pub fn pragmas(&self) -> Vec<(Pos, Pragma)> {
        self.history.iter().map(|it| (it.pos, it.pragma.clone())).collect()
    }

    /// A name may have a level, of which 0 is off.
    fn set(&mut self, name: &str, setting: Setting) {
        let (name, setting) = match name.split_once('=') {
            Some((name, "0")) => (name, Setting::Off),
            Some((name, _)) => (name, setting),
            None => (if name.is_empty() { "extra" } else { name }, setting),
        };
        self.choices.entry(name.to_owned()).or_default().apply(setting);
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// After a fatal error, every stage ends as soon as it can, and nothing more is shown.
    #[inline]
    pub fn has_stopped(&self) -> bool {
        self.has_stopped
    }

    pub fn shown(&self) -> &[Diagnostic] {
        &self.shown
    }

    pub fn take_shown(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.shown)
    }
}

/// A key that sorts places as they were read: forced headers before the main file, and then by the `#include` lines that
/// lead to `pos`, outermost first.
fn reading_order(pos: Pos, main_file: Option<FileId>, sources: &SourceMap) -> (bool, Vec<Pos>) {
    let outwards = std::iter::once(pos).chain(sources.include_chain(pos).map(|it| it.start));
    let mut order: Vec<_> = outwards.map(|it| sources.used_at(it)).collect();
    order.reverse();
    (sources.file_at(order[0]) == main_file, order)
}

/// Only errors are worth showing in code that the user cannot change, and the system's macros may use extensions.
fn is_the_systems_business(diagnostic: &Diagnostic, sources: &SourceMap) -> bool {
    let pos = diagnostic.span.start;
    match diagnostic.kind.class {
        Class::Fatal | Class::Error => false,
        Class::Extension => sources.is_system(sources.spelled_at(pos)),
        _ => sources.is_system(pos),
    }
}
