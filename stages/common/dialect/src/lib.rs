//! Which language a unit is written in.
//!
//! Gives the [`Dialect`] that selects each stage's rules, and the tables of keywords, builtins and attributes that
//! the preprocessor's `__has_*` tests and the checker share, so that the two cannot disagree.

mod options;

pub use options::{CharSign, Dialect, Flavour, InlineRules, Standard};
