//! What a list does, step by step, and which earlier values each step wipes out.

use std::collections::HashMap;

use rcc_tree::{ExprId, Part, PartValue, Tree};

use super::cursor::Subobject;

#[derive(Clone, Copy)]
pub enum Step {
    Store(Subobject, PartValue),
    /// Braces start their subobject from zeros (C17 6.7.9p19).
    Afresh(Subobject),
    /// A union holds one member, so turning to another forgets what was there.
    Choose {
        union: Subobject,
        member: u64,
    },
}

impl Step {
    pub fn storing(object: Subobject, value: ExprId) -> Step {
        Step::Store(object, object.bits.map_or(PartValue::Value(value), |bits| PartValue::BitField(value, bits)))
    }

    /// The same step on a subobject that lies `distance` bytes earlier.
    pub fn moved_back(mut self, distance: u64) -> Step {
        let (Step::Store(object, _) | Step::Afresh(object) | Step::Choose { union: object, .. }) = &mut self;
        object.offset = object.offset.saturating_sub(distance);
        self
    }
}

/// The stores, with a zeroing wherever something may have to be forgotten.
pub fn parts_of(steps: &[Step], tree: &Tree) -> Vec<Part> {
    let mut parts = Vec::with_capacity(steps.len());
    let mut held = HashMap::new();
    // Nothing has been stored at or beyond this offset.
    let mut reach = 0;
    for &step in steps {
        let forgotten = match step {
            Step::Store(Subobject { ty, offset, bits }, value) => {
                reach =
                    offset.saturating_add(bits.map_or_else(|| tree.size(ty), |bits| bits.bytes().into())).max(reach);
                parts.push(Part { offset, ty, value });
                None
            }
            Step::Afresh(object) => Some(object),
            Step::Choose { union, member } => {
                let earlier = held.insert((union.offset, tree.record_of(union.ty)), member);
                earlier.is_some_and(|earlier| earlier != member).then_some(union)
            }
        };
        if let Some(Subobject { ty, offset, .. }) = forgotten.filter(|it| it.offset < reach && !tree.is_error(it.ty)) {
            parts.push(Part { offset, ty, value: PartValue::Zero });
        }
    }
    parts
}
