//! All that takes a place in a record: its vtable pointer, its bases and its members.

use std::ops::Range;

use crate::{BaseClass, ClassFlags, FieldId, PlacedBase, RecordId, Tree};

#[derive(Clone, Copy)]
pub enum Occupant {
    VtablePointer,
    Base(BaseClass),
    Member(FieldId),
}

/// With the bits that each takes, in the order of their places. What is empty takes none.
pub fn occupants(tree: &Tree, id: RecordId) -> Vec<(Occupant, Range<u128>)> {
    let (record, layout) = (&tree[id], tree[id].class.layout);
    let bits = |offset: u64, size: u64| 8 * u128::from(offset)..8 * (u128::from(offset) + u128::from(size));
    let base = |&PlacedBase { base, offset }: &PlacedBase| {
        let is_empty = tree.class_is(base.class, ClassFlags::EMPTY);
        (Occupant::Base(base), bits(offset, if is_empty { 0 } else { tree.layout_as_base(base.class).size }))
    };
    let member = |&id: &FieldId| match tree.record_of(tree[id].ty).filter(|_| tree[id].may_overlap) {
        Some(class) => (Occupant::Member(id), bits(tree[id].offset, tree.data_size(class))),
        None => (Occupant::Member(id), tree.bits_taken(&tree[id])),
    };
    let pointer = (tree.is_dynamic(id) && layout.primary.is_none()).then(|| (Occupant::VtablePointer, bits(0, 8)));
    let mut all: Vec<_> = pointer
        .into_iter()
        .chain(tree[layout.bases].iter().map(base))
        .chain(tree[record.fields].iter().map(member))
        .collect();
    all.sort_by_key(|(_, bits)| bits.start);
    all
}
