//! A function template's specializations, and the bodies of those and of the members of instantiated classes.

use rcc_check::{Activity, Checker, EnvironmentId, FunctionSource, Pattern, Source, TryKind};
use rcc_source::Span;
use rcc_tree::*;

use crate::substitute::{Substitution, surroundings_of};

/// Declares `wanted`, by substituting into its template's type. That is part of deduction, so an error is a failure.
pub(crate) fn specialize_function(checker: &mut Checker, wanted: Specialization, span: Span) -> Option<GlobalId> {
    if let Some(&Entity::Global(known)) = checker.templates.instances.specializations.get(&wanted) {
        return Some(known);
    }
    let details = checker.templates.details[wanted.template];
    let own = checker.tree.function_of(Entity::Template(wanted.template))?;
    // A member's type is taken as it was written, so that the class's packs and its own are expanded together.
    let written = checker.tree.function_of(Entity::Template(details.origin.unwrap_or(wanted.template)))?;
    let (row, Global { ty, function: pattern, .. }) = (checker.tree[own], checker.tree[written]);
    let (environment, mut surroundings) =
        (checker.environment_for(wanted.template, wanted.arguments), details.surroundings);
    surroundings.context.is_in_template = false;
    checker.visiting(surroundings, |checker| {
        checker.scopes.enter(Owner::Function(own));
        let mut substitution = Substitution::new(checker, environment, span);

        let (ty, parameters) = substitution.signature(ty, &pattern, row.owner);
        if substitution.checker.tree.is_error(ty) || substitution.checker.trial_has_failed() {
            return None;
        }
        if !substitution.checker.may_specialize_operator(&row, ty, span) {
            return None;
        }
        // The substitution may itself have needed this specialization.
        if let Some(&Entity::Global(known)) = substitution.checker.templates.instances.specializations.get(&wanted) {
            return Some(known);
        }
        let identity = Identity { specialization: Some(wanted), provenance: Provenance::Instantiated, ..row.identity };
        let traits = row.traits - Traits::NEEDED;
        let function = substitution.checker.tree.globals.push(Global {
            ty,
            identity,
            traits,
            definition: Definition::None,
            ..row
        });
        substitution.checker.tree.globals[function].function = Function {
            formals: substitution.formals(pattern.formals, &parameters, Owner::Function(function)),
            noexcept: pattern.noexcept.map(|operand| substitution.lazy(operand, Owner::Function(function))),
            throws: substitution.thrown_types(pattern.throws),
            ..row.function
        };
        substitution.checker.templates.instances.specializations.insert(wanted, Entity::Global(function));
        Some(function)
    })
}

/// The pattern that has the body of `function`, if anything has, and the arguments for it.
fn source_of(checker: &mut Checker, function: GlobalId) -> Option<(GlobalId, EnvironmentId)> {
    if let Some(&Source { pattern: Entity::Global(pattern), environment }) =
        checker.templates.instances.sources.get(&Entity::Global(function))
    {
        return Some((
            pattern,
            checker.templates.environments.nested(environment, checker.templates.environments.element(environment)),
        ));
    }
    let Specialization { template, arguments } = checker.tree[function].identity.specialization?;
    match checker.templates.details[template].definition {
        Some(FunctionSource { pattern, outer, depth }) => {
            Some((pattern, checker.templates.environments.level(outer, depth, arguments)))
        }
        None => {
            Some((checker.tree.function_of(Entity::Template(template))?, checker.environment_for(template, arguments)))
        }
    }
}

/// Does nothing if the template has no body yet.
pub(crate) fn instantiate_body(checker: &mut Checker, function: GlobalId, span: Span) -> Option<()> {
    let (pattern, environment) = source_of(checker, function)?;
    let is_defaulted = checker.tree[pattern].function.is(FunctionFlags::DEFAULTED);
    (is_defaulted || checker.has_pattern_body(pattern)).then_some(())?;
    checker.templates.instances.begun.insert(function).then_some(())?;
    checker.instantiating(Activity::Definition(function), span, |checker| {
        if is_defaulted {
            checker.tree.globals[function].function.flags |= FunctionFlags::DEFAULTED;
            checker.synthesize_body(function);
            return;
        }
        checker.read_body(pattern);
        let owner = checker.tree[function].owner;
        let surroundings = match checker.templates.patterns.bodies.get(pattern).and_then(Option::as_ref) {
            Some(&written) => surroundings_of(checker, written, owner),
            None => checker.surroundings_in(owner),
        };
        checker.elsewhere(surroundings, |checker| {
            Substitution::new(checker, environment, span).define_function(function, pattern)
        });
    })
}

impl Substitution<'_, '_> {
    /// Gives `function` the body of `pattern`. The environment is the function's own.
    pub fn define_function(&mut self, function: GlobalId, pattern: GlobalId) {
        let Definition::Function(body) = self.checker.tree[pattern].definition else { return };
        self.span = self.checker.tree[pattern].span;
        self.checker.tree.globals[function].span = self.span;
        self.take_formals(function, pattern);
        let block = self.checker.begin_function(function, body.span);
        if !self.is_function_try_block(body.block) {
            self.start_destructor(body.span);
        }
        self.statements_of(body.block);
        self.checker.finish_function(block, body.span);
    }

    /// The names and the `const` of the parameters are the definition's, and the defaults are the declaration's.
    fn take_formals(&mut self, function: GlobalId, pattern: GlobalId) {
        let (declared, written) =
            (self.checker.tree[function].function.formals, self.checker.tree[pattern].function.formals);
        let types = self.parameter_types(written);
        let formals = self.formals(written, &types, Owner::Function(function));
        self.bind_formals(written, &types, formals);
        for index in 0..declared.len().min(formals.len()) {
            self.checker.tree.formals[formals][index].default = self.checker.tree[declared][index].default;
        }
        self.checker.tree.globals[function].function.formals = formals;
    }

    fn is_function_try_block(&self, block: StmtId) -> bool {
        let tree = &self.checker.tree;
        let StmtKind::Block(statements) = tree[block].kind else { return false };
        let Some(StmtKind::Pattern(first)) = tree[statements].first().map(|&it| tree[it].kind) else { return false };
        matches!(self.checker.templates.patterns.rows[first], Pattern::Try(.., TryKind::Function))
    }
}
