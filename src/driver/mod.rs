//! The command line: its words become `Options`, those become a `Plan`, and the plan is carried out.
//!
//! Nothing is written until compiling and linking have ended, and then only whole files.

mod build;
mod commands;
mod costs;
mod dependencies;
mod dump;
mod explain;
mod help;
mod kept;
mod language;
mod launch;
mod library;
mod link_time;
mod linking;
mod options;
mod output;
mod plan;
#[cfg(feature = "explorer")]
mod preamble;
mod query;
#[cfg(feature = "explorer")]
mod recipe;
mod report;
mod unused;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use annotate_snippets::Level;

use crate::error::{Error, Result};
use crate::render::{Colour, diagnostic};
#[cfg(feature = "tutor")]
use crate::tutor::run as tutor;
use crate::views;
pub(crate) use launch::Launcher;
pub use library::{Compilation, Compiler};
use options::{Options, Verbosity};
use output::{Content, Destination};
use plan::{Mode, Plan};
#[cfg(feature = "explorer")]
pub(crate) use recipe::{Built, Recipe, Subject, Switches};

const MOST_FORCED_THREADS: u16 = 8;

/// Does what `arguments` say, which leave out the program's name. The status is 0, or 1 after an error.
pub fn main(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    command(arguments).unwrap_or_else(|error| {
        remark(Level::ERROR, &error);
        ExitCode::FAILURE
    })
}

fn command(arguments: impl Iterator<Item = OsString>) -> Result<ExitCode> {
    let mut arguments = arguments.peekable();
    if arguments.next_if(|word| word == "stages").is_some() {
        return match arguments.next() {
            None => print(&views::table_of_contents()),
            Some(_) => Err(Error::new("`rcc stages` takes no arguments")),
        };
    }
    if arguments.next_if(|word| word == "explore").is_some() {
        return explore(arguments.collect());
    }
    if arguments.next_if(|word| word == "tutor").is_some() {
        return tutor(arguments);
    }
    if arguments.next_if(|word| word == "--complete").is_some() {
        return print(&help::complete(arguments));
    }
    let mode = if arguments.next_if(|word| word == "run").is_some() { Mode::Run } else { Mode::Build };
    let options = Options::read(arguments)?;
    if let Some(seed) = options.own.perturb {
        rcc_source::Seeded::reseed(seed.into());
        crate::parallel::force_threads(1 + usize::from(seed % MOST_FORCED_THREADS));
    }
    if let Some(answer) = query::answer(&options) {
        print(&answer?)
    } else if options.aside.verbosity > Verbosity::Quiet && options.arguments.is_empty() {
        tell(|_| query::version());
        Ok(ExitCode::SUCCESS)
    } else {
        build::carry_out(Plan::new(options, mode)?)
    }
}

#[cfg(feature = "explorer")]
fn explore(words: Vec<OsString>) -> Result<ExitCode> {
    match query::answer(&Options::read(words.iter().cloned())?) {
        Some(answer) => print(&answer?),
        None => crate::explorer::run(words).map(|()| ExitCode::SUCCESS),
    }
}

#[cfg(not(feature = "explorer"))]
fn explore(_: Vec<OsString>) -> Result<ExitCode> {
    Err(Error::unsupported("`rcc explore` in a build without the cargo feature `explorer`"))
}

#[cfg(not(feature = "tutor"))]
fn tutor(_: impl Iterator<Item = OsString>) -> Result<ExitCode> {
    Err(Error::unsupported("`rcc tutor` in a build without the cargo feature `tutor`"))
}

pub(crate) fn print(text: &str) -> Result<ExitCode> {
    Destination::StandardOutput
        .write_with(Content::View, |out| out.write_all(text.as_bytes()))
        .map(|()| ExitCode::SUCCESS)
}

fn remark(level: Level, error: &Error) {
    tell(|colour| diagnostic::of_remark(level, &error.message, error.help.as_deref(), colour));
}

/// Writes to standard error. If that fails there is nowhere left to say so, and the status still tells.
fn tell(text: impl FnOnce(Colour) -> String) {
    _ = io::stderr().write_all(text(Colour::of(&io::stderr())).as_bytes());
}
