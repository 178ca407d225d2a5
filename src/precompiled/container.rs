//! The file: a signature, the build of rcc that wrote it, a checksum, and three parts that each start with their length.

use std::fs::File;
use std::hash::BuildHasher;
use std::io;
use std::ops::Deref;
use std::path::Path;

use foldhash::quality::FixedState;
use memmap2::{Mmap, MmapOptions};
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
    postcard::to_stdvec(value).map_err(|_| Refusal::Unwritable)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Refusal> {
    postcard::from_bytes(bytes).map_err(|_| Refusal::Damaged)
}

impl<'a> Parts<'a> {
    pub fn join(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for part in [self.manifest, self.surroundings, self.checker] {
            body.extend((part.len() as u64).to_le_bytes());
            body.extend(part);
        }
        [SIGNATURE, BUILD, &checksum(&body).to_le_bytes(), &body].concat()
    }

    pub fn split(file: &'a [u8]) -> Result<Self, Refusal> {
        let rest = file.strip_prefix(SIGNATURE).ok_or(Refusal::Foreign)?;
        let (build, rest) = rest.split_at_checked(BUILD.len()).ok_or(Refusal::Damaged)?;
        if build != BUILD {
            return Err(Refusal::OtherBuild);
        }
        let is_sound = |&(sum, body): &(&[u8; 8], &[u8])| u64::from_le_bytes(*sum) == checksum(body);
        let (_, mut rest) = rest.split_first_chunk().filter(is_sound).ok_or(Refusal::Damaged)?;
        let mut next = || {
            let (length, after) = rest.split_first_chunk()?;
            let part;
            (part, rest) = after.split_at_checked(u64::from_le_bytes(*length) as usize)?;
            Some(part)
        };
        let mut next = || next().ok_or(Refusal::Damaged);
        Ok(Parts { manifest: next()?, surroundings: next()?, checker: next()? })
    }
}

/// Mapping saves a copy of several megabytes.
#[expect(unsafe_code, reason = "no type can promise that another process leaves the file alone")]
pub fn map(path: &Path) -> io::Result<impl Deref<Target = [u8]>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let file = File::open(path)?;
    // SAFETY: the map is only read, and rcc replaces a precompiled header by renaming another file over it.
    let map: Mmap = unsafe { MmapOptions::new().populate().map(&file) }?;
    Ok(map)
}
