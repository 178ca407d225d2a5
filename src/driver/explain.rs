//! `--explain`: a short lesson on a common diagnostic.

use crate::error::{Error, Result};

const LESSONS: &str = include_str!("lessons.md");
const HEADING: &str = "### ";

/// Each lesson's name, and its text.
pub fn lessons() -> impl Iterator<Item = (&'static str, &'static str)> {
    LESSONS.split(HEADING).filter_map(|lesson| lesson.split_once('\n'))
}

/// `asked` may be written as a warning shows it, with `-W` or `-Werror=` before it.
pub fn lesson(asked: &str) -> Result<String> {
    let name = asked.strip_prefix("-Werror=").or(asked.strip_prefix("-W")).unwrap_or(asked);
    match lessons().find(|&(known, _)| known == name) {
        Some((_, text)) => Ok(format!("{name}\n\n{}\n", text.trim())),
        None if name == "list" => Ok(lessons().map(|(name, _)| format!("{name}\n")).collect()),
        None => {
            Err(Error::new(format!("there is no lesson on `{name}`"))
                .help("`rcc --explain list` names those there are"))
        }
    }
}
