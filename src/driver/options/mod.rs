//! What the command line says. Nothing here looks at the machine, but to read a response file.

mod aside;
mod cl;
mod code;
mod compiler;
mod debugger;
mod dialect;
mod linker;
mod optimizer;
mod own;
mod preprocessor;
mod response;
mod standard;
mod table;
mod warning;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use rcc_dialect::InlineRules;
use rcc_preprocess::{Output, SearchFolders};

pub use aside::{Aside, Dependencies, DiagnosticFormat, Headers, Query, Temporaries, Verbosity};
pub use compiler::SECTIONS;
pub use linker::{LinkerFlags, spelling_of};
pub use own::{Format, Generated, OwnFlags};
pub use standard::names as standard_names;
pub use table::{Effect, Flag, Section};

use super::language::Language;
use crate::error::{Error, Result};
use crate::pipeline;
use crate::system::System;

const TWO_DASHES: [&str; 5] = ["-print-", "-shared", "-static", "-save-temps", "-pedantic"];

/// What the user wants made. Where several flags say, the earliest stop wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    /// `-E`
    Preprocessed,
    /// `-fsyntax-only`
    Nothing,
    /// `--emit-ir`
    Ir,
    /// `-S`
    Assembly,
    /// `-c`
    Objects,
    Executable,
}

/// One of the words whose order matters.
#[derive(Clone, Debug)]
pub enum Argument {
    Source(PathBuf, Language),
    LinkerFile(PathBuf),
    Library(OsString),
    Switch(rcc_link::Switch),
    /// From `-Wl,`, for as long as it is not known which linker will read it.
    LinkerWord(OsString),
}

pub struct Options {
    pub arguments: Vec<Argument>,
    pub product: Product,
    pub output: Option<PathBuf>,
    /// What `-E` writes.
    pub preprocessed: Output,
    pub compile: pipeline::Options,
    pub link: rcc_link::Options,
    pub linker: LinkerFlags,
    pub aside: Aside,
    pub own: OwnFlags,
    pub optimization: optimizer::Optimization,
    /// If no flag says, the standard decides.
    pub inline_rules: Option<InlineRules>,
    pub system: System,
    pub hides_cxx_headers: bool,
    /// `-fpreprocessed`
    pub is_preprocessed: bool,
    pub uses_threads: bool,
    pub object_suffix: &'static str,
    pub debugger: debugger::Debugger,
    /// What follows `--`.
    pub program_arguments: Option<Vec<OsString>>,
    /// From the last `-x`.
    language: Option<Language>,
    /// From `-Wp,`, which is read after the rest.
    preprocessor_words: Vec<OsString>,
}

impl Options {
    pub fn read(words: impl Iterator<Item = OsString>) -> Result<Options> {
        let words = response::expanded(words)?;
        if !words.iter().take_while(|&word| word != "--").any(|word| word == cl::MODE) {
            return Options::read_as_gcc(words);
        }
        let (words, precompiling) = cl::translate(words)?;
        let mut options = Options::read_as_gcc(words)?;
        precompiling.apply(&mut options).map(|()| options)
    }

    fn read_as_gcc(words: Vec<OsString>) -> Result<Options> {
        let mut words = words.into_iter();
        let mut options = Options::new();
        let mut own = Vec::new();
        while let Some(word) = words.next() {
            match word.as_bytes() {
                b"--" => options.program_arguments = Some(words.by_ref().collect()),
                b"-h" => own.push("--help".into()),
                // GCC takes these with one dash or two.
                [b'-', flag @ ..] if TWO_DASHES.iter().any(|start| flag.starts_with(start.as_bytes())) => {
                    compiler::TABLE.obey(OsStr::from_bytes(flag), &word, &mut words, &mut options)?;
                }
                [b'-', b'-', ..] if !compiler::TABLE.knows(&word) => {
                    let value = OwnFlags::awaits_value(&word).then(|| words.next()).flatten();
                    own.extend([word].into_iter().chain(value));
                }
                [b'-', _, ..] => compiler::TABLE.obey(&word, &word, &mut words, &mut options)?,
                _ => options.add_file(word.into()),
            }
        }
        options.own = OwnFlags::read(own)?;
        aside::read_preprocessor_words(&mut options)?;
        linker::read_words(&mut options)?;
        Ok(options)
    }

    pub fn source_files(&self) -> impl Iterator<Item = (&Path, Language)> {
        self.arguments.iter().filter_map(|argument| match argument {
            Argument::Source(path, language) => Some((path.as_path(), *language)),
            _ => None,
        })
    }

    /// For each `-W` flag that names no warning of rcc's or GCC's.
    pub fn unknown_warnings(&self) -> Result<Vec<Error>> {
        warning::unknown(&self.compile.warnings)
    }

    fn new() -> Options {
        Options {
            arguments: Vec::new(),
            product: Product::Executable,
            output: None,
            preprocessed: Output::WithLinemarkers,
            compile: pipeline::Options::default(),
            link: rcc_link::Options::default(),
            linker: LinkerFlags::default(),
            aside: Aside::default(),
            own: OwnFlags::default(),
            optimization: Default::default(),
            inline_rules: None,
            system: System::default(),
            hides_cxx_headers: false,
            is_preprocessed: false,
            uses_threads: false,
            object_suffix: "o",
            debugger: Default::default(),
            program_arguments: None,
            language: None,
            preprocessor_words: Vec::new(),
        }
    }

    pub fn add_file(&mut self, path: PathBuf) {
        let standard_input = (path.as_os_str() == "-").then_some(Language::C);
        self.arguments.push(match self.language.or(standard_input).or_else(|| Language::of_file(&path)) {
            Some(language) => Argument::Source(path, language),
            None => Argument::LinkerFile(path),
        });
    }

    pub fn stop_at(&mut self, product: Product) {
        self.product = self.product.min(product);
    }

    fn folders(&mut self) -> &mut SearchFolders {
        &mut self.compile.preprocess.folders
    }
}

fn push<T>(list: &mut Vec<T>, item: impl Into<T>) -> Result<()> {
    list.push(item.into());
    Ok(())
}

/// Paths may be any bytes, but names are text.
fn text(value: &OsStr) -> Result<&str> {
    value.to_str().ok_or_else(|| Error::new(format!("the argument `{}` is not UTF-8 text", value.display())))
}

fn set<T>(place: &mut Option<T>, value: impl Into<T>) -> Result<()> {
    *place = Some(value.into());
    Ok(())
}

/// The words of a flag such as `-Wl,-z,now`.
fn between_commas(words: &OsStr) -> impl Iterator<Item = OsString> {
    let words = words.as_bytes().split(|&byte| byte == b',').filter(|word| !word.is_empty());
    words.map(|word| OsStr::from_bytes(word).into())
}

fn limit<N: std::str::FromStr>(limit: &mut N, count: &OsStr) -> Result<()> {
    let count = text(count)?;
    *limit = count.parse().map_err(|_| Error::new(format!("a limit must be a number, not `{count}`")))?;
    Ok(())
}

/// An empty path undoes an earlier flag.
fn folder(folder: &mut Option<PathBuf>, path: &OsStr) -> Result<()> {
    *folder = (!path.is_empty()).then(|| path.into());
    Ok(())
}
