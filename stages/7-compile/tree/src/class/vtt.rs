//! The virtual table table, or VTT (Itanium C++ ABI 2.6).
//!
//! The constructor of a base cannot know where the complete object keeps its virtual bases, and so which vtables to
//! point to. Its caller tells it, by passing a part of the complete class's VTT.

use crate::*;

#[derive(Clone, Copy, Debug)]
pub struct VttEntry {
    /// The base whose constructor uses the entry, and its offset. `None` for the complete object.
    pub base: Option<(RecordId, u64)>,
    /// The offset of the vtable pointer that it is for.
    pub offset: u64,
}

#[derive(Clone, Debug, Default)]
pub struct Vtt {
    pub entries: Vec<VttEntry>,
    /// The entry at which the part for each base with virtual bases starts.
    pub parts: Vec<(BaseClass, usize)>,
    /// The subobjects of the class itself whose vtable pointers come from the VTT, and their entries.
    pub pointers: Vec<(NodeId, usize)>,
}

impl Subobjects<'_> {
    pub fn vtt(&self) -> Vtt {
        let mut vtt = Vtt::default();
        self.add_part(None, &mut vtt);
        for (id, node) in self.nodes.iter().filter(|&(id, _)| self.is_virtual(id) && self.has_vtt(id)) {
            vtt.parts.push((BaseClass::shared(node.class), vtt.entries.len()));
            self.add_part_of_base(id, &mut vtt);
        }
        vtt
    }

    fn has_vtt(&self, id: NodeId) -> bool {
        self.tree.class_is(self.nodes[id].class, ClassFlags::HAS_VIRTUAL_BASE)
    }

    fn add_part_of_base(&self, id: NodeId, vtt: &mut Vtt) {
        let Node { class, offset, .. } = self.nodes[id];
        Subobjects::within(self.tree, class, offset, self.complete).add_part(Some((class, offset)), vtt);
    }

    /// Its own vtable pointer, the parts for its bases that are not virtual, and then its other vtable pointers.
    fn add_part(&self, base: Option<(RecordId, u64)>, vtt: &mut Vtt) {
        let add_pointer = |id: NodeId, vtt: &mut Vtt| {
            vtt.pointers.extend(base.is_none().then_some((id, vtt.entries.len())));
            vtt.entries.push(VttEntry { base, offset: self.nodes[id].offset });
        };
        add_pointer(Self::TOP, vtt);
        for id in self.fixed_bases(Self::TOP).filter(|&id| self.has_vtt(id)) {
            vtt.parts.extend(base.is_none().then_some((BaseClass::fixed(self.nodes[id].class), vtt.entries.len())));
            self.add_part_of_base(id, vtt);
        }
        let secondary = self
            .nodes
            .ids()
            .skip(1)
            .filter(|&id| self.depends_on_complete_class(id) && !self.nodes[id].is_fixed_primary);
        secondary.for_each(|id| add_pointer(id, vtt));
    }
}
