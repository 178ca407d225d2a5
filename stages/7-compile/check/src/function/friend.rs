//! The function that a friend declaration names, or introduces ([class.friend], [temp.friend]).

use rcc_tree::*;

use crate::{Checker, Description, Sequel, Sought, kinds};

impl Checker<'_> {
    pub(super) fn declare_friend_function(&mut self, description: &Description, name: Unqualified) -> Option<GlobalId> {
        let span = description.span;
        let class = self.require_befriending_class(span).then(|| self.innermost_open_class())??;
        let names_existing = description.qualifier.is_some() || description.arguments.is_some();
        let is_local = self.tree.is_in_function(Owner::Class(class));
        if description.sequel == Sequel::Body && (names_existing || is_local) {
            let message = "a friend can be defined here only if its name is plain and the class is not local";
            self.report(kinds::BAD_FRIEND.at(span, message));
            return None;
        }
        self.forbid(&[description.said.explicit, description.said.is_virtual], "a friend");
        if description.arguments.is_some() {
            self.check_friend_specialization(description);
        } else if self.has_default_arguments(description.function.formals) && description.sequel != Sequel::Body {
            let message = "a friend can have default arguments only where it is defined";
            self.report(kinds::BAD_DEFAULT_ARGUMENT.at(span, message));
        }
        if self.is_pattern_class(class) {
            return Some(self.function_in_pattern(description, self.nearest_namespace()));
        }
        if names_existing || is_local {
            return self.existing_friend(description, name);
        }
        let key = self.key(name);
        let function = self.function_of_namespace(description, key);
        self.add_hidden_member(self.nearest_namespace(), key, Entity::Global(function));
        Some(function)
    }

    fn existing_friend(&mut self, description: &Description, name: Unqualified) -> Option<GlobalId> {
        let found = match description.qualifier {
            Some(scope @ Qualifier::Type(ty)) if self.tree.is_dependent(ty) => {
                let pattern = self.qualifying_owner(scope, description.span)?;
                self.redeclarable(pattern, name)
            }
            Some(scope) => {
                self.qualifying_owner(scope, description.span)?;
                self.look_up_in(scope, name, Sought::Anything, description.span)
            }
            None => {
                let found = self.look_up(name, Sought::NonMember);
                // [class.friend]: the friend of a local class must have been declared in a block.
                if found.place == FoundIn::Block || description.arguments.is_some() { found } else { Found::default() }
            }
        };
        let plain = self.function_declared_by(found.entities, description).filter(|_| description.arguments.is_none());
        if let Some(function) = plain.filter(|&it| !self.tree[it].function.is(FunctionFlags::IMPLICIT)) {
            self.check_same_result(function, description);
            let member = self.tree[found.entities].iter().copied().find(|it| it.entity == Entity::Global(function))?;
            // The rights are those of the class, and not of the function that it names.
            self.in_context(
                |it| it.delays_access = false,
                |it| it.check_access(found.place, member, None, description.span),
            );
        }
        plain
            .or_else(|| self.find_specialization(found, description))
            .or_else(|| self.no_such_declaration(description, found))
    }
}
