//! A command line that is carried out again and again, with nothing written: what `rcc explore` is given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use rcc_emit::Syntax;
use rcc_optimize::Pass;
use rcc_preprocess::Input;
use rcc_view::{Request, Stage};

use super::build::input_files;
use super::language::Language;
use super::options::{Argument, Options};
use super::plan::{Mode, Plan, last_stage_of};
use super::preamble::Preamble;
use super::{linking, report};
use crate::error::{Error, Result};
use crate::pipeline::Compiled;

/// What is compiled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The files that the command line names.
    Given,
    File(PathBuf),
    /// A program that is on no disk.
    Text {
        name: &'static str,
        text: &'static str,
    },
}

/// The flags that can change between builds. They follow the command line's own, and so override them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Switches {
    /// Such as `-O2`.
    pub optimization: String,
    pub disabled_passes: Vec<&'static Pass>,
    pub syntax: Syntax,
}

#[derive(Clone, Debug)]
pub struct Recipe {
    words: Vec<OsString>,
    preamble: Preamble,
    /// As the command line sets them.
    pub switches: Switches,
    pub has_inputs: bool,
    pub last_stage: Stage,
    /// What follows `--`.
    pub program_arguments: Vec<OsString>,
}

pub struct Built {
    pub compiled: Vec<Compiled>,
    pub linked: Option<rcc_link::Outcome>,
    /// The user's files that a change to would change the result.
    pub inputs: Vec<PathBuf>,
    /// What the command line asks for in vain, or the machine lacks.
    pub remarks: Vec<Error>,
}

impl Switches {
    pub fn flags(&self) -> Vec<String> {
        let syntax = if self.syntax == Syntax::Intel { "-masm=intel" } else { "-masm=att" };
        let disabled = self.disabled_passes.iter().map(|pass| format!("-fno-{}", pass.name));
        [self.optimization.clone()].into_iter().chain(disabled).chain([syntax.into()]).collect()
    }
}

impl Recipe {
    /// Refuses what no build could make good, so that it is said before the screen is taken over.
    pub fn read(mut words: Vec<OsString>) -> Result<Recipe> {
        let mut options = Options::read(words.iter().cloned())?;
        if options.output.is_some() || options.own.asks_for_views() {
            return Err(Error::new("`rcc explore` writes nothing, so it takes neither `-o` nor `--dump-` flags"));
        }
        if options.linker.program.is_some() {
            return Err(Error::new("`rcc explore` shows rcc's own linker").help("leave out `-fuse-ld=`"));
        }
        for argument in &options.arguments {
            if let Argument::Source(path, _) | Argument::LinkerFile(path) = argument {
                check_input(path)?;
            }
        }
        let program_arguments = options.program_arguments.take();
        words.truncate(words.len() - program_arguments.as_ref().map_or(0, |arguments| arguments.len() + 1));
        let optimization = words.iter().filter_map(|word| word.to_str()).rfind(|word| word.starts_with("-O"));
        let recipe = Recipe {
            switches: Switches {
                optimization: optimization.unwrap_or("-O0").into(),
                disabled_passes: options.optimization.disabled.clone(),
                syntax: options.compile.backend.syntax,
            },
            has_inputs: options.arguments.iter().any(is_file),
            last_stage: last_stage_of(options.product),
            program_arguments: program_arguments.unwrap_or_default(),
            words,
            preamble: Preamble::default(),
        };
        if recipe.has_inputs {
            Plan::new(options, Mode::Build)?;
        }
        Ok(recipe)
    }

    pub fn build(&self, subject: &Subject, switches: &Switches, request: Request) -> Result<Built> {
        let mut plan = self.plan(subject, switches)?;
        plan.options.request = request;
        let mut compiled = self.preamble.compile(plan.sources.clone(), plan.goal, &plan.options)?;
        let linked = linking::link(&mut plan, &mut compiled)?.map(|linked| linked.outcome);

        let units = Compiled::units(&compiled);
        let lack = report::check_packages(&plan, &units, linked.as_ref().map_or(&[], |it| &it.messages)).err();
        let inputs = watched_files(&plan, &compiled);
        Ok(Built { compiled, linked, inputs, remarks: plan.warnings.into_iter().chain(lack).collect() })
    }

    fn plan(&self, subject: &Subject, switches: &Switches) -> Result<Plan> {
        let mut options =
            Options::read(self.words.iter().cloned().chain(switches.flags().into_iter().map(OsString::from)))?;
        options.optimization.disabled.clone_from(&switches.disabled_passes);
        let only_file = match subject {
            Subject::Given => None,
            Subject::File(path) => Some(path.clone()),
            Subject::Text { name, .. } => Some(name.into()),
        };
        if let Some(path) = only_file {
            options.arguments.retain(|argument| !is_file(argument));
            let language = Language::of_file(&path).filter(|language| language.is_cxx()).unwrap_or(Language::C);
            options.arguments.insert(0, Argument::Source(path, language));
        }
        let mut plan = Plan::new(options, Mode::Build)?;
        if let &Subject::Text { name, text } = subject {
            plan.sources[0].input = Input::Bytes { name: name.into(), bytes: text.into() };
        }
        Ok(plan)
    }
}

fn watched_files(plan: &Plan, compiled: &[Compiled]) -> Vec<PathBuf> {
    let mut files = input_files(compiled, plan.link.as_ref());
    // A file that could not be read is an input too.
    files.extend(plan.sources.iter().filter_map(|source| match &source.input {
        Input::Path(path) => Some(path.clone()),
        Input::Bytes { .. } => None,
    }));
    if compiled.iter().any(|it| it.unit.diagnostics.has_stopped()) {
        // The cure may be a header that does not exist yet, and making one changes its folder.
        let folders: Vec<_> = files.iter().filter_map(|file| Some(Path::new(".").join(file.parent()?))).collect();
        files.extend(folders);
    }
    files
}

fn is_file(argument: &Argument) -> bool {
    matches!(argument, Argument::Source(..) | Argument::LinkerFile(_))
}

fn check_input(path: &Path) -> Result<()> {
    if path != Path::new("-") && path.metadata().map_err(|error| Error::io("read", path, error))?.is_file() {
        return Ok(());
    }
    Err(Error::new(format!("`rcc explore` reads its input again and again, and `{}` is no file", path.display())))
}
