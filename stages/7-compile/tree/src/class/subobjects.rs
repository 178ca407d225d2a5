//! The graph of an object's base class subobjects ([class.mi]).

use std::cell::OnceCell;

use hashbrown::HashMap;
use rcc_source::Table;

use super::overriding::Families;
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
    /// It is the primary base of a class that does not derive from it virtually.
    pub is_fixed_primary: bool,
    /// Its fixed parts come between it and this node.
    end: NodeId,
    /// Its virtual bases, direct or not, in order.
    shared: Vec<NodeId>,
}

/// Only the dynamic classes are in it, in inheritance graph order, with the most derived first.
pub struct Subobjects<'a> {
    pub tree: &'a Tree,
    pub nodes: Table<NodeId, Node>,
    /// The class of the complete object.
    pub complete: RecordId,
    virtual_nodes: HashMap<RecordId, NodeId>,
    pub(super) families: OnceCell<Families>,
}

impl<'a> Subobjects<'a> {
    pub const TOP: NodeId = NodeId::at(0);

    /// Of a complete object.
    pub fn of(tree: &'a Tree, class: RecordId) -> Self {
        Subobjects::within(tree, class, 0, class)
    }

    /// Of the base `class` at `offset` in an object of the class `complete`, while that base's constructor runs.
    pub fn within(tree: &'a Tree, class: RecordId, offset: u64, complete: RecordId) -> Self {
        let mut graph = Subobjects {
            tree,
            nodes: Table::default(),
            complete,
            virtual_nodes: HashMap::new(),
            families: OnceCell::new(),
        };
        graph.add(class, offset, None);
        graph
    }

    fn add(&mut self, class: RecordId, offset: u64, virtual_base: Option<NodeId>) -> NodeId {
        let (tree, id, mut shared) = (self.tree, self.nodes.next_id(), Vec::new());
        self.nodes.push(Node {
            class,
            offset,
            virtual_base,
            bases: Vec::new(),
            is_fixed_primary: false,
            end: id,
            shared: Vec::new(),
        });
        for (direct, base) in tree.base_classes(class).filter(|&(_, base)| tree.is_dynamic(base)) {
            let node = if !direct.is_virtual {
                self.add(base, offset + tree.offset_of_base(class, BaseClass::fixed(base)), virtual_base)
            } else if let Some(&known) = self.virtual_nodes.get(&base) {
                known
            } else {
                self.virtual_nodes.insert(base, self.nodes.next_id());
                self.add(base, self.offset_of_virtual(base), Some(self.nodes.next_id()))
            };
            self.nodes[node].is_fixed_primary =
                !direct.is_virtual && tree[class].class.layout.primary == Some(BaseClass::fixed(base));
            shared.extend(self.nodes[node].shared.iter().copied().chain(direct.is_virtual.then_some(node)));
            self.nodes[id].bases.push(node);
        }
        shared.sort_unstable();
        shared.dedup();
        (self.nodes[id].end, self.nodes[id].shared) = (self.nodes.next_id(), shared);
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

    /// Whether `inner` is `outer` or one of its bases.
    pub fn contains(&self, outer: NodeId, inner: NodeId) -> bool {
        let (whole, part) = (&self.nodes[outer], &self.nodes[inner]);
        match part.virtual_base.filter(|&base| Some(base) != whole.virtual_base) {
            Some(base) => whole.shared.binary_search(&base).is_ok(),
            None => part.virtual_base == whole.virtual_base && (outer..whole.end).contains(&inner),
        }
    }
}
