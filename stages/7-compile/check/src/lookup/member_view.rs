//! The part of the `scopes` view that is C++'s: the members of each namespace, class and enumeration.

use foldhash::HashMap;
use rcc_source::Name;
use rcc_tree::*;
use rcc_unit::Unit;
use rcc_view::{Role, Row, Style, ViewBuilder};

use super::view::{Event, entity_row};

struct Listing<'a> {
    members: HashMap<Owner, Vec<(Name, Denotation)>>,
    tree: &'a Tree,
    unit: &'a Unit,
}

/// Lists the scopes as they nest. Instances are left to phase 8's view.
pub fn add_members(view: &mut ViewBuilder, events: &[Event], tree: &Tree, unit: &Unit) {
    let mut listing = Listing { members: HashMap::default(), tree, unit };
    for event in events {
        if let Event::Member { owner, name, denotation } = *event {
            listing.members.entry(owner).or_default().push((name, denotation));
        }
    }
    view.push(Row::new(0).role(Role::Heading).text(Style::Keyword, "global namespace"));
    listing.add_scope(view, Owner::GLOBAL, 1);
}

impl Listing<'_> {
    fn add_scope(&self, view: &mut ViewBuilder, owner: Owner, depth: usize) {
        for &(name, Denotation { entity, access, .. }) in self.members.get(&owner).into_iter().flatten() {
            let (span, inner) = (self.tree.span_of(entity), self.scope_of(entity));
            let is_implicit =
                self.tree.function_of(entity).is_some_and(|it| self.tree[it].function.is(FunctionFlags::IMPLICIT));
            if span.is_none()
                || is_implicit
                || inner == Some(owner)
                || view.folds(&self.unit.sources, span.start, depth, "name")
            {
                continue;
            }
            let row =
                entity_row(depth, &self.spelling(name, entity, owner), entity, Type::UNRESOLVED, self.tree, self.unit)
                    .at(span);
            view.push(match access {
                Access::Public => row,
                Access::Protected => row.word(Style::Keyword, "protected"),
                Access::Private => row.word(Style::Keyword, "private"),
            });
            if let Some(inner) = inner.filter(|&it| self.tree.parent(it) == Some(owner)) {
                self.add_scope(view, inner, depth + 1);
            }
        }
    }

    /// The scope that `entity` has members in. Those of a plain enumeration are already in the scope around it.
    fn scope_of(&self, entity: Entity) -> Option<Owner> {
        match entity {
            Entity::Namespace(namespace) => Some(Owner::Namespace(namespace)),
            Entity::Record(class) => Some(Owner::Class(class)),
            Entity::Enum(enumeration) if self.tree[enumeration].is_scoped => Some(Owner::Enum(enumeration)),
            Entity::Template(template) if let Templated::Class(class) = self.tree[template].pattern => {
                Some(Owner::Class(class))
            }
            _ => None,
        }
    }

    fn spelling(&self, name: Name, entity: Entity, owner: Owner) -> String {
        let class = owner.class().and_then(|it| self.tree[it].tag).map_or("", |tag| &self.unit.names[tag]);
        match self.tree.function_of(entity).map(|it| self.tree[it].function.role) {
            Some(FunctionRole::Constructor) => class.to_owned(),
            Some(FunctionRole::Destructor) => format!("~{class}"),
            Some(FunctionRole::Conversion) => "operator".to_owned(),
            _ => self.unit.names[name].to_owned(),
        }
    }
}
