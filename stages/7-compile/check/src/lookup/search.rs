//! Looking a C++ name up, from here outwards or in a given scope ([basic.lookup]). No lookup reports anything.

use rcc_source::{List, Name, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use super::members::Entry;
use super::region::{RegionId, RegionKind};
use super::{Namespace, namespaces};
use crate::Checker;

/// Which declarations a lookup takes notice of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sought {
    Anything,
    /// After `struct` or in a base clause: types, and templates of them ([basic.lookup.elab]).
    Type,
    /// Before `::`: those, and namespaces ([basic.lookup.qual]).
    Scope,
    Namespace,
    /// For an operator: nothing in a class ([over.match.oper]).
    NonMember,
}

impl Checker<'_> {
    /// [basic.lookup.unqual]: the first scope that has the name decides.
    pub fn look_up(&mut self, name: Unqualified, sought: Sought) -> Found {
        let key = self.key(name);
        let in_block = self.look_up_in_blocks(key, sought);
        let mut directives = namespaces::InForce::new();
        let mut next = Some(self.scopes.region());
        while let Some(id) = next {
            if let Some((entities, _)) = in_block.filter(|&(_, region)| region == id) {
                return Found { entities, place: FoundIn::Block, is_ambiguous: false };
            }
            let region = self.scopes.regions[id];
            let found = match region.kind {
                RegionKind::Parameter(parameter) if self.tree[parameter].name == Some(key) => {
                    self.found_parameter(parameter, sought)
                }
                RegionKind::Directive(nominated) => {
                    directives.push(namespaces::Source::Block(nominated));
                    Found::default()
                }
                RegionKind::Inside(Owner::Namespace(namespace)) => {
                    directives.push(namespaces::Source::Namespace(namespace));
                    self.look_up_at_level(namespace, &directives, key, sought)
                }
                RegionKind::Inside(Owner::Class(class)) if sought != Sought::NonMember => {
                    self.look_up_member(class, name, sought)
                }
                RegionKind::Inside(Owner::Enum(enumeration)) => self.look_up_enumerator(enumeration, key, sought),
                _ => Found::default(),
            };
            if !found.is_empty() {
                return found;
            }
            next = region.outer;
        }
        Found::default()
    }

    /// The innermost block that has the name, by the region that it lies in.
    fn look_up_in_blocks(&self, name: Name, sought: Sought) -> Option<(List<Denotation>, RegionId)> {
        let innermost = |namespace| {
            self.scopes.entries_named(name, namespace).find(|(_, entry)| self.is_sought(entry.binding.meaning, sought))
        };
        let (_, entry) = match (innermost(Namespace::Ordinary), innermost(Namespace::Tag)) {
            (Some(ordinary), Some(tag)) if tag.0 > ordinary.0 && !self.scopes.share_a_scope(ordinary.0, tag.0) => tag,
            (ordinary, tag) => ordinary.or(tag)?,
        };
        Some((entry.overloads, entry.region))
    }

    fn found_parameter(&mut self, parameter: TemplateParameterId, sought: Sought) -> Found {
        let entity = Entity::Parameter(parameter);
        if self.is_sought(entity, sought) { self.found_only(entity, FoundIn::Block) } else { Found::default() }
    }

    /// What a lookup would give that found just `entity`.
    pub fn found_only(&mut self, entity: Entity, place: FoundIn) -> Found {
        let entities = self.tree.denotations.add([Denotation { entity, access: Access::Public, sequence: 0 }]);
        Found { entities, place, is_ambiguous: false }
    }

    fn look_up_enumerator(&self, enumeration: EnumId, name: Name, sought: Sought) -> Found {
        let entry = self.members.entry(Owner::Enum(enumeration), name);
        Found { entities: entry.map_or(List::EMPTY, |entry| self.offered(entry, sought)), ..Found::default() }
    }

    /// [basic.lookup.qual]. It instantiates a class, and finds nothing in one that is incomplete or unknown. For a
    /// conversion function it gives all those of the nearest class that has one to that type or a template.
    pub fn look_up_in(&mut self, scope: Qualifier, name: Unqualified, sought: Sought, span: Span) -> Found {
        let key = self.key(name);
        let ty = match scope {
            Qualifier::Namespace(namespace) => return self.look_up_in_namespace(namespace, key, sought),
            Qualifier::Type(ty) => ty,
        };
        if !self.tree.is_dependent(ty) {
            self.complete(ty, span);
        }
        match (self.tree.enum_of(ty), self.class_denoted(ty)) {
            (Some(enumeration), _) => self.look_up_enumerator(enumeration, key, sought),
            (_, Some(class)) => self.look_up_member(class, name, sought),
            _ => Found::default(),
        }
    }

    pub(super) fn is_sought(&self, entity: Entity, sought: Sought) -> bool {
        match (sought, entity) {
            (Sought::Anything | Sought::NonMember, _) => true,
            (_, Entity::Namespace(_)) => sought != Sought::Type,
            (Sought::Namespace, _) => false,
            (_, Entity::Template(id)) => matches!(self.tree[id].pattern, Templated::Class(_) | Templated::Alias(_)),
            (_, Entity::Parameter(id)) => !matches!(self.tree[id].kind, ParameterKind::Value(_)),
            _ => matches!(entity, Entity::Typedef(_) | Entity::Record(_) | Entity::Enum(_)),
        }
    }

    /// [basic.scope.hiding]: a variable or a function hides a class of its name, unless only types are sought.
    pub(super) fn offered(&self, entry: &Entry, sought: Sought) -> List<Denotation> {
        let suits =
            |list: List<Denotation>| self.tree[list].first().is_some_and(|it| self.is_sought(it.entity, sought));
        let order = if sought == Sought::Type { [entry.tag, entry.ordinary] } else { [entry.ordinary, entry.tag] };
        order.into_iter().find(|&list| suits(list)).unwrap_or(List::EMPTY)
    }

    /// What several scopes offer together. They conflict unless all are functions, or all mean one thing.
    pub(super) fn merged(&mut self, offers: &[List<Denotation>]) -> Found {
        if let [] | [_] = offers {
            return Found { entities: offers.first().copied().unwrap_or_default(), ..Found::default() };
        }
        let mut all = SmallVec::<[Denotation; 16]>::new();
        for &offer in offers {
            let earlier = all.len();
            for &denotation in &self.tree[offer] {
                if !all[..earlier].iter().any(|it| self.mean_the_same(it.entity, denotation.entity)) {
                    all.push(denotation);
                }
            }
        }
        let is_ambiguous = all.len() > 1 && all.iter().any(|it| self.tree.function_of(it.entity).is_none());
        Found { entities: self.tree.denotations.add(all), place: FoundIn::Namespace, is_ambiguous }
    }

    pub(super) fn mean_the_same(&self, a: Entity, b: Entity) -> bool {
        a == b || self.type_named(a).zip(self.type_named(b)).is_some_and(|(a, b)| self.tree.are_same(a, b))
    }

    /// The type that `entity` is, with its name, if it is one.
    #[inline]
    pub fn type_named(&self, entity: Entity) -> Option<Type> {
        match entity {
            Entity::Typedef(id) => {
                Some(self.members.typedef_types.get(id).copied().flatten().unwrap_or(self.tree[id].ty))
            }
            Entity::Record(id) => Some(self.tree[id].ty),
            Entity::Enum(id) => Some(self.tree[id].ty),
            Entity::Parameter(id) if let ParameterKind::Type(ty) = self.tree[id].kind => Some(ty),
            _ => None,
        }
    }

    /// A lookup that the language makes, and not the program, also sees what was declared after the current template.
    pub fn seeing_all(&mut self, look_up: impl FnOnce(&mut Self) -> Found) -> Found {
        let horizon = self.scopes.horizon.take();
        let found = look_up(self);
        self.scopes.horizon = horizon;
        found
    }

    /// `std::name`, for the few that the language itself needs.
    pub fn standard_entity(&mut self, name: &str) -> Option<Entity> {
        let (std, name) = (self.unit.names.find("std")?, self.unit.names.find(name)?);
        let found = self.seeing_all(|checker| {
            let std = checker.look_up_in_namespace(NamespaceId::GLOBAL, std, Sought::Namespace);
            match checker.tree.only(std) {
                Some(Entity::Namespace(std)) => checker.look_up_in_namespace(std, name, Sought::Anything),
                _ => Found::default(),
            }
        });
        self.tree.only(found)
    }
}
