//! Which virtual function overrides which ([class.virtual]).

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::{HashMap, HashTable};
use rcc_source::{Seeded, Table};

use crate::*;

rcc_source::id! {
    /// Virtual functions that have one signature.
    pub(super) struct Family;
}

/// A function, and the subobject that it takes as `this`.
#[derive(Clone, Copy, Debug)]
pub struct Overrider {
    pub function: GlobalId,
    pub node: NodeId,
}

/// The virtual functions of all the subobjects in a graph.
#[derive(Default)]
pub(super) struct Families {
    /// In the order of their nodes.
    members: Table<Family, Vec<Overrider>>,
    of_function: HashMap<GlobalId, Family>,
}

impl Families {
    fn of(graph: &Subobjects) -> Families {
        let (tree, mut families, mut by_signature) = (graph.tree, Families::default(), HashTable::new());
        for (node, subobject) in graph.nodes.iter() {
            for &function in &tree[tree[subobject.class].class.virtual_functions] {
                let is_like = |&(other, _): &(GlobalId, Family)| tree.has_overriding_signature(function, other);
                let entry = by_signature
                    .entry(tree.signature_hash(function), is_like, |&(other, _)| tree.signature_hash(other));
                let &(_, family) = entry.or_insert_with(|| (function, families.members.push(Vec::new()))).get();
                families.members[family].push(Overrider { function, node });
                families.of_function.insert(function, family);
            }
        }
        families
    }
}

impl Subobjects<'_> {
    fn families(&self) -> &Families {
        self.families.get_or_init(|| Families::of(self))
    }

    pub(super) fn family(&self, function: GlobalId) -> Family {
        self.families().of_function[&function]
    }

    fn relatives(&self, function: GlobalId) -> impl Iterator<Item = Overrider> + Clone {
        self.families().members[self.family(function)].iter().copied()
    }

    /// The function like `function` that the class of `node` declares.
    pub(super) fn declared_in(&self, node: NodeId, function: GlobalId) -> Option<Overrider> {
        self.relatives(function).find(|it| it.node == node)
    }

    /// Of the functions that override `function` of the subobject `id`, the one that overrides all the others.
    pub fn final_overrider(&self, id: NodeId, function: GlobalId) -> Option<Overrider> {
        let mut candidates = self.relatives(function).filter(|it| self.contains(it.node, id));
        if self.nodes[id].virtual_base.is_none() {
            return candidates.next();
        }
        let best =
            candidates.clone().reduce(|best, next| if self.contains(next.node, best.node) { next } else { best })?;
        candidates.all(|other| self.contains(best.node, other.node)).then_some(best)
    }
}

impl Tree {
    /// Equal for any two functions that have an overriding signature.
    fn signature_hash(&self, function: GlobalId) -> u64 {
        let (Global { name, ty, function, .. }, mut hasher) = (&self[function], Seeded.build_hasher());
        (function.role, name.filter(|_| function.role == FunctionRole::Ordinary)).hash(&mut hasher);
        for &parameter in self.signature(*ty).map_or(&[][..], |signature| self.types.parameters(signature)) {
            self.types.canonical(parameter).unqualified().hash(&mut hasher);
        }
        hasher.finish()
    }

    /// Whether the two have the name, parameters and qualifiers that make one override the other.
    pub fn has_overriding_signature(&self, a: GlobalId, b: GlobalId) -> bool {
        let (a, b) = (&self[a], &self[b]);
        let role = a.function.role;
        if role != b.function.role || role == FunctionRole::Ordinary && a.name != b.name {
            return false;
        }
        let (Some(a), Some(b)) = (self.signature(a.ty), self.signature(b.ty)) else { return false };
        let outline = |it: Signature| (it.parameters.len(), it.prototype, it.suffix.qualifiers, it.suffix.reference);
        let mut parameters = self.types.parameters(a).iter().zip(self.types.parameters(b));
        outline(a) == outline(b)
            && parameters.all(|(&a, &b)| self.types.are_alike(a, b))
            && (role != FunctionRole::Conversion || self.are_same(a.result, b.result))
    }

    /// The final overriders of all virtual functions of all subobjects, or else a function that has more than one.
    pub fn final_overriders(&self, class: RecordId) -> Result<Vec<GlobalId>, GlobalId> {
        let graph = Subobjects::of(self, class);
        let mut found = Vec::new();
        for (id, node) in graph.nodes.iter() {
            for &function in &self[self[node.class].class.virtual_functions] {
                found.push(graph.final_overrider(id, function).ok_or(function)?.function);
            }
        }
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }
}
