//! The way back from a part of an initializer, which is an offset and a type, to a designator such as `.a[1]`.

use std::iter;

use rcc_source::Names;

use crate::{ArrayLength, Bits, Field, Part, PartValue, RecordId, RecordKind, Tree, Type, TypeKind, Vector};

/// Several members of a union may have one place and one type. No more than this many are named.
const MOST_ALTERNATIVES: usize = 3;

/// Empty for the whole object.
pub fn of(tree: &Tree, names: &Names, whole: Type, part: &Part) -> String {
    let bits = if let PartValue::BitField(_, bits) = part.value { Some(bits) } else { None };
    let mut paths = Search { tree, names, ty: part.ty, bits }.within(whole, part.offset);
    let shown: Vec<String> = paths.by_ref().take(MOST_ALTERNATIVES).collect();
    if shown.is_empty() {
        return format!("at offset {}", part.offset);
    }
    shown.join(" or ") + if paths.next().is_some() { " or …" } else { "" }
}

type Paths<'a> = Box<dyn Iterator<Item = String> + 'a>;

/// A search for the subobjects that have a certain type, or for a bit-field.
#[derive(Clone, Copy)]
struct Search<'a> {
    tree: &'a Tree,
    names: &'a Names,
    ty: Type,
    bits: Option<Bits>,
}

impl<'a> Search<'a> {
    fn within(self, outer: Type, offset: u64) -> Paths<'a> {
        let tree = self.tree;
        match tree.kind(outer) {
            _ if offset == 0 && self.bits.is_none() && self.has_the_type(outer) => Box::new(iter::once(String::new())),
            TypeKind::Array(element, _) | TypeKind::Vector(Vector { element, .. }) => {
                let index = offset.checked_div(tree.size(element)).unwrap_or(0);
                let paths = self.within(element, offset - index * tree.size(element));
                Box::new(paths.map(move |rest| format!("[{index}]{rest}")))
            }
            TypeKind::Record(id) => self.within_record(id, offset),
            _ => Box::new(iter::empty()),
        }
    }

    /// A string gives a flexible array member a length that the member's own type lacks.
    fn has_the_type(self, ty: Type) -> bool {
        let types = &self.tree.types;
        match (types.kind(ty), types.kind(self.ty)) {
            (TypeKind::Array(a, ArrayLength::Unknown), TypeKind::Array(b, _)) => types.are_alike(a, b),
            _ => types.are_alike(ty, self.ty),
        }
    }

    fn within_record(self, id: RecordId, offset: u64) -> Paths<'a> {
        let tree = self.tree;
        let fields = &tree[tree[id].fields];
        let before = &fields[..fields.partition_point(|&field| tree[field].offset <= offset)];
        // In a structure, only the members that start last can hold the offset.
        let start = before.last().filter(|_| tree[id].kind == RecordKind::Struct).map_or(0, |&last| tree[last].offset);
        let candidates = before[before.partition_point(|&field| tree[field].offset < start)..].iter();
        Box::new(candidates.flat_map(move |&field| self.within_field(&tree[field], offset - tree[field].offset)))
    }

    fn within_field(self, field: &Field, offset: u64) -> Paths<'a> {
        let designator = field.name.map_or(String::new(), |name| format!(".{}", &self.names[name]));
        if field.bits.is_some() {
            let is_it = offset == 0 && field.bits == self.bits && !field.is_padding();
            return Box::new(is_it.then_some(designator).into_iter());
        }
        let is_empty = matches!(self.tree.kind(field.ty), TypeKind::Array(_, ArrayLength::Fixed(0)));
        if is_empty || offset >= self.tree.size(field.ty).max(1) && self.tree.is_complete(field.ty) {
            return Box::new(iter::empty());
        }
        Box::new(self.within(field.ty, offset).map(move |rest| format!("{designator}{rest}")))
    }
}
