//! Deducing from a type ([temp.deduct.type]): the pattern P and the argument A are walked side by side.

use rcc_check::ArgumentList;
use rcc_tree::*;

use super::{Deduction, Mismatch, Outcome};

bitflags::bitflags! {
    /// How P may still differ from A once it is deduced ([temp.deduct.call], [temp.deduct.conv]).
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Leeway: u8 {
        const MORE_QUALIFIED = 1;
        const LESS_QUALIFIED = 1 << 1;
        /// What a pointer points to may be more qualified, at any depth.
        const POINTEE_MORE_QUALIFIED = 1 << 2;
        const POINTEE_LESS_QUALIFIED = 1 << 3;
        /// A may be derived from P, or point to a class that is derived from what P points to.
        const DERIVED = 1 << 4;
        const NOEXCEPT = 1 << 5;
    }
}

impl Leeway {
    pub const EXACT: Leeway = Leeway::empty();

    fn allows(self, p: Qualifiers, a: Qualifiers) -> bool {
        p == a
            || self.contains(Leeway::MORE_QUALIFIED) && p.contains(a)
            || self.contains(Leeway::LESS_QUALIFIED) && a.contains(p)
    }

    fn for_pointee(self) -> Leeway {
        let mut inner = self & (Leeway::POINTEE_MORE_QUALIFIED | Leeway::POINTEE_LESS_QUALIFIED | Leeway::NOEXCEPT);
        inner.set(Leeway::MORE_QUALIFIED, self.contains(Leeway::POINTEE_MORE_QUALIFIED));
        inner.set(Leeway::LESS_QUALIFIED, self.contains(Leeway::POINTEE_LESS_QUALIFIED));
        inner
    }
}

impl Deduction<'_, '_> {
    pub(super) fn types(&mut self, p: Type, a: Type, leeway: Leeway) -> Outcome {
        let (tree, mismatch) = (&self.checker.tree, Err(Mismatch::Shape(Argument::Type(p), Argument::Type(a))));
        match (tree.kind(p), tree.kind(a)) {
            _ if !tree.is_dependent(p) && tree.are_same(p, a) => Ok(()),
            (TypeKind::Parameter(position), _) if let Some(index) = self.index_of(position) => {
                if !a.qualifiers().contains(p.qualifiers()) && !leeway.contains(Leeway::MORE_QUALIFIED) {
                    return mismatch;
                }
                let value = self.checker.tree.types.requalify(a, a.qualifiers() - p.qualifiers());
                self.deduced(index, Argument::Type(value))
            }
            (TypeKind::Specialization(name, _), _) if self.is_alias(name) => {
                self.has_skipped = true;
                self.alias_meaning(p).map_or(Ok(()), |p| self.types(p, a, leeway))
            }
            _ if self.is_non_deduced(p) => self.skip(),
            (_, TypeKind::Specialization(name, _)) if self.is_alias(name) => {
                self.alias_meaning(a).map_or(mismatch, |a| self.types(p, a, leeway))
            }
            (TypeKind::Array(p, p_length), TypeKind::Array(a, a_length)) => {
                self.types(p, a, leeway - Leeway::DERIVED)?;
                self.lengths(p_length, a_length).unwrap_or(mismatch)
            }
            _ if !leeway.allows(p.qualifiers(), a.qualifiers()) => mismatch,
            (TypeKind::Pointer(p), TypeKind::Pointer(a)) => {
                let may_be_derived = matches!(tree.kind(p), TypeKind::Specialization(..));
                let derived = if may_be_derived { leeway & Leeway::DERIVED } else { Leeway::EXACT };
                self.types(p, a, leeway.for_pointee() | derived)
            }
            (TypeKind::Reference(p, p_kind), TypeKind::Reference(a, a_kind)) if p_kind == a_kind => {
                self.types(p, a, Leeway::EXACT)
            }
            (
                TypeKind::MemberPointer { class: p_class, member: p },
                TypeKind::MemberPointer { class: a_class, member: a },
            ) => {
                self.types(p_class, a_class, Leeway::EXACT)?;
                self.types(p, a, leeway.for_pointee())
            }
            (TypeKind::Function(p), TypeKind::Function(a)) => self.signatures(p, a, leeway).unwrap_or(mismatch),
            (TypeKind::Specialization(name, arguments), _) => {
                self.class_or_base(name, arguments, a, leeway).unwrap_or(mismatch)
            }
            _ if tree.types.are_alike(p, a) => Ok(()),
            _ => mismatch,
        }
    }

