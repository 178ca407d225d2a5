//! The flags that steer the preprocessor: its macros, its modules, its output and the paths that it shows.

use std::ffi::OsStr;

use rcc_preprocess::{MacroOption, Output, Strictness};

use super::{Options, push, text};
use crate::error::{Error, Result};

pub fn macro_option(options: &mut Options, option: fn(String) -> MacroOption, value: &OsStr) -> Result<()> {
    push(&mut options.compile.preprocess.macros, option(text(value)?.into()))
}

pub fn check_uses(options: &mut Options, wanted: Strictness) {
    let strictness = &mut options.compile.preprocess.modules.strictness;
    *strictness = wanted.max(*strictness);
}

pub fn plain_output(options: &mut Options) {
    if options.preprocessed == Output::WithLinemarkers {
        options.preprocessed = Output::Plain;
    }
}

pub fn prefix_pair(pair: &OsStr) -> Result<(String, String)> {
    let (old, new) = text(pair)?.rsplit_once('=').ok_or_else(|| Error::new("a prefix map is written `OLD=NEW`"))?;
    Ok((old.into(), new.into()))
}

pub fn path_prefix(options: &mut Options, pair: &OsStr) -> Result<()> {
    options.debugger.path_prefixes.push(prefix_pair(pair)?);
    push(&mut options.compile.preprocess.path_prefixes, prefix_pair(pair)?)
}
