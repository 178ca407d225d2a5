//! Statements become blocks and the jumps between them.
//!
//! Code that cannot run is lowered like any other, since a label may lead into it. The builder drops what stays
//! unreachable.

use rcc_ir::{BlockId, Case};
use rcc_source::{List, Span};
use rcc_tree::{ExprId, LabelId, LabelKind, LocalId, Stmt, StmtId, StmtKind};

use crate::function::Lowerer;
use crate::operand::Operand;
use crate::scope::cleanup::Cleanup;
use crate::scope::{Depth, Exit, Exits, Keeper};

/// All three loops have this shape. The test comes last, so that each round takes one jump.
struct Loop {
    body: StmtId,
    step: Option<ExprId>,
    condition: Option<ExprId>,
    entry: Entry,
    /// For the blocks: body, step, test and end.
    purposes: [&'static str; 4],
}

enum Entry {
    Test,
    Body,
}

impl Lowerer<'_> {
    pub fn statement(&mut self, id: StmtId) {
        let (tree, Stmt { kind, span }) = (self.tree, self.tree[id]);
        self.b.at(span);
        if let Some(ledger) = self.ledger() {
            ledger.note_statement(tree, id);
        }
        match kind {
            StmtKind::Empty | StmtKind::Declared(_) => {}
            StmtKind::Expression(expr) => self.perform(expr),
            StmtKind::Declare(local, initializer) => self.declaration(local, initializer),
            StmtKind::Block(statements) => self.scope(statements, span, |_, _| ()),
            StmtKind::If { .. } => self.if_chain(id),
            StmtKind::While { condition, body } => {
                let purposes = ["while.body", "", "while.test", "while.end"];
                self.iterate(Loop { body, step: None, condition: Some(condition), entry: Entry::Test, purposes }, span);
            }
            StmtKind::DoWhile { body, condition } => {
                let purposes = ["do.body", "", "do.test", "do.end"];
                self.iterate(Loop { body, step: None, condition: Some(condition), entry: Entry::Body, purposes }, span);
            }
            StmtKind::For { start, condition, step, body } => {
                if let Some(start) = start {
                    self.perform(start);
                }
                let purposes = ["for.body", "for.step", "for.test", "for.end"];
                let entry = if condition.is_some() { Entry::Test } else { Entry::Body };
                self.iterate(Loop { body, step, condition, entry, purposes }, span);
            }
            StmtKind::Switch { value, body, labels } => self.switch(value, body, labels, span),
            StmtKind::Label(label) => self.label(label),
            StmtKind::Goto { label, keeps } => {
                let exit =
                    Exit { block: self.label_block(label), depth: self.scopes.depth_at(self.tree, label, keeps) };
                self.jump_statement(exit);
            }
            StmtKind::ComputedGoto(address) => {
                let address = self.scalar_value(address);
                self.b.at(span).indirect_jump(address);
            }
            StmtKind::Assembly(assembly) => self.assembly(self.tree[assembly], span),
            StmtKind::Break => self.jump_statement(self.scopes.on_break.expect("`break` is in a loop or a switch")),
            StmtKind::Continue => self.jump_statement(self.scopes.on_continue.expect("`continue` is in a loop")),
            StmtKind::Return(value) if !self.expansions.is_empty() => self.return_from_wrapper(value),
            StmtKind::Return(value) => self.return_statement(value, span),
            _ => self.cxx_statement(kind, span),
        }
    }

    fn jump_statement(&mut self, exit: Exit) {
        self.b.begin_jump_statement();
        self.leave(exit);
    }

    /// A full-expression that is there for its effects.
    #[inline]
    pub fn perform(&mut self, expr: ExprId) {
        self.full_expression(|this| this.discard(expr));
    }

    /// A statement expression with its `value`.
    pub fn block(&mut self, statements: List<StmtId>, value: Option<ExprId>, span: Span) -> Operand {
        self.scope_in_expression(statements, span, |this, depth| match value {
            Some(value) if this.scopes.depth() != depth => this.detached(value),
            Some(value) => this.expression(value),
            None => Operand::Void,
        })
    }

