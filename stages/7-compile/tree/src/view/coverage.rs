//! Whether an initializer gives a value to every element and member of its object.

use std::ops::Range;

use crate::{ExprKind, Part, PartValue, RecordKind, Tree, Type, TypeKind};

/// Only a subobject that is written in part is looked into, so the work follows the parts and not the object's size.
pub fn is_complete(tree: &Tree, whole: Type, parts: &[Part]) -> bool {
    let written = Written::by(tree, parts);
    let mut unseen = vec![(whole, 0..bits_of(tree, whole))];
    while let Some((ty, bits)) = unseen.pop() {
        let Some(gap) = written.first_gap(&bits) else { continue };
        match tree.kind(ty) {
            TypeKind::Array(element, _) => {
                let size = bits_of(tree, element).max(1);
                let start = gap - (gap - bits.start) % size;
                unseen.extend([(ty, start + size..bits.end), (element, start..start + size)]);
            }
            TypeKind::Record(id) => {
                let fields = tree[tree[id].fields].iter().map(|&field| &tree[field]).filter(|it| !it.is_padding());
                let members = fields.map(|field| {
                    let taken = tree.bits_taken(field);
                    (field.ty, bits.start + taken.start..bits.start + taken.end)
                });
                match tree[id].kind {
                    RecordKind::Struct => unseen.extend(members),
                    RecordKind::Union => unseen.extend(members.max_by_key(|(_, bits)| bits.end)),
                }
            }
            _ => return false,
        }
    }
    !tree.has_variable_size(whole)
}

/// The runs of bits that have been given a value, in order, with a gap between each two.
struct Written(Vec<Range<u128>>);

impl Written {
    fn by(tree: &Tree, parts: &[Part]) -> Written {
        let mut runs: Vec<_> = parts.iter().map(|part| bits_written(tree, part)).collect();
        runs.sort_by_key(|run| run.start);
        runs.dedup_by(|next, run| {
            let touches = next.start <= run.end;
            if touches {
                run.end = run.end.max(next.end);
            }
            touches
        });
        Written(runs)
    }

    /// The first of `bits` that has no value.
    fn first_gap(&self, bits: &Range<u128>) -> Option<u128> {
        let before = self.0[..self.0.partition_point(|run| run.start <= bits.start)].last();
        Some(before.map_or(bits.start, |run| run.end.max(bits.start))).filter(|&gap| gap < bits.end)
    }
}

fn bits_written(tree: &Tree, part: &Part) -> Range<u128> {
    let (start, size) = (8 * u128::from(part.offset), bits_of(tree, part.ty));
    match part.value {
        PartValue::Value(_) => start..start + size,
        PartValue::BitField(_, bits) => start + u128::from(bits.shift)..start + u128::from(bits.shift + bits.width),
        PartValue::String(string) => match tree[string].kind {
            ExprKind::String(bytes) => start..start + size.min(8 * bytes.len() as u128),
            _ => start..start + size,
        },
        PartValue::Zero => start..start,
    }
}

fn bits_of(tree: &Tree, ty: Type) -> u128 {
    8 * u128::from(tree.size(ty))
}
