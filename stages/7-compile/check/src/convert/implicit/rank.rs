//! Which of two conversions of one argument is the better, and by which rule ([over.ics.rank]).

use std::cmp::Ordering;

use rcc_tree::*;

use super::{ListTarget, Rank, Route, Sequence, Standard, Step};
use crate::Checker;

/// One of two things is better than the other, for a reason.
#[derive(Clone, Copy)]
pub(crate) struct Preference<Reason> {
    pub favours_first: bool,
    pub reason: Reason,
}

impl<Reason> Preference<Reason> {
    /// For the one that has a merit which the other lacks.
    pub fn for_merit(first: bool, second: bool, reason: Reason) -> Option<Self> {
        (first != second).then_some(Preference { favours_first: first, reason })
    }

    pub fn for_smaller(order: Ordering, reason: Reason) -> Option<Self> {
        Self::for_merit(order.is_lt(), order.is_gt(), reason)
    }
}

/// Why one conversion is better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Advantage {
    InitializerList,
    ShorterArray,
    /// Standard before user-defined, and that before `...`.
    Form,
    Rank,
    NoAdjustment,
    NotToBool,
    UnderlyingType,
    NearerClass,
    RvalueReference,
    FunctionLvalue,
    FewerQualifiers,
}

type Edge = Option<Preference<Advantage>>;

impl Route {
    /// `None` for one that is not compared at all.
    fn form(&self) -> Option<u8> {
        match self {
            Route::Standard => Some(0),
            Route::User(_) | Route::Aggregate | Route::Ambiguous(_) => Some(1),
            Route::Ellipsis => Some(2),
            Route::Indifferent => None,
        }
    }
}

impl Sequence {
    /// A rough order, in which the better come first.
    pub fn remoteness(&self) -> (Option<u8>, Rank) {
        (self.route.form(), self.standard.rank())
    }
}

impl Checker<'_> {
    pub(crate) fn sequence_preference(&self, a: &Sequence, b: &Sequence) -> Edge {
        let forms = a.route.form()?.cmp(&b.route.form()?);
        let share_a_route = match (a.route, b.route) {
            (Route::Standard, Route::Standard) => true,
            (Route::User(a), Route::User(b)) => a.chosen.function == b.chosen.function,
            (Route::Aggregate, Route::Aggregate) => self.tree.types.are_alike(a.standard.to, b.standard.to),
            _ => false,
        };
        self.by_list_target(a.list, b.list)
            .or_else(|| Preference::for_smaller(forms, Advantage::Form))
            .or_else(|| share_a_route.then(|| self.standard_preference(&a.standard, &b.standard))?)
    }

    fn by_list_target(&self, a: Option<ListTarget>, b: Option<ListTarget>) -> Edge {
        if let (Some(ListTarget::Array(a)), Some(ListTarget::Array(b))) = (a, b)
            && let TypeKind::Array(element, ArrayLength::Fixed(a)) = self.tree.kind(a)
            && let TypeKind::Array(other, ArrayLength::Fixed(b)) = self.tree.kind(b)
            && self.tree.types.are_alike(element, other)
        {
            return Preference::for_smaller(a.cmp(&b), Advantage::ShorterArray);
        }
        let wanted = Some(ListTarget::InitializerList);
        Preference::for_merit(a == wanted, b == wanted, Advantage::InitializerList)
    }

    /// The first rule that tells the two apart decides.
    pub(crate) fn standard_preference(&self, a: &Standard, b: &Standard) -> Edge {
        let by_step = |step, has_it, reason| {
            Preference::for_merit((a.step == step) == has_it, (b.step == step) == has_it, reason)
        };
        Preference::for_smaller(a.rank().cmp(&b.rank()), Advantage::Rank)
            .or_else(|| by_step(Step::PointerToBool, false, Advantage::NotToBool))
            .or_else(|| by_step(Step::ToUnderlying, true, Advantage::UnderlyingType))
            .or_else(|| self.by_nearer_class(a, b))
            .or_else(|| by_subsequence(a, b))
            .or_else(|| self.by_reference_kind(a, b))
            .or_else(|| self.by_pointee_qualifiers(a, b))
            .or_else(|| self.by_referee_qualifiers(a, b))
    }

    /// The shorter way up a hierarchy wins, and `void *` is above every class.
    fn by_nearer_class(&self, a: &Standard, b: &Standard) -> Edge {
        let class = |ty: Type| match self.tree.kind(ty) {
            TypeKind::Pointer(class) | TypeKind::MemberPointer { class, .. } => self.tree.record_of(class),
            _ => self.tree.record_of(ty),
        };
        let for_derived = |a: Type, b: Type| {
            let (a, b) = (class(a)?, class(b)?);
            Preference::for_merit(self.tree.is_base_of(b, a), self.tree.is_base_of(a, b), Advantage::NearerClass)
        };
        match (a.step, b.step) {
            (Step::ToBase, Step::ToBase) | (Step::ToVoidPointer, Step::ToVoidPointer) => {
                for_derived(a.to, b.to).or_else(|| for_derived(b.from, a.from))
            }
            (Step::ToDerivedMember, Step::ToDerivedMember) => {
                for_derived(b.to, a.to).or_else(|| for_derived(a.from, b.from))
            }
            (Step::ToBase, Step::ToVoidPointer) | (Step::ToVoidPointer, Step::ToBase) => {
                Preference::for_merit(a.step == Step::ToBase, b.step == Step::ToBase, Advantage::NearerClass)
            }
            _ => None,
        }
        .or_else(|| (class(a.to) == class(b.to) && a.step == b.step).then(|| by_adjustment(a, b))?)
    }

    fn by_reference_kind(&self, a: &Standard, b: &Standard) -> Edge {
        let (first, second) = (a.binding?, b.binding?);
        let are_rvalue = (first.reference? == ReferenceKind::Rvalue, second.reference? == ReferenceKind::Rvalue);
        match self.tree.signature(a.to).and(self.tree.signature(b.to)) {
            Some(_) => Preference::for_merit(!are_rvalue.0, !are_rvalue.1, Advantage::FunctionLvalue),
            None => Preference::for_merit(are_rvalue.0, are_rvalue.1, Advantage::RvalueReference),
        }
    }

    fn by_pointee_qualifiers(&self, a: &Standard, b: &Standard) -> Edge {
        let inner = |ty: Type| match self.tree.kind(ty) {
            TypeKind::Pointer(inner) | TypeKind::MemberPointer { member: inner, .. } => Some(inner),
            _ => None,
        };
        let (first, second) = (inner(a.to).filter(|_| a.adjusts && b.adjusts)?, inner(b.to)?);
        let (narrower, wider) = (self.is_adjustable(first, second), self.is_adjustable(second, first));
        Preference::for_merit(narrower, wider, Advantage::FewerQualifiers)
    }

    fn by_referee_qualifiers(&self, a: &Standard, b: &Standard) -> Edge {
        a.binding.and(b.binding).filter(|_| self.are_alike_elements(a.to, b.to))?;
        let (first, second) = (a.to.qualifiers(), b.to.qualifiers());
        Preference::for_merit(second.contains(first), first.contains(second), Advantage::FewerQualifiers)
    }
}

/// Doing nothing is better than adding qualifiers.
fn by_subsequence(a: &Standard, b: &Standard) -> Edge {
    (a.rank() == Rank::ExactMatch).then(|| by_adjustment(a, b))?
}

fn by_adjustment(a: &Standard, b: &Standard) -> Edge {
    Preference::for_merit(!a.adjusts, !b.adjusts, Advantage::NoAdjustment)
}
