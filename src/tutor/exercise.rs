//! One exercise: what its `exercise.toml` says, and the files beside it.
//!
//! `book/src/reference/tutor.md` describes the format for those who write one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::answers;
use super::files::{Files, text_of};
use super::probe::{Comparison, Pattern, Probe};

pub const MANIFEST: &str = "exercise.toml";
/// The script that starts a student's program in a lab.
pub const LAB_SCRIPT: &str = "run.sh";
const SOLUTION: &str = "solution";
const CASES: &str = "cases";

#[derive(Debug)]
pub struct Exercise {
    /// Its folder's name, without the number that orders it.
    pub name: String,
    /// Where it lies among the exercises, such as `10-characters/1-curly-quotes`.
    pub folder: PathBuf,
    pub(super) manifest: Manifest,
    /// What the student is given.
    pub(super) handout: Files,
    /// Finished versions of the files that the student is to change.
    pub(super) solution: Files,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Say what a stage will give.
    Predict,
    /// Mend a program that fails.
    Fix,
    /// Make the compiler do something.
    Make,
    /// Write a piece of a compiler.
    Lab,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    pub title: String,
    pub kind: Kind,
    pub task: String,
    pub hints: Vec<String>,
    pub explanation: String,
    #[serde(default, rename = "check")]
    pub checks: Vec<Check>,
    #[serde(default, rename = "question")]
    pub questions: Vec<Question>,
    pub lab: Option<Lab>,
}

/// Commands that must succeed, and what their output must be like.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Check {
    pub goal: String,
    pub run: String,
    pub prints: Option<String>,
    #[serde(default)]
    pub has: Vec<Pattern>,
    #[serde(default)]
    pub lacks: Vec<Pattern>,
}

/// The right answer is whatever `run` gives, narrowed by `pick` and then counted by `count`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    pub ask: String,
    pub run: String,
    pub pick: Option<Pattern>,
    pub count: Option<Pattern>,
    #[serde(default)]
    pub compare: Comparison,
    /// What the explanation takes the answer to be. It is shown, and never judged by.
    pub solution: String,
}

/// For each case, the student's program reads what `input` gives, and must write what `expected` gives.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lab {
    pub input: Probe,
    pub expected: Probe,
    #[serde(default)]
    pub compare: Comparison,
}

impl Exercise {
    /// `files` are those in `folder`. The error says what is wrong with them.
    pub(super) fn new(folder: &Path, files: &Files) -> Result<Exercise, String> {
        let text = text_of(files.get(MANIFEST).unwrap_or_default()).map_err(|error| error.to_string())?;
        let manifest: Manifest = toml::from_str(&text).map_err(|error| {
            let line = error.span().map_or(0, |span| text[..span.start].matches('\n').count()) + 1;
            format!("line {line}: {}", error.message())
        })?;
        let (mut handout, mut solution) = (files.without(MANIFEST).without(SOLUTION), files.under(SOLUTION));
        handout.insert("README.md", format!("# {}\n\n{}\n", manifest.title, manifest.task.trim()));
        if !manifest.questions.is_empty() {
            handout.insert(answers::SHEET, answers::sheet(&manifest.questions, |_| ""));
            solution.insert(answers::SHEET, answers::sheet(&manifest.questions, |question| &question.solution));
        }
        let exercise = Exercise { name: unnumbered(folder), folder: folder.into(), manifest, handout, solution };
        exercise.defect().map_or(Ok(exercise), Err)
    }

    fn defect(&self) -> Option<String> {
        let Manifest { checks, questions, lab, hints, .. } = &self.manifest;
        if checks.is_empty() && questions.is_empty() && lab.is_none() {
            Some("it has no `[[check]]`, `[[question]]` or `[lab]`".into())
        } else if hints.is_empty() {
            Some("it has no hints".into())
        } else if self.editable().next().is_none() {
            Some(format!("it has no files in `{SOLUTION}/`"))
        } else if lab.is_some() && (self.handout.get(LAB_SCRIPT).is_none() || self.cases().is_empty()) {
            Some(format!("a lab needs a `{LAB_SCRIPT}` and files in `{CASES}/`"))
        } else {
            let stray = self.editable().find(|path| self.handout.get(path).is_none())?;
            Some(format!("`{SOLUTION}/{}` solves no file that is handed out", stray.display()))
        }
    }

    pub fn title(&self) -> &str {
        &self.manifest.title
    }

    pub fn kind(&self) -> Kind {
        self.manifest.kind
    }

    /// The name of the folder around its own, without the number.
    pub fn chapter(&self) -> String {
        unnumbered(self.folder.parent().unwrap_or(&self.folder))
    }

    /// The files that the student is to change. The checks use the others as they were handed out.
    pub(super) fn editable(&self) -> impl Iterator<Item = &Path> {
        self.solution.paths()
    }

    /// A lab's cases, each of which is one file or one folder, with their paths in the handout.
    pub(super) fn cases(&self) -> Vec<(PathBuf, Files)> {
        let all = self.handout.under(CASES);
        let names: BTreeSet<_> = all.paths().filter_map(|path| path.iter().next()).collect();
        let files = |name| match all.get(name) {
            Some(bytes) => Files::from_iter([(PathBuf::from(name), bytes.into())]),
            None => all.under(name),
        };
        names.into_iter().map(|name| (Path::new(CASES).join(name), files(name))).collect()
    }
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Kind::Predict => "predict",
            Kind::Fix => "fix",
            Kind::Make => "make",
            Kind::Lab => "lab",
        }
    }
}

/// The last part of `path`, without a prefix such as `10-`.
pub(super) fn unnumbered(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match name.split_once('-') {
        Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => rest.into(),
        _ => name.into(),
    }
}
