//! The diagnostics of one unit, in the order in which they were reported.

use std::collections::BTreeMap;

use rcc_source::{SourceMap, Span};
use serde::{Deserialize, Serialize};

use crate::policy::Choice;
use crate::{Class, Diagnostic, Kind, Policy, Setting, Severity};

crate::kinds! { Compile:
    TOO_MANY_ERRORS = Fatal "error-limit";
}

/// By the name of the warning.
type Choices = BTreeMap<String, Choice>;

/// What pragmas have changed about the warnings.
#[derive(Serialize, Deserialize)]
pub struct Overrides(Choices);

#[derive(Debug, Default)]
pub struct Diagnostics {
    policy: Policy,
    choices: Choices,
    /// The choices at each `push`.
    pushed: Vec<Choices>,
    shown: Vec<Diagnostic>,
    errors: usize,
    has_stopped: bool,
}

impl Diagnostics {
    pub fn new(policy: Policy) -> Self {
        let mut diagnostics = Diagnostics::default();
        policy.settings.iter().for_each(|(name, setting)| diagnostics.set(name, *setting));
        Diagnostics { policy, ..diagnostics }
    }

    #[inline]
    fn severity(&self, kind: &Kind) -> Option<Severity> {
        self.policy.severity(kind.class, self.choices.get(kind.name).copied().unwrap_or_default())
    }

    /// Whether a diagnostic of `kind` could be shown, for those that take work to detect or to word.
    pub fn is_enabled(&self, kind: &Kind) -> bool {
        !self.has_stopped && self.severity(kind).is_some()
    }

    #[cold]
    pub fn report(&mut self, mut diagnostic: Diagnostic, sources: &SourceMap) {
        let Some(severity) = self.severity(diagnostic.kind) else { return };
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

    /// `#pragma GCC diagnostic`: overrules the command line from here on.
    pub fn set(&mut self, name: &str, setting: Setting) {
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
}

/// Only errors are worth showing in code that the user cannot change, and the system's macros may use extensions.
fn is_the_systems_business(diagnostic: &Diagnostic, sources: &SourceMap) -> bool {
    let pos = diagnostic.span.start;
    match diagnostic.kind.class {
        Class::Fatal | Class::Error => false,
        Class::Extension => sources.is_system(sources.spelled_at(pos)),
        Class::Violation | Class::Warning => sources.is_system(pos),
    }
}
