//! From what an expression designates to the value that it has (C17 6.3.2).

use rcc_source::Span;
use rcc_tree::{Category, Cause, Conversion, Expr, ExprId, ExprKind, IntegerSource, Type, TypeKind};

use crate::{Checker, kinds};

impl Checker<'_> {
    /// C17 6.3.2.1p2-4: an array or a function becomes a pointer, and any other lvalue is read.
    #[inline]
    pub(crate) fn value(&mut self, expr: ExprId) -> ExprId {
        match self.tree[expr].category {
            _ if self.is_cxx() => self.cxx_value(expr),
            Category::Rvalue => expr,
            _ => self.value_of_lvalue(expr),
        }
    }

    pub(crate) fn value_of_lvalue(&mut self, expr: ExprId) -> ExprId {
        let Expr { kind, ty, span, .. } = self.tree[expr];
        let (conversion, ty) = match self.tree.kind(ty) {
            TypeKind::Array(element, _) => {
                if self.register_variable(expr).is_some() {
                    self.extension(span, "a `register` array to become a pointer");
                }
                (Conversion::ArrayDecay, self.tree.types.pointer(element))
            }
            TypeKind::Function(_) => (Conversion::FunctionDecay, self.tree.types.pointer(ty)),
            TypeKind::Void => {
                let address = if let ExprKind::Dereference(pointer) = kind { pointer } else { self.zero(span) };
                return self.discard(address, span);
            }
            TypeKind::Record(_) | TypeKind::Enum(_) if !self.require_complete(ty, span, "this value") => {
                return self.error_node(span);
            }
            _ => (Conversion::Load, ty.unqualified()),
        };
        self.rvalue(ExprKind::Convert(conversion, expr), ty, span)
    }

    /// The value of `expr` where it is compared with zero.
    pub fn condition(&mut self, expr: ExprId) -> ExprId {
        if self.is_cxx() {
            return self.contextual_bool(expr);
        }
        let value = self.value(expr);
        let ty = self.type_of(value);
        if self.tree.is_scalar(ty) || self.tree.is_error(ty) {
            return value;
        }
        let message = format!("a condition must be a number or a pointer, but this has type {}", self.quoted(ty));
        self.fail(kinds::BAD_OPERAND.at(self.span_of(value), message))
    }

    /// A scalar value as type `to`. The caller has checked that the conversion is allowed.
    #[inline]
    pub(crate) fn convert(&mut self, value: ExprId, to: Type, cause: Cause) -> ExprId {
        if self.tree.types.are_alike(self.type_of(value), to) || self.is_faulty(value) {
            return value;
        }
        self.rvalue(ExprKind::Convert(Conversion::Value(cause), value), to.unqualified(), self.span_of(value))
    }

    /// The type of a comparison.
    #[inline]
    pub(crate) fn truth_type(&self) -> Type {
        if self.is_cxx() { Type::BOOL } else { Type::INT }
    }

    pub(crate) fn discard(&mut self, value: ExprId, span: Span) -> ExprId {
        self.rvalue(ExprKind::Convert(Conversion::Discard, value), Type::VOID, span)
    }

    pub fn zero(&mut self, span: Span) -> ExprId {
        self.rvalue(ExprKind::Integer(0, IntegerSource::Implied), Type::INT, span)
    }

    /// `value`, evaluated after `effects` if there are any.
    pub(crate) fn after(&mut self, effects: Option<ExprId>, value: ExprId) -> ExprId {
        let Expr { ty, span, .. } = self.tree[value];
        effects.map_or(value, |effects| self.rvalue(ExprKind::Comma(effects, value), ty, span))
    }

    /// `value`, evaluated after each of `effects` in turn.
    pub(crate) fn after_all(&mut self, effects: impl IntoIterator<Item = ExprId>, value: ExprId) -> ExprId {
        let effects = effects.into_iter().reduce(|earlier, next| self.after(Some(earlier), next));
        self.after(effects, value)
    }

    /// Reports `what` if its type has no size yet.
    pub fn require_complete(&mut self, ty: Type, span: Span, what: &str) -> bool {
        if self.complete(ty, span) {
            return true;
        }
        let name = self.quoted(ty);
        let incomplete = kinds::INCOMPLETE_TYPE.at(span, format!("{what} has the incomplete type {name}"));
        let undefined = "it is declared here, but its definition has not been seen";
        self.report(match self.tree.kind(ty) {
            TypeKind::Record(record) => {
                incomplete.note(self.tree[record].span, undefined).help_if_any(self.cure_for_incomplete(record, span))
            }
            TypeKind::Enum(enumeration) => incomplete.note(self.tree[enumeration].span, undefined),
            TypeKind::Array(..) => incomplete
                .help("give the length: only an array's first can be left out, in a parameter or with an initializer"),
            TypeKind::Function(_) => kinds::INCOMPLETE_TYPE.at(span, format!("{what} has the function type {name}")),
            _ => incomplete,
        });
        false
    }
}
