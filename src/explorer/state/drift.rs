//! Keeps a place in a text that has been edited.

use std::hash::Hash;
use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag};

/// Keys wait meanwhile. After this long, what is left to compare counts as changed.
const PATIENCE: Duration = Duration::from_millis(30);

/// How one sequence became another.
pub struct Drift {
    /// In order. They cover both sequences.
    runs: Vec<DiffOp>,
}

impl Drift {
    pub fn between<T: Hash + Ord>(old: &[T], new: &[T]) -> Drift {
        let deadline = Some(Instant::now() + PATIENCE);
        Drift { runs: similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, deadline) }
    }

    fn run_at(&self, index: usize) -> Option<&DiffOp> {
        self.runs.iter().find(|run| run.old_range().contains(&index))
    }

    /// Where an item has gone, if the edit left it alone.
    pub fn exactly(&self, index: usize) -> Option<usize> {
        self.run_at(index).filter(|run| run.tag() == DiffTag::Equal).map(|_| self.roughly(index))
    }

    /// Where an item has gone, or what stands in its place. That may be just past the end.
    pub fn roughly(&self, index: usize) -> usize {
        let Some((_, old, new)) = self.run_at(index).map(DiffOp::as_tag_tuple) else { return 0 };
        new.start + (index - old.start).min(new.len().saturating_sub(1))
    }

    /// The items that changed together with one, or else just that one: before and after.
    pub fn around(&self, index: usize) -> [Range<usize>; 2] {
        match self.run_at(index).filter(|run| run.tag() != DiffTag::Equal) {
            Some(run) => [run.old_range(), run.new_range()],
            None => [index, self.roughly(index)].map(|index| index..index + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_lies_between_two_edits_moves_with_the_first() {
        let drift = Drift::between(b"a=1;b=2;", b"a=345;b=6;");
        assert_eq!([0, 2, 4, 6].map(|index| drift.exactly(index)), [Some(0), None, Some(6), None]);
        assert_eq!((drift.roughly(6), drift.around(2)), (8, [2..3, 2..5]));
    }
}
