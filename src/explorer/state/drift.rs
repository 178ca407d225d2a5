//! Keeps a place in a text that has been edited.

/// One edit that covers all that changed: what lies between the common start and the common end of two sequences.
pub struct Drift {
    start: usize,
    old_end: usize,
    new_end: usize,
}

impl Drift {
    /// `is_same` compares an item of the old sequence with one of the new.
    pub fn between(old_len: usize, new_len: usize, is_same: impl Fn(usize, usize) -> bool) -> Drift {
        let shorter = old_len.min(new_len);
        let start = (0..shorter).take_while(|&index| is_same(index, index)).count();
        let tail = (1..=shorter - start).take_while(|back| is_same(old_len - back, new_len - back)).count();
        Drift { start, old_end: old_len - tail, new_end: new_len - tail }
    }

    /// Where an item has gone, if the edit left it alone.
    pub fn exactly(&self, index: usize) -> Option<usize> {
        if index < self.start { Some(index) } else { Some(index.checked_sub(self.old_end)? + self.new_end) }
    }

    /// Where an item has gone, or what stands in its place.
    pub fn roughly(&self, index: usize) -> usize {
        self.exactly(index).unwrap_or(index.min(self.new_end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_an_edit_moves_with_it() {
        let (old, new) = (b"int a = 1; b", b"int a = 234; b");
        let drift = Drift::between(old.len(), new.len(), |a, b| old[a] == new[b]);
        assert_eq!([4, 8, 11].map(|index| drift.exactly(index)), [Some(4), None, Some(13)]);
        assert_eq!(drift.roughly(8), 8);
    }
}
