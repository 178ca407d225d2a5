//! What a precompiled header was made from, and so when it still stands for its header.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{self, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fmt, io};

use rcc_dialect::{CharSign, Dialect, InlineRules, Library};
use rcc_preprocess::{Environment, MacroOption, Options, OwnHeaders, PicLevel};
use rcc_source::Names;
use serde::{Deserialize, Serialize};

use super::container::checksum;
use super::sharing::Sharing;

/// A file's times have a coarse clock, so they prove nothing about one that has changed as recently as this.
const SETTLING_TIME: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub dialect: Dialect,
    /// What relative paths are relative to.
    pub folder: PathBuf,
    /// Each `-include`, and then the header itself.
    pub includes: Vec<PathBuf>,
    /// The start of a main file, if it was made from that.
    pub prefix: String,
    pub settings: Vec<(String, String)>,
    pub macros: Macros,
    pub files: Vec<Fingerprint>,
    pub sharing: Sharing,
}

/// The last `-D` or `-U` of each name, as it is written.
pub type Macros = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct Fingerprint {
    path: PathBuf,
    size: u64,
    content: u64,
    /// When its inode last changed, which unlike the time of modification cannot be set back.
    changed: Option<SystemTime>,
}

/// Why a precompiled header cannot be used, or made.
#[derive(Debug)]
pub enum Refusal {
    Unreadable(io::Error),
    Foreign,
    OtherBuild,
    Damaged,
    /// What was given then, and what is now.
    Setting {
        what: String,
        then: String,
        now: String,
    },
    Changed(PathBuf),
    OtherPrefix,
    Unwritable,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::Unreadable(error) if error.kind() == io::ErrorKind::NotFound => {
                f.write_str("there is no such file")
            }
            Refusal::Unreadable(error) => error.fmt(f),
            Refusal::Foreign => f.write_str("it is not one that rcc has written"),
            Refusal::OtherBuild => f.write_str("another build of rcc has written it"),
            Refusal::Damaged => f.write_str("it is damaged or cut short"),
            Refusal::Setting { what, then, now } => {
                write!(f, "for {what} it was made with {then}, and this compile has {now}")
            }
            Refusal::Changed(path) => write!(f, "`{}` has changed since it was read", path.display()),
            Refusal::OtherPrefix => f.write_str("the file no longer starts with the same lines"),
            Refusal::Unwritable => f.write_str("the name of one of its files is not UTF-8 text"),
        }
    }
}

/// All the flags, other than macros, that change what a header means.
pub fn settings(dialect: Dialect, options: &Options) -> Vec<(String, String)> {
    let either = |holds: bool, yes: &str, no: &str| format!("`{}`", if holds { yes } else { no });
    let absolute = |path: &PathBuf| {
        format!("`{}`", path::absolute(path).as_ref().unwrap_or(path).components().as_path().display())
    };
    let list = |paths: &[PathBuf]| {
        if paths.is_empty() { "none".into() } else { paths.iter().map(absolute).collect::<Vec<_>>().join(", ") }
    };
    let (folders, extensions) = (&options.folders, if dialect.is_gnu() { " and GNU extensions" } else { "" });
    let library = if dialect.is_cxx() { &folders.cxx_library[..] } else { &[] };
    let settings = [
        ("the language", format!("{}{extensions}", dialect.standard)),
        ("plain `char`", either(dialect.char_sign == CharSign::Signed, "-fsigned-char", "-funsigned-char")),
        ("`inline`", either(dialect.inline_rules == InlineRules::C99, "-fno-gnu89-inline", "-fgnu89-inline")),
        ("the library", either(dialect.library == Library::Standard, "-fbuiltin", "-fno-builtin")),
        ("the environment", either(options.environment == Environment::Hosted, "-fhosted", "-ffreestanding")),
        ("exceptions", either(dialect.has_exceptions(), "-fexceptions", "-fno-exceptions")),
        ("run-time types", either(dialect.has_rtti(), "-frtti", "-fno-rtti")),
        ("the target", either(options.pic == PicLevel::Library, "-fPIC", "-fPIE")),
        ("the encoding", options.charset.name().into()),
        ("`-fexec-charset`", dialect.execution_charset.name().into()),
        ("`-fmacro-prefix-map`", format!("{:?}", options.path_prefixes)),
        ("`-iquote`", list(&folders.quote)),
        ("`-I`", list(&folders.user)),
        ("`-isystem`", list(&folders.system)),
        ("`-idirafter`", list(&folders.after)),
        ("`--embed-dir`", list(&options.embed_folders)),
        (
            "rcc's own headers",
            if folders.own_headers == OwnHeaders::Searched { "no flag" } else { "`-nostdinc`" }.into(),
        ),
        ("the system's headers", list(&[library, &folders.standard].concat())),
    ];
    settings.into_iter().map(|(what, value)| (what.into(), value)).collect()
}

