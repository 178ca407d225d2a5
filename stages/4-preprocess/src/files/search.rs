//! Which file a header name means (C17 6.10.2), in GCC's order.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rcc_dialect::Language;
use rcc_source::{Provenance, Span};

use super::cache::{Identity, ReadError, Reading, Source};
use super::{FileCache, Presence, own_headers};
use crate::{Options, OwnHeaders, Purpose};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delimiter {
    Quotes,
    Angles,
}

/// What a directive asks for.
#[derive(Clone, Debug)]
pub struct Header {
    pub name: PathBuf,
    pub delimiter: Delimiter,
    pub span: Span,
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.delimiter {
            Delimiter::Quotes => write!(f, "\"{}\"", self.name.display()),
            Delimiter::Angles => write!(f, "<{}>", self.name.display()),
        }
    }
}

/// Why a folder is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FolderKind {
    /// None is: the name is a whole path.
    Absolute,
    Includer,
    Quote,
    User,
    System,
    CxxLibrary,
    Own,
    Standard,
    After,
}

impl FolderKind {
    pub fn provenance(self) -> Provenance {
        match self {
            Self::Absolute | Self::Includer | Self::Quote | Self::User => Provenance::User,
            Self::System | Self::CxxLibrary | Self::Own | Self::Standard | Self::After => Provenance::System,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Absolute => "an absolute path",
            Self::Includer => "beside the including file",
            Self::Quote => "from -iquote",
            Self::User => "from -I",
            Self::System => "from -isystem",
            Self::CxxLibrary => "the C++ library's headers",
            Self::Own => "rcc's own headers",
            Self::Standard => "the system's headers",
            Self::After => "from -idirafter",
        }
    }
}

/// Where a search begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Where the delimiter says.
    Usual,
    /// At this folder of the list, for `#include_next`.
    At(usize),
}

/// A folder to try.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub folder: &'a Path,
    pub kind: FolderKind,
    /// Where `#include_next` goes on, in a file that is found here.
    pub next: Start,
}

/// A path that was tried, and what was there.
#[derive(Debug)]
pub struct Attempt {
    pub path: PathBuf,
    pub kind: FolderKind,
    pub next: Start,
    pub outcome: Result<Arc<Source>, ReadError>,
}

#[derive(Debug)]
pub struct SearchPath {
    folders: Vec<(PathBuf, FolderKind)>,
    cache: Arc<FileCache>,
    pub reading: Reading,
}

impl SearchPath {
    pub fn new(options: &Options, language: Language, cache: Arc<FileCache>, reading: Reading) -> Self {
        let given = &options.folders;
        let distinct = |folders, kind, seen: &mut _| distinct(folders, kind, options.purpose, seen);
        // A system folder keeps its place and its status, even if `-I` names it too.
        let mut seen = Vec::new();
        let system = distinct(&given.system, FolderKind::System, &mut seen);
        let library = if language == Language::Cxx { &given.cxx_library[..] } else { &[] };
        let library = distinct(library, FolderKind::CxxLibrary, &mut seen);
        let own = (given.own_headers == OwnHeaders::Searched).then(|| (own_headers::FOLDER.into(), FolderKind::Own));
        let standard = distinct(&given.standard, FolderKind::Standard, &mut seen);
        let after = distinct(&given.after, FolderKind::After, &mut seen);
        let user = distinct(&given.user, FolderKind::User, &mut seen.clone());
        let mut quote = distinct(&given.quote, FolderKind::Quote, &mut seen);
        let is_first_user = |last| user.iter().find_map(|(first, _)| identify(first)) == Some(last);
        let last_quote = quote.iter().enumerate().rev().find_map(|(index, (last, _))| Some((index, identify(last)?)));
        if let Some((index, _)) = last_quote.filter(|&(_, last)| is_first_user(last)) {
            quote.remove(index);
        }
        let folders = [quote, user, system, library, Vec::from_iter(own), standard, after].concat();
        SearchPath { folders, cache, reading }
    }

    /// The folders in which `header` is looked for, from a file in `includer`.
    pub fn places<'a>(
        &'a self,
        header: &Header,
        includer: &'a Path,
        start: Start,
    ) -> impl Iterator<Item = Place<'a>> + use<'a> {
        let (first, from) = match (start, header.delimiter) {
            _ if header.name.is_absolute() => (
                Some(Place { folder: Path::new(""), kind: FolderKind::Absolute, next: Start::Usual }),
                self.folders.len(),
            ),
            (Start::At(index), _) => (None, index),
            (Start::Usual, Delimiter::Quotes) => {
                (Some(Place { folder: includer, kind: FolderKind::Includer, next: Start::At(0) }), 0)
            }
            (Start::Usual, Delimiter::Angles) => {
                (None, self.folders.partition_point(|&(_, kind)| kind == FolderKind::Quote))
            }
        };
        let listed = self.folders.iter().enumerate().skip(from);
        first.into_iter().chain(listed.map(|(index, (folder, kind))| Place {
            folder,
            kind: *kind,
            next: Start::At(index + 1),
        }))
    }

    pub fn attempt(&self, place: Place<'_>, name: &Path) -> Attempt {
        let path = place.folder.join(name);
        let outcome = if place.kind == FolderKind::Own {
            own_headers::get(name)
        } else {
            self.cache.get(&path, self.reading_in(place))
        };
        Attempt { path, kind: place.kind, next: place.next, outcome }
    }

    /// The system's headers are ASCII, whatever the user's files are in.
    fn reading_in(&self, place: Place<'_>) -> Reading {
        let holds_it = |(folder, kind): &(PathBuf, FolderKind)| {
            kind.provenance() == Provenance::System && place.folder.starts_with(folder)
        };
        match !self.reading.charset.encoding.is_ascii_compatible() && self.folders.iter().any(holds_it) {
            true => Reading { charset: Default::default(), ..self.reading },
            false => self.reading,
        }
    }
}

impl Attempt {
    /// The search ends at a file that is present, though it may still be unreadable.
    pub fn presence(&self) -> Presence {
        if self.outcome.as_ref().is_err_and(ReadError::is_absence) { Presence::Absent } else { Presence::Present }
    }
}

fn identify(folder: &Path) -> Option<Identity> {
    folder.metadata().ok().filter(|metadata| metadata.is_dir()).map(|metadata| Identity::from(&metadata))
}

/// Those of `folders` that exist and have not been `seen`. A precompiled header must also know what it would have looked
/// for in the ones that do not exist yet.
fn distinct(
    folders: &[PathBuf],
    kind: FolderKind,
    purpose: Purpose,
    seen: &mut Vec<Identity>,
) -> Vec<(PathBuf, FolderKind)> {
    let mut kept = Vec::new();
    for folder in folders {
        let identity = identify(folder);
        if identity.map_or(purpose == Purpose::Precompiling, |identity| !seen.contains(&identity)) {
            seen.extend(identity);
            kept.push((folder.clone(), kind));
        }
    }
    kept
}
