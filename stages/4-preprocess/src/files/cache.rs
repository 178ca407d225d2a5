//! Phases 1 and 2 of a file, run once however many units include it.

use std::ffi::OsString;
use std::fmt;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use foldhash::HashMap;
use rcc_charset::{BinaryFile, Charset, Decoding, Trigraphs};
use rcc_source::SourceText;
use serde::{Deserialize, Serialize};

/// The same for every path that leads to one file or folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Identity {
    OnDisk {
        device: u64,
        inode: u64,
    },
    /// The number of one of rcc's own headers.
    Own(usize),
}

impl Identity {
    pub fn of(path: &Path) -> Option<Identity> {
        Some((&path.metadata().ok()?).into())
    }
}

impl From<&Metadata> for Identity {
    fn from(metadata: &Metadata) -> Self {
        Identity::OnDisk { device: metadata.dev(), inode: metadata.ino() }
    }
}

/// How bytes become characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reading {
    pub charset: Charset,
    pub trigraphs: Trigraphs,
}

/// A file that is ready for the lexer.
#[derive(Debug, Default)]
pub struct Source {
    pub text: Arc<SourceText>,
    pub decoding: Decoding,
    /// `None` for text that was never in a file.
    pub identity: Option<Identity>,
    pub modified: Option<SystemTime>,
}

impl Source {
    /// Text that rcc wrote itself.
    pub fn of_text(text: String) -> Source {
        Source { text: Arc::new(rcc_splice::splice(text)), ..Source::default() }
    }

    pub fn of_bytes(bytes: Vec<u8>, reading: Reading) -> Result<Source, ReadError> {
        let (text, decoding) =
            rcc_charset::decode(bytes, reading.charset, reading.trigraphs).map_err(|BinaryFile| ReadError::Binary)?;
        Ok(Source { decoding, ..Source::of_text(text) })
    }

    pub fn of_file(path: &Path, reading: Reading) -> Result<Source, ReadError> {
        let (bytes, metadata) = read_at_most(path, u64::MAX)?;
        Ok(Source {
            identity: Some((&metadata).into()),
            modified: metadata.modified().ok(),
            ..Source::of_bytes(bytes, reading)?
        })
    }
}

#[derive(Clone, Debug)]
pub enum ReadError {
    Missing,
    Folder,
    Binary,
    /// Longer than this many bytes.
    TooLarge(u64),
    Refused(Arc<io::Error>),
}

impl ReadError {
    /// Whether a search should go on to the next folder.
    pub fn is_absence(&self) -> bool {
        matches!(self, ReadError::Missing | ReadError::Folder)
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => ReadError::Missing,
            ErrorKind::IsADirectory => ReadError::Folder,
            _ => ReadError::Refused(Arc::new(error)),
        }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReadError::Missing => f.write_str("there is no such file"),
            ReadError::Folder => f.write_str("it is a folder, not a file"),
            ReadError::Binary => f.write_str(
                "it holds null bytes, so it is a binary file and not text \
                 (or a word processor's document, UTF-32, or UTF-16 with no byte-order mark: save it as plain text in UTF-8)",
            ),
            ReadError::TooLarge(limit) => write!(f, "it is larger than the limit of {} MiB", limit >> 20),
            ReadError::Refused(error) => error.fmt(f),
        }
    }
}

const LARGEST_FILE: u64 = 1 << 30;
/// A pipe or a device may never end, and does not tell its size beforehand.
const LARGEST_STREAM: u64 = 256 << 20;

/// The first `wanted` bytes of a file, or all if there are fewer.
pub fn read_at_most(path: &Path, wanted: u64) -> Result<(Vec<u8>, Metadata), ReadError> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let limit = if metadata.is_file() { LARGEST_FILE } else { LARGEST_STREAM };
    let expected = metadata.len().min(wanted);
    if expected > limit {
        return Err(ReadError::TooLarge(limit));
    }
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    file.take(wanted.min(limit + 1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(ReadError::TooLarge(limit)) } else { Ok((bytes, metadata)) }
}

type Entry = Arc<OnceLock<Result<Arc<Source>, ReadError>>>;

/// The headers of one build, and the paths where there is none. Units on different threads can share it.
#[derive(Debug, Default)]
pub struct FileCache {
    entries: Mutex<HashMap<(OsString, Reading), Entry>>,
}

impl FileCache {
    pub(crate) fn get(&self, path: &Path, reading: Reading) -> Result<Arc<Source>, ReadError> {
        // The map is locked only to find the entry, so that threads wait for each other only on the same file.
        let entry = self
            .entries
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry((path.into(), reading))
            .or_default()
            .clone();
        entry.get_or_init(|| Source::of_file(path, reading).map(Arc::new)).clone()
    }
}
