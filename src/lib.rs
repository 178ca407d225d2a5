//! A C and C++ compiler that shows its work.
//!
//! A [`Compiler`] takes the flags of the `rcc` command, and compiles one file at a time in memory. The [`Compilation`]
//! that it gives holds the output, the diagnostics and any [`View`]s that the flags ask for.
//!
//! ```
//! let compiler = rcc::Compiler::new(["-O2", "-Wall"])?;
//! let compilation = compiler.compile_text("hello.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }")?;
//!
//! eprint!("{}", compilation.diagnostics());
//! assert!(compilation.output().is_some_and(|object| object.starts_with(b"\x7fELF")));
//! # Ok::<(), rcc::Error>(())
//! ```
//!
//! The package's `examples/` has two whole programs. The default features `explorer` and `tutor` add those two commands
//! of `rcc`, and a user of the library can leave them out.
//!
//! # For readers of the source
//!
//! Each phase of translation is a crate of its own, and this one joins them: [`pipeline`] takes units through the stages,
//! [`views`] chooses among what they record, [`render`] shows it, and [`driver`] is the `rcc` command. Those modules speak
//! in the types of the stages' crates, and change as they do.

mod backend;
pub mod driver;
mod error;
#[cfg(feature = "explorer")]
#[doc(hidden)]
pub mod explorer;
mod feeding;
mod notes;
mod parallel;
pub mod pipeline;
pub mod precompiled;
pub mod render;
mod seal;
#[cfg(any(feature = "explorer", feature = "tutor"))]
mod signal;
pub mod system;
#[cfg(feature = "tutor")]
#[doc(hidden)]
pub mod tutor;
pub mod views;
#[cfg(any(feature = "explorer", feature = "tutor"))]
mod watch;

pub use driver::{Compilation, Compiler};
pub use error::{Error, Result};
pub use rcc_source::Location;
pub use rcc_view::{Cell, Edge, Graph, Role, Row, Shape, Stage, Style, View, ViewInfo};
