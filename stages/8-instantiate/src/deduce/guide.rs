//! Deducing the arguments of a class template from an initializer ([over.match.class.deduct]).
//!
//! Each constructor stands for a function template that returns the class. Overload resolution chooses among those and
//! the guides that the program declares.

use rcc_check::{Checker, Details, Guide, GuideRank, NoChoice, kinds};
use rcc_source::{List, Span};
use rcc_tree::*;

use crate::substitute::Substitution;

pub(super) fn deduce_class(checker: &mut Checker, template: TemplateId, initializer: Initializer, span: Span) -> Type {
    let name = checker.quoted_entity(Entity::Template(template));
    if !matches!(checker.tree[template].pattern, Templated::Class(_)) || !checker.has(rcc_dialect::Standard::Cxx17) {
        return checker.fail_type(
            kinds::BAD_TEMPLATE_ARGUMENT.at(span, format!("{name} is a template, and needs its arguments in `<>`")),
        );
    }
    let (value, is_copy) = match initializer {
        Initializer::Default => (None, false),
        Initializer::Copy(value) => (Some(value), true),
        Initializer::Direct(values) => (Some(values), false),
    };
    let (arguments, list) = match value.map(|value| (value, checker.tree[value].kind)) {
        Some((list, ExprKind::Braces(values))) => (checker.tree[values].to_vec(), Some(list)),
        Some((_, ExprKind::Parentheses(values))) => (checker.tree[values].to_vec(), None),
        _ => (value.into_iter().collect(), None),
    };
    if arguments.iter().any(|&argument| checker.is_faulty(argument)) {
        return Type::ERROR;
    }
    let mut guides = guides_of(checker, template);
    if is_copy && list.is_none() {
        guides.retain(|&guide| {
            checker.tree.function_of(guide).is_some_and(|it| !checker.tree[it].function.is(FunctionFlags::EXPLICIT))
        });
    }
    let mut choice = Err(NoChoice::NoneViable);
    if let Some(list) = list.filter(|_| prefers_list(checker, template, &arguments)) {
        let takes_list: Vec<Entity> = guides.iter().copied().filter(|&guide| takes_list(checker, guide)).collect();
        choice = choose(checker, &takes_list, &[list], span);
    }
    if choice == Err(NoChoice::NoneViable) {
        choice = choose(checker, &guides, &arguments, span);
    }
    let reason = match choice.map(|guide| checker.tree[guide]) {
        Ok(guide) if is_copy && guide.function.is(FunctionFlags::EXPLICIT) => {
            "the constructor or guide that fits is `explicit`"
        }
        Ok(guide) => return checker.tree.signature(guide.ty).map_or(Type::ERROR, |signature| signature.result),
        Err(NoChoice::NoneViable) => "no constructor or deduction guide tells them",
        Err(NoChoice::Ambiguous) => "several constructors or deduction guides fit equally well",
    };
    let failed = kinds::DEDUCTION_FAILED
        .at(span, format!("the arguments of {name} cannot be deduced from this initializer: {reason}"));
    checker.fail_type(failed.help("write them in `<>` after its name"))
}

fn choose(checker: &mut Checker, guides: &[Entity], arguments: &[ExprId], span: Span) -> Result<GlobalId, NoChoice> {
    let entities = checker.tree.denotations.add(guides.iter().map(|&entity| Denotation {
        entity,
        access: Access::Public,
        sequence: 0,
    }));
    checker.choose_overload(Found { entities, ..Found::default() }, None, arguments, span).map(|chosen| chosen.function)
}

/// `vector{v}` is a copy of the vector `v`, and no vector of vectors.
fn prefers_list(checker: &Checker, template: TemplateId, elements: &[ExprId]) -> bool {
    let tree = &checker.tree;
    let is_specialization =
        |class: RecordId| tree[class].identity.specialization.is_some_and(|it| it.template == template);
    let is_like = |class| is_specialization(class) || tree.base_classes(class).any(|(_, base)| is_specialization(base));
    match *elements {
        [] => false,
        [only] => !tree.record_of(tree[only].ty).is_some_and(is_like),
        _ => true,
    }
}

fn takes_list(checker: &Checker, guide: Entity) -> bool {
    let tree = &checker.tree;
    let signature = tree.function_of(guide).and_then(|function| tree.signature(tree[function].ty));
    let first = signature
        .and_then(|signature| tree.types.parameters(signature).first())
        .map(|&first| tree.without_reference(first));
    first.and_then(|first| checker.initializer_list_element(first)).is_some()
}

fn guides_of(checker: &mut Checker, template: TemplateId) -> Vec<Entity> {
    let mut guides =
        checker.templates.guides.implicit.get(&template).cloned().unwrap_or_else(|| implicit_guides(checker, template));
    guides.extend(checker.templates.guides.declared.get(&template).into_iter().flatten());
    guides
}

