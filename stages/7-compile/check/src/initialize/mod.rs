//! Initializers (C17 6.7.9) and compound literals (C17 6.5.2.5).

mod cursor;
mod cxx;
mod designator;
mod list;
mod object;
mod step;

pub(crate) use cxx::{Destination, Manner};
pub use list::InitializerList;
pub(crate) use object::Duration;
pub use object::Initialized;
