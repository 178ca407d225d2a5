//! From a function's body to its graph.
//!
//! Each construct is rewritten as a list of simpler tasks, much as it would be written with `goto`. So nothing recurses,
//! however long a chain of operators or of `else if` is.

use foldhash::{HashMap, HashSet};
use petgraph::graph::{DiGraph, NodeIndex};
use rcc_source::Span;
use rcc_tree::*;

use self::Task::*;
use super::{Block, Event, Flow, Last, Passage, Way};
use crate::inspector::{Inspector, is_from_macro};
use crate::walk::{operands, truth, written};

#[derive(Clone, Copy)]
enum Task<'a> {
    Run(StmtId),
    Evaluate(ExprId),
    /// Evaluates a condition, and goes to the first block if it holds and else to the second.
    Test(ExprId, NodeIndex, NodeIndex),
    Note(Event),
    Mark(Last),
    Pass(StmtId, &'a [StmtId]),
    /// Control may go there.
    Fork(NodeIndex, Way),
    /// Control goes no further in the text.
    Stop,
    /// Control falls into this block.
    Enter(NodeIndex),
    /// Control goes on only by a way that is ruled out.
    Doubt,
    Aim(Targets),
}

/// Where `break` and `continue` lead.
#[derive(Clone, Copy)]
struct Targets {
    out: NodeIndex,
    again: NodeIndex,
}

struct Builder<'i, 'a> {
    inspector: &'i Inspector<'a>,
    tree: &'a Tree,
    flow: Flow<'a>,
    /// `None` after a jump.
    current: Option<NodeIndex>,
    /// The next one comes last.
    tasks: Vec<Task<'a>>,
    targets: Targets,
    labels: HashMap<LabelId, NodeIndex>,
    /// Leads to each label whose address is taken.
    computed: NodeIndex,
    /// In C++ one call, such as a default argument, may stand in many places.
    calls: HashSet<ExprId>,
}

impl<'a> Flow<'a> {
    pub(super) fn of(inspector: &Inspector<'a>, body: StmtId) -> Self {
        let mut graph = DiGraph::new();
        let [entry, end, computed] = [(); 3].map(|()| graph.add_node(Block::default()));
        let mut builder = Builder {
            inspector,
            tree: inspector.tree,
            flow: Flow { graph, entry, end, passages: Vec::new() },
            current: Some(entry),
            tasks: vec![Enter(end), Run(body)],
            targets: Targets { out: end, again: end },
            labels: HashMap::default(),
            computed,
            calls: HashSet::default(),
        };
        while let Some(task) = builder.tasks.pop() {
            let first = builder.tasks.len();
            builder.perform(task);
            builder.tasks[first..].reverse();
        }
        builder.flow
    }
}

fn jump<'a>(to: NodeIndex) -> [Task<'a>; 2] {
    [Fork(to, Way::Open), Stop]
}

/// What a macro has written may be written otherwise in another build.
fn stop<'a>(span: Span) -> Task<'a> {
    if span.start.is_in_expansion() { Doubt } else { Stop }
}

