//! One compile, reduced to what the screen needs of it. All the slow work is here, so it can have its own thread.

mod boxes;
mod page;
mod problems;

use std::path::PathBuf;
use std::sync::Arc;

use rcc_source::{Provenance, SourceMap, SourceText, UnitId};
use rcc_view::{Folding, Request, View, ViewInfo};

pub use page::{Kind, Page};
pub use problems::{Problem, Problems, ReportLine};

use crate::driver::{Built, Recipe, Subject, Switches};
use crate::pipeline::Compiled;
use crate::render::Units;
use crate::views::MacroName;

/// Pages that have left the screen are kept until they have this many lines between them.
const MOST_KEPT_LINES: usize = 250_000;

/// What the screen needs compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Order {
    pub subject: Subject,
    pub switches: Switches,
    pub views: Vec<&'static ViewInfo>,
    /// Whose views are kept.
    pub unit: UnitId,
    pub folding: Folding,
    /// How often the files have been saved.
    pub edition: u64,
}

impl Order {
    /// Whether the two differ at most in their views.
    fn is_of_same_compile(&self, other: &Order) -> bool {
        *self == Order { views: self.views.clone(), ..other.clone() }
    }
}

/// A file as the compile read it.
#[derive(Clone)]
pub struct File {
    pub name: Arc<str>,
    pub text: Arc<SourceText>,
    pub unit: UnitId,
    pub provenance: Provenance,
}

pub struct Build {
    pub order: Order,
    /// The views that were ordered, as far as the compile got.
    pub pages: Vec<Arc<Page>>,
    pub problems: Problems,
    /// Unit by unit, so a header can be here several times.
    pub files: Vec<File>,
    /// Empty unless one of the pages has a use for them.
    pub macro_names: Arc<[MacroName]>,
    /// The name of each unit's main file.
    pub units: Vec<String>,
    /// The user's files on disk that the result depends on.
    pub inputs: Vec<PathBuf>,
    /// Each unit's result. `None` after an error.
    pub code: Option<Vec<Vec<u8>>>,
    pub executable: Option<Vec<u8>>,
}

impl Build {
    pub fn new(recipe: &Recipe, order: Order) -> Build {
        let request = Request { views: order.views.clone(), folding: order.folding, ..Request::default() };
        match recipe.build(&order.subject, &order.switches, request) {
            Ok(built) => Build::of(built, order),
            Err(error) => Build::empty(order, Problems::of_command(&error)),
        }
    }

    fn empty(order: Order, problems: Problems) -> Build {
        let (pages, files, macro_names, units, inputs) = Default::default();
        Build { order, pages, problems, files, macro_names, units, inputs, code: None, executable: None }
    }

    fn of(built: Built, order: Order) -> Build {
        let Built { mut compiled, mut linked, inputs, remarks } = built;
        let mut views: Vec<View> = compiled.iter_mut().flat_map(|unit| std::mem::take(&mut unit.views)).collect();
        views.extend(linked.iter_mut().flat_map(|linked| std::mem::take(&mut linked.views)));
        views.retain(|view| view.unit.is_none_or(|unit| unit == order.unit));

        let units = Compiled::units(&compiled);
        let problems = Problems::of(&units, linked.as_ref().map_or(&[], |linked| &linked.messages), &remarks);
        let sources: Arc<[SourceMap]> = units.iter().map(|unit| unit.sources.clone()).collect();
        let pages = views.into_iter().map(|view| Arc::new(Page::new(&view, sources.clone()))).collect();
        let files = files_of(&units);
        let has_macros = order.views.iter().any(|view| MacroName::matters_in(view.stage));
        let macro_names = MacroName::all(sources.iter().filter(|_| has_macros)).into();
        Build {
            pages,
            files,
            macro_names,
            inputs,
            units: compiled.iter().map(|unit| unit.name.clone()).collect(),
            code: compiled.into_iter().map(|unit| unit.output).collect(),
            executable: linked.and_then(|linked| linked.executable),
            ..Build::empty(order, problems)
        }
    }

    /// Whether it has all that `order` asks for.
    pub fn fills(&self, order: &Order) -> bool {
        self.order.is_of_same_compile(order) && order.views.iter().all(|view| self.order.views.contains(view))
    }

    /// Takes over the latest pages of an `older` build of the same program, so that going back to one compiles nothing.
    pub fn inherit(&mut self, older: &Build) {
        if !self.order.is_of_same_compile(&older.order) {
            return;
        }
        let mut room = MOST_KEPT_LINES;
        for page in &older.pages {
            if page.lines.len() <= room && !self.order.views.contains(&page.info) {
                room -= page.lines.len();
                self.order.views.push(page.info);
                self.pages.push(page.clone());
            }
        }
        if self.macro_names.is_empty() {
            self.macro_names = older.macro_names.clone();
        }
    }

    /// The file of this name, as `unit` read it if it did.
    pub fn file(&self, name: &str, unit: UnitId) -> Option<&File> {
        self.files.iter().filter(|file| &*file.name == name).min_by_key(|file| file.unit != unit)
    }
}

fn files_of(units: &Units) -> Vec<File> {
    let mut files = Vec::new();
    for unit in units.iter() {
        // A preamble has a copy of the main file's first lines, under the same name.
        for file in unit.main_file.iter().map(|&main| &unit.sources[main]).chain(unit.sources.files().rows()) {
            if file.provenance == Provenance::User {
                // The table of lines is made on first use, which should not fall to the thread that draws.
                file.text.line(1);
            }
            let (name, text) = (file.name.clone(), Arc::clone(&file.text));
            files.push(File { name, text, unit: unit.id, provenance: file.provenance });
        }
    }
    files
}
