//! The command's allocator: the C library's, with a message when it has nothing left to give.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

pub struct Reporting;

// SAFETY: each call is passed on unchanged to the system's allocator, which keeps the trait's promises.
#[expect(unsafe_code, reason = "stable Rust has no other way to hear that memory has run out")]
unsafe impl GlobalAlloc for Reporting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        granted(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn granted(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

/// Allocates nothing itself.
#[cold]
fn out_of_memory() -> ! {
    let message =
        "error: out of memory\n  = help: split the input into smaller files, or raise the limit of `ulimit -v`\n";
    _ = std::io::stderr().write_all(message.as_bytes());
    std::process::exit(1)
}
