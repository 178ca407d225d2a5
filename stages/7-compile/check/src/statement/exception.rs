//! `try` and its handlers ([except.handle]).

use rcc_source::Span;
use rcc_tree::*;
use serde::{Deserialize, Serialize};

use super::jump::Closed;
use crate::{Block, Checker, Description, Pattern, Purpose, kinds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TryKind {
    Statement,
    /// Around a whole function's body.
    Function,
}

/// A handler whose block is still to come.
pub struct OpenHandler {
    scope: Block,
    kind: TryKind,
    parameter: Option<(Description, LocalId)>,
    declaration: Option<StmtId>,
}

impl OpenHandler {
    pub fn variable(&self) -> Option<LocalId> {
        self.parameter.map(|it| it.1)
    }
}

/// A handler with what a template must remember of it.
pub struct ClosedHandler(Handler, Option<(Description, LocalId)>);

impl Checker<'_> {
    /// Opens the block after `try`, which no jump may enter.
    pub fn open_try_block(&mut self, at: Span) -> Block {
        if !self.unit.dialect.has_exceptions() {
            self.report(kinds::MISPLACED_STATEMENT.at(at, "`try` cannot be used under `-fno-exceptions`"));
        }
        self.forbid_in_constexpr(at, "a `try`");
        let block = self.open_block(at);
        self.bar_jumps_into_try(at);
        block
    }

    fn bar_jumps_into_try(&mut self, at: Span) {
        let closed = Closed::Try(at, self.tree.locals.next_id());
        self.current_function().barriers.raise(Some(closed), None);
    }

    /// `catch (declaration)`, or with none `catch (...)`.
    pub fn begin_handler(&mut self, description: Option<&Description>, kind: TryKind, at: Span) -> OpenHandler {
        let scope = self.open_block(at);
        self.bar_jumps_into_try(at);
        let is_constructor =
            self.enclosing_function().is_some_and(|it| self.tree[it].function.role == FunctionRole::Constructor);
        if let Some(function) = self.cxx_function().filter(|_| kind == TryKind::Function) {
            function.cannot_return = is_constructor;
        }
        let parameter = description.map(|it| (*it, self.caught_variable(it)));
        let declaration = parameter.filter(|_| !self.is_in_template()).and_then(|(_, local)| {
            let Local { ty, span, .. } = self.tree[local];
            let exception = self.lvalue(ExprKind::Caught, self.tree.without_reference(ty).unqualified(), span);
            let value = self.initialize(ty, Initializer::Copy(exception), Purpose::Initializer, span);
            self.bring_to_life(local, value);
            self.take_last_statement()
        });
        OpenHandler { scope, kind, parameter, declaration }
    }

    fn caught_variable(&mut self, description: &Description) -> LocalId {
        let span = description.span;
        let mut ty = self.parameter_type(description.ty, span);
        let object = self.tree.without_reference(ty);
        let pointee = self.tree.pointee(object).filter(|&it| self.tree.record_of(it).is_some());
        if matches!(self.tree.kind(ty), TypeKind::Reference(_, ReferenceKind::Rvalue)) || self.tree.has_placeholder(ty)
        {
            ty = self.fail_type(kinds::BAD_PARAMETER.at(span, format!("a handler cannot catch {}", self.quoted(ty))));
        } else if self.tree.signature(object).is_none()
            && !(self.require_complete(pointee.unwrap_or(object), span, "what this catches")
                && (self.is_in_template() || self.require_concrete(ty, span, "this variable")))
        {
            ty = Type::ERROR;
        }
        let name = description.identifier();
        let local = Local::new(name.map(|it| it.name), ty, span);
        let local = self.tree.locals.push(Local {
            function: self.enclosing_function(),
            is_dependent: self.tree.is_dependent(ty),
            ..local
        });
        if let Some(name) = name {
            self.declare_name(name, Entity::Local(local));
        }
        local
    }

    /// A handler around a constructor or a destructor ends by throwing again.
    pub fn end_handler(&mut self, open: OpenHandler, body: StmtId) -> ClosedHandler {
        let span = self.tree[body].span;
        let role = self.enclosing_function().map(|it| self.tree[it].function.role);
        self.append(body);
        if open.kind == TryKind::Function
            && matches!(role, Some(FunctionRole::Constructor | FunctionRole::Destructor))
            && !self.is_in_template()
        {
            let again = self.rvalue(ExprKind::Throw(None), Type::VOID, span);
            let statement = self.statement(StmtKind::Expression(again), span);
            self.append(statement);
        }
        let caught = open.variable().map(|it| self.tree.without_reference(self.tree[it].ty).unqualified());
        let body = self.close_implied_block(open.scope, span);
        ClosedHandler(Handler { caught, declaration: open.declaration, body }, open.parameter)
    }

    pub fn try_statement(&mut self, body: StmtId, handlers: &[ClosedHandler], kind: TryKind, span: Span) -> StmtId {
        if let Some(early) = handlers.iter().rev().skip(1).find(|it| it.0.caught.is_none()) {
            self.report(
                kinds::MISPLACED_STATEMENT.at(self.tree[early.0.body].span, "`catch (...)` must be the last handler"),
            );
        }
        if self.is_in_template() {
            return self.pattern_statement(
                Pattern::Try(body, handlers.iter().map(|it| (it.1, it.0.body)).collect(), kind),
                span,
            );
        }
        let handlers = self.tree.handlers.add(handlers.iter().map(|it| it.0));
        self.statement(StmtKind::Try { body, handlers }, span)
    }
}
