//! The flags that say what kind of code to make: for which target and address, how guarded, and how spelt.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rcc_emit::Syntax;
use rcc_ir::CodeModel;
use rcc_preprocess::PicLevel;
use rcc_tree::Visibility;

use super::{Options, push, text};
use crate::driver::query::TARGET;
use crate::error::{Error, Result};

/// A triple may name a vendor between the processor and the system.
pub fn target(_: &mut Options, triple: &OsStr) -> Result<()> {
    match text(triple)? {
        triple if triple.starts_with("x86_64-") && triple.ends_with("-linux-gnu") => Ok(()),
        triple => {
            Err(Error::unsupported(format_args!("the target `{triple}`")).help(format!("rcc's only one is {TARGET}")))
        }
    }
}

pub fn for_library(options: &mut Options) {
    (options.compile.preprocess.pic, options.compile.lower.code_model) = (PicLevel::Library, CodeModel::Shared);
}

pub fn for_executable(options: &mut Options) {
    (options.compile.preprocess.pic, options.compile.lower.code_model) = (PicLevel::Executable, CodeModel::Executable);
}

/// The code is that of `-fPIE`, which runs at any address. Only the macros differ.
pub fn for_fixed_address(options: &mut Options) {
    (options.compile.preprocess.pic, options.compile.lower.code_model) = (PicLevel::None, CodeModel::Executable);
}

pub fn visibility(options: &mut Options, name: &OsStr) -> Result<()> {
    let name = text(name)?;
    let unknown = || Error::new(format!("`{name}` is no visibility")).help("write `default`, `hidden` or `protected`");
    options.compile.lower.visibility = Visibility::named(name).ok_or_else(unknown)?;
    Ok(())
}

pub fn control_flow_protection(options: &mut Options, kind: &OsStr) -> Result<()> {
    let hardening = &mut options.compile.backend.codegen.hardening;
    (hardening.tracks_branches, hardening.allows_shadow_stack) = match text(kind)? {
        "" | "=full" => (true, true),
        "=branch" => (true, false),
        "=return" => (false, true),
        "=none" => (false, false),
        other => return Err(Error::unsupported(format_args!("the flag `-fcf-protection{other}`"))),
    };
    Ok(())
}

pub fn syntax(options: &mut Options, name: &OsStr) -> Result<()> {
    options.compile.backend.syntax = match text(name)? {
        "att" => Syntax::Att,
        "intel" => Syntax::Intel,
        name => return Err(Error::new(format!("`{name}` is no assembly syntax")).help("write `att` or `intel`")),
    };
    Ok(())
}

pub fn assembler_word(options: &mut Options, word: &OsStr) -> Result<()> {
    match word.as_bytes() {
        b"--noexecstack" | b"--64" | b"-g" | b"--gdwarf-2" | b"--gdwarf-5" | b"--compress-debug-sections" => Ok(()),
        [b'-', b'I', folder @ ..] if !folder.is_empty() => {
            push(&mut options.compile.assembler_folders, OsStr::from_bytes(folder))
        }
        _ => Err(Error::unsupported(format_args!("the assembler option `-Wa,{}`", word.display()))),
    }
}
