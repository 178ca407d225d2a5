//! Items sorted into groups by an id, in two flat vectors.

use std::marker::PhantomData;

use crate::Id;

/// A list for each id, such as the predecessors of each block. It is built at once and never changes.
pub struct Groups<I, T> {
    /// Where each group starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I, T> Default for Groups<I, T> {
    fn default() -> Self {
        Groups { starts: Vec::new(), items: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T: Copy> Groups<I, T> {
    /// Groups `pairs` by their ids, of which there are `count`. Within a group they keep their order.
    pub fn new(count: usize, pairs: &[(I, T)]) -> Self {
        let mut starts = vec![0; count + 1];
        pairs.iter().for_each(|(id, _)| starts[id.index()] += 1);
        (1..=count).for_each(|index| starts[index] += starts[index - 1]);
        let mut items: Vec<T> = pairs.iter().map(|&(_, item)| item).collect();
        for &(id, item) in pairs.iter().rev() {
            starts[id.index()] -= 1;
            items[starts[id.index()] as usize] = item;
        }
        Groups { starts, items, id: PhantomData }
    }

    /// An id beyond the count has an empty group.
    #[inline]
    pub fn of(&self, id: I) -> &[T] {
        match self.starts.get(id.index()..id.index() + 2) {
            Some(&[start, end]) => &self.items[start as usize..end as usize],
            _ => &[],
        }
    }
}
