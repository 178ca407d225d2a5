//! Which blocks lie on every path from the entry to which others.
//!
//! This is the simple form of the algorithm in Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a
//! Flowgraph" (1979), which takes O(m log n) time. petgraph's iterative one takes quadratic time when a long chain of
//! blocks all lead to one, as those of `a && b && …` do.

use std::ops::Range;

use rcc_source::Table;

use crate::{BlockId, Function};

/// A block's number in the order in which a depth-first search meets them. A block's dominators have lower numbers.
type Node = usize;

const ROOT: Node = 0;

/// Follows only the edges that terminators name, and so no indirect jump.
pub(crate) struct Dominance {
    nodes: Table<BlockId, Option<Node>>,
    /// For each node, the positions that its subtree has in a preorder walk of the dominator tree.
    subtrees: Vec<Range<usize>>,
}

impl Dominance {
    pub fn of(function: &Function) -> Dominance {
        let search = Search::of(function);
        Dominance { subtrees: subtrees(&search.immediate_dominators()), nodes: search.nodes }
    }

    /// A block that the entry does not reach is dominated by all.
    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        let Some(inner) = self.nodes[b] else { return true };
        self.nodes[a].is_some_and(|outer| self.subtrees[outer].contains(&self.subtrees[inner].start))
    }

    pub fn reaches(&self, block: BlockId) -> bool {
        self.nodes[block].is_some()
    }
}

/// What a depth-first search from the entry finds.
struct Search {
    nodes: Table<BlockId, Option<Node>>,
    /// Each node's predecessors. The first is its parent, from which the search came to it.
    predecessors: Vec<Vec<Node>>,
}

impl Search {
    fn of(function: &Function) -> Search {
        let mut search = Search { nodes: vec![None; function.blocks.len()].into(), predecessors: Vec::new() };
        let mut edges = vec![(ROOT, Function::ENTRY)];
        while let Some((from, block)) = edges.pop() {
            let node = *search.nodes[block].get_or_insert(search.predecessors.len());
            if node == search.predecessors.len() {
                search.predecessors.push(Vec::new());
                edges.extend(function.direct_successors(block).map(|next| (node, next)));
            }
            search.predecessors[node].push(from);
        }
        search
    }

    /// The paper's steps 2 to 4. A node's *semidominator* is the lowest node with a path to it that passes only
    /// through higher ones.
    fn immediate_dominators(&self) -> Vec<Node> {
        let count = self.predecessors.len();
        let (mut forest, mut dominators) = (Forest::new(count), vec![ROOT; count]);
        let mut semidominated = vec![Vec::new(); count];
        for node in (1..count).rev() {
            for &from in &self.predecessors[node] {
                let lowest = forest.lowest_above(from);
                forest.semidominators[node] = forest.semidominators[node].min(forest.semidominators[lowest]);
            }
            semidominated[forest.semidominators[node]].push(node);
            let parent = self.predecessors[node][0];
            forest.ancestors[node] = Some(parent);
            for below in std::mem::take(&mut semidominated[parent]) {
                let lowest = forest.lowest_above(below);
                dominators[below] = if forest.semidominators[lowest] < parent { lowest } else { parent };
            }
        }
        // Those that are not dominated by their semidominator share the dominator of the node found for them.
        for node in 1..count {
            if dominators[node] != forest.semidominators[node] {
                dominators[node] = dominators[dominators[node]];
            }
        }
        dominators
    }
}

/// The edges of the search's tree that have been dealt with.
struct Forest {
    semidominators: Vec<Node>,
    ancestors: Vec<Option<Node>>,
    /// Of the nodes from each up to its ancestor, which is left out, the one with the lowest semidominator.
    lowest: Vec<Node>,
}

impl Forest {
    fn new(count: usize) -> Forest {
        Forest { semidominators: (0..count).collect(), ancestors: vec![None; count], lowest: (0..count).collect() }
    }

    /// The paper's EVAL: the node with the lowest semidominator on the way from `node` to its root. Every node on
    /// that way is then hung straight from the root, so that no long way is walked twice.
    fn lowest_above(&mut self, node: Node) -> Node {
        let way: Vec<Node> = std::iter::successors(Some(node), |&below| self.ancestors[below]).collect();
        for pair in way[..way.len() - 1].windows(2).rev() {
            let (below, above) = (pair[0], pair[1]);
            if self.semidominators[self.lowest[above]] < self.semidominators[self.lowest[below]] {
                self.lowest[below] = self.lowest[above];
            }
            self.ancestors[below] = self.ancestors[above];
        }
        self.lowest[node]
    }
}

fn subtrees(dominators: &[Node]) -> Vec<Range<usize>> {
    let mut sizes = vec![1; dominators.len()];
    for node in (1..dominators.len()).rev() {
        sizes[dominators[node]] += sizes[node];
    }
    // Each range starts with just its own node, and grows as it hands out room to the children.
    let mut subtrees = vec![0..1; dominators.len()];
    for node in 1..dominators.len() {
        let start = subtrees[dominators[node]].end;
        subtrees[dominators[node]].end += sizes[node];
        subtrees[node] = start..start + 1;
    }
    subtrees
}
