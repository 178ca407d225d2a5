//! From a function's body to its graph.
//!
//! Each construct is rewritten as a list of simpler tasks, much as it would be written with `goto`. So nothing recurses,
//! however long a chain of operators or of `else if` is.

mod expression;
mod statement;

use foldhash::{HashMap, HashSet};
use petgraph::graph::{DiGraph, NodeIndex};
use rcc_source::Span;
use rcc_tree::*;

use self::Task::*;
use super::{Block, Event, Flow, Last, Passage, Way};
use crate::inspector::Inspector;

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
            flow: Flow { graph, entry, end, passages: Vec::new(), labels: Vec::new() },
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
        builder.flow.labels.sort_unstable();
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

    fn choose(&mut self, condition: ExprId, then: Task<'a>, otherwise: Option<Task<'a>>) -> &mut Self {
        let [yes, no, end] = self.blocks();
        self.then([Test(condition, yes, no), Enter(yes), then]).then(jump(end));
        self.then([Enter(no)]).then(otherwise).then([Enter(end)])
    }
}
