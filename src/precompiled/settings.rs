//! The flags that change what a header means.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{self, PathBuf};

use rcc_dialect::{CharSign, Charset, Dialect, Flavour, InlineRules, Library, Standard};
use rcc_preprocess::{Environment, MacroOption, Options, OwnHeaders, PicLevel};
use serde::{Deserialize, Serialize};

/// One that is no macro.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Setting {
    Language(Standard, Flavour),
    CharSign(CharSign),
    InlineRules(InlineRules),
    Library(Library),
    Environment(Environment),
    HasExceptions(bool),
    HasRtti(bool),
    Pic(PicLevel),
    InputCharset(Charset),
    ExecutionCharset(Charset),
    PathPrefixes(Vec<(String, String)>),
    OwnHeaders(OwnHeaders),
    /// As absolute paths.
    Folders(FolderList, Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FolderList {
    Quote,
    User,
    System,
    After,
    Embed,
    Standard,
}

/// All of them, always in the same order.
pub fn settings(dialect: Dialect, options: &Options) -> Vec<Setting> {
    let absolute = |path: &PathBuf| path::absolute(path).as_ref().unwrap_or(path).components().collect();
    let list = |list, paths: &[PathBuf]| Setting::Folders(list, paths.iter().map(absolute).collect());
    let folders = &options.folders;
    let library = if dialect.is_cxx() { &folders.cxx_library[..] } else { &[] };
    vec![
        Setting::Language(dialect.standard, dialect.flavour),
        Setting::CharSign(dialect.char_sign),
        Setting::InlineRules(dialect.inline_rules),
        Setting::Library(dialect.library),
        Setting::Environment(options.environment),
        Setting::HasExceptions(dialect.has_exceptions()),
        Setting::HasRtti(dialect.has_rtti()),
        Setting::Pic(options.pic),
        Setting::InputCharset(options.charset),
        Setting::ExecutionCharset(dialect.execution_charset),
        Setting::PathPrefixes(options.path_prefixes.clone()),
        list(FolderList::Quote, &folders.quote),
        list(FolderList::User, &folders.user),
        list(FolderList::System, &folders.system),
        list(FolderList::After, &folders.after),
        list(FolderList::Embed, &options.embed_folders),
        Setting::OwnHeaders(folders.own_headers),
        list(FolderList::Standard, &[library, &folders.standard].concat()),
    ]
}

impl Setting {
    /// What it is a setting for.
    pub fn subject(&self) -> &'static str {
        match self {
            Setting::Language(..) => "the language",
            Setting::CharSign(_) => "plain `char`",
            Setting::InlineRules(_) => "`inline`",
            Setting::Library(_) => "the library",
            Setting::Environment(_) => "the environment",
            Setting::HasExceptions(_) => "exceptions",
            Setting::HasRtti(_) => "run-time types",
            Setting::Pic(_) => "the target",
            Setting::InputCharset(_) => "the encoding",
            Setting::ExecutionCharset(_) => "`-fexec-charset`",
            Setting::PathPrefixes(_) => "`-fmacro-prefix-map`",
            Setting::OwnHeaders(_) => "rcc's own headers",
            Setting::Folders(FolderList::Quote, _) => "`-iquote`",
            Setting::Folders(FolderList::User, _) => "`-I`",
            Setting::Folders(FolderList::System, _) => "`-isystem`",
            Setting::Folders(FolderList::After, _) => "`-idirafter`",
            Setting::Folders(FolderList::Embed, _) => "`--embed-dir`",
            Setting::Folders(FolderList::Standard, _) => "the system's headers",
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = match self {
            Setting::Language(standard, Flavour::Gnu) => return write!(f, "{standard} and GNU extensions"),
            Setting::Language(standard, _) => return standard.fmt(f),
            Setting::CharSign(CharSign::Signed) => "`-fsigned-char`",
            Setting::CharSign(CharSign::Unsigned) => "`-funsigned-char`",
            Setting::InlineRules(InlineRules::C99) => "`-fno-gnu89-inline`",
            Setting::InlineRules(InlineRules::Gnu89) => "`-fgnu89-inline`",
            Setting::Library(Library::Standard) => "`-fbuiltin`",
            Setting::Library(Library::Unknown) => "`-fno-builtin`",
            Setting::Environment(Environment::Hosted) => "`-fhosted`",
            Setting::Environment(Environment::Freestanding) => "`-ffreestanding`",
            Setting::HasExceptions(true) => "`-fexceptions`",
            Setting::HasExceptions(false) => "`-fno-exceptions`",
            Setting::HasRtti(true) => "`-frtti`",
            Setting::HasRtti(false) => "`-fno-rtti`",
            Setting::Pic(PicLevel::None) => "`-fno-pie`",
            Setting::Pic(PicLevel::Executable) => "`-fPIE`",
            Setting::Pic(PicLevel::Library) => "`-fPIC`",
            Setting::InputCharset(charset) | Setting::ExecutionCharset(charset) => charset.name(),
            Setting::OwnHeaders(OwnHeaders::Searched) => "no flag",
            Setting::OwnHeaders(OwnHeaders::Hidden) => "`-nostdinc`",
            Setting::PathPrefixes(prefixes) => {
                return write_list(prefixes.iter().map(|(old, new)| format!("{old}={new}")), f);
            }
            Setting::Folders(_, paths) => return write_list(paths.iter().map(|path| path.display()), f),
        };
        f.write_str(text)
    }
}

fn write_list(mut items: impl Iterator<Item = impl fmt::Display>, f: &mut fmt::Formatter) -> fmt::Result {
    let Some(first) = items.next() else { return f.write_str("none") };
    write!(f, "`{first}`")?;
    items.try_for_each(|item| write!(f, ", `{item}`"))
}

/// The last `-D` or `-U` of each name. Each `-D` has its value written out.
pub type Macros = BTreeMap<String, MacroOption>;

pub fn macros(options: &Options) -> Macros {
    let in_full = |option: &MacroOption| match option {
        MacroOption::Define(name) if !name.contains('=') => MacroOption::Define(format!("{name}=1")),
        _ => option.clone(),
    };
    options.macros.iter().map(|option| (macro_name(option).into(), in_full(option))).collect()
}

pub fn macro_name(option: &MacroOption) -> &str {
    let (MacroOption::Define(text) | MacroOption::Undefine(text)) = option;
    text.split(['=', '(']).next().unwrap_or(text).trim()
}

pub fn flag_of(option: &MacroOption) -> String {
    match option {
        MacroOption::Define(text) => format!("-D{text}"),
        MacroOption::Undefine(name) => format!("-U{name}"),
    }
}

/// The flag that the user wrote, for a macro by which the driver announces one.
pub fn flag_behind(name: &str) -> Option<&'static str> {
    Some(match name {
        "__OPTIMIZE__" | "__NO_INLINE__" => "-O",
        "__POPCNT__" | "__LZCNT__" | "__BMI__" | "__BMI2__" => "-march=",
        "__SSP__" | "__SSP_ALL__" | "__SSP_STRONG__" => "-fstack-protector",
        "__CET__" => "-fcf-protection",
        "_REENTRANT" => "-pthread",
        _ => return None,
    })
}
