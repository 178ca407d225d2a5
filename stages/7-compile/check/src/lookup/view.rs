//! The `scopes` view: every name, under the scope that declares it.

use std::collections::HashSet;

use rcc_source::Span;
use rcc_tree::{Entity, GlobalKind, Linkage, LocalStorage, Templated, Tree, Type};
use rcc_unit::Unit;
use rcc_view::{Folding, Role, Row, Shape, Stage, Style, View, ViewBuilder, ViewInfo};

use super::{Binding, ScopeKind, Scopes};

pub static SCOPES: ViewInfo = ViewInfo {
    name: "scopes",
    stage: Stage::Compile,
    shape: Shape::Tree,
    summary: "the symbol table: each name's scope, type, storage and linkage, and what it hides",
    when_empty: "Nothing is declared.",
};

#[derive(Debug)]
pub enum Event {
    Open(ScopeKind, Span),
    Bind {
        binding: Binding,
        hides: Option<Binding>,
    },
    Close,
    /// In a namespace, a class or an enumeration of C++.
    Member {
        owner: rcc_tree::Owner,
        name: rcc_source::Name,
        denotation: rcc_tree::Denotation,
    },
}

/// A scope gets its heading when it first has something to show.
struct Open {
    kind: ScopeKind,
    at: Span,
    has_heading: bool,
}

impl Scopes {
    pub fn view(&self, tree: &Tree, unit: &Unit, folding: Folding) -> Option<View> {
        let events = self.events.as_ref()?;
        let repeated = parameter_lists_of_definitions(events);
        let mut view = ViewBuilder::new(&SCOPES, unit.id, folding);
        if unit.dialect.is_cxx() {
            super::member_view::add_members(&mut view, events, tree, unit);
        }
        let mut open = vec![Open { kind: ScopeKind::File, at: Span::NONE, has_heading: false }];
        // Each instance of a template declares its names again.
        let mut shown = HashSet::new();
        for event in events {
            match *event {
                Event::Open(kind, at) => open.push(Open { kind, at, has_heading: false }),
                Event::Close => drop(open.pop()),
                Event::Member { .. } => {}
                Event::Bind { binding, hides } => {
                    let is_folded = folding == Folding::Folded && unit.sources.is_system(binding.span.start);
                    let is_repeated = open.last().is_some_and(|scope| scope.kind == ScopeKind::Prototype)
                        && repeated.contains(&binding.span);
                    if is_repeated
                        || (is_folded && open.len() > 1)
                        || (unit.dialect.is_cxx()
                            && (open.last().is_some_and(|it| it.kind == ScopeKind::Prototype)
                                || !shown.insert(binding.span)))
                    {
                        continue;
                    }
                    let depth = add_headings(&mut view, &mut open, unit);
                    if !view.folds(&unit.sources, binding.span.start, depth, "name") {
                        view.push(binding_row(depth, binding, hides, tree, unit));
                    }
                }
            }
        }
        Some(view.finish())
    }
}

/// The names in a definition's parameter list are bound again in the function's scope, and shown only there.
fn parameter_lists_of_definitions(events: &[Event]) -> HashSet<Span> {
    let mut kinds = Vec::new();
    let mut spans = HashSet::new();
    for event in events {
        match event {
            Event::Open(kind, _) => kinds.push(*kind),
            Event::Close => drop(kinds.pop()),
            Event::Member { .. } => {}
            Event::Bind { binding, .. } => {
                spans.extend(matches!(kinds.last(), Some(ScopeKind::Function(_))).then_some(binding.span));
            }
        }
    }
    spans
}

/// Shows the innermost scope and any function around it, and returns the depth of the rows inside.
fn add_headings(view: &mut ViewBuilder, open: &mut [Open], unit: &Unit) -> usize {
    let (mut depth, innermost) = (0, open.len() - 1);
    for (index, scope) in open.iter_mut().enumerate() {
        let is_elsewhere = scope.kind == ScopeKind::File && unit.dialect.is_cxx();
        if !scope.has_heading
            && !is_elsewhere
            && (index == innermost || !matches!(scope.kind, ScopeKind::Block | ScopeKind::Governed))
        {
            view.push(heading(depth, scope, unit));
            scope.has_heading = true;
        }
        depth += usize::from(scope.has_heading);
    }
    depth
}

