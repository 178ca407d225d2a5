//! The questions that the checker puts to phase 8.

use rcc_source::Span;
use rcc_tree::*;
use rcc_view::{Folding, Request};
use serde::{Deserialize, Serialize};

use crate::{Checker, EnvironmentId, Failure, Partial};

/// Phase 8's way in. It keeps no state. Inside a template, a substitution gives forms and dependent types again.
pub trait Instantiator: Sync {
    /// An empty record, if the `deduction` view is asked for.
    fn attempts(&self, request: &Request) -> Option<Attempts>;

    /// `None` if a pack's elements are known in part, in a way that no type can express.
    fn substitute(
        &self,
        checker: &mut Checker,
        argument: Argument,
        with: EnvironmentId,
        span: Span,
    ) -> Option<Argument>;
    fn rebuild(&self, checker: &mut Checker, initializer: Initializer, with: EnvironmentId, span: Span) -> Initializer;
    fn in_current_instantiation(&self, checker: &mut Checker, ty: Type, span: Span) -> Type;

    fn instantiate_class(&self, checker: &mut Checker, class: RecordId, span: Span);
    /// A function's body or a variable's initializer, if its template has one by now.
    fn instantiate_definition(&self, checker: &mut Checker, global: GlobalId, span: Span);
    fn specialize_variable(&self, checker: &mut Checker, wanted: Specialization, span: Span) -> Option<GlobalId>;
    fn prepare(&self, checker: &mut Checker, template: TemplateId);

    fn deduce(
        &self,
        checker: &mut Checker,
        template: TemplateId,
        explicit: Option<Arguments>,
        evidence: Evidence,
        span: Span,
    ) -> Result<GlobalId, Failure>;
    fn deduce_placeholder(&self, checker: &mut Checker, declared: Type, initializer: Initializer, span: Span) -> Type;
    fn compare(
        &self,
        checker: &mut Checker,
        a: TemplateId,
        b: TemplateId,
        by: Ordering,
        span: Span,
    ) -> std::cmp::Ordering;
    /// Reports a partial specialization that could never be chosen.
    fn check_partial(&self, checker: &mut Checker, template: TemplateId, partial: Partial, span: Span);
}

/// What the arguments of a function template are deduced from.
#[derive(Clone, Copy)]
pub enum Evidence<'a> {
    /// [temp.deduct.call]. The object is not among the arguments.
    Call(&'a [ExprId]),
    /// [temp.deduct.funcaddr], [temp.deduct.decl]: the function type that is wanted.
    Type(Type),
    /// [temp.deduct.conv]
    Conversion(Type),
    /// Only the explicit arguments and the defaults.
    None,
}

/// Which types partial ordering compares ([temp.deduct.partial]).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ordering {
    /// The parameters for this many arguments, not counting an object.
    Call(usize),
    Conversion,
    Type,
}

/// What the `deduction` view has recorded.
pub struct Attempts {
    pub folding: Folding,
    pub list: Vec<Attempt>,
}

/// One deduction, in words.
pub struct Attempt {
    /// A function template, a partial specialization, or a type with `auto` in it.
    pub subject: String,
    pub declared: Span,
    pub span: Span,
    /// Each parameter against its argument.
    pub pairs: Vec<Sides>,
    /// What each template parameter came to.
    pub values: Vec<Sides>,
    /// What it gave, or why it failed.
    pub outcome: Result<String, String>,
    /// The specialization, if a function template gave one.
    pub function: Option<GlobalId>,
}

pub struct Sides {
    pub left: String,
    pub right: String,
    pub reason: Option<&'static str>,
}

impl Checker<'_> {
    /// Deduces and substitutes, and gives the specialization, which is declared but not defined.
    pub fn deduce(
        &mut self,
        template: TemplateId,
        explicit: Option<Arguments>,
        evidence: Evidence,
        span: Span,
    ) -> Result<GlobalId, Failure> {
        self.hooks.instantiator.deduce(self, template, explicit, evidence, span)
    }

    /// [temp.func.order]: `Greater` if `a` is the more specialized, and `Equal` if neither is.
    pub fn compare_templates(&mut self, a: TemplateId, b: TemplateId, by: Ordering, span: Span) -> std::cmp::Ordering {
        self.hooks.instantiator.compare(self, a, b, by, span)
    }

    /// `declared`, which has `auto`, `decltype(auto)` or a class template in it, as its initializer makes it.
    pub fn deduce_placeholder(&mut self, declared: Type, initializer: Initializer, span: Span) -> Type {
        self.hooks.instantiator.deduce_placeholder(self, declared, initializer, span)
    }

    /// `ty`, which was read before the checker entered a class template, with that template's members now resolved.
    pub fn in_current_instantiation(&mut self, ty: Type, span: Span) -> Type {
        if self.tree.is_dependent(ty) { self.hooks.instantiator.in_current_instantiation(self, ty, span) } else { ty }
    }

    /// The function that `template` is a template of, with the arguments of the classes around it in its type.
    pub fn prepare_template(&mut self, template: TemplateId) -> Option<GlobalId> {
        if self.templates.details[template].is_unprepared {
            self.hooks.instantiator.prepare(self, template);
        }
        self.tree.function_of(Entity::Template(template))
    }

    /// The rebuilt initializer of an instance's lazy expression. The surroundings are already the instance's.
    pub(crate) fn instantiate_lazy(
        &mut self,
        pattern: LazyId,
        environment: EnvironmentId,
        span: Span,
    ) -> Option<Initializer> {
        let written = self.read_lazy(pattern)?;
        let at = self.deferred.lazies[pattern].span;
        self.instantiating(crate::Activity::Value, span, |checker| {
            checker.hooks.instantiator.rebuild(checker, written, environment, at)
        })
    }

    /// `argument` with the parameters that `environment` knows replaced, where others may remain.
    pub fn substitute_partly(
        &mut self,
        argument: Argument,
        environment: EnvironmentId,
        span: Span,
    ) -> Option<Argument> {
        self.in_context(
            |context| context.is_in_template = true,
            |checker| checker.hooks.instantiator.substitute(checker, argument, environment, span),
        )
    }

    /// Substitutes into a part of the declaration of `template`, with its names and access rights.
    pub(crate) fn substitute_in(
        &mut self,
        template: TemplateId,
        argument: Argument,
        arguments: Arguments,
        environment: EnvironmentId,
        span: Span,
    ) -> Option<Argument> {
        let mut surroundings = self.templates.details[template].surroundings;
        surroundings.context.is_in_template = self.tree.types.dependence_of(arguments).contains(Dependence::TEMPLATE)
            || self.tree.is_pattern(self.tree[template].owner);
        self.visiting(surroundings, |checker| {
            checker.hooks.instantiator.substitute(checker, argument, environment, span)
        })
    }
}
