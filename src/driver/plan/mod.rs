//! Decides what to compile, how far, and where each result goes.

mod checks;
mod files;
mod link;
mod settings;

use std::path::Path;

use rcc_view::Stage;

pub use link::{Fate, Link};

use super::dependencies::Rules;
use super::dump::Dump;
use super::kept::Kept;
use super::options::{Argument, Aside, Options, Product};
use super::output::{Content, Destination};
use super::unused;
use crate::error::{Error, Result};
use crate::pipeline::{self, Goal, Source};
use crate::system::System;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Build,
    /// `rcc run`
    Run,
}

pub struct Plan {
    pub sources: Vec<Source>,
    pub goal: Goal,
    pub options: pipeline::Options,
    /// One for each source, or none if no unit's own result is written.
    pub outputs: Vec<(Destination, Content)>,
    pub system: System,
    pub link: Option<Link>,
    pub dump: Option<Dump>,
    pub rules: Option<Rules>,
    pub kept: Kept,
    pub aside: Aside,
    /// What the command line asks for in vain.
    pub warnings: Vec<Error>,
}

impl Plan {
    pub fn new(mut options: Options, mode: Mode) -> Result<Plan> {
        checks::check_arguments(&options, mode)?;
        options.system.check()?;
        // Headers alone leave nothing to link, so they need no `-c`.
        let is_header = |argument: &Argument| matches!(argument, Argument::Source(_, language) if language.is_header());
        if mode == Mode::Build && options.arguments.iter().all(is_header) {
            options.product = options.product.min(Product::Objects);
        }
        let dump = Dump::new(&options.own, last_stage_of(options.product))?;
        if let (Some(dump), Some(output)) = (&dump, &options.output) {
            dump.check_output(output)?;
        }
        let only_dumps = dump.as_ref().filter(|_| options.output.is_none() && mode == Mode::Build);
        let last_stage = only_dumps.map_or(last_stage_of(options.product), Dump::last_stage);
        checks::check_linker_files(&options, mode, dump.as_ref())?;
        let goal = match options.product {
            _ if last_stage == Stage::Link => Goal::Object,
            _ if only_dumps.is_some() => Goal::Through(last_stage),
            Product::Preprocessed if options.aside.dependencies.is_result => Goal::Through(last_stage),
            Product::Preprocessed => Goal::Preprocessed(options.preprocessed),
            Product::Nothing => Goal::Through(last_stage),
            Product::Ir => Goal::Ir,
            Product::Assembly => Goal::Assembly,
            Product::Objects | Product::Executable => Goal::Object,
        };
        let outputs = if only_dumps.is_some() || options.aside.dependencies.is_result {
            Vec::new()
        } else {
            files::unit_outputs(&options)?
        };
        let executable = match mode {
            Mode::Run => Fate::Run(options.program_arguments.take().unwrap_or_default()),
            Mode::Build if only_dumps.is_some() => Fate::Dropped,
            Mode::Build => Fate::Written(Destination::named(options.output.as_deref().unwrap_or("a.out".as_ref()))),
        };
        Ok(Plan {
            sources: files::sources_of(&options, goal)?,
            goal,
            outputs,
            rules: Rules::new(&options, options.source_files().map(|(path, _)| path))?,
            kept: Kept::new(&options, options.source_files().map(|(path, _)| path))?,
            aside: options.aside.clone(),
            warnings: [
                options.optimization.remarks.clone(),
                options.unknown_warnings()?,
                unused::warnings(&options, last_stage),
            ]
            .concat(),
            options: settings::compile_options(&options, dump.as_ref())?,
            system: options.system.clone(),
            link: (last_stage == Stage::Link).then(|| Link::new(options, executable)).transpose()?,
            dump,
        })
    }

    /// The units' results and then the program, as far as they go to files.
    pub fn output_files(&self) -> impl Iterator<Item = &Path> {
        let program =
            self.link.iter().filter_map(|it| if let Fate::Written(to) = &it.executable { Some(to) } else { None });
        let destinations = self.outputs.iter().map(|(destination, _)| destination).chain(program);
        destinations.filter_map(|it| if let Destination::File(path) = it { Some(path.as_path()) } else { None })
    }

    /// That of the last file that it writes.
    pub fn output_name(&self) -> String {
        self.output_files().last().map_or("-".into(), |path| path.display().to_string())
    }
}

pub fn last_stage_of(product: Product) -> Stage {
    match product {
        Product::Preprocessed => Stage::Preprocess,
        Product::Nothing => Stage::Instantiate,
        Product::Ir | Product::Assembly | Product::Objects => Stage::Backend,
        Product::Executable => Stage::Link,
    }
}
