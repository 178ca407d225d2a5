//! `template < parameters >` ([temp.param]), and what it makes of the declaration after it.

use rcc_source::{List, Span};
use rcc_tree::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::ArgumentList;
use super::redeclaration::Parameters;
use crate::{Checker, Description, EnvironmentId, Preamble, StorageClass, kinds};

/// `template < parameters >`
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TemplateHead {
    pub parameters: List<TemplateParameterId>,
    pub depth: u16,
    pub span: Span,
}

impl Checker<'_> {
    /// Makes a parameter and, if it has a name, brings it into scope with `Scopes::enter_parameter`. It sets
    /// `is_in_template`. For a type, `kind` is given with `Type::ERROR` and this fills in the type with its name.
    pub fn template_parameter(&mut self, mut parameter: TemplateParameter) -> TemplateParameterId {
        let TemplateParameter { name, position, span, .. } = parameter;
        match &mut parameter.kind {
            ParameterKind::Type(ty) => *ty = self.parameter_as_type(name, position, span),
            ParameterKind::Value(ty) => *ty = self.value_parameter_type(*ty, span),
            ParameterKind::Template(_) => {}
        }
        if let Some(default) = parameter.default {
            self.require_expanded(default, span);
            if position.is_pack {
                self.report(kinds::BAD_TEMPLATE.at(span, "a pack cannot have a default argument"));
            }
        }
        let id = self.tree.template_parameters.push(parameter);
        self.context.is_in_template = true;
        if let Some(name) = name {
            let found = self.look_up(Unqualified::Identifier(name), crate::Sought::NonMember);
            if let Some(Entity::Parameter(earlier)) = self.tree.only(found) {
                let message = format!("`{}` is already a template parameter here", self.text(name));
                self.report(kinds::REDEFINITION.at(span, message).note(self.tree[earlier].span, "it is declared here"));
            }
            self.scopes.enter_parameter(id);
        }
        id
    }

    /// The type that a type parameter's name stands for.
    pub fn parameter_as_type(&mut self, name: Option<rcc_source::Name>, position: Position, span: Span) -> Type {
        let ty = self.tree.types.intern(TypeKind::Parameter(position));
        let Some(name) = name else { return ty };
        let typedef = self.tree.typedefs.push(Typedef { name, ty, span, align: None, owner: Owner::GLOBAL });
        self.tree.types.named(ty, typedef)
    }

    /// [temp.param]: the type of a parameter that is declared as a value of type `ty`.
    pub(super) fn value_parameter_type(&mut self, ty: Type, span: Span) -> Type {
        let ty = match self.tree.kind(ty) {
            TypeKind::Expansion(pattern) => pattern,
            TypeKind::Array(element, _) => self.tree.types.pointer(element),
            TypeKind::Function(_) => self.tree.types.pointer(ty),
            _ => ty.unqualified(),
        };
        let kind = self.tree.kind(ty);
        let is_class = matches!(kind, TypeKind::Record(_) | TypeKind::Placeholder(Placeholder::Class(_)));
        let is_inexact = matches!(kind, TypeKind::Float(_) | TypeKind::Complex(_));
        if !is_class && !is_inexact && !matches!(kind, TypeKind::Void | TypeKind::Reference(_, ReferenceKind::Rvalue)) {
            return ty;
        }
        let message = format!("a template cannot take a value of type {}", self.quoted(ty));
        self.fail_type(
            kinds::BAD_TEMPLATE.at(span, message).help("it can take integers, enumerations, pointers and references"),
        )
    }

    /// What the name of `parameter` means as an argument. For a pack that is the pattern of an expansion.
    pub fn parameter_as_argument(&mut self, parameter: TemplateParameterId) -> Argument {
        let TemplateParameter { name, position, kind, span, .. } = self.tree[parameter];
        match kind {
            ParameterKind::Type(ty) => Argument::Type(ty),
            ParameterKind::Template(_) => Argument::Template(TemplateName::Parameter(position)),
            ParameterKind::Value(_) => {
                let denotation =
                    Denotation { entity: Entity::Parameter(parameter), access: Access::Public, sequence: 0 };
                let found = Found {
                    entities: self.tree.denotations.add([denotation]),
                    place: FoundIn::Block,
                    is_ambiguous: false,
                };
                let name = Unqualified::Identifier(name.unwrap_or_else(|| self.unit.names.intern("<unnamed>")));
                let name =
                    self.tree.written_names.push(WrittenName { qualifier: None, name, arguments: None, found, span });
                let named = self.written(Form::Name(name), span);
                Argument::Expression(self.term(named))
            }
        }
    }

    /// The arguments that leave every parameter as it is ([temp.dep.type]).
    pub fn parameters_as_arguments(&mut self, parameters: List<TemplateParameterId>) -> Arguments {
        let mut arguments = ArgumentList::new();
        for index in 0..parameters.len() {
            let parameter = self.tree[parameters][index];
            let mut argument = self.parameter_as_argument(parameter);
            if self.tree[parameter].position.is_pack {
                let expansion = self.expansion(argument, self.tree[parameter].span);
                argument = Argument::Pack(self.tree.types.arguments(&[expansion]));
            }
            arguments.push(argument);
        }
        self.tree.types.arguments(&arguments)
    }

    /// Matches the `template<...>` lists before a declaration with the templates in its qualifier ([temp.mem]), and says
    /// what is left for the declaration itself. `heads` may be empty.
    pub fn preamble(&mut self, mut heads: &[TemplateHead], qualifier: Option<Qualifier>, span: Span) -> Preamble {
        const OUTER_IS_UNSPECIALIZED: &str =
            "a member can be specialized only if the class templates around it are specialized too";
        let mut replaces_member = false;
        for class in self.template_ids_in(qualifier).into_iter().rev() {
            let Some((&head, rest)) = heads.split_first() else { break };
            if !self.tree.is_dependent(class) {
                if !head.parameters.is_empty() {
                    break;
                }
                replaces_member = true;
            } else if head.parameters.is_empty() {
                self.report(kinds::BAD_SPECIALIZATION.at(head.span, OUTER_IS_UNSPECIALIZED));
            } else if self
                .mentions_parameter(Argument::Type(class), |it| it.depth == self.tree.depth_of(head.parameters))
            {
                self.check_class_head(head, class);
            } else {
                continue;
            }
            heads = rest;
        }
        if heads.len() > 1 {
            self.report(kinds::BAD_TEMPLATE.at(span, "this declaration has more `template<...>` lists than templates"));
        }
        if heads.last().is_some_and(|head| head.parameters.is_empty())
            && qualifier.is_some_and(|it| matches!(it, Qualifier::Type(ty) if self.tree.is_dependent(ty)))
        {
            self.report(kinds::BAD_SPECIALIZATION.at(span, OUTER_IS_UNSPECIALIZED));
            return Preamble::None;
        }
        match heads.last() {
            head if replaces_member => Preamble::MemberSpecialization(head.copied()),
            Some(&head) => Preamble::Template(head),
            None => Preamble::None,
        }
    }

    /// The classes in a qualifier that need a list each, innermost first. An explicit specialization needs none.
    fn template_ids_in(&self, qualifier: Option<Qualifier>) -> SmallVec<[Type; 2]> {
        let class_type = |owner: Owner| owner.class().map(|class| self.tree[class].ty);
        let around = |&ty: &Type| match self.tree.kind(ty) {
            TypeKind::Specialization(TemplateName::Member(outer, _), _) | TypeKind::Member(outer, _) => Some(outer),
            TypeKind::Specialization(TemplateName::Template(template), _) => class_type(self.tree[template].owner),
            TypeKind::Record(class) => class_type(self.tree[class].owner),
            _ => None,
        };
        let needs_list = |&ty: &Type| match self.tree.kind(ty) {
            TypeKind::Specialization(..) => true,
            TypeKind::Record(class) => {
                let Identity { specialization, provenance, .. } = self.tree[class].identity;
                specialization.is_some() && provenance != Provenance::Written
            }
            _ => false,
        };
        let innermost = if let Some(Qualifier::Type(ty)) = qualifier { Some(ty) } else { None };
        std::iter::successors(innermost, around).filter(needs_list).collect()
    }

    /// The list for the class of a member that is defined outside it repeats the class's own, with no defaults.
    fn check_class_head(&mut self, head: TemplateHead, class: Type) {
        if self.scopes.owner().class().is_some() || self.is_in_library(head.span) {
            return;
        }
        self.forbid_template_defaults(
            head.parameters,
            "default template arguments belong on the class, not on the definition of its member",
        );
        let Some(pattern) = self.class_declared(class) else { return };
        let Some(Specialization { template, .. }) = self.tree[pattern].identity.specialization else { return };
        let partial = self
            .templates
            .partials
            .get(&template)
            .into_iter()
            .flatten()
            .find(|it| it.pattern == Entity::Record(pattern));
        let list = partial.map_or(self.tree[template].parameters, |partial| partial.parameters);
        self.require_same_parameters(Parameters { list, outer: EnvironmentId::EMPTY }, head, self.tree[pattern].span);
    }

    /// Reports a default argument in a list that can have none, for the reason in `message`.
    pub(crate) fn forbid_template_defaults(&mut self, parameters: List<TemplateParameterId>, message: &str) {
        if let Some(&parameter) = self.tree[parameters].iter().find(|&&it| self.tree[it].default.is_some()) {
            self.report(kinds::BAD_TEMPLATE.at(self.tree[parameter].span, message));
        }
    }

    /// [temp.param]: nothing deduces the arguments of a class, an alias or a variable, so its pack is last, and after
    /// one default every parameter has one.
    pub(super) fn check_parameter_order(&mut self, parameters: List<TemplateParameterId>) {
        let misplaced = self.tree[parameters].windows(2).find_map(|pair| {
            let (first, second) = (self.tree[pair[0]], self.tree[pair[1]]);
            let lacks_default = first.default.is_some() && second.default.is_none() && !second.position.is_pack;
            match (first.position.is_pack, lacks_default) {
                (true, _) => Some((first.span, "this pack must be the last template parameter")),
                (_, true) => {
                    Some((second.span, "this parameter needs a default argument, as the one before it has one"))
                }
                _ => None,
            }
        });
        if let Some((span, message)) = misplaced {
            self.report(kinds::BAD_TEMPLATE.at(span, message));
        }
    }

    /// A function, a variable or an alias whose description has a preamble: a template, a friend template, a deduction
    /// guide, a specialization or an explicit instantiation. A template gives `Entity::Template`, and the parser then
    /// gives the body or the initializer to `definition_of` it.
    pub fn declare_template(&mut self, description: &Description) -> Option<Entity> {
        if self.tree.is_error(description.ty) {
            return None;
        }

        if description.function.is_deduction_guide {
            return self.declare_guide(description);
        }
        let is_function = self.tree.signature(description.ty).is_some();
        match description.preamble {
            Preamble::Template(head) | Preamble::MemberSpecialization(Some(head)) if !head.parameters.is_empty() => {
                if description.said.is(StorageClass::Typedef) {
                    self.declare_alias_template(description, head)
                } else if is_function {
                    self.declare_function_template(description, head)
                } else {
                    self.declare_variable_template(description, head)
                }
            }
            _ if description.said.is(StorageClass::Typedef) => {
                self.report(
                    kinds::BAD_SPECIALIZATION.at(description.span, "an alias cannot be specialized or instantiated"),
                );
                None
            }
            Preamble::Instantiation | Preamble::ExternInstantiation => {
                self.instantiate_explicitly(description);
                None
            }
            _ => self.specialize_explicitly(description).map(Entity::Global),
        }
    }
}
