//! A variable template's specializations, and the initializers of those and of static members ([temp.inst]).

use rcc_check::{Activity, Checker, Defines, EnvironmentId, KeptInitializer, Source};
use rcc_source::Span;
use rcc_tree::*;

use crate::deduce::choose_pattern;
use crate::substitute::{Substitution, surroundings_of};

/// Declares `wanted`, with the type that its template or a partial specialization gives it.
pub(crate) fn specialize_variable(checker: &mut Checker, wanted: Specialization, span: Span) -> Option<GlobalId> {
    let declare = |checker: &mut Checker| {
        let source = choose_pattern(checker, wanted, span)?;
        let Entity::Global(pattern) = source.pattern else { return None };
        let (row, mut surroundings) = (checker.tree[pattern], checker.templates.details[wanted.template].surroundings);
        surroundings.context.is_in_template = false;
        let ty =
            checker.visiting(surroundings, |checker| Substitution::new(checker, source.environment, span).ty(row.ty));
        (!checker.tree.is_error(ty)).then_some(())?;
        let identity = Identity { specialization: Some(wanted), provenance: Provenance::Instantiated, ..row.identity };
        let variable =
            checker.tree.globals.push(Global { ty, identity, owner: checker.tree[wanted.template].owner, ..row });
        checker.templates.instances.specializations.insert(wanted, Entity::Global(variable));
        checker.templates.instances.sources.insert(Entity::Global(variable), source);
        Some(variable)
    };
    checker.instantiating(Activity::Substitution(wanted), span, declare)?
}

/// A static member that has its value in its class is defined only if the program needs an object.
pub(crate) fn instantiate_variable(checker: &mut Checker, variable: GlobalId, span: Span) -> Option<()> {
    let Source { pattern: Entity::Global(pattern), environment } =
        *checker.templates.instances.sources.get(&Entity::Global(variable))?
    else {
        return None;
    };
    let kept = *checker.templates.patterns.variables.get(&pattern)?;
    let Global { ty, traits, identity, .. } = checker.tree[variable];
    let is_elsewhere = identity.provenance == Provenance::InstantiatedElsewhere;
    let initialize = |checker: &mut Checker, kept, defines| {
        checker.instantiating(Activity::Definition(variable), span, |checker| {
            initialize(checker, variable, pattern, environment, kept, defines);
        })
    };
    let Some(declaration) = kept.declaration else {
        let definition = kept.definition.filter(|_| !is_elsewhere || ty.is(Qualifiers::CONST))?;
        checker.templates.instances.begun.insert(variable).then_some(())?;
        return initialize(checker, definition, Defines::Yes);
    };
    if checker.templates.instances.begun.insert(variable) {
        initialize(checker, declaration, Defines::No);
    }
    let is_needed = traits.contains(Traits::NEEDED) && checker.tree[variable].constant.is_some() && !is_elsewhere;
    initialize(checker, kept.definition.filter(|_| is_needed)?, Defines::Yes)
}

fn initialize(
    checker: &mut Checker,
    variable: GlobalId,
    pattern: GlobalId,
    environment: EnvironmentId,
    kept: KeptInitializer,
    defines: Defines,
) {
    let (surroundings, Global { ty, span, .. }) =
        (surroundings_of(checker, kept.surroundings, Owner::Variable(variable)), checker.tree[pattern]);
    checker.elsewhere(surroundings, |checker| {
        let environment = checker.templates.environments.nested(environment, None);
        let mut substitution = Substitution::new(checker, environment, span);
        // The definition of an array may have the length that its declaration lacks.
        if let TypeKind::Array(_, ArrayLength::Unknown) =
            substitution.checker.tree.kind(substitution.checker.tree[variable].ty)
        {
            substitution.checker.tree.globals[variable].ty = substitution.ty(ty);
        }
        let initializer = substitution.initializer(kept.initializer);
        checker.initialize_global(variable, initializer, defines, span);
    });
}
