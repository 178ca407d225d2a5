//! Being ended or suspended, with the terminal and the running program left in order.

use std::{io, thread};

use rustix::process::Signal;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use signal_hook::low_level::emulate_default_handler;

use super::{program, terminal};

/// It takes a thread, because the one that reads keys never returns from a terminal that has hung up.
pub fn tidy_up_before_dying() -> io::Result<()> {
    let mut signals = SignalsInfo::<WithRawSiginfo>::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let wait = move || {
        for signal in signals.forever() {
            // sigaction(2): the code is positive if the kernel sent it. In raw mode no key sends a signal, so such a
            // one was typed at the editor.
            if matches!(signal.si_signo, SIGINT | SIGQUIT) && signal.si_code > 0 {
                continue;
            }
            program::signal_all(Signal::KILL);
            let _no_more_frames = io::stdout().lock();
            terminal::restore();
            _ = emulate_default_handler(signal.si_signo);
        }
    };
    thread::Builder::new().spawn(wait).map(drop)
}

/// Does what `^Z` does outside raw mode, and returns when the shell resumes the job.
pub fn suspend() -> io::Result<()> {
    program::signal_all(Signal::STOP);
    let suspended = rustix::process::kill_current_process_group(Signal::TSTP);
    program::signal_all(Signal::CONT);
    Ok(suspended?)
}
