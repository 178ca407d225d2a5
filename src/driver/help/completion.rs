//! `rcc --complete WORDS`: what the last of `WORDS` may become, for a shell to offer.
//!
//! Completion scripts that are generated from clap's tables cannot spell `-std=c17` or `-Wno-unused`, nor go on after a comma
//! in a list. So the shells ask rcc itself, and each rule is written once.

use std::ffi::OsString;

use rcc_dialect::Processor;
use rcc_optimize::PASSES;

use super::usage::Attachment;
use super::{COMMANDS, Usage, about, tutor, usage};
use crate::driver::language::Language;
use crate::driver::{explain, options};
use crate::views;

/// The line that tells a shell to offer the names of files too.
const FILES: &str = ":files\n";

#[derive(Default)]
struct Offer {
    /// Each whole word, and what it means.
    words: Vec<(String, String)>,
    has_files: bool,
}

/// A line for each word, with a tab before its meaning.
pub fn complete(words: impl Iterator<Item = OsString>) -> String {
    let mut before: Vec<String> = words.map(|word| word.to_string_lossy().into_owned()).collect();
    let word = before.pop().unwrap_or_default();
    let Offer { words, has_files } = offer(&before, &word);
    let fitting = words.iter().filter(|(whole, _)| whole.starts_with(&word));
    fitting.map(|(whole, meaning)| format!("{whole}\t{meaning}\n")).chain(has_files.then(|| FILES.into())).collect()
}

fn offer(before: &[String], word: &str) -> Offer {
    match before.first().map(String::as_str) {
        Some("stages") => Offer::default(),
        Some("tutor") => for_tutor(&before[1..], word),
        _ if before.iter().any(|it| it == "--") => Offer::files(),
        first => {
            let flags: Vec<_> = usage::sections().flat_map(|(_, flags)| flags).collect();
            let commands = COMMANDS.into_iter().filter(|(name, ..)| first.is_none() && !name.is_empty());
            for_flags(&flags, before, word).unwrap_or_else(|| Offer {
                has_files: true,
                ..Offer::described(commands.map(|(name, _, purpose)| (name, purpose)))
            })
        }
    }
}

fn for_tutor(before: &[String], word: &str) -> Offer {
    let tutor = tutor();
    let command = before.iter().find_map(|word| tutor.find_subcommand(word));
    let flags: Vec<_> = [&tutor].into_iter().chain(command).flat_map(Usage::of_command).collect();
    for_flags(&flags, before, word).unwrap_or_else(|| match command.map(|it| it.get_positionals().next()) {
        None => Offer::described(tutor.get_subcommands().map(|command| (command.get_name(), about(command)))),
        Some(Some(operand)) if operand.get_id() == "folder" => Offer::files(),
        #[cfg(feature = "tutor")]
        Some(Some(_)) => Offer::plain(crate::tutor::names()),
        Some(_) => Offer::default(),
    })
}

/// `None` if `word` is neither a flag nor the value of one.
fn for_flags(flags: &[Usage], before: &[String], word: &str) -> Option<Offer> {
    let awaits_value = |flag: &&Usage| {
        Some(&flag.name) == before.last() && !matches!(flag.attachment, Attachment::None | Attachment::Joined)
    };
    if let Some(flag) = flags.iter().find(awaits_value) {
        return Some(values(flag, "", word));
    }
    if !word.starts_with('-') {
        return None;
    }
    let mut offer = Offer::default();
    for flag in flags {
        let head = flag.spelling().trim_end().to_owned();
        let is_joinable = !matches!(flag.attachment, Attachment::None | Attachment::Separate);
        match word.strip_prefix(&head).filter(|_| is_joinable && !flag.value.is_empty()) {
            Some(value) if flag.attachment != Attachment::Either || !value.is_empty() => {
                offer.add(values(flag, &head, value));
            }
            _ => offer.words.push((head, flag.help.clone())),
        }
    }
    Some(offer)
}

/// The words that start with `head` and go on with a value of `flag`. In a list, the items that are `typed` stay.
fn values(flag: &Usage, head: &str, typed: &str) -> Offer {
    let passes = || Offer::described(PASSES.iter().map(|pass| (pass.name, pass.summary)));
    let mut offer = match flag.name.as_str() {
        "--dump-stage" => Offer::described(views::all().map(|it| (it.name, it.summary)).chain([("all", "every view")])),
        "--passes" | "-fno-" => passes(),
        "--explain" => Offer::plain(explain::lessons().map(|(name, _)| name)),
        "-x" => Offer::plain(Language::names()),
        "-std=" | "--std=" => Offer::plain(options::standard_names()),
        "-W" => Offer::plain(warning_flags(typed)),
        "-O" => Offer::plain(["0", "1", "2", "3", "s", "g"]),
        "-march=" | "-mtune=" => Offer::plain(Processor::names()),
        "-masm=" => Offer::plain(["att", "intel"]),
        "-fvisibility=" => Offer::plain(["default", "hidden", "protected"]),
        _ if matches!(flag.value.as_str(), "FILE" | "DIR" | "PLACE") => Offer::files(),
        _ => Offer::plain(&flag.choices),
    };
    let earlier_items = typed.rfind(',').filter(|_| flag.value == "LIST").map_or("", |comma| &typed[..=comma]);
    offer.words.iter_mut().for_each(|(word, _)| *word = format!("{head}{earlier_items}{word}"));
    offer
}

/// What may follow `-W`, with the prefix that has been `typed`.
fn warning_flags(typed: &str) -> Vec<String> {
    let prefix = ["no-error=", "error=", "no-"].into_iter().find(|&it| typed.starts_with(it)).unwrap_or_default();
    let names: std::collections::BTreeSet<_> = rcc_diagnostics::warning_names().chain(["all", "extra"]).collect();
    names.into_iter().map(|name| format!("{prefix}{name}")).collect()
}

impl Offer {
    fn files() -> Offer {
        Offer { words: Vec::new(), has_files: true }
    }

    fn plain(words: impl IntoIterator<Item = impl Into<String>>) -> Offer {
        Offer::described(words.into_iter().map(|word| (word, "")))
    }

    fn described(words: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Offer {
        Offer {
            words: words.into_iter().map(|(word, meaning)| (word.into(), meaning.into())).collect(),
            has_files: false,
        }
    }

    fn add(&mut self, other: Offer) {
        self.words.extend(other.words);
        self.has_files |= other.has_files;
    }
}
