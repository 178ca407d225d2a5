//! Keeps the bytes of every input until the link ends, so that all else can borrow names and code from them.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use memmap2::Mmap;
use typed_arena::Arena;

use super::Rela;

/// Below this size, copying a file costs less than mapping it, touching its pages and unmapping it.
const WORTH_MAPPING: u64 = 32 << 10;

#[derive(Default)]
pub struct Storage {
    maps: Arena<Mmap>,
    bytes: Arena<Vec<u8>>,
    relocations: Arena<Vec<Rela>>,
}

impl Storage {
    pub fn open(&self, path: &Path) -> io::Result<&[u8]> {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other(if metadata.is_dir() { "it is a folder" } else { "it is not a plain file" }));
        }
        if metadata.len() >= WORTH_MAPPING {
            return Ok(self.maps.alloc(map(&file)?));
        }
        let mut bytes = vec![0; metadata.len() as usize];
        (&file).read_exact(&mut bytes)?;
        Ok(self.keep(bytes))
    }

    pub fn keep(&self, bytes: Vec<u8>) -> &[u8] {
        self.bytes.alloc(bytes)
    }

    pub fn keep_relocations(&self, relocations: Vec<Rela>) -> &[Rela] {
        self.relocations.alloc(relocations)
    }
}

#[expect(unsafe_code, reason = "no type can promise that another process leaves the file alone")]
fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: the map is only read, and a build does not rewrite the inputs of a link that is running.
    unsafe { Mmap::map(file) }
}
