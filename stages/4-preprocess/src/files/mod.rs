//! Finding files, reading them, and keeping track of those that are open.

mod cache;
mod dependencies;
mod inclusion;
mod missing;
mod own_headers;
mod search;
mod stack;

pub use cache::{FileCache, Identity, Reading, Source, read_at_most};
pub use dependencies::{FileRead, Presence};
pub use search::{Attempt, Delimiter, Header, Start};
pub use stack::{Files, SkipRule, SkipRules};
