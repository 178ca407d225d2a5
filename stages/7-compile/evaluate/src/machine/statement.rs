//! The statements of a `constexpr` function.

use rcc_source::{List, Span};
use rcc_tree::*;

use super::{Evaluated, Machine};
use crate::Reason;
use crate::address::{Address, Base};
use crate::value::Value;

/// Where control goes after a statement.
pub(super) enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

/// The `case` that a `switch` has jumped to, until it is reached. Statements on the way are passed over.
type Sought = Option<LabelId>;

/// Any kind of loop.
struct Loop {
    declaration: Option<StmtId>,
    condition: Option<ExprId>,
    step: Option<ExprId>,
    body: StmtId,
    tests_first: bool,
}

impl Machine<'_> {
    pub(super) fn run(&mut self, id: StmtId, sought: &mut Sought) -> Evaluated<Flow> {
        let Stmt { kind, span } = self.tree()[id];
        self.step(span)?;
        self.depth += 1;
        let looping = |condition, step, body| Loop { declaration: None, condition, step, body, tests_first: true };
        let flow = match kind {
            StmtKind::Block(statements) => {
                let start = self.world.storage.mark();
                let flow = self.run_all(statements, sought)?;
                self.world.storage.end_block(start);
                flow
            }
            StmtKind::Label(label) => {
                sought.take_if(|sought| *sought == label);
                Flow::Next
            }
            StmtKind::If { .. } => self.run_if(id, sought)?,
            StmtKind::While { condition, body } => self.run_loop(looping(Some(condition), None, body), sought)?,
            StmtKind::DoWhile { body, condition } => {
                self.run_loop(Loop { tests_first: false, ..looping(Some(condition), None, body) }, sought)?
            }
            StmtKind::For { start, condition, step, body } => {
                start.filter(|_| sought.is_none()).map(|start| self.full_expression(start)).transpose()?;
                self.run_loop(looping(condition, step, body), sought)?
            }
            StmtKind::DeclaringLoop { declaration, condition, step, body } => {
                self.run_loop(Loop { declaration: Some(declaration), ..looping(Some(condition), step, body) }, sought)?
            }
            _ if sought.is_some() => Flow::Next,
            StmtKind::Switch { value, body, labels } => self.run_switch(value, body, labels, span)?,
            _ => self.run_simple(kind, span)?,
        };
        self.depth -= 1;
        Ok(flow)
    }

    fn run_all(&mut self, statements: List<StmtId>, sought: &mut Sought) -> Evaluated<Flow> {
        for index in 0..statements.len() {
            match self.run(self.tree()[statements][index], sought)? {
                Flow::Next => {}
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }

    /// A statement with no other inside it.
    fn run_simple(&mut self, kind: StmtKind, span: Span) -> Evaluated<Flow> {
        let start = self.world.storage.mark();
        let flow = match kind {
            StmtKind::Empty | StmtKind::Declared(_) => Flow::Next,
            StmtKind::Expression(expr) => self.value(expr).map(|_| Flow::Next)?,
            StmtKind::Declare(local, initializer) => self.declare(local, initializer, span).map(|()| Flow::Next)?,
            StmtKind::InitializeSubobjects(parts) => self.initialize_subobjects(parts, span).map(|()| Flow::Next)?,
            StmtKind::Break => Flow::Break,
            StmtKind::Continue => Flow::Continue,
            StmtKind::Return(None) => Flow::Return(Value::Void),
            StmtKind::Return(Some(value)) => Flow::Return(match self.world.frame.result {
                Some(result) => self.construct(result, value).map(|()| Value::Void)?,
                None => self.value(value)?,
            }),
            _ => return Err(Reason::Statement.at(span)),
        };
        self.world.storage.end_full_expression(start);
        Ok(flow)
    }

    fn declare(&mut self, local: LocalId, initializer: Option<ExprId>, span: Span) -> Evaluated<()> {
        let ty = self.tree()[local].ty;
        if self.tree().destructor(ty).is_some() {
            return Err(Reason::Destructor.at(span));
        }
        let initializer = initializer.ok_or(Reason::Uninitialized.at(span))?;
        let size = self.tree().size(ty);
        let object = self.world.storage.allocate(size);
        self.world.storage.name(local, object);
        self.construct(Address::of(Base::Transient(object), span), initializer)
    }

    /// [class.base.init]
    fn initialize_subobjects(&mut self, parts: List<Initialization>, span: Span) -> Evaluated<()> {
        let class = self.world.frame.function.and_then(|constructor| self.tree()[constructor].owner.class());
        let (class, this) = class.zip(self.world.frame.this).ok_or(Reason::This.at(span))?;
        if self.tree().class_is(class, ClassFlags::HAS_VIRTUAL_BASE) {
            return Err(Reason::VirtualBase.at(span));
        }
        for index in 0..parts.len() {
            self.subobject(this, self.tree()[class].ty, self.tree()[parts][index])?;
        }
        // No virtual call is a constant, so nothing can have looked at these before now.
        self.set_vtable_pointers(this, class, span)
    }

    fn full_expression(&mut self, expr: ExprId) -> Evaluated {
        let start = self.world.storage.mark();
        let value = self.value(expr)?;
        self.world.storage.end_full_expression(start);
        Ok(value)
    }

    fn holds(&mut self, condition: ExprId) -> Evaluated<bool> {
        self.full_expression(condition)?.truth(self.tree()).map_err(|reason| reason.at(self.tree()[condition].span))
    }

    /// A chain of `else if` takes no stack.
    fn run_if(&mut self, mut id: StmtId, sought: &mut Sought) -> Evaluated<Flow> {
        while let StmtKind::If { condition, then, otherwise } = self.tree()[id].kind {
            if sought.is_some() || self.holds(condition)? {
                let flow = self.run(then, sought)?;
                if sought.is_none() {
                    return Ok(flow);
                }
            }
            let Some(otherwise) = otherwise else { return Ok(Flow::Next) };
            id = otherwise;
        }
        self.run(id, sought)
    }

    fn run_loop(&mut self, looping: Loop, sought: &mut Sought) -> Evaluated<Flow> {
        let Loop { declaration, condition, step, body, tests_first } = looping;
        let start = self.world.storage.mark();
        let mut tests = tests_first && sought.is_none();
        let flow = loop {
            if std::mem::replace(&mut tests, true) {
                declaration.map(|declaration| self.run(declaration, &mut None)).transpose()?;
                if !condition.map_or(Ok(true), |condition| self.holds(condition))? {
                    break Flow::Next;
                }
            }
            match self.run(body, sought)? {
                Flow::Next | Flow::Continue if sought.is_none() => {}
                Flow::Return(value) => break Flow::Return(value),
                _ => break Flow::Next,
            }
            step.map(|step| self.full_expression(step)).transpose()?;
            self.world.storage.end_block(start);
        };
        self.world.storage.end_block(start);
        Ok(flow)
    }

    fn run_switch(&mut self, value: ExprId, body: StmtId, labels: List<LabelId>, span: Span) -> Evaluated<Flow> {
        let value = self.full_expression(value)?.number().map_err(|reason| reason.at(span))?.bits;
        let tree = self.tree();
        // The `default` comes first.
        let label = tree[labels].iter().rfind(|&&label| match tree[label].kind {
            LabelKind::Case { low, high } => (low..=high).contains(&value),
            _ => true,
        });
        let Some(&label) = label else { return Ok(Flow::Next) };
        Ok(match self.run(body, &mut Some(label))? {
            Flow::Break => Flow::Next,
            flow => flow,
        })
    }

    /// GNU's `({ statements; value; })`, as long as nothing jumps out of it.
    pub(super) fn statement_expression(
        &mut self,
        statements: List<StmtId>,
        value: Option<ExprId>,
        span: Span,
    ) -> Evaluated {
        let start = self.world.storage.mark();
        let Flow::Next = self.run_all(statements, &mut None)? else { return Err(Reason::Statement.at(span)) };
        let value = value.map_or(Ok(Value::Void), |value| self.value(value))?;
        self.world.storage.end_block(start);
        Ok(value)
    }
}
