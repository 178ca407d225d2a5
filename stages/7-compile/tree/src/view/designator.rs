//! The way back from a part of an initializer, which is an offset and a type, to a designator such as `.a[1]`.

use rcc_source::Names;

use crate::{ArrayLength, Bits, Field, Part, PartValue, RecordId, RecordKind, Tree, Type, TypeKind};

/// Empty for the whole object. Of the members of a union that would fit, it names the first.
pub fn of(tree: &Tree, names: &Names, whole: Type, part: &Part) -> String {
    let bits = if let PartValue::BitField(_, bits) = part.value { Some(bits) } else { None };
    let search = Search { tree, names, ty: part.ty, bits };
    search.within(whole, part.offset).unwrap_or_else(|| format!("at offset {}", part.offset))
}

/// A search for a subobject that has a certain type, or for a bit-field.
struct Search<'a> {
    tree: &'a Tree,
    names: &'a Names,
    ty: Type,
    bits: Option<Bits>,
}

impl Search<'_> {
    fn within(&self, outer: Type, offset: u64) -> Option<String> {
        let tree = self.tree;
        if offset == 0 && self.bits.is_none() && self.has_the_type(outer) {
            return Some(String::new());
        }
        match tree.kind(outer) {
            TypeKind::Array(element, _) => {
                let index = offset.checked_div(tree.size(element)).unwrap_or(0);
                Some(format!("[{index}]{}", self.within(element, offset - index * tree.size(element))?))
            }
            TypeKind::Record(id) => self.within_record(id, offset),
            _ => None,
        }
    }

    /// A string gives a flexible array member a length that the member's own type lacks.
    fn has_the_type(&self, ty: Type) -> bool {
        let types = &self.tree.types;
        match (types.kind(ty), types.kind(self.ty)) {
            (TypeKind::Array(a, ArrayLength::Unknown), TypeKind::Array(b, _)) => types.are_alike(a, b),
            _ => types.are_alike(ty, self.ty),
        }
    }

    fn within_record(&self, id: RecordId, offset: u64) -> Option<String> {
        let tree = self.tree;
        let fields = &tree[tree[id].fields];
        let before = &fields[..fields.partition_point(|&field| tree[field].offset <= offset)];
        // In a structure, only the members that start last can hold the offset.
        let start = if tree[id].kind == RecordKind::Union { 0 } else { tree[*before.last()?].offset };
        let candidates = &before[before.partition_point(|&field| tree[field].offset < start)..];
        candidates.iter().find_map(|&field| self.within_field(&tree[field], offset - tree[field].offset))
    }

    fn within_field(&self, field: &Field, offset: u64) -> Option<String> {
        let size = self.tree.size(field.ty);
        let rest = match field.bits {
            Some(_) => (offset == 0 && field.bits == self.bits && field.name.is_some()).then(String::new)?,
            None if size != 0 && offset >= size => return None,
            None => self.within(field.ty, offset)?,
        };
        Some(field.name.map_or(String::new(), |name| format!(".{}", &self.names[name])) + &rest)
    }
}
