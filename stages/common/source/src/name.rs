//! Interned spellings: equal text has an equal number, so no later stage compares strings.

use std::hash::{BuildHasher, Hasher};
use std::ops::Index;

use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

use crate::{Id, Seeded};

crate::id! {
    /// The spelling of an identifier, a number or a literal. Names are numbered densely, so a stage can keep what
    /// it knows about them in a [`Table`](crate::Table).
    #[derive(Serialize, Deserialize)]
    pub struct Name;
}

/// What scopes call the member functions that have no identifier. No program can spell these.
pub mod special_names {
    pub const CONSTRUCTOR: &str = "<constructor>";
    pub const DESTRUCTOR: &str = "<destructor>";
    /// All of a class's conversion functions share it.
    pub const CONVERSION: &str = "<conversion>";
}

/// Spellings, end to end. Number `n` lies between `bounds[n]` and `bounds[n + 1]`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spellings {
    text: String,
    bounds: Vec<u32>,
}

impl Spellings {
    #[inline]
    fn range(&self, name: Name) -> std::ops::Range<usize> {
        self.bounds[name.index()] as usize..self.bounds[name.index() + 1] as usize
    }

    #[inline]
    fn bytes(&self, name: Name) -> &[u8] {
        &self.text.as_bytes()[self.range(name)]
    }
}

/// The names of one unit.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Spellings", into = "Spellings")]
pub struct Names {
    spellings: Spellings,
    index: HashTable<Name>,
}

/// Enough for the common system headers, so that a small program never rehashes.
const EXPECTED_NAMES: usize = 3500;

#[inline]
fn hash(bytes: &[u8]) -> u64 {
    let mut hasher = Seeded.build_hasher();
    hasher.write(bytes);
    hasher.finish()
}

impl Names {
    #[inline]
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| self.add(text))
    }

    /// The name that is spelled `text`, if the unit has met it.
    #[inline]
    pub fn find(&self, text: &str) -> Option<Name> {
        self.index.find(hash(text.as_bytes()), |&name| self.spellings.bytes(name) == text.as_bytes()).copied()
    }

    pub fn count(&self) -> usize {
        self.spellings.bounds.len() - 1
    }

    /// Those of all but the first `count` names.
    pub fn added_since(&self, count: usize) -> Spellings {
        let Spellings { text, bounds } = &self.spellings;
        let start = bounds[count];
        Spellings { text: text[start as usize..].into(), bounds: bounds[count..].iter().map(|it| it - start).collect() }
    }

    /// Interns what another table has added, and gives this one's name for each.
    pub fn adopt(&mut self, added: &Spellings) -> impl Iterator<Item = Name> {
        added.bounds.windows(2).map(|bounds| self.intern(&added.text[bounds[0] as usize..bounds[1] as usize]))
    }

    fn add(&mut self, text: &str) -> Name {
        let name = Name::at(self.count());
        self.spellings.text.push_str(text);
        self.spellings.bounds.push(self.spellings.text.len() as u32);
        self.enter(name);
        name
    }

    fn enter(&mut self, name: Name) {
        let hash_of = |&name: &Name| hash(self.spellings.bytes(name));
        self.index.insert_unique(hash_of(&name), name, hash_of);
    }
}

impl Default for Names {
    fn default() -> Self {
        Spellings { text: String::new(), bounds: vec![0] }.into()
    }
}

impl From<Spellings> for Names {
    fn from(spellings: Spellings) -> Self {
        let count = spellings.bounds.len() - 1;
        let mut names = Names { spellings, index: HashTable::with_capacity(count.max(EXPECTED_NAMES)) };
        (0..count).for_each(|index| names.enter(Name::at(index)));
        names
    }
}

impl From<Names> for Spellings {
    fn from(names: Names) -> Self {
        names.spellings
    }
}

impl Index<Name> for Names {
    type Output = str;

    #[inline]
    fn index(&self, name: Name) -> &str {
        &self.spellings.text[self.spellings.range(name)]
    }
}
