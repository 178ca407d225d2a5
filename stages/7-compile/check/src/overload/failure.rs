//! The messages for a call that has no winner. However many candidates there are, only the nearest are shown.

use rcc_diagnostics::Diagnostic;
use rcc_source::Span;
use rcc_tree::*;

use super::candidate::{Rejected, Rejection};
use super::wording::operand_name;
use super::{Contest, Verdict};
use crate::{Checker, kinds};

const CANDIDATES_SHOWN: usize = 3;

/// What a contest is about.
#[derive(Clone, Copy)]
pub(crate) enum Subject {
    Call(Unqualified),
    Operator(Operator),
    Constructor(Type),
    /// A call of an object of this class.
    Object(Type),
}

impl Rejected {
    /// How far the candidate got. The further, the likelier that it is the one that was meant.
    pub(super) fn progress(&self) -> usize {
        match self.why {
            Rejection::NoEnumeration
            | Rejection::DeletedMove
            | Rejection::NoCopyConstructor
            | Rejection::NoTemplate => 0,
            Rejection::TooManyArguments | Rejection::TooFewArguments => 1,
            Rejection::Deduction | Rejection::NotNeeded => 2,
            Rejection::Operand(index, _) => 3 + index,
            Rejection::Object | Rejection::Explicit => 4,
        }
    }
}

