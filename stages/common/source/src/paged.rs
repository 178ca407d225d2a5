//! The storage for what headers make much of. A precompiled header holds it in pages, and a page is decoded only when
//! something in it is used. What the unit adds goes into an ordinary vector.

use std::ops::{Index, IndexMut, Range};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use crate::packed::ToPack;
use crate::{List, Packed, Pool, Rows};

/// So many rows are decoded together.
const PAGE: usize = 128;

/// The rows of a [`PagedTable`](crate::PagedTable).
#[derive(Clone, Debug, Deserialize)]
pub struct Paged<T> {
    /// Full pages. Without a precompiled header there are none.
    earlier: Vec<Packed<Vec<T>>>,
    /// How many rows they hold.
    count: usize,
    later: Vec<T>,
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Paged<T> {
    fn from(later: Vec<T>) -> Self {
        Paged { earlier: Vec::new(), count: 0, later }
    }
}

impl<T: DeserializeOwned> Paged<T> {
    #[cold]
    #[inline(never)]
    fn earlier(&self, index: usize) -> &T {
        &self.earlier[index / PAGE][index % PAGE]
    }

    #[cold]
    #[inline(never)]
    fn earlier_mut(earlier: &mut [Packed<Vec<T>>], index: usize) -> &mut T {
        &mut earlier[index / PAGE][index % PAGE]
    }
}

impl<T: DeserializeOwned> Index<usize> for Paged<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        // An earlier row's index wraps around, so the usual check of bounds is the only test.
        self.later.get(index.wrapping_sub(self.count)).unwrap_or_else(|| self.earlier(index))
    }
}

impl<T: DeserializeOwned> IndexMut<usize> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let later = self.later.get_mut(index.wrapping_sub(self.count));
        later.unwrap_or_else(|| Paged::earlier_mut(&mut self.earlier, index))
    }
}

impl<T: DeserializeOwned> Rows<T> for Paged<T> {
    #[inline]
    fn count(&self) -> usize {
        self.count + self.later.len()
    }

    #[inline]
    fn push(&mut self, row: T) {
        self.later.push(row);
    }
}

impl<T> Extend<T> for Paged<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, rows: I) {
        self.later.extend(rows);
    }
}

impl<T: Serialize + DeserializeOwned> Serialize for Paged<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (full, rest) = self.later.as_chunks::<PAGE>();
        let earlier = self.earlier.iter().map(|page| page.as_slice());
        let pages: Vec<_> = earlier.chain(full.iter().map(|page| page.as_slice())).map(ToPack).collect();
        (&pages, pages.len() * PAGE, rest).serialize(serializer)
    }
}

/// Like a [`Pool`]. Its pages differ in length, so that no list lies in two of them.
#[derive(Clone, Debug, Deserialize)]
pub struct PagedPool<T> {
    /// Each page, and where it starts.
    earlier: Vec<(usize, Packed<Vec<T>>)>,
    /// How many items they hold.
    count: usize,
    #[serde(skip, default = "Pool::default")]
    later: Pool<T>,
    /// Where in `later` a page would end.
    #[serde(skip)]
    breaks: Vec<usize>,
}

impl<T> Default for PagedPool<T> {
    fn default() -> Self {
        PagedPool { earlier: Vec::new(), count: 0, later: Pool::default(), breaks: Vec::new() }
    }
}

impl<T: Copy + DeserializeOwned> PagedPool<T> {
    #[inline]
    pub fn add(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let added = self.later.add(items);
        self.added(added)
    }

    /// As [`Pool::extended`].
    pub fn extended(&mut self, list: List<T>, item: T) -> List<T> {
        let added = match self.in_later(list) {
            Some(list) => self.later.extended(list, item),
            None => self.later.add([self.earlier(list), &[item]].concat()),
        };
        self.added(added)
    }

    /// For a list that has been added since the pool was read.
    pub fn replace_last(&mut self, list: List<T>, item: T) {
        let in_later = self.in_later(list).expect("the pages that were read never change");
        self.later[in_later][list.len() - 1] = item;
    }

    /// What the whole pool calls the last list of `later`.
    #[inline]
    fn added(&mut self, list: List<T>) -> List<T> {
        let Range { start, end } = list.range();
        let is_page_full = start >= self.breaks.last().unwrap_or(&0) + PAGE;
        // An empty list has no place, so it starts no page.
        if is_page_full && !list.is_empty() {
            self.breaks.push(start);
        }
        List::new(self.count + start..self.count + end)
    }

    #[inline]
    fn in_later(&self, list: List<T>) -> Option<List<T>> {
        let start = list.range().start.checked_sub(self.count)?;
        Some(List::new(start..start + list.len()))
    }

    #[cold]
    #[inline(never)]
    fn earlier(&self, list: List<T>) -> &[T] {
        if list.is_empty() {
            return &[];
        }
        let start = list.range().start;
        let (first, page) = &self.earlier[self.earlier.partition_point(|&(first, _)| first <= start) - 1];
        &page[start - first..][..list.len()]
    }
}

impl<T: Copy + DeserializeOwned> Index<List<T>> for PagedPool<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        self.in_later(list).map_or_else(|| self.earlier(list), |list| &self.later[list])
    }
}

impl<T: Serialize + DeserializeOwned> Serialize for PagedPool<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let items = self.later.items();
        let starts = [0].into_iter().chain(self.breaks.iter().copied());
        let ends = self.breaks.iter().copied().chain([items.len()]);
        let later = starts.zip(ends).map(|(start, end)| (self.count + start, ToPack(&items[start..end])));
        let earlier = self.earlier.iter().map(|(start, page)| (*start, ToPack(page.as_slice())));
        (earlier.chain(later).collect::<Vec<_>>(), self.count + items.len()).serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::{pack, unpack};

    fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
        unpack(&pack(value).unwrap().into()).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn rows_can_be_added_and_changed_between_loads(rounds in vec(vec(any::<u16>(), 1..3 * PAGE), 1..4)) {
            let (mut paged, mut plain) = (Paged::default(), Vec::new());
            for rows in rounds {
                paged.extend(rows.clone());
                plain.extend(rows.clone());
                paged = reloaded(&paged);
                let changed = usize::from(rows[0]) % plain.len();
                (paged[changed], plain[changed]) = (7, 7);
                prop_assert_eq!(&(0..paged.count()).map(|index| paged[index]).collect::<Vec<_>>(), &plain);
            }
        }

        #[test]
        fn lists_stay_whole_across_loads(rounds in vec(vec((vec(any::<u8>(), 0..PAGE), 0..3usize), 0..20), 1..4)) {
            let (mut pool, mut lists) = (PagedPool::default(), vec![(List::EMPTY, Vec::new())]);
            for round in rounds {
                for (items, back) in round {
                    lists.push((pool.add(items.clone()), items));
                    let (list, items) = lists[(lists.len() - 1).saturating_sub(back)].clone();
                    lists.push((pool.extended(list, 7), [items, vec![7]].concat()));
                }
                pool = reloaded(&pool);
                for (list, items) in &lists {
                    prop_assert_eq!(&pool[*list], &items[..]);
                }
            }
        }
    }

    #[test]
    fn a_page_that_nothing_uses_is_never_decoded() {
        let bytes = pack(&Paged::from([[1u8; PAGE], [2; PAGE]].concat())).unwrap();
        // A 2 is no `bool`.
        let paged: Paged<bool> = unpack(&bytes.into()).unwrap();
        assert!(paged[PAGE - 1] && paged.count() == 2 * PAGE);
    }
}
