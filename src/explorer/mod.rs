//! `rcc explore`: a compile, stage by stage, in the terminal.
//!
//! It knows the view model and no stage, so a new view appears here by itself. The parts depend one way:
//!
//! - `build` compiles the views that are on the screen, and lays them out as pages;
//! - `state` is what the user is looking at, and how keys and the mouse change it. It does no input or output;
//! - `draw` turns a state into a frame;
//! - `host` joins them to the machine: the compiling thread, saved files, the running program and the terminal.

mod build;
mod draw;
mod examples;
mod host;
mod state;

pub use draw::Theme;
pub use host::{Errand, Workbench, run};
