//! Which tables a vtable group has, and what goes in each (Itanium C++ ABI 2.5.2, 2.5.3).

use hashbrown::{HashMap, HashSet};

use super::overriding::Family;
use super::vtable::place_of_offset;
use crate::*;

/// A place for a function in a class's table.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// Its callers expect this function's result type.
    first: GlobalId,
    /// The last overrider among the primary bases that has taken the place over. Callers pass its `this`.
    last: Overrider,
    entry: EntryPoint,
}

impl Slot {
    pub fn callee(&self) -> Callee {
        Callee { function: self.last.function, entry: self.entry }
    }
}

impl Subobjects<'_> {
    fn virtual_functions(&self, id: NodeId) -> &[GlobalId] {
        &self.tree[self.tree[self.nodes[id].class].class.virtual_functions]
    }

    fn primary_bases_first(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.primary_chain(id).collect::<Vec<_>>().into_iter().rev()
    }

    /// The primary base's slots come first. A function needs a new one unless it can take over one of those.
    pub(super) fn slots(&self, id: NodeId) -> Vec<Slot> {
        let (tree, mut slots, mut latest) = (self.tree, Vec::<Slot>::new(), HashMap::<_, usize>::new());
        for node in self.primary_bases_first(id) {
            for &function in self.virtual_functions(node) {
                let (last, is_destructor) =
                    (Overrider { function, node }, tree[function].function.role == FunctionRole::Destructor);
                for entry in [EntryPoint::Complete].into_iter().chain(is_destructor.then_some(EntryPoint::Deleting)) {
                    let key = (self.family(function), entry);
                    match latest.get(&key).map(|&index| &mut slots[index]) {
                        Some(slot) if tree.result_adjustment(function, slot.first) == Adjustment::default() => {
                            slot.last = last
                        }
                        _ => {
                            latest.insert(key, slots.len());
                            slots.push(Slot { first: function, last, entry });
                        }
                    }
                }
            }
        }
        slots
    }

    /// The offsets that come before a subobject's table, nearest first. Each primary base finds its own where it would
    /// if it were alone.
    pub(super) fn offsets(&self, id: NodeId) -> Vec<Entry> {
        let (entries, bases, families) = Default::default();
        let mut offsets = Offsets { graph: self, from: self.nodes[id].offset as i64, entries, bases, families };
        for node in self.primary_bases_first(id) {
            offsets.add_bases(self.nodes[node].class);
            if self.is_virtual(node) {
                offsets.add_calls(node);
            }
        }
        offsets.entries
    }

    /// Whether the distances in the subobject's table differ from one derived class to another.
    pub(super) fn depends_on_complete_class(&self, id: NodeId) -> bool {
        self.nodes[id].virtual_base.is_some() || self.tree.class_is(self.nodes[id].class, ClassFlags::HAS_VIRTUAL_BASE)
    }

    /// Whether the primary base `base` of `id` lies elsewhere, both here and in a complete object of the top class.
    fn is_lost(&self, id: NodeId, base: NodeId) -> bool {
        let top = &self.nodes[Self::TOP];
        let in_top = |node: &Node| match node.virtual_base.map(|shared| &self.nodes[shared]) {
            Some(shared) => {
                node.offset - shared.offset + self.tree.offset_of_base(top.class, BaseClass::shared(shared.class))
            }
            None => node.offset - top.offset,
        };
        let (node, base) = (&self.nodes[id], &self.nodes[base]);
        node.offset != base.offset && in_top(node) != in_top(base)
    }
}

/// Distances from one subobject: one for each virtual base, and one for each signature of a virtual base's functions.
struct Offsets<'a> {
    graph: &'a Subobjects<'a>,
    from: i64,
    entries: Vec<Entry>,
    bases: HashSet<(RecordId, bool)>,
    families: HashSet<Family>,
}

impl Offsets<'_> {
    fn add_bases(&mut self, class: RecordId) {
        let tree = self.graph.tree;
        for (Base { is_virtual, .. }, base) in tree.base_classes(class) {
            if self.bases.insert((base, is_virtual)) {
                self.entries.extend(
                    is_virtual.then(|| Entry::BaseOffset(base, self.graph.offset_of_virtual(base) as i64 - self.from)),
                );
                if tree.class_is(base, ClassFlags::HAS_VIRTUAL_BASE) {
                    self.add_bases(base);
                }
            }
        }
    }

    fn add_calls(&mut self, id: NodeId) {
        let graph = self.graph;
        let is_primary = |&base: &NodeId| graph.nodes[base].is_fixed_primary;
        graph.fixed_bases(id).filter(is_primary).for_each(|base| self.add_calls(base));
        for &function in graph.virtual_functions(id).iter().filter(|&&it| self.families.insert(graph.family(it))) {
            let to = graph.final_overrider(id, function).map_or(id, |overrider| overrider.node);
            self.entries.push(Entry::CallOffset(function, graph.nodes[to].offset as i64 - self.from));
        }
        graph.fixed_bases(id).filter(|base| !is_primary(base)).for_each(|base| self.add_calls(base));
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Complete,
    Construction,
}

