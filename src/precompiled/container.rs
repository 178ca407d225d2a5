//! The file: a signature, the build of rcc that wrote it, and three sealed parts, each after its length.

use std::fs::File;
use std::io;
use std::path::Path;

use bytes::Bytes;
use memmap2::Mmap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal::Refusal;
use crate::seal::{BUILD, seal, unseal};

const SIGNATURE: &[u8; 8] = b"rcc pch\0";

pub struct Parts {
    pub manifest: Bytes,
    pub surroundings: Bytes,
    pub checker: Bytes,
}

pub fn encode(value: &impl Serialize) -> Result<Bytes, Refusal> {
    seal(value).map(Bytes::from).ok_or(Refusal::Unwritable)
}

pub fn decode<T: DeserializeOwned>(part: &Bytes) -> Result<T, Refusal> {
    unseal(part).ok_or(Refusal::Damaged)
}

impl Parts {
    pub fn join(self) -> Vec<u8> {
        let mut file = [SIGNATURE, BUILD.as_bytes()].concat();
        for part in [self.manifest, self.surroundings, self.checker] {
            file.extend((part.len() as u64).to_le_bytes());
            file.extend_from_slice(&part);
        }
        file
    }

    pub fn split(file: &Bytes) -> Result<Self, Refusal> {
        let rest = file.strip_prefix(SIGNATURE).ok_or(Refusal::Foreign)?;
        let (build, mut rest) = rest.split_at_checked(BUILD.len()).ok_or(Refusal::Damaged)?;
        if build != BUILD.as_bytes() {
            return Err(Refusal::OtherBuild);
        }
        let mut next = || {
            let length = u64::from_le_bytes(rest.split_off(..size_of::<u64>())?.try_into().ok()?);
            rest.split_off(..length as usize)
        };
        let mut next = || next().map(|part| file.slice_ref(part)).ok_or(Refusal::Damaged);
        Ok(Parts { manifest: next()?, surroundings: next()?, checker: next()? })
    }
}

/// Mapping saves a copy of several megabytes.
#[expect(unsafe_code, reason = "no type can promise that another process leaves the file alone")]
pub fn map(path: &Path) -> io::Result<Bytes> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let file = File::open(path)?;
    // SAFETY: the map is only read, and rcc replaces a precompiled header by renaming another file over it.
    unsafe { Mmap::map(&file) }.map(Bytes::from_owner)
}
