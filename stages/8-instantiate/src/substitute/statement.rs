//! Rebuilding statements, by the calls that the parser made for the pattern.

use rcc_check::{InitializerTarget, MemberInitializer, Pattern, TryKind};
use rcc_source::Span;
use rcc_tree::*;
use smallvec::SmallVec;

use super::Substitution;

impl Substitution<'_, '_> {
    /// Adds what `block` holds to the block that is open.
    pub fn statements_of(&mut self, block: StmtId) {
        let StmtKind::Block(statements) = self.checker.tree[block].kind else { return self.statement(block) };
        for index in 0..statements.len() {
            self.statement(self.checker.tree[statements][index]);
        }
    }

    /// A statement that is a scope of its own: a block, a branch, or the body of a loop.
    fn scoped(&mut self, pattern: StmtId) -> StmtId {
        let Stmt { kind, span } = self.checker.tree[pattern];
        let block = self.checker.open_block(span);
        self.statements_of(pattern);
        match kind {
            StmtKind::Block(_) => self.checker.close_block(block, span),
            _ => self.checker.close_implied_block(block, span),
        }
    }

    fn loop_body(&mut self, body: StmtId) -> StmtId {
        self.checker.enter_loop();
        let body = self.scoped(body);
        self.checker.leave_loop();
        body
    }

    fn condition(&mut self, condition: ExprId) -> ExprId {
        let condition = self.expression(condition);
        self.checker.controlling_expression(condition)
    }

    fn clause(&mut self, clause: Option<ExprId>) -> Option<ExprId> {
        let clause = self.expression(clause?);
        Some(self.checker.for_its_effects(clause))
    }

    fn statement(&mut self, pattern: StmtId) {
        let Stmt { kind, span } = self.checker.tree[pattern];
        let statement = match kind {
            StmtKind::Pattern(pattern) => return self.replay(pattern, span),
            StmtKind::Declared(_) => return,
            StmtKind::Block(_) => self.scoped(pattern),
            StmtKind::Expression(expr) => {
                let expr = self.expression(expr);
                self.checker.expression_statement(expr, span)
            }
            StmtKind::Return(value) => {
                let value = value.map(|value| self.expression(value));
                self.checker.return_statement(value, span)
            }
            StmtKind::Switch { value, body, .. } => {
                let value = self.expression(value);
                let value = self.checker.begin_switch(value);
                let body = self.scoped(body);
                self.checker.end_switch(value, body, span)
            }
            StmtKind::Label(label) => match self.label_name(label, span) {
                Some(name) => self.checker.label(name),
                None => self.checker.default_label(span),
            },
            StmtKind::Goto { label, .. } if let Some(name) = self.label_name(label, span) => {
                self.checker.goto(name, span)
            }
            StmtKind::ComputedGoto(address) => {
                let address = self.expression(address);
                self.checker.computed_goto(address, span)
            }
            StmtKind::Assembly(assembly) => self.assembly(assembly, span),
            _ => {
                let kind = self.control(kind, span);
                self.checker.statement(kind, span)
            }
        };
        self.checker.append(statement);
    }

    /// A branch or a loop. A statement with no parts stays as it is.
    fn control(&mut self, kind: StmtKind, span: Span) -> StmtKind {
        match kind {
            StmtKind::If { condition, then, otherwise } => StmtKind::If {
                condition: self.condition(condition),
                then: self.scoped(then),
                otherwise: otherwise.map(|otherwise| self.scoped(otherwise)),
            },
            StmtKind::While { condition, body } => {
                StmtKind::While { condition: self.condition(condition), body: self.loop_body(body) }
            }
            StmtKind::DoWhile { body, condition } => {
                StmtKind::DoWhile { body: self.loop_body(body), condition: self.condition(condition) }
            }
            StmtKind::For { start, condition, step, body } => StmtKind::For {
                start: self.clause(start),
                condition: condition.map(|condition| self.condition(condition)),
                step: self.clause(step),
                body: self.loop_body(body),
            },
            StmtKind::DeclaringLoop { declaration, condition, step, body } => {
                let scope = self.checker.open_block(span);
                let declaration = self.declaration_statement(declaration);
                let (condition, step, body) = (self.condition(condition), self.clause(step), self.loop_body(body));
                self.checker.close_block(scope, span);
                StmtKind::DeclaringLoop { declaration, condition, step, body }
            }
            _ => kind,
        }
    }

    /// The one statement that the declaration in a loop's condition comes to.
    fn declaration_statement(&mut self, pattern: StmtId) -> StmtId {
        // If the declaration is faulty, this is what stands for it.
        let empty = self.checker.statement(StmtKind::Empty, self.span);
        self.checker.append(empty);
        self.statement(pattern);
        self.checker.take_last_statement().unwrap_or(empty)
    }

