//! Which views exist, and which of their rows a user wants to see.

mod catalog;
mod focus;
mod function;
mod lesson;
mod link;
mod place;
mod trace;
mod trail;

pub use catalog::{all, select, table_of_contents};
pub use focus::Focus;
pub use function::Function;
pub(crate) use function::definitions_of;
pub use lesson::{Lesson, lesson};
pub use link::{Closeness, Links, MacroName, Reach};
pub use place::Place;
pub use trace::{Extent, Trace};
pub(crate) use trail::Trail;
