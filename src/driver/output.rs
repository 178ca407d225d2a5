//! Writing results: each appears whole or not at all, and never in place of the user's own work.

use std::fs::{self, Metadata, Permissions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use super::language::Language;
use crate::error::{Error, Result};

/// Linux follows no more, and a circle of links has no end.
const LONGEST_LINK_CHAIN: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    StandardOutput,
    File(PathBuf),
}

/// What is being written, which decides what it may replace and who may run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Preprocessed,
    Ir,
    Assembly,
    Precompiled,
    Object,
    Executable,
    View,
}

impl Content {
    /// Text may replace text of its own language. Anything else over a source file is a slip such as `-o main.c`.
    fn may_replace(self, language: Language, inputs: &[PathBuf]) -> bool {
        match (self, language) {
            (Content::Preprocessed, Language::Assembly | Language::AssemblyWithDirectives) => {
                inputs.iter().any(|input| Language::of_file(input) == Some(Language::AssemblyWithDirectives))
            }
            (Content::Preprocessed, _) => !matches!(language, Language::Ir | Language::Precompiled),
            (Content::Assembly, Language::Assembly) | (Content::Ir, Language::Ir) => true,
            _ => (self, language) == (Content::Precompiled, Language::Precompiled),
        }
    }
}

impl Destination {
    /// What `-o` names.
    pub fn named(path: &Path) -> Destination {
        if path == Path::new("-") { Destination::StandardOutput } else { Destination::File(path.into()) }
    }

    /// Where the file will really lie. The empty path is the current folder.
    pub fn folder(&self) -> PathBuf {
        match self {
            Destination::File(path) => target_of(path).parent().map(PathBuf::from).unwrap_or_default(),
            Destination::StandardOutput => PathBuf::new(),
        }
    }

    /// Writes a result that was made from `inputs`.
    pub fn write(&self, content: Content, bytes: &[u8], inputs: &[PathBuf]) -> Result<()> {
        self.check(content, inputs)?;
        self.write_with(content, |out| out.write_all(bytes))
    }

    /// Refuses to replace one of `inputs`, under whatever name, or a source file.
    pub fn check(&self, content: Content, inputs: &[PathBuf]) -> Result<()> {
        let Destination::File(path) = self else { return Ok(()) };
        let Some(existing) = fs::metadata(path).ok().filter(Metadata::is_file) else { return Ok(()) };
        let refusal = |what| {
            let message = format!("the output would replace {what} `{}`", path.display());
            Err(Error::new(message).help("`-o` is followed by the name of the file to make"))
        };
        let identity = |file: &Metadata| (file.dev(), file.ino());
        if inputs.iter().any(|input| fs::metadata(input).is_ok_and(|input| identity(&input) == identity(&existing))) {
            return refusal("the input file");
        }
        match Language::of_file(&target_of(path)) {
            Some(language) if !content.may_replace(language, inputs) => refusal("the source file"),
            _ => Ok(()),
        }
    }

    pub fn write_with(&self, content: Content, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let (written, name) = match self {
            Destination::StandardOutput => (fill_stream(io::stdout().lock(), fill), Path::new("<stdout>")),
            Destination::File(path) if is_device(path) => {
                (fs::File::options().append(true).open(path).and_then(|device| fill_stream(device, fill)), &**path)
            }
            Destination::File(path) => (replace(&target_of(path), content, fill), &**path),
        };
        match written {
            // A reader such as `head` has seen all that it wants.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            _ => written.map_err(|error| Error::io("write", name, error)),
        }
    }
}

/// A device, a pipe, or one of the kernel's links to an open file, such as `/dev/stdout`.
fn is_device(path: &Path) -> bool {
    let is_open_file = (path.starts_with("/dev") || path.starts_with("/proc")) && path.is_symlink();
    is_open_file || fs::metadata(path).is_ok_and(|file| !file.is_file())
}

/// A symbolic link stays, and the file that it names is replaced.
fn target_of(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.into()), follow).take(LONGEST_LINK_CHAIN).last().unwrap_or_default()
}

fn fill_stream(stream: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut buffered = BufWriter::new(stream);
    fill(&mut buffered)?;
    buffered.flush()
}

/// Fills a new file beside `path`, and renames it once it is whole.
fn replace(path: &Path, content: Content, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mode = if content == Content::Executable { 0o777 } else { 0o666 };
    let mut builder = tempfile::Builder::new();
    builder.prefix(".rcc-").permissions(Permissions::from_mode(mode));
    // The draft's name, which tempfile adds to its errors, means nothing to the user.
    let draft = builder.tempfile_in(path.parent().unwrap_or(path)).map_err(|error| match error.kind() {
        ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })?;
    fill_stream(draft.as_file(), fill)?;
    // A rename over a file makes ext4 start writing to the disk, which takes a third as long as a small compile.
    _ = fs::remove_file(path);
    draft.persist(path)?;
    Ok(())
}
