//! The optimizer.
//!
//! Takes a unit's [`Module`](rcc_ir::Module) and all of its verified functions, and gives the functions that are still needed, in SSA
//! form, with their blocks in order and with estimates of how often each runs. A [`Program`] does that in two steps, in
//! each of which several threads can work: the early passes, from the leaves of the call graph up, and then the late
//! ones.
//!
//! Promises:
//! - A program whose behaviour is defined does what it did. A rewrite that relies on that says so in its reason.
//! - Each pass takes time in step with the function's size, and leaves it verified and in the normal form that
//!   `edit/normal_form.rs` describes.
//! - The result does not depend on the number of threads, nor on whether anyone is looking.
//!
//! Start reading at `schedule.rs`, and then at any file under `passes/`.

mod analysis;
mod context;
mod edit;
mod facts;
mod outcome;
mod passes;
mod program;
mod schedule;
pub mod views;

use rcc_dialect::Library;

pub use outcome::Outcome;
pub use passes::{PASSES, Pass};
pub use program::{FunctionId, Program};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// `-O1`: nothing that makes the code larger, apart from rotating loops.
    Basic,
    /// `-O2`
    #[default]
    Full,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub level: Level,
    /// `--passes`: these run, once each and in this order, in place of the usual schedule.
    pub only: Option<Vec<&'static Pass>>,
    /// `-fno-PASS`
    pub disabled: Vec<&'static Pass>,
    pub library: Library,
    /// `-g`: inlined code keeps track of the calls that it stands for.
    pub marks_inlined_code: bool,
    pub timeline: rcc_unit::Timeline,
}
