//! Values that stay in a precompiled header's file until something looks at them.
//!
//! A unit uses little of what its headers declare, so most of the file is never decoded.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::sync::OnceLock;

use bytes::Bytes;
use serde::de::DeserializeOwned;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

thread_local! {
    /// What [`unpack`] is reading. Serde has no other way to hand it to each [`Packed`] inside.
    static UNPACKING: RefCell<Bytes> = RefCell::default();
}

pub fn pack(value: &(impl Serialize + ?Sized)) -> Option<Vec<u8>> {
    postcard::to_stdvec(value).ok()
}

/// Decodes what [`pack`] gave, except that each [`Packed`] in it only keeps its share of `bytes`.
pub fn unpack<T: DeserializeOwned>(bytes: &Bytes) -> Option<T> {
    let outer = UNPACKING.replace(bytes.clone());
    let value = postcard::from_bytes(bytes).ok();
    UNPACKING.set(outer);
    value
}

/// A `T`, which is decoded when it is first used.
#[derive(Clone, Debug)]
pub struct Packed<T> {
    value: OnceLock<T>,
    bytes: Bytes,
}

impl<T> From<T> for Packed<T> {
    fn from(value: T) -> Self {
        Packed { value: value.into(), bytes: Bytes::new() }
    }
}

impl<T: DeserializeOwned> Deref for Packed<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value.get_or_init(|| unpack(&self.bytes).expect("this build wrote the file, and its checksum is right"))
    }
}

impl<T: DeserializeOwned> DerefMut for Packed<T> {
    fn deref_mut(&mut self) -> &mut T {
        let _: &T = self;
        self.value.get_mut().expect("it has just been decoded")
    }
}

/// Is written so that it can be read back as a [`Packed`].
pub(crate) struct ToPack<'a, T: ?Sized>(pub &'a T);

impl<T: Serialize + ?Sized> Serialize for ToPack<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&pack(self.0).ok_or_else(|| S::Error::custom("cannot be packed"))?)
    }
}

impl<T: Serialize + DeserializeOwned> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ToPack::<T>(self).serialize(serializer)
    }
}

/// Only [`unpack`] can read it.
impl<'de, T> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let share = <&[u8]>::deserialize(deserializer)?;
        Ok(Packed { value: OnceLock::new(), bytes: UNPACKING.with_borrow(|all| all.slice_ref(share)) })
    }
}
