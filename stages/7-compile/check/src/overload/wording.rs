//! Candidates, conversions and reasons in words, which the messages and the view share.

use rcc_tree::*;
use rcc_view::counted;

use super::best::Merit;
use super::candidate::{Rejected, Rejection};
use super::{Candidate, Contender, Contest, Subject};
use crate::convert::{Advantage, Rank, Route, Sequence, Step};
use crate::{Checker, Failure};

/// With its article.
fn sequence_kind(sequence: &Sequence) -> &'static str {
    match (sequence.route, sequence.standard.rank()) {
        (Route::Standard, rank) => rank_kind(rank),
        (Route::Ellipsis, _) => "a match with `...`",
        _ => "a user-defined conversion",
    }
}

fn rank_kind(rank: Rank) -> &'static str {
    match rank {
        Rank::ExactMatch => "an exact match",
        Rank::Promotion => "a promotion",
        Rank::Conversion => "a conversion",
        Rank::ToComplex => "a conversion to a complex type",
    }
}

/// How a message speaks of the operand at `index`, where `first_argument` of them come before the arguments.
pub(super) fn operand_name(contest: &Contest, subject: Subject, first_argument: usize, index: usize) -> String {
    match (subject, index.checked_sub(first_argument)) {
        (Subject::Operator(_), _) if contest.operands.len() == 1 => "the operand".to_owned(),
        (Subject::Operator(_), _) => format!("the {} operand", if index == 0 { "left" } else { "right" }),
        (_, Some(index)) => format!("argument {}", index + 1),
        (_, None) => "the object".to_owned(),
    }
}

