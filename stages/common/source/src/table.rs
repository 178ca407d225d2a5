//! Flat storage: rows in vectors, with typed 32-bit ids between them.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

use serde::{Deserialize, Serialize};

/// The typed number of a row in a [`Table`]. Declare one with [`id!`](crate::id).
pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Declares an [`Id`] type. An `Option` of it still takes four bytes.
#[macro_export]
macro_rules! id {
    ($(#[$attribute:meta])* $visibility:vis struct $name:ident;) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(::std::num::NonZeroU32);

        impl $name {
            /// The id of the row at `index`.
            #[inline]
            pub const fn at(index: usize) -> Self {
                Self(::std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }
        }

        impl $crate::Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self::at(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                write!(f, "{}({})", stringify!($name), $crate::Id::index(*self))
            }
        }
    };
}

/// A vector that is indexed by one kind of id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table<I, T> {
    rows: Vec<T>,
    #[serde(skip)]
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for Table<I, T> {
    fn from(rows: Vec<T>) -> Self {
        Table { rows, id: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    #[inline]
    pub fn push(&mut self, row: T) -> I {
        let id = self.next_id();
        self.rows.push(row);
        id
    }

    /// The id that the next row will get.
    #[inline]
    pub fn next_id(&self) -> I {
        I::from_index(self.rows.len())
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.rows.get(id.index())
    }

    /// The row for `id` in a side table, which grows to hold it.
    #[inline]
    pub fn entry(&mut self, id: I) -> &mut T
    where
        T: Default,
    {
        if id.index() >= self.rows.len() {
            self.rows.resize_with(id.index() + 1, T::default);
        }
        &mut self[id]
    }

    /// Makes the table `len` copies of `row`, keeping its memory.
    pub fn reset(&mut self, len: usize, row: T)
    where
        T: Clone,
    {
        self.rows.clear();
        self.rows.resize(len, row);
    }

    pub fn clear(&mut self) {
        self.rows.clear();
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn rows(&self) -> &[T] {
        &self.rows
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.rows.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.rows.iter().enumerate().map(|(index, row)| (I::from_index(index), row))
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.rows[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.rows[id.index()]
    }
}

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
    fn range(self) -> Range<usize> {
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
        List { start: start as u32, len: (self.0.len() - start) as u32, item: PhantomData }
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
        List { start: self.0.len() as u32 - list.len - 1, len: list.len + 1, item: PhantomData }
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
