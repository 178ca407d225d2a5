//! Substitution into types and template arguments. Each compound type is built by the checker's rule for it, and
//! that is where most substitutions fail ([temp.deduct]).

use rcc_check::{ArgumentList, Progress};
use rcc_source::Name;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Substitution;

impl Substitution<'_, '_> {
    #[inline]
    pub fn ty(&mut self, ty: Type) -> Type {
        if self.checker.tree.is_dependent(ty) { self.dependent_type(ty) } else { ty }
    }

    fn dependent_type(&mut self, ty: Type) -> Type {
        if self.checker.trial_has_failed() {
            return Type::ERROR;
        }
        let bare = self.typedef_instance(ty).unwrap_or_else(|| self.rebuilt_type(ty));
        if self.checker.tree.is_error(bare) {
            Type::ERROR
        } else {
            self.checker.tree.types.qualify(bare, ty.qualifiers())
        }
    }

    /// The instance has already worked out what a typedef name in the pattern means.
    fn typedef_instance(&self, ty: Type) -> Option<Type> {
        let tree = &self.checker.tree;
        let typedef = tree.types.typedef(ty)?;
        let Typedef { owner, ty: meaning, .. } = tree[typedef];
        let is_whole = ty.qualifiers().contains(meaning.qualifiers());
        (is_whole && !matches!(owner, Owner::Namespace(_))).then_some(())?;
        self.checker.type_named(self.instance_of(Entity::Typedef(typedef))?)
    }

    /// `ty` with its parts replaced, but perhaps without its outermost qualifiers.
    fn rebuilt_type(&mut self, ty: Type) -> Type {
        let span = self.span;
        match self.checker.tree.kind(ty) {
            TypeKind::Parameter(position) => match self.parameter(position) {
                Some(Argument::Type(argument)) => argument,
                _ => ty,
            },
            TypeKind::Pointer(pointee) => {
                let pointee = self.ty(pointee);
                self.checker.pointer_to(pointee, span)
            }
            TypeKind::Reference(referee, kind) => {
                let referee = self.ty(referee);
                self.checker.reference_to(referee, kind, span)
            }
            TypeKind::MemberPointer { class, member } => {
                let (member, class) = (self.ty(member), self.ty(class));
                self.checker.member_pointer_to(class, member, span)
            }
            TypeKind::Array(element, length) => self.array(element, length),
            TypeKind::Function(signature) => self.function(signature),
            TypeKind::Record(id) => {
                self.tag(Entity::Record(id), self.checker.tree[id].owner, self.checker.tree[id].tag).unwrap_or(ty)
            }
            TypeKind::Enum(id) => {
                self.tag(Entity::Enum(id), self.checker.tree[id].owner, self.checker.tree[id].tag).unwrap_or(ty)
            }
            TypeKind::Specialization(name, arguments) => self.specialization(name, arguments),
            TypeKind::Member(qualifier, name) => {
                let qualifier = self.ty(qualifier);
                self.member_type(qualifier, name)
            }
            TypeKind::Decltype(term) => {
                let operand = self.unevaluated(|this| this.expression(term.written));
                self.checker.decltype(operand)
            }
            TypeKind::Underlying(enumeration) => {
                let enumeration = self.ty(enumeration);
                self.checker.underlying_type(enumeration, span)
            }
            TypeKind::Placeholder(Placeholder::Class(name)) => self.template(name).map_or(Type::ERROR, |name| {
                self.checker.tree.types.intern(TypeKind::Placeholder(Placeholder::Class(name)))
            }),
            _ => ty,
        }
    }

    /// The argument for the parameter at `position` or, for a pack, the element that is being expanded.
    pub(super) fn parameter(&self, position: Position) -> Option<Argument> {
        let tree = &self.checker.tree;
        match self.checker.templates.environments.argument(self.environment, position, &tree.types)? {
            Argument::Pack(elements) => {
                let element = *tree[elements].get(self.element? as usize)?;
                Some(tree.expanded_pattern(element).unwrap_or(element))
            }
            argument => Some(argument),
        }
    }

    fn array(&mut self, element: Type, length: ArrayLength) -> Type {
        let element = self.ty(element);
        let ArrayLength::Dependent(term) = length else { return self.checker.array_of(element, length, self.span) };
        let length = self.expression(term.written);
        self.checker.array_with_length(element, length, self.span)
    }

    fn function(&mut self, signature: Signature) -> Type {
        let result = self.ty(signature.result);
        let written = SmallVec::<[Type; 8]>::from_slice(self.checker.tree.types.parameters(signature));
        let mut parameters = SmallVec::<[Type; 8]>::new();
        for parameter in written {
            self.types_into(parameter, |ty| parameters.push(ty));
        }
        let suffix = self.suffix(signature.suffix);
        self.checker.function_type(result, &parameters, signature.prototype, suffix, self.span)
    }

    pub(super) fn suffix(&mut self, suffix: Suffix) -> Suffix {
        let Throws::Dependent(term) = suffix.throws else { return suffix };
        let operand = self.unevaluated(|this| this.expression(term.written));
        Suffix { throws: self.checker.throws_unless(operand), ..suffix }
    }

