//! Conversion as if by assignment (C17 6.5.16.1), which also governs initializers, arguments and `return`.

use rcc_diagnostics::Kind;
use rcc_dialect::Standard;
use rcc_source::Name;
use rcc_tree::{Cause, ExprId, Initializer, IntegerKind, Qualifiers, Type, TypeKind};

use crate::{Checker, kinds};

/// Where a value is going, for messages.
#[derive(Clone, Copy)]
pub enum Purpose {
    Assignment,
    Initializer,
    Return,
    Condition,
    Argument { index: usize, function: Option<Name> },
}

/// Why a value does not quite fit a type.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Misfit {
    Incompatible,
    IntegerToPointer,
    PointerToInteger,
    OtherPointee,
    OtherSign,
    LostQualifier(Qualifiers),
    FunctionAndVoid,
    ArrayQualifiers,
}

impl Checker<'_> {
    /// The value of `expr`, converted to be stored in an object of type `to`.
    pub(crate) fn assigned(&mut self, expr: ExprId, to: Type, purpose: Purpose) -> ExprId {
        if self.is_cxx() {
            return self.initialize(to, Initializer::Copy(expr), purpose, self.span_of(expr));
        }
        let value = self.value(expr);
        if self.tree.types.are_alike(self.type_of(value), to) {
            return value;
        }
        if self.tree.is_error(to) {
            return self.error_node(self.span_of(value));
        }
        if let Some(misfit) = self.misfit(value, to) {
            self.report_misfit(misfit, value, to, purpose);
            if misfit == Misfit::Incompatible {
                return self.error_node(self.span_of(value));
            }
        }
        self.convert(value, to, Cause::Assignment)
    }

    /// C17 6.5.16.1p1
    pub(crate) fn misfit(&self, value: ExprId, to: Type) -> Option<Misfit> {
        let from = self.type_of(value);
        match (self.tree.kind(from), self.tree.kind(to)) {
            (TypeKind::Error, _) => None,
            _ if self.tree.is_arithmetic(from) && self.tree.is_arithmetic(to) => None,
            (TypeKind::Pointer(_) | TypeKind::NullPointer, TypeKind::Integer(IntegerKind::Bool)) => None,
            (TypeKind::Pointer(from), TypeKind::Pointer(to)) => {
                self.pointee_misfit(from, to).filter(|_| !self.is_null_pointer_constant(value))
            }
            (TypeKind::NullPointer, TypeKind::Pointer(_)) => None,
            _ if self.are_like_vectors(from, to) => None,
            (_, TypeKind::Pointer(_) | TypeKind::NullPointer) if self.is_null_pointer_constant(value) => None,
            (TypeKind::Integer(_) | TypeKind::Enum(_), TypeKind::Pointer(_)) => Some(Misfit::IntegerToPointer),
            (TypeKind::Pointer(_), TypeKind::Integer(_)) => Some(Misfit::PointerToInteger),
            _ => (!self.tree.types.are_alike(from, to)).then_some(Misfit::Incompatible),
        }
    }

    fn pointee_misfit(&self, from: Type, to: Type) -> Option<Misfit> {
        let lost = from.qualifiers() - to.qualifiers() - Qualifiers::ATOMIC;
        let lost = (!lost.is_empty()).then_some(Misfit::LostQualifier(lost));
        if self.tree.is_void(from) || self.tree.is_void(to) {
            let has_function = self.tree.signature(from).or(self.tree.signature(to)).is_some();
            return if has_function { Some(Misfit::FunctionAndVoid) } else { lost };
        }
        if self.are_compatible_unqualified(from, to) {
            let differs =
                self.tree.is_array(from) && from.qualifiers() != to.qualifiers() && self.predates(Standard::C23);
            return lost.or(differs.then_some(Misfit::ArrayQualifiers));
        }
        let unsigned = |ty: Type| self.tree.integer_kind(ty).map(|kind| (kind.unsigned(), ty.is(Qualifiers::ATOMIC)));
        let differ_in_sign = unsigned(from).is_some() && unsigned(from) == unsigned(to);
        if differ_in_sign { lost.or(Some(Misfit::OtherSign)) } else { Some(Misfit::OtherPointee) }
    }

    #[cold]
    fn report_misfit(&mut self, misfit: Misfit, value: ExprId, to: Type, purpose: Purpose) {
        let (from, span) = (self.type_of(value), self.span_of(value));
        let (kind, complaint): (&'static Kind, _) = match misfit {
            Misfit::FunctionAndVoid => return self.extension(span, "a function pointer to mix with `void *`"),
            Misfit::ArrayQualifiers => return self.extension(span, "pointers to differently qualified arrays to mix"),
            Misfit::Incompatible => (kinds::INCOMPATIBLE_TYPES, String::new()),
            Misfit::IntegerToPointer => (kinds::INTEGER_CONVERSION, ", which is an integer and not a pointer".into()),
            Misfit::PointerToInteger => (kinds::INTEGER_CONVERSION, ", which is a pointer and not an integer".into()),
            Misfit::OtherPointee => (kinds::INCOMPATIBLE_POINTERS, ", which points to another type".into()),
            Misfit::OtherSign => (kinds::POINTER_SIGN, ", which points to a type of another sign".into()),
            Misfit::LostQualifier(lost) => {
                let lost: Vec<_> = lost.iter_names().map(|(name, _)| name.to_lowercase()).collect();
                (kinds::DISCARDED_QUALIFIERS, format!(", whose `{}` would be lost", lost.join(" ")))
            }
        };
        if !self.unit.diagnostics.is_enabled(kind) {
            return;
        }
        let destination = self.destination(purpose);
        let (needed, given) = (self.quoted(to.unqualified()), self.quoted(from));
        let diagnostic = kind.at(span, format!("{destination} needs {needed}, but is given {given}{complaint}"));
        let cure = self.cure_for_conversion(from, to);
        let points_to = |pointer, ty| self.tree.pointee(pointer).is_some_and(|it| self.tree.types.are_alike(it, ty));
        self.report(match (points_to(to, from), points_to(from, to)) {
            (true, _) if self.is_read_from_an_object(value) => diagnostic.help("take its address with `&`"),
            (_, true) if self.string_text(value).is_some() => {
                diagnostic.help("one character is written in single quotes, and a string is held by a `char *`")
            }
            (_, true) => diagnostic.help("read what it points to with `*`"),
            _ => diagnostic.help_if_any(cure),
        });
    }

    /// As the subject of a sentence.
    pub(super) fn destination(&self, purpose: Purpose) -> String {
        match purpose {
            Purpose::Assignment => "the assignment".to_owned(),
            Purpose::Initializer => "the initializer".to_owned(),
            Purpose::Condition => "a condition".to_owned(),
            Purpose::Return => "`return`".to_owned(),
            Purpose::Argument { index, function: None } => format!("argument {}", index + 1),
            Purpose::Argument { index, function: Some(name) } => {
                format!("argument {} of `{}`", index + 1, self.text(name))
            }
        }
    }

    fn is_read_from_an_object(&self, value: ExprId) -> bool {
        matches!(self.tree[value].kind, rcc_tree::ExprKind::Convert(rcc_tree::Conversion::Load, _))
    }
}
