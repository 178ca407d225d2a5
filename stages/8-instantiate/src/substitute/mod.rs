//! Substitution ([temp.deduct], [temp.inst]): a pattern again, with arguments in place of its parameters.
//!
//! What is not dependent comes back at once. While the checker is in a template, the parameters that the environment
//! does not know stay as they are, and expressions come back as forms.

mod declaration;
mod description;
mod expansion;
mod expression;
mod lambda;
mod name;
mod statement;
mod types;

use rcc_check::{Bound, Checker, EnvironmentId, Surroundings};
use rcc_source::Span;
use rcc_tree::*;

pub(crate) struct Substitution<'a, 'unit> {
    pub checker: &'a mut Checker<'unit>,
    pub environment: EnvironmentId,
    /// Inside an expansion: the element that the name of a pack stands for.
    pub element: Option<u32>,
    /// Where a mistake in a type is reported, since types have no place of their own.
    pub span: Span,
    /// An expansion has been left as it was, because only some of its packs are known.
    pub is_stuck: bool,
    /// Whether `A<T>::name` becomes that member, where the checker is inside `A`.
    resolves_members: bool,
}

impl<'a, 'unit> Substitution<'a, 'unit> {
    pub fn new(checker: &'a mut Checker<'unit>, environment: EnvironmentId, span: Span) -> Self {
        let element = checker.templates.environments.element(environment);
        Substitution { checker, environment, element, span, is_stuck: false, resolves_members: false }
    }

    /// One that replaces no parameter, but finds the members of the templates that the checker is in.
    pub fn in_current_instantiation(checker: &'a mut Checker<'unit>, span: Span) -> Self {
        Substitution { resolves_members: true, ..Substitution::new(checker, EnvironmentId::EMPTY, span) }
    }

    /// Says that wherever the pattern names `pattern`, the instance names `instance`.
    pub fn bind(&mut self, pattern: Entity, instance: Entity) {
        self.checker.templates.environments.bind(self.environment, pattern, Bound::One(instance));
    }

    pub fn instance_of(&self, pattern: Entity) -> Option<Entity> {
        self.checker.templates.environments.instance(self.environment, pattern)
    }

    /// Does `work` with a change to the checker's context.
    pub fn in_context<T>(
        &mut self,
        change: impl FnOnce(&mut rcc_check::Context),
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = *self.checker.context();
        change(self.checker.context());
        let result = work(self);
        *self.checker.context() = outer;
        result
    }

    pub fn unevaluated<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.in_context(|context| context.is_unevaluated = true, work)
    }

    /// Does `work` with mistakes in types reported at `span`.
    pub fn at<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.span, span);
        let result = work(self);
        self.span = outer;
        result
    }
}

/// The place of `pattern` as a part of the instance `owner`, inside all the classes and functions that that is in.
pub(crate) fn surroundings_of(checker: &mut Checker, pattern: Surroundings, owner: Owner) -> Surroundings {
    let outer = match checker.tree.parent(owner) {
        Some(Owner::Namespace(_)) | None => pattern,
        Some(parent) => surroundings_of(checker, pattern, parent),
    };
    let mut inside = checker.instance_surroundings(outer, owner);
    (inside.context.is_unevaluated, inside.context.is_discarded) = (false, false);
    inside
}
