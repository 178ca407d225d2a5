//! Where the loader will look for a shared library when the program starts, as ld.so(8) describes it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

/// The program that the kernel starts in ours' stead, to load its libraries.
pub const LOADER: &str = "/lib64/ld-linux-x86-64.so.2";

pub struct Found {
    pub path: PathBuf,
    /// How the loader comes to look there.
    pub reason: &'static str,
}

/// Finds `name` for a file that lies in `origin` and has this `run_path`.
pub fn find(name: &[u8], run_path: &[u8], origin: &Path) -> Option<Found> {
    let file = Path::new(OsStr::from_bytes(name));
    let found = |path: PathBuf, reason| path.is_file().then_some(Found { path, reason });
    if name.contains(&b'/') {
        return found(file.to_owned(), "a name with a slash is used as it stands");
    }
    let in_list = |list: &[u8], reason| {
        let mut folders = list.split(|&byte| byte == b':').filter(|_| !list.is_empty());
        folders.find_map(|folder| found(expand_origin(folder, origin).join(file), reason))
    };
    let beside_loader = || Some(Path::new(LOADER).canonicalize().ok()?.with_file_name(file));
    in_list(std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default().as_bytes(), "through LD_LIBRARY_PATH")
        .or_else(|| in_list(run_path, "through the run path"))
        .or_else(|| found(in_cache(name)?, "through /etc/ld.so.cache"))
        .or_else(|| found(beside_loader()?, "in a default folder"))
        .or_else(|| in_list(b"/lib:/usr/lib", "in a default folder"))
}

fn expand_origin(folder: &[u8], origin: &Path) -> PathBuf {
    match folder.strip_prefix(b"$ORIGIN").or_else(|| folder.strip_prefix(b"${ORIGIN}")) {
        Some(rest) => {
            let origin = if origin.as_os_str().is_empty() { b"." } else { origin.as_os_str().as_bytes() };
            OsStr::from_bytes(&[origin, rest].concat()).into()
        }
        None => OsStr::from_bytes(folder).into(),
    }
}

/// The cache is a header, then entries that each begin with flags and the offsets of a name and a path.
fn in_cache(name: &[u8]) -> Option<PathBuf> {
    const MAGIC: &[u8] = b"glibc-ld.so.cache1.1";
    const HEADER_SIZE: usize = 48;
    const ENTRY_SIZE: usize = 24;
    const GLIBC_ON_X86_64: usize = 0x0303;

    let file = std::fs::read("/etc/ld.so.cache").ok()?;
    let cache = &file[memchr::memmem::find(&file, MAGIC)?..];
    let word = |at: usize| super::number_at(cache, at);
    let string = |at: usize| cache.get(word(at)?..)?.split(|&byte| byte == 0).next();
    let mut entries = (HEADER_SIZE..cache.len()).step_by(ENTRY_SIZE).take(word(MAGIC.len())?);
    let entry = entries.find(|&at| word(at) == Some(GLIBC_ON_X86_64) && string(at + 4) == Some(name))?;
    Some(OsStr::from_bytes(string(entry + 8)?).into())
}