impl Checker<'_> {
    #[cold]
    pub(super) fn report_failed_contest(&mut self, contest: &Contest, subject: Subject, verdict: Verdict) {
        let is_faulty =
            |it: &Rejected| self.tree.function_of(it.entity).is_some_and(|it| self.tree.is_error(self.tree[it].ty));
        let diagnostic = match verdict {
            _ if self.is_mute() => kinds::NO_VIABLE_FUNCTION.at(contest.span, ""),
            _ if contest.rejected.iter().any(is_faulty)
                && !self.is_in_trial()
                && self.unit.diagnostics.has_errors() =>
            {
                return;
            }
            Verdict::Tie(a, b) => self.ambiguous_call(contest, subject, [a, b]),
            _ => self.no_viable_function(contest, subject),
        };
        self.report(diagnostic);
    }

    fn subject_name(&self, subject: Subject) -> String {
        match subject {
            Subject::Call(name) => format!("`{}`", self.unqualified_text(name)),
            Subject::Operator(operator) => format!("`{}`", operator.function_name()),
            Subject::Constructor(class) => format!("constructor of {}", self.quoted(class.unqualified())),
            Subject::Object(class) => format!("`operator()` of {}", self.quoted(class)),
        }
    }

    /// "takes `int`, `double` and `char`"
    fn taking(&self, operands: &[ExprId]) -> String {
        let described: Vec<String> = operands.iter().map(|&operand| self.described_operand(operand)).collect();
        match described.split_last() {
            None => "can do without arguments".to_owned(),
            Some((only, [])) => format!("takes {only}"),
            Some((last, others)) => format!("takes {} and {last}", others.join(", ")),
        }
    }

    /// A candidate in the user's code is shown there. One in a library takes only a line.
    pub(crate) fn with_candidate(&self, diagnostic: Diagnostic, declared: Span, words: String) -> Diagnostic {
        if self.is_users(declared) { diagnostic.note(declared, words) } else { diagnostic.help(words) }
    }

    pub(crate) fn is_users(&self, span: Span) -> bool {
        !span.is_none() && !self.is_in_library(span)
    }

    pub(super) fn is_implicit_function(&self, entity: Entity) -> bool {
        self.tree.function_of(entity).is_some_and(|it| self.tree[it].function.is(FunctionFlags::IMPLICIT))
    }

    fn ambiguous_call(&mut self, contest: &Contest, subject: Subject, tied: [usize; 2]) -> Diagnostic {
        let tied = tied.map(|index| &contest.viable[index]);
        let first_argument = usize::from(tied[0].has_object && !matches!(subject, Subject::Operator(_)));
        let (name, given) = (self.subject_name(subject), self.taking(&contest.operands[first_argument..]));
        let message = format!("this call is ambiguous: more than one {name} {given}, and none is the best");
        let mut diagnostic = kinds::AMBIGUOUS_CALL.at(contest.span, message);
        for (candidate, advantage) in tied.into_iter().zip(self.advantages(tied[0], tied[1])) {
            let standing = match advantage {
                Some((index, _)) => format!("is better for {}", operand_name(contest, subject, first_argument, index)),
                None => "fits as well as the other".to_owned(),
            };
            let words = format!("`{}` {standing}", self.candidate_name(contest, candidate, subject));
            diagnostic = self.with_candidate(diagnostic, self.contender_span(candidate.contender), words);
        }
        diagnostic
    }

    fn no_viable_function(&mut self, contest: &Contest, subject: Subject) -> Diagnostic {
        let is_operator = matches!(subject, Subject::Operator(_));
        if let (&[only], false) = (&contest.rejected[..], is_operator) {
            let (why, cure) = self.rejection_words(contest, subject, only);
            let message = format!("{} cannot be called: {why}", self.quoted_entity(only.entity));
            let diagnostic = kinds::NO_VIABLE_FUNCTION
                .at(contest.span, message)
                .note(self.tree.span_of(only.entity), "declared here");
            return cure.into_iter().fold(diagnostic, Diagnostic::help);
        }
        let has_object =
            matches!(subject, Subject::Object(_)) || contest.rejected.iter().any(|it| it.first_argument > 0);
        let given = self.taking(&contest.operands[usize::from(has_object && !is_operator)..]);
        let mut diagnostic =
            kinds::NO_VIABLE_FUNCTION.at(contest.span, format!("no {} {given}", self.subject_name(subject)));
        if let (Subject::Operator(operator), &[left, right], None) =
            (subject, &contest.operands[..], self.users_class_among(&contest.operands))
            && let Some(cure) = self.cure_for_operator(operator, self.type_of(left), self.type_of(right))
        {
            return diagnostic.help(cure);
        }
        if let (Subject::Constructor(class), []) = (subject, &contest.operands[..]) {
            diagnostic = self.lacks_arguments(class, contest.span);
        }
        let nearest = self.nearest_rejected(contest, subject);
        for &rejected in &nearest {
            let words = format!(
                "{}: {}",
                self.quoted_entity(rejected.entity),
                self.rejection_words(contest, subject, rejected).0
            );
            let declared = if self.is_implicit_function(rejected.entity) {
                Span::NONE
            } else {
                self.tree.span_of(rejected.entity)
            };
            diagnostic = self.with_candidate(diagnostic, declared, words);
        }
        match (subject, self.users_class_among(&contest.operands), contest.rejected.len() - nearest.len()) {
            (Subject::Operator(operator), Some(class), _) if nearest.is_empty() => diagnostic.help(format!(
                "to give it a meaning, define `{}` for {}",
                operator.function_name(),
                self.quoted(class)
            )),
            (.., others) if others > CANDIDATES_SHOWN => diagnostic.help(format!(
                "`--dump-stage=overloads --dump-system` shows all {} candidates",
                contest.rejected.len()
            )),
            _ => diagnostic,
        }
    }

    /// The user's own come first. A library has an operator for each of its types, which says nothing about another.
    fn nearest_rejected(&self, contest: &Contest, subject: Subject) -> Vec<Rejected> {
        let is_own =
            |it: &Rejected| self.is_users(self.tree.span_of(it.entity)) && !self.is_implicit_function(it.entity);
        let mut nearest = contest.rejected.to_vec();
        if let Subject::Operator(_) = subject {
            let has_few_members = nearest.iter().filter(|it| it.first_argument > 0).count() <= CANDIDATES_SHOWN;
            nearest
                .retain(|it| is_own(it) || (it.first_argument > 0 && (has_few_members || it.why == Rejection::Object)));
        }
        if nearest.iter().any(|it| !self.is_implicit_function(it.entity)) {
            nearest.retain(|it| !self.is_implicit_function(it.entity) || it.progress() > 3);
        }
        nearest.sort_by_key(|it| std::cmp::Reverse((is_own(it), it.progress())));
        nearest.truncate(CANDIDATES_SHOWN);
        nearest
    }

    fn users_class_among(&self, operands: &[ExprId]) -> Option<Type> {
        let mut classes = operands.iter().filter_map(|&operand| self.tree.record_of(self.type_of(operand)));
        classes.find(|&class| self.is_users(self.tree[class].span)).map(|class| self.tree[class].ty)
    }
}
