//! Array declarators (C17 6.7.6.2).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{ArrayLength, Cause, ExprId, Layout, Qualifiers, Type};

use super::declarator::Role;
use crate::{Checker, ScopeKind, kinds};

#[derive(Clone, Copy)]
pub struct ArraySuffix {
    pub length: WrittenLength,
    /// These two describe the pointer that a parameter becomes.
    pub qualifiers: Qualifiers,
    pub is_static: bool,
    pub span: Span,
}

#[derive(Clone, Copy)]
pub enum WrittenLength {
    Missing,
    /// `[*]`
    Star,
    Given(ExprId),
}

/// Which lengths make an array of fixed size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Folding {
    OnlyConstants,
    /// Where a variable length cannot be, GNU C takes any that it can compute.
    WhateverIsKnown,
}

impl Checker<'_> {
    /// C17 6.7.6.2p1
    pub(super) fn check_array_suffix(&mut self, suffix: &ArraySuffix, role: Role) {
        if role != Role::Parameter && (suffix.is_static || !suffix.qualifiers.is_empty()) {
            let message = "only a parameter's first `[]` can hold `static` or a qualifier";
            self.report(kinds::BAD_ARRAY.at(suffix.span, message));
        }
    }

    /// A length that is no constant is assigned to a variable of its own, at the end of `lengths`.
    pub(super) fn array_length(
        &mut self,
        suffix: &ArraySuffix,
        folding: Folding,
        lengths: &mut Option<ExprId>,
    ) -> Option<ArrayLength> {
        let span = suffix.span;
        let length = match suffix.length {
            WrittenLength::Missing => return Some(ArrayLength::Unknown),
            WrittenLength::Star if self.scopes.kind() == ScopeKind::Prototype => return Some(ArrayLength::Unspecified),
            WrittenLength::Star => {
                self.report(kinds::BAD_ARRAY.at(span, "`[*]` can stand only in a prototype"));
                return None;
            }
            WrittenLength::Given(length) => self.integer_operand(length, "an array's length")?,
        };
        let is_constant = rcc_evaluate::is_integer_constant_expression(&self.tree, length);
        match (is_constant || folding == Folding::WhateverIsKnown).then(|| rcc_evaluate::integer(&self.tree, length)) {
            Some(Ok(value)) => {
                if !is_constant {
                    let message = "this length is not an integer constant expression, but its value is used as one";
                    self.report(kinds::FOLDED_LENGTH.at(span, message));
                }
                self.check_overflow(length);
                return self.fixed_length(value, span);
            }
            Some(Err(why))
                if self.scopes.kind() == ScopeKind::File
                    || matches!(why.reason, rcc_evaluate::Reason::AlreadyReported) =>
            {
                self.not_constant(why, span, "the length of an array outside a function");
                return None;
            }
            _ => {}
        }
        self.since(Standard::C99, span, "a variable length array");
        let length = self.convert(length, Type::SIZE, Cause::Index);
        let (variable, assignment) = self.save(length);
        *lengths = Some(self.after(*lengths, assignment));
        Some(ArrayLength::Variable(variable))
    }

    pub(super) fn fixed_length(&mut self, length: i128, span: Span) -> Option<ArrayLength> {
        match length {
            ..0 => {
                self.report(
                    kinds::BAD_ARRAY.at(span, format!("an array's length cannot be negative, but this is {length}")),
                );
                return None;
            }
            0 => self.extension(span, "an array of length zero"),
            _ => {}
        }
        Some(ArrayLength::Fixed(u64::try_from(length).unwrap_or(u64::MAX)))
    }

    pub fn array_of(&mut self, element: Type, length: ArrayLength, span: Span) -> Type {
        if self.is_cxx() {
            return self.cxx_array_of(element, length, span);
        }
        if self.tree.is_error(element) || !self.require_complete(element, span, "an element of this array") {
            return Type::ERROR;
        }
        if self.has_flexible_member(element) {
            self.extension(span, "an array of structures that end in a flexible array member");
        }
        if !self.tree.size(element).is_multiple_of(self.tree.align(element).bytes()) {
            let message = "an element's size must be a multiple of its alignment, so that all elements are aligned";
            return self.fail_type(kinds::BAD_ARRAY.at(span, message));
        }
        let array = self.tree.types.array(element, length);
        self.within_size_limit(array, span)
    }

    pub(crate) fn within_size_limit(&mut self, ty: Type, span: Span) -> Type {
        if self.tree.size(ty) <= Layout::LARGEST_SIZE {
            return ty;
        }
        self.fail_type(
            kinds::TOO_LARGE.at(span, format!("this type is too large: the limit is {} bytes", Layout::LARGEST_SIZE)),
        )
    }
}
