//! One message, and the kind that it belongs to.

use rcc_source::{Span, Stage};

/// How a kind of diagnostic is treated before any flag has a say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// An error after which nothing useful can follow, such as a missing header.
    Fatal,
    Error,
    /// Breaks a rule of the standard, but has an accepted meaning: a warning, and an error under `-pedantic-errors`.
    Violation,
    /// A GNU extension: silent, a warning under `-pedantic`, and an error under `-pedantic-errors`.
    Extension,
    /// Valid but suspicious.
    Warning,
    /// The same, but silent without `-Wall`.
    All,
    /// The same, but silent without `-Wextra`.
    Extra,
    /// The same, but silent unless it is asked for by name.
    OnRequest,
}

impl Class {
    /// Whether the program is valid all the same.
    pub fn is_only_suspicion(self) -> bool {
        matches!(self, Class::Warning | Class::All | Class::Extra | Class::OnRequest)
    }
}

/// A kind of diagnostic. Each stage declares its own with [`kinds!`](crate::kinds).
#[derive(Debug, PartialEq, Eq)]
pub struct Kind {
    /// Stable, and GCC's where GCC has one: `-Wno-NAME` and `-Werror=NAME` take it.
    pub name: &'static str,
    pub stage: Stage,
    pub class: Class,
}

/// Declares a stage's diagnostic kinds: `kinds! { Lex: UNTERMINATED = Error "unterminated-literal"; }`.
#[macro_export]
macro_rules! kinds {
    ($stage:ident: $($(#[$attribute:meta])* $constant:ident = $class:ident $name:literal;)*) => {
        $(
            $(#[$attribute])*
            pub const $constant: &$crate::Kind =
                &$crate::Kind { name: $name, stage: $crate::Stage::$stage, class: $crate::Class::$class };
            $crate::kinds! { @enrol $class $constant }
        )*
    };
    (@enrol Error $constant:ident) => {};
    (@enrol Fatal $constant:ident) => {};
    (@enrol $class:ident $constant:ident) => {
        $crate::inventory::submit!($crate::WarningName($constant.name));
    };
}

/// What follows `-W`, for a warning of any stage.
pub struct WarningName(pub &'static str);

inventory::collect!(WarningName);

pub fn warning_names() -> impl Iterator<Item = &'static str> {
    inventory::iter::<WarningName>.into_iter().map(|name| name.0)
}

impl Kind {
    /// A diagnostic of this kind. [`Span::NONE`] makes it one about no place in particular.
    #[cold]
    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        let severity =
            if matches!(self.class, Class::Fatal | Class::Error) { Severity::Error } else { Severity::Warning };
        let (notes, fixes) = Default::default();
        Diagnostic { kind: self, stage: self.stage, severity, span, message: message.into(), notes, fixes }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// Another place that matters, such as an earlier declaration.
    At(Span, String),
    /// The cure, in words.
    Help(String),
}

/// The cure, as an edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "a diagnostic does nothing until it is reported"]
pub struct Diagnostic {
    pub kind: &'static Kind,
    /// That of its kind, unless a rule of phase 7 was applied for phase 8.
    pub stage: Stage,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub notes: Vec<Note>,
    pub fixes: Vec<Fix>,
}

impl Diagnostic {
    pub fn note(mut self, span: Span, message: impl Into<String>) -> Self {
        if !span.is_none() {
            self.notes.push(Note::At(span, message.into()));
        }
        self
    }

    pub fn help(mut self, message: impl Into<String>) -> Self {
        self.notes.push(Note::Help(message.into()));
        self
    }

    pub fn help_if_any(self, message: Option<impl Into<String>>) -> Self {
        message.into_iter().fold(self, Diagnostic::help)
    }

    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.fixes.push(Fix { span, replacement: replacement.into() });
        self
    }
}
