//! Asking whether something would be an error ([temp.deduct], "substitution failure is not an error").

use rcc_diagnostics::{Class, Diagnostic, Kind};
use rcc_source::Span;

use crate::Checker;

/// Why a trial failed. It has words only inside [`Checker::explaining`].
#[derive(Clone, Debug, Default)]
pub struct Failure(pub Option<Box<Diagnostic>>);

#[derive(Default)]
pub(crate) struct Trial {
    is_open: bool,
    failure: Option<Failure>,
    is_explaining: bool,
}

impl Checker<'_> {
    /// Does `work`, in which the first error is the answer and nothing is shown.
    pub fn trial<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Result<T, Failure> {
        let inner = Trial { is_open: true, failure: None, is_explaining: self.trial.is_explaining };
        let outer = std::mem::replace(&mut self.trial, inner);
        let result = work(self);
        std::mem::replace(&mut self.trial, outer).failure.map_or(Ok(result), Err)
    }

    /// Whether `work` finds no error. Its failure gets no words, so the wording of another failure can ask.
    pub fn is_well_formed<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> bool {
        let outer = std::mem::replace(&mut self.trial.is_explaining, false);
        let result = self.trial(work);
        self.trial.is_explaining = outer;
        result.is_ok()
    }

    /// Does `work` with the failures of its trials put into words, for a message or a view.
    pub fn explaining<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.trial.is_explaining, true);
        let result = work(self);
        self.trial.is_explaining = outer;
        result
    }

    #[inline]
    pub fn is_in_trial(&self) -> bool {
        self.trial.is_open
    }

    /// Whether the current trial is already lost, so that its work can stop.
    #[inline]
    pub fn trial_has_failed(&self) -> bool {
        self.trial.failure.is_some()
    }

    /// Whether nobody will read the words of an error that is reported now.
    #[inline]
    pub fn is_mute(&self) -> bool {
        self.trial.is_open && !self.trial.is_explaining
    }

    /// Reports an error whose words cost something, and are made only if somebody will read them.
    pub fn complain(&mut self, kind: &'static Kind, span: Span, words: impl FnOnce(&Self) -> String) {
        let message = if self.is_mute() { String::new() } else { words(self) };
        self.report(kind.at(span, message));
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        if !self.trial.is_open || diagnostic.kind.class == Class::Fatal {
            let diagnostic = self.with_newer_syntax(diagnostic);
            if let Some(diagnostic) = self.with_missing_guard(diagnostic).and_then(|it| self.with_instantiations(it)) {
                self.unit.report(diagnostic);
            }
        } else if !diagnostic.kind.class.is_only_suspicion() && !self.trial_has_failed() {
            self.trial.failure = Some(Failure(self.trial.is_explaining.then(|| Box::new(diagnostic))));
        }
    }
}
