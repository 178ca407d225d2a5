//! The compiled program, running on a terminal of its own.
//!
//! On a pipe, the C library would hold back what the program prints, and lose it in a crash.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, WaitIdStatus};
use rustix::pty::{self, OpenptFlags};

/// In bytes. Reading no more at a time leaves room for keys, however much the program prints.
const SIP: u64 = 1 << 16;

/// The signals that students meet, and what they mean.
const SIGNALS: [(Signal, &str); 5] = [
    (Signal::SEGV, "SIGSEGV: it used memory that is not its own"),
    (Signal::FPE, "SIGFPE: an integer division by zero, or one that overflows"),
    (Signal::ABORT, "SIGABRT: `abort` was called, or an assertion failed"),
    (Signal::ILL, "SIGILL: it ran an invalid instruction"),
    (Signal::BUS, "SIGBUS: it used an address that the machine refuses"),
];

/// Dropping it stops the program, and the processes that it started in its group.
pub struct Program {
    child: Child,
    terminal: File,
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
        Ok(Program { child: command.spawn()?, terminal })
    }

    /// What it has written since the last call and, once that is all, how it ended.
    pub fn news(&mut self) -> (Vec<u8>, Option<String>) {
        // `NOWAIT` leaves it a zombie, so that no other group can be given its number before this one is stopped.
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options).ok().flatten();
        let mut output = Vec::new();
        // Reading ends in an error when there is no more for now, and keeps what came before.
        _ = (&self.terminal).take(SIP).read_to_end(&mut output);
        let ending = status.filter(|_| output.is_empty()).map(describe);
        (output, ending)
    }

    pub fn feed(&mut self, text: &str) -> io::Result<()> {
        self.terminal.write_all(text.as_bytes())
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = rustix::process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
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
    let Some(number) = status.terminating_signal() else {
        return format!("ended with status {}", status.exit_status().unwrap_or_default());
    };
    match SIGNALS.iter().find(|(signal, _)| signal.as_raw() == number) {
        Some((_, meaning)) => format!("died of {meaning}"),
        None => format!("died of {}", ExitStatus::from_raw(number)),
    }
}
