//! The seed of the hash tables. No output may depend on it, which `--perturb` puts to the test.
//!
//! A hash that is itself written to a file takes no seed, since another run has to find the same one.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::fast::{FixedState, FoldHasher};

static SEED: AtomicU64 = AtomicU64::new(0);

/// Hashes alike in every run that has the same seed, so that a table is written to a precompiled header in the same order each time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seeded;

impl Seeded {
    /// To be called before any table is made.
    pub fn reseed(seed: u64) {
        SEED.store(seed, Ordering::Relaxed);
    }
}

impl BuildHasher for Seeded {
    type Hasher = FoldHasher<'static>;

    #[inline(always)]
    fn build_hasher(&self) -> FoldHasher<'static> {
        FixedState::with_seed(SEED.load(Ordering::Relaxed)).build_hasher()
    }
}
