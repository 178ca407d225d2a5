//! The file: a signature, the build of rcc that wrote it, and three parts that each start with their length and a checksum.

use std::fs::File;
use std::hash::BuildHasher;
use std::io;
use std::path::Path;

use foldhash::quality::FixedState;
use memmap2::Mmap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::manifest::Refusal;

const SIGNATURE: &[u8; 8] = b"rcc pch\0";
/// A hash of rcc's source. The parts have no form of their own but that of its types.
const BUILD: &[u8] = env!("RCC_BUILD").as_bytes();

pub struct Parts<'a> {
    pub manifest: &'a [u8],
    pub surroundings: &'a [u8],
    pub checker: &'a [u8],
}

pub fn checksum(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one(bytes)
}

pub fn encode(value: &impl Serialize) -> Result<Vec<u8>, Refusal> {
    let bytes = postcard::to_stdvec(value).map_err(|_| Refusal::Unwritable)?;
    Ok([&checksum(&bytes).to_le_bytes(), &bytes[..]].concat())
}

pub fn decode<T: DeserializeOwned>(part: &[u8]) -> Result<T, Refusal> {
    let sound = part.split_first_chunk().filter(|&(sum, bytes)| u64::from_le_bytes(*sum) == checksum(bytes));
    sound.and_then(|(_, bytes)| postcard::from_bytes(bytes).ok()).ok_or(Refusal::Damaged)
}

impl<'a> Parts<'a> {
    pub fn join(&self) -> Vec<u8> {
        let mut file = [&SIGNATURE[..], BUILD].concat();
        for part in [self.manifest, self.surroundings, self.checker] {
            file.extend((part.len() as u64).to_le_bytes());
            file.extend(part);
        }
        file
    }

    pub fn split(file: &'a [u8]) -> Result<Self, Refusal> {
        let rest = file.strip_prefix(SIGNATURE).ok_or(Refusal::Foreign)?;
        let (build, mut rest) = rest.split_at_checked(BUILD.len()).ok_or(Refusal::Damaged)?;
        if build != BUILD {
            return Err(Refusal::OtherBuild);
        }
        let mut next = || {
            let length = u64::from_le_bytes(rest.split_off(..size_of::<u64>())?.try_into().ok()?);
            rest.split_off(..length as usize)
        };
        let mut next = || next().ok_or(Refusal::Damaged);
        Ok(Parts { manifest: next()?, surroundings: next()?, checker: next()? })
    }
}

/// Mapping saves a copy of several megabytes.
#[expect(unsafe_code, reason = "no type can promise that another process leaves the file alone")]
pub fn map(path: &Path) -> io::Result<Mmap> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let file = File::open(path)?;
    // SAFETY: the map is only read, and rcc replaces a precompiled header by renaming another file over it.
    unsafe { Mmap::map(&file) }
}
