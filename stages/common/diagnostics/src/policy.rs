//! What the command line says about warnings.

use serde::{Deserialize, Serialize};

use crate::{Class, Severity, limits};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    is_on: Option<bool>,
    is_error: Option<bool>,
}

impl Choice {
    pub fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Off => self.is_on = Some(false),
            Setting::On => self.is_on = Some(true),
            Setting::Error => *self = Choice { is_on: Some(true), is_error: Some(true) },
            Setting::NeverError => self.is_error = Some(false),
        }
    }
}

impl Policy {
    /// How severe a diagnostic of this class is, or `None` if it is not shown.
    #[inline]
    pub(crate) fn severity(&self, class: Class, choice: Choice) -> Option<Severity> {
        if matches!(class, Class::Fatal | Class::Error) {
            return Some(Severity::Error);
        }
        let is_on = choice.is_on.unwrap_or(class != Class::Extension || self.pedantry != Pedantry::Lenient);
        let is_rejected = class != Class::Warning && self.pedantry == Pedantry::Reject;
        let is_error = choice.is_error.unwrap_or(is_rejected || self.warnings_are_errors);
        (is_on && !self.hides_warnings).then_some(if is_error { Severity::Error } else { Severity::Warning })
    }
}
