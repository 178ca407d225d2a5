//! Reads of an automatic variable that has no value yet (C17 6.3.2.1p2).
//!
//! All that matters on a path is the first thing that happens to a variable after its declaration. A read is *surely*
//! wrong if that can be the read, and cannot be a store. It is *sometimes* wrong if one way out of a choice leaves with no
//! store behind it, and must come to the read. So two conditions that go together, as in `if (c) n = 1; if (c) use(n);`,
//! get no warning.

use foldhash::HashMap;
use petgraph::Direction::{self, Incoming, Outgoing};
use petgraph::graph::NodeIndex;
use petgraph::visit::{DfsPostOrder, EdgeRef, Walker};
use rcc_source::Span;
use rcc_tree::{LocalId, StmtId};

use super::exhaustive::open_chains;
use super::reach::is_possible;
use super::{Event, Flow, Way};
use crate::inspector::Inspector;
use crate::kinds;

/// A set of the variables of one [`Batch`].
type Variables = u128;

/// Each batch takes time in step with the function, so further variables are not followed.
const MOST_BATCHES: usize = 8;

/// The variables for which some path that leads here has been so since their declaration.
#[derive(Clone, Copy, Default, PartialEq)]
struct Past {
    untouched: Variables,
    set_first: Variables,
}

/// The variables for which some path from here begins so.
#[derive(Clone, Copy, Default, PartialEq)]
struct Future {
    read_first: Variables,
    not_read_first: Variables,
}

trait Facts: Copy + Default + PartialEq {
    /// The way in which they spread.
    const DIRECTION: Direction;
    fn or(self, other: Self) -> Self;
    fn across(self, event: Event, concerned: Variables) -> Self;
}

impl Facts for Past {
    const DIRECTION: Direction = Outgoing;

    fn or(self, other: Past) -> Past {
        Past { untouched: self.untouched | other.untouched, set_first: self.set_first | other.set_first }
    }

    fn across(self, event: Event, it: Variables) -> Past {
        let Past { untouched, set_first } = self;
        match event {
            Event::Declare(_) => Past { untouched: untouched | it, set_first: set_first & !it },
            Event::Read(..) => Past { untouched: untouched & !it, set_first },
            Event::Set(_) | Event::SetAll => {
                Past { untouched: untouched & !it, set_first: set_first | (untouched & it) }
            }
        }
    }
}

impl Facts for Future {
    const DIRECTION: Direction = Incoming;

    fn or(self, other: Future) -> Future {
        Future {
            read_first: self.read_first | other.read_first,
            not_read_first: self.not_read_first | other.not_read_first,
        }
    }

    fn across(self, event: Event, it: Variables) -> Future {
        let Future { read_first, not_read_first } = self;
        match event {
            Event::Read(..) => Future { read_first: read_first | it, not_read_first: not_read_first & !it },
            _ => Future { read_first: read_first & !it, not_read_first: not_read_first | it },
        }
    }
}

impl Past {
    fn surely_unset(self) -> Variables {
        self.untouched & !self.set_first
    }
}

/// As many variables as one set can hold, which are followed together.
struct Batch<'f, 'a> {
    flow: &'f Flow<'a>,
    /// Each block comes before those that it leads to, except round a loop.
    order: &'f [NodeIndex],
    bits: HashMap<LocalId, Variables>,
}

impl Batch<'_, '_> {
    fn concerned(&self, event: Event) -> Variables {
        match event {
            Event::Declare(it) | Event::Read(it, _) | Event::Set(it) => self.bits.get(&it).copied().unwrap_or(0),
            Event::SetAll => Variables::MAX,
        }
    }

    fn through<F: Facts>(&self, block: NodeIndex, facts: F) -> F {
        let (events, step) =
            (self.flow.graph[block].events.iter(), |it: F, &event| it.across(event, self.concerned(event)));
        if F::DIRECTION == Outgoing { events.fold(facts, step) } else { events.rfold(facts, step) }
    }

    /// The facts with which each block is entered, in their direction, where the first block of a path has `first`.
    fn solve<F: Facts>(&self, first: F) -> Vec<F> {
        let graph = &self.flow.graph;
        let mut rank = vec![None; graph.node_count()];
        let mut order = self.order.to_vec();
        if F::DIRECTION == Incoming {
            order.reverse();
        }
        order.iter().enumerate().for_each(|(index, block)| rank[block.index()] = Some(index));
        let is_first = |block| !graph.edges_directed(block, F::DIRECTION.opposite()).any(|it| is_possible(&it));
        let mut facts: Vec<F> =
            graph.node_indices().map(|it| if is_first(it) { first } else { F::default() }).collect();
        let mut waiting: std::collections::BTreeSet<usize> = (0..order.len()).collect();
        while let Some(block) = waiting.pop_first().map(|it| order[it]) {
            let leaving = self.through(block, facts[block.index()]);
            for edge in graph.edges_directed(block, F::DIRECTION).filter(is_possible) {
                let next = if F::DIRECTION == Outgoing { edge.target() } else { edge.source() }.index();
                let joined = facts[next].or(leaving);
                if std::mem::replace(&mut facts[next], joined) != joined {
                    waiting.extend(rank[next]);
                }
            }
        }
        facts
    }

