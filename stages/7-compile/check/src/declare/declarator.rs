//! From specifiers and a declarator to a type (C17 6.7.6, 6.7.7).

use rcc_diagnostics::limits;
use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{Align, ExprId, Packing, Qualifiers, ReferenceKind, Type, TypeKind, Typedef, WrittenName};
use smallvec::SmallVec;

use super::array::{ArraySuffix, Folding};
use super::specifiers::{StorageClass, TypeSource};
use crate::{Attributes, Checker, Identifier, ParameterList, ScopeKind, Specifiers, kinds};

#[derive(Default)]
pub struct Declarator {
    pub name: Option<Identifier>,
    /// From the name outwards, as one reads it aloud: `*a[3]` is an array of pointers.
    pub derivations: SmallVec<[Derivation; 2]>,
    pub attributes: Attributes,
    pub span: Span,
    /// In C++, the whole name, of which `name` is there only if it is an identifier.
    pub written_name: Option<Box<WrittenName>>,
    /// The `...` of a parameter pack.
    pub ellipsis: Option<Span>,
    /// Its first derivation makes a function that is declared, and not only the type of one.
    pub declares_function: bool,
}

pub enum Derivation {
    Pointer(Qualifiers, Span),
    Reference(ReferenceKind, Span),
    /// `C::*`
    MemberPointer(Type, Qualifiers, Span),
    Array(ArraySuffix),
    Function(Box<ParameterList>),
    /// The `aligned` attribute inside a declarator, where it concerns the type so far.
    Aligned(Align),
}

/// A type where it is written.
#[derive(Clone, Copy)]
pub struct TypeName {
    pub ty: Type,
    /// Evaluates the variable lengths in it.
    pub lengths: Option<ExprId>,
    pub span: Span,
}

impl TypeName {
    /// One with no lengths to evaluate.
    pub fn plain(ty: Type, span: Span) -> TypeName {
        TypeName { ty, lengths: None, span }
    }
}

impl Declarator {
    /// The parameters, if this declares a function.
    pub fn parameters(&self) -> Option<&ParameterList> {
        if let Some(Derivation::Function(parameters)) = self.derivations.first() { Some(parameters) } else { None }
    }

    /// Takes the attributes after a `*` or a `(`, once all that stands inside them has been read. Those about layout
    /// concern a type on the way to the declared one; the others pass on to the declaration.
    pub fn add_inner_attributes(&mut self, attributes: Attributes) {
        let mut passed_on = Attributes { packing: Packing::Natural, ..attributes };
        if !self.derivations.is_empty() {
            self.derivations.extend(passed_on.align.take().map(Derivation::Aligned));
        }
        self.attributes = self.attributes.and(passed_on);
    }

    /// In `new T[n]`, the first length is no part of the type ([expr.new]).
    pub fn take_outermost_length(&mut self) -> Option<ExprId> {
        let Derivation::Array(ArraySuffix { length: crate::WrittenLength::Given(length), .. }) =
            *self.derivations.first()?
        else {
            return None;
        };
        self.derivations.remove(0);
        Some(length)
    }

    /// The name, or where it would be.
    pub(crate) fn name_span(&self) -> Span {
        self.name.map_or(self.span, |name| name.span)
    }
}

/// What a declarator declares, where that changes the rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Ordinary,
    Parameter,
    Member,
    FunctionDefinition,
}