    fn assembly(&mut self, pattern: AssemblyId, span: Span) -> StmtId {
        let mut assembly = self.checker.tree[pattern];
        let mut parts = self.checker.tree[assembly.parts].to_vec();
        for part in &mut parts {
            match part {
                AssemblyPart::Output(operand) => {
                    let target = self.expression(operand.expression);
                    *operand = self.checker.output_operand(AssemblyOperand { expression: target, ..*operand });
                }
                AssemblyPart::Input(operand) => {
                    let input = self.expression(operand.expression);
                    *operand = self.checker.input_operand(AssemblyOperand { expression: input, ..*operand });
                }
                AssemblyPart::Label(name, _) => {
                    *part = self.checker.assembly_label(rcc_check::Identifier { name: *name, span })
                }
                AssemblyPart::Clobber(_) => {}
            }
        }
        assembly.parts = self.checker.tree.assembly_parts.add(parts);
        let assembly = self.checker.tree.assemblies.push(assembly);
        self.checker.statement(StmtKind::Assembly(assembly), span)
    }

    /// `({ ... })`
    pub(super) fn statement_expression(&mut self, pattern: StmtId, span: Span) -> ExprId {
        let Some(block) = self.checker.open_statement_expression(span) else { return self.checker.error_node(span) };
        self.statements_of(pattern);
        self.checker.close_statement_expression(block, span)
    }

    /// What only an instance can give a meaning to.
    pub(super) fn pattern_statement(&mut self, pattern: &Pattern, span: Span) {
        let statement = match *pattern {
            Pattern::MemberInitializers(ref written) => return self.member_initializers(written, span),
            Pattern::ConstexprIf(condition, then, otherwise) => self.constexpr_if(condition, then, otherwise, span),
            Pattern::Case(low, high) => {
                let (low, high) =
                    self.unevaluated(|this| (this.expression(low), high.map(|high| this.expression(high))));
                self.checker.case_label(low, high, span)
            }
            Pattern::RangeFor { range, declaration, body } => self.range_for(range, declaration, body, span),
            Pattern::Try(body, ref handlers, kind) => {
                let body = self.try_block(body, kind);
                let rebuild = |&(ref parameter, block): &rcc_check::WrittenHandler| {
                    let description = parameter.as_ref().map(|(description, _)| self.description(description));
                    let open = self.checker.begin_handler(description.as_ref(), kind, self.checker.tree[block].span);
                    if let (Some((_, pattern)), Some(instance)) = (parameter, open.variable()) {
                        self.bind(Entity::Local(*pattern), Entity::Local(instance));
                    }
                    let block = self.scoped(block);
                    self.checker.end_handler(open, block)
                };
                let handlers: Vec<_> = handlers.iter().map(rebuild).collect();
                self.checker.try_statement(body, &handlers, kind, span)
            }
            _ => return,
        };
        self.checker.append(statement);
    }

    fn try_block(&mut self, body: StmtId, kind: TryKind) -> StmtId {
        let span = self.checker.tree[body].span;
        let block = self.checker.open_try_block(span);
        if kind == TryKind::Function {
            self.start_destructor(span);
        }
        self.statements_of(body);
        self.checker.close_block(block, span)
    }

    /// A pattern's destructor lacks the statement that destroys the members and the bases.
    pub fn start_destructor(&mut self, span: Span) {
        let role = self.checker.enclosing_function().map(|function| self.checker.tree[function].function.role);
        if role == Some(FunctionRole::Destructor) {
            self.checker.destroy_subobjects(span);
        }
    }

    /// [stmt.if]: the branch that is not taken is not instantiated.
    fn constexpr_if(&mut self, condition: ExprId, then: StmtId, otherwise: Option<StmtId>, span: Span) -> StmtId {
        let condition = self.unevaluated(|this| this.expression(condition));
        let holds = self.checker.constant_condition(condition, "the condition of `if constexpr`");
        match holds.and_then(|holds| if holds { Some(then) } else { otherwise }) {
            Some(taken) => self.scoped(taken),
            None => self.checker.statement(StmtKind::Empty, span),
        }
    }

    fn range_for(&mut self, range: ExprId, declaration: StmtId, body: StmtId, span: Span) -> StmtId {
        let scope = self.checker.open_block(span);
        let range = self.expression(range);
        let open = self.checker.begin_range_for(range);
        let element = Initializer::Copy(open.element);
        if let StmtKind::Pattern(declaration) = self.checker.tree[declaration].kind {
            match self.checker.templates.patterns.rows[declaration].clone() {
                Pattern::Declarator(description, entity, _) => self.declarator(&description, entity, |_| element),
                Pattern::Bindings(description, names, _) => self.bindings(&description, &names, element),
                _ => {}
            }
        }
        let body = self.loop_body(body);
        let statement = self.checker.end_range_for(open, body, span);
        self.checker.append(statement);
        self.checker.close_implied_block(scope, span)
    }

    fn member_initializers(&mut self, written: &[MemberInitializer], span: Span) {
        let mut rebuilt = SmallVec::<[MemberInitializer; 8]>::new();
        for &MemberInitializer { target, value, span } in written {
            self.span = span;
            let mut rebuild = |this: &mut Self, target| {
                let target = if let InitializerTarget::Class(ty) = target {
                    InitializerTarget::Class(this.ty(ty))
                } else {
                    target
                };
                rebuilt.push(MemberInitializer { target, value: this.expression(value), span });
            };
            match target {
                InitializerTarget::Class(ty) if let TypeKind::Expansion(base) = self.checker.tree.kind(ty) => {
                    self.expand(Argument::Type(base), |this, _| rebuild(this, InitializerTarget::Class(base)));
                }
                _ => rebuild(self, target),
            }
        }
        self.checker.member_initializers(&rebuilt, span);
    }
}
