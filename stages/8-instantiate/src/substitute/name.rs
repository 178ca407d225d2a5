//! What the names in a pattern mean in an instance ([temp.res], [temp.dep.res]).
//!
//! A name was bound where it was written, and is not looked up from the instance. What it found in the pattern is only
//! exchanged for the instance's own.

use rcc_check::{Bound, Sought};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Substitution;

impl Substitution<'_, '_> {
    /// The argument, if `name` is that of a template parameter which has one.
    pub(super) fn value_parameter(&mut self, name: WrittenNameId, span: Span) -> Option<ExprId> {
        let Entity::Parameter(parameter) = self.checker.tree.only(self.checker.tree[name].found)? else { return None };
        match self.parameter(self.checker.tree[parameter].position)? {
            Argument::Value(ty, value) => Some(self.checker.argument_expression(ty, value, span)),
            Argument::Expression(term) => Some(term.written),
            _ => None,
        }
    }

    pub(super) fn name(&mut self, id: WrittenNameId) -> WrittenNameId {
        let pattern = self.checker.tree[id];
        let name = self.written_name(pattern);
        let is_same = (name.qualifier, name.name, name.arguments, name.found)
            == (pattern.qualifier, pattern.name, pattern.arguments, pattern.found);
        if is_same { id } else { self.checker.tree.written_names.push(name) }
    }

    pub fn qualifier(&mut self, qualifier: Qualifier) -> Qualifier {
        match qualifier {
            Qualifier::Type(ty) => Qualifier::Type(self.ty(ty)),
            Qualifier::Namespace(_) => qualifier,
        }
    }

    pub(super) fn unqualified(&mut self, name: Unqualified) -> Unqualified {
        match name {
            Unqualified::Conversion(ty) => Unqualified::Conversion(self.ty(ty)),
            Unqualified::Destructor(ty) => Unqualified::Destructor(self.ty(ty)),
            _ => name,
        }
    }

    pub(super) fn written_name(&mut self, pattern: WrittenName) -> WrittenName {
        let mut name = pattern;
        name.qualifier = pattern.qualifier.map(|qualifier| self.qualifier(qualifier));
        name.name = self.unqualified(pattern.name);
        match (pattern.qualifier, name.qualifier, pattern.found.place) {
            (Some(Qualifier::Type(old)), Some(Qualifier::Type(new)), _) if !self.checker.tree.are_same(old, new) => {
                name.found = Found::default();
                let names_member = !matches!(name.name, Unqualified::Destructor(_) | Unqualified::DestructorNamed(_));
                if names_member && !self.checker.tree.is_dependent(new) && !self.checker.require_scope(new, name.span) {
                    name.qualifier = Some(Qualifier::Type(Type::ERROR));
                }
            }
            (.., FoundIn::Class { naming, declaring }) => self.member_of_instance(&mut name, naming, declaring),
            (.., FoundIn::Namespace) if pattern.found.entities.len() != 1 => {}
            _ => name.found = self.local_instances(&name),
        }
        name.arguments = pattern.arguments.map(|arguments| self.arguments(arguments));
        name
    }

    /// A name that was found in the current instantiation, or in one of its bases that is not dependent.
    fn member_of_instance(&mut self, name: &mut WrittenName, naming: RecordId, declaring: RecordId) {
        let Some(instance) = self.changed_class(naming) else { return };
        let tree = &self.checker.tree;
        match tree.record_of(instance) {
            Some(naming) if !tree.is_pattern(Owner::Class(declaring)) => {
                name.found.place = FoundIn::Class { naming, declaring }
            }
            Some(class) if tree.is_dependent(instance) => {
                name.found = self.checker.look_up_member(class, name.name, Sought::Anything)
            }
            Some(_) => {
                name.found = self.checker.look_up_in(Qualifier::Type(instance), name.name, Sought::Anything, name.span)
            }
            None => name.found = Found::default(),
        }
        if name.found.is_empty() {
            name.qualifier = Some(Qualifier::Type(instance));
        }
    }

    /// What a name finds in the instance, where in the pattern it found something of a block or an enumeration.
    fn local_instances(&mut self, name: &WrittenName) -> Found {
        let mut instances = SmallVec::<[Denotation; 2]>::from_slice(&self.checker.tree[name.found.entities]);
        for denotation in &mut instances {
            match denotation.entity {
                Entity::Local(local) => denotation.entity = Entity::Local(self.local(local)),
                // The instance has had its own using-declaration, which brought in the real thing.
                Entity::Dependent(_) => return self.checker.look_up(name.name, Sought::Anything),
                entity => denotation.entity = self.instance_of(entity).unwrap_or(entity),
            }
        }
        if instances[..] == self.checker.tree[name.found.entities] {
            return name.found;
        }
        Found { entities: self.checker.tree.denotations.add(instances), ..name.found }
    }

    /// The instance's variable or, for a pack, the one that is being expanded.
    pub fn local(&mut self, pattern: LocalId) -> LocalId {
        let environments = &self.checker.templates.environments;
        match environments.bound(self.environment, Entity::Local(pattern)) {
            Some(Bound::One(Entity::Local(instance))) => instance,
            Some(Bound::Pack(variables)) => self
                .element
                .and_then(|index| environments.packs[variables].get(index as usize).copied())
                .unwrap_or(pattern),
            _ if self.checker.tree[pattern].position.is_some() => self.parameter_stand_in(pattern),
            _ => pattern,
        }
    }

    /// In a signature, all that matters about a function's parameter is its type and its position.
    fn parameter_stand_in(&mut self, pattern: LocalId) -> LocalId {
        let local = self.checker.tree[pattern];
        let ty = match self.checker.tree.kind(local.ty) {
            _ if !self.checker.tree.is_dependent(local.ty) => return pattern,
            TypeKind::Expansion(element) => {
                let ty = self.ty(element);
                let types = &mut self.checker.tree.types;
                let is_still_pack = types.extent(ty).dependence.contains(Dependence::UNEXPANDED_PACK);
                if is_still_pack { types.intern(TypeKind::Expansion(ty)) } else { ty }
            }
            _ => self.ty(local.ty),
        };
        let ty = self.checker.parameter_type(ty, local.span);
        let is_dependent = self.checker.tree.is_dependent(ty);
        self.checker.tree.locals.push(Local { ty, is_dependent, function: None, ..local })
    }
}
