//! Which blocks lie on every path from the entry to which others.
//!
//! This is the simple form of the algorithm in Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a
//! Flowgraph" (1979), which takes O(m log n) time. petgraph's iterative one takes quadratic time when a long chain of
//! blocks all lead to one, as those of `a && b && …` do.

use std::ops::Range;

use rcc_source::{Groups, Table};

use crate::{BlockId, Function};

/// A block's number in the order in which a depth-first search meets them. A block's dominators have lower numbers.
type Node = usize;

const ROOT: Node = 0;

/// Which edges count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edges {
    /// Only those that terminators name, and so no indirect jump.
    Named,
    All,
}

pub struct Dominance {
    nodes: Table<BlockId, Option<Node>>,
    blocks: Vec<BlockId>,
    immediate: Vec<Node>,
    /// For each node, the positions that its subtree has in a preorder walk of the dominator tree.
    subtrees: Vec<Range<usize>>,
}

impl Dominance {
    pub fn of(function: &Function, edges: Edges) -> Dominance {
        let search = Search::of(function, edges);
        let immediate = search.immediate_dominators();
        Dominance { subtrees: subtrees(&immediate), immediate, nodes: search.nodes, blocks: search.blocks }
    }

    /// The closest block that dominates `block`, other than itself.
    #[inline]
    pub fn immediate(&self, block: BlockId) -> Option<BlockId> {
        self.nodes[block].filter(|&node| node != ROOT).map(|node| self.blocks[self.immediate[node]])
    }

    /// A block that the entry does not reach is dominated by all.
    #[inline]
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
    blocks: Vec<BlockId>,
    /// Each block's predecessors. The first is its parent, from which the search came to it.
    predecessors: Groups<BlockId, u32>,
}

impl Search {
    fn of(function: &Function, kind: Edges) -> Search {
        let count = function.blocks.len();
        let (mut nodes, mut blocks): (Table<_, _>, _) = (vec![None; count].into(), Vec::with_capacity(count));
        let (mut waiting, mut edges) = (vec![(Function::ENTRY, ROOT as u32)], Vec::with_capacity(2 * count));
        while let Some((block, from)) = waiting.pop() {
            let node = *nodes[block].get_or_insert(blocks.len());
            if node == blocks.len() {
                blocks.push(block);
                let wait = |next| waiting.push((next, node as u32));
                match kind {
                    Edges::Named => function.direct_successors(block).for_each(wait),
                    Edges::All => function.successors(block).for_each(wait),
                }
            }
            edges.push((block, from));
        }
        Search { predecessors: Groups::new(nodes.len(), &edges), nodes, blocks }
    }

    /// The paper's steps 2 to 4. A node's *semidominator* is the lowest node with a path to it that passes only
    /// through higher ones.
    fn immediate_dominators(&self) -> Vec<Node> {
        let count = self.blocks.len();
        let (mut forest, mut dominators) = (Forest::new(count), vec![ROOT; count]);
        // The nodes that each node semidominates, as linked lists that end in the root.
        let (mut first, mut next) = (vec![ROOT; count], vec![ROOT; count]);
        for node in (1..count).rev() {
            let predecessors = self.predecessors.of(self.blocks[node]);
            for &from in predecessors {
                let lowest = forest.lowest_above(from as Node);
                forest.semidominators[node] = forest.semidominators[node].min(forest.semidominators[lowest]);
            }
            next[node] = std::mem::replace(&mut first[forest.semidominators[node]], node);
            let parent = predecessors[0] as Node;
            forest.ancestors[node] = Some(parent);
            let semidominated = std::iter::successors(Some(std::mem::take(&mut first[parent])), |&it| Some(next[it]));
            for below in semidominated.take_while(|&it| it != ROOT) {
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
    way: Vec<Node>,
}

impl Forest {
    fn new(count: usize) -> Forest {
        let nodes: Vec<Node> = (0..count).collect();
        Forest { semidominators: nodes.clone(), ancestors: vec![None; count], lowest: nodes, way: Vec::new() }
    }

    /// The paper's EVAL: the node with the lowest semidominator on the way from `node` to its root. Every node on
    /// that way is then hung straight from the root, so that no long way is walked twice.
    fn lowest_above(&mut self, node: Node) -> Node {
        self.way.clear();
        self.way.extend(std::iter::successors(Some(node), |&below| self.ancestors[below]));
        for pair in self.way[..self.way.len() - 1].windows(2).rev() {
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