pub fn macro_name(option: &MacroOption) -> &str {
    let (MacroOption::Define(text) | MacroOption::Undefine(text)) = option;
    text.split(['=', '(']).next().unwrap_or(text).trim()
}

pub fn macros(options: &Options) -> Macros {
    let written = |option: &MacroOption| match option {
        MacroOption::Define(text) if text.contains('=') => format!("`-D{text}`"),
        MacroOption::Define(name) => format!("`-D{name}=1`"),
        MacroOption::Undefine(name) => format!("`-U{name}`"),
    };
    options.macros.iter().map(|option| (macro_name(option).into(), written(option))).collect()
}

impl Manifest {
    pub fn check_settings(&self, dialect: Dialect, options: &Options) -> Result<(), Refusal> {
        match self.settings.iter().zip(settings(dialect, options)).find(|(then, now)| *then != now) {
            Some(((_, then), (what, now))) => Err(Refusal::Setting { what, then: then.clone(), now }),
            None => Ok(()),
        }
    }

    /// A macro that is given only to the header stays defined. One that is given only now is harmless if the header never
    /// met its name. Those with reserved names stand for flags such as `-O2` and `-march=`, and must agree.
    pub fn check_macros(&self, given: &Macros, met: Option<&Names>) -> Result<(), Refusal> {
        let differs = |name: &&String| match (self.macros.get(*name), given.get(*name)) {
            (Some(then), Some(now)) => then != now,
            _ if name.starts_with("__") && self.macros.contains_key(*name) => true,
            (None, _) => met.is_some_and(|names| names.find(name).is_some()),
            (Some(_), None) => false,
        };
        let Some(name) = self.macros.keys().chain(given.keys()).find(differs) else { return Ok(()) };
        let flag = |macros: &Macros| macros.get(name).map_or("no flag", String::as_str).to_owned();
        Err(Refusal::Setting { what: format!("the macro `{name}`"), then: flag(&self.macros), now: flag(given) })
    }

    pub fn check_files(&self) -> Result<(), Refusal> {
        let changed = self.files.iter().find(|file| !file.fits(&self.folder.join(&file.path)).unwrap_or(false));
        changed.map_or(Ok(()), |file| Err(Refusal::Changed(file.path.clone())))
    }
}

fn changed_at(metadata: &Metadata) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32)
}

impl Fingerprint {
    /// Of a file that the compile which began at `start` has read.
    pub fn take(path: &Path, start: SystemTime) -> Result<Fingerprint, Refusal> {
        let gone = |_| Refusal::Changed(path.into());
        // A pipe cannot be read again, and so can never be shown to be the same.
        path.metadata().ok().filter(Metadata::is_file).ok_or_else(|| Refusal::Changed(path.into()))?;
        let (bytes, changed) = (fs::read(path).map_err(gone)?, changed_at(&path.metadata().map_err(gone)?));
        if (start..SystemTime::now()).contains(&changed) {
            return Err(Refusal::Changed(path.into()));
        }
        let changed = (changed + SETTLING_TIME < start).then_some(changed);
        Ok(Fingerprint { path: path.into(), size: bytes.len() as u64, content: checksum(&bytes), changed })
    }

    pub fn without_time(self) -> Fingerprint {
        Fingerprint { changed: None, ..self }
    }

    /// The time only saves reading the file. One that is touched, or saved as it was, still fits.
    fn fits(&self, path: &Path) -> io::Result<bool> {
        let metadata = path.metadata()?;
        Ok(metadata.len() == self.size
            && (self.changed == Some(changed_at(&metadata)) || checksum(&fs::read(path)?) == self.content))
    }
}
