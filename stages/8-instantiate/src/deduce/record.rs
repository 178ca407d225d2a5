//! What the `deduction` view is told. None of it is done unless somebody looks.

use rcc_check::{Attempt, Checker, Failure, Sides};
use rcc_source::Span;
use rcc_tree::*;
use rcc_view::Folding;

use super::Deduction;

/// Whether the view shows what is deduced at `span`.
#[inline]
pub(super) fn is_watched(checker: &Checker, span: Span) -> bool {
    let shows = |attempts: &rcc_check::Attempts| attempts.folding == Folding::Unfolded || !checker.is_in_library(span);
    checker.templates.attempts.as_ref().is_some_and(shows) && !span.is_none()
}

/// Does `work`, with words for its failures if the view shows them.
pub(super) fn perhaps_explaining<T>(checker: &mut Checker, span: Span, work: impl FnOnce(&mut Checker) -> T) -> T {
    if is_watched(checker, span) { checker.explaining(work) } else { work(checker) }
}

/// The part of an attempt that the deduction itself knows.
#[derive(Default)]
pub(super) struct Notes {
    pub function: Option<GlobalId>,
    pairs: Vec<Sides>,
    values: Vec<Sides>,
}

impl Deduction<'_, '_> {
    pub(super) fn text(&self, argument: Argument) -> String {
        let text = self.checker.tree.argument_name(argument, &self.checker.unit.names);
        if let Argument::Pack(_) = argument { format!("<{text}>") } else { text }
    }

    #[inline]
    pub(super) fn note_pair(&mut self, p: Argument, a: Argument, reason: Option<&'static str>) {
        if self.notes.is_some() {
            let pair = Sides { left: self.text(p), right: self.text(a), reason };
            self.notes.get_or_insert_default().pairs.push(pair);
        }
    }

    /// Ends the notes with the values so far, of which the first `explicit` were written in the program.
    pub(super) fn take_notes(&mut self, explicit: usize) -> Option<Notes> {
        let mut notes = self.notes.take()?;
        let sides = |(index, value): (usize, &Option<Argument>)| {
            let left = self.parameter_name(index).replace('`', "");
            Some(Sides { left, right: self.text((*value)?), reason: (index < explicit).then_some("given explicitly") })
        };
        notes.values = self.values.iter().enumerate().filter_map(sides).collect();
        Some(*notes)
    }
}

impl Notes {
    /// `subject` is what has been deduced for, and `declared` where that is declared.
    pub(super) fn file(
        self,
        checker: &mut Checker,
        subject: String,
        declared: Span,
        span: Span,
        outcome: Result<String, String>,
    ) {
        let attempt = Attempt {
            subject,
            declared,
            span,
            pairs: self.pairs,
            values: self.values,
            outcome,
            function: self.function,
        };
        if let Some(attempts) = &mut checker.templates.attempts {
            attempts.list.push(attempt);
        }
    }
}

/// Why a trial failed. A failure that is not deduction's own comes from substituting.
pub(super) fn failure_text(failure: &Failure) -> String {
    match &failure.0 {
        Some(diagnostic) if diagnostic.kind == rcc_check::kinds::DEDUCTION_FAILED => diagnostic.message.clone(),
        Some(diagnostic) => format!("in the substitution, {}", diagnostic.message),
        None => "its declaration has an error".to_owned(),
    }
}
