//! Blocks, and the statements that they collect (C17 6.8.2).

use rcc_source::{List, Span};
use rcc_tree::{ExprId, ExprKind, Stmt, StmtId, StmtKind, Type};

use super::jump::{BarrierId, Closed};
use crate::Context;
use crate::{Checker, Pattern, ScopeKind, kinds};

/// An open block: what to go back to when it closes.
#[must_use]
pub struct Block {
    first: usize,
    barrier: Option<BarrierId>,
    local_labels: usize,
}

/// Where the checker stood, so that it can return there when the parser gives up on a construct.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    scopes: usize,
    being_defined: usize,
    /// `None` outside a function.
    enclosing: Option<usize>,
    context: Context,
    region: crate::RegionId,
    classes: usize,
    lambdas: usize,
    function: Option<rcc_tree::GlobalId>,
}

impl Checker<'_> {
    #[inline]
    pub fn statement(&mut self, kind: StmtKind, span: Span) -> StmtId {
        self.tree.statements.push(Stmt { kind, span })
    }

    /// Adds a statement to the innermost open block.
    #[inline]
    pub fn append(&mut self, statement: StmtId) {
        self.current_function().statements.push(statement);
    }

    pub(super) fn prepend(&mut self, block: &Block, statements: Vec<StmtId>) {
        self.current_function().statements.splice(block.first..block.first, statements);
    }

    pub fn expression_statement(&mut self, expr: ExprId, span: Span) -> StmtId {
        let value = self.for_its_effects(expr);
        self.current_function().last_discarded = Some((value, expr));
        self.statement(StmtKind::Expression(value), span)
    }

    /// A full-expression whose value nobody wants.
    #[inline]
    pub fn for_its_effects(&mut self, expr: ExprId) -> ExprId {
        match self.is_cxx() {
            true if self.is_in_template() => self.kept_as_written(expr),
            true => self.discarded(expr),
            false => self.value(expr),
        }
    }

    pub(super) fn kept_as_written(&mut self, expr: ExprId) -> ExprId {
        self.check_written(expr);
        expr
    }

    /// A statement of a template that only instantiation can give a meaning to.
    pub fn pattern_statement(&mut self, pattern: Pattern, span: Span) -> StmtId {
        let pattern = self.templates.patterns.rows.push(pattern);
        self.statement(StmtKind::Pattern(pattern), span)
    }

    /// Takes back the statement that was added last, such as the declaration in a loop's condition.
    pub fn take_last_statement(&mut self) -> Option<StmtId> {
        self.current_function().statements.pop()
    }

    /// In C++, the block that a condition, a `for` or a handler governs.
    pub fn open_governed_block(&mut self, at: Span) -> Block {
        self.scopes.open(ScopeKind::Governed, at);
        self.begin_statements()
    }

    pub fn open_block(&mut self, at: Span) -> Block {
        self.scopes.open(ScopeKind::Block, at);
        self.begin_statements()
    }

    /// Starts a block in a scope that is already open.
    pub(crate) fn begin_statements(&mut self) -> Block {
        let function = self.current_function();
        Block {
            first: function.statements.len(),
            barrier: function.barriers.innermost,
            local_labels: function.local_labels.len(),
        }
    }

    fn end_scope(&mut self, block: &Block) {
        self.scopes.close();
        let function = self.current_function();
        function.barriers.innermost = block.barrier;
        function.local_labels.truncate(block.local_labels);
    }

    fn end_statements(&mut self, block: Block) -> List<StmtId> {
        self.end_scope(&block);
        let statements = self.function.iter_mut().flat_map(|function| function.statements.drain(block.first..));
        self.tree.statement_lists.add(statements)
    }

    pub fn close_block(&mut self, block: Block, span: Span) -> StmtId {
        let statements = self.end_statements(block);
        self.statement(StmtKind::Block(statements), span)
    }

    /// Ends a block that has no braces (C17 6.8.4p3, 6.8.5p5). It needs a node only if it holds several statements.
    pub fn close_implied_block(&mut self, block: Block, span: Span) -> StmtId {
        let &[only] = &self.current_function().statements[block.first..] else { return self.close_block(block, span) };
        if matches!(self.tree[only].kind, StmtKind::Declare(..) | StmtKind::Pattern(_)) {
            return self.close_block(block, span);
        }
        self.end_scope(&block);
        self.current_function().statements.pop();
        only
    }

    /// GNU C's `({`. `None`, after an error, outside a function.
    pub fn open_statement_expression(&mut self, at: Span) -> Option<Block> {
        if self.function.is_none() {
            self.report(
                kinds::MISPLACED_STATEMENT.at(at, "statements in an expression can stand only inside a function"),
            );
            return None;
        }
        self.extension(at, "statements inside an expression");
        let block = self.open_block(at);
        self.current_function().barriers.raise(Some(Closed::StatementExpression(at)), None);
        Some(block)
    }

    /// If the last statement is an expression, it gives the value.
    pub fn close_statement_expression(&mut self, block: Block, span: Span) -> ExprId {
        if self.is_in_template() {
            let block = self.close_block(block, span);
            return self.build(rcc_tree::Form::Statements(block), span);
        }
        let value =
            match self.current_function().statements[block.first..].last().copied().map(|last| self.tree[last].kind) {
                Some(StmtKind::Expression(value)) => self.current_function().statements.pop().and(Some(value)),
                _ => None,
            };
        let value = value.map(|it| if self.is_cxx() { self.undiscarded(it) } else { it });
        let statements = self.end_statements(block);
        self.rvalue(
            ExprKind::Statements { statements, value },
            value.map_or(Type::VOID, |value| self.type_of(value)),
            span,
        )
    }

    /// A copy of the value that the last statement of `({ ... })` seemed to discard.
    fn undiscarded(&mut self, discarded: ExprId) -> ExprId {
        let expr = self.current_function().last_discarded.filter(|it| it.0 == discarded).map_or(discarded, |it| it.1);
        let (ty, span) = (self.type_of(expr).unqualified(), self.span_of(expr));
        match self.tree.record_of(ty) {
            Some(_) => self.initialize(ty, rcc_tree::Initializer::Copy(expr), crate::Purpose::Initializer, span),
            None => self.value(expr),
        }
    }

    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            scopes: self.scopes.depth(),
            being_defined: self.file.being_defined.len(),
            enclosing: self.function.as_ref().map(|function| function.enclosing.len()),
            context: self.context,
            region: self.scopes.region(),
            classes: self.open_classes(),
            lambdas: self.open_lambdas(),
            function: self.enclosing_function(),
        }
    }

    /// Leaves whatever was entered since `checkpoint`. What was declared and checked in between stays.
    pub fn restore(&mut self, checkpoint: Checkpoint) {
        while self.scopes.depth() > checkpoint.scopes {
            self.scopes.close();
        }
        self.return_to_function(checkpoint.function);
        self.file.being_defined.truncate(checkpoint.being_defined);
        self.context = checkpoint.context;
        self.abandon_lambdas(checkpoint.lambdas);
        self.abandon_classes(checkpoint.classes);
        self.scopes.leave(checkpoint.region);
        match checkpoint.enclosing {
            Some(count) => self.current_function().enclosing.truncate(count),
            None => self.function = None,
        }
    }
}