    /// One faulty read for each variable that has any, with the choice that leads to it unless it is sure.
    fn faulty_reads(&self) -> Vec<(LocalId, Span, Option<Way>)> {
        // A jump may pass a declaration, and then nothing is known.
        let pasts = self.solve(Past { untouched: 0, set_first: Variables::MAX });
        let futures = self.solve(Future { read_first: 0, not_read_first: Variables::MAX });
        let (graph, mut found, mut reported) = (&self.flow.graph, Vec::new(), 0);
        for &block in self.order {
            let mut past = pasts[block.index()];
            for &event in &graph[block].events {
                let concerned = self.concerned(event);
                if let Event::Read(local, span) = event
                    && past.surely_unset() & concerned & !reported != 0
                {
                    reported |= concerned;
                    found.push((local, span, None));
                }
                past = past.across(event, concerned);
            }
        }
        for &block in self.order {
            let unset = self.through(block, pasts[block.index()]).surely_unset();
            for edge in graph.edges(block).filter(|it| matches!(it.weight(), Way::If(..) | Way::Case(_))) {
                let future = self.through(edge.target(), futures[edge.target().index()]);
                let doomed = unset & future.read_first & !future.not_read_first & !reported;
                reported |= doomed;
                found.extend(
                    self.first_reads(edge.target(), doomed).map(|(local, span)| (local, span, Some(*edge.weight()))),
                );
            }
        }
        found
    }

    /// The nearest read of each of `variables` from `block` on.
    fn first_reads(&self, block: NodeIndex, mut variables: Variables) -> impl Iterator<Item = (LocalId, Span)> {
        let graph = &self.flow.graph;
        let blocks = (variables != 0).then(|| petgraph::visit::Bfs::new(graph, block).iter(graph));
        blocks.into_iter().flatten().flat_map(|it| &graph[it].events).filter_map(move |&event| {
            let Event::Read(local, span) = event else { return None };
            let is_first = variables & self.concerned(event) != 0;
            variables &= !self.concerned(event);
            is_first.then_some((local, span))
        })
    }
}

impl Flow<'_> {
    /// The variables that are not set as soon as they are declared.
    fn suspects(&self) -> Vec<LocalId> {
        let mut suspects = Vec::new();
        for block in self.graph.node_weights() {
            let mut is_set_next = HashMap::default();
            for &event in block.events.iter().rev() {
                match event {
                    Event::Declare(local) if is_set_next.get(&local) != Some(&true) => suspects.push(local),
                    Event::Read(local, _) | Event::Set(local) => {
                        _ = is_set_next.insert(local, matches!(event, Event::Set(_)))
                    }
                    Event::Declare(_) | Event::SetAll => {}
                }
            }
        }
        suspects.sort_unstable();
        suspects
    }
}

impl Inspector<'_> {
    pub(super) fn uninitialized_reads(&mut self, flow: &Flow, body: StmtId) {
        let suspects = flow.suspects();
        if suspects.is_empty() {
            return;
        }
        let possible = petgraph::visit::EdgeFiltered::from_fn(&flow.graph, |edge| is_possible(&edge));
        let mut order: Vec<_> = DfsPostOrder::new(&possible, flow.entry).iter(&possible).collect();
        order.reverse();
        let tree = self.tree;
        let chains = std::cell::LazyCell::new(|| open_chains(tree, body));
        for locals in suspects.chunks(Variables::BITS as usize).take(MOST_BATCHES) {
            let bits = locals.iter().enumerate().map(|(index, &local)| (local, 1 << index)).collect();
            for (local, span, cause) in (Batch { flow, order: &order, bits }).faulty_reads() {
                if !matches!(cause, Some(Way::If(test, _)) if self.ends_exhaustive_chain(&chains, test)) {
                    self.uninitialized_read(local, span, cause);
                }
            }
        }
    }

    fn uninitialized_read(&mut self, local: LocalId, span: Span, cause: Option<Way>) {
        let (name, declared) = (self.name(self.tree[local].name), self.tree[local].span);
        let is_scalar = self.tree.is_scalar(self.tree[local].ty);
        let sometimes = || kinds::MAYBE_UNINITIALIZED.at(span, format!("`{name}` may be read before it has a value"));
        let warning = match cause {
            None if is_scalar => kinds::UNINITIALIZED.at(span, format!("`{name}` is read before it has a value")),
            None => kinds::UNINITIALIZED.at(span, format!("this is read before any part of `{name}` has a value")),
            Some(Way::If(condition, value)) if is_scalar => {
                sometimes().note(condition, format!("it gets none when this is {value}"))
            }
            Some(Way::Case(label)) if is_scalar => sometimes().note(label, "it gets none in this case"),
            Some(_) => return,
        };
        self.report(warning.note(declared, "give it one where it is declared"));
    }
}
