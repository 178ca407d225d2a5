//! The current object of C17 6.7.9p17: where in a nest of arrays and records the next initializer goes.

use rcc_tree::{ArrayLength, Bits, RecordKind, Tree, Type, TypeKind, Vector};

/// An object, or a part of one.
#[derive(Clone, Copy)]
pub struct Subobject {
    pub ty: Type,
    pub offset: u64,
    pub bits: Option<Bits>,
}

impl Subobject {
    /// Where the initializers go for which there is no room, or whose designator is wrong.
    pub const NOWHERE: Subobject = Subobject { ty: Type::ERROR, offset: 0, bits: None };
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Braces {
    Written,
    /// The initializers of this level are taken from the enclosing list (C17 6.7.9p20).
    Elided,
}

#[derive(Clone, Copy)]
pub struct Level {
    pub object: Subobject,
    pub braces: Braces,
    /// The index of the element or member whose turn it is. A scalar in braces is its own only element.
    pub next: u64,
}

impl Level {
    /// The `next` of an array that one string has filled, whatever its length.
    pub const FULL: u64 = u64::MAX;
}

/// The objects that enclose the next initializer, outermost first.
pub struct Cursor {
    pub levels: Vec<Level>,
    /// How many elements of the outermost array have been reached.
    pub length: u64,
}

impl Cursor {
    pub fn new(ty: Type) -> Cursor {
        let object = Subobject { ty, offset: 0, bits: None };
        Cursor { levels: vec![Level { object, braces: Braces::Written, next: 0 }], length: 0 }
    }

    pub fn top(&mut self) -> &mut Level {
        self.levels.last_mut().expect("the outermost level stays until the list ends")
    }

    pub fn enter(&mut self, object: Subobject, braces: Braces) {
        self.levels.push(Level { object, braces, next: 0 });
    }

    /// The subobject whose turn it is in the innermost level, or `None` if that is full.
    pub fn here(&mut self, tree: &Tree) -> Option<Subobject> {
        let level = self.top();
        let Subobject { ty, offset, .. } = level.object;
        let found = match tree.kind(ty) {
            _ if level.next == Level::FULL => return None,
            TypeKind::Error => Some(level.object),
            TypeKind::Array(_, ArrayLength::Fixed(length)) if level.next >= length => None,
            TypeKind::Vector(vector) if level.next >= vector.lanes.into() => None,
            TypeKind::Array(element, _) | TypeKind::Vector(Vector { element, .. }) => Some(Subobject {
                ty: element,
                offset: offset.saturating_add(level.next.saturating_mul(tree.size(element))),
                bits: None,
            }),
            TypeKind::Record(record) => {
                let rest = tree[tree[record].fields].get(level.next as usize..)?.iter().map(|&field| tree[field]);
                let (skipped, field) = rest.enumerate().find(|(_, field)| !field.is_padding())?;
                level.next += skipped as u64;
                Some(Subobject { ty: field.ty, offset: offset.saturating_add(field.offset), bits: field.bits })
            }
            _ => (level.next == 0).then_some(level.object),
        };
        self.length = self.length.max(self.levels[0].next.saturating_add(1));
        found
    }

    /// The next subobject, leaving any full levels whose braces were elided. `None` if a written one is full.
    pub fn next(&mut self, tree: &Tree) -> Option<Subobject> {
        loop {
            let found = self.here(tree);
            if found.is_some() || self.top().braces == Braces::Written {
                return found;
            }
            self.leave(tree);
        }
    }

    /// Moves past the subobject that has just been initialized. A union takes only one.
    pub fn advance(&mut self, tree: &Tree) {
        let level = self.top();
        level.next = match tree.record_of(level.object.ty).map(|record| tree[record]) {
            Some(record) if record.kind == RecordKind::Union => record.fields.len() as u64,
            _ => level.next.saturating_add(1),
        };
    }

    pub fn leave(&mut self, tree: &Tree) {
        self.levels.pop();
        self.advance(tree);
    }

    /// Returns to the innermost level that has braces.
    pub fn return_to_braces(&mut self) {
        while self.top().braces == Braces::Elided {
            self.levels.pop();
        }
    }
}
