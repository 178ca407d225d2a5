//! Finding files, reading them, and keeping track of those that are open.

mod cache;
mod missing;
mod own_headers;
mod search;
mod stack;

pub use cache::{FileCache, Identity, Reading, Source, read_at_most};
pub use search::{Attempt, Delimiter, Header, Start};
pub use stack::{FileRead, Files, SkipRule, SkipRules};
