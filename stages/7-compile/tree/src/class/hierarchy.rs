//! How a class is related to its bases ([class.derived]).

use hashbrown::{HashMap, HashSet};

use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Derivation {
    Unrelated,
    /// There is one subobject of the base, or the two classes are the same.
    Unique(BasePath),
    Ambiguous,
}

/// From a class to one of its bases: first to a virtual base, if one is on the way, and then a fixed distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BasePath {
    pub virtual_base: Option<RecordId>,
    /// Means nothing until the derived class is laid out.
    pub offset: u64,
}

impl Derivation {
    /// The subobjects of both.
    fn and(self, other: Derivation) -> Derivation {
        match (self, other) {
            (Derivation::Unrelated, only) | (only, Derivation::Unrelated) => only,
            _ => Derivation::Ambiguous,
        }
    }

    fn map(self, change: impl FnOnce(BasePath) -> BasePath) -> Derivation {
        if let Derivation::Unique(path) = self { Derivation::Unique(change(path)) } else { self }
    }
}

impl Tree {
    /// Whether `base` is a base of `derived`, however far up. No class is its own base.
    pub fn is_base_of(&self, base: RecordId, derived: RecordId) -> bool {
        base != derived && self.derivation(derived, base) != Derivation::Unrelated
    }

    /// Works from the moment that the bases are known.
    pub fn derivation(&self, derived: RecordId, base: RecordId) -> Derivation {
        let mut known = HashMap::new();
        let direct = self.fixed_derivation(derived, base, &mut known);
        self.virtual_bases(derived).into_iter().fold(direct, |found, shared| {
            let within = self.fixed_derivation(shared, base, &mut known);
            found.and(within.map(|path| BasePath { virtual_base: Some(shared), ..path }))
        })
    }

    /// The ways to `base` that pass no virtual base. Only a class with several bases can multiply them, so only its
    /// answer is remembered.
    fn fixed_derivation(
        &self,
        from: RecordId,
        base: RecordId,
        known: &mut HashMap<RecordId, Derivation>,
    ) -> Derivation {
        if from == base {
            return Derivation::Unique(BasePath { virtual_base: None, offset: 0 });
        }
        if let Some(&found) = known.get(&from) {
            return found;
        }
        let mut found = Derivation::Unrelated;
        for (_, next) in self.base_classes(from).filter(|(direct, _)| !direct.is_virtual) {
            let within = self.fixed_derivation(next, base, known);
            let start = || self.offset_of_base(from, BaseClass::fixed(next));
            found = found.and(within.map(|path| BasePath { offset: start() + path.offset, ..path }));
        }
        if self[from].class.bases.len() > 1 && self.base_classes(from).any(|(_, it)| !self[it].class.bases.is_empty()) {
            known.insert(from, found);
        }
        found
    }

    /// The way that a conversion to `base` takes: to the direct base if there is one, and else to the only one.
    pub fn base_path(&self, derived: RecordId, base: RecordId) -> BasePath {
        match (self.base_classes(derived).find(|&(_, direct)| direct == base), self.derivation(derived, base)) {
            (_, Derivation::Unique(path)) => path,
            (Some((Base { is_virtual: true, .. }, _)), _) => BasePath { virtual_base: Some(base), offset: 0 },
            _ => BasePath { virtual_base: None, offset: self.offset_of_base(derived, BaseClass::fixed(base)) },
        }
    }

    /// All the virtual bases, in the order in which they are constructed ([class.base.init]).
    pub fn virtual_bases(&self, class: RecordId) -> Vec<RecordId> {
        let mut found = Vec::new();
        self.collect_virtual_bases(class, &mut HashSet::new(), &mut found);
        found
    }

    fn collect_virtual_bases(&self, class: RecordId, seen: &mut HashSet<RecordId>, found: &mut Vec<RecordId>) {
        for (direct, base) in self.base_classes(class) {
            if self.class_is(base, ClassFlags::HAS_VIRTUAL_BASE) && seen.insert(base) {
                self.collect_virtual_bases(base, seen, found);
            }
            if direct.is_virtual && !found.contains(&base) {
                found.push(base);
            }
        }
    }
}
