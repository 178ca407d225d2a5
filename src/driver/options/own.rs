//! The flags that only rcc has. They follow the usual two-dash syntax, so clap reads them.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgAction, CommandFactory, Parser, ValueEnum};

use crate::error::{Error, Result};
use crate::views::Place;

#[derive(Clone, Debug, Default, Parser)]
#[command(name = "rcc", no_binary_name = true, disable_help_flag = true)]
pub struct OwnFlags {
    /// Show views: phase numbers, ranges such as 1-4, names, or all, separated by commas
    #[arg(long, value_name = "LIST", action = ArgAction::Append)]
    pub dump_stage: Vec<String>,
    /// Show them as text (default), json, html, dot or svg. Alone, it shows all that it can
    #[arg(long, value_name = "FORMAT")]
    pub dump_format: Option<Format>,
    /// Only the rows that come from FILE:LINE[:COLUMN]. It may be repeated
    #[arg(long, value_name = "PLACE", action = ArgAction::Append)]
    pub follow: Vec<Place>,
    /// Only the rows of one function
    #[arg(long, value_name = "NAME")]
    pub dump_function: Option<rcc_view::FunctionName>,
    /// Unfold what comes from system headers and libraries
    #[arg(long)]
    pub dump_system: bool,
    /// Write one file a view, in place of standard output
    #[arg(long, value_name = "DIR")]
    pub dump_dir: Option<PathBuf>,
    /// Run only these passes of the optimizer, once each and in this order
    #[arg(long, value_name = "LIST")]
    pub passes: Option<String>,
    /// Let the register allocator use only N registers, which forces spills
    #[arg(long, value_name = "N")]
    pub registers: Option<NonZeroUsize>,
    /// Let N choose the hash seed and the number of threads, to test that no output depends on them
    #[arg(long, value_name = "N")]
    pub perturb: Option<u16>,
    /// Give a short lesson on a diagnostic
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    pub explain: Option<String>,
    /// Print the man page, or the completions for bash, zsh or fish
    #[arg(long, value_name = "WHAT")]
    pub generate: Option<Generated>,
    /// List the commands and the flags
    #[arg(long)]
    pub help: bool,
    /// Print the version
    #[arg(long)]
    pub version: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Dot,
    Html,
    Svg,
}

/// The files that are installed beside the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Generated {
    Man,
    Bash,
    Zsh,
    Fish,
}

impl Format {
    pub fn suffix(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Json => "json",
            Format::Dot => "dot",
            Format::Svg => "svg",
            Format::Html => "html",
        }
    }
}

impl OwnFlags {
    /// An ordinary compile has none, and does not pay for building clap's tables.
    pub fn read(words: Vec<OsString>) -> Result<OwnFlags> {
        if words.is_empty() {
            return Ok(OwnFlags::default());
        }
        let flags = OwnFlags::try_parse_from(words);
        flags.map_err(|error| Error::of_usage(&error, "`rcc --help` lists the flags")).and_then(OwnFlags::checked)
    }

    pub fn asks_for_views(&self) -> bool {
        !self.dump_stage.is_empty() || self.dump_format.is_some()
    }

    fn checked(self) -> Result<OwnFlags> {
        let about_views = [
            ("--follow", !self.follow.is_empty()),
            ("--dump-function", self.dump_function.is_some()),
            ("--dump-system", self.dump_system),
            ("--dump-dir", self.dump_dir.is_some()),
        ];
        match about_views.into_iter().find(|&(_, is_given)| is_given && !self.asks_for_views()) {
            Some((flag, _)) => Err(Error::new(format!("`{flag}` is about views, and none is asked for"))
                .help("add `--dump-stage=all`, or name some of those that `rcc stages` lists")),
            None => Ok(self),
        }
    }

    /// Whether the word after `word` is its value, as in `--follow a.c:3`.
    pub fn awaits_value(word: &OsStr) -> bool {
        let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--")).filter(|name| !name.contains('='))
        else {
            return false;
        };
        OwnFlags::command()
            .get_arguments()
            .any(|flag| flag.get_long() == Some(name) && flag.get_action().takes_values())
    }
}
