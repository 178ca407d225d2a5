//! What stands in the way of a precompiled header.

use std::path::PathBuf;
use std::{fmt, io};

use rcc_preprocess::MacroOption;

use super::settings::{Setting, flag_behind, flag_of};

/// Each file that was tried, and why it would not do.
pub type Refusals = Vec<(String, Refusal)>;

/// Why a precompiled header cannot be used, or made.
#[derive(Debug)]
pub enum Refusal {
    Unreadable(io::Error),
    Foreign,
    OtherBuild,
    Damaged,
    Setting {
        then: Setting,
        now: Setting,
    },
    Macro {
        name: String,
        then: Option<MacroOption>,
        now: Option<MacroOption>,
    },
    Changed(PathBuf),
    /// A search found nothing at this path, and now would.
    Appeared(PathBuf),
    Vanished(PathBuf),
    OtherPrefix,
    Unwritable,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::Unreadable(error) if error.kind() == io::ErrorKind::NotFound => {
                f.write_str("there is no such file")
            }
            Refusal::Unreadable(error) => error.fmt(f),
            Refusal::Foreign => f.write_str("it is not one that rcc has written"),
            Refusal::OtherBuild => f.write_str("another build of rcc has written it"),
            Refusal::Damaged => f.write_str("it is damaged or cut short"),
            Refusal::Setting { then, now } => {
                write!(f, "for {} it was made with {then}, and this compile has {now}", then.subject())
            }
            Refusal::Macro { name, .. } if let Some(flag) = flag_behind(name) => {
                write!(f, "it and this compile differ in `{flag}`, which decides the macro `{name}`")
            }
            Refusal::Macro { name, then, now } => {
                let [then, now] =
                    [then, now].map(|it| it.as_ref().map_or("no flag".into(), |it| format!("`{}`", flag_of(it))));
                write!(f, "for the macro `{name}` it was made with {then}, and this compile has {now}")
            }
            Refusal::Appeared(path) => write!(f, "it looked for `{}`, which was not there then", path.display()),
            Refusal::Vanished(path) => write!(f, "it found `{}`, which is no longer there", path.display()),
            Refusal::Changed(path) => write!(f, "`{}` has changed since it was read", path.display()),
            Refusal::OtherPrefix => f.write_str("the file no longer starts with the same lines"),
            Refusal::Unwritable => f.write_str("the name of one of its files is not UTF-8 text"),
        }
    }
}
