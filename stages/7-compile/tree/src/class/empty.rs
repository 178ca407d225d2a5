//! Two objects of one type must have different addresses ([intro.object]). Only empty classes can break that rule, as
//! only they take no room.

use std::ops::ControlFlow;

use hashbrown::HashSet;

use crate::*;

/// Something that is to be placed in a class.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    /// Without its virtual bases.
    Base(RecordId),
    Object(Type),
}

/// The empty subobjects of the parts that a class has so far.
pub(super) struct EmptySubobjects<'a> {
    tree: &'a Tree,
    placed: HashSet<(RecordId, u64)>,
    /// The parts whose subobjects are not yet among them. Finding those walks a whole part, which the last is spared.
    unvisited: Vec<(Piece, u64)>,
    /// Past the last of them.
    end: u64,
    /// A later part lies after all data so far, or is empty and at the start. So inside data, only the empty
    /// subobjects before this offset can be in its way.
    reach_from_start: u64,
}

impl<'a> EmptySubobjects<'a> {
    pub fn new(tree: &'a Tree, largest_empty: u64) -> Self {
        EmptySubobjects { tree, placed: HashSet::new(), unvisited: Vec::new(), end: 0, reach_from_start: largest_empty }
    }

    pub fn admits(&mut self, pieces: &[(Piece, u64)], start: u64) -> bool {
        self.catch_up();
        let mut check =
            |found| if self.placed.contains(&found) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let mut visit = |&(piece, offset): &(Piece, u64)| {
            self.tree.visit_empty(piece, start.saturating_add(offset), self.end, &mut check)
        };
        pieces.iter().try_for_each(&mut visit).is_continue()
    }

    pub fn add(&mut self, pieces: &[(Piece, u64)], start: u64) {
        self.unvisited.extend(pieces.iter().map(|&(piece, offset)| (piece, start.saturating_add(offset))));
    }

    fn catch_up(&mut self) {
        for (piece, start) in self.unvisited.drain(..) {
            let class = match piece {
                Piece::Base(class) => Some(class),
                Piece::Object(ty) => self.tree.record_of(ty),
            };
            let is_empty = class.is_some_and(|class| self.tree.class_is(class, ClassFlags::EMPTY));
            let limit = if is_empty { u64::MAX } else { self.reach_from_start };
            _ = self.tree.visit_empty(piece, start, limit, &mut |found| {
                self.placed.insert(found);
                self.end = self.end.max(found.1 + 1);
                ControlFlow::Continue(())
            });
        }
    }
}

type Visitor<'a> = dyn FnMut((RecordId, u64)) -> ControlFlow<()> + 'a;

impl Tree {
    pub(super) fn largest_empty(&self, ty: Type) -> u64 {
        self.record_of(self.innermost_element(ty)).map_or(0, |class| self[class].class.layout.largest_empty)
    }

    /// Visits the empty subobjects of `piece`, which lies at `start`, as far as the offset `limit`.
    fn visit_empty(&self, piece: Piece, start: u64, limit: u64, visit: &mut Visitor) -> ControlFlow<()> {
        let class = match piece {
            Piece::Object(ty) if self.largest_empty(ty) == 0 => None,
            Piece::Object(ty) if let TypeKind::Array(element, _) = self.kind(ty) => {
                let end = limit.min(start.saturating_add(self.size(ty)));
                let mut starts = (start..end).step_by(self.size(element).max(1) as usize);
                return starts.try_for_each(|start| self.visit_empty(Piece::Object(element), start, limit, visit));
            }
            Piece::Object(ty) => self.record_of(ty),
            Piece::Base(class) => Some(class).filter(|&class| self[class].class.layout.largest_empty > 0),
        };
        let Some(class) = class.filter(|_| start < limit) else { return ControlFlow::Continue(()) };
        if self.class_is(class, ClassFlags::EMPTY) {
            visit((class, start))?;
        }
        let bases = self[self[class].class.layout.bases].iter();
        let bases = bases.filter(|placed| !placed.base.is_virtual || matches!(piece, Piece::Object(_)));
        let bases = bases.map(|placed| (Piece::Base(placed.base.class), placed.offset));
        let fields = self[self[class].fields].iter().map(|&field| (Piece::Object(self[field].ty), self[field].offset));
        bases
            .chain(fields)
            .try_for_each(|(part, offset)| self.visit_empty(part, start.saturating_add(offset), limit, visit))
    }
}
