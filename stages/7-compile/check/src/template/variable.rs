//! Declaring variable templates and alias templates ([temp], [temp.alias]).

use rcc_tree::*;

use crate::{Checker, Description, Details, Identifier, Sought, StorageClass, TemplateHead, kinds};

impl Checker<'_> {
    pub(super) fn declare_alias_template(&mut self, description: &Description, head: TemplateHead) -> Option<Entity> {
        let (Unqualified::Identifier(name), span, owner) = (description.name?, description.span, self.scopes.owner())
        else {
            return None;
        };
        if let Some(earlier) = self.template_declared_in(owner, name)
            && let Templated::Alias(alias) = self.tree[earlier].pattern
            && self.tree.are_same(self.tree[alias].ty, description.ty)
            && owner.class().is_none()
        {
            return self
                .require_same_parameters(self.parameters_of(earlier), head, span)
                .then_some(Entity::Template(earlier));
        }
        self.check_parameter_order(head.parameters);
        let alias = self.tree.typedefs.push(Typedef { name, ty: description.ty, span, align: None, owner });
        let template = self.new_template(name, owner, head.parameters, Templated::Alias(alias), span);
        let is_used = |&it: &TemplateParameterId| {
            self.mentions_parameter(Argument::Type(description.ty), |named| named == self.tree[it].position)
        };
        self.templates.details[template].drops_arguments = !self.tree[head.parameters].iter().all(is_used);
        self.declare_name(Identifier { name, span }, Entity::Template(template));
        Some(Entity::Template(template))
    }

    pub(super) fn declare_variable_template(
        &mut self,
        description: &Description,
        head: TemplateHead,
    ) -> Option<Entity> {
        let (Unqualified::Identifier(name), span, owner) = (description.name?, description.span, self.scopes.owner())
        else {
            return None;
        };
        if description.qualifier.is_none() && owner.class().is_some() && !description.said.is(StorageClass::Static) {
            self.report(kinds::BAD_TEMPLATE.at(span, "a data member can be a template only if it is `static`"));
            return None;
        }
        if let Some(written) = description.arguments {
            let template = self.variable_template_named(description)?;
            return self.declare_partial(template, head.parameters, written, span, |checker, _| {
                Entity::Global(checker.new_variable_pattern(description, checker.tree[template].owner))
            });
        }
        let earlier = match description.qualifier {
            Some(qualifier) => Some(self.qualified_template(qualifier, name, span)?),
            None => self.template_declared_in(owner, name),
        };
        if let Some(template) = earlier
            && let Templated::Variable(pattern) = self.tree[template].pattern
        {
            self.require_same_parameters(self.parameters_of(template), head, self.tree[template].span).then_some(())?;
            self.merge_defaults(self.tree[template].parameters, head.parameters);
            if self.templates.details[template].origin.is_none() {
                self.merge_variable(pattern, description);
            } else {
                // [temp.expl.spec]: this instance's member template no longer follows the class template's.
                let pattern = Templated::Variable(self.new_variable_pattern(description, self.tree[template].owner));
                self.tree.templates[template] =
                    Template { parameters: head.parameters, pattern, ..self.tree[template] };
                self.templates.details[template] = Details::new(self.surroundings());
            }
            return Some(Entity::Template(template));
        }
        self.check_parameter_order(head.parameters);
        let pattern = self.new_variable_pattern(description, owner);
        let template = self.new_template(name, owner, head.parameters, Templated::Variable(pattern), span);
        self.declare_name(Identifier { name, span }, Entity::Template(template));
        Some(Entity::Template(template))
    }

    fn new_variable_pattern(&mut self, description: &Description, owner: Owner) -> GlobalId {
        let pattern = self.new_variable(description, owner);
        self.tree.globals[pattern].identity.provenance = Provenance::Pattern;
        pattern
    }

    /// The template before the `<` in a variable's declarator.
    pub(super) fn variable_template_named(&mut self, description: &Description) -> Option<TemplateId> {
        let (name, span) = (description.name?, description.span);
        let found = match description.qualifier {
            Some(qualifier) => {
                let owner = self.qualifying_owner(qualifier, span)?;
                self.redeclarable(owner, name)
            }
            None => self.look_up(name, Sought::Anything),
        };
        match self.tree.only(found) {
            Some(Entity::Template(template)) if let Templated::Variable(_) = self.tree[template].pattern => {
                Some(template)
            }
            _ => {
                let message = format!("`{}` is not a variable template", self.unqualified_text(name));
                self.report(kinds::BAD_SPECIALIZATION.at(span, message));
                None
            }
        }
    }
}