pub(super) struct VtableBuilder<'a> {
    graph: &'a Subobjects<'a>,
    purpose: Purpose,
    group: VtableGroup,
    /// For each virtual base that a thunk has asked about, where its table has the distance to each overrider.
    call_offsets: HashMap<NodeId, HashMap<Family, i64>>,
}

impl<'a> VtableBuilder<'a> {
    pub fn new(graph: &'a Subobjects<'a>, purpose: Purpose) -> Self {
        VtableBuilder { graph, purpose, group: VtableGroup::default(), call_offsets: HashMap::new() }
    }

    /// The class's own table and those of its fixed bases, and then the same for each virtual base.
    pub fn group(mut self) -> VtableGroup {
        let graph = self.graph;
        let shared_by =
            |(id, node): (_, &Node)| graph.primary(id).filter(|&base| graph.nodes[base].offset == node.offset);
        let shared: HashSet<NodeId> = graph.nodes.iter().filter_map(shared_by).collect();
        for start in graph.nodes.ids().filter(|&id| id == Subobjects::TOP || graph.is_virtual(id)) {
            self.add_tables(start, &shared);
        }
        self.group
    }

    fn add_tables(&mut self, id: NodeId, shared: &HashSet<NodeId>) {
        let graph = self.graph;
        if !shared.contains(&id) {
            self.add_table(id);
        }
        for base in graph.fixed_bases(id) {
            if self.purpose == Purpose::Complete || graph.depends_on_complete_class(base) {
                self.add_tables(base, shared);
            }
        }
    }

    fn add_table(&mut self, id: NodeId) {
        let (graph, entries) = (self.graph, &mut self.group.entries);
        let (node, top) = (&graph.nodes[id], &graph.nodes[Subobjects::TOP]);
        entries.extend(graph.offsets(id).into_iter().rev());
        entries.extend([Entry::OffsetToTop(top.offset as i64 - node.offset as i64), Entry::TypeInfo(top.class)]);
        self.group.address_points.push((node.offset, node.class, entries.len()));
        for slot in graph.slots(id) {
            let entry = self.entry(id, slot);
            self.group.entries.push(entry);
        }
    }

    fn entry(&mut self, id: NodeId, slot: Slot) -> Entry {
        let (graph, thunk) = (self.graph, self.thunk(slot));
        let (function, class) = (thunk.callee.function, graph.nodes[Subobjects::TOP].class);
        let is_never_whole = self.purpose == Purpose::Construction || graph.tree.class_is(class, ClassFlags::ABSTRACT);
        match graph.tree[function].function {
            // A caller goes to the primary base itself, which lies elsewhere in this object.
            _ if graph.is_lost(id, slot.last.node) => Entry::Unused(function),
            it if it.is(FunctionFlags::PURE) => Entry::Pure(function),
            it if it.is(FunctionFlags::DELETED) => Entry::Deleted(function),
            it if it.role == FunctionRole::Destructor && is_never_whole => Entry::Unused(function),
            _ if thunk.is_needless() => Entry::Function(thunk.callee),
            _ => Entry::Thunk(thunk),
        }
    }

    /// For each subobject that has a table of its own, or may get one in a derived class.
    pub fn possible_thunks(mut self) -> Vec<Thunk> {
        let (graph, mut thunks) = (self.graph, Vec::new());
        for (id, _) in graph.nodes.iter().filter(|(_, node)| !node.is_fixed_primary) {
            for slot in graph.slots(id) {
                let thunk = self.thunk(slot);
                thunks.push(thunk);
                // For a covariant overrider, compilers differ on which primary base is `this`.
                if thunk.result != Adjustment::default() {
                    thunks.push(Thunk { this: Adjustment::default(), ..thunk });
                    let nearest = graph.primary_chain(id).filter_map(|node| graph.declared_in(node, slot.first));
                    thunks.extend(nearest.take(1).map(|last| self.thunk(Slot { last, ..slot })));
                }
            }
        }
        thunks
    }

    fn thunk(&mut self, Slot { first, last, entry }: Slot) -> Thunk {
        let graph = self.graph;
        let Overrider { function, node } = graph.final_overrider(last.node, first).unwrap_or(last);
        let (from, to) = (&graph.nodes[last.node], &graph.nodes[node]);
        let virtual_base = from.virtual_base.filter(|&base| Some(base) != to.virtual_base);
        let fixed = graph.nodes[virtual_base.unwrap_or(node)].offset as i64 - from.offset as i64;
        let this = Adjustment { fixed, looked_up: virtual_base.map(|base| self.place_of_call_offset(base, first)) };
        Thunk { callee: Callee { function, entry }, this, result: graph.tree.result_adjustment(function, first) }
    }

    fn place_of_call_offset(&mut self, base: NodeId, function: GlobalId) -> i64 {
        let graph = self.graph;
        let place = |(position, entry)| match entry {
            Entry::CallOffset(function, _) => Some((graph.family(function), place_of_offset(position))),
            _ => None,
        };
        let places = || graph.offsets(base).into_iter().enumerate().filter_map(place).collect();
        self.call_offsets.entry(base).or_insert_with(places)[&graph.family(function)]
    }
}
