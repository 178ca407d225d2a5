//! The current instantiation ([temp.dep.type]): inside a class template, the members of the template itself are known.

use rcc_source::{Name, Span};
use rcc_tree::*;

use crate::{Checker, Sought};

impl Checker<'_> {
    /// The class whose members `ty::` can name now: its own record, or for a dependent type the pattern that it denotes
    /// if the checker is inside that ([temp.dep.type]). It instantiates nothing.
    pub fn class_denoted(&self, ty: Type) -> Option<RecordId> {
        if let Some(class) = self.tree.record_of(ty) {
            // Nothing can specialize a class inside a function.
            let is_local = || self.tree.is_in_function(self.tree[class].owner);
            if !self.tree.is_dependent(ty) || is_local() {
                return Some(class);
            }
        } else if !matches!(self.tree.kind(ty), TypeKind::Specialization(..)) {
            return None;
        }
        self.scopes.entered().filter_map(Owner::class).find(|&class| self.tree.types.are_alike(self.tree[class].ty, ty))
    }

    pub(super) fn current_member(&mut self, qualifier: Type, name: Name) -> Option<Entity> {
        let class = self.class_denoted(qualifier)?;
        let found = self.look_up_member(class, Unqualified::Identifier(name), Sought::Anything);
        self.tree.only(found)
    }

    pub fn current_member_template(&mut self, template: TemplateName) -> Option<TemplateId> {
        let TemplateName::Member(qualifier, name) = template else { return None };
        let member = self.current_member(qualifier, name)?;
        self.template_of(member)
    }

    /// The template that `entity` is, or is the injected class name of.
    pub(super) fn template_of(&self, entity: Entity) -> Option<TemplateId> {
        match entity {
            Entity::Template(template) => Some(template),
            Entity::Record(class) => Some(self.tree[class].identity.specialization?.template),
            _ => None,
        }
    }

    /// As `class_denoted`, from outside: the primary or partial pattern that the qualifier of a declarator names.
    pub fn class_declared(&mut self, ty: Type) -> Option<RecordId> {
        match self.tree.kind(ty) {
            TypeKind::Record(class) => Some(class),
            TypeKind::Member(qualifier, name) => {
                let member = self.declared_member(qualifier, name)?;
                self.class_declared(self.type_named(member)?)
            }
            TypeKind::Specialization(TemplateName::Member(qualifier, name), arguments) => {
                let member = self.declared_member(qualifier, name)?;
                let template = TemplateName::Template(self.template_of(member)?);
                let ty = self.trial(|checker| checker.template_type(template, arguments, Span::NONE)).ok()?;
                self.class_declared(ty)
            }
            TypeKind::Specialization(TemplateName::Template(template), _) => {
                let Templated::Class(primary) = self.tree[template].pattern else { return None };
                let partials = self.templates.partials.get(&template).into_iter().flatten();
                let partials =
                    partials.filter_map(|it| if let Entity::Record(class) = it.pattern { Some(class) } else { None });
                std::iter::once(primary)
                    .chain(partials)
                    .find(|&class| self.tree.types.are_alike(self.tree[class].ty, ty))
            }
            _ => None,
        }
    }

    fn declared_member(&mut self, qualifier: Type, name: Name) -> Option<Entity> {
        let class = self.class_declared(qualifier)?;
        let found = self.look_up_member(class, Unqualified::Identifier(name), Sought::Type);
        self.tree.only(found)
    }
}
