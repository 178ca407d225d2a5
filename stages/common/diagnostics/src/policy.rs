//! What the command line says about warnings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Class, Kind, Severity, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pedantry {
    #[default]
    Lenient,
    /// `-pedantic`
    Warn,
    /// `-pedantic-errors`
    Reject,
}

/// What one flag or pragma says about one warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Setting {
    /// `-Wno-NAME`
    Off,
    /// `-WNAME`
    On,
    /// `-Werror=NAME`
    Error,
    /// `-Wno-error=NAME`
    NeverError,
}

#[derive(Clone, Debug)]
pub struct Policy {
    pub pedantry: Pedantry,
    /// `-w`
    pub hides_warnings: bool,
    /// `-Werror`
    pub warnings_are_errors: bool,
    /// In command-line order.
    pub settings: Vec<(String, Setting)>,
    /// `-ferror-limit`; 0 is no limit.
    pub error_limit: usize,
}

impl Default for Policy {
    fn default() -> Self {
        Policy {
            pedantry: Pedantry::default(),
            hides_warnings: false,
            warnings_are_errors: false,
            settings: Vec::new(),
            error_limit: limits::ERRORS_SHOWN,
        }
    }
}

/// What all the settings for one warning come to. `None` leaves the matter to its class.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Choice {
    is_on: Option<bool>,
    is_error: Option<bool>,
}

impl Choice {
    /// This choice, with `group`'s wherever it leaves the matter open.
    fn or(self, group: Choice) -> Choice {
        Choice { is_on: self.is_on.or(group.is_on), is_error: self.is_error.or(group.is_error) }
    }

    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Off => self.is_on = Some(false),
            Setting::On => self.is_on = Some(true),
            Setting::Error => *self = Choice { is_on: Some(true), is_error: Some(true) },
            Setting::NeverError => self.is_error = Some(false),
        }
    }
}

/// By the name of a warning, or of a group of them.
pub(crate) type Choices = BTreeMap<String, Choice>;

/// Each group's name, with the start of the names of its members. Some names are Clang's for the same warning.
const GROUPS: [(&str, &str); 7] = [
    ("unused", "unused-"),
    ("format", "format-"),
    ("implicit", "implicit-int"),
    ("implicit", "implicit-function-declaration"),
    ("deprecated", "deprecated-"),
    ("sometimes-uninitialized", "maybe-uninitialized"),
    ("uninitialized", "maybe-uninitialized"),
];

/// As with GCC, the narrowest name that says anything decides, whatever the order of the flags.
fn choice_for(kind: &Kind, choices: &Choices) -> Choice {
    let of = |name| choices.get(name).copied().unwrap_or_default();
    let groups = GROUPS.iter().filter(|(_, members)| kind.name.starts_with(members));
    let group = groups.fold(Choice::default(), |so_far, &(name, _)| so_far.or(of(name)));
    match kind.class {
        Class::All => of(kind.name).or(group).or(of("all")),
        // `-Wunused` does not reach as far as `-Wextra` does, though `-Wno-unused` does.
        Class::Extra => of(kind.name).or(Choice { is_on: group.is_on.filter(|on| !on), ..group }).or(of("extra")),
        _ => of(kind.name).or(group),
    }
}

impl Policy {
    /// How severe a diagnostic of this kind is, or `None` if it is not shown.
    #[inline]
    pub(crate) fn severity(&self, kind: &Kind, choices: &Choices) -> Option<Severity> {
        let class = kind.class;
        if matches!(class, Class::Fatal | Class::Error) {
            return Some(Severity::Error);
        }
        let choice = if choices.is_empty() { Choice::default() } else { choice_for(kind, choices) };
        let is_on = choice.is_on.unwrap_or(match class {
            Class::Extension => self.pedantry != Pedantry::Lenient,
            _ => matches!(class, Class::Violation | Class::Warning),
        });
        let is_rejected = !class.is_only_suspicion() && self.pedantry == Pedantry::Reject;
        let is_error = choice.is_error.unwrap_or(is_rejected || self.warnings_are_errors);
        (is_on && !self.hides_warnings).then_some(if is_error { Severity::Error } else { Severity::Warning })
    }
}
