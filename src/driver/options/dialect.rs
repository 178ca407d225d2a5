//! The flags that say which language a file is in, how it is encoded, and what may be assumed of the library.

use std::ffi::OsStr;

use rcc_dialect::Library;
use rcc_preprocess::{Charset, Environment};

use super::{Options, text};
use crate::driver::language::Language;
use crate::error::{Error, Result};

pub fn language(options: &mut Options, name: &OsStr) -> Result<()> {
    options.language = Language::named(text(name)?)?;
    Ok(())
}

pub fn freestanding(options: &mut Options) {
    (options.compile.preprocess.environment, options.compile.dialect.library) =
        (Environment::Freestanding, Library::Unknown);
}

/// To assume nothing about any function is also right for the one that is named.
pub fn no_builtin(options: &mut Options, _: &OsStr) -> Result<()> {
    options.compile.dialect.library = Library::Unknown;
    Ok(())
}

fn charset(name: &OsStr) -> Result<Charset> {
    let name = text(name)?;
    Charset::from_label(name).ok_or_else(|| Error::unsupported(format_args!("the encoding `{name}`")))
}

pub fn input_charset(options: &mut Options, name: &OsStr) -> Result<()> {
    options.compile.preprocess.charset = charset(name)?;
    Ok(())
}

pub fn execution_charset(options: &mut Options, name: &OsStr) -> Result<()> {
    let charset = charset(name)?;
    if !charset.suits_execution() {
        return Err(Error::unsupported(format_args!("{} as the execution character set", charset.name())));
    }
    options.compile.dialect.execution_charset = charset;
    Ok(())
}
