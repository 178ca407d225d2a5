//! The `instantiations` view: what was instantiated, under what asked for it, with the code that came out.

use rcc_check::{Activity, Checker, Progress, Step, StepId};
use rcc_source::Table;
use rcc_tree::view::{Bindings, desugared_definition};
use rcc_tree::*;
use rcc_view::{Folding, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo, counted};

pub static INSTANTIATIONS: ViewInfo = ViewInfo {
    name: "instantiations",
    stage: Stage::Instantiate,
    shape: Shape::Tree,
    summary: "what was instantiated, what asked for it, and the resulting code",
    when_empty: "Nothing to do: this phase instantiates C++ templates, and none is used here.",
};

/// What the view knows about a step.
#[derive(Default)]
struct Node {
    /// The nearest step that is shown, from this one outwards.
    shown: Option<StepId>,
    children: Vec<StepId>,
    /// How many instantiations inside the library it stands for.
    folded: usize,
}

pub(crate) fn instantiations(checker: &Checker, folding: Folding) -> View {
    let mut view = ViewBuilder::new(&INSTANTIATIONS, checker.unit.id, folding);
    let (steps, mut nodes, mut roots) =
        (&checker.templates.demands.steps, Table::<StepId, Node>::default(), Vec::new());
    let is_open = |span| folding == Folding::Unfolded || !checker.is_in_library(span);
    for (id, step) in steps.iter() {
        let around = step.parent.and_then(|parent| nodes[parent].shown);
        nodes.entry(id).shown = around;
        let Some(instance) = instance(&checker.tree, step) else { continue };
        match around {
            _ if is_open(step.span) && !step.span.is_none() || is_open(checker.tree.span_of(instance)) => {
                nodes[id].shown = Some(id);
                around.map_or(&mut roots, |around| &mut nodes[around].children).push(id);
            }
            Some(around) => nodes[around].folded += 1,
            None => _ = view.folds(&checker.unit.sources, checker.tree.span_of(instance).start, 0, "instantiation"),
        }
    }
    let bindings = Bindings::of(&checker.tree);
    let mut waiting: Vec<(StepId, usize)> = roots.into_iter().rev().map(|root| (root, 0)).collect();
    while let Some((id, depth)) = waiting.pop() {
        let Some(instance) = instance(&checker.tree, &steps[id]) else { continue };
        view.push(heading(checker, instance, &steps[id], nodes[id].folded, depth));
        if is_open(checker.tree.span_of(instance)) {
            code(checker, &bindings, instance, depth + 1).into_iter().for_each(|row| _ = view.push(row));
        }
        waiting.extend(nodes[id].children.iter().rev().map(|&child| (child, depth + 1)));
    }
    view.finish()
}

/// What `step` has made from a template, if anything.
fn instance(tree: &Tree, step: &Step) -> Option<Entity> {
    match step.activity {
        Activity::Class(class) if tree[class].layout.is_some() => Some(Entity::Record(class)),
        Activity::Definition(global) if tree[global].identity.provenance != Provenance::Written => {
            (!tree[global].function.is(FunctionFlags::IMPLICIT)).then_some(Entity::Global(global))
        }
        _ => None,
    }
}

fn heading(checker: &Checker, instance: Entity, step: &Step, folded: usize, depth: usize) -> Row {
    let (tree, unit) = (&checker.tree, &*checker.unit);
    let (kind, need) = match instance {
        Entity::Global(global) if tree[global].kind == GlobalKind::Function => ("function", "uses it"),
        Entity::Global(_) => ("variable", "uses it"),
        _ => ("class", "needs it complete"),
    };
    let mut row = Row::new(depth)
        .at(step.span)
        .text(Style::Keyword, kind)
        .word(Style::Name, tree.entity_name(instance, &unit.names));
    if folded > 0 {
        row = row.word(Style::Faint, format!("and {} in the library", counted(folded, "more instantiation")));
    }
    let asker = match unit.sources.location(step.span.start) {
        Some(place) if !checker.is_in_library(step.span) => format!("line {}", place.line),
        _ => "the library".to_owned(),
    };
    let partial = partial_specialization(checker, instance)
        .map(|it| format!(", and it matches `{}`", tree.type_name(it, &unit.names)));
    row.because(format!("{asker} {need}{}", partial.unwrap_or_default()))
}

/// The partial specialization that a class has been made from, if it has.
fn partial_specialization(checker: &Checker, instance: Entity) -> Option<Type> {
    let (Entity::Record(class), tree) = (instance, &checker.tree) else { return None };
    let Progress::From(pattern, _) = checker.templates.instances.progress_of(class) else { return None };
    let is_primary =
        matches!(tree[tree[pattern].identity.specialization?.template].pattern, Templated::Class(it) if it == pattern);
    (!is_primary).then_some(tree[pattern].ty)
}

/// A class shows its bases and its data, since each of its functions is instantiated by itself.
fn code(checker: &Checker, bindings: &Bindings, instance: Entity, depth: usize) -> Vec<Row> {
    let (tree, names) = (&checker.tree, &checker.unit.names);
    match instance {
        Entity::Record(class) => {
            let base = |base: &Base| {
                Row::new(depth)
                    .at(base.span)
                    .text(Style::Faint, "base")
                    .word(Style::Type, tree.type_name(base.ty, names))
            };
            let field = |&field: &FieldId| {
                let Field { name, ty, span, .. } = tree[field];
                let declaration =
                    tree.declaration_text(tree.types.canonical(ty), name.map_or("", |name| &names[name]), names);
                Row::new(depth).at(span).text(Style::Plain, declaration).text(Style::Plain, ';')
            };
            tree[tree[class].class.bases].iter().map(base).chain(tree[tree[class].fields].iter().map(field)).collect()
        }
        Entity::Global(global) if tree[global].is_defined() => {
            desugared_definition(tree, checker.unit, bindings, global, depth)
        }
        _ => Vec::new(),
    }
}
