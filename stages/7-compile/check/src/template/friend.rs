//! Templates and their specializations as friends ([temp.friend]).

use rcc_source::Name;
use rcc_tree::*;

use super::FunctionSource;
use crate::{Checker, ClassHead, Identifier, Preamble, Sought, TemplateHead, kinds};
use crate::{Description, EnvironmentId, Sequel};

impl Checker<'_> {
    /// `template<...> friend class C;`, in a class that is no pattern.
    pub fn friend_class_template(&mut self, head: &ClassHead) -> Option<TemplateId> {
        let (Preamble::Template(list), Some(name)) = (head.preamble, head.name) else { return None };
        let (Unqualified::Identifier(tag), None, false) = (name.name, name.arguments, list.parameters.is_empty())
        else {
            self.report(kinds::BAD_SPECIALIZATION.at(name.span, "a specialization cannot be declared as a friend"));
            return None;
        };
        self.forbid_template_defaults(list.parameters, "a friend class template cannot have default arguments");
        let home = self.nearest_namespace();
        let found = match name.qualifier {
            Some(qualifier) => self.look_up_in(qualifier, name.name, Sought::Type, name.span),
            None => self.look_up(name.name, Sought::Type),
        };
        // [namespace.memdef]: the search for an unqualified friend ends at the innermost namespace.
        let is_near = |owner| name.qualifier.is_some() || self.tree.owners(owner).any(|it| it == home);
        let named = self.tree.only(found).and_then(|entity| self.template_of(entity));
        let named = named.filter(|&template| is_near(self.tree[template].owner));

        if let Some(template) =
            named.or_else(|| self.template_declared_in(home, tag).filter(|_| name.qualifier.is_none()))
        {
            let is_checkable = self.tree[list.parameters]
                .iter()
                .all(|&it| !matches!(self.tree[it].kind, ParameterKind::Value(ty) if self.tree.is_dependent(ty)));
            if is_checkable && !self.is_in_library(name.span) {
                self.require_same_parameters(self.parameters_of(template), list, self.tree[template].span);
            }
            return Some(template);
        }
        if name.qualifier.is_some() || self.member_tag(home, tag).is_some() {
            self.report(kinds::BAD_TEMPLATE.at(name.span, format!("`{}` is not a class template", self.text(tag))));
            return None;
        }
        let template = self.new_class_template(head, Identifier { name: tag, span: name.span }, home, list);
        self.add_hidden_member(home, tag, Entity::Template(template));
        Some(template)
    }

    pub(super) fn friend_function_template(
        &mut self,
        description: &Description,
        name: Name,
        head: TemplateHead,
    ) -> TemplateId {
        if description.sequel != Sequel::Body {
            let message = "a friend template can have default arguments only where it is defined";
            self.forbid_template_defaults(head.parameters, message);
        }
        let declared = self.new_function_template(description, name, self.nearest_namespace(), head);
        if !self.tree.is_pattern(self.scopes.owner()) {
            self.befriend_function_template(declared, description);
        }
        declared
    }

    /// Makes `declared`, or the template that it declares again, a friend of the class being defined.
    pub fn befriend_function_template(
        &mut self,
        declared: TemplateId,
        description: &Description,
    ) -> Option<TemplateId> {
        let pattern = self.prepare_template(declared)?;
        let Template { name, owner: home, parameters, span, .. } = self.tree[declared];
        let owner = match description.qualifier {
            Some(Qualifier::Type(ty)) if self.tree.is_dependent(ty) => Owner::Class(self.class_declared(ty)?),
            Some(qualifier) => self.qualifying_owner(qualifier, span)?,
            None => home,
        };
        let earlier =
            self.same_function_template(description, owner, self.parameters_of(declared), self.tree[pattern].ty);
        let template = match earlier {
            Some(earlier) => earlier,
            None if self.tree.is_pattern(owner) => return None,
            None if description.qualifier.is_some() => return self.no_such_template(description),
            None => {
                self.add_hidden_member(home, name, Entity::Template(declared));
                declared
            }
        };
        if description.sequel != Sequel::Body {
            // A friend of an instance that has no body of its own may get one outside the class.
            self.templates.details[declared].definition = None;
        } else if template != declared {
            let own = FunctionSource { pattern, outer: EnvironmentId::EMPTY, depth: self.tree.depth_of(parameters) };
            self.define_template_by(template, self.templates.details[declared].definition.unwrap_or(own), span);
        }
        self.add_friend(Entity::Template(template));
        Some(template)
    }

    /// [temp.friend]: `friend void f<>(int)` only names a specialization of a template that is in sight.
    pub(crate) fn check_friend_specialization(&mut self, description: &Description) {
        let has_default = self.tree[description.function.formals].iter().any(|formal| formal.default.is_some());
        if has_default || description.said.inline.is_some() {
            let message = "a friend that is a specialization can be neither `inline` nor given default arguments";
            self.report(kinds::BAD_FRIEND.at(description.span, message));
        }
    }
}
