//! The index by which a row is found again from its contents.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Part of a hash. It is kept beside each id, so that neither growing, nor a near miss, nor loading a precompiled header
/// has to read the rows. Since that file holds it, it takes no seed from `--perturb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fingerprint(u32);

impl Fingerprint {
    #[inline]
    pub fn of(contents: impl Hash) -> Fingerprint {
        Fingerprint(FixedState::default().hash_one(contents) as u32)
    }

    /// The table looks at both ends of a hash.
    #[inline]
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct RowIndex<I>(HashTable<(Fingerprint, I)>);

impl<I> Default for RowIndex<I> {
    fn default() -> Self {
        RowIndex(HashTable::new())
    }
}

impl<I: Copy> RowIndex<I> {
    #[inline]
    pub fn find(&self, wanted: Fingerprint, is_it: impl Fn(I) -> bool) -> Option<I> {
        self.0.find(wanted.widened(), |&(has, id)| has == wanted && is_it(id)).map(|&(_, id)| id)
    }

    #[inline]
    pub fn insert(&mut self, fingerprint: Fingerprint, id: I) {
        self.0.insert_unique(fingerprint.widened(), (fingerprint, id), |(fingerprint, _)| fingerprint.widened());
    }
}

impl<I: Serialize> Serialize for RowIndex<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&self.0)
    }
}

impl<'de, I: Copy + Deserialize<'de>> Deserialize<'de> for RowIndex<I> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Vec::deserialize(deserializer)?;
        let mut index = RowIndex(HashTable::with_capacity(entries.len()));
        entries.into_iter().for_each(|(fingerprint, id)| index.insert(fingerprint, id));
        Ok(index)
    }
}
