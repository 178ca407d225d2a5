//! A C and C++ compiler that shows its work.
//!
//! Each phase of translation is a crate of its own. This one joins them: [`pipeline`] takes units through the
//! stages, [`views`] chooses among what they record, [`render`] shows it, and [`driver`] is the `rcc` command.
//! `explorer` is `rcc explore` and `tutor` is `rcc tutor`, each behind the default cargo feature of its name.
//!
//! ```
//! use rcc::pipeline::{self, Goal, Options, Source};
//!
//! let mut options = Options::default();
//! options.preprocess.folders.standard = rcc::system::System::default().header_folders();
//! let source = Source::text("a.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }");
//! let compiled = pipeline::compile(vec![source], Goal::Object, &options)?.remove(0);
//!
//! eprint!("{}", rcc::render::diagnostic::of_unit(&compiled.unit, rcc::render::Colour::Plain));
//! assert!(compiled.output.is_some_and(|object| object.starts_with(b"\x7fELF")));
//! # Ok::<(), rcc::Error>(())
//! ```

mod backend;
pub mod driver;
mod error;
#[cfg(feature = "explorer")]
pub mod explorer;
mod parallel;
pub mod pipeline;
pub mod precompiled;
pub mod render;
mod roster;
#[cfg(any(feature = "explorer", feature = "tutor"))]
mod signal;
pub mod system;
#[cfg(feature = "tutor")]
pub mod tutor;
pub mod views;
#[cfg(any(feature = "explorer", feature = "tutor"))]
mod watch;

pub use error::{Error, Result};
