//! The best viable function ([over.match.best]).

use rcc_tree::*;

use super::{Candidate, Contest, Selected, Subject};
use crate::convert::{Advantage, Preference, Route};
use crate::{Checker, Ordering};

/// The numbers are places among a contest's viable candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Winner(usize),
    /// Neither of the two is better than the other.
    Tie(usize, usize),
    NoneViable,
}

/// Why one candidate is better than another.
#[derive(Clone, Copy)]
pub(super) enum Merit {
    /// For this operand, and it is no worse for any.
    Operand(usize, Advantage),
    /// From a conversion function's result to the type that is wanted.
    Result,
    /// A copy or a move that need not happen, since a conversion function makes the object.
    Elision,
    NoTemplate,
    MoreSpecialized,
    NotInherited,
}

/// The first operand that each of two candidates takes better than the other.
pub(super) type Advantages = [Option<(usize, Advantage)>; 2];

impl Checker<'_> {
    /// The place of the winner, after which the view has the contest. If there is none, that is reported.
    pub(crate) fn decide(&mut self, contest: &Contest, subject: Subject) -> Option<usize> {
        let verdict = self.verdict(contest);
        self.record_contest(contest, subject, verdict);
        match verdict {
            Verdict::Winner(index) => return Some(index),
            _ => self.report_failed_contest(contest, subject, verdict),
        }
        None
    }

    /// One pass finds the only candidate that can be the best, and another checks that it beats those before it.
    pub(crate) fn verdict(&mut self, contest: &Contest) -> Verdict {
        let count = contest.viable.len();
        if count == 0 {
            return Verdict::NoneViable;
        }
        let mut beats = |a: usize, b: usize| self.preference(contest, a, b).is_some_and(|it| it.favours_first);
        let best = (1..count).fold(0, |best, next| if beats(best, next) { best } else { next });
        match (0..best).rfind(|&other| !beats(best, other)) {
            None => Verdict::Winner(best),
            // To be fair to the reader, the tie is between two that nothing beats.
            Some(rival) => {
                let mut unbeaten = (0..count).filter(|&it| (0..count).all(|other| other == it || !beats(other, it)));
                let (first, second) = unbeaten.next().zip(unbeaten.next()).unwrap_or((rival, best));
                Verdict::Tie(first, second)
            }
        }
    }

    /// The first rule that tells two viable candidates apart decides.
    pub(super) fn preference(&mut self, contest: &Contest, a: usize, b: usize) -> Option<Preference<Merit>> {
        let (a, b) = (&contest.viable[a], &contest.viable[b]);
        let by_operand = |favours_first, (index, advantage)| {
            Some(Preference { favours_first, reason: Merit::Operand(index, advantage) })
        };
        match self.advantages(a, b) {
            [Some(_), Some(_)] => None,
            [Some(advantage), None] => by_operand(true, advantage),
            [None, Some(advantage)] => by_operand(false, advantage),
            [None, None] => self
                .by_result(a, b)
                .or_else(|| Preference::for_merit(self.is_elided(a), self.is_elided(b), Merit::Elision))
                .or_else(|| Preference::for_merit(a.template().is_none(), b.template().is_none(), Merit::NoTemplate))
                .or_else(|| self.by_specialization(contest, a, b))
                .or_else(|| self.by_inheritance(a, b)),
        }
    }

    pub(super) fn advantages(&self, a: &Candidate, b: &Candidate) -> Advantages {
        let mut advantages = [None, None];
        for (index, (a, b)) in a.sequences.iter().zip(&b.sequences).enumerate() {
            if let Some(Preference { favours_first, reason }) = self.sequence_preference(a, b) {
                advantages[usize::from(!favours_first)].get_or_insert((index, reason));
            }
        }
        advantages
    }

    fn by_result(&self, a: &Candidate, b: &Candidate) -> Option<Preference<Merit>> {
        let Preference { favours_first, .. } = self.standard_preference(&a.result?, &b.result?)?;
        Some(Preference { favours_first, reason: Merit::Result })
    }

    /// CWG2327, as GCC and Clang have it: a constructor that would only copy the result of a conversion function.
    pub(crate) fn is_elided(&self, candidate: &Candidate) -> bool {
        let (Some(Selected { chosen, place: FoundIn::Class { naming, .. } }), [sequence]) =
            (candidate.selected(), &candidate.sequences[..])
        else {
            return false;
        };
        let Route::User(converter) = sequence.route else { return false };
        let result = self.tree.signature(self.tree[converter.chosen.function].ty).map(|it| it.result);
        self.tree[chosen.function].function.role == FunctionRole::Constructor
            && [result, Some(sequence.standard.to)]
                .iter()
                .all(|ty| ty.and_then(|ty| self.tree.record_of(ty)) == Some(naming))
    }

    fn by_specialization(&mut self, contest: &Contest, a: &Candidate, b: &Candidate) -> Option<Preference<Merit>> {
        let (first, second) = (a.template()?, b.template()?);
        let ordering = match (a.result, b.result) {
            (Some(_), Some(_)) => Ordering::Conversion,
            (None, None) => Ordering::Call(contest.operands.len() - usize::from(a.has_object && b.has_object)),
            _ => return None,
        };
        Preference::for_smaller(
            self.compare_templates(first, second, ordering, contest.span).reverse(),
            Merit::MoreSpecialized,
        )
    }

    /// A class's own constructor or member template hides a base's with the same parameters.
    fn by_inheritance(&self, a: &Candidate, b: &Candidate) -> Option<Preference<Merit>> {
        let origin = |candidate: &Candidate| {
            let function = &self.tree[candidate.selected()?.chosen.function];
            let is_template = candidate.template().is_some() && candidate.result.is_none();
            function.owner.class().filter(|_| is_template || function.function.role == FunctionRole::Constructor)
        };
        let (first, second) = (origin(a)?, origin(b)?);
        let are_alike =
            a.sequences.iter().zip(&b.sequences).all(|(a, b)| self.tree.are_same(a.standard.to, b.standard.to));
        let is_below = |derived, base| are_alike && self.tree.is_base_of(base, derived);
        Preference::for_merit(is_below(first, second), is_below(second, first), Merit::NotInherited)
    }
}