impl Checker<'_> {
    pub fn type_name(&mut self, mut specifiers: Specifiers, declarator: &Declarator) -> TypeName {
        if self.is_cxx() {
            return self.cxx_type_name(&specifiers, declarator);
        }
        let said = specifiers.said;
        let storage = said.storage.map(|(_, span)| span);
        match storage.or(said.constexpr).or(said.thread_local) {
            Some(span) if self.has(Standard::C23) => self.refuse(span, "a storage class in a compound literal"),
            span => self.forbid(&[span, said.inline, said.noreturn], "a type name"),
        }
        let derived = self.derive(&mut specifiers, declarator, Role::Ordinary);
        let span = specifiers.span.to(declarator.span);
        let ty = specifiers
            .attributes
            .and(declarator.attributes)
            .align
            .map_or(derived.ty, |align| self.aligned(derived.ty, align, span));
        TypeName { ty, span, ..derived }
    }

    /// Only a typedef can carry an alignment, so a type name that asks for one gets a typedef that is spelled like it.
    pub(super) fn aligned(&mut self, ty: Type, align: Align, span: Span) -> Type {
        let spelling =
            format!("{} __attribute__((aligned({})))", self.tree.type_name(ty, &self.unit.names), align.bytes());
        let typedef = self.tree.typedefs.push(Typedef {
            name: self.unit.names.intern(&spelling),
            ty,
            span,
            align: Some(align),
            owner: self.scopes.owner(),
        });
        self.tree.types.named(ty, typedef)
    }

    /// `typeof(expression)`, which evaluates its operand only if the type is variably modified.
    pub fn type_of_expression(&mut self, operand: ExprId, span: Span) -> TypeName {
        if self.tree.bit_field(operand).is_some() {
            self.report(kinds::BAD_OPERAND.at(span, "`typeof` cannot be applied to a bit-field"));
        }
        let ty = self.type_of(operand);
        let is_evaluated = self.tree.is_variably_modified(ty) && self.scopes.kind() != ScopeKind::File;
        TypeName { ty, lengths: is_evaluated.then(|| self.for_effects(operand)), span }
    }

    /// `typeof_unqual`
    pub fn without_qualifiers(&mut self, operand: TypeName) -> TypeName {
        TypeName { ty: self.tree.types.requalify(operand.ty, Qualifiers::empty()), ..operand }
    }

    /// `_Atomic(type-name)` (C17 6.7.2.4)
    pub fn atomic_type(&mut self, operand: TypeName) -> TypeName {
        if !operand.ty.qualifiers().is_empty() {
            self.report(kinds::BAD_SPECIFIER.at(operand.span, "the type in `_Atomic(...)` cannot be qualified"));
        }
        TypeName { ty: self.qualified(operand.ty, Qualifiers::ATOMIC, operand.span), ..operand }
    }

    /// Applies the derivations to the specifiers' type, outermost first.
    pub(crate) fn derive(&mut self, specifiers: &mut Specifiers, declarator: &Declarator, role: Role) -> TypeName {
        let span = declarator.name_span();
        let mut result = TypeName { ty: self.base_of(specifiers, span), lengths: specifiers.lengths.take(), span };
        let mut mode = declarator.attributes.mode.or(specifiers.attributes.mode);
        result.ty = self.with_vector_size(result.ty, &mut mode, specifiers, declarator);
        let is_static = matches!(specifiers.storage(), Some(StorageClass::Static | StorageClass::Extern));
        let needs_fixed = is_static || role == Role::Member || self.scopes.kind() == ScopeKind::File;
        let folding = if needs_fixed { Folding::WhateverIsKnown } else { Folding::OnlyConstants };
        for (index, derivation) in declarator.derivations.iter().enumerate().rev() {
            let role = if index == 0 { role } else { Role::Ordinary };
            result.ty = match derivation {
                &Derivation::Pointer(qualifiers, span) => {
                    let pointer = self.tree.types.pointer(result.ty);
                    self.qualified(pointer, qualifiers, span)
                }
                Derivation::Array(suffix) => {
                    self.check_array_suffix(suffix, role);
                    let length = self.array_length(suffix, folding, &mut result.lengths);
                    length.map_or(Type::ERROR, |length| self.array_of(result.ty, length, suffix.span))
                }
                Derivation::Function(parameters) => self.function_returning(result.ty, parameters, role),
                &Derivation::Aligned(align) => self.aligned(result.ty, align, span),
                Derivation::Reference(..) | Derivation::MemberPointer(..) => unreachable!("C has no such declarators"),
            };
        }
        if let Some(mode) = mode {
            result.ty = self.with_mode(result.ty, mode);
        }
        TypeName { ty: self.within_extent_limits(result.ty, span), ..result }
    }

    /// With `vector_size`, a mode is that of the elements, and is used up.
    #[inline]
    pub(super) fn with_vector_size(
        &mut self,
        ty: Type,
        mode: &mut Option<Identifier>,
        specifiers: &Specifiers,
        declarator: &Declarator,
    ) -> Type {
        let Some(bytes) = declarator.attributes.vector_size.or(specifiers.attributes.vector_size) else { return ty };
        match self.settled(bytes).filter(|_| !self.tree.is_dependent(ty)) {
            Some(bytes) => {
                let element = mode.take().map_or(ty, |mode| self.with_mode(ty, mode));
                self.vector_type(element, bytes)
            }
            None => self.fail_type(
                self.missing_extension(declarator.span, "a vector type that depends on a template parameter"),
            ),
        }
    }

    pub(crate) fn within_extent_limits(&mut self, ty: Type, span: Span) -> Type {
        let extent = self.tree.types.extent(ty);
        let message = if extent.depth as usize > limits::NESTING {
            format!("this type is nested too deeply: the limit is {} levels", limits::NESTING)
        } else if extent.parts > limits::TYPE_PARTS {
            format!("this type has too many parts: the limit is {}", limits::TYPE_PARTS)
        } else {
            return ty;
        };
        self.fail_type(kinds::TYPE_LIMIT.at(span, message))
    }

    fn base_of(&mut self, specifiers: &Specifiers, span: Span) -> Type {
        let missing = "no type is given for this";
        match specifiers.source {
            TypeSource::Written => {}
            TypeSource::Implicit if !self.predates(Standard::C23) => {
                return self.fail_type(kinds::BAD_SPECIFIER.at(span, missing));
            }
            TypeSource::Implicit if self.has(Standard::C99) => {
                self.report(kinds::IMPLICIT_INT.at(span, format!("{missing}, so it is taken to be `int`")));
            }
            TypeSource::Implicit => {}
            TypeSource::Inferred => {
                let message =
                    "a type can be inferred only for a plain variable with an initializer, as in `auto n = 1;`";
                return self.fail_type(kinds::BAD_SPECIFIER.at(span, message));
            }
        }
        specifiers.ty
    }

    /// C17 6.7.6.3p1
    fn function_returning(&mut self, result: Type, parameters: &ParameterList, role: Role) -> Type {
        if role != Role::FunctionDefinition && parameters.is_old_style() {
            let message = "only a function's definition can list parameters without their types";
            self.report(kinds::NAMES_WITHOUT_TYPES.at(parameters.span, message));
        }
        let result = match self.tree.kind(result) {
            TypeKind::Array(..) | TypeKind::Function(_) => {
                let returned = kinds::BAD_DECLARATOR
                    .at(parameters.span, format!("a function cannot return {}", self.quoted(result)));
                self.fail_type(returned.help("return a pointer to it"))
            }
            _ => self.as_passed(result),
        };
        self.tree.types.function(result, &parameters.types, parameters.prototype)
    }

    /// A parameter's or a result's type as it counts in a function's type (C17 6.7.6.3p5, p15).
    pub(crate) fn as_passed(&mut self, ty: Type) -> Type {
        self.tree.types.requalify(ty, ty.qualifiers() & Qualifiers::ATOMIC)
    }

    /// Evaluates the variable lengths in a declaration, where it stands in its block.
    pub(crate) fn evaluate_lengths(&mut self, lengths: Option<ExprId>) {
        if let Some(lengths) = lengths.filter(|_| self.function.is_some()) {
            let statement = self.expression_statement(lengths, self.span_of(lengths));
            self.append(statement);
        }
    }
}
