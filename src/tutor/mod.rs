//! `rcc tutor`: exercises that check themselves.
//!
//! Takes exercises, which are folders with an `exercise.toml`, and a student's copy of their files. Gives a verdict on
//! each, reached by really compiling and running. It never overwrites a student's work without keeping a copy, and
//! it knows no stage: all that it learns of a program, it learns by running `rcc`.
//!
//! - `catalog` finds the exercises, and `exercise` is what one of them says;
//! - `course` is the student's folder;
//! - `judge` reaches verdicts, with `probe` and `answers`, by running commands in a `shell`;
//! - `command` and `lesson` talk to the student, in the words of `report`.

mod answers;
mod catalog;
mod command;
mod course;
mod exercise;
mod files;
mod judge;
mod lesson;
mod probe;
mod report;
mod shell;

pub use catalog::Catalog;
pub(crate) use command::{interface, names, run};
pub use exercise::{Exercise, Kind};
pub use files::Files;
pub use shell::{Ending, Run, Shell};
