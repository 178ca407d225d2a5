//! Loops, and the statements that leave them or the function (C17 6.8.5, 6.8.6).

use rcc_dialect::Standard;
use rcc_source::Span;
use rcc_tree::{Entity, ExprId, StmtId, StmtKind};

use super::Breakable;
use crate::convert::Purpose;
use crate::{Checker, kinds};

impl Checker<'_> {
    pub fn enter_loop(&mut self) {
        self.current_function().enclosing.push(Breakable::Loop);
    }

    pub fn leave_loop(&mut self) {
        self.current_function().enclosing.pop();
    }

    /// The condition of an `if` or a loop.
    #[inline]
    pub fn controlling_expression(&mut self, expr: ExprId) -> ExprId {
        match self.is_cxx() {
            true if self.is_in_template() => self.kept_as_written(expr),
            true => self.contextual_bool(expr),
            false => self.condition(expr),
        }
    }

    /// C17 6.8.5p3: after the declaration in a `for`, which before C23 may declare only automatic variables.
    pub fn check_loop_declaration(&mut self, span: Span) {
        if self.predates(Standard::C99) {
            self.report(
                kinds::MISPLACED_STATEMENT.at(span, "C89 has no declarations in `for`").help("use `-std=c99` or later"),
            );
        }
        let other = self.scopes.bindings().find(|binding| !matches!(binding.meaning, Entity::Local(_)));
        if let Some(other) = other.filter(|_| self.predates(Standard::C23)) {
            self.report(kinds::BAD_SPECIFIER.at(other.span, "a `for` can declare only automatic variables"));
        }
    }

    pub fn break_statement(&mut self, span: Span) -> StmtId {
        if self.current_function().enclosing.is_empty() {
            self.report(kinds::MISPLACED_STATEMENT.at(span, "`break` can stand only in a loop or a `switch`"));
        }
        self.statement(StmtKind::Break, span)
    }

    pub fn continue_statement(&mut self, span: Span) -> StmtId {
        if !self.current_function().enclosing.iter().any(|it| matches!(it, Breakable::Loop)) {
            self.report(kinds::MISPLACED_STATEMENT.at(span, "`continue` can stand only in a loop"));
        }
        self.statement(StmtKind::Continue, span)
    }

    /// C17 6.8.6.4
    pub fn return_statement(&mut self, value: Option<ExprId>, span: Span) -> StmtId {
        if self.is_cxx() {
            let value = self.cxx_return(value, span);
            return self.statement(StmtKind::Return(value), span);
        }
        let (name, result) = (self.current_function().name, self.current_function().result);
        let value = match value {
            Some(value) if self.tree.is_void(result) => {
                let value = self.value(value);
                if self.tree.is_void(self.type_of(value)) {
                    self.extension(span, "`return` with a `void` expression");
                } else if !self.is_faulty(value) {
                    let message = format!("`{}` returns `void`, so this value is lost", self.text(name));
                    self.report(kinds::RETURN_MISMATCH.at(self.span_of(value), message));
                }
                Some(self.discard(value, span))
            }
            Some(value) => Some(self.assigned(value, result, Purpose::Return)),
            None if self.tree.is_void(result) || self.tree.is_error(result) || self.predates(Standard::C99) => None,
            None => {
                let message = format!("`{}` returns {}, but this gives no value", self.text(name), self.quoted(result));
                self.report(kinds::RETURN_MISMATCH.at(span, message));
                None
            }
        };
        self.statement(StmtKind::Return(value), span)
    }
}
