//! What `template<arguments>` and `Q::name` denote ([temp.names], [temp.alias], [temp.res]).

use rcc_source::{Name, Span};
use rcc_tree::*;

use super::{ArgumentList, Matched};
use crate::{Activity, Checker, Sought, kinds};

impl Checker<'_> {
    /// The template that `entity` names before `<`: a template, a template parameter, or an injected class name.
    pub fn template_named(&self, entity: Entity) -> Option<TemplateName> {
        let template = match entity {
            Entity::Template(template) => template,
            Entity::Record(class) => self.tree[class].identity.specialization?.template,
            Entity::Parameter(parameter) => {
                let TemplateParameter { kind, position, .. } = self.tree[parameter];
                return matches!(kind, ParameterKind::Template(_)).then_some(TemplateName::Parameter(position));
            }
            _ => return None,
        };
        // Each instance of a class template has member templates of its own.
        Some(match self.tree[template] {
            Template {
                owner: owner @ Owner::Class(class),
                name,
                pattern: Templated::Class(_) | Templated::Alias(_),
                ..
            } if self.tree.is_pattern(owner) => TemplateName::Member(self.tree[class].ty, name),
            _ => TemplateName::Template(template),
        })
    }

    /// `template<arguments>` for a class or an alias, dependent or not. It instantiates no class.
    pub fn template_type(&mut self, template: TemplateName, written: Arguments, span: Span) -> Type {
        let template = self.current_member_template(template).map_or(template, TemplateName::Template);
        let mut written: ArgumentList = self.tree.flattened(written).collect();
        if let TemplateName::Parameter(position) = template
            && self.add_parameter_defaults(position, &mut written, span).is_none()
        {
            return Type::ERROR;
        }
        self.specialize_type(template, &written, span)
    }

    /// [temp.param]: a template template parameter has defaults of its own, whatever its argument's are.
    fn add_parameter_defaults(&mut self, position: Position, written: &mut ArgumentList, span: Span) -> Option<()> {
        let parameter = self.scopes.parameters().map(|it| self.tree[it]).find(|it| it.position == position);
        let Some(TemplateParameter { kind: ParameterKind::Template(parameters), .. }) = parameter else {
            return Some(());
        };
        if written.iter().any(|&it| self.tree.is_expansion(it)) {
            return Some(());
        }
        let has_pack = self.tree[parameters].iter().any(|&it| self.tree[it].position.is_pack);
        while let Some(default) = self.tree[parameters].get(written.len()).and_then(|&it| self.tree[it].default) {
            let (earlier, depth) = (self.tree.types.arguments(written), self.tree.depth_of(parameters));
            let environment = self.templates.environments.level(crate::EnvironmentId::EMPTY, depth, earlier);
            written.push(self.substitute_partly(default, environment, span)?);
        }
        let fits = if has_pack { written.len() + 1 >= parameters.len() } else { written.len() == parameters.len() };
        if !fits {
            let message = format!(
                "this template has {}, and is given {}",
                rcc_view::counted(parameters.len(), "parameter"),
                written.len()
            );
            self.report(kinds::BAD_TEMPLATE_ARGUMENT.at(span, message));
        }
        fits.then_some(())
    }

    /// As `template_type`, with no regard to the templates that the checker is in.
    pub fn specialize_type(&mut self, name: TemplateName, written: &[Argument], span: Span) -> Type {
        let TemplateName::Template(template) = name else {
            if written.iter().any(|&it| self.is_faulty_argument(it)) {
                return Type::ERROR;
            }
            let arguments = self.tree.types.arguments(written);
            return self.tree.types.intern(TypeKind::Specialization(name, arguments));
        };
        if let Templated::Function(_) | Templated::Variable(_) = self.tree[template].pattern {
            let message = format!("`{}` is a template, but not of a type", self.text(self.tree[template].name));
            return self.fail_type(kinds::BAD_TEMPLATE.at(span, message));
        }
        let arguments = match self.match_arguments(template, written, span) {
            None => return Type::ERROR,
            Some(Matched::Fully(arguments)) => arguments,
            Some(Matched::NotYet(arguments)) => {
                return self.tree.types.intern(TypeKind::Specialization(name, arguments));
            }
        };
        let is_dependent = self.tree.types.dependence_of(arguments).contains(Dependence::TEMPLATE);
        let meaning = match self.tree[template].pattern {
            // An argument that the meaning does not show must still be substituted into, as that may fail.
            Templated::Alias(_) if is_dependent && self.templates.details[template].drops_arguments => None,
            Templated::Alias(_) if is_dependent && self.mixes_expansions(arguments) => None,
            Templated::Alias(_) => self.alias_meaning(template, arguments, span),
            _ if is_dependent || self.tree.is_pattern(self.tree[template].owner) => None,
            _ => {
                let class = self.class_specialization(template, arguments);
                Some(self.tree[class].ty)
            }
        };
        let ty = meaning.unwrap_or_else(|| self.tree.types.intern(TypeKind::Specialization(name, arguments)));
        self.within_extent_limits(ty, span)
    }

    /// Whether a pack that is expanded further out stands beside an expansion, which in an alias could capture it.
    fn mixes_expansions(&self, arguments: Arguments) -> bool {
        self.tree.types.dependence_of(arguments).contains(Dependence::UNEXPANDED_PACK)
            && self.tree.flattened(arguments).any(|argument| self.tree.is_expansion(argument))
    }

    /// The one record for `template<arguments>`, where nothing is dependent.
    pub(super) fn class_specialization(&mut self, template: TemplateId, arguments: Arguments) -> RecordId {
        let wanted = Specialization { template, arguments: self.tree.types.canonical_arguments(arguments) };
        if let Some(&Entity::Record(class)) = self.templates.instances.specializations.get(&wanted) {
            return class;
        }
        let Template { name, owner, pattern, span, .. } = self.tree[template];
        let (kind, abi_tags) = match pattern {
            Templated::Class(pattern) => (self.tree[pattern].kind, self.tree[pattern].identity.abi_tags),
            _ => (RecordKind::Struct, rcc_source::List::EMPTY),
        };
        let identity = Identity {
            specialization: Some(wanted),
            provenance: Provenance::Instantiated,
            abi_tags,
            ..Identity::default()
        };
        let class = self.tree.add_record(kind, Some(name), owner, identity, span);
        self.templates.instances.specializations.insert(wanted, Entity::Record(class));
        class
    }

    /// [temp.alias]. `None` if it cannot be said until more is known about a pack.
    pub fn alias_meaning(&mut self, template: TemplateId, mut arguments: Arguments, span: Span) -> Option<Type> {
        let Templated::Alias(alias) = self.tree[template].pattern else { return None };
        if self.tree.types.dependence_of(arguments).is_empty() {
            arguments = self.tree.types.canonical_arguments(arguments);
        }
        let wanted = Specialization { template, arguments };
        if let Some(&known) = self.templates.instances.aliases.get(&wanted) {
            return Some(known);
        }
        let environment = self.environment_for(template, arguments);
        let meaning = self.instantiating(Activity::Substitution(wanted), span, |checker| {
            checker.substitute_in(template, Argument::Type(checker.tree[alias].ty), arguments, environment, span)
        });
        let Some(meaning) = meaning else { return Some(Type::ERROR) };
        let Argument::Type(meaning) = meaning? else { return None };
        if self.tree.is_error(meaning) || self.trial_has_failed() {
            return Some(Type::ERROR);
        }
        self.templates.instances.aliases.insert(wanted, meaning);
        Some(meaning)
    }

    /// `template<arguments>` for a variable, where nothing is dependent.
    pub fn template_variable(&mut self, template: TemplateId, written: Arguments, span: Span) -> Option<GlobalId> {
        let wanted = self.variable_specialization(template, written, span)?;
        match self.templates.instances.specializations.get(&wanted) {
            Some(&Entity::Global(variable)) => Some(variable),
            _ => self.hooks.instantiator.specialize_variable(self, wanted, span),
        }
    }

    pub(super) fn variable_specialization(
        &mut self,
        template: TemplateId,
        written: Arguments,
        span: Span,
    ) -> Option<Specialization> {
        let written: ArgumentList = self.tree.flattened(written).collect();
        let (Matched::Fully(arguments) | Matched::NotYet(arguments)) =
            self.match_arguments(template, &written, span)?;
        Some(Specialization { template, arguments: self.tree.types.canonical_arguments(arguments) })
    }

    /// `typename Q::name`, dependent or not, with its access checked.
    pub fn member_type(&mut self, qualifier: Type, name: Name, span: Span) -> Type {
        if self.tree.is_dependent(qualifier) {
            let member = self.current_member(qualifier, name).and_then(|member| self.type_named(member));
            return member.unwrap_or_else(|| self.tree.types.intern(TypeKind::Member(qualifier.unqualified(), name)));
        }
        let Some(member) = self.require_member(qualifier, name, span) else { return Type::ERROR };
        if let Some(ty) = self.type_named(member) {
            return ty;
        }
        if let Entity::Template(template) = member
            && let Templated::Class(_) = self.tree[template].pattern
            && !self.is_in_trial()
        {
            return self.tree.types.intern(TypeKind::Placeholder(Placeholder::Class(TemplateName::Template(template))));
        }
        self.complain(kinds::BAD_TEMPLATE, span, |checker| format!("{} is not a type", checker.quoted_entity(member)));
        Type::ERROR
    }

    /// `Q::template name` for a class or an alias, dependent or not. `None` after an error.
    pub fn member_template(&mut self, qualifier: Type, name: Name, span: Span) -> Option<TemplateName> {
        if self.tree.is_dependent(qualifier) {
            return Some(TemplateName::Member(qualifier.unqualified(), name));
        }
        let member = self.require_member(qualifier, name, span)?;
        let template = self.template_named(member);
        if template.is_none() {
            self.complain(kinds::BAD_TEMPLATE, span, |checker| {
                format!("{} is not a template", checker.quoted_entity(member))
            });
        }
        template
    }

    /// The member of a class that is not dependent, which must be there and accessible.
    fn require_member(&mut self, qualifier: Type, name: Name, span: Span) -> Option<Entity> {
        let (scope, name) = (Qualifier::Type(qualifier), Unqualified::Identifier(name));
        if !self.require_scope(qualifier, span) {
            return None;
        }
        let mut found = self.look_up_in(scope, name, Sought::Anything, span);
        let is_type = |entity| self.type_named(entity).is_some() || self.template_named(entity).is_some();
        if !found.is_empty() && !self.tree.only(found).is_some_and(is_type) {
            // `struct Q::name` sees through what hides a class.
            let tag = self.look_up_in(scope, name, Sought::Type, span);
            if let (Some(Entity::Record(_) | Entity::Enum(_)), true) = (self.tree.only(tag), tag.place == found.place) {
                found = tag;
            }
        }
        if found.is_empty() && self.is_mute() {
            self.report(kinds::NO_SUCH_MEMBER.at(span, ""));
            return None;
        }
        let written = WrittenName { qualifier: Some(scope), name, arguments: None, found, span };
        let member = self.require_found(&written, Some(scope)).then(|| self.tree[found.entities][0])?;
        self.check_access(found.place, member, None, span).then_some(member.entity)
    }

    /// Reports a type before `::` that can have no members.
    pub fn require_scope(&mut self, ty: Type, span: Span) -> bool {
        let has_members = matches!(self.tree.kind(ty), TypeKind::Record(_) | TypeKind::Enum(_));
        if !has_members && !self.tree.is_error(ty) {
            self.complain(kinds::NO_SUCH_MEMBER, span, |checker| {
                format!("{} is not a class, so it has no members to name after `::`", checker.quoted(ty))
            });
        }
        has_members
    }
}
