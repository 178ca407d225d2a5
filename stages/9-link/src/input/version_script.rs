//! Reads version scripts, and answers what they say of a symbol.

use std::path::PathBuf;

use foldhash::HashMap;
use glob::Pattern;
use pest::Parser;
use pest::iterators::Pair;

use super::storage::Storage;
use super::{Defect, Read, line_of};
use crate::message::{Fallible, MISSING_INPUT, Message, shown, shown_path};

#[derive(pest_derive::Parser)]
#[grammar = "input/version_script.pest"]
struct Grammar;

pub struct Version {
    pub name: String,
    /// The versions that it adds to.
    pub parents: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Local,
    /// With the position of its version, if that has a name.
    Global(Option<usize>),
}

/// The form of a symbol's name that an entry speaks of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Plain,
    Demangled,
}

#[derive(Default)]
pub struct VersionScript {
    pub versions: Vec<Version>,
    /// By [`Spelling`].
    names: [HashMap<String, Verdict>; 2],
    patterns: Vec<(Pattern, Spelling, Verdict)>,
    speaks_cxx: bool,
}

impl VersionScript {
    pub fn read(paths: &[PathBuf], storage: &Storage) -> Fallible<VersionScript> {
        let mut script = VersionScript::default();
        for path in paths {
            let name = shown_path(path);
            let unread = |error| Message::new(MISSING_INPUT, format!("cannot read `{name}`: {error}"));
            script
                .add_text(&String::from_utf8_lossy(storage.open(path).map_err(unread)?))
                .map_err(|it| it.in_file(&name))?;
        }
        // As in GNU ld: `*` counts least, a global pattern more than a local one, and a later more than an earlier.
        script.patterns.sort_by_key(|(pattern, _, verdict)| (pattern.as_str() != "*", *verdict != Verdict::Local));
        Ok(script)
    }

    fn add_text(&mut self, text: &str) -> Read<()> {
        let parsed = Grammar::parse(Rule::script, text).map_err(|error| {
            let line = line_of(&error);
            Defect::Unfit(format!(
                "is no list of symbols such as `{{ global: f; local: *; }};` (it fails at line {line})"
            ))
        })?;
        parsed.into_iter().try_for_each(|version| self.add_version(version))
    }

    fn add_version(&mut self, version: Pair<Rule>) -> Read<()> {
        let (mut position, mut verdict) = (None, Verdict::Global(None));
        for part in version.into_inner() {
            match part.as_rule() {
                Rule::name => {
                    position = Some(self.versions.len());
                    verdict = Verdict::Global(position);
                    self.versions.push(Version { name: part.as_str().into(), parents: Vec::new() });
                }
                Rule::parent => {
                    position.into_iter().for_each(|it| self.versions[it].parents.push(part.as_str().into()))
                }
                Rule::global => verdict = Verdict::Global(position),
                Rule::local => verdict = Verdict::Local,
                Rule::block => {
                    let mut entries = part.into_inner();
                    let spelling = match entries.next().map_or("", |language| language.as_str()) {
                        "\"C\"" => Spelling::Plain,
                        "\"C++\"" => Spelling::Demangled,
                        other => return Err(Defect::Uses(format!("`extern {}`", shown(other.as_bytes())))),
                    };
                    entries.try_for_each(|entry| self.add_entry(entry.as_str(), spelling, verdict))?;
                }
                _ => self.add_entry(part.as_str(), Spelling::Plain, verdict)?,
            }
        }
        Ok(())
    }

    fn add_entry(&mut self, text: &str, spelling: Spelling, verdict: Verdict) -> Read<()> {
        self.speaks_cxx |= spelling == Spelling::Demangled;
        if text.starts_with('"') || !text.contains(['*', '?', '[']) {
            self.names[spelling as usize].entry(text.trim_matches('"').into()).or_insert(verdict);
        } else {
            let malformed = |_| Defect::Unfit(format!("has the malformed pattern `{}`", shown(text.as_bytes())));
            self.patterns.push((Pattern::new(&text.replace("[^", "[!")).map_err(malformed)?, spelling, verdict));
        }
        Ok(())
    }

    /// A whole name counts more than any pattern.
    pub fn verdict(&self, name: &[u8]) -> Option<Verdict> {
        let plain = str::from_utf8(name).ok()?;
        let demangled = self.speaks_cxx.then(|| rcc_demangle::demangled(plain)).flatten();
        let spellings = [plain, demangled.as_deref().unwrap_or(plain)];
        let named = self.names.iter().zip(spellings).find_map(|(names, name)| names.get(name));
        let matched =
            || self.patterns.iter().rfind(|(pattern, spelling, _)| pattern.matches(spellings[*spelling as usize]));
        named.copied().or_else(|| matched().map(|&(.., verdict)| verdict))
    }
}