fn heading(depth: usize, scope: &Open, unit: &Unit) -> Row {
    let row = Row::new(depth).role(Role::Heading).at(scope.at);
    let line = || unit.sources.location(scope.at.start).map_or(0, |location| location.line);
    match scope.kind {
        ScopeKind::File => row.text(Style::Keyword, "file scope"),
        ScopeKind::Prototype => row.text(Style::Keyword, "prototype scope"),
        ScopeKind::Block | ScopeKind::Governed => {
            row.text(Style::Keyword, "block scope").word(Style::Faint, format_args!("line {}", line()))
        }
        ScopeKind::Function(name) => {
            let name = &unit.names[name];
            let shown =
                name.strip_prefix('<').map_or(name.to_owned(), |kind| format!("a {}", kind.trim_end_matches('>')));
            row.role(Role::Function(name.to_owned())).text(Style::Keyword, "block scope of").word(Style::Name, shown)
        }
    }
}

fn binding_row(depth: usize, binding: Binding, hides: Option<Binding>, tree: &Tree, unit: &Unit) -> Row {
    let row = entity_row(depth, &unit.names[binding.name], binding.meaning, binding.ty, tree, unit).at(binding.span);
    let Some((hidden, place)) = hides.and_then(|it| Some((it, unit.sources.location(it.span.start)?))) else {
        return row;
    };
    let (name, file, line) = (&unit.names[hidden.name], place.file, place.line);
    match hidden.meaning == binding.meaning {
        true => row.because(format_args!("the same `{name}` as at {file}:{line}")),
        false => row.because(format_args!("shadows the `{name}` at {file}:{line}")),
    }
}

/// `known` is the type that the scope has for it, where the entity has none of its own.
pub(super) fn entity_row(depth: usize, name: &str, entity: Entity, known: Type, tree: &Tree, unit: &Unit) -> Row {
    let ty = match entity {
        Entity::Local(local) => tree[local].ty,
        Entity::Global(global) => tree[global].ty,
        Entity::Typedef(typedef) => tree[typedef].ty,
        Entity::Enumerator(enumerator) if known == Type::UNRESOLVED => tree[enumerator].ty,
        Entity::Field(field) => tree[field].ty,
        Entity::Alias(alias) => tree[alias].ty,
        _ => tree.function_of(entity).map_or(known, |pattern| tree[pattern].ty),
    };
    let ty = if ty == Type::UNRESOLVED { String::new() } else { tree.type_name(ty, &unit.names) };
    Row::new(depth).column(Style::Name, name).column(Style::Type, ty).column(Style::Plain, nature(entity, tree))
}

/// What sort of thing a name denotes, with its storage duration and linkage (C17 6.2.2, 6.2.4).
fn nature(meaning: Entity, tree: &Tree) -> String {
    match meaning {
        Entity::Local(local) if tree[local].storage == LocalStorage::Register => "register, no linkage".to_owned(),
        Entity::Local(_) => "automatic storage, no linkage".to_owned(),
        Entity::Global(global) => {
            let storage = match tree[global].kind {
                GlobalKind::Function => "function",
                GlobalKind::Object => "static storage",
                GlobalKind::ThreadLocal => "thread storage",
            };
            let linkage = match tree[global].linkage {
                Linkage::External => "external",
                Linkage::Internal => "internal",
                Linkage::None => "no",
            };
            let place = if tree[global].is_defined() { "" } else { ", defined elsewhere" };
            format!("{storage}, {linkage} linkage{place}")
        }
        Entity::Typedef(_) => "typedef name".to_owned(),
        Entity::Enumerator(enumerator) => format!("constant {}", tree[enumerator].value),
        Entity::Record(_) | Entity::Enum(_) if tree.language == rcc_dialect::Language::C => "tag".to_owned(),
        Entity::Record(_) => "class".to_owned(),
        Entity::Enum(_) => "enumeration".to_owned(),
        Entity::Field(_) => "data member".to_owned(),
        Entity::Namespace(_) => "namespace".to_owned(),
        Entity::Template(template) => match tree[template].pattern {
            Templated::Class(_) => "class template".to_owned(),
            Templated::Function(_) => "function template".to_owned(),
            Templated::Variable(_) => "variable template".to_owned(),
            Templated::Alias(_) => "alias template".to_owned(),
        },
        Entity::Parameter(_) => "template parameter".to_owned(),
        Entity::Alias(_) => "part of an unnamed variable".to_owned(),
        Entity::Dependent(_) => "known only in each instance".to_owned(),
    }
}
