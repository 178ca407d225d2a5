//! What can go wrong outside the program being compiled: in the command line, or among the machine's files.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;

/// A mistake in the flags, or a failure of the machine. One in the program being compiled is a diagnostic instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// What may cure it.
    pub help: Option<String>,
}

/// The result of all that can meet an [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), help: None }
    }

    /// For something that other compilers offer and rcc lacks.
    pub(crate) fn unsupported(what: impl Display) -> Error {
        Error::new(format!("{what} is not supported"))
    }

    /// "cannot `verb` `path`", with the system's reason.
    pub(crate) fn io(verb: &str, path: &Path, cause: io::Error) -> Error {
        Error::new(format!("cannot {verb} `{}`: {cause}", path.display()))
    }

    /// Clap's message is a paragraph, then perhaps a tip, then the usage. `help` stands in for a missing tip.
    pub(crate) fn of_usage(error: &clap::Error, help: &str) -> Error {
        let text = error.to_string();
        let mut paragraphs = text.split("\n\n").map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        let message = paragraphs.next().unwrap_or_default();
        let tip = paragraphs.find_map(|paragraph| paragraph.strip_prefix("tip: ").map(String::from));
        Error::new(message.trim_start_matches("error: ")).help(tip.unwrap_or_else(|| help.into()))
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Error {
        Error { help: Some(help.into()), ..self }
    }

    /// Offers the nearest of `known`, if `typed` looks like a slip of the finger for it.
    pub(crate) fn suggest<'a>(self, typed: &str, known: impl Iterator<Item = &'a str>) -> Error {
        let nearest = known.map(|name| (strsim::osa_distance(typed, name), name)).min_by_key(|&(distance, _)| distance);
        match nearest {
            Some((distance, name)) if distance * 3 <= typed.len() => self.help(format!("did you mean `{name}`?")),
            _ => self,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
