//! Macros: their definitions, and their replacement (C17 6.10.3).

mod arguments;
mod builtin;
mod clock;
mod cost;
mod define;
mod feature_test;
mod forecast;
mod operators;
mod placemarker;
mod replace;
mod rescan;
mod substitute;
mod table;

pub use arguments::Scratch;
pub use clock::Clock;
pub use operators::{destringize, quote};
pub use placemarker::is_placemarker;
pub use rescan::{Emitted, Rescan};
pub use table::{Ban, Macro, MacroId, Macros, Words};