impl<'a> Builder<'_, 'a> {
    fn perform(&mut self, task: Task<'a>) {
        match task {
            Run(statement) => self.run(statement),
            Evaluate(expr) => self.evaluate(expr),
            Test(condition, yes, no) => self.test(condition, yes, no),
            Note(event) => self.block().events.push(event),
            Mark(last) => self.block().last = last,
            Pass(from, rest) => {
                let at = self.here();
                self.flow.passages.push(Passage { from, rest, at });
            }
            Fork(to, way) => self.current.into_iter().for_each(|from| _ = self.flow.graph.add_edge(from, to, way)),
            Stop => self.current = None,
            Enter(block) => {
                self.perform(Fork(block, Way::Open));
                self.current = Some(block);
            }
            Doubt => {
                let [next] = self.blocks();
                self.then([Fork(next, Way::RuledOut), Stop, Enter(next)]);
            }
            Aim(targets) => self.targets = targets,
        }
    }

    fn then(&mut self, tasks: impl IntoIterator<Item = Task<'a>>) -> &mut Self {
        self.tasks.extend(tasks);
        self
    }

    fn blocks<const N: usize>(&mut self) -> [NodeIndex; N] {
        [(); N].map(|()| self.flow.graph.add_node(Block::default()))
    }

    fn here(&mut self) -> NodeIndex {
        *self.current.get_or_insert_with(|| self.flow.graph.add_node(Block::default()))
    }

    fn block(&mut self) -> &mut Block {
        let here = self.here();
        &mut self.flow.graph[here]
    }

    fn label(&mut self, label: LabelId) -> NodeIndex {
        *self.labels.entry(label).or_insert_with(|| self.flow.graph.add_node(Block::default()))
    }

    fn run(&mut self, statement: StmtId) {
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

    fn run_all(&mut self, statements: &'a [StmtId]) -> &mut Self {
        for (index, &statement) in statements.iter().enumerate() {
            let rest = &statements[index + 1..];
            self.then([Run(statement)]).then((!rest.is_empty()).then_some(Pass(statement, rest)));
        }
        self
    }

    fn declare(&mut self, local: LocalId, value: Option<ExprId>) -> &mut Self {
        let (tree, ty) = (self.tree, self.tree[local].ty);
        // By custom, `int n = n;` asks for silence.
        let is_itself = |it| matches!(tree[written(tree, it)].kind, ExprKind::Local(other) if other == local);
        let is_followed = !ty.is(Qualifiers::VOLATILE) && !value.is_some_and(is_itself);
        self.then(is_followed.then_some(Note(Event::Declare(local))));
        if let Some(value) = value.filter(|&it| !matches!(tree[it].kind, ExprKind::Uninitialized)) {
            self.then([Evaluate(value), Note(Event::Set(local)), Mark(Last::Work)]);
        }
        self
    }

    fn choose(&mut self, condition: ExprId, then: Task<'a>, otherwise: Option<Task<'a>>) -> &mut Self {
        let [yes, no, end] = self.blocks();
        self.then([Test(condition, yes, no), Enter(yes), then]).then(jump(end));
        self.then([Enter(no)]).then(otherwise).then([Enter(end)])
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
                && !is_from_macro(tree[it].span)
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
        let known = crate::walk::constant(tree, value);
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

    fn test(&mut self, condition: ExprId, yes: NodeIndex, no: NodeIndex) {
        let (tree, Expr { kind, ty, span, .. }) = (self.tree, self.tree[condition]);
        let keeps_truth = |from: ExprId| {
            tree.integer_kind(ty) == Some(IntegerKind::Bool)
                || matches!(tree[from].kind, ExprKind::Logical(..) | ExprKind::Unary(UnaryOp::Not, _))
        };
        match (truth(tree, condition), kind) {
            (Some(true), _) => self.then([Fork(no, Way::RuledOut)]).then(jump(yes)),
            (Some(false), _) => self.then([Fork(yes, Way::RuledOut)]).then(jump(no)),
            (_, ExprKind::Unary(UnaryOp::Not, it)) => self.then([Test(it, no, yes)]),
            (_, ExprKind::Convert(Conversion::Value(_), it)) if keeps_truth(it) => self.then([Test(it, yes, no)]),
            (_, ExprKind::Intrinsic(Intrinsic::Expect { .. }, it)) => self.then([Test(tree[it][0], yes, no)]),
            (_, ExprKind::Comma(first, last)) => self.then([Evaluate(first), Test(last, yes, no)]),
            (_, ExprKind::Logical(op, left, right)) => {
                let [undecided] = self.blocks();
                let first = if op == LogicalOp::And { Test(left, undecided, no) } else { Test(left, yes, undecided) };
                self.then([first, Enter(undecided), Test(right, yes, no)])
            }
            _ => {
                let forks = [Fork(yes, Way::If(span, true)), Fork(no, Way::If(span, false)), Stop];
                self.then([Evaluate(condition), Mark(Last::Work)]).then(forks)
            }
        };
    }

    fn evaluate(&mut self, expr: ExprId) {
        let (tree, Expr { kind, ty, category, span }) = (self.tree, self.tree[expr]);
        match kind {
            ExprKind::Local(local) => self.then([Note(Event::Set(local))]),
            // `(void)name` only silences another warning.
            ExprKind::Convert(Conversion::Discard, it)
                if matches!(tree[written(tree, it)].kind, ExprKind::Local(_)) =>
            {
                self
            }
            ExprKind::Convert(Conversion::Load, place) | ExprKind::Step { target: place, .. } => self.read(place),
            ExprKind::Update { target, value, .. } => self.then([Evaluate(value)]).read(target),
            ExprKind::Logical(..) => {
                let [end] = self.blocks();
                self.then([Test(expr, end, end), Enter(end)])
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.choose(condition, Evaluate(then), Some(Evaluate(otherwise)))
            }
            ExprKind::OrElse(first, second) => self.choose(first, Mark(Last::Work), Some(Evaluate(second))),
            ExprKind::Statements { statements, value } => self.run_all(&tree[statements]).then(value.map(Evaluate)),
            ExprKind::Call { .. } | ExprKind::MemberCall { .. } | ExprKind::Construct { .. }
                if self.inspector.is_cxx() && !self.calls.insert(expr) =>
            {
                self
            }
            _ => {
                operands(tree, expr, |it| self.tasks.push(Evaluate(it)));
                let never_returns = self.inspector.never_returns(expr);
                // An object's destructor may end the program, as one that logs a fatal error does.
                let dooms = |it: GlobalId| category == Category::Rvalue && tree[it].traits.contains(Traits::NO_RETURN);
                self.then(never_returns.then(|| stop(span)))
                    .then(tree.destructor(ty).is_some_and(dooms).then_some(Doubt))
            }
        };
    }

    /// A scalar is read: a variable, or a member or an element of one. To copy a whole structure does no harm yet.
    fn read(&mut self, whole: ExprId) -> &mut Self {
        let (tree, mut place) = (self.tree, whole);
        loop {
            place = match tree[place].kind {
                ExprKind::Local(local) if tree.is_scalar(tree[whole].ty) => {
                    return self.then([Note(Event::Read(local, tree[whole].span))]);
                }
                ExprKind::Member { record, .. } => record,
                ExprKind::Subscript { pointer, index }
                    if let ExprKind::Convert(Conversion::ArrayDecay, array) = tree[pointer].kind =>
                {
                    self.then([Evaluate(index)]);
                    array
                }
                _ => return self.then([Evaluate(place)]),
            };
        }
    }
}
