//! The graph of an object's base class subobjects, and which function overrides which in it ([class.mi],
//! [class.virtual]).

use hashbrown::HashMap;
use rcc_source::Table;

use crate::*;

rcc_source::id! {
    pub struct NodeId;
}

/// One subobject. A class that is a base along two paths has two, unless it is a virtual base on both.
#[derive(Clone, Debug)]
pub struct Node {
    pub class: RecordId,
    /// From the start of the complete object.
    pub offset: u64,
    /// The virtual base that it is, or is a fixed part of.
    pub virtual_base: Option<NodeId>,
    /// In the order of their declarations.
    pub bases: Vec<NodeId>,
    /// The subobjects that have it as a direct base.
    derived: Vec<NodeId>,
}

/// Only the dynamic classes are in it, in inheritance graph order, with the most derived first.
pub struct Subobjects<'a> {
    pub tree: &'a Tree,
    pub nodes: Table<NodeId, Node>,
    /// The class of the complete object.
    pub complete: RecordId,
    virtual_nodes: HashMap<RecordId, NodeId>,
}

/// A function, and the subobject that it takes as `this`.
#[derive(Clone, Copy, Debug)]
pub struct Overrider {
    pub function: GlobalId,
    pub node: NodeId,
}

impl<'a> Subobjects<'a> {
    pub const TOP: NodeId = NodeId::at(0);

    /// Of a complete object.
    pub fn of(tree: &'a Tree, class: RecordId) -> Self {
        Subobjects::within(tree, class, 0, class)
    }

    /// Of the base `class` at `offset` in an object of the class `complete`, while that base's constructor runs.
    pub fn within(tree: &'a Tree, class: RecordId, offset: u64, complete: RecordId) -> Self {
        let mut graph = Subobjects { tree, nodes: Table::default(), complete, virtual_nodes: HashMap::new() };
        graph.add(class, offset, None);
        graph
    }

    fn add(&mut self, class: RecordId, offset: u64, virtual_base: Option<NodeId>) -> NodeId {
        let tree = self.tree;
        let id = self.nodes.push(Node { class, offset, virtual_base, bases: Vec::new(), derived: Vec::new() });
        for (direct, base) in tree.base_classes(class).filter(|&(_, base)| tree.is_dynamic(base)) {
            let node = if !direct.is_virtual {
                self.add(base, offset + tree.offset_of_base(class, BaseClass::fixed(base)), virtual_base)
            } else if let Some(&known) = self.virtual_nodes.get(&base) {
                known
            } else {
                self.virtual_nodes.insert(base, self.nodes.next_id());
                self.add(base, self.offset_of_virtual(base), Some(self.nodes.next_id()))
            };
            self.nodes[node].derived.push(id);
            self.nodes[id].bases.push(node);
        }
        id
    }

    pub fn offset_of_virtual(&self, base: RecordId) -> u64 {
        self.tree.offset_of_base(self.complete, BaseClass::shared(base))
    }

    pub fn is_virtual(&self, id: NodeId) -> bool {
        self.nodes[id].virtual_base == Some(id)
    }

    /// The primary base of its class. If that is virtual, it may lie elsewhere in this object.
    pub fn primary(&self, id: NodeId) -> Option<NodeId> {
        let BaseClass { class, is_virtual } = self.tree[self.nodes[id].class].class.layout.primary?;
        if is_virtual {
            return Some(self.virtual_nodes[&class]);
        }
        self.fixed_bases(id).find(|&base| self.nodes[base].class == class)
    }

    /// `id`, its primary base, that one's, and so on.
    pub fn primary_chain(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&node| self.primary(node))
    }

    /// Its direct bases that are not virtual.
    pub fn fixed_bases(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.nodes[id].bases.iter().copied().filter(|&base| !self.is_virtual(base))
    }

    /// Whether it is the primary base of a class that does not derive from it virtually.
    pub fn is_fixed_primary(&self, id: NodeId) -> bool {
        !self.is_virtual(id) && self.nodes[id].derived.iter().any(|&derived| self.primary(derived) == Some(id))
    }

    /// The function like `function` that the class of `node` declares.
    pub fn declared_in(&self, node: NodeId, function: GlobalId) -> Option<Overrider> {
        let tree = self.tree;
        let declared = &tree[tree[self.nodes[node].class].class.virtual_functions];
        let &function = declared.iter().find(|&&other| tree.has_overriding_signature(function, other))?;
        Some(Overrider { function, node })
    }

    /// `id`, and all the subobjects that contain it.
    fn containers(&self, id: NodeId) -> Vec<NodeId> {
        let mut found = vec![id];
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            for &derived in &self.nodes[node].derived {
                if self.nodes[id].virtual_base.is_none() || !found.contains(&derived) {
                    found.push(derived);
                }
            }
            next += 1;
        }
        found
    }

    /// Of the functions that override `function` of the subobject `id`, the one that overrides all the others.
    pub fn final_overrider(&self, id: NodeId, function: GlobalId) -> Option<Overrider> {
        let mut candidates = self.containers(id).into_iter().filter_map(|node| self.declared_in(node, function));
        if self.nodes[id].virtual_base.is_none() {
            return candidates.next_back();
        }
        let candidates: Vec<_> = candidates.collect();
        let contains = |outer: &Overrider, inner: &Overrider| self.containers(inner.node).contains(&outer.node);
        let best = candidates.iter().reduce(|best, next| if contains(next, best) { next } else { best })?;
        candidates.iter().all(|other| contains(best, other)).then_some(*best)
    }
}
