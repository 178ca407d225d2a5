//! Phase 8: instantiates the templates that a unit uses.
//!
//! It takes the patterns that phase 7 has kept, and gives ordinary classes, functions and variables in the same tree.
//! It has no rules for them of its own: it puts the arguments in place of the parameters, and hands each declaration,
//! statement and expression to the checker again. Phase 7 calls on it whenever it needs a class or a deduction, and
//! the bodies that nothing needs sooner wait for the end of the unit.
//!
//! The phase is C++'s ([lex.phases]). C has no templates, so for a C unit it takes the typed tree as it is, and its
//! views say so. C's own numbering has eight phases, the last of which is linking.

mod deduce;
mod instance;
mod substitute;
mod view;

pub use rcc_check::Inlining;
use rcc_check::{Attempts, Checker, EnvironmentId, Evidence, Failure, Instantiator, Ordering, Partial};
use rcc_source::Span;
use rcc_tree::*;
use rcc_view::{Request, View, ViewInfo};
use substitute::Substitution;
pub use view::{DEDUCTION, INSTANTIATIONS};

pub static VIEWS: &[&ViewInfo] = &[&INSTANTIATIONS, &DEDUCTION];

/// Defines what the unit has used, and gives the phase's views that were asked for.
pub fn instantiate(checker: &mut Checker, inlining: Inlining, request: &Request) -> Vec<View> {
    checker.meet_demands(inlining);
    let instantiations = request.wants(&INSTANTIATIONS).then(|| view::instantiations(checker, request.folding));
    instantiations
        .into_iter()
        .chain(request.wants(&DEDUCTION).then(|| view::deduction(checker, request.folding)))
        .collect()
}

/// What the checker calls on to instantiate something.
pub struct Phase8;

impl Instantiator for Phase8 {
    fn attempts(&self, request: &Request) -> Option<Attempts> {
        request.wants(&DEDUCTION).then(|| Attempts { folding: request.folding, list: Vec::new() })
    }

    fn substitute(
        &self,
        checker: &mut Checker,
        argument: Argument,
        with: EnvironmentId,
        span: Span,
    ) -> Option<Argument> {
        let mut substitution = Substitution::new(checker, with, span);
        let substituted = substitution.argument(argument);
        (!substitution.is_stuck).then_some(substituted)
    }

    fn rebuild(&self, checker: &mut Checker, initializer: Initializer, with: EnvironmentId, span: Span) -> Initializer {
        Substitution::new(checker, with, span).initializer(initializer)
    }

    fn in_current_instantiation(&self, checker: &mut Checker, ty: Type, span: Span) -> Type {
        Substitution::in_current_instantiation(checker, span).ty(ty)
    }

    fn instantiate_class(&self, checker: &mut Checker, class: RecordId, span: Span) {
        instance::instantiate_class(checker, class, span);
    }

    fn instantiate_definition(&self, checker: &mut Checker, global: GlobalId, span: Span) {
        match checker.tree[global].kind {
            GlobalKind::Function => instance::instantiate_body(checker, global, span),
            GlobalKind::Object | GlobalKind::ThreadLocal => instance::instantiate_variable(checker, global, span),
        };
    }

    fn specialize_variable(&self, checker: &mut Checker, wanted: Specialization, span: Span) -> Option<GlobalId> {
        instance::specialize_variable(checker, wanted, span)
    }

    fn prepare(&self, checker: &mut Checker, template: TemplateId) {
        instance::prepare(checker, template);
    }

    fn deduce(
        &self,
        checker: &mut Checker,
        template: TemplateId,
        explicit: Option<Arguments>,
        evidence: Evidence,
        span: Span,
    ) -> Result<GlobalId, Failure> {
        deduce::function(checker, template, explicit, evidence, span)
    }

    fn deduce_placeholder(&self, checker: &mut Checker, declared: Type, initializer: Initializer, span: Span) -> Type {
        deduce::placeholder(checker, declared, initializer, span)
    }

    fn compare(
        &self,
        checker: &mut Checker,
        a: TemplateId,
        b: TemplateId,
        by: Ordering,
        span: Span,
    ) -> std::cmp::Ordering {
        deduce::compare_functions(checker, a, b, by, span)
    }

    fn check_partial(&self, checker: &mut Checker, template: TemplateId, partial: Partial, span: Span) {
        deduce::check_partial(checker, template, partial, span);
    }
}
