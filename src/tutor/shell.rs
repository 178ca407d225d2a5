//! Runs commands as a student would type them, within limits on time, memory and output.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{env, fmt};

use rustix::process::{Pid, Resource, Rlimit, Signal};
use wait_timeout::ChildExt;

use crate::error::{Error, Result};

const MEBIBYTE: u64 = 1 << 20;
const OUTPUT_LIMIT: u64 = 64 * MEBIBYTE;
const MEMORY_LIMIT: u64 = 4096 * MEBIBYTE;
/// A shell's status is this plus the signal's number when a command dies of one.
const SIGNALLED: i32 = 128;

/// A `sh` in which `rcc` is a given program, whatever is installed.
pub struct Shell {
    rcc: PathBuf,
    time_limit: Duration,
}

pub struct Run {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Success,
    Status(i32),
    Signal(i32),
    TooMuchOutput,
    OutOfTime(Duration),
}

impl Shell {
    /// `rcc` is an absolute path.
    pub fn new(rcc: PathBuf, time_limit: Duration) -> Shell {
        Shell { rcc, time_limit }
    }

    /// Runs the lines of `script` until one fails. Nothing that they start in the shell's process group outlives them.
    pub fn run(&self, script: &str, folder: &Path, input: &[u8]) -> Result<Run> {
        self.try_run(script, folder, input).map_err(|error| Error::io("run a command in", folder, error))
    }

    fn try_run(&self, script: &str, folder: &Path, input: &[u8]) -> io::Result<Run> {
        let tools = tempfile::tempdir()?;
        std::os::unix::fs::symlink(&self.rcc, tools.path().join("rcc"))?;
        // Files, unlike pipes, never make either side wait for the other.
        let [stdin, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile());
        let (mut stdin, stdout, stderr) = (stdin?, stdout?, stderr?);
        stdin.write_all(input)?;
        stdin.rewind()?;

        let mut command = Command::new("/bin/sh");
        command.args(["-ec", script]).current_dir(folder).env("PATH", search_path(tools.path())).process_group(0);
        command.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        restrain(&mut command, self.time_limit);
        let mut child = command.spawn()?;
        let status = child.wait_timeout(self.time_limit);
        _ = rustix::process::kill_process_group(Pid::from_child(&child), Signal::KILL);
        child.wait()?;
        let ending = status?.map_or(Ending::OutOfTime(self.time_limit), Ending::of);
        Ok(Run { ending, stdout: contents(stdout)?, stderr: contents(stderr)? })
    }
}

fn search_path(first: &Path) -> OsString {
    let mut path = OsString::from(first);
    path.push(":");
    path.push(env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into()));
    path
}

/// If the tutor itself is interrupted, the shell dies with it, and the limit on processor time ends any endless loop
/// that the shell has started.
#[expect(unsafe_code, reason = "the standard library has no safe way to act between `fork` and `exec`")]
fn restrain(command: &mut Command, time_limit: Duration) {
    let limits = [
        (Resource::Fsize, OUTPUT_LIMIT),
        (Resource::Data, MEMORY_LIMIT),
        (Resource::Cpu, time_limit.as_secs().saturating_mul(crate::parallel::processors() as u64).saturating_add(1)),
        (Resource::Core, 0),
    ];
    let set_limits = move || {
        for (resource, most) in limits {
            let current = Some(rustix::process::getrlimit(resource).current.map_or(most, |now| now.min(most)));
            rustix::process::setrlimit(resource, Rlimit { current, maximum: current })?;
        }
        Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
    };
    // SAFETY: the closure only makes system calls, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(set_limits) };
}

fn contents(mut file: File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Ending {
    fn of(status: ExitStatus) -> Ending {
        let reported = status.code().map(|code| code - SIGNALLED).filter(|&it| Signal::from_named_raw(it).is_some());
        match status.signal().or(reported) {
            Some(signal) if signal == Signal::XFSZ.as_raw() => Ending::TooMuchOutput,
            Some(signal) => Ending::Signal(signal),
            None => status.code().filter(|&code| code != 0).map_or(Ending::Success, Ending::Status),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::Success => write!(f, "succeeded"),
            Ending::Status(code) => write!(f, "ended with status {code}"),
            Ending::Signal(number) => f.write_str(&crate::signal::death(number)),
            Ending::TooMuchOutput => write!(f, "was stopped after writing {} MiB", OUTPUT_LIMIT / MEBIBYTE),
            Ending::OutOfTime(limit) => write!(f, "was stopped at the time limit of {} s", limit.as_secs()),
        }
    }
}
