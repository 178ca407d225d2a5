//! The options that `-Wl,` passes on, in GNU ld's spellings.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use rcc_link::{Binding, Exports, Strip, Switch as LinkSwitch};

use super::table::Effect::{Joined, Separate, Switch, Value};
use super::table::{Flag, Table};
use super::{Argument, Options, push, text};
use crate::error::{Error, Result};

static TABLE: Table = Table {
    noun: "linker option",
    flags: FLAGS,
    ignored: "-O* -pie -eh-frame-hdr -hash-style=* -enable-new-dtags -no-undefined -sort-common* -gc-sections
              -no-gc-sections -build-id=none -rpath-link=* -no-export-dynamic -warn-common -no-copy-dt-needed-entries",
    lacking: "-shared -static -no-pie -r -e -entry* -T* -script* -Map* -M -print-* -wrap* -defsym* -soname* -h
              -version-script* -dynamic-list* -dynamic-linker* -Bsymbolic* -build-id* -exclude-libs* -icf=* -trace*
              -allow-* -unresolved-symbols=* -disable-new-dtags -fatal-warnings -v -version -verbose",
};

#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    Flag("-l", "", Value("NAME", library)),
    Flag("-L", "", Value("DIR", |o, v| push(&mut o.link.library_folders, v))),
    Flag("-rpath", "", Separate("DIR", |o, v| push(&mut o.link.run_path, v))),
    Flag("-rpath=", "", Joined("DIR", |o, v| push(&mut o.link.run_path, v))),
    Flag("-rpath-link", "", Separate("DIR", |_, _| Ok(()))),
    Flag("-u", "", Separate("SYMBOL", wanted)),
    Flag("-undefined=", "", Joined("SYMBOL", wanted)),
    Flag("-z", "", Value("KEYWORD", keyword)),
    Flag("-E", "", Switch(|o| o.link.exports = Exports::All)),
    Flag("-export-dynamic", "", Switch(|o| o.link.exports = Exports::All)),
    Flag("-s", "", Switch(|o| o.link.strip = Strip::All)),
    Flag("-strip-all", "", Switch(|o| o.link.strip = Strip::All)),
    Flag("-S", "", Switch(|o| o.link.strip = Strip::DebugInfo)),
    Flag("-strip-debug", "", Switch(|o| o.link.strip = Strip::DebugInfo)),
    Flag("-as-needed", "", Switch(|o| switch(o, LinkSwitch::AsNeeded))),
    Flag("-no-as-needed", "", Switch(|o| switch(o, LinkSwitch::NoAsNeeded))),
    Flag("-whole-archive", "", Switch(|o| switch(o, LinkSwitch::WholeArchive))),
    Flag("-no-whole-archive", "", Switch(|o| switch(o, LinkSwitch::NoWholeArchive))),
    Flag("-Bstatic", "", Switch(|o| switch(o, LinkSwitch::ArchivesOnly))),
    Flag("-Bdynamic", "", Switch(|o| switch(o, LinkSwitch::PreferShared))),
    Flag("-start-group", "", Switch(|o| switch(o, LinkSwitch::StartGroup))),
    Flag("-(", "", Switch(|o| switch(o, LinkSwitch::StartGroup))),
    Flag("-end-group", "", Switch(|o| switch(o, LinkSwitch::EndGroup))),
    Flag("-)", "", Switch(|o| switch(o, LinkSwitch::EndGroup))),
    Flag("-push-state", "", Switch(|o| switch(o, LinkSwitch::PushState))),
    Flag("-pop-state", "", Switch(|o| switch(o, LinkSwitch::PopState))),
];

/// Takes one word. An option and its value may come in separate `-Wl,` flags.
pub fn word(options: &mut Options, typed: &OsStr) -> Result<()> {
    if let Some(flag) = options.linker_awaits.take() {
        return (flag.set)(options, typed);
    }
    // ld takes its long options with one dash or two.
    let word = match typed.as_bytes() {
        [b'-', b'-', ..] => OsStr::from_bytes(&typed.as_bytes()[1..]),
        [b'-', ..] => typed,
        _ => return push(&mut options.arguments, Argument::LinkerFile(typed.into())),
    };
    options.linker_awaits = TABLE.apply(word, typed, options)?;
    Ok(())
}

pub fn library(options: &mut Options, name: &OsStr) -> Result<()> {
    push(&mut options.arguments, Argument::Library(name.into()))
}

pub fn wanted(options: &mut Options, symbol: &OsStr) -> Result<()> {
    push(&mut options.link.wanted, text(symbol)?)
}

pub fn keyword(options: &mut Options, keyword: &OsStr) -> Result<()> {
    match text(keyword)? {
        "now" => options.link.binding = Binding::Now,
        "lazy" => options.link.binding = Binding::Lazy,
        // Every executable is made this way.
        "relro" | "noexecstack" | "defs" | "text" => {}
        keyword => return Err(Error::unsupported(format_args!("the linker option `-z {keyword}`"))),
    }
    Ok(())
}

fn switch(options: &mut Options, switch: LinkSwitch) {
    options.arguments.push(Argument::Switch(switch));
}
