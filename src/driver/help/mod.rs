//! What rcc says of its own command line: `--help`, the man page and the shells' completions.
//!
//! All three are made from one list of [`Usage`]s, which comes from the table of GCC's flags and from clap's commands, so
//! none can fall behind the flags that rcc takes.

mod completion;
mod manual;
mod usage;

use std::fmt::Write;

pub use completion::complete;

use super::options::Generated;
use usage::Usage;

/// Each command's name, what follows that, and what it does.
const COMMANDS: [(&str, &str, &str); 5] = [
    ("", "[FLAGS] FILES", "Compile and link"),
    ("run", "[FLAGS] FILES [-- ARGS]", "Build, run, and leave nothing behind"),
    ("explore", "[FLAGS] [FILES]", "Step through the compile in the terminal"),
    ("tutor", "[COMMAND]", "Work through the course's exercises"),
    ("stages", "", "List the phases and their views"),
];

pub fn command_names() -> impl Iterator<Item = &'static str> {
    COMMANDS.into_iter().map(|(name, ..)| name).filter(|name| !name.is_empty())
}

/// Such as `rcc tutor [COMMAND]`.
fn synopsis(name: &str, operands: &str) -> String {
    ["rcc", name, operands].into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// `--help`
pub fn summary() -> String {
    let mut text = format!("{}\n\nUsage:\n", env!("CARGO_PKG_DESCRIPTION"));
    for (name, operands, purpose) in COMMANDS {
        _ = writeln!(text, "  {:33} {purpose}", synopsis(name, operands));
    }
    for (heading, flags) in usage::sections() {
        _ = writeln!(text, "\n{heading}:");
        for flag in flags.iter().filter(|flag| !flag.help.is_empty()) {
            _ = writeln!(text, "  {:27} {}", flag.spelling() + &flag.value, flag.help);
        }
    }
    text
}

/// `--generate`. Each shell's script only asks `rcc --complete`, so it suits any version of rcc.
pub fn generate(file: Generated) -> String {
    match file {
        Generated::Man => manual::page(),
        Generated::Bash => include_str!("rcc.bash").into(),
        Generated::Zsh => include_str!("rcc.zsh").into(),
        Generated::Fish => include_str!("rcc.fish").into(),
    }
}

/// `rcc tutor`, if this build has it.
fn tutor() -> clap::Command {
    #[cfg(feature = "tutor")]
    return crate::tutor::interface();
    #[cfg(not(feature = "tutor"))]
    clap::Command::new("tutor")
}

/// What a command does, in a line.
fn about(command: &clap::Command) -> String {
    command.get_about().map(ToString::to_string).unwrap_or_default()
}
