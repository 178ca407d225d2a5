//! C++'s implicit conversion sequences ([over.best.ics]).
//!
//! Finding a [`Sequence`] builds nothing and reports nothing, so that overload resolution can ask about every candidate.
//! Only the winner's are performed, and only then do access, deleted functions and bit-fields matter.

mod list;
mod mismatch;
mod perform;
mod rank;
mod reference;
mod standard;
mod user;

pub(crate) use rank::{Advantage, Preference};
use rcc_source::Span;
use rcc_tree::*;
pub(crate) use standard::{Binding, Rank, Standard, Step, keeps_qualifiers};
pub(crate) use user::ConversionFunctions;

use crate::{Checker, Selected};

/// What is converted. The result of a conversion function that is only being considered has no expression.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub ty: Type,
    pub category: Category,
    pub expr: Option<ExprId>,
    pub span: Span,
}

/// Which user-defined conversions a sequence may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Latitude {
    /// None, because the sequence is itself part of one ([over.best.ics]p4).
    Standard,
    Implicit,
    /// Also `explicit` conversion functions, as in direct-initialization.
    Explicit,
}

#[derive(Clone, Copy)]
pub(crate) enum Route {
    Standard,
    /// By a constructor or a conversion function.
    User(Selected),
    /// From a list, by aggregate initialization.
    Aggregate,
    /// By either of these. It ranks as any user-defined conversion, and is an error only if its candidate wins.
    Ambiguous([GlobalId; 2]),
    Ellipsis,
    /// The object of a static member function, which is neither better nor worse than anything.
    Indifferent,
}

/// What a list in braces becomes, where that decides between candidates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ListTarget {
    InitializerList,
    /// This array type.
    Array(Type),
}

#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    pub route: Route,
    /// The whole of a standard sequence, or what follows a user-defined conversion.
    pub standard: Standard,
    pub list: Option<ListTarget>,
}

impl Sequence {
    /// One that ends with a value of exactly the type `to`.
    pub fn by(route: Route, to: Type) -> Sequence {
        Sequence { route, standard: Standard::new(Step::Identity, to, to), list: None }
    }
}

impl From<Standard> for Sequence {
    fn from(standard: Standard) -> Sequence {
        Sequence { route: Route::Standard, standard, list: None }
    }
}

impl Checker<'_> {
    /// Whether there is an implicit conversion sequence. It reports nothing.
    pub fn is_convertible(&mut self, expr: ExprId, to: Type) -> bool {
        self.sequence(expr, to, Latitude::Implicit).is_some()
    }

    pub(crate) fn conversion_operand(&self, expr: ExprId) -> Operand {
        let Expr { ty, category, span, .. } = self.tree[expr];
        Operand { ty, category, expr: Some(expr), span }
    }

    /// What a call of a function that returns `result` gives.
    pub(crate) fn returned_operand(&self, result: Type, span: Span) -> Operand {
        let (ty, category) = match self.tree.kind(result) {
            TypeKind::Reference(ty, kind) => (ty, self.category_of_reference(ty, kind)),
            TypeKind::Function(_) => (result, Category::Lvalue),
            TypeKind::Record(_) | TypeKind::Array(..) => (result, Category::Rvalue),
            _ => (result.unqualified(), Category::Rvalue),
        };
        Operand { ty, category, expr: None, span }
    }

    /// How `expr` would initialize a parameter of type `to`.
    pub(crate) fn sequence(&mut self, expr: ExprId, to: Type, latitude: Latitude) -> Option<Sequence> {
        let mut operand = self.conversion_operand(expr);
        match self.tree[expr].kind {
            _ if operand.ty != Type::UNRESOLVED => {}
            ExprKind::Braces(elements) => return self.list_sequence(expr, elements, to, latitude),
            // A class's constructors each choose from the set for themselves.
            ExprKind::Overloads { .. } if self.tree.record_of(self.tree.without_reference(to)).is_some() => {}
            ExprKind::Overloads { .. } => operand = self.overload_operand(expr, to)?,
            _ => return None,
        }
        self.operand_sequence(operand, to, latitude)
    }

    pub(crate) fn operand_sequence(&mut self, from: Operand, to: Type, latitude: Latitude) -> Option<Sequence> {
        let step = match (self.tree.kind(from.ty), self.tree.kind(to)) {
            (TypeKind::Error, _) | (_, TypeKind::Error) => Step::Identity,
            (TypeKind::Void, _) | (_, TypeKind::Void) => return None,
            (_, TypeKind::Reference(referee, kind)) => return self.reference_sequence(from, referee, kind, latitude),
            // [over.best.ics]p6: whether the class can be copied does not count.
            (TypeKind::Record(class), TypeKind::Record(wanted)) if class == wanted => Step::Identity,
            (TypeKind::Record(class), TypeKind::Record(base)) if self.has_base(class, base, from.span) => Step::ToBase,
            (TypeKind::Record(_), _) | (_, TypeKind::Record(_)) => return self.user_sequence(from, to, latitude),
            _ => return self.standard_sequence(from, to).map(Sequence::from),
        };
        Some(Standard::new(step, from.ty, to).into())
    }

    /// Whether `class` is derived from `base`, for which it may have to be instantiated.
    pub(crate) fn has_base(&mut self, class: RecordId, base: RecordId, span: Span) -> bool {
        class != base && {
            self.complete(self.tree[class].ty, span);
            !self.tree[class].class.bases.is_empty() && self.tree.is_base_of(base, class)
        }
    }

    /// Whether `ty` is `class`, or is derived from it.
    pub(crate) fn is_kind_of(&mut self, ty: Type, class: RecordId, span: Span) -> bool {
        self.tree.record_of(ty).is_some_and(|own| own == class || self.has_base(own, class, span))
    }
}
