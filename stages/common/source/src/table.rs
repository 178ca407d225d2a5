//! Flat storage: rows in vectors, with typed 32-bit ids between them.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Paged;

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

/// Where a [`Table`] keeps its rows.
pub trait Rows<T>: IndexMut<usize, Output = T> + Extend<T> + Default {
    fn count(&self) -> usize;
    fn push(&mut self, row: T);
}

impl<T> Rows<T> for Vec<T> {
    #[inline]
    fn count(&self) -> usize {
        self.len()
    }

    #[inline]
    fn push(&mut self, row: T) {
        self.push(row);
    }
}

/// A vector that is indexed by one kind of id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table<I, T, R = Vec<T>> {
    rows: R,
    #[serde(skip)]
    id: PhantomData<fn(I) -> T>,
}

/// A table that headers make large. Of a precompiled header's rows, only those near one that is used are decoded.
pub type PagedTable<I, T> = Table<I, T, Paged<T>>;

impl<I, T, R: Default> Default for Table<I, T, R> {
    fn default() -> Self {
        Table { rows: R::default(), id: PhantomData }
    }
}

impl<I, T, R: From<Vec<T>>> From<Vec<T>> for Table<I, T, R> {
    fn from(rows: Vec<T>) -> Self {
        Table { rows: rows.into(), id: PhantomData }
    }
}

impl<I: Id, T, R: Rows<T>> Table<I, T, R> {
    #[inline]
    pub fn push(&mut self, row: T) -> I {
        let id = self.next_id();
        self.rows.push(row);
        id
    }

    /// The id that the next row will get.
    #[inline]
    pub fn next_id(&self) -> I {
        I::from_index(self.len())
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        (id.index() < self.len()).then(|| &self[id])
    }

    /// The row for `id` in a side table, which grows to hold it.
    #[inline]
    pub fn entry(&mut self, id: I) -> &mut T
    where
        T: Default,
    {
        if id.index() >= self.len() {
            self.rows.extend((self.len()..id.index() + 1).map(|_| T::default()));
        }
        &mut self[id]
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.rows.count()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T, R> {
        (0..self.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.ids().map(|id| (id, &self[id]))
    }
}

impl<I: Id, T> Table<I, T> {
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

    pub fn rows(&self) -> &[T] {
        &self.rows
    }
}

impl<I: Id, T, R: Rows<T>> Index<I> for Table<I, T, R> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.rows[id.index()]
    }
}

impl<I: Id, T, R: Rows<T>> IndexMut<I> for Table<I, T, R> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.rows[id.index()]
    }
}
