//! The options that `-Wl,` passes on, in GNU ld's spellings.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use rcc_link::{Assignment, Binding, Exports, Loader, OwnSymbols, Product, Strip, Switch as LinkSwitch, Tolerance};

use super::table::Effect::{Assigned, Joined, Separate, Switch, Value};
use super::table::{Flag, Section, Table};
use super::{Argument, Options, Query, between_commas, push, response, set, text};
use crate::error::{Error, Result};
use crate::system::RuntimeParts;

/// What the driver itself must know of the link.
#[derive(Clone, Debug, Default)]
pub struct LinkerFlags {
    /// `-fuse-ld=`: the program that links in rcc's stead.
    pub program: Option<OsString>,
    /// The arguments with the linker's words unread, for that program.
    pub as_typed: Vec<Argument>,
    pub runtime: RuntimeParts,
}

static TABLE: Table = Table {
    noun: "linker option",
    sections: &[Section("Options of GNU ld", FLAGS)],
    ignored: "-O* -eh-frame-hdr -hash-style=* -sort-common* -sort-section=* -warn-common -no-copy-dt-needed-entries -relax
              -no-relax -icf=* -threads* -no-threads -no-undefined-version -undefined-version
              -melf_x86_64 -compress-debug-sections=* -no-warn-* -warn-* -x -X -discard-* -no-keep-memory -color-diagnostics*",
    lacking: "-r -relocatable -T* -script* -print-* -trace* -t -y* -verbose -init* -fini* -oformat* -section-start*
              -retain-symbols-file* -copy-dt-needed-entries -warn-unresolved-symbols -emit-relocs -N -n -b -format* -cref
              -export-dynamic-symbol* -default-symver -dependency-file* -out-implib* -build-id=* -package-metadata*",
};

#[rustfmt::skip]
const FLAGS: &[Flag] = &[
    Flag("-l", "", Value("NAME", library)),
    Flag("-L", "", Value("DIR", |o, v| push(&mut o.link.library_folders, v))),
    Flag("-rpath", "", Assigned("DIR", |o, v| push(&mut o.link.run_path, v))),
    Flag("-R", "", Value("DIR", |o, v| push(&mut o.link.run_path, v))),
    Flag("-rpath-link", "", Assigned("DIR", |_, _| Ok(()))),
    Flag("-enable-new-dtags", "", Switch(|o| o.link.has_inherited_run_path = false)),
    Flag("-disable-new-dtags", "", Switch(|o| o.link.has_inherited_run_path = true)),
    Flag("-u", "", Separate("SYMBOL", wanted)),
    Flag("-undefined", "", Assigned("SYMBOL", wanted)),
    Flag("-e", "", Separate("SYMBOL", entry)),
    Flag("-entry", "", Assigned("SYMBOL", entry)),
    Flag("-wrap", "", Assigned("SYMBOL", |o, v| push(&mut o.link.wrapped, text(v)?))),
    Flag("-defsym", "", Assigned("SYMBOL=VALUE", assignment)),
    Flag("-fatal-warnings", "", Switch(|o| o.link.warnings.warnings_are_errors = true)),
    Flag("-no-fatal-warnings", "", Switch(|o| o.link.warnings.warnings_are_errors = false)),
    Flag("-z", "", Value("KEYWORD", keyword)),

    Flag("-shared", "", Switch(|o| o.link.product = Product::Library)),
    Flag("-pie", "", Switch(|o| place(o, Product::Movable))),
    Flag("-no-pie", "", Switch(|o| place(o, Product::Fixed))),
    Flag("-dynamic-linker", "", Assigned("FILE", loader)),
    Flag("-soname", "", Assigned("NAME", |o, v| set(&mut o.link.soname, v))),
    Flag("-h", "", Separate("NAME", |o, v| set(&mut o.link.soname, v))),
    Flag("-Bsymbolic", "", Switch(|o| o.link.own_symbols = OwnSymbols::Bound)),
    Flag("-Bsymbolic-functions", "", Switch(|o| o.link.own_symbols = OwnSymbols::FunctionsBound)),
    Flag("-E", "", Switch(|o| o.link.exports = Exports::All)),
    Flag("-export-dynamic", "", Switch(|o| o.link.exports = Exports::All)),
    Flag("-no-export-dynamic", "", Switch(|o| o.link.exports = Exports::Needed)),
    Flag("-version-script", "", Assigned("FILE", |o, v| push(&mut o.link.version_scripts, v))),
    Flag("-dynamic-list", "", Assigned("FILE", |o, v| push(&mut o.link.dynamic_lists, v))),
    Flag("-exclude-libs", "", Assigned("NAMES", |o, v| text(v)?.split([',', ':']).try_for_each(|name| push(&mut o.link.hidden_archives, name)))),
    Flag("-no-undefined", "", Switch(|o| o.link.undefined = Some(Tolerance::Refused))),
    Flag("-allow-shlib-undefined", "", Switch(|o| o.link.undefined_in_libraries = Some(Tolerance::Allowed))),
    Flag("-no-allow-shlib-undefined", "", Switch(|o| o.link.undefined_in_libraries = Some(Tolerance::Refused))),
    Flag("-unresolved-symbols=", "", Joined("METHOD", unresolved)),
    Flag("-allow-multiple-definition", "", Switch(|o| o.link.allows_duplicates = true)),

    Flag("-gc-sections", "", Switch(|o| o.link.drops_unused_sections = true)),
    Flag("-no-gc-sections", "", Switch(|o| o.link.drops_unused_sections = false)),
    Flag("-build-id", "", Switch(|o| o.link.has_build_id = true)),
    Flag("-build-id=sha1", "", Switch(|o| o.link.has_build_id = true)),
    Flag("-build-id=none", "", Switch(|o| o.link.has_build_id = false)),
    Flag("-s", "", Switch(|o| o.link.strip = Strip::All)),
    Flag("-strip-all", "", Switch(|o| o.link.strip = Strip::All)),
    Flag("-S", "", Switch(|o| o.link.strip = Strip::DebugInfo)),
    Flag("-strip-debug", "", Switch(|o| o.link.strip = Strip::DebugInfo)),
    Flag("-Map", "", Assigned("FILE", |o, v| set(&mut o.aside.link_map, v))),
    Flag("-M", "", Switch(|o| o.aside.link_map = Some("-".into()))),
    Flag("-version", "", Switch(|o| o.aside.query = Some(Query::LinkerVersion))),
    Flag("-v", "", Switch(|o| o.aside.shows_linker_version = true)),
];

