//! The variables that the checker makes for itself, to use a value twice.

use rcc_source::Span;
use rcc_tree::{ExprId, ExprKind, Local, LocalId, Type};

use crate::Checker;

impl Checker<'_> {
    pub(crate) fn unnamed_local(&mut self, ty: Type, span: Span) -> LocalId {
        self.tree.locals.push(Local { function: self.enclosing_function(), ..Local::new(None, ty, span) })
    }

    /// Keeps `value` in a new variable. Gives the variable, and the assignment, which has the same value.
    pub(crate) fn save(&mut self, value: ExprId) -> (LocalId, ExprId) {
        let (ty, span) = (self.type_of(value), self.span_of(value));
        let local = self.unnamed_local(ty, span);
        let target = self.local(local, span);
        (local, self.rvalue(ExprKind::Assign { target, value }, ty, span))
    }

    pub(crate) fn local(&mut self, local: LocalId, span: Span) -> ExprId {
        self.lvalue(ExprKind::Local(local), self.tree[local].ty, span)
    }

    pub(crate) fn read_local(&mut self, local: LocalId, span: Span) -> ExprId {
        let variable = self.local(local, span);
        self.value(variable)
    }
}