fn implicit_guides(checker: &mut Checker, template: TemplateId) -> Vec<Entity> {
    let Template { pattern: Templated::Class(pattern), parameters, span, .. } = checker.tree[template] else {
        return Vec::new();
    };
    let own = checker.parameters_as_arguments(parameters);
    let class = checker.tree.types.intern(TypeKind::Specialization(TemplateName::Template(template), own));
    let key = checker.key(Unqualified::Constructor);
    let constructors = checker.tree[checker.members_named(Owner::Class(pattern), key)].to_vec();
    let mut guides: Vec<Entity> =
        constructors.iter().filter_map(|it| constructor_guide(checker, template, class, it.entity)).collect();

    let source = checker.tree.locals.push(Local::new(None, class, span));
    let copy = Function {
        formals: checker.tree.formals.add([Formal { local: source, default: None }]),
        ..Function::default()
    };
    let copy_type = checker.tree.types.function(class, &[class], Prototype::Fixed);
    guides.push(add_guide(checker, template, parameters, (copy_type, copy), GuideRank::Copy, span));
    if constructors.is_empty() {
        let ty = checker.tree.types.function(class, &[], Prototype::Fixed);
        guides.push(add_guide(checker, template, parameters, (ty, Function::default()), GuideRank::Constructor, span));
    }
    if checker.tree[pattern].layout.is_some() {
        checker.templates.guides.implicit.insert(template, guides.clone());
    }
    guides
}

/// The guide's parameters are the class's, and then those of the constructor, which are renumbered to follow them.
fn constructor_guide(checker: &mut Checker, template: TemplateId, class: Type, constructor: Entity) -> Option<Entity> {
    let Global { ty, function, span, .. } = checker.tree[checker.tree.function_of(constructor)?];
    let (details, of_class) = (checker.templates.details[template], checker.tree[template].parameters);
    let (mut environment, mut own, mut rank) = (details.outer, List::EMPTY, GuideRank::Constructor);
    if let Entity::Template(constructor) = constructor {
        let written = checker.tree[constructor].parameters;
        (own, rank) = (renumbered(checker, written, of_class), GuideRank::ConstructorTemplate);
        let arguments = checker.parameters_as_arguments(own);
        environment = checker.templates.environments.level(environment, checker.tree.depth_of(written), arguments);
    }
    let mut surroundings = details.surroundings;
    surroundings.context.is_in_template = true;
    let substitute = |checker: &mut Checker| {
        let mut substitution = Substitution::new(checker, environment, span);
        for index in 0..own.len() {
            let id = substitution.checker.tree[own][index];
            let mut parameter = substitution.checker.tree[id];
            if let ParameterKind::Value(ty) = &mut parameter.kind {
                *ty = substitution.ty(*ty);
            }
            parameter.default = parameter.default.map(|default| substitution.argument(default));
            substitution.checker.tree.template_parameters[id] = parameter;
        }
        let owner = substitution.checker.tree[template].owner;
        let (ty, types) = substitution.signature(ty, &function, owner);
        (ty, substitution.formals(function.formals, &types, owner))
    };
    let (ty, formals) = checker.trial(|checker| checker.visiting(surroundings, substitute)).ok()?;
    let ty = checker.tree.types.with_signature(Signature {
        result: class,
        suffix: Suffix::default(),
        ..checker.tree.signature(ty)?
    });
    let all = [&checker.tree[of_class], &checker.tree[own]].concat();
    let all = checker.tree.template_parameter_lists.add(all);
    let function = Function { formals, flags: function.flags & FunctionFlags::EXPLICIT, ..Function::default() };
    Some(add_guide(checker, template, all, (ty, function), rank, span))
}

/// Copies of `parameters` with the positions that they would have at the end of the list `after`.
fn renumbered(
    checker: &mut Checker,
    parameters: List<TemplateParameterId>,
    after: List<TemplateParameterId>,
) -> List<TemplateParameterId> {
    let depth = checker.tree.depth_of(after);
    let renumber = |index: usize| {
        let mut parameter = checker.tree[checker.tree[parameters][index]];
        parameter.position = Position { depth, index: (after.len() + index) as u16, ..parameter.position };
        if let ParameterKind::Type(ty) = &mut parameter.kind {
            *ty = checker.parameter_as_type(parameter.name, parameter.position, parameter.span);
        }
        checker.tree.template_parameters.push(parameter)
    };
    let copies: Vec<TemplateParameterId> = (0..parameters.len()).map(renumber).collect();
    checker.tree.template_parameter_lists.add(copies)
}

fn add_guide(
    checker: &mut Checker,
    class: TemplateId,
    parameters: List<TemplateParameterId>,
    (ty, function): (Type, Function),
    rank: GuideRank,
    span: Span,
) -> Entity {
    let Template { name, owner, parameters: of_class, .. } = checker.tree[class];
    let row = Global {
        owner,
        identity: Identity { provenance: Provenance::Pattern, ..Identity::default() },
        function: Function { role: FunctionRole::DeductionGuide, ..function },
        ..Global::new(Some(name), ty, span, GlobalKind::Function, Linkage::None)
    };
    let pattern = Templated::Function(checker.tree.globals.push(row));
    let guide = Some(Guide { rank, class_parameters: of_class.len() as u16 });
    let details = Details { guide, origin: None, ..checker.templates.details[class] };
    Entity::Template(checker.add_template(Template { name, owner, parameters, pattern, span }, details))
}
