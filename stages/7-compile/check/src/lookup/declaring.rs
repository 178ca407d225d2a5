//! Bringing a C++ name into its scope, where it must not clash with another ([basic.scope.declarative]).

use rcc_source::{List, Name, Span};
use rcc_tree::*;

use super::region::RegionKind;
use super::scopes::is_tag;
use super::{Binding, Namespace, ScopeKind};
use crate::{Checker, Identifier, kinds};

impl Checker<'_> {
    /// What the innermost scope, of whatever kind, itself says of `name`: first the ordinary meanings, then the tag.
    pub fn declared_in_scope(&self, name: Name) -> (List<Denotation>, Option<Entity>) {
        if !self.scopes.is_in_block() {
            let owner = self.scopes.owner();
            return (self.members_named(owner, name), self.member_tag(owner, name));
        }
        let here = |namespace| self.scopes.entries_named(name, namespace).next().filter(|it| self.scopes.is_here(it.0));
        let ordinary = here(Namespace::Ordinary).map_or(List::EMPTY, |(_, entry)| entry.overloads);
        (ordinary, here(Namespace::Tag).map(|(_, entry)| entry.binding.meaning))
    }

    /// Declares `name` in the innermost scope, of whatever kind, with the current access. It reports a conflict with
    /// another kind of thing or with a template parameter; functions are taken to be distinct overloads.
    pub fn declare_name(&mut self, name: Identifier, entity: Entity) {
        self.check_template_shadow(name);
        if let Owner::Class(class) = self.scopes.owner()
            && !self.scopes.is_in_block()
        {
            self.check_member_name(class, name, entity);
        }
        self.declare_name_with(name, entity, self.current_access());
    }

    /// Says whether there was no conflict.
    pub(crate) fn declare_name_with(&mut self, name: Identifier, entity: Entity, access: Access) -> bool {
        let (ordinary, tag) = self.declared_in_scope(name.name);
        if self.namesakes_like(ordinary, entity).any(|it| it == entity) || tag == Some(entity) {
            return true;
        }
        let mut earlier = self.tree[ordinary].first().map(|it| it.entity).into_iter().chain(tag);
        let clash = earlier.find(|&earlier| !self.may_coexist(earlier, entity)).or_else(|| self.controlling(name.name));
        if let Some(earlier) = clash {
            let message = format!("`{}` is already declared in this scope", self.text(name.name));
            self.report(
                kinds::REDEFINITION.at(name.span, message).note(self.tree.span_of(earlier), "first declared here"),
            );
            return false;
        }
        if !is_tag(entity) && self.namesakes_like(ordinary, entity).any(|it| self.mean_the_same(it, entity)) {
            return true;
        }
        if self.scopes.is_in_block() {
            let denotation = Denotation { entity, access, sequence: 0 };
            let overloads = self.with_overload(if is_tag(entity) { List::EMPTY } else { ordinary }, denotation);
            let binding = Binding { name: name.name, meaning: entity, ty: Type::UNRESOLVED, span: name.span };
            self.scopes.bind_overloaded(binding, overloads);
        } else {
            self.add_member(self.scopes.owner(), name.name, entity, access);
        }
        true
    }

    fn may_coexist(&self, a: Entity, b: Entity) -> bool {
        let may_be_function = |it| self.tree.function_of(it).is_some() || matches!(it, Entity::Dependent(_));
        let may_hide_tag = |it| match it {
            Entity::Typedef(_) | Entity::Namespace(_) | Entity::Record(_) | Entity::Enum(_) => false,
            Entity::Template(_) => may_be_function(it),
            _ => true,
        };
        (may_be_function(a) && may_be_function(b))
            || self.mean_the_same(a, b)
            || (is_tag(a) && may_hide_tag(b))
            || (is_tag(b) && may_hide_tag(a))
    }

    /// [basic.scope.block]: the block that a condition, a `for` or a handler governs cannot declare their names again.
    fn controlling(&self, name: Name) -> Option<Entity> {
        let (place, entry) = self.scopes.entries_named(name, Namespace::Ordinary).next()?;
        let is_governed = self.scopes.is_in_block() && self.scopes.kind() == ScopeKind::Governed;
        (is_governed && self.scopes.is_just_outside(place)).then_some(entry.binding.meaning)
    }

    /// [temp.local]
    pub(crate) fn check_template_shadow(&mut self, name: Identifier) {
        if !self.context.is_in_template {
            return;
        }
        let shadowed = self.scopes.regions().find_map(|(_, region)| match region.kind {
            RegionKind::Parameter(parameter) if self.tree[parameter].name == Some(name.name) => Some(parameter),
            _ => None,
        });
        if let Some(parameter) = shadowed {
            let message = format!("`{}` is a template parameter, and cannot be declared again", self.text(name.name));
            self.report(
                kinds::REDEFINITION.at(name.span, message).note(self.tree[parameter].span, "it is declared here"),
            );
        }
    }

    /// The scope that a declarator's or a class head's qualifier names, complete. It reports any other.
    pub fn qualifying_owner(&mut self, qualifier: Qualifier, span: Span) -> Option<Owner> {
        let ty = match qualifier {
            Qualifier::Namespace(namespace) => return Some(Owner::Namespace(namespace)),
            Qualifier::Type(ty) if self.tree.is_error(ty) => return None,
            Qualifier::Type(ty) => ty,
        };
        let Some(class) = self.class_denoted(ty).or_else(|| self.class_declared(ty)) else {
            let message = format!("{} is not a class whose members can be declared here", self.quoted(ty));
            self.report(kinds::BAD_DECLARATOR.at(span, message));
            return None;
        };
        let has_members = self.tree.class_is(class, ClassFlags::BEING_DEFINED) || self.tree[class].layout.is_some();
        (has_members || self.require_complete(ty, span, "the class before `::`")).then_some(Owner::Class(class))
    }
}
