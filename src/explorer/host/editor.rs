//! The user's editor.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::Command;

use crate::error::{Error, Result};

/// Runs `$VISUAL` or `$EDITOR` until it ends. They may hold flags, so a shell reads them, but never the file's name.
pub fn open(path: &Path, line: usize) -> Result<()> {
    // A name that starts with `-` or `+` would be taken for a flag.
    let path = Path::new(".").join(path);
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"eval "exec ${VISUAL:-${EDITOR:-vi}}" '"$@"'"#, "rcc", &format!("+{line}")]).arg(&path);
    match shell.status().map_err(|error| Error::io("edit", &path, error))? {
        status if status.success() => Ok(()),
        status => Err(Error::new(format!("the editor failed ({status}); the variable EDITOR chooses it"))),
    }
}

/// Writes an example to a file of its name, unless that would replace one.
pub fn save_copy(name: &str, text: &str) -> Result<()> {
    File::create_new(name).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Error::new(format!("this folder has a `{name}` already; `rcc explore {name}` opens it"))
        }
        _ => Error::io("create", name.as_ref(), error),
    })
}
