//! Names with very many overloads, among which a declaration finds its like without looking at all the others.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::HashMap;
use rcc_source::{List, Seeded};
use rcc_tree::*;
use smallvec::SmallVec;

use crate::Checker;

/// A shorter list is simply searched, and copied when it grows.
const LEAST_CROWD: usize = 128;

#[derive(Debug, Default)]
pub struct Crowd {
    /// The list, and then room for it to grow into.
    room: List<Denotation>,
    /// The functions, by a hash of their parameters' types. All else, such as templates, is under `None`.
    alike: HashMap<Option<u64>, SmallVec<[Entity; 1]>>,
}

impl Checker<'_> {
    /// `list` and then `denotation`.
    pub(super) fn with_overload(&mut self, list: List<Denotation>, denotation: Denotation) -> List<Denotation> {
        if list.len() < LEAST_CROWD {
            return self.tree.denotations.extended(list, denotation);
        }
        let mut crowd = self.members.crowds.remove(&list).unwrap_or_default();
        let indexed = if crowd.room.is_empty() { 0 } else { list.len() };
        if crowd.room.len() <= list.len() {
            crowd.room = self.tree.denotations.add(self.tree[list].repeat(2));
        }
        let longer = crowd.room.first(list.len() + 1);
        self.tree.denotations.replace_last(longer, denotation);
        for &Denotation { entity, .. } in &self.tree[longer][indexed..] {
            crowd.alike.entry(self.outline_of(entity)).or_default().push(entity);
        }
        self.members.crowds.insert(longer, crowd);
        longer
    }

    /// Those of `list` that may have the parameters of the function type `ty`, and perhaps others.
    pub(crate) fn overloads_like(&self, list: List<Denotation>, ty: Type) -> impl Iterator<Item = Entity> {
        self.with_outlines(list, move || [self.parameters_hash(ty), None])
    }

    /// Those of `list` that may be `entity`, or mean the same.
    pub(crate) fn namesakes_like(&self, list: List<Denotation>, entity: Entity) -> impl Iterator<Item = Entity> {
        self.with_outlines(list, move || [self.outline_of(entity)])
    }

    fn with_outlines<const N: usize>(
        &self,
        list: List<Denotation>,
        outlines: impl FnOnce() -> [Option<u64>; N],
    ) -> impl Iterator<Item = Entity> {
        let crowd = (list.len() > LEAST_CROWD).then(|| self.members.crowds.get(&list)).flatten();
        let alike = crowd.map(|crowd| outlines().into_iter().filter_map(|outline| crowd.alike.get(&outline)).flatten());
        let all = if crowd.is_some() { &[] } else { &self.tree[list] };
        all.iter().map(|it| it.entity).chain(alike.into_iter().flatten().copied())
    }

    fn outline_of(&self, entity: Entity) -> Option<u64> {
        if let Entity::Global(function) = entity { self.parameters_hash(self.tree[function].ty) } else { None }
    }

    fn parameters_hash(&self, function: Type) -> Option<u64> {
        let (signature, mut hasher) =
            (self.tree.signature(self.tree.types.canonical(function))?, Seeded.build_hasher());
        self.tree.types.parameters(signature).hash(&mut hasher);
        Some(hasher.finish())
    }
}
