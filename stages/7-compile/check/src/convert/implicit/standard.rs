//! Standard conversion sequences ([conv], [over.ics.scs]).

use rcc_source::Span;
use rcc_tree::*;

use super::Operand;
use crate::Checker;

/// The better is the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    ExactMatch,
    Promotion,
    Conversion,
    /// To GNU's `_Complex` from a real type. As in GCC it comes last, which `std::complex` relies on.
    ToComplex,
}

/// The one conversion in a sequence that changes the value. Reading an lvalue and decaying never count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Identity,
    /// A string literal to `char *`, which C++11 forbade and GCC still takes.
    WritableString,
    Promotion,
    /// An enumeration to its fixed underlying type.
    ToUnderlying,
    Arithmetic,
    ToComplex,
    PointerToBool,
    Null,
    ToVoidPointer,
    /// Of a class, or of a pointer to one.
    ToBase,
    /// A pointer to a member of a base, to one to a member of a derived class.
    ToDerivedMember,
}

/// How a reference gets its object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Binding {
    /// `None` for the object of a member function that has neither `&` nor `&&`.
    pub reference: Option<ReferenceKind>,
    /// That of what it is bound to.
    pub category: Category,
    /// It does not need a converted copy.
    pub is_direct: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Standard {
    pub step: Step,
    /// It ends by adding qualifiers under a pointer, or by dropping `noexcept`.
    pub adjusts: bool,
    /// After any decay.
    pub from: Type,
    /// For a reference, what it refers to.
    pub to: Type,
    pub binding: Option<Binding>,
}

impl Standard {
    pub fn new(step: Step, from: Type, to: Type) -> Standard {
        Standard { step, adjusts: step == Step::WritableString, from, to, binding: None }
    }

    pub fn rank(&self) -> Rank {
        match self.step {
            Step::Identity | Step::WritableString => Rank::ExactMatch,
            Step::Promotion | Step::ToUnderlying => Rank::Promotion,
            Step::ToComplex => Rank::ToComplex,
            _ => Rank::Conversion,
        }
    }
}

/// Whether `to` has each `const` and `volatile` that `from` has.
pub(crate) fn keeps_qualifiers(from: Type, to: Type) -> bool {
    to.qualifiers().contains(from.qualifiers() - Qualifiers::RESTRICT)
}

