//! Flat storage for lists: their items lie end to end in one vector.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use serde::{Deserialize, Serialize};

/// A run of items in a [`Pool`]: what a node holds in place of a `Vec`.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct List<T> {
    start: u32,
    len: u32,
    #[serde(skip)]
    item: PhantomData<T>,
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

impl<T> Default for List<T> {
    fn default() -> Self {
        List::EMPTY
    }
}

impl<T> List<T> {
    pub const EMPTY: Self = List { start: 0, len: 0, item: PhantomData };

    #[inline]
    pub fn len(self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    /// Its first `len` items.
    #[inline]
    pub fn first(self, len: usize) -> Self {
        List { len: self.len.min(len as u32), ..self }
    }

    #[inline]
    pub(crate) fn new(range: Range<usize>) -> Self {
        List { start: range.start as u32, len: range.len() as u32, item: PhantomData }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The items of many [`List`]s, end to end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pool<T>(Vec<T>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Pool(Vec::new())
    }
}

impl<T> Pool<T> {
    #[inline]
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.0.len();
        self.0.extend(items);
        List::new(start..self.0.len())
    }

    /// `list` and then `item`. The old list stays as it is, and is copied only if something has been added after it.
    pub fn extended(&mut self, list: List<T>, item: T) -> List<T>
    where
        T: Copy,
    {
        if list.range().end != self.0.len() {
            self.0.extend_from_within(list.range());
        }
        self.0.push(item);
        List::new(self.0.len() - list.len() - 1..self.0.len())
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The items of all the lists.
    pub fn items(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<List<T>> for Pool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> IndexMut<List<T>> for Pool<T> {
    #[inline]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.range()]
    }
}
