//! Finding and binding names, for the parser and the other rules.

use rcc_source::Name;
use rcc_tree::{Entity, Type};

use super::{Binding, Namespace};
use crate::{Checker, Identifier, kinds};

impl Checker<'_> {
    /// The type that `name` stands for, if it is a typedef name here. C cannot be parsed without asking this.
    #[inline]
    pub fn typedef_named(&self, name: Name) -> Option<Type> {
        let binding = self.scopes.find(name, Namespace::Ordinary)?;
        matches!(binding.meaning, Entity::Typedef(_)).then_some(binding.ty)
    }

    #[inline]
    pub fn use_typedef(&mut self, name: Name, span: rcc_source::Span) {
        if let Some(binding) = self.scopes.find(name, Namespace::Ordinary) {
            self.check_deprecation(binding.meaning, span);
        }
    }

    pub fn is_declared(&self, name: Name) -> bool {
        self.scopes.find(name, Namespace::Ordinary).is_some()
    }

    pub(crate) fn bind(&mut self, identifier: Identifier, meaning: Entity, ty: Type) {
        self.scopes.bind(Binding { name: identifier.name, meaning, ty, span: identifier.span });
    }

    /// Binds an ordinary name that has no linkage, and so may be declared only once in a scope (C17 6.7p3).
    pub(crate) fn bind_once(&mut self, identifier: Identifier, meaning: Entity, ty: Type) {
        if let Some(earlier) = self.declared_here(identifier.name) {
            self.redeclared(identifier, earlier);
        }
        self.bind(identifier, meaning, ty);
    }

    pub(crate) fn declared_here(&self, name: Name) -> Option<Binding> {
        self.scopes.find_here(name, Namespace::Ordinary).copied()
    }

    pub(crate) fn redeclared(&mut self, identifier: Identifier, earlier: Binding) {
        let message = format!("`{}` is already declared in this scope", self.text(identifier.name));
        self.report(kinds::REDEFINITION.at(identifier.span, message).note(earlier.span, "first declared here"));
    }
}
