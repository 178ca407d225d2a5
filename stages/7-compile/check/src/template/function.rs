//! Declaring function templates ([temp.fct]).

use rcc_source::{Name, Span};
use rcc_tree::*;

use super::FunctionSource;
use super::redeclaration::Parameters;
use crate::{Checker, Description, EnvironmentId, Identifier, Preamble, Sequel, TemplateHead, kinds};

impl Checker<'_> {
    pub(super) fn declare_function_template(
        &mut self,
        description: &Description,
        head: TemplateHead,
    ) -> Option<Entity> {
        let (name, span) = (self.key(description.name?), description.span);
        if description.arguments.is_some() {
            let partial = kinds::BAD_SPECIALIZATION.at(span, "a function template cannot be partially specialized");
            self.report(partial.help("leave out the `<...>` after its name, to overload it"));
            return None;
        }
        if let Some(at) = description.said.is_virtual {
            self.report(kinds::BAD_TEMPLATE.at(at, "a template cannot be virtual"));
            return None;
        }
        if let Some(Unqualified::Destructor(_) | Unqualified::DestructorNamed(_)) = description.name {
            self.report(kinds::BAD_TEMPLATE.at(span, "a destructor cannot be a template"));
            return None;
        }
        if description.said.friend.is_some() {
            return Some(Entity::Template(self.friend_function_template(description, name, head)));
        }
        let owner = match description.qualifier {
            Some(qualifier) => self.qualifying_owner(qualifier, span)?,
            None => self.scopes.owner(),
        };
        let earlier = self.same_function_template(description, owner, Parameters::of(head), description.ty);
        let template = match (earlier, description.qualifier) {
            (Some(earlier), None) if owner.class().is_some() => {
                let twice = kinds::REDEFINITION.at(span, "a class can declare a member only once");
                self.report(twice.note(self.tree[earlier].span, "the first declaration is here"));
                return None;
            }
            (Some(earlier), _) => self.redeclare_function_template(earlier, description, head),
            (None, Some(_)) => return self.no_such_template(description),
            (None, None) => self.new_function_template(description, name, owner, head),
        };
        match (description.qualifier, owner) {
            (Some(_), _) => {}
            (None, Owner::Class(_)) => self.add_method(Entity::Template(template), description),
            (None, _) if earlier.is_some() => self.add_member(owner, name, Entity::Template(template), Access::Public),
            (None, _) => self.declare_name(Identifier { name, span }, Entity::Template(template)),
        }
        Some(Entity::Template(template))
    }

    pub(super) fn no_such_template<T>(&mut self, description: &Description) -> Option<T> {
        let name = self.unqualified_text(description.name?);
        let message = format!("no template `{name}` with these parameters and this result has been declared there");
        self.report(kinds::CONFLICT.at(description.span, message));
        None
    }

    /// The rows of a function template, which no scope knows yet.
    pub fn new_function_template(
        &mut self,
        description: &Description,
        name: Name,
        owner: Owner,
        head: TemplateHead,
    ) -> TemplateId {
        let identity = Identity { provenance: Provenance::Pattern, ..Identity::default() };
        let pattern = self.new_function(description, owner, identity);
        let template = self.new_template(name, owner, head.parameters, Templated::Function(pattern), description.span);
        self.tree.globals[pattern].identity.specialization =
            self.pattern_identity(template, head.parameters).specialization;
        template
    }

    /// [temp.over.link]: the template of `owner` that has these parameters, and a function of type `ty`.
    pub(super) fn same_function_template(
        &mut self,
        description: &Description,
        owner: Owner,
        parameters: Parameters,
        ty: Type,
    ) -> Option<TemplateId> {
        let name = self.key(description.name?);
        let lists = match description.qualifier {
            Some(_) => [self.redeclarable(owner, description.name?).entities, rcc_source::List::EMPTY],
            None => [self.members_named(owner, name), self.hidden_members(owner, name)],
        };
        let (ty, count) = (self.without_throws(ty), self.tree.signature(ty)?.parameters.len());
        lists.into_iter().find_map(|list| {
            (0..list.len()).find_map(|index| {
                let Entity::Template(other) = self.tree[list][index].entity else { return None };
                let is_near =
                    self.tree[other].owner == owner || description.qualifier.is_some() && owner.class().is_none();
                (is_near && self.tree[other].parameters.len() == parameters.list.len()).then_some(())?;
                let pattern = self.prepare_template(other)?;
                (self.tree.signature(self.tree[pattern].ty)?.parameters.len() == count).then_some(())?;
                let (theirs, their_type) = (self.parameters_of(other), self.without_throws(self.tree[pattern].ty));
                // Both types already have the arguments of the classes around them.
                let prepared = |it: Parameters| Parameters { outer: EnvironmentId::EMPTY, ..it };
                let is_same = self.is_same_renamed(
                    Argument::Type(ty),
                    prepared(parameters),
                    Argument::Type(their_type),
                    prepared(theirs),
                );
                (is_same && self.are_same_parameters(parameters, theirs)).then_some(other)
            })
        })
    }

    /// A function type with no exception specification, which tells no two declarations apart.
    pub fn without_throws(&mut self, ty: Type) -> Type {
        match self.tree.signature(ty) {
            Some(mut signature) if signature.suffix.throws != Throws::Perhaps => {
                signature.suffix.throws = Throws::Perhaps;
                self.tree.types.with_signature(signature)
            }
            _ => ty,
        }
    }

    fn redeclare_function_template(
        &mut self,
        template: TemplateId,
        description: &Description,
        head: TemplateHead,
    ) -> TemplateId {
        let Template { owner, parameters, pattern, .. } = self.tree[template];
        self.merge_defaults(parameters, head.parameters);
        let (details, depth) = (self.templates.details[template], self.tree.depth_of(head.parameters));
        let is_in_same_terms = details.outer == EnvironmentId::EMPTY && depth == self.tree.depth_of(parameters);
        if let (Templated::Function(pattern), true, None) = (pattern, is_in_same_terms, details.definition) {
            self.merge_function(pattern, description);
        } else if description.sequel != Sequel::Nothing {
            let identity = self.pattern_identity(template, head.parameters);
            let plain = Description { qualifier: None, ..*description };
            let pattern = self.new_function(&plain, owner, identity);
            if let Some(first) = self.tree.function_of(Entity::Template(template)) {
                let takes_this = self.tree[first].function.flags & FunctionFlags::TAKES_THIS;
                self.tree.globals[pattern].function.flags.remove(FunctionFlags::TAKES_THIS);
                self.tree.globals[pattern].function.flags |= takes_this;
            }
            if let Preamble::MemberSpecialization(_) = description.preamble {
                self.templates.details[template].definition = None;
            }
            self.define_template_by(
                template,
                FunctionSource { pattern, outer: EnvironmentId::EMPTY, depth },
                description.span,
            );
        }
        template
    }

    /// Whether a function in a template has a body, read or not.
    pub fn has_pattern_body(&self, pattern: GlobalId) -> bool {
        self.tree[pattern].is_defined() || self.deferred.has_body(pattern)
    }

    pub(super) fn define_template_by(&mut self, template: TemplateId, source: FunctionSource, span: Span) {
        let earlier = self.templates.details[template].definition.replace(source).map(|it| it.pattern);
        let earlier = earlier.or(self.tree.function_of(Entity::Template(template)));
        if let Some(earlier) = earlier.filter(|&it| self.has_pattern_body(it)) {
            let message = format!("{} is already defined", self.quoted_entity(Entity::Template(template)));
            self.report(
                kinds::REDEFINITION.at(span, message).note(self.tree[earlier].span, "the first definition is here"),
            );
        }
    }

    /// The function or variable that takes the body or the initializer which follows `description`: for a template,
    /// a pattern with this declaration's parameters, whose surroundings are the current ones.
    pub fn definition_of(&mut self, declared: Entity, description: &Description) -> Option<GlobalId> {
        let global = match declared {
            Entity::Global(global) => global,
            Entity::Template(template) => {
                match (self.templates.details[template].definition, self.tree[template].pattern) {
                    (Some(source), _) => source.pattern,
                    (None, Templated::Function(pattern) | Templated::Variable(pattern)) => pattern,
                    (None, Templated::Class(_) | Templated::Alias(_)) => return None,
                }
            }
            _ => return None,
        };
        if description.sequel == Sequel::Body && self.is_in_template() {
            *self.templates.patterns.bodies.entry(global) = Some(self.surroundings());
        }
        Some(global)
    }
}
