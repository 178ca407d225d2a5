//! The compiled program, running on a terminal of its own.
//!
//! On a pipe, the C library would hold back what the program prints, and lose it in a crash.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus};
use rustix::pty::{self, OpenptFlags};

/// In bytes. Reading no more at a time leaves room for keys, however much the program prints.
const SIP: u64 = 1 << 16;

/// The process group of each [`Program`], where the thread that handles signals can find it.
static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

fn groups() -> MutexGuard<'static, Vec<Pid>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn signal_all(signal: Signal) {
    groups().iter().for_each(|&group| _ = rustix::process::kill_process_group(group, signal));
}

/// Dropping it stops the program, and the processes that it started in its group.
pub struct Program {
    child: Child,
    terminal: File,
    /// Input for which its terminal has had no room yet.
    unsent: VecDeque<u8>,
}

/// What a program has done since it was last asked.
pub struct News {
    pub output: Vec<u8>,
    /// How it ended, once all its output has been read.
    pub ending: Option<String>,
}

impl Program {
    pub fn start(command: &mut Command) -> io::Result<Program> {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = File::from(pty::openpt(flags)?);
        pty::unlockpt(&terminal)?;
        rustix::io::ioctl_fionbio(&terminal, true)?;
        let far_end = pty::ioctl_tiocgptpeer(&terminal, flags)?;
        command.stdin(far_end.try_clone()?).stdout(far_end.try_clone()?).stderr(far_end);
        adopt_terminal(command);
        let mut groups = groups();
        let child = command.spawn()?;
        groups.push(Pid::from_child(&child));
        Ok(Program { child, terminal, unsent: VecDeque::new() })
    }

    pub fn news(&mut self) -> News {
        if !self.unsent.is_empty()
            && let Ok(sent) = self.terminal.write(self.unsent.as_slices().0)
        {
            self.unsent.drain(..sent);
        }
        // `NOWAIT` leaves it a zombie, so that no other group can be given its number before this one is stopped.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options).ok().flatten();
        let mut output = Vec::new();
        // Reading ends in an error when there is no more for now, and keeps what came before.
        _ = (&self.terminal).take(SIP).read_to_end(&mut output);
        let ending = status.filter(|_| output.is_empty()).map(describe);
        News { output, ending }
    }

    pub fn feed(&mut self, text: &str) {
        self.unsent.extend(text.bytes());
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        let group = Pid::from_child(&self.child);
        _ = rustix::process::kill_process_group(group, Signal::KILL);
        groups().retain(|&other| other != group);
        _ = self.child.wait();
    }
}

/// Makes its standard input the program's controlling terminal. It then cannot draw on the user's, and it is hung up
/// on even if the explorer is killed.
#[expect(unsafe_code, reason = "the standard library has no safe way to act between `fork` and `exec`")]
fn adopt_terminal(command: &mut Command) {
    let adopt = || {
        rustix::process::setsid()?;
        Ok(rustix::process::ioctl_tiocsctty(rustix::stdio::stdin())?)
    };
    // SAFETY: the closure makes two system calls, and neither allocates nor takes a lock.
    unsafe { command.pre_exec(adopt) };
}

fn describe(status: WaitIdStatus) -> String {
    match status.terminating_signal() {
        Some(number) => crate::signal::death(number),
        None => format!("ended with status {}", status.exit_status().unwrap_or_default()),
    }
}
