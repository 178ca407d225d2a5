//! What the command line says about warnings.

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
    /// In command-line order; the last one for a name wins.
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

impl Policy {
    /// How severe a diagnostic of `kind` is, or `None` if it is not shown.
    pub fn severity(&self, kind: &Kind) -> Option<Severity> {
        let setting = self.settings.iter().rfind(|(name, _)| name == kind.name).map(|&(_, setting)| setting);
        match (kind.class, setting, self.pedantry) {
            (Class::Fatal | Class::Error, ..) => Some(Severity::Error),
            (_, Some(Setting::Off), _) | (Class::Extension, None | Some(Setting::NeverError), Pedantry::Lenient) => {
                None
            }
            _ if self.hides_warnings => None,
            (_, Some(Setting::NeverError), _) => Some(Severity::Warning),
            (_, Some(Setting::Error), _) | (Class::Violation | Class::Extension, _, Pedantry::Reject) => {
                Some(Severity::Error)
            }
            _ if self.warnings_are_errors => Some(Severity::Error),
            _ => Some(Severity::Warning),
        }
    }
}
