//! `-g` and its kin.

use std::ffi::OsStr;

use rcc_debug::{Homing, Version};

use super::{Options, text};
use crate::error::{Error, Result};

/// The flags that tune debug information do not ask for it, and may come before the one that does.
#[derive(Clone, Debug, Default)]
pub struct Debugger {
    is_wanted: bool,
    pub stands_alone: bool,
    pub ignores_constructors: bool,
    version: Version,
    pub path_prefixes: Vec<(String, String)>,
}

impl Debugger {
    pub fn options(&self) -> Result<Option<rcc_debug::Options>> {
        if !self.is_wanted {
            return Ok(None);
        }
        let homing = match (self.stands_alone, self.ignores_constructors) {
            (true, _) => Homing::None,
            (false, true) => Homing::ByVtable,
            (false, false) => Homing::ByVtableOrConstructor,
        };
        let folder =
            std::env::current_dir().map_err(|error| Error::io("read", ".".as_ref(), error))?.display().to_string();
        Ok(Some(rcc_debug::Options {
            version: self.version,
            homing,
            folder,
            path_prefixes: self.path_prefixes.clone(),
        }))
    }
}

/// There is one level of detail, which holds all that the lower ones would.
pub fn level(Options { debugger, .. }: &mut Options, level: &OsStr) -> Result<()> {
    match text(level)? {
        "0" | "gdb0" => debugger.is_wanted = false,
        "" | "1" | "2" | "3" | "gdb" | "gdb1" | "gdb2" | "gdb3" | "lldb" | "dwarf" | "line-tables-only" | "mlt" => {
            debugger.is_wanted = true
        }
        "dwarf-4" => (debugger.is_wanted, debugger.version) = (true, Version::Four),
        "dwarf-5" => (debugger.is_wanted, debugger.version) = (true, Version::Five),
        other => {
            return Err(Error::unsupported(format_args!("the flag `-g{other}`"))
                .help("`-g` writes DWARF 5, and `-gdwarf-4` DWARF 4"));
        }
    }
    Ok(())
}
