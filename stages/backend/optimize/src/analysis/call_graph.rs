//! Where each function stands among those that mention one another.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;
use rcc_ir::{Function, SymbolId};

use crate::facts;

#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// It is greater than that of each function that this one mentions, except where calls go round in a circle.
    pub height: u32,
    /// It lies on such a circle.
    pub is_recursive: bool,
}

/// `index_of` finds a symbol's definition among the `functions`.
pub fn standings(functions: &[Function], index_of: impl Fn(SymbolId) -> Option<usize>) -> Vec<Standing> {
    let mut graph = DiGraph::<(), ()>::new();
    functions.iter().for_each(|_| _ = graph.add_node(()));
    for (index, function) in functions.iter().enumerate() {
        facts::for_each_mention(function, |symbol| {
            graph.extend_with_edges(index_of(symbol).map(|callee| (NodeIndex::new(index), NodeIndex::new(callee))))
        });
    }
    // A depth-first search leaves each function after all that it mentions, but for those that lead back to it.
    let (mut standings, mut search) = (vec![Standing::default(); functions.len()], DfsPostOrder::empty(&graph));
    for start in graph.node_indices() {
        search.move_to(start);
        while let Some(node) = search.next(&graph) {
            let below = graph.neighbors(node).map(|callee| standings[callee.index()].height).max();
            standings[node.index()].height = 1 + below.unwrap_or(0);
        }
    }
    let circles = kosaraju_scc(&graph).into_iter().filter(|all| all.len() > 1 || graph.contains_edge(all[0], all[0]));
    circles.flatten().for_each(|node| standings[node.index()].is_recursive = true);
    standings
}
