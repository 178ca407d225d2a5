//! The whole explorer except its terminal, so tests and benchmarks can drive it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use ratatui::Frame;
use ratatui::crossterm::event::Event;

use super::compiler::Compiler;
use super::editor;
use super::program::{News, Program};
use crate::driver::{Launcher, Recipe, Subject};
use crate::error::Result;
use crate::explorer::draw::{self, Theme};
use crate::explorer::examples::EXAMPLES;
use crate::explorer::state::{Effect, Explorer};
use crate::watch::Watch;

/// How long to wait for a key while something else is expected, and while nothing is.
const SHORT_PAUSE: Duration = Duration::from_millis(2);
const LONG_PAUSE: Duration = Duration::from_millis(10);

pub struct Workbench {
    explorer: Explorer,
    compiler: Compiler,
    watch: Watch,
    program: Option<Program>,
    program_arguments: Vec<OsString>,
}

/// What takes the terminal itself.
#[derive(Debug, PartialEq, Eq)]
pub enum Errand {
    Quit,
    Suspend,
    Edit { path: PathBuf, line: usize },
}

impl Workbench {
    /// Starts to compile what a command line names or, if it names nothing, the first example.
    pub fn open(words: Vec<OsString>) -> Result<Workbench> {
        let recipe = Recipe::read(words)?;
        let subject = if recipe.has_inputs { Subject::Given } else { EXAMPLES[0].subject() };
        Workbench::start(recipe, subject)
    }

    /// Starts to compile a program that is held in memory.
    pub fn open_text(flags: Vec<OsString>, name: &'static str, text: &'static str) -> Result<Workbench> {
        Workbench::start(Recipe::read(flags)?, Subject::Text { name, text })
    }

    fn start(recipe: Recipe, subject: Subject) -> Result<Workbench> {
        let mut workbench = Workbench {
            explorer: Explorer::new(&recipe, subject),
            program_arguments: recipe.program_arguments.clone(),
            watch: Watch::new(),
            compiler: Compiler::start(recipe)?,
            program: None,
        };
        workbench.keep_up();
        Ok(workbench)
    }

    pub fn draw(&mut self, frame: &mut Frame, theme: Theme) {
        self.explorer.resize(frame.area());
        draw::draw(&self.explorer, theme, frame.buffer_mut());
    }

    pub fn handle(&mut self, event: &Event) -> Option<Errand> {
        let errand = self.explorer.handle(event).and_then(|effect| self.carry_out(effect));
        self.keep_up();
        errand
    }

    fn carry_out(&mut self, effect: Effect) -> Option<Errand> {
        match effect {
            Effect::Quit => return Some(Errand::Quit),
            Effect::Suspend => return Some(Errand::Suspend),
            Effect::Edit { path, line } => return Some(Errand::Edit { path, line }),
            Effect::EditCopy { name, text, line } => {
                self.report(editor::save_copy(name, text))?;
                // The text is the same, so the place in it is kept.
                self.explorer.subject = Subject::File(name.into());
                self.explorer.notice = Some(format!("This is now your own copy, `{name}` in the current folder."));
                return Some(Errand::Edit { path: name.into(), line });
            }
            Effect::Run => self.run_program(),
            Effect::Feed(text) => self.program.as_mut()?.feed(&text),
        }
        None
    }

    fn run_program(&mut self) {
        let Some(build) = &self.explorer.build else { return };
        let (executable, name) = (build.executable.as_deref().unwrap_or_default(), build.units.first());
        let launcher = Launcher::new(executable, name.map(String::as_str), &self.program_arguments);
        match launcher.and_then(|mut launcher| Program::start(&mut launcher.command)) {
            Ok(program) => self.program = Some(program),
            Err(error) => self.explorer.program_ended(format!("could not start: {error}")),
        }
    }

    /// Puts a failure on the screen.
    pub(super) fn report(&mut self, result: Result<()>) -> Option<()> {
        result.map_err(|error| self.explorer.notice = Some(error.message)).ok()
    }

    /// Makes the compiler and the program agree with the state.
    fn keep_up(&mut self) {
        if self.is_compiling() {
            self.compiler.ask_for(self.explorer.order());
        }
        self.program.take_if(|_| !self.explorer.awaits_program());
    }

    pub fn is_compiling(&self) -> bool {
        !self.explorer.is_up_to_date()
    }

    /// How long to wait for a key before looking around again.
    pub fn pause(&self) -> Duration {
        if self.is_compiling() || self.program.is_some() { SHORT_PAUSE } else { LONG_PAUSE }
    }

    /// Takes in saved files, finished builds and the program's output. Returns whether the screen needs drawing.
    pub fn look_around(&mut self) -> bool {
        if self.watch.has_news() {
            self.explorer.files_changed();
        }
        let mut has_changed = self.await_build(Duration::ZERO);
        if let Some(News { output, ending }) = self.program.as_mut().map(Program::news) {
            has_changed |= !output.is_empty() || ending.is_some();
            self.explorer.program_wrote(&output);
            if let Some(how) = ending {
                self.explorer.program_ended(how);
            }
        }
        self.keep_up();
        has_changed
    }

    /// Returns whether one came.
    pub fn await_build(&mut self, patience: Duration) -> bool {
        let patience = if self.explorer.is_up_to_date() { Duration::ZERO } else { patience };
        let Some(build) = self.compiler.finished(patience) else { return false };
        self.watch.follow(&build.inputs);
        self.explorer.accept(build);
        true
    }
}
