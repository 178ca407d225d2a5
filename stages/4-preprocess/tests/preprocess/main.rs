//! Phase 4, from text in to text out.

mod conditionals;
mod cxx;
mod embed;
mod includes;
mod limits;
mod macros;
mod output;
mod pragmas;
mod predefined;
mod state;
mod views;

use std::sync::Arc;

use rcc_diagnostics::{Pedantry, Policy};
use rcc_dialect::{Dialect, Flavour, Standard};
use rcc_preprocess::{Input, Options, Output, Preprocessor};
use rcc_source::UnitId;
use rcc_unit::Unit;
use rcc_view::Request;
use tempfile::TempDir;

/// A folder of files, and how to preprocess the `a.c` in it.
struct Setup {
    folder: TempDir,
    options: Options,
    dialect: Dialect,
    policy: Policy,
    request: Request,
}

impl Setup {
    fn new() -> Setup {
        let folder = TempDir::new().unwrap();
        Setup {
            folder,
            options: Options::default(),
            dialect: Dialect::default(),
            policy: Policy::default(),
            request: Request::default(),
        }
    }

    /// As with `-std=cNN -pedantic-errors`.
    fn strict(standard: Standard) -> Setup {
        let dialect = Dialect { standard, flavour: Flavour::Iso, ..Dialect::default() };
        Setup { dialect, policy: Policy { pedantry: Pedantry::Reject, ..Policy::default() }, ..Setup::new() }
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Setup {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    fn input(&self, source: &str) -> Input {
        Input::Bytes { name: self.path("a.c").display().to_string(), bytes: source.into() }
    }

    fn start(&self, source: &str) -> (Preprocessor, Unit) {
        let mut unit = Unit::new(UnitId::at(0), self.dialect, self.policy.clone());
        (Preprocessor::new(self.input(source), &self.options, Arc::default(), &self.request, &mut unit), unit)
    }

    /// `text` without the name of the folder, which is another on each run.
    fn local(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.folder.path().display()), "")
    }

    fn print(&self, source: &str, output: Output) -> (String, Unit) {
        let ((mut preprocessor, mut unit), mut text) = (self.start(source), Vec::new());
        preprocessor.print(output, &mut text, &mut unit).unwrap();
        (self.local(str::from_utf8(&text).unwrap()), unit)
    }

    /// What remains of a faultless `source`, on one line.
    #[track_caller]
    fn expand(&self, source: &str) -> String {
        let (text, unit) = self.print(source, Output::Plain);
        assert_eq!(unit.diagnostics.shown(), []);
        text.lines().map(str::trim).collect::<Vec<_>>().join(" ")
    }

    /// Asserts that `source` gets one diagnostic, which has `words` in its message or its notes.
    #[track_caller]
    fn complains(&self, source: &str, words: &str) {
        let (_, unit) = self.print(source, Output::Plain);
        let said: Vec<_> =
            unit.diagnostics.shown().iter().map(|said| format!("{} {:?}", said.message, said.notes)).collect();
        assert!(matches!(&said[..], [only] if only.contains(words)), "expected {words:?}, got {said:?}");
    }
}

#[track_caller]
fn expand(source: &str) -> String {
    Setup::new().expand(source)
}

#[track_caller]
fn complains(source: &str, words: &str) {
    Setup::new().complains(source, words);
}
