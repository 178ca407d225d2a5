//! The places where the language needs a value at compile time (C17 6.6).

use rcc_evaluate::{NotConstant, Reason};
use rcc_source::Span;
use rcc_tree::{Cause, Conversion, ExprId, ExprKind, Type, TypeKind};

use crate::{Checker, kinds};

pub(crate) const CONST_IS_NO_CONSTANT: &str =
    "in C, even a `const` variable is not a constant; a macro or an `enum` is";

impl Checker<'_> {
    /// The value of an integer constant expression, which serves as `what`. Like GCC, this takes whatever it can
    /// compute, and leaves the stricter rule to `-pedantic`.
    pub(crate) fn integer_constant(&mut self, expr: ExprId, what: &str) -> Option<i128> {
        if self.is_cxx() {
            return self.integral_constant(expr, what);
        }
        let value = self.integer_operand(expr, what)?;
        let span = self.span_of(value);
        let constant =
            rcc_evaluate::integer(&self.tree, value).map_err(|why| self.not_constant(why, span, what)).ok()?;
        if !rcc_evaluate::is_integer_constant_expression(&self.tree, value) {
            match self.variable_read_by(value) {
                Some(read) => {
                    let variable =
                        kinds::READS_VARIABLE.at(read, format!("{what} must be a constant, but it reads a variable"));
                    self.report(variable.help(CONST_IS_NO_CONSTANT));
                }
                None => self.extension(span, &format!("{what} that is not an integer constant expression")),
            }
        }
        self.check_overflow(value);
        Some(constant)
    }

    /// Where the arithmetic in `value` reads an object that is `const`, but not `constexpr`.
    fn variable_read_by(&self, value: ExprId) -> Option<Span> {
        let mut unseen = vec![value];
        while let Some(expr) = unseen.pop() {
            match self.tree[expr].kind {
                ExprKind::Convert(Conversion::Load, _)
                    if !rcc_evaluate::is_integer_constant_expression(&self.tree, expr) =>
                {
                    return Some(self.span_of(expr));
                }
                ExprKind::Convert(_, operand) | ExprKind::Unary(_, operand) => unseen.push(operand),
                ExprKind::Binary(_, left, right) => unseen.extend([right, left]),
                _ => {}
            }
        }
        None
    }

    /// The value of `expr`, which must have an integer type to serve as `what`.
    pub(crate) fn integer_operand(&mut self, expr: ExprId, what: &str) -> Option<ExprId> {
        let value = self.value(expr);
        let ty = self.type_of(value);
        if !self.tree.is_integer(ty) && !self.tree.is_error(ty) {
            let message = format!("{what} must be an integer, but this has type {}", self.quoted(ty));
            self.report(kinds::BAD_OPERAND.at(self.span_of(value), message));
        }
        self.tree.is_integer(ty).then_some(value)
    }

    /// C17 6.6p4
    pub(crate) fn check_overflow(&mut self, constant: ExprId) {
        if self.unit.diagnostics.is_enabled(kinds::EXTENSION) && rcc_evaluate::overflows(&self.tree, constant) {
            self.extension(self.span_of(constant), "a constant expression to overflow");
        }
    }

    pub(crate) fn not_constant(&mut self, why: NotConstant, whole: Span, what: &str) {
        let span = if why.span.is_none() { whole } else { why.span };
        self.report(match why.reason {
            Reason::AlreadyReported => return,
            Reason::TooLarge => kinds::TOO_LARGE.at(whole, format!("{what} is too large: {}", why.reason)),
            _ if self.is_cxx() => return self.not_a_constant_expression(why, whole, what),
            reason => kinds::NOT_CONSTANT.at(span, format!("{what} must be a constant, but {reason}")),
        });
    }

    /// C17 6.3.2.3p3, and C23's `nullptr`.
    pub(crate) fn is_null_pointer_constant(&self, value: ExprId) -> bool {
        if self.is_cxx() {
            return self.is_cxx_null_pointer_constant(value);
        }
        let is_zero = |value| {
            self.tree.is_integer(self.type_of(value))
                && rcc_evaluate::is_integer_constant_expression(&self.tree, value)
                && matches!(rcc_evaluate::integer(&self.tree, value), Ok(0))
        };
        match (self.tree[value].kind, self.tree.kind(self.type_of(value))) {
            (ExprKind::NullPointer, _) => true,
            (ExprKind::Convert(Conversion::Value(Cause::Cast), operand), TypeKind::Pointer(pointee)) => {
                self.tree.types.canonical(pointee) == Type::VOID && is_zero(operand)
            }
            _ => is_zero(value),
        }
    }
}
