//! From C++ specifiers and a declarator to a type and a [`Description`] ([dcl.meaning]).

use rcc_source::{List, Span};
use rcc_tree::*;

use crate::declare::specifiers::TypeSource;
use crate::{
    Checker, Declarator, Derivation, Description, FunctionDetails, ParameterList, Preamble, Sequel, Specifiers,
    StorageClass, TypeName, kinds,
};

impl Checker<'_> {
    /// `heads` are the `template<...>` lists before the specifiers. `instantiation` is there for `template` with no list.
    pub fn describe_declared(
        &mut self,
        specifiers: &Specifiers,
        declarator: &Declarator,
        heads: &[crate::TemplateHead],
        instantiation: Option<Preamble>,
    ) -> Description {
        let qualifier = declarator.written_name.as_ref().and_then(|it| it.qualifier);
        if heads.is_empty() && qualifier.is_none() {
            return self.describe(specifiers, declarator, instantiation.unwrap_or_default());
        }
        let span = declarator.name_span();
        let (outside, is_friend) = (self.scopes.region(), specifiers.said.friend.is_some());
        let preamble = instantiation
            .unwrap_or_else(|| self.preamble(heads, qualifier.filter(|_| !is_friend || !heads.is_empty()), span));
        let mut specifiers = *specifiers;
        if let Some(Qualifier::Type(ty)) = qualifier
            && !is_friend
            && let Some(class) = self.class_declared(ty)
        {
            // The specifiers were read before it was known that the class's own members are in sight.
            self.enter_qualified(Owner::Class(class));
            specifiers.ty = self.in_current_instantiation(specifiers.ty, specifiers.span);
        }
        let description = self.describe(&specifiers, declarator, preamble);
        self.scopes.leave(outside);
        description
    }

    fn describe(&mut self, specifiers: &Specifiers, declarator: &Declarator, preamble: Preamble) -> Description {
        let written = declarator.written_name.as_deref();
        let (name, span) = (written.map(|it| it.name), written.map_or(declarator.span, |it| it.span));
        let mut function = declarator.parameters().map_or(FunctionDetails::default(), |list| list.details);
        function.has_trailing_result = declarator.parameters().is_some_and(|list| list.trailing.is_some());
        function.is_deduction_guide = specifiers.source == TypeSource::Implicit && function.has_trailing_result;
        let base = match name {
            _ if function.is_deduction_guide => Type::AUTO,
            Some(Unqualified::Conversion(target)) => self.unwritten_result(specifiers, declarator, target),
            Some(Unqualified::Constructor | Unqualified::Destructor(_)) => {
                self.unwritten_result(specifiers, declarator, Type::VOID)
            }
            _ => self.written_base(specifiers, span),
        };
        let mut ty = self.derive_cxx(base, specifiers, declarator);
        self.require_expanded(Argument::Type(ty), span);
        if let Some(ellipsis) = declarator.ellipsis {
            self.report(kinds::BAD_DECLARATOR.at(ellipsis, "only a parameter can be a pack"));
        }
        if self.tree.types.extent(ty).dependence.contains(Dependence::UNEXPANDED_PACK) && !self.is_in_lambda() {
            ty = self
                .fail_type(kinds::BAD_TEMPLATE.at(span, "this type names a parameter pack with no `...` to expand it"));
        }
        match self.tree.signature(ty) {
            Some(signature) if declarator.parameters().is_none() => {
                function.formals = self.unnamed_formals(signature, span)
            }
            None if specifiers.said.constexpr.is_some() => ty = self.tree.types.qualify(ty, Qualifiers::CONST),
            _ => {}
        }
        self.forbid_default_arguments(declarator, usize::from(specifiers.storage() != Some(StorageClass::Typedef)));
        Description {
            preamble,
            qualifier: written.and_then(|it| it.qualifier),
            name,
            arguments: written.and_then(|it| it.arguments),
            span,
            ty,
            said: specifiers.said,
            attributes: specifiers.attributes.and(declarator.attributes),
            function,
            width: None,
            default: None,
            sequel: Sequel::Nothing,
        }
    }

    /// The parameters of a function whose type comes from a typedef name, or that nobody wrote.
    pub fn unnamed_formals(&mut self, signature: Signature, span: Span) -> List<Formal> {
        let types = self.tree.types.parameters(signature).to_vec();
        let local = |(position, ty)| self.new_parameter(None, ty, position, span);
        let formals: Vec<_> =
            types.into_iter().enumerate().map(local).map(|local| Formal { local, default: None }).collect();
        self.tree.formals.add(formals)
    }

    /// [dcl.fct.default]: only the first `allowed` derivations belong to the function that is declared.
    fn forbid_default_arguments(&mut self, declarator: &Declarator, allowed: usize) {
        for derivation in declarator.derivations.iter().skip(allowed) {
            if let Derivation::Function(list) = derivation
                && self.tree[list.details.formals].iter().any(|formal| formal.default.is_some())
            {
                self.report(
                    kinds::BAD_PARAMETER.at(list.span, "only a function's own declaration can have default arguments"),
                );
            }
        }
    }

    fn written_base(&mut self, specifiers: &Specifiers, span: Span) -> Type {
        match specifiers.source {
            TypeSource::Implicit => self
                .fail_type(kinds::BAD_SPECIFIER.at(span, "no type is given for this").help("C++ never assumes `int`")),
            _ => specifiers.ty,
        }
    }

    /// A constructor, a destructor and a conversion function have their result from their name.
    fn unwritten_result(&mut self, specifiers: &Specifiers, declarator: &Declarator, result: Type) -> Type {
        let is_plain = declarator.parameters().is_some() && declarator.derivations.len() == 1;
        if specifiers.source != TypeSource::Implicit || !specifiers.ty.qualifiers().is_empty() || !is_plain {
            let message = "a constructor, a destructor or a conversion function is a function with no return type, \
                           not even `void`";
            self.report(kinds::BAD_DECLARATOR.at(declarator.span, message));
        }
        result
    }

    /// [dcl.name]
    pub(crate) fn cxx_type_name(&mut self, specifiers: &Specifiers, declarator: &Declarator) -> TypeName {
        let (said, span) = (specifiers.said, specifiers.span.to(declarator.span));
        let storage = said.storage.map(|(_, span)| span);
        self.forbid(
            &[storage, said.constexpr, said.thread_local, said.inline, said.friend, said.is_virtual, said.explicit],
            "a type name",
        );
        self.forbid_default_arguments(declarator, 0);
        let base = self.written_base(specifiers, span);
        TypeName::plain(self.derive_cxx(base, specifiers, declarator), span)
    }

    /// Applies the derivations to `base`, outermost first.
    pub(crate) fn derive_cxx(&mut self, base: Type, specifiers: &Specifiers, declarator: &Declarator) -> Type {
        let mut mode = declarator.attributes.mode.or(specifiers.attributes.mode);
        let mut ty = self.with_vector_size(base, &mut mode, specifiers, declarator);
        let mut is_written_reference = false;
        for (index, derivation) in declarator.derivations.iter().enumerate().rev() {
            ty = match derivation {
                &Derivation::Pointer(qualifiers, span) => {
                    let pointer = self.pointer_to(ty, span);
                    self.qualified(pointer, qualifiers, span)
                }
                &Derivation::Reference(_, span) if is_written_reference => {
                    self.fail_type(kinds::BAD_DECLARATOR.at(span, "there cannot be a reference to a reference"))
                }
                &Derivation::Reference(kind, span) => self.reference_to(ty, kind, span),
                &Derivation::MemberPointer(class, qualifiers, span) => {
                    let pointer = self.member_pointer_to(class, ty, span);
                    self.qualified(pointer, qualifiers, span)
                }
                Derivation::Array(suffix) => match suffix.length {
                    crate::WrittenLength::Given(length) => self.array_with_length(ty, length, suffix.span),
                    _ => self.array_of(ty, ArrayLength::Unknown, suffix.span),
                },
                Derivation::Function(list) => {
                    let is_declared = index == 0 && declarator.declares_function;
                    let suffix = if is_declared { list.suffix } else { self.suffix_of_type(list) };
                    let result = self.with_trailing_result(ty, list);
                    self.function_type(result, &list.types, list.prototype, suffix, list.span)
                }
                &Derivation::Aligned(align) => self.aligned(ty, align, declarator.span),
            };
            is_written_reference = matches!(derivation, Derivation::Reference(..));
        }
        mode.map_or(ty, |mode| self.with_mode(ty, mode))
    }

    /// [dcl.fct]: `-> type` takes the place of a plain `auto`.
    fn with_trailing_result(&mut self, leading: Type, list: &ParameterList) -> Type {
        match list.trailing {
            Some(trailing) if leading == Type::AUTO => trailing,
            Some(_) => self.fail_type(
                kinds::BAD_DECLARATOR.at(list.span, "a function with `-> type` must begin with a plain `auto`"),
            ),
            None => leading,
        }
    }

    /// A type has no row to keep the operand of `noexcept` in, so that is worked out at once.
    fn suffix_of_type(&mut self, list: &ParameterList) -> Suffix {
        let Some(Initializer::Copy(operand)) = list.details.noexcept.and_then(|lazy| self.read_lazy(lazy)) else {
            return list.suffix;
        };
        Suffix { throws: self.throws_unless(operand), ..list.suffix }
    }

    /// What `noexcept(operand)` says in a type.
    pub fn throws_unless(&mut self, operand: ExprId) -> Throws {
        let Some(operand) = self.settled(operand) else { return Throws::Dependent(self.term(operand)) };
        let never = self.outside_template(|checker| checker.constant_condition(operand, "the operand of `noexcept`"));
        if never == Some(true) { Throws::Never } else { Throws::Perhaps }
    }

    /// The variable of a parameter whose type has been adjusted.
    pub fn new_parameter(&mut self, name: Option<rcc_source::Name>, ty: Type, position: usize, span: Span) -> LocalId {
        let (position, is_dependent) = (Some(position as u16), self.tree.is_dependent(ty));
        self.tree.locals.push(Local { position, is_dependent, ..Local::new(name, ty, span) })
    }

    /// The type that a parameter's specifiers and declarator give, before it is adjusted or made a pack.
    pub fn declared_parameter_type(&mut self, specifiers: &Specifiers, declarator: &Declarator) -> Type {
        let said = specifiers.said;
        let storage = said.storage.filter(|it| it.0 != StorageClass::Register).map(|(_, span)| span);
        self.forbid(
            &[storage, said.thread_local, said.constexpr, said.inline, said.friend, said.is_virtual, said.explicit],
            "a parameter",
        );
        self.forbid_default_arguments(declarator, 0);
        self.note_maybe_unused(&specifiers.attributes.and(declarator.attributes), declarator.name_span());
        let base = self.written_base(specifiers, declarator.span);
        self.derive_cxx(base, specifiers, declarator)
    }

    /// Adds a parameter to the list, and brings it into scope. In `(int...)` the `...` is the list's, and makes no pack.
    pub fn cxx_parameter(&mut self, list: &mut ParameterList, specifiers: &Specifiers, declarator: &Declarator) {
        let span = declarator.name.map_or(specifiers.span.to(declarator.span), |it| it.span);
        let mut ty = self.declared_parameter_type(specifiers, declarator);
        if self.tree.has_placeholder(ty) && self.tree.signature(self.tree.pointee(ty).unwrap_or(ty)).is_none() {
            ty = self.fail_type(kinds::BAD_PARAMETER.at(span, "before C++20, only a lambda's parameter can be `auto`"));
        }
        let has_pack = self.tree.types.extent(ty).dependence.contains(Dependence::UNEXPANDED_PACK);
        match declarator.ellipsis {
            Some(_) if !has_pack && declarator.name.is_none() => list.prototype = Prototype::Variadic,
            Some(ellipsis) if let Argument::Type(pack) = self.expansion(Argument::Type(ty), ellipsis) => ty = pack,
            _ => {}
        }
        let ty = self.parameter_type(ty, span);
        let local = self.new_parameter(declarator.name.map(|it| it.name), ty, list.types.len(), span);
        if let Some(name) = declarator.name {
            self.declare_name(name, Entity::Local(local));
        }
        list.types.push(ty);
        list.formals.push(Formal { local, default: None });
    }
}
