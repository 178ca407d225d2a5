//! `rcc run`: starts an executable that was never on a disk.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::fs::{MemfdFlags, memfd_create};

/// Turns this process into the program, so that signals and the status reach the user as they are, and there is
/// nothing to clean up however it ends. Returns only if that fails.
pub fn become_program(executable: &[u8], name: &str, arguments: &[OsString]) -> io::Result<std::convert::Infallible> {
    let mut file = File::from(memfd_create("rcc-run", MemfdFlags::CLOEXEC)?);
    file.write_all(executable)?;
    Err(Command::new(format!("/proc/self/fd/{}", file.as_raw_fd())).arg0(name).args(arguments).exec())
}
