//! Statements, as the jumps that they stand for.

use petgraph::graph::NodeIndex;
use rcc_tree::*;

use super::Task::*;
use super::{Builder, Targets, jump, stop};
use crate::flow::{Event, Last, Way};
use crate::walk::{self, constant, written};

impl<'a> Builder<'_, 'a> {
    pub(super) fn run(&mut self, statement: StmtId) {
        let (tree, Stmt { kind, span }) = (self.tree, self.tree[statement]);
        let Targets { out, again } = self.targets;
        match kind {
            StmtKind::Empty => self.then([Mark(Last::Excuse)]),
            StmtKind::Expression(value) => self.then([Evaluate(value), Mark(Last::Work)]),
            StmtKind::Declare(local, value) => self.declare(local, value),
            StmtKind::Block(statements) => self.run_all(&tree[statements]),
            StmtKind::If { condition, then, otherwise } => self.choose(condition, Run(then), otherwise.map(Run)),
            StmtKind::While { condition, body } => self.repeat(None, Some(condition), body, None),
            StmtKind::For { start, condition, step, body } => {
                self.then(start.map(Evaluate)).repeat(None, condition, body, step)
            }
            StmtKind::DeclaringLoop { declaration, condition, step, body } => {
                self.repeat(Some(declaration), Some(condition), body, step)
            }
            StmtKind::DoWhile { body, condition } => {
                let [top, again, out] = self.blocks();
                self.then([Enter(top)]).inside(body, Targets { out, again }).then([Enter(again)]);
                self.go_round(Some(condition), top, out).then([Enter(out)])
            }
            StmtKind::Switch { value, body, labels } => self.switch(value, body, &tree[labels]),
            StmtKind::Label(label) => {
                let block = self.label(label);
                self.flow.labels.push(span.start);
                if let LabelKind::Named { is_address_taken: true, .. } = tree[label].kind {
                    self.flow.graph.add_edge(self.computed, block, Way::Open);
                }
                self.then([Enter(block), Mark(Last::Excuse)])
            }
            StmtKind::Goto { label, .. } => {
                let block = self.label(label);
                self.then([Fork(block, Way::Open), stop(span)])
            }
            StmtKind::ComputedGoto(address) => {
                let anywhere = Fork(self.computed, Way::Open);
                self.then([Evaluate(address), anywhere, stop(span)])
            }
            StmtKind::Break => self.then([Fork(out, Way::Open), stop(span)]),
            StmtKind::Continue => self.then([Fork(again, Way::Open), stop(span)]),
            StmtKind::Return(value) => self.then(value.map(Evaluate)).then([stop(span)]),
            StmtKind::Assembly(assembly) => self.assembly(&tree[tree[assembly].parts]),
            StmtKind::Try { body, handlers } => self.attempt(body, &tree[handlers]),
            _ => self,
        };
    }

    pub(super) fn run_all(&mut self, statements: &'a [StmtId]) -> &mut Self {
        for (index, &statement) in statements.iter().enumerate() {
            let rest = &statements[index + 1..];
            self.then([Run(statement)]).then((!rest.is_empty()).then_some(Pass(statement, rest)));
        }
        self
    }

    fn declare(&mut self, local: LocalId, value: Option<ExprId>) -> &mut Self {
        let (tree, ty) = (self.tree, self.tree[local].ty);
        // By custom, `int n = n;` asks for silence.
        let is_itself = |it| walk::local(tree, it) == Some(local);
        let is_followed = !ty.is(Qualifiers::VOLATILE) && !value.is_some_and(is_itself);
        self.then(is_followed.then_some(Note(Event::Declare(local))));
        if let Some(value) = value.filter(|&it| !matches!(tree[it].kind, ExprKind::Uninitialized)) {
            self.then([Evaluate(value), Note(Event::Set(local)), Mark(Last::Work)]);
        }
        self
    }

    /// A loop that tests first.
    fn repeat(&mut self, first: Option<StmtId>, test: Option<ExprId>, body: StmtId, step: Option<ExprId>) -> &mut Self {
        let [top, inside, again, out] = self.blocks();
        self.then([Enter(top)]).then(first.map(Run)).go_round(test, inside, out);
        self.then([Enter(inside)]).inside(body, Targets { out, again });
        self.then([Enter(again)]).then(step.map(Evaluate)).then(jump(top)).then([Enter(out)])
    }

    /// `while (1)` has no way out at all, not even one that is ruled out.
    fn go_round(&mut self, condition: Option<ExprId>, round: NodeIndex, out: NodeIndex) -> &mut Self {
        let tree = self.tree;
        let is_forever = |&it: &ExprId| {
            matches!(tree[written(tree, it)].kind, ExprKind::Integer(1, IntegerSource::Literal))
                && !tree[it].span.is_from_macro()
        };
        match condition.filter(|it| !is_forever(it)) {
            Some(condition) => self.then([Test(condition, round, out)]),
            None => self.then(jump(round)),
        }
    }

    fn inside(&mut self, body: StmtId, targets: Targets) -> &mut Self {
        let outer = self.targets;
        self.then([Aim(targets), Run(body), Aim(outer)])
    }

    fn switch(&mut self, value: ExprId, body: StmtId, labels: &[LabelId]) -> &mut Self {
        let (tree, [out], again) = (self.tree, self.blocks(), self.targets.again);
        let known = constant(tree, value);
        let fits = |it: &LabelId| match tree[*it].kind {
            LabelKind::Case { low, high } => known.is_some_and(|known| (low..=high).contains(&known)),
            _ => false,
        };
        let chosen = labels.iter().copied().find(fits);
        self.then([Evaluate(value), Mark(Last::Work)]);
        for &label in labels {
            let way = if chosen.is_none_or(|it| it == label) { Way::Case(tree[label].span) } else { Way::RuledOut };
            let block = self.label(label);
            self.then([Fork(block, way)]);
        }
        if !labels.first().is_some_and(|&it| matches!(tree[it].kind, LabelKind::Default)) {
            let is_covered = chosen.is_some() || self.inspector.has_case_for_each_value(value, labels);
            self.then([Fork(out, if is_covered { Way::RuledOut } else { Way::Open })]);
        }
        self.then([Stop]).inside(body, Targets { out, again }).then([Enter(out)])
    }

    fn assembly(&mut self, parts: &[AssemblyPart]) -> &mut Self {
        self.then([Note(Event::SetAll), Mark(Last::Work)]);
        for part in parts {
            if let &AssemblyPart::Label(_, goto) = part {
                let [next] = self.blocks();
                self.then([Fork(next, Way::Open), Run(goto), Enter(next)]);
            }
        }
        self
    }

    /// A handler may start after any part of the body has run.
    fn attempt(&mut self, body: StmtId, handlers: &[Handler]) -> &mut Self {
        let [inside, thrown, end] = self.blocks();
        self.then([Fork(thrown, Way::Open), Enter(inside), Run(body)]).then(jump(end));
        self.then([Enter(thrown), Note(Event::SetAll)]);
        for (index, handler) in handlers.iter().enumerate() {
            let [caught, missed] = self.blocks();
            self.then((index + 1 < handlers.len()).then_some(Fork(missed, Way::Open)));
            self.then([Enter(caught), Run(handler.body)]).then(jump(end)).then([Enter(missed)]);
        }
        self.then([Stop, Enter(end)])
    }
}