/// The first spelling of each is the usual one.
const SWITCHES: &[(&str, LinkSwitch)] = &[
    ("--as-needed", LinkSwitch::AsNeeded),
    ("--no-as-needed", LinkSwitch::NoAsNeeded),
    ("--whole-archive", LinkSwitch::WholeArchive),
    ("--no-whole-archive", LinkSwitch::NoWholeArchive),
    ("-Bstatic", LinkSwitch::ArchivesOnly),
    ("-static", LinkSwitch::ArchivesOnly),
    ("-Bdynamic", LinkSwitch::PreferShared),
    ("--start-group", LinkSwitch::StartGroup),
    ("-(", LinkSwitch::StartGroup),
    ("--end-group", LinkSwitch::EndGroup),
    ("-)", LinkSwitch::EndGroup),
    ("--push-state", LinkSwitch::PushState),
    ("--pop-state", LinkSwitch::PopState),
];

pub fn spelling_of(switch: LinkSwitch) -> &'static str {
    SWITCHES.iter().find(|&&(_, known)| known == switch).expect("every switch has a spelling").0
}

pub fn words(options: &mut Options, words: &OsStr) -> Result<()> {
    pass(options, response::expanded(between_commas(words))?)
}

pub fn pass<W: Into<OsString>>(options: &mut Options, words: impl IntoIterator<Item = W>) -> Result<()> {
    words.into_iter().try_for_each(|word| push(&mut options.arguments, Argument::LinkerWord(word.into())))
}

pub fn pass_one(options: &mut Options, word: &str) {
    options.arguments.push(Argument::LinkerWord(word.into()));
}

/// Carries out the linker's words, if rcc is to link. An option and its value may come in separate `-Wl,` flags.
pub fn read_words(options: &mut Options) -> Result<()> {
    options.linker.as_typed = options.arguments.clone();
    if options.linker.program.is_some() || options.product != super::Product::Executable {
        return Ok(());
    }
    let mut arguments = std::mem::take(&mut options.arguments).into_iter();
    while let Some(argument) = arguments.next() {
        let Argument::LinkerWord(typed) = argument else {
            options.arguments.push(argument);
            continue;
        };
        // ld takes its long options with one dash or two.
        let one_dash = |word: &'_ [u8]| word[usize::from(word.starts_with(b"--"))..].to_vec();
        let word = one_dash(typed.as_bytes());
        let mut following = arguments.by_ref().map_while(|argument| match argument {
            Argument::LinkerWord(word) => Some(word),
            Argument::LinkerFile(path) => Some(path.into()),
            _ => None,
        });
        match SWITCHES.iter().find(|(spelling, _)| one_dash(spelling.as_bytes()) == word) {
            Some(&(_, switch)) => options.arguments.push(Argument::Switch(switch)),
            None if word.starts_with(b"-") => TABLE.obey(OsStr::from_bytes(&word), &typed, &mut following, options)?,
            None => options.arguments.push(Argument::LinkerFile(typed.into())),
        }
    }
    Ok(())
}

