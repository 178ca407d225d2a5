//! Values that rcc writes to a file for itself to read back.
//!
//! They have no form but that of rcc's types, so only the same build can read them. A checksum after each covers that too.

use std::hash::BuildHasher;

use bytes::Bytes;
use foldhash::quality::FixedState;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A hash of rcc's source.
pub const BUILD: &str = env!("RCC_BUILD");

pub fn checksum(bytes: &[u8]) -> u64 {
    FixedState::default().hash_one((BUILD, bytes))
}

/// `None` if the value holds a path that is not UTF-8.
pub fn seal(value: &impl Serialize) -> Option<Vec<u8>> {
    let mut bytes = rcc_source::pack(value)?;
    bytes.extend(checksum(&bytes).to_le_bytes());
    Some(bytes)
}

/// `None` if the bytes are damaged, or from another build.
pub fn unseal<T: DeserializeOwned>(sealed: &Bytes) -> Option<T> {
    let (packed, _) =
        sealed.split_last_chunk().filter(|&(packed, sum)| u64::from_le_bytes(*sum) == checksum(packed))?;
    rcc_source::unpack(&sealed.slice_ref(packed))
}