impl Checker<'_> {
    /// Between types that are neither classes nor references.
    pub(super) fn standard_sequence(&mut self, operand: Operand, to: Type) -> Option<Standard> {
        let from = match self.tree.kind(operand.ty) {
            TypeKind::Array(element, _) => self.tree.types.pointer(element),
            TypeKind::Function(_) => self.tree.types.pointer(operand.ty),
            _ => operand.ty,
        };
        let step = match (self.tree.kind(from), self.tree.kind(to)) {
            _ if self.tree.types.are_alike(from, to) => Step::Identity,
            (TypeKind::Enum(id), _) if self.tree[id].is_scoped => return None,
            (
                TypeKind::Integer(_) | TypeKind::Enum(_) | TypeKind::Float(_),
                TypeKind::Integer(_) | TypeKind::Float(_) | TypeKind::Complex(_),
            )
            | (TypeKind::Complex(_), TypeKind::Complex(_) | TypeKind::Integer(IntegerKind::Bool)) => {
                self.arithmetic_step(operand, to)
            }
            (TypeKind::Pointer(_) | TypeKind::MemberPointer { .. }, TypeKind::Integer(IntegerKind::Bool)) => {
                Step::PointerToBool
            }
            (TypeKind::NullPointer, TypeKind::Pointer(_) | TypeKind::MemberPointer { .. }) => Step::Null,
            (TypeKind::Integer(_), TypeKind::Pointer(_) | TypeKind::MemberPointer { .. } | TypeKind::NullPointer) => {
                operand.expr.filter(|&expr| self.is_null_pointer_constant(expr)).map(|_| Step::Null)?
            }
            (TypeKind::Pointer(pointee), TypeKind::Pointer(wanted)) => {
                let (step, adjusts) = self.pointer_step(operand, pointee, wanted)?;
                return Some(Standard { adjusts, ..Standard::new(step, from, to) });
            }
            (TypeKind::MemberPointer { class, member }, TypeKind::MemberPointer { class: derived, member: wanted }) => {
                let class = self.tree.record_of(class)?;
                if !self.is_adjustable(member, wanted) || !self.is_kind_of(derived, class, operand.span) {
                    return None;
                }
                let step =
                    if self.tree.record_of(derived) == Some(class) { Step::Identity } else { Step::ToDerivedMember };
                return Some(Standard {
                    adjusts: !self.tree.are_same(member, wanted),
                    ..Standard::new(step, from, to)
                });
            }
            _ => return None,
        };
        Some(Standard::new(step, from, to))
    }

    /// [conv.prom], [conv.fpprom]. Any other change of a number's type is a conversion.
    fn arithmetic_step(&self, from: Operand, to: Type) -> Step {
        let tree = &self.tree;
        let promoted = match (tree.kind(from.ty), tree.kind(to)) {
            (TypeKind::Enum(id), TypeKind::Integer(kind)) if tree[id].has_fixed_base && tree[id].base == kind => {
                return Step::ToUnderlying;
            }
            (kind, TypeKind::Complex(_)) if !matches!(kind, TypeKind::Complex(_)) => return Step::ToComplex,
            (TypeKind::Float(FloatKind::Float), _) => Type::DOUBLE,
            (TypeKind::Integer(_), _) if let Some(expr) = from.expr => self.promoted_type_of(expr),
            _ => self.promoted_type(from.ty),
        };
        if tree.types.are_alike(promoted, to) { Step::Promotion } else { Step::Arithmetic }
    }

    /// [conv.ptr], by what the two point to. It also says whether qualifiers are added.
    fn pointer_step(&mut self, operand: Operand, from: Type, to: Type) -> Option<(Step, bool)> {
        if let Some(step) = self.referent_step(from, to, operand.span) {
            let is_plain = step == Step::ToBase && from.qualifiers() == to.qualifiers();
            return Some((step, !is_plain));
        }
        if self.tree.is_void(to) && self.tree.signature(from).is_none() && keeps_qualifiers(from, to) {
            return Some((Step::ToVoidPointer, from.qualifiers() != to.qualifiers()));
        }
        let is_literal = operand.expr.is_some_and(|expr| matches!(self.tree[expr].kind, ExprKind::String(_)));
        (is_literal && self.tree.types.are_alike(from, to)).then_some((Step::WritableString, true))
    }

    /// How a pointer or a reference to `to` can designate an object of type `from`: as it is, or as its base.
    pub(super) fn referent_step(&mut self, from: Type, to: Type, span: Span) -> Option<Step> {
        match (self.tree.record_of(from), self.tree.record_of(to)) {
            (Some(class), Some(base)) if class != base => {
                (keeps_qualifiers(from, to) && self.has_base(class, base, span)).then_some(Step::ToBase)
            }
            _ => self.is_adjustable(from, to).then_some(Step::Identity),
        }
    }

    /// [conv.qual], [conv.fctptr]: whether a pointer to `from` becomes one to `to` by only promising less.
    pub(crate) fn is_adjustable(&self, mut from: Type, mut to: Type) -> bool {
        let tree = &self.tree;
        if let (Some(function), Some(wanted)) = (tree.signature(from), tree.signature(to)) {
            return self.differ_only_in_noexcept(function, wanted)
                && (function.suffix.throws == Throws::Never || wanted.suffix.throws != Throws::Never);
        }
        // Through a level that is not `const`, an `int **` could be made to point to a `const int`.
        let mut is_guarded = true;
        loop {
            if !keeps_qualifiers(from, to) || (!is_guarded && !keeps_qualifiers(to, from)) {
                return false;
            }
            if tree.types.are_alike(from, to) {
                return true;
            }
            is_guarded &= to.is(Qualifiers::CONST) || tree.is_array(to);
            let Some(inner) = self.similar_parts(from, to) else { return false };
            (from, to) = inner;
        }
    }

    /// What is inside two pointers, two pointers to members of one class, or two arrays of one length.
    fn similar_parts(&self, a: Type, b: Type) -> Option<(Type, Type)> {
        match (self.tree.kind(a), self.tree.kind(b)) {
            (TypeKind::Pointer(a), TypeKind::Pointer(b)) => Some((a, b)),
            (TypeKind::Array(a, length), TypeKind::Array(b, other)) if length == other => Some((a, b)),
            (TypeKind::MemberPointer { class, member: a }, TypeKind::MemberPointer { class: other, member: b }) => {
                self.tree.types.are_alike(class, other).then_some((a, b))
            }
            _ => None,
        }
    }

    pub(crate) fn differ_only_in_noexcept(&self, a: Signature, b: Signature) -> bool {
        let tree = &self.tree;
        (a.prototype, a.suffix.qualifiers, a.suffix.reference) == (b.prototype, b.suffix.qualifiers, b.suffix.reference)
            && tree.are_same(a.result, b.result)
            && self.are_same_types(tree.types.parameters(a), tree.types.parameters(b))
    }

    pub(crate) fn are_same_types(&self, a: &[Type], b: &[Type]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.tree.are_same(a, b))
    }
}