    /// A `goto` that stays inside it must leave the temporaries of the expression around it alone.
    pub fn scope_in_expression<T>(
        &mut self,
        statements: List<StmtId>,
        span: Span,
        last: impl FnOnce(&mut Self, Depth) -> T,
    ) -> T {
        let (tree, depth) = (self.tree, self.scopes.depth());
        if let Some(ledger) = self.ledger() {
            ledger.note_block(tree, statements, span);
        }
        if self.is_cxx {
            self.scopes.guard(Keeper::StatementExpression(statements), Cleanup::Nothing, Exits::OnlyExceptions);
        }
        let result = self.scope(statements, span, |this, depth| this.full_expression(|this| last(this, depth)));
        self.close_scope(depth);
        result
    }

    /// Lowers `statements`, and then `last`, which is told the depth at which the scope began.
    fn scope<T>(&mut self, statements: List<StmtId>, span: Span, last: impl FnOnce(&mut Self, Depth) -> T) -> T {
        let (tree, depth) = (self.tree, self.scopes.depth());
        tree[statements].iter().for_each(|&statement| self.statement(statement));
        let result = last(self, depth);
        self.b.at(span);
        self.close_scope(depth);
        result
    }

    fn declaration(&mut self, local: LocalId, initializer: Option<ExprId>) {
        self.b.at(self.tree[local].span);
        self.allocate(local);
        self.initialize_variable(local, initializer);
        if let Some(call) = self.tree[local].cleanup {
            self.guard_call(local, call);
        }
    }

    /// `if … else if … else …`, whose arms all end in one block.
    fn if_chain(&mut self, first: StmtId) {
        let end = self.b.new_block("if.end");
        let mut next = Some(first);
        while let Some(id) = next {
            let Stmt { kind: StmtKind::If { condition, then, otherwise }, span } = self.tree[id] else {
                self.statement(id);
                break;
            };
            let yes = self.b.at(span).new_block("if.then");
            let no = if otherwise.is_some() { self.b.new_block("if.else") } else { end };
            self.branch_on_full_expression(condition, yes, no);
            self.b.switch_to(yes);
            self.statement(then);
            self.b.at(span).jump(end);
            self.b.switch_to(no);
            next = otherwise;
            if otherwise.is_none() {
                return;
            }
        }
        self.b.at(self.tree[first].span).enter(end);
    }

    fn iterate(&mut self, shape: Loop, span: Span) {
        self.b.at(span);
        let [body, step, test, end] = shape.purposes;
        let body = self.b.new_block(body);
        let step = shape.step.map(|expr| (expr, self.b.new_block(step)));
        let test = shape.condition.map(|expr| (expr, self.b.new_block(test)));
        let end = self.b.new_block(end);
        let block_or = |part: Option<(ExprId, BlockId)>, next| part.map_or(next, |(_, block)| block);
        let after_step = block_or(test, body);
        let after_body = block_or(step, after_step);

        self.b.jump(match shape.entry {
            Entry::Test => after_step,
            Entry::Body => body,
        });
        self.b.switch_to(body);
        let outer = self.scopes.on_continue.replace(self.scopes.exit_to(after_body));
        self.breakable(shape.body, end);
        self.scopes.on_continue = outer;
        self.b.at(span).jump(after_body);
        if let Some((expr, block)) = step {
            self.b.switch_to(block);
            self.perform(expr);
            self.b.jump(after_step);
        }
        if let Some((expr, block)) = test {
            self.b.switch_to(block);
            self.branch_on_full_expression(expr, body, end);
        }
        self.b.switch_to(end);
    }

    fn switch(&mut self, value: ExprId, body: StmtId, labels: List<LabelId>, span: Span) {
        let (tree, value) = (self.tree, self.full_expression(|this| this.scalar_value(value)));
        let end = self.b.at(span).new_block("switch.end");
        let mut default = end;
        let mut cases = Vec::with_capacity(labels.len());
        for &label in &tree[labels] {
            self.b.at(tree[label].span);
            let target = self.label_block(label);
            match tree[label].kind {
                LabelKind::Case { low, high } => cases.push(Case { low, high, target }),
                _ => default = target,
            }
        }
        self.b.at(span).switch(value, &cases, default);
        self.breakable(body, end);
        self.b.at(span).enter(end);
    }

    fn breakable(&mut self, body: StmtId, end: BlockId) {
        let outer = self.scopes.on_break.replace(self.scopes.exit_to(end));
        self.statement(body);
        self.scopes.on_break = outer;
    }
}
