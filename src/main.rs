//! The `rcc` command.

mod memory;

use std::io::Write;
use std::panic::PanicHookInfo;
use std::process::{self, ExitCode};

/// `EX_SOFTWARE`, which no input may cause.
const INTERNAL_ERROR: i32 = 70;

#[global_allocator]
static ALLOCATOR: memory::Reporting = memory::Reporting;

fn main() -> ExitCode {
    std::panic::set_hook(Box::new(internal_error));
    rcc::driver::main(std::env::args_os().skip(1))
}

/// Ends the process from whichever thread failed, before any output is written from a broken state.
fn internal_error(panic: &PanicHookInfo) {
    let cause = panic.payload_as_str().unwrap_or("no message").escape_debug();
    let place = panic.location().map_or(String::new(), |place| format!(" at {place}"));
    let mut errors = std::io::stderr().lock();
    _ = writeln!(errors, "internal error in rcc {}{place}: {cause}", env!("CARGO_PKG_VERSION"));
    _ = writeln!(
        errors,
        "This is a bug in rcc. Please report it, with your command and the output of `rcc -E` for it."
    );
    let backtrace = std::backtrace::Backtrace::capture();
    if backtrace.status() == std::backtrace::BacktraceStatus::Captured {
        _ = writeln!(errors, "{backtrace}");
    }
    process::exit(INTERNAL_ERROR);
}
