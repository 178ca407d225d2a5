//! Types and template arguments (5.1.5).

use rcc_tree::*;

use super::name::Named;
use super::{Component, Mangler, OpenSignature, SignaturePart, Variant};

impl Mangler<'_> {
    pub(super) fn ty(&mut self, ty: Type) {
        let tree = self.tree;
        let ty = tree.types.canonical(ty);
        // An array's qualifiers are its element's.
        if !ty.qualifiers().is_empty() && !tree.is_array(ty) {
            return self.once(Component::Type(ty), |this| this.qualifiers(ty.qualifiers()).ty(ty.unqualified()));
        }
        let scope = match tree.kind(ty) {
            TypeKind::Record(id) => Owner::Class(id),
            TypeKind::Enum(id) => Owner::Enum(id),
            kind if let Some(code) = builtin(kind) => return self.text.push_str(code),
            _ => return self.once(Component::Type(ty), |this| this.compound(ty)),
        };
        match self.abbreviated_class(scope) {
            Some(abbreviation) => _ = self.put(abbreviation),
            None => self.once(Component::Scope(scope), |this| this.name(Named::Scope(scope))),
        }
    }

    pub(super) fn qualifiers(&mut self, qualifiers: Qualifiers) -> &mut Self {
        let codes = [
            (Qualifiers::ATOMIC, "U7_Atomic"),
            (Qualifiers::RESTRICT, "r"),
            (Qualifiers::VOLATILE, "V"),
            (Qualifiers::CONST, "K"),
        ];
        self.text.extend(codes.iter().filter(|&&(it, _)| qualifiers.contains(it)).map(|&(_, code)| code));
        self
    }

    pub(super) fn reference_qualifier(&mut self, reference: Option<ReferenceKind>) -> &mut Self {
        self.put(reference.map_or("", |kind| if kind == ReferenceKind::Lvalue { "R" } else { "O" }))
    }

    fn compound(&mut self, ty: Type) {
        match self.tree.kind(ty) {
            TypeKind::Complex(part) => self.put("C").ty(part),
            TypeKind::Vector(vector) => self.put("Dv").show(vector.lanes).put("_").ty(vector.element),
            TypeKind::Pointer(pointee) => self.put("P").ty(pointee),
            TypeKind::Reference(referee, kind) => self.reference_qualifier(Some(kind)).ty(referee),
            TypeKind::Array(element, length) => {
                self.put("A");
                match length {
                    ArrayLength::Fixed(length) => _ = self.show(length),
                    ArrayLength::Dependent(length) => self.expression(length.canonical),
                    ArrayLength::Unknown | ArrayLength::Variable(_) | ArrayLength::Unspecified => {}
                }
                self.put("_").ty(element);
            }
            TypeKind::Function(signature) => self.function_type(signature),
            TypeKind::MemberPointer { class, member } => {
                self.put("M").ty(class);
                let Some(signature) = self.tree.signature(member) else { return self.ty(member) };
                // A member function's type includes its class, so it takes a number but no other type repeats it.
                self.function_type(signature);
                self.candidates += 1;
            }
            TypeKind::Parameter(position) => self.template_parameter(position),
            TypeKind::Specialization(TemplateName::Template(id), arguments) => {
                self.name(Named::Specialization(id, arguments))
            }
            TypeKind::Specialization(TemplateName::Member(..), _) | TypeKind::Member(..) => {
                self.put("N").dependent_path(ty);
                self.put("E");
            }
            TypeKind::Specialization(..) => self.dependent_path(ty),
            TypeKind::Placeholder(Placeholder::Class(name)) => self.template_name(name),
            TypeKind::Decltype(term) => self.decltype(term.canonical),
            TypeKind::Underlying(enumeration) => self.put("U3eut").ty(enumeration),
            TypeKind::Expansion(pattern) => self.put("Dp").ty(pattern),
            kind => unreachable!("{kind:?} is built in, has a name, or is an error"),
        }
    }

    /// `[qualifiers] [Do | DO expression E] F result parameters [R | O] E`
    fn function_type(&mut self, signature: Signature) {
        self.qualifiers(signature.suffix.qualifiers);
        match signature.suffix.throws {
            Throws::Perhaps => {}
            Throws::Never => _ = self.put("Do"),
            Throws::Dependent(term) => self.enclosed("DO", |this| this.expression(term.canonical)),
        }
        self.put("F").result(signature, signature.result);
        self.parameters(signature);
        self.reference_qualifier(signature.suffix.reference).put("E");
    }

    pub(super) fn throwing_function_type(&mut self, ty: Type) {
        let signature = self.tree.signature(ty).expect("it is a function type");
        self.function_type(Signature { suffix: Suffix { throws: Throws::Perhaps, ..signature.suffix }, ..signature });
    }

    fn types_in(&mut self, signature: Signature, part: SignaturePart, types: &[Type]) {
        self.signatures.push(OpenSignature { signature, part });
        types.iter().for_each(|&ty| self.ty(ty));
        self.signatures.pop();
    }

    pub(super) fn result(&mut self, signature: Signature, result: Type) {
        self.types_in(signature, SignaturePart::Result, &[result]);
    }

    pub(super) fn parameters(&mut self, signature: Signature) {
        self.types_in(signature, SignaturePart::Parameters, self.tree.types.parameters(signature));
        match signature.prototype {
            Prototype::Variadic => self.put("z"),
            _ => self.put(if signature.parameters.is_empty() { "v" } else { "" }),
        };
    }

    /// `start … E`
    pub(super) fn enclosed(&mut self, start: &str, write: impl FnOnce(&mut Self)) {
        write(self.put(start));
        self.put("E");
    }

    pub(super) fn template_parameter(&mut self, position: Position) {
        self.put("T").ordinal(position.index.into());
    }

    /// As [`path`](Mangler::path), for a type that is reached through a dependent one.
    fn dependent_path(&mut self, ty: Type) {
        match self.tree.kind(ty) {
            TypeKind::Member(qualifier, name) => {
                self.dependent_prefix(qualifier);
                self.source_name(name);
            }
            TypeKind::Specialization(TemplateName::Template(id), arguments) => {
                self.path(Named::Specialization(id, arguments))
            }
            TypeKind::Specialization(template, arguments) => {
                self.once(Component::Template(template), |this| this.dependent_template(template));
                self.template_arguments(arguments);
            }
            _ => self.compound(ty),
        }
    }

    fn dependent_prefix(&mut self, qualifier: Type) {
        let qualifier = self.tree.types.canonical(qualifier).unqualified();
        match self.tree.kind(qualifier) {
            TypeKind::Record(id) => self.prefix(Owner::Class(id)),
            TypeKind::Enum(id) => self.prefix(Owner::Enum(id)),
            _ => self.once(Component::Type(qualifier), |this| this.dependent_path(qualifier)),
        }
    }

    fn dependent_template(&mut self, template: TemplateName) {
        match template {
            TemplateName::Template(id) => self.path(Named::Template(id)),
            TemplateName::Parameter(position) => self.template_parameter(position),
            TemplateName::Member(qualifier, name) => {
                self.dependent_prefix(qualifier);
                self.source_name(name);
            }
        }
    }

    fn template_name(&mut self, template: TemplateName) {
        match template {
            TemplateName::Template(id) if let Some(abbreviation) = self.abbreviated_template(id) => {
                _ = self.put(abbreviation)
            }
            _ => self.once(Component::Template(template), |this| match template {
                TemplateName::Template(id) => this.name(Named::Template(id)),
                TemplateName::Parameter(_) => this.dependent_template(template),
                TemplateName::Member(..) => this.enclosed("N", |this| this.dependent_template(template)),
            }),
        }
    }

    pub(super) fn template_arguments(&mut self, arguments: Arguments) {
        self.argument_list("I", arguments);
    }

    pub(super) fn argument_list(&mut self, start: &str, arguments: Arguments) {
        self.enclosed(start, |this| this.tree[arguments].iter().for_each(|&argument| this.template_argument(argument)));
    }

    fn template_argument(&mut self, argument: Argument) {
        match argument {
            Argument::Type(ty) => self.ty(ty),
            Argument::Value(ty, ArgumentValue::Global(id)) if self.tree.referee(ty).is_some() => self.external_name(id),
            Argument::Value(_, ArgumentValue::Global(id)) => self.enclosed("Xad", |this| this.external_name(id)),
            Argument::Value(_, ArgumentValue::Field(id)) => {
                self.enclosed("Xad", |this| this.enclosed("L_Z", |this| this.name(Named::Field(id))))
            }
            Argument::Value(ty, ArgumentValue::Integer(value)) => self.literal(ty, value),
            Argument::Value(ty, ArgumentValue::Null) => self.literal(ty, 0),
            Argument::Expression(term) if self.is_literal(term.canonical) => self.expression(term.canonical),
            Argument::Expression(term) => self.enclosed("X", |this| this.expression(term.canonical)),
            Argument::Template(name) => self.template_name(name),
            Argument::TemplateExpansion(name) => self.put("Dp").template_name(name),
            Argument::Pack(elements) => self.argument_list("J", elements),
        }
    }

    /// `L type value E`
    pub(super) fn literal(&mut self, ty: Type, value: i128) {
        self.put("L").ty(ty.unqualified());
        match self.tree.kind(ty) {
            TypeKind::NullPointer => self,
            TypeKind::Integer(IntegerKind::UnsignedInt128) => self.show(value as u128),
            _ => self.number(value),
        }
        .put("E");
    }

    pub(super) fn external_name(&mut self, id: GlobalId) {
        self.enclosed("L_Z", |this| match this.tree[id].name.filter(|_| this.plain_name(id).is_some()) {
            Some(name) => this.source_name(name),
            None => this.encoding(id, Variant::Unified),
        });
    }
}

/// These are never substituted.
fn builtin(kind: TypeKind) -> Option<&'static str> {
    const INTEGERS: [&str; IntegerKind::ALL.len()] =
        ["b", "c", "a", "h", "s", "t", "i", "j", "l", "m", "x", "y", "n", "o", "w", "Ds", "Di"];
    const FLOATS: [&str; FloatKind::ALL.len()] = ["f", "DF32_", "DF32x", "d", "DF64_", "DF64x", "e", "g"];
    Some(match kind {
        TypeKind::Void => "v",
        TypeKind::NullPointer => "Dn",
        TypeKind::Integer(kind) => INTEGERS[kind as usize],
        TypeKind::Float(kind) => FLOATS[kind as usize],
        TypeKind::Placeholder(Placeholder::Auto) => "Da",
        TypeKind::Placeholder(Placeholder::DecltypeAuto) => "Dc",
        _ => return None,
    })
}
