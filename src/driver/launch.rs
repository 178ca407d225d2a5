//! Starts an executable that was never on a disk.

use std::convert::Infallible;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use rustix::fs::{MemfdFlags, memfd_create};

pub struct Launcher {
    pub command: Command,
    /// The command names this file by its descriptor, so it has to stay open.
    _executable: File,
}

impl Launcher {
    /// The program is named after `source`, its first source file.
    pub fn new(executable: &[u8], source: Option<&str>, arguments: &[OsString]) -> io::Result<Launcher> {
        let mut file = File::from(memfd_create("rcc-run", MemfdFlags::CLOEXEC)?);
        file.write_all(executable)?;
        let mut command = Command::new(format!("/proc/self/fd/{}", file.as_raw_fd()));
        command.arg0(source.map_or("a.out".into(), |source| Path::new(source).with_extension(""))).args(arguments);
        Ok(Launcher { command, _executable: file })
    }

    /// Turns this process into the program, so that signals and the status reach the user as they are, and there is
    /// nothing to clean up however it ends. Returns only if that fails.
    pub fn become_program(mut self) -> io::Result<Infallible> {
        Err(self.command.exec())
    }
}
