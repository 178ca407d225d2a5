//! What `<stdarg.h>` is made of (C17 7.16).

use rcc_source::Span;
use rcc_tree::{Cause, ExprId, Intrinsic, Type};

use super::Call;
use crate::{Checker, TypeName, kinds};

impl Checker<'_> {
    /// A `va_list` is an array, so its value is a pointer to the ABI's structure.
    fn va_list(&mut self, list: ExprId) -> Option<ExprId> {
        let list = self.value(list);
        let record = self.tree.pointee(self.type_of(list)).and_then(|pointee| self.tree.record_of(pointee));
        if record != self.file.va_list && !self.is_faulty(list) {
            let message = format!("a `va_list` is needed here, but this has type {}", self.quoted(self.type_of(list)));
            self.report(kinds::BAD_BUILTIN.at(self.span_of(list), message));
        }
        (record == self.file.va_list).then_some(list)
    }

    pub(super) fn va_start(&mut self, call: Call) -> Option<ExprId> {
        let ([list], _) = self.at_least(call)?;
        if !self.function.as_ref().is_some_and(|function| function.is_variadic) {
            self.report(kinds::BAD_BUILTIN.at(call.span, "`va_start` can be used only in a function that takes `...`"));
            return None;
        }
        let list = self.va_list(list)?;
        Some(self.intrinsic(Intrinsic::VaStart, &[list], Type::VOID, call.span))
    }

    pub(super) fn va_end(&mut self, call: Call) -> Option<ExprId> {
        let [list] = self.exactly(call)?;
        let list = self.va_list(list)?;
        Some(self.discard(list, call.span))
    }

    pub(super) fn va_copy(&mut self, call: Call) -> Option<ExprId> {
        let [to, from] = self.exactly(call)?;
        let [to, from] = [self.va_list(to)?, self.va_list(from)?].map(|list| self.dereference(list, call.span));
        let copy = self.assign(to, from);
        Some(self.discard(copy, call.span))
    }

    pub fn va_arg(&mut self, list: ExprId, wanted: TypeName, span: Span) -> ExprId {
        let ty = wanted.ty.unqualified();
        if self.tree.is_array(ty) {
            return self
                .fail(kinds::BAD_BUILTIN.at(wanted.span, "an argument is never an array; it arrives as a pointer"));
        }
        let Some(list) = self.va_list(list).filter(|_| self.require_complete(ty, wanted.span, "this argument")) else {
            return self.error_node(span);
        };
        let passed = self.default_argument_type(ty);
        if !self.are_compatible(ty, passed) {
            let message = format!("through `...`, {} arrives as {}", self.quoted(ty), self.quoted(passed));
            self.report(kinds::PROMOTED_ARGUMENT.at(wanted.span, message));
        }
        let argument = self.intrinsic(Intrinsic::VaArg, &[list], passed, span);
        let argument = self.convert(argument, ty, Cause::Cast);
        self.after(wanted.lengths, argument)
    }
}