impl Checker<'_> {
    fn plain_type_name(&self, ty: Type) -> String {
        self.tree.type_name(ty, &self.unit.names)
    }

    /// Specializations that have the same parameters are told apart by their templates.
    pub(super) fn candidate_name(&self, contest: &Contest, candidate: &Candidate, subject: Subject) -> String {
        let ty = |it: &Candidate| {
            it.template().and(it.selected()).map(|it| self.tree.types.canonical(self.tree[it.chosen.function].ty))
        };
        let has_twin =
            contest.viable.iter().filter(|other| ty(other).is_some() && ty(other) == ty(candidate)).count() > 1;
        match (candidate.contender, subject) {
            (Contender::Function(it), _) if has_twin => self.tree.entity_name(it.chosen.found.entity, &self.unit.names),
            (Contender::Function(it), _) => self.tree.entity_name(Entity::Global(it.chosen.function), &self.unit.names),
            (Contender::BuiltIn(left, right), Subject::Operator(operator)) => {
                let types: Vec<String> =
                    std::iter::once(left).chain(right).map(|ty| self.plain_type_name(ty)).collect();
                format!("built-in {}({})", operator.function_name(), types.join(", "))
            }
            (Contender::Surrogate(ty) | Contender::BuiltIn(ty, _), _) => self.plain_type_name(ty),
        }
    }

    pub(super) fn contender_span(&self, contender: Contender) -> rcc_source::Span {
        if let Contender::Function(it) = contender {
            self.tree.span_of(it.chosen.found.entity)
        } else {
            rcc_source::Span::NONE
        }
    }

    /// Its rank, and what it does if that is anything.
    pub(super) fn sequence_summary(&self, sequence: &Sequence) -> String {
        let standard = sequence.standard;
        let kind = sequence_kind(sequence).split_once(' ').map_or("", |(_, noun)| noun);
        match sequence.route {
            Route::Indifferent => "any object".to_owned(),
            Route::User(it) => {
                format!("{kind} by {}", self.tree.entity_name(Entity::Global(it.chosen.function), &self.unit.names))
            }
            Route::Ambiguous(_) => format!("ambiguous {kind}"),
            Route::Aggregate => "aggregate initialization".to_owned(),
            Route::Standard if standard.step != Step::Identity || standard.adjusts => {
                let (from, to) = (standard.from.unqualified(), standard.to.unqualified());
                format!("{kind} ({} to {})", self.plain_type_name(from), self.plain_type_name(to))
            }
            Route::Standard | Route::Ellipsis => kind.to_owned(),
        }
    }

    /// Why `better` is preferred to `worse`.
    pub(super) fn merit_words(
        &self,
        contest: &Contest,
        subject: Subject,
        merit: Merit,
        better: &Candidate,
        worse: &Candidate,
    ) -> String {
        let rule = match merit {
            Merit::Operand(index, advantage) => {
                let operand = operand_name(contest, subject, better.has_object.into(), index);
                return format!(
                    "for {operand}, {}",
                    advantage_words(advantage, &better.sequences[index], &worse.sequences[index])
                );
            }
            Merit::Result => "the result that needs less converting wins",
            Merit::Elision => "a conversion function that makes the object itself wins",
            Merit::NoTemplate => "a function that is no template beats one that is",
            Merit::MoreSpecialized => "the more specialized template wins",
            Merit::NotInherited => "a class's own constructor beats an inherited one",
        };
        format!("the arguments fit equally well, so {rule}")
    }

    /// Why a candidate is not viable, and a cure if there is a usual one.
    pub(super) fn rejection_words(
        &mut self,
        contest: &Contest,
        subject: Subject,
        rejected: Rejected,
    ) -> (String, Option<&'static str>) {
        let Rejected { entity, first_argument, why } = rejected;
        let arguments = &contest.operands[first_argument..];
        let function = self.tree.function_of(entity).and_then(|it| Some((it, self.tree.signature(self.tree[it].ty)?)));
        let Some((function, signature)) = function else { return ("its declaration has an error".to_owned(), None) };
        let words = match why {
            Rejection::TooManyArguments | Rejection::TooFewArguments => {
                let needed = match self.argument_counts(function, signature) {
                    (least, Some(most)) if least == most => counted(most, "argument"),
                    (_, Some(most)) if why == Rejection::TooManyArguments => {
                        format!("at most {}", counted(most, "argument"))
                    }
                    (least, _) => format!("at least {}", counted(least, "argument")),
                };
                format!("it takes {needed}, but is given {}", arguments.len())
            }
            Rejection::Operand(_, Type::VOID) => "a list in braces cannot be passed to `...`".to_owned(),
            Rejection::Operand(index, ty) => {
                let (complaint, cure) = self.mismatch(contest.operands[index], ty);
                return (format!("{} {complaint}", operand_name(contest, subject, first_argument, index)), cure);
            }
            Rejection::Object => {
                let lacks_const = (self.type_of(contest.operands[0]).qualifiers() - signature.suffix.qualifiers)
                    .contains(Qualifiers::CONST);
                let cure = (lacks_const && self.is_users(self.tree[function].span))
                    .then_some("if the function changes nothing, write `const` after its parameters");
                return (self.object_complaint(contest.operands[0], signature.suffix), cure);
            }
            Rejection::Deduction => self.deduction_complaint(entity, contest, first_argument),
            Rejection::NoTemplate => "it is not a template".to_owned(),
            Rejection::Explicit => "it is `explicit`, and this is copy-initialization".to_owned(),
            Rejection::DeletedMove => "the class cannot be moved".to_owned(),
            Rejection::NoCopyConstructor => "it may not stand in for the class's own copy constructor".to_owned(),
            Rejection::NoEnumeration => "no operand is a class, and it does not take the enumeration".to_owned(),
            Rejection::NotNeeded => {
                "a function that is no template matches exactly, and no template can beat that".to_owned()
            }
        };
        (words, None)
    }

    /// A failed deduction has no words until it is done again for them.
    fn deduction_complaint(&mut self, entity: Entity, contest: &Contest, first_argument: usize) -> String {
        let deduce = |checker: &mut Self| match entity {
            Entity::Template(id) => {
                checker.deduce(id, contest.template_arguments, contest.evidence(first_argument), contest.span).err()
            }
            _ => None,
        };
        match self.explaining(deduce) {
            Some(Failure(Some(diagnostic))) => diagnostic.message,
            _ => "its template arguments cannot be deduced".to_owned(),
        }
    }

    /// Why a member function with `suffix` cannot be called on `object`.
    pub(super) fn object_complaint(&self, object: ExprId, suffix: Suffix) -> String {
        let Expr { ty, category, .. } = self.tree[object];
        let lost = ty.qualifiers() - suffix.qualifiers;
        match (suffix.reference, category) {
            _ if lost.contains(Qualifiers::CONST) => "the object is `const`, and the function is not".to_owned(),
            _ if lost.contains(Qualifiers::VOLATILE) => "the object is `volatile`, and the function is not".to_owned(),
            (Some(ReferenceKind::Rvalue), Category::Lvalue) => {
                "it is only for rvalues, and the object is an lvalue".to_owned()
            }
            (Some(ReferenceKind::Lvalue), Category::Rvalue | Category::Xvalue) => {
                "it is only for lvalues, and the object is an rvalue".to_owned()
            }
            _ => format!("it is not a member of {}", self.quoted(ty)),
        }
    }
}

fn advantage_words(advantage: Advantage, better: &Sequence, worse: &Sequence) -> String {
    let rule = match advantage {
        Advantage::Form => return format!("{} beats {}", sequence_kind(better), sequence_kind(worse)),
        Advantage::Rank => {
            return format!("{} beats {}", rank_kind(better.standard.rank()), rank_kind(worse.standard.rank()));
        }
        Advantage::InitializerList => "a list prefers to become a `std::initializer_list`",
        Advantage::ShorterArray => "a list prefers the shorter array",
        Advantage::NoAdjustment => "keeping a pointer's qualifiers beats adding to them",
        Advantage::NotToBool => "a pointer prefers any other conversion to becoming `bool`",
        Advantage::UnderlyingType => "an enumeration prefers its own underlying type",
        Advantage::NearerClass => "the nearer base class wins",
        Advantage::RvalueReference => "an rvalue prefers an rvalue reference",
        Advantage::FunctionLvalue => "a function prefers an lvalue reference",
        Advantage::FewerQualifiers => "adding less `const` or `volatile` wins",
    };
    rule.to_owned()
}