    /// A class or an enumeration that is declared inside a template. `None` if it stays as it is.
    fn tag(&mut self, pattern: Entity, owner: Owner, name: Option<Name>) -> Option<Type> {
        if let Some(instance) = self.instance_of(pattern) {
            return self.checker.type_named(instance);
        }
        let holder = self.changed_class(owner.class()?)?;
        if let Some(class) = self.checker.tree.record_of(holder)
            && self.checker.complete(holder, self.span)
            && let Progress::From(_, environment) = self.checker.templates.instances.progress_of(class)
            && let Some(instance) = self.checker.templates.environments.instance(environment, pattern)
        {
            return self.checker.type_named(instance);
        }
        Some(self.member_type(holder, name?))
    }

    /// What the pattern `class` becomes, unless it stays as it is.
    pub(super) fn changed_class(&mut self, class: RecordId) -> Option<Type> {
        let pattern = self.checker.tree[class].ty;
        if !self.checker.tree.is_dependent(pattern) {
            return None;
        }
        let instance = match self.instance_of(Entity::Record(class)) {
            Some(Entity::Record(instance)) => self.checker.tree[instance].ty,
            _ => self.ty(pattern),
        };
        (!self.checker.tree.types.are_alike(instance, pattern)).then_some(instance)
    }

    /// Parameters are told apart only by their positions, so a dependent qualifier that came from an argument may
    /// look like the class that the checker is in, and not be it.
    fn member_type(&mut self, qualifier: Type, name: Name) -> Type {
        if self.checker.tree.is_dependent(qualifier) && !self.resolves_members {
            return self.checker.tree.types.intern(TypeKind::Member(qualifier.unqualified(), name));
        }
        self.checker.member_type(qualifier, name, self.span)
    }

    fn specialization(&mut self, name: TemplateName, arguments: Arguments) -> Type {
        let Some(mut name) = self.template(name) else { return Type::ERROR };
        if self.resolves_members {
            name = self.checker.current_member_template(name).map_or(name, TemplateName::Template);
        }
        let written = self.argument_list(arguments);
        if self.checker.trial_has_failed() {
            Type::ERROR
        } else {
            self.checker.specialize_type(name, &written, self.span)
        }
    }

    /// `None` after an error.
    fn template(&mut self, name: TemplateName) -> Option<TemplateName> {
        let (qualifier, member) = match name {
            TemplateName::Parameter(position) => {
                return Some(if let Some(Argument::Template(argument)) = self.parameter(position) {
                    argument
                } else {
                    name
                });
            }
            TemplateName::Member(qualifier, member) => (self.ty(qualifier), member),
            TemplateName::Template(template) => {
                let Template { owner, name: member, .. } = self.checker.tree[template];
                let Some(class) = owner.class().filter(|_| self.checker.tree.is_pattern(owner)) else {
                    return Some(name);
                };
                if let Some(Entity::Template(instance)) = self.instance_of(Entity::Template(template)) {
                    return Some(TemplateName::Template(instance));
                }
                let Some(holder) = self.changed_class(class) else { return Some(name) };
                (holder, member)
            }
        };
        self.checker.member_template(qualifier, member, self.span)
    }

    /// One that is no expansion.
    pub fn argument(&mut self, argument: Argument) -> Argument {
        match argument {
            Argument::Type(ty) => Argument::Type(self.ty(ty)),
            Argument::Template(name) => self.template(name).map_or(Argument::Type(Type::ERROR), Argument::Template),
            Argument::Expression(term) => self.value_argument(term),
            Argument::Pack(elements) => Argument::Pack(self.arguments(elements)),
            Argument::Value(..) | Argument::TemplateExpansion(_) => argument,
        }
    }

    fn value_argument(&mut self, term: Term) -> Argument {
        if let Some(parameter) = self.checker.tree.parameter_named(term.written) {
            return self.parameter(self.checker.tree[parameter].position).unwrap_or(Argument::Expression(term));
        }
        let expr = self.unevaluated(|this| this.expression(term.written));
        Argument::Expression(match self.checker.is_in_template() {
            true => self.checker.term(expr),
            false => Term { written: expr, canonical: expr, dependence: Dependence::empty() },
        })
    }

    /// The arguments as a program would write them, with every pack and every expansion spelled out.
    pub fn argument_list(&mut self, arguments: Arguments) -> ArgumentList {
        let mut substituted = ArgumentList::new();
        self.arguments_into(arguments, &mut substituted);
        substituted
    }

    fn arguments_into(&mut self, arguments: Arguments, substituted: &mut ArgumentList) {
        for index in 0..self.checker.tree[arguments].len() {
            match self.checker.tree[arguments][index] {
                Argument::Pack(elements) => self.arguments_into(elements, substituted),
                argument => self.argument_into(argument, |element| substituted.push(element)),
            }
        }
    }

    pub fn arguments(&mut self, arguments: Arguments) -> Arguments {
        let is_plain = |argument: &Argument| !matches!(argument, Argument::Expression(_));
        let tree = &self.checker.tree;
        if !tree.types.dependence_of(arguments).contains(Dependence::TEMPLATE) && tree[arguments].iter().all(is_plain) {
            return arguments;
        }
        let substituted = self.argument_list(arguments);
        self.checker.tree.types.arguments(&substituted)
    }
}
