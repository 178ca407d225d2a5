//! Why a student's program died.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Signal;

/// The signals that students meet, and what they mean.
const SIGNALS: [(Signal, &str); 5] = [
    (Signal::SEGV, "SIGSEGV: it used memory that is not its own"),
    (Signal::FPE, "SIGFPE: an integer division by zero, or one that overflows"),
    (Signal::ABORT, "SIGABRT: `abort` was called, or an assertion failed"),
    (Signal::ILL, "SIGILL: it ran an invalid instruction"),
    (Signal::BUS, "SIGBUS: it used an address that the machine refuses"),
];

/// "died of ...", for the signal with this number.
pub fn death(number: i32) -> String {
    match SIGNALS.iter().find(|(signal, _)| signal.as_raw() == number) {
        Some((_, meaning)) => format!("died of {meaning}"),
        None => format!("died of {}", ExitStatus::from_raw(number)),
    }
}