/// `-fuse-ld=lld` names `ld.lld`.
pub fn other_program(options: &mut Options, name: &OsStr) -> Result<()> {
    let prefix = if name.as_bytes().contains(&b'/') { "" } else { "ld." };
    options.linker.program = (name != "rcc").then(|| [prefix.as_ref(), name].join(OsStr::new("")));
    Ok(())
}

/// `-shared` and `-static` count more than `-pie` and `-no-pie`, in any order.
pub fn place(options: &mut Options, product: Product) {
    if options.link.product != Product::Library && options.link.loader != Loader::None {
        options.link.product = product;
    }
}

pub fn without_loader(options: &mut Options, product: Product) {
    place(options, product);
    options.link.loader = Loader::None;
}

fn loader(options: &mut Options, path: &OsStr) -> Result<()> {
    options.link.loader = Loader::Other(path.into());
    Ok(())
}

fn entry(options: &mut Options, symbol: &OsStr) -> Result<()> {
    set(&mut options.link.entry, text(symbol)?)
}

/// `name=number`, `name=other`, or `name=other+number` or with `-`. Numbers are written as in C.
fn assignment(options: &mut Options, written: &OsStr) -> Result<()> {
    let number = |text: &str| match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => u64::from_str_radix(text, if text.starts_with('0') { 8 } else { 10 }).ok(),
    };
    let is_name = |text: &str| {
        text.starts_with(|it: char| !it.is_ascii_digit())
            && text.chars().all(|it| it.is_alphanumeric() || "_.$".contains(it))
    };
    let parse = |written: &str| {
        let (symbol, value) = written.split_once('=').filter(|it| is_name(it.0))?;
        let (base, rest) = value.split_at(value.find(['+', '-']).unwrap_or(value.len()));
        let offset = match rest.strip_prefix('-') {
            Some(digits) => number(digits)?.wrapping_neg(),
            None => rest.strip_prefix('+').map_or(Some(0), number)?,
        };
        let (base, start) = if is_name(base) { (Some(base.into()), 0) } else { (None, number(base)?) };
        Some(Assignment { symbol: symbol.into(), base, offset: offset.wrapping_add(start) })
    };
    let written = text(written)?.replace(' ', "");
    let lacking = || Error::unsupported(format_args!("the expression in `--defsym {written}`"));
    push(&mut options.link.assignments, parse(&written).ok_or_else(lacking)?)
}

fn unresolved(options: &mut Options, method: &OsStr) -> Result<()> {
    let (in_objects, in_libraries) = match text(method)? {
        "ignore-all" => (Tolerance::Allowed, Tolerance::Allowed),
        "report-all" => (Tolerance::Refused, Tolerance::Refused),
        "ignore-in-object-files" => (Tolerance::Allowed, Tolerance::Refused),
        "ignore-in-shared-libs" => (Tolerance::Refused, Tolerance::Allowed),
        other => return Err(Error::new(format!("`--unresolved-symbols` has no method `{other}`"))),
    };
    (options.link.undefined, options.link.undefined_in_libraries) = (Some(in_objects), Some(in_libraries));
    Ok(())
}

pub fn library(options: &mut Options, name: &OsStr) -> Result<()> {
    push(&mut options.arguments, Argument::Library(name.into()))
}

fn wanted(options: &mut Options, symbol: &OsStr) -> Result<()> {
    push(&mut options.link.wanted, text(symbol)?)
}

fn keyword(options: &mut Options, keyword: &OsStr) -> Result<()> {
    match text(keyword)? {
        "now" => options.link.binding = Binding::Now,
        "lazy" => options.link.binding = Binding::Lazy,
        "defs" => options.link.undefined = Some(Tolerance::Refused),
        "undefs" => options.link.undefined = Some(Tolerance::Allowed),
        "muldefs" => options.link.allows_duplicates = true,
        "nodelete" => options.link.stays_loaded = true,
        stack @ ("execstack" | "noexecstack") => options.link.has_executable_stack = stack == "execstack",
        // Every file is made this way, or would differ only in size.
        "relro"
        | "text"
        | "origin"
        | "combreloc"
        | "separate-code"
        | "noseparate-code"
        | "pack-relative-relocs"
        | "nopack-relative-relocs"
        | "max-page-size=4096"
        | "common-page-size=4096" => {}
        keyword => return Err(Error::unsupported(format_args!("the linker option `-z {keyword}`"))),
    }
    Ok(())
}
