//! Types written out as a cast writes them (C17 6.7.7, [dcl.name]).

use rcc_source::Name;

use super::{Typedefs, Writer};
use crate::*;

/// One step of a declarator.
#[derive(Clone, Copy)]
enum Step {
    Pointer(Qualifiers),
    MemberPointer(Type, Qualifiers),
    Reference(ReferenceKind),
    Array(ArrayLength),
    Function(Signature),
}

impl Step {
    fn is_suffix(self) -> bool {
        matches!(self, Step::Array(_) | Step::Function(_))
    }
}

fn ampersands(kind: ReferenceKind) -> &'static str {
    if kind == ReferenceKind::Lvalue { "&" } else { "&&" }
}

impl Writer<'_> {
    pub(super) fn ty(&mut self, ty: Type) {
        self.declaration(ty, "");
    }

    /// A declarator reads inside out: pointers stand to the left of where the name would be, arrays and functions to
    /// the right, and a pointer to either of those needs parentheses.
    pub(super) fn declaration(&mut self, ty: Type, name: &str) {
        let steps = self.specifiers(ty);
        let points_to_suffix = |index: usize| steps.get(index + 1).is_some_and(|next| next.is_suffix());
        for (index, &step) in steps.iter().enumerate().rev().filter(|(_, step)| !step.is_suffix()) {
            self.word(if points_to_suffix(index) { "(" } else { "" });
            if let Step::MemberPointer(class, _) = step {
                self.ty(class);
                self.put("::");
            }
            self.put(if let Step::Reference(kind) = step { ampersands(kind) } else { "*" });
            if let Step::Pointer(qualifiers) | Step::MemberPointer(_, qualifiers) = step {
                self.qualifiers(qualifiers);
            }
        }
        if !name.is_empty() {
            self.word(name);
        }
        for (index, &step) in steps.iter().enumerate() {
            match step {
                Step::Array(length) => self.length(length),
                Step::Function(signature) => {
                    self.word("");
                    self.parameters(signature);
                    self.exceptions(signature.suffix.throws);
                }
                _ => self.put(if points_to_suffix(index) { ")" } else { "" }),
            }
        }
    }

    /// Writes the type that `ty` is derived from, and returns the steps from `ty` down to it.
    fn specifiers(&mut self, mut ty: Type) -> Vec<Step> {
        let tree = self.tree;
        let mut steps = Vec::new();
        let mut qualifiers = ty.qualifiers();
        while self.text.len() + steps.len() < self.limit() {
            // A template's parameter has nothing but its name.
            let is_kept = self.typedefs == Typedefs::Kept || matches!(tree.kind(ty), TypeKind::Parameter(_));
            if let Some(typedef) = tree.types.typedef(ty).filter(|_| is_kept) {
                // The name would bring back qualifiers that have been taken away.
                if !qualifiers.contains(tree[typedef].ty.qualifiers()) || self.is_inner_name(typedef) {
                    ty = tree[typedef].ty;
                    continue;
                }
                self.qualifiers(qualifiers - tree[typedef].ty.qualifiers());
                self.word("");
                self.entity(Entity::Typedef(typedef));
                return steps;
            }
            let (step, inner) = match tree.kind(ty) {
                TypeKind::Pointer(pointee) => (Step::Pointer(qualifiers), pointee),
                TypeKind::MemberPointer { class, member } => (Step::MemberPointer(class, qualifiers), member),
                TypeKind::Reference(referee, kind) => (Step::Reference(kind), referee),
                TypeKind::Array(element, length) => (Step::Array(length), element),
                TypeKind::Function(signature) => (Step::Function(signature), signature.result),
                kind => {
                    self.qualifiers(qualifiers);
                    self.word("");
                    self.underived(kind);
                    return steps;
                }
            };
            if !matches!(step, Step::Array(_)) {
                qualifiers = inner.qualifiers();
            }
            ty = inner;
            steps.push(step);
        }
        self.word("…");
        steps
    }

    /// A typedef that a template keeps for its own use says less than the type does: `std::vector<int>::value_type`.
    fn is_inner_name(&self, typedef: TypedefId) -> bool {
        let (tree, Typedef { name, ty, owner, .. }) = (self.tree, self.tree[typedef]);
        let is_in_template = || {
            tree.owners(owner).any(|owner| match owner {
                Owner::Class(id) => {
                    tree[id].identity.provenance != Provenance::Written || tree[id].identity.specialization.is_some()
                }
                Owner::Function(id) => tree[id].identity.provenance != Provenance::Written,
                _ => false,
            })
        };
        self.is_cxx() && !tree.is_dependent(ty) && (self.names[name].starts_with('_') || is_in_template())
    }

    fn underived(&mut self, kind: TypeKind) {
        match kind {
            TypeKind::Void => self.put("void"),
            TypeKind::NullPointer => self.put(if self.is_cxx() { "std::nullptr_t" } else { "nullptr_t" }),
            TypeKind::Integer(IntegerKind::Bool) if self.is_cxx() => self.put("bool"),
            TypeKind::Integer(kind) if self.typedefs == Typedefs::Unused => self.put(kind.name_in_signatures()),
            TypeKind::Integer(kind) => self.put(kind.name()),
            TypeKind::Float(FloatKind::Float128) if self.is_cxx() => self.put("__float128"),
            TypeKind::Float(kind) => self.put(kind.name()),
            TypeKind::Complex(part) => {
                self.underived(self.tree.kind(part));
                self.word("_Complex");
            }
            TypeKind::Vector(vector) => {
                self.put(&format!("__vector({}) ", vector.lanes));
                self.underived(self.tree.kind(vector.element));
            }
            TypeKind::Record(id) if self.is_cxx() => self.entity(Entity::Record(id)),
            TypeKind::Enum(id) if self.is_cxx() => self.entity(Entity::Enum(id)),
            TypeKind::Record(id) => self.tagged(self.tree[id].kind.keyword(), self.tree[id].tag),
            TypeKind::Enum(id) => self.tagged("enum", self.tree[id].tag),
            _ => self.unsettled(kind),
        }
    }

    /// A type that waits for deduction or for a template's arguments.
    fn unsettled(&mut self, kind: TypeKind) {
        match kind {
            TypeKind::Unresolved => self.put("<no type>"),
            TypeKind::Placeholder(Placeholder::Auto) => self.put("auto"),
            TypeKind::Placeholder(Placeholder::DecltypeAuto) => self.put("decltype(auto)"),
            TypeKind::Placeholder(Placeholder::Class(template)) => self.template_name(template),
            TypeKind::Parameter(position) => self.position(position),
            TypeKind::Specialization(template, arguments) => {
                self.template_name(template);
                self.arguments_without_defaults(template, arguments);
            }
            TypeKind::Member(qualifier, name) => self.member_of(qualifier, name),
            TypeKind::Decltype(term) => self.applied("decltype", TypeOrExpression::Expression(term.written)),
            TypeKind::Underlying(ty) => self.applied("__underlying_type", TypeOrExpression::Type(ty)),
            TypeKind::Expansion(pattern) => {
                self.ty(pattern);
                self.put("...");
            }
            _ => self.put("<error>"),
        }
    }

    fn tagged(&mut self, keyword: &str, tag: Option<Name>) {
        self.put(keyword);
        self.word(tag.map_or("<unnamed>", |tag| &self.names[tag]));
    }

    fn length(&mut self, length: ArrayLength) {
        self.put("[");
        match length {
            ArrayLength::Fixed(length) => self.put(&length.to_string()),
            ArrayLength::Unknown => {}
            ArrayLength::Dependent(term) => self.expression(term.written),
            ArrayLength::Variable(_) | ArrayLength::Unspecified => self.put("*"),
        }
        self.put("]");
    }

    /// With the qualifiers of a member function.
    pub(super) fn parameters(&mut self, signature: Signature) {
        let parameters = self.tree.types.parameters(signature);
        self.put("(");
        self.with_commas(parameters.iter().copied(), Self::ty);
        self.put(match (signature.prototype, parameters) {
            (Prototype::Fixed, []) if !self.is_cxx() => "void)",
            (Prototype::Variadic, []) => "...)",
            (Prototype::Variadic, _) => ", ...)",
            _ => ")",
        });
        self.put(if signature.suffix.qualifiers.is_empty() { "" } else { " " });
        self.qualifiers(signature.suffix.qualifiers);
        if let Some(kind) = signature.suffix.reference {
            self.put(" ");
            self.put(ampersands(kind));
        }
    }

    fn exceptions(&mut self, throws: Throws) {
        match throws {
            Throws::Perhaps => {}
            Throws::Never => self.put(" noexcept"),
            Throws::Dependent(term) => self.applied(" noexcept", TypeOrExpression::Expression(term.written)),
        }
    }

    fn qualifiers(&mut self, qualifiers: Qualifiers) {
        let keywords = [
            (Qualifiers::CONST, "const"),
            (Qualifiers::VOLATILE, "volatile"),
            (Qualifiers::RESTRICT, "restrict"),
            (Qualifiers::ATOMIC, "_Atomic"),
        ];
        for (_, keyword) in keywords.into_iter().filter(|&(qualifier, _)| qualifiers.contains(qualifier)) {
            self.word(keyword);
        }
    }
}
