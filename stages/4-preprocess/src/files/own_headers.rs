//! The headers that belong to the compiler and not to the C library, carried in the executable.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::cache::{Identity, ReadError, Source};

/// The folder that they seem to be in.
pub const FOLDER: &str = "<rcc>";

macro_rules! headers {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("../../include/", $name)))),*] };
}

static HEADERS: [(&str, &str); 12] = headers! {
    "cpuid.h" "float.h" "iso646.h" "limits.h" "stdalign.h" "stdarg.h" "stdatomic.h" "stdbool.h" "stdckdint.h" "stddef.h"
    "stdint.h" "stdnoreturn.h"
};

static SOURCES: [OnceLock<Arc<Source>>; HEADERS.len()] = [const { OnceLock::new() }; HEADERS.len()];

pub fn names() -> impl Iterator<Item = &'static str> {
    HEADERS.iter().map(|&(name, _)| name)
}

pub fn get(name: &Path) -> Result<Arc<Source>, ReadError> {
    let index = names().position(|own| name.as_os_str() == own).ok_or(ReadError::Missing)?;
    let read =
        || Arc::new(Source { identity: Some(Identity::Own(index)), ..Source::of_text(HEADERS[index].1.to_owned()) });
    Ok(SOURCES[index].get_or_init(read).clone())
}
