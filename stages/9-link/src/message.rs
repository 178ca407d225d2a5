//! The errors and warnings of a link.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rcc_diagnostics::{Diagnostic, Kind};
use rcc_source::{Origin, Span, UnitId};

use crate::notes::SourceLine;

rcc_diagnostics::kinds! { Link:
    MISSING_INPUT = Error "missing-link-input";
    BAD_INPUT = Error "bad-link-input";
    UNBALANCED_SWITCH = Error "unbalanced-link-switch";
    MISSING_FEATURE = Error "missing-link-feature";
    UNDEFINED_SYMBOL = Error "undefined-symbol";
    DUPLICATE_SYMBOL = Error "duplicate-symbol";
    NOT_POSITION_INDEPENDENT = Error "not-position-independent";
    BAD_REFERENCE = Error "bad-reference";
    TOO_LARGE = Error "program-too-large";
    DIFFERENT_DEFINITIONS = Warning "odr";
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Site {
    /// In a unit of this very command.
    Compiled(Origin),
    /// As an object's notes have it.
    Noted(SourceLine),
}

/// A diagnostic about the whole program.
#[derive(Clone, Debug)]
pub struct Message {
    pub diagnostic: Diagnostic,
    /// The unit that the diagnostic's span lies in. `None` if it has no span.
    pub unit: Option<UnitId>,
    /// Its place, if it has one and no span.
    pub line: Option<SourceLine>,
    /// A note about a place that may lie in another unit, such as the first of two definitions.
    pub related: Option<(Site, String)>,
    /// The symbol that nothing defines, as it was declared, if that is the error.
    pub missing: Option<String>,
}

/// The result of a step that cannot go on after its first error.
pub(crate) type Fallible<T> = Result<T, Box<Message>>;

impl Message {
    pub(crate) fn new(kind: &'static Kind, text: impl Into<String>) -> Message {
        Message::at(kind, None, text)
    }

    pub(crate) fn at(kind: &'static Kind, site: Option<Site>, text: impl Into<String>) -> Message {
        let (span, unit, line) = match site {
            Some(Site::Compiled(origin)) => (origin.span, Some(origin.unit), None),
            Some(Site::Noted(line)) => (Span::NONE, None, Some(line)),
            None => (Span::NONE, None, None),
        };
        Message { diagnostic: kind.at(span, text), unit, line, related: None, missing: None }
    }

    pub(crate) fn help(self, text: impl Into<String>) -> Message {
        Message { diagnostic: self.diagnostic.help(text), ..self }
    }

    pub(crate) fn related(self, site: Option<Site>, text: &str) -> Message {
        Message { related: site.map(|site| (site, text.to_owned())), ..self }
    }
}

/// A name from a file, as one harmless line of text.
pub(crate) fn shown(name: &[u8]) -> String {
    String::from_utf8_lossy(name).replace(char::is_control, "\u{fffd}")
}

/// The name of a symbol, as it was declared.
pub(crate) fn shown_symbol(name: &[u8]) -> String {
    let name = shown(name);
    rcc_demangle::demangled(&name).unwrap_or(name)
}

pub(crate) fn shown_path(path: &Path) -> String {
    shown(path.as_os_str().as_bytes())
}
