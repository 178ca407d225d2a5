//! Declaring class templates ([temp.class]).

use rcc_source::{Name, Span};
use rcc_tree::*;

use crate::{Checker, ClassHead, Details, Identifier, Preamble, Sought, TagUse, TemplateHead, kinds};

impl Checker<'_> {
    /// As `declare_class`, for a head with a preamble. It also does an explicit instantiation.
    pub fn declare_class_template(&mut self, head: &ClassHead, usage: TagUse) -> (Type, Option<RecordId>) {
        let class = self.templated_class(head, usage).filter(|&class| self.suits_class(class, head, usage));
        if let Some(class) = class.filter(|_| usage != TagUse::Definition && self.is_in_template()) {
            self.remember(crate::Pattern::Class((*head).into(), usage, class, head.attributes), head.span);
        }
        (class.map_or(Type::ERROR, |class| self.tree[class].ty), class)
    }

    fn templated_class(&mut self, head: &ClassHead, usage: TagUse) -> Option<RecordId> {
        let Some(name @ WrittenName { name: Unqualified::Identifier(tag), .. }) = head.name else {
            self.report(kinds::BAD_TEMPLATE.at(head.span, "a class template needs a name"));
            return None;
        };

        match head.preamble {
            Preamble::Template(list) | Preamble::MemberSpecialization(Some(list)) if !list.parameters.is_empty() => {
                match name.arguments {
                    Some(written) => self.partial_class(head, &name, written, list),
                    None => self.primary_class(head, &name, tag, list, usage),
                }
            }
            Preamble::Instantiation | Preamble::ExternInstantiation => {
                let class = self.specialization_named(&name)?;
                if usage == TagUse::Definition {
                    self.report(kinds::BAD_SPECIALIZATION.at(name.span, "a specialization starts with `template<>`"));
                    return None;
                }
                self.instantiate_class_explicitly(class, head.preamble, name.span);
                Some(class)
            }
            _ => {
                let class = self.specialization_named(&name)?;
                self.specialize_class_explicitly(class, name.span).then_some(class)
            }
        }
    }

    fn suits_class(&mut self, class: RecordId, head: &ClassHead, usage: TagUse) -> bool {
        let Record { kind, span, layout, .. } = self.tree[class];
        let at = head.name.map_or(head.span, |name| name.span);
        let is_defined = layout.is_some() || self.tree.class_is(class, ClassFlags::BEING_DEFINED);
        let problem = match usage {
            _ if kind != head.key.record_kind() => {
                kinds::CONFLICT.at(at, "a union and a class cannot be the same template")
            }
            TagUse::Definition if is_defined => {
                kinds::REDEFINITION.at(at, format!("{} is already defined", self.quoted(self.tree[class].ty)))
            }
            _ => return true,
        };
        self.report(problem.note(span, "the earlier one is here"));
        false
    }

    /// The class that an explicit specialization or instantiation is about.
    fn specialization_named(&mut self, name: &WrittenName) -> Option<RecordId> {
        if let Some(written) = name.arguments {
            let template = self.template_in_head(name)?;
            let ty = self.template_type(TemplateName::Template(template), written, name.span);
            return self.tree.record_of(ty);
        }
        let found = name.qualifier.map(|scope| self.look_up_in(scope, name.name, Sought::Type, name.span));
        match found.and_then(|found| self.tree.only(found)) {
            Some(Entity::Record(class)) if self.templates.instances.sources.contains_key(&Entity::Record(class)) => {
                Some(class)
            }
            _ => {
                let message = "this names neither a template with its arguments nor a class inside a specialization";
                self.report(kinds::BAD_SPECIALIZATION.at(name.span, message));
                None
            }
        }
    }

    /// The class template before the `<` in a class head.
    pub(super) fn template_in_head(&mut self, name: &WrittenName) -> Option<TemplateId> {
        let found = match name.qualifier {
            Some(qualifier) => {
                let owner = self.qualifying_owner(qualifier, name.span)?;
                self.redeclarable(owner, name.name)
            }
            None => name.found,
        };
        let template = self.tree.only(found).and_then(|entity| self.template_of(entity));
        let template = template.filter(|&template| matches!(self.tree[template].pattern, Templated::Class(_)));
        if template.is_none() {
            let message = format!("`{}` is not a class template", self.unqualified_text(name.name));
            self.report(kinds::BAD_SPECIALIZATION.at(name.span, message));
        }
        template
    }

    /// The template of a class or a variable that `owner` declares as `name`, in sight or as a friend.
    pub(super) fn template_declared_in(&self, owner: Owner, name: Name) -> Option<TemplateId> {
        let all = self.tree[self.members_named(owner, name)].iter().chain(&self.tree[self.hidden_members(owner, name)]);
        all.filter(|it| self.tree.function_of(it.entity).is_none()).find_map(|it| match it.entity {
            Entity::Template(template) if self.tree[template].owner == owner => Some(template),
            _ => None,
        })
    }

    /// The template that a qualified name declares again.
    pub(super) fn qualified_template(&mut self, qualifier: Qualifier, name: Name, span: Span) -> Option<TemplateId> {
        let owner = self.qualifying_owner(qualifier, span)?;
        let found = self.redeclarable(owner, Unqualified::Identifier(name));
        if let Some(Entity::Template(template)) = self.tree.only(found) {
            return Some(template);
        }
        let message = format!("no template called `{}` has been declared there", self.text(name));
        self.report(kinds::BAD_TEMPLATE.at(span, message));
        None
    }

    fn primary_class(
        &mut self,
        head: &ClassHead,
        name: &WrittenName,
        tag: Name,
        list: TemplateHead,
        usage: TagUse,
    ) -> Option<RecordId> {
        let earlier = match name.qualifier {
            Some(qualifier) => Some(self.qualified_template(qualifier, tag, name.span)?),
            None => self.template_declared_in(self.scopes.owner(), tag),
        };
        let template = match earlier {
            Some(template) => self.redeclare_class_template(template, head, list, usage)?,
            None => self.new_class_template(head, Identifier { name: tag, span: name.span }, self.scopes.owner(), list),
        };
        self.check_parameter_order(list.parameters);
        if name.qualifier.is_none()
            && self.tree[self.declared_in_scope(tag).0].iter().all(|it| it.entity != Entity::Template(template))
        {
            self.declare_name(Identifier { name: tag, span: name.span }, Entity::Template(template));
        }
        if let Templated::Class(pattern) = self.tree[template].pattern { Some(pattern) } else { None }
    }

    pub(super) fn new_class_template(
        &mut self,
        head: &ClassHead,
        name: Identifier,
        owner: Owner,
        list: TemplateHead,
    ) -> TemplateId {
        let arguments = self.parameters_as_arguments(list.parameters);
        let pattern = self.new_class_pattern(head, self.tree.templates.next_id(), arguments, name, owner);
        self.new_template(name.name, owner, list.parameters, Templated::Class(pattern), name.span)
    }

    pub(super) fn new_class_pattern(
        &mut self,
        head: &ClassHead,
        template: TemplateId,
        arguments: Arguments,
        name: Identifier,
        owner: Owner,
    ) -> RecordId {
        let identity =
            Identity { provenance: Provenance::Pattern, abi_tags: head.attributes.abi_tags, ..Identity::default() };
        let class = self.tree.add_record(head.key.record_kind(), Some(name.name), owner, identity, name.span);
        self.name_class_pattern(class, template, arguments);
        class
    }

    fn name_class_pattern(&mut self, class: RecordId, template: TemplateId, arguments: Arguments) {
        let canonical = self.tree.types.canonical_arguments(arguments);
        self.tree.records[class].ty =
            self.tree.types.intern(TypeKind::Specialization(TemplateName::Template(template), arguments));
        self.tree.records[class].identity.specialization = Some(Specialization { template, arguments: canonical });
    }

    fn redeclare_class_template(
        &mut self,
        template: TemplateId,
        head: &ClassHead,
        list: TemplateHead,
        usage: TagUse,
    ) -> Option<TemplateId> {
        let Template { name, owner, parameters, pattern, span } = self.tree[template];
        let Templated::Class(mut pattern) = pattern else {
            let message = format!("`{}` is already a template of something else", self.text(name));
            self.report(kinds::CONFLICT.at(head.span, message).note(span, "it is declared here"));
            return None;
        };
        self.require_same_parameters(self.parameters_of(template), list, span).then_some(())?;
        self.merge_defaults(parameters, list.parameters);
        let (arguments, at) =
            (self.parameters_as_arguments(list.parameters), head.name.map_or(head.span, |it| it.span));
        if self.templates.details[template].origin.is_some() {
            // [temp.expl.spec]: this instance's member template no longer follows the class template's.
            pattern = self.new_class_pattern(head, template, arguments, Identifier { name, span: at }, owner);
        } else if self.tree[pattern].layout.is_some() || self.tree.class_is(pattern, ClassFlags::BEING_DEFINED) {
            return Some(template);
        }
        // The members of the definition will be in terms of its own parameters.
        self.name_class_pattern(pattern, template, arguments);
        let span = if usage == TagUse::Definition { at } else { span };
        self.tree.templates[template] =
            Template { name, owner, parameters: list.parameters, pattern: Templated::Class(pattern), span };
        self.templates.details[template] = Details::new(self.surroundings());
        Some(template)
    }
}
