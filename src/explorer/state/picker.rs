//! The list of files and examples that can be opened.

use std::collections::HashSet;
use std::sync::Arc;

use rcc_source::{Provenance, UnitId};

use super::{Dialog, Explorer, Topic};
use crate::driver::Subject;
use crate::explorer::build::{Build, File};
use crate::explorer::examples::{EXAMPLES, Example};

pub struct Choice {
    pub name: Arc<str>,
    pub about: String,
    target: Target,
}

#[derive(Clone)]
enum Target {
    File(UnitId),
    Subject(Subject),
}

impl Choice {
    fn of_file(file: &File) -> Choice {
        Choice { name: file.name.clone(), about: String::new(), target: Target::File(file.unit) }
    }

    fn of_example(example: &Example) -> Choice {
        let about = format!("example: {}", example.about);
        Choice { name: example.name.into(), about, target: Target::Subject(example.subject()) }
    }

    /// The way back from an example.
    fn of_command_line() -> Choice {
        Choice { name: "your files".into(), about: String::new(), target: Target::Subject(Subject::Given) }
    }
}

impl Explorer {
    /// The user's files in this build, then the other programs that can be opened.
    pub(super) fn open_files(&mut self) {
        let mut choices: Vec<Choice> = self.build.iter().flat_map(own_files).map(Choice::of_file).collect();
        if self.has_own_files && self.subject != Subject::Given {
            choices.push(Choice::of_command_line());
        }
        choices.extend(EXAMPLES.iter().map(Choice::of_example));
        let current = self.source.as_ref().map(|source| &source.file.name);
        let cursor = choices.iter().position(|choice| Some(&choice.name) == current).unwrap_or(0);
        self.open(Topic::Files { choices, cursor });
        self.scroll_dialog(0);
    }

    pub(super) fn choose(&mut self) {
        let Some(Dialog { topic: Topic::Files { choices, cursor }, .. }) = self.dialog.take() else { return };
        match choices[cursor].target.clone() {
            Target::File(unit) => self.open_file(&choices[cursor].name, unit),
            Target::Subject(subject) => self.change_subject(subject),
        }
    }
}

/// Each of the user's files on disk, once.
fn own_files(build: &Build) -> impl Iterator<Item = &File> {
    let mut unlisted: HashSet<&str> = build.inputs.iter().filter_map(|input| input.to_str()).collect();
    build.files.iter().filter(move |file| file.provenance == Provenance::User && unlisted.remove(&*file.name))
}
