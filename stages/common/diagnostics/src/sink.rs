//! The diagnostics of one unit, in the order in which they were reported.

use rcc_source::{Pos, SourceMap, Span};
use serde::{Deserialize, Serialize};

use crate::policy::Choices;
use crate::{Class, Diagnostic, Kind, Policy, Setting, Severity};

crate::kinds! { Compile:
    TOO_MANY_ERRORS = Fatal "error-limit";
}

/// What pragmas have changed about the warnings.
#[derive(Serialize, Deserialize)]
pub struct Overrides(Choices);

#[derive(Debug, Default)]
pub struct Diagnostics {
    policy: Policy,
    choices: Choices,
    /// The choices at each `push`.
    pushed: Vec<Choices>,
    /// The place of each pragma, in the order of reading, with the choices that held up to there.
    history: Vec<(Pos, Choices)>,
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
        self.is_enabled(kind) || self.history.iter().any(|(_, choices)| self.policy.severity(kind, choices).is_some())
    }

    pub fn hides_warnings(&self) -> bool {
        self.policy.hides_warnings
    }

    #[cold]
    pub fn report(&mut self, diagnostic: Diagnostic, sources: &SourceMap) {
        self.show(self.severity(diagnostic.kind), diagnostic, sources);
    }

    /// Reports about text that was read earlier, under the pragmas that held there.
    pub fn report_late(&mut self, diagnostic: Diagnostic, sources: &SourceMap) {
        let place = reading_order(diagnostic.span.start, sources);
        let next = self.history.partition_point(|&(pragma, _)| reading_order(pragma, sources) <= place);
        let choices = self.history.get(next).map_or(&self.choices, |(_, choices)| choices);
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

    /// Notes that the pragma at `pos` is about to change the settings.
    pub fn meet_pragma(&mut self, pos: Pos) {
        self.history.push((pos, self.choices.clone()));
    }

    /// `#pragma GCC diagnostic`: overrules the command line from here on. A name may have a level, of which 0 is off.
    pub fn set(&mut self, name: &str, setting: Setting) {
        let (name, setting) = match name.split_once('=') {
            Some((name, "0")) => (name, Setting::Off),
            Some((name, _)) => (name, setting),
            None => (if name.is_empty() { "extra" } else { name }, setting),
        };
        self.choices.entry(name.to_owned()).or_default().apply(setting);
    }

    /// `#pragma GCC diagnostic push`
    pub fn push_settings(&mut self) {
        self.pushed.push(self.choices.clone());
    }

    /// `#pragma GCC diagnostic pop`
    pub fn pop_settings(&mut self) {
        if let Some(choices) = self.pushed.pop() {
            self.choices = choices;
        }
    }

    pub fn overrides(&self) -> Overrides {
        let (given, mut choices) = (Diagnostics::new(self.policy.clone()).choices, self.choices.clone());
        choices.retain(|name, choice| given.get(name) != Some(choice));
        Overrides(choices)
    }

    /// Goes on as if the pragmas had been met here.
    pub fn adopt(&mut self, Overrides(choices): Overrides) {
        self.choices.extend(choices);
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

/// A key that sorts places as they were read: the `#include` lines that lead to `pos`, outermost first, and then `pos`.
fn reading_order(pos: Pos, sources: &SourceMap) -> Vec<Pos> {
    let outwards = std::iter::once(pos).chain(sources.include_chain(pos).map(|it| it.start));
    let mut order: Vec<_> = outwards.map(|it| sources.used_at(it)).collect();
    order.reverse();
    order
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
