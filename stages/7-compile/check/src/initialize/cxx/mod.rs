//! C++'s initializers ([dcl.init]). Each gives a prvalue, which is the recipe for the object.

mod aggregate;
mod construct;
mod distribution;
mod lifetime;
mod list;
mod narrowing;
mod string;

use rcc_source::{List, Span};
use rcc_tree::*;
use smallvec::SmallVec;

use crate::convert::{Latitude, Purpose};
use crate::overload::Constructors;
use crate::{Checker, kinds};

/// Only direct-initialization may use what is `explicit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    Copy,
    Direct,
}

/// What is being initialized, and how.
#[derive(Clone, Copy)]
pub(crate) struct Destination {
    pub ty: Type,
    pub manner: Manner,
    pub purpose: Purpose,
    pub span: Span,
}

impl Destination {
    /// An element or a member, which is always copy-initialized.
    fn part(ty: Type, span: Span) -> Destination {
        Destination { ty, manner: Manner::Copy, purpose: Purpose::Initializer, span }
    }
}

impl Checker<'_> {
    /// [dcl.init]: the prvalue that initializes an object or a reference of type `ty`, which must be complete. An array
    /// of unknown length gets its length in the result's type. It does not check the object's own destructor.
    pub fn initialize(&mut self, ty: Type, initializer: Initializer, purpose: Purpose, span: Span) -> ExprId {
        let manner = if let Initializer::Copy(_) = initializer { Manner::Copy } else { Manner::Direct };
        let to = Destination { ty, manner, purpose, span };
        match initializer {
            _ if self.tree.is_error(ty) => self.error_node(span),
            Initializer::Default => self.default_initialize(to),
            Initializer::Copy(value) | Initializer::Direct(value) => match self.tree[value].kind {
                ExprKind::Parentheses(values) => self.initialize_in_parentheses(to, values),
                _ => self.initialize_from(to, value),
            },
        }
    }

    /// [dcl.init]p17, from one expression or one list.
    pub(crate) fn initialize_from(&mut self, to: Destination, source: ExprId) -> ExprId {
        let Expr { kind, ty: from, span, .. } = self.tree[source];
        if let ExprKind::Braces(elements) = kind {
            return self.list_initialize(to, source, elements);
        }
        match (self.tree.kind(from), self.tree.kind(to.ty)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => return self.error_node(span),
            (_, TypeKind::Array(..)) => return self.initialize_array_from(to, source),
            (_, TypeKind::Record(class)) if to.manner == Manner::Direct => {
                return self.construct(to, class, &[source], Constructors::All);
            }
            (TypeKind::NullPointer, TypeKind::Integer(IntegerKind::Bool)) if to.manner == Manner::Direct => {
                let value = self.value(source);
                return self.convert(value, Type::BOOL, Cause::Assignment);
            }
            (TypeKind::Unresolved, _)
                if let ExprKind::Overloads { name, .. } = kind
                    && self.tree[name].found.is_empty() =>
            {
                let function = self.resolved(source);
                return self.initialize_from(to, function);
            }
            _ => {}
        }
        let latitude = if to.manner == Manner::Direct { Latitude::Explicit } else { Latitude::Implicit };
        match self.sequence(source, to.ty, latitude) {
            Some(sequence) => self.perform(&sequence, source, to),
            None => self.no_conversion(source, to),
        }
    }

    fn initialize_in_parentheses(&mut self, to: Destination, values: List<ExprId>) -> ExprId {
        let values: SmallVec<[ExprId; 4]> = SmallVec::from_slice(&self.tree[values]);
        match (&values[..], self.tree.record_of(to.ty)) {
            ([], _) => self.value_initialize(to),
            (_, Some(class)) => self.construct(to, class, &values, Constructors::All),
            (&[only], None) if matches!(self.tree[only].kind, ExprKind::Braces(_)) => {
                let message = "only a class can take a list in braces inside parentheses";
                self.report(
                    kinds::PARENTHESIZED_LIST.at(self.span_of(only), message).help("leave out the parentheses"),
                );
                self.initialize_from(to, only)
            }
            (&[only], None) if !self.tree.is_array(to.ty) || self.is_string_for(to.ty, only) => {
                self.initialize_from(to, only)
            }
            _ if self.tree.is_array(to.ty) => self.array_needs_braces(to.span),
            _ => {
                let message =
                    format!("{} is not a class, so it takes one value and not {}", self.quoted(to.ty), values.len());
                self.fail(kinds::BAD_INITIALIZER.at(self.span_of(values[1]), message))
            }
        }
    }

    /// [dcl.init]p7
    fn default_initialize(&mut self, to: Destination) -> ExprId {
        let Destination { ty, span, .. } = to;
        let value = match self.tree.kind(ty) {
            TypeKind::Reference(..) => return self.unbound_reference(to),
            TypeKind::Record(class) => self.construct(to, class, &[], Constructors::All),
            TypeKind::Array(element, _) => {
                let each = self.default_initialize(Destination { ty: element, ..to });
                return self.repeated(ty, each, span);
            }
            _ => self.rvalue(ExprKind::Uninitialized, ty.unqualified(), span),
        };
        if ty.is(Qualifiers::CONST) && !self.is_faulty(value) && !self.is_const_default_constructible(ty) {
            let message = format!(
                "an object of type {} can never be given a value later, so it needs an initializer",
                self.quoted(ty)
            );
            return self.fail(kinds::BAD_INITIALIZER.at(span, message));
        }
        value
    }

    /// [dcl.init]p8
    fn value_initialize(&mut self, to: Destination) -> ExprId {
        let Destination { ty, span, .. } = to;
        match self.tree.kind(ty) {
            TypeKind::Reference(..) => self.unbound_reference(to),
            TypeKind::Record(class) => {
                let constructed = self.construct(to, class, &[], Constructors::All);
                self.zeroed_first(constructed)
            }
            TypeKind::Array(element, _) => {
                let each = self.value_initialize(Destination { ty: element, ..to });
                self.repeated(ty, each, span)
            }
            _ if self.tree.is_scalar(ty) => self.rvalue(ExprKind::Zero(None), ty.unqualified(), span),
            TypeKind::Vector(_) => self.rvalue(ExprKind::Aggregate(List::EMPTY), ty.unqualified(), span),
            TypeKind::Error => self.error_node(span),
            _ => {
                self.fail(kinds::BAD_INITIALIZER.at(span, format!("there are no objects of type {}", self.quoted(ty))))
            }
        }
    }

    fn unbound_reference(&mut self, to: Destination) -> ExprId {
        let message =
            format!("a reference of type {} must be initialized with something to refer to", self.quoted(to.ty));
        self.fail(kinds::BAD_INITIALIZER.at(to.span, message))
    }

    /// An array whose elements are all initialized with `each`.
    fn repeated(&mut self, array: Type, each: ExprId, span: Span) -> ExprId {
        let kind = self.tree[each].kind;
        match kind {
            ExprKind::Error => each,
            ExprKind::Uninitialized | ExprKind::Zero(None) => self.rvalue(kind, array, span),
            _ if !self.require_destructor(array, span) => self.error_node(span),
            _ => self.rvalue(ExprKind::Elements { parts: List::EMPTY, rest: Some(each) }, array, span),
        }
    }

    /// As `initialize`, for an array from `new` whose length is known only at run time.
    pub fn initialize_new_array(&mut self, element: Type, initializer: Initializer, span: Span) -> ExprId {
        let array = self.tree.types.array(element, ArrayLength::Unknown);
        if let Initializer::Direct(list) = initializer
            && let ExprKind::Braces(elements) = self.tree[list].kind
        {
            let elements = self.characters_of_string(array, elements).unwrap_or(elements);
            return self.initialize_open_array(array, elements, span);
        }
        let whole = self.initialize(array, initializer, Purpose::Initializer, span);
        match self.tree[whole].kind {
            kind @ (ExprKind::Uninitialized | ExprKind::Zero(None)) => {
                let rest = Some(self.rvalue(kind, element, span));
                self.rvalue(ExprKind::Elements { parts: List::EMPTY, rest }, array, span)
            }
            ExprKind::Elements { .. } | ExprKind::Error => whole,
            _ => self.array_needs_braces(span),
        }
    }

    /// As `initialize`, but an array is copied element by element from the glvalue `source`, as a capture, a structured
    /// binding or a defaulted constructor does.
    pub fn initialize_copy(&mut self, ty: Type, source: ExprId, span: Span) -> ExprId {
        let Expr { ty: from, category, .. } = self.tree[source];
        let (TypeKind::Array(wanted, _), TypeKind::Array(given, _)) = (self.tree.kind(ty), self.tree.kind(from)) else {
            return self.initialize_from(Destination { manner: Manner::Direct, ..Destination::part(ty, span) }, source);
        };
        let each = self.tree.expressions.push(Expr { kind: ExprKind::SourceElement, ty: given, category, span });
        let element = self.initialize_copy(wanted, each, span);
        if self.is_faulty(element) || !self.require_destructor(wanted, span) {
            return self.error_node(span);
        }
        self.rvalue(ExprKind::CopyElements { source, element }, ty, span)
    }
}
