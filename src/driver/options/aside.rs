//! The flags that ask for something beside the result, or in its place: rules for Make, kept files, and answers.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::{Options, Product, between_commas, compiler, push, set, text};
use crate::error::{Error, Result};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Aside {
    pub dependencies: Dependencies,
    pub temporaries: Option<Temporaries>,
    /// What follows each `-fdump-`.
    pub gcc_dumps: Vec<String>,
    /// `-Wl,-Map=FILE`
    pub link_map: Option<PathBuf>,
    /// `-Wl,-v`
    pub shows_linker_version: bool,
    pub verbosity: Verbosity,
    pub diagnostic_format: DiagnosticFormat,
    pub costs: crate::driver::costs::Costs,
    /// `/Yc`: the source is also precompiled as far as the boundary, to this file.
    pub prefix: Option<(rcc_preprocess::Boundary, PathBuf)>,
    pub query: Option<Query>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dependencies {
    /// `None` if no rule is asked for.
    pub headers: Option<Headers>,
    /// `-M` and `-MM`: the rule is the command's only result.
    pub is_result: bool,
    pub file: Option<PathBuf>,
    /// `-MT`, which is in Make's syntax already.
    pub written_targets: Vec<OsString>,
    /// `-MQ`
    pub targets: Vec<PathBuf>,
    /// `-MP`
    pub has_rules_for_headers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Headers {
    All,
    Users,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DiagnosticFormat {
    /// With the lines of source that they concern.
    #[default]
    Quoting,
    Lines,
    Json,
}

/// Where `-save-temps` puts its files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temporaries {
    BesideOutput,
    InWorkingFolder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    #[default]
    Quiet,
    /// `-v`
    Verbose,
    /// `-###`
    DryRun,
}

/// A question that a build script asks, to which the answer is all that happens.
#[derive(Clone, Debug, PartialEq)]
pub enum Query {
    Fixed(&'static str),
    LinkerVersion,
    File(PathBuf),
    Program(PathBuf),
    SearchFolders,
    Root,
}

pub fn ask(options: &mut Options, query: Query) -> Result<()> {
    set(&mut options.aside.query, query)
}

pub fn answer(options: &mut Options, text: &'static str) {
    options.aside.query = Some(Query::Fixed(text));
}

pub fn only_rules(options: &mut Options, headers: Headers) {
    options.stop_at(Product::Preprocessed);
    options.compile.warnings.hides_warnings = true;
    (options.aside.dependencies.headers, options.aside.dependencies.is_result) = (Some(headers), true);
}

pub fn temporaries(options: &mut Options, place: &OsStr) -> Result<()> {
    let place = match text(place)? {
        "" | "=obj" => Temporaries::BesideOutput,
        "=cwd" => Temporaries::InWorkingFolder,
        other => return Err(Error::new(format!("unknown flag `-save-temps{other}`")).help("write `=obj` or `=cwd`")),
    };
    set(&mut options.aside.temporaries, place)
}

pub fn preprocessor_words(options: &mut Options, words: &OsStr) -> Result<()> {
    between_commas(words).try_for_each(|word| push(&mut options.preprocessor_words, word))
}

/// The preprocessor's flags are the compiler's, except that its `-MD` and `-MMD` are followed by the file.
pub fn read_preprocessor_words(options: &mut Options) -> Result<()> {
    let mut words = std::mem::take(&mut options.preprocessor_words).into_iter();
    while let Some(word) = words.next() {
        compiler::TABLE.obey(&word, &word, &mut words, options)?;
        if matches!(word.as_bytes(), b"-MD" | b"-MMD") {
            compiler::TABLE.obey("-MF".as_ref(), &word, &mut words, options)?;
        }
    }
    Ok(())
}
