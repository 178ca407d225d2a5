//! What the command line says. Nothing here looks at the machine.

mod compiler;
mod linker;
mod optimizer;
mod own;
mod standard;
mod table;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use rcc_dialect::InlineRules;
use rcc_preprocess::{Output, SearchFolders};

pub use own::{Format, OwnFlags, help};
use table::Awaiting;

use super::language::Language;
use crate::error::{Error, Result};
use crate::pipeline;
use crate::system::System;

/// What the user wants made. Where several flags say, the earliest stop wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Product {
    /// `-E`
    Preprocessed,
    /// `-fsyntax-only`
    Nothing,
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
}

pub struct Options {
    pub arguments: Vec<Argument>,
    pub product: Product,
    pub output: Option<PathBuf>,
    /// What `-E` writes.
    pub preprocessed: Output,
    pub compile: pipeline::Options,
    pub link: rcc_link::Options,
    pub own: OwnFlags,
    pub optimization: optimizer::Optimization,
    /// If no flag says, the standard decides.
    pub inline_rules: Option<InlineRules>,
    pub system: System,
    pub hides_cxx_headers: bool,
    pub uses_threads: bool,
    pub wants_debug_information: bool,
    /// What follows `--`.
    pub program_arguments: Option<Vec<OsString>>,
    /// From the last `-x`.
    language: Option<Language>,
    linker_awaits: Option<Awaiting>,
}

impl Options {
    pub fn read(mut words: impl Iterator<Item = OsString>) -> Result<Options> {
        let mut options = Options::new();
        let mut own = Vec::new();
        while let Some(word) = words.next() {
            match word.as_bytes() {
                b"--" => options.program_arguments = Some(words.by_ref().collect()),
                [b'-', b'-', ..] if !compiler::TABLE.knows(&word) => {
                    let value = OwnFlags::awaits_value(&word).then(|| words.next()).flatten();
                    own.extend([word].into_iter().chain(value));
                }
                [b'-', _, ..] => {
                    if let Some(flag) = compiler::TABLE.apply(&word, &word, &mut options)? {
                        (flag.set)(&mut options, &words.next().ok_or_else(|| flag.unmet())?)?;
                    }
                }
                [b'@', ..] => return Err(Error::unsupported(format_args!("the response file `{}`", word.display()))),
                _ => options.add_file(word.into()),
            }
        }
        options.own = OwnFlags::read(own)?;
        match options.linker_awaits {
            Some(flag) => Err(flag.unmet()),
            None => Ok(options),
        }
    }

    fn new() -> Options {
        Options {
            arguments: Vec::new(),
            product: Product::Executable,
            output: None,
            preprocessed: Output::WithLinemarkers,
            compile: pipeline::Options::default(),
            link: rcc_link::Options::default(),
            own: OwnFlags::default(),
            optimization: Default::default(),
            inline_rules: None,
            system: System::default(),
            hides_cxx_headers: false,
            uses_threads: false,
            wants_debug_information: false,
            program_arguments: None,
            language: None,
            linker_awaits: None,
        }
    }

    fn add_file(&mut self, path: PathBuf) {
        let standard_input = (path.as_os_str() == "-").then_some(Language::C);
        self.arguments.push(match self.language.or(standard_input).or_else(|| Language::of_file(&path)) {
            Some(language) => Argument::Source(path, language),
            None => Argument::LinkerFile(path),
        });
    }

    fn stop_at(&mut self, product: Product) {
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
