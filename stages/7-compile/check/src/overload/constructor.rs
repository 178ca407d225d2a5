//! Constructors as candidates ([over.match.ctor], [over.match.copy], [over.match.list]).

use rcc_source::{List, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use super::Contest;
use super::candidate::{Rejection, Terms};
use crate::convert::Latitude;
use crate::{Checker, Sought};

/// Which constructors an initialization may use, and how.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Constructors {
    /// Direct-initialization.
    All,
    /// Copy-initialization from the class itself: those that are not `explicit`.
    Converting,
    /// As a user-defined conversion, which may not contain another.
    ForConversion,
    /// From the result of a conversion function.
    AfterConversion,
}

impl Checker<'_> {
    pub(crate) fn enter_constructors(&mut self, contest: &mut Contest, class: RecordId, which: Constructors) {
        let (admits_explicit, first, copying) = match which {
            Constructors::All => (true, Latitude::Implicit, Latitude::Explicit),
            Constructors::Converting => (false, Latitude::Implicit, Latitude::Implicit),
            Constructors::ForConversion => (false, Latitude::Standard, Latitude::Standard),
            Constructors::AfterConversion => (true, Latitude::Standard, Latitude::Standard),
        };
        let found = self.look_up_member(class, Unqualified::Constructor, Sought::Anything);
        self.enter_found(
            contest,
            found,
            Terms { place: found.place, has_object: false, admits_explicit, first, copying },
        );
    }

    /// The whole list goes to a constructor that takes a `std::initializer_list` if at all possible. Only otherwise, or
    /// if it is empty and there is a default constructor, are its elements the arguments.
    pub(crate) fn list_contest(
        &mut self,
        class: RecordId,
        list: ExprId,
        elements: List<ExprId>,
        copying: Latitude,
        span: Span,
    ) -> Contest {
        let found = self.look_up_member(class, Unqualified::Constructor, Sought::Anything);
        let as_whole = |checker: &mut Self| {
            let mut takers: SmallVec<[Denotation; 8]> = SmallVec::from_slice(&checker.tree[found.entities]);
            takers.retain(|it| checker.takes_initializer_list(it.entity));
            let mut contest = Contest::new(&[list], span);
            checker.enter_functions(&mut contest, &takers, Terms::of_call(found.place, None));
            Some(contest).filter(|contest| !contest.viable.is_empty())
        };
        if !elements.is_empty()
            && let Some(whole) = as_whole(self)
        {
            return whole;
        }
        // [over.best.ics]p4: otherwise `{{x}}` could always be read as a copy of `{x}`.
        let is_nested = elements.len() == 1 && self.only_expression(elements).is_none();
        let copying = if is_nested { Latitude::Standard } else { copying };
        let mut contest = Contest::new(&self.tree[elements], span);
        self.enter_found(&mut contest, found, Terms { copying, ..Terms::of_call(found.place, None) });
        if elements.is_empty() && contest.viable.is_empty() { as_whole(self).unwrap_or(contest) } else { contest }
    }

    /// [dcl.init.list]p2
    fn takes_initializer_list(&self, constructor: Entity) -> bool {
        let signature = self.tree.function_of(constructor).and_then(|it| self.tree.signature(self.tree[it].ty));
        let first = signature.and_then(|signature| self.tree.types.parameters(signature).first());
        first.is_some_and(|&first| self.initializer_list_element(self.tree.without_reference(first)).is_some())
    }

    /// The conversions that the first argument may use, which differ for a constructor that would copy its class.
    pub(super) fn first_latitude(
        &mut self,
        function: GlobalId,
        signature: Signature,
        count: usize,
        terms: Terms,
    ) -> Result<Latitude, Rejection> {
        let Global { function: details, owner, .. } = &self.tree[function];
        let (FunctionRole::Constructor, FoundIn::Class { naming: class, .. }, 1) = (details.role, terms.place, count)
        else {
            return Ok(terms.first);
        };
        let Some(&parameter) = self.tree.types.parameters(signature).first() else { return Ok(terms.first) };
        let Some(taken) = self.tree.record_of(self.tree.without_reference(parameter)) else { return Ok(terms.first) };
        let is_by_value = self.tree.referee(parameter).is_none();
        let is_at_or_above = |base, derived| base == derived || self.tree.is_base_of(base, derived);
        let copies_a_base = owner
            .class()
            .filter(|&base| base != class)
            .is_some_and(|base| !is_by_value && is_at_or_above(base, taken) && is_at_or_above(taken, class));
        match taken == class {
            _ if copies_a_base => Err(Rejection::NoCopyConstructor),
            true if is_by_value => Err(Rejection::NoCopyConstructor),
            true => Ok(terms.copying),
            false => Ok(terms.first),
        }
    }
}