    fn is_non_deduced(&self, p: Type) -> bool {
        match self.checker.tree.kind(p) {
            TypeKind::Member(..) | TypeKind::Decltype(_) | TypeKind::Underlying(_) | TypeKind::Parameter(_) => true,
            TypeKind::Specialization(TemplateName::Member(..), _) | TypeKind::Placeholder(_) => true,
            TypeKind::Record(_) | TypeKind::Enum(_) => self.checker.tree.is_dependent(p),
            _ => false,
        }
    }

    /// Whether `p` has one of the parameters anywhere but in a non-deduced context.
    pub(super) fn can_deduce(&mut self, p: Argument) -> bool {
        let tree = &self.checker.tree;
        let value = |term: Term| Argument::Expression(term);
        let parts: ArgumentList = match tree.expanded_pattern(p).unwrap_or(p) {
            Argument::Expression(term) => return tree.parameter_named(term.written).is_some(),
            Argument::Template(name) => return matches!(name, TemplateName::Parameter(_)),
            Argument::Type(ty) if tree.is_dependent(ty) => match tree.kind(ty) {
                TypeKind::Parameter(position) => return self.index_of(position).is_some(),
                TypeKind::Specialization(name, _) if self.is_alias(name) => {
                    self.alias_meaning(ty).map(Argument::Type).into_iter().collect()
                }
                _ if self.is_non_deduced(ty) => return false,
                TypeKind::Specialization(name, arguments) => {
                    tree.flattened(arguments).chain([Argument::Template(name)]).collect()
                }
                TypeKind::Array(element, ArrayLength::Dependent(length)) => {
                    ArgumentList::from_slice(&[Argument::Type(element), value(length)])
                }
                TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                    return self.can_deduce(Argument::Type(inner));
                }
                TypeKind::MemberPointer { class, member } => [class, member].map(Argument::Type).into_iter().collect(),
                TypeKind::Function(signature) => {
                    let throws =
                        if let Throws::Dependent(term) = signature.suffix.throws { Some(value(term)) } else { None };
                    tree.types
                        .parameters(signature)
                        .iter()
                        .chain([&signature.result])
                        .map(|&ty| Argument::Type(ty))
                        .chain(throws)
                        .collect()
                }
                _ => return false,
            },
            _ => return false,
        };
        parts.into_iter().any(|part| self.can_deduce(part))
    }

    fn is_alias(&self, name: TemplateName) -> bool {
        let TemplateName::Template(template) = name else { return false };
        matches!(self.checker.tree[template].pattern, Templated::Alias(_))
    }

    /// What an alias means that was kept for the sake of its arguments, like `void_t<...>`.
    pub(super) fn alias_meaning(&mut self, ty: Type) -> Option<Type> {
        let TypeKind::Specialization(TemplateName::Template(alias), arguments) = self.checker.tree.kind(ty) else {
            return None;
        };
        let tree = &self.checker.tree;
        let is_matched = tree[arguments].len() == tree[alias].parameters.len()
            && !tree[arguments].iter().any(|&it| tree.is_expansion(it));
        (is_matched && self.checker.templates.details[alias].drops_arguments).then_some(())?;
        let span = self.span;
        let meaning = self.checker.trial(|checker| checker.alias_meaning(alias, arguments, span)).ok()??;
        Some(self.checker.tree.types.qualify(meaning, ty.qualifiers()))
    }

    /// `None` if the two have nothing in common.
    pub(super) fn lengths(&mut self, p: ArrayLength, a: ArrayLength) -> Option<Outcome> {
        let ArrayLength::Dependent(p) = p else { return (p == a).then_some(Ok(())) };
        Some(match a {
            ArrayLength::Fixed(length) => self.number(p, Type::SIZE, length.into()),
            ArrayLength::Dependent(a) => self.value(p, Argument::Expression(a), None),
            _ => return None,
        })
    }

    fn signatures(&mut self, p: Signature, a: Signature, leeway: Leeway) -> Option<Outcome> {
        let shape = |it: Signature| (it.prototype, it.suffix.qualifiers, it.suffix.reference);
        (shape(p) == shape(a)).then_some(())?;
        let throws = match (p.suffix.throws, a.suffix.throws) {
            (Throws::Dependent(p), Throws::Dependent(a)) => self.value(p, Argument::Expression(a), None),
            (Throws::Dependent(p), a) => self.number(p, Type::BOOL, (a == Throws::Never).into()),
            (p, a) => (p == a || leeway.contains(Leeway::NOEXCEPT)).then_some(Ok(()))?,
        };
        let parameters = |it| -> ArgumentList {
            self.checker.tree.types.parameters(it).iter().map(|&ty| Argument::Type(ty)).collect()
        };
        let (ps, arguments) = (parameters(p), parameters(a));
        Some(
            throws
                .and_then(|()| self.types(p.result, a.result, Leeway::EXACT))
                .and_then(|()| self.lists(&ps, &arguments)),
        )
    }
}
