//! Which views exist, and which of their rows a user wants to see.

mod catalog;
mod focus;
mod place;

pub use catalog::{all, select, table_of_contents};
pub use focus::{Focus, Function};
pub use place::Place;
