//! Ending with a clear error when memory runs out. Rust's own way is to abort.

#![allow(unsafe_code, reason = "only an allocator sees an allocation fail")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;

use crate::console::Status;

/// The system's allocator, except that it ends the run instead of failing.
struct ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

// SAFETY: every call goes to `System` as it came, and its result is returned unchanged or not at all.
unsafe impl GlobalAlloc for ExitWhenFull {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the rules of this same method.
        or_exit(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller keeps the rules of this same method.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller keeps the rules of this same method, and `System` gave the block.
        or_exit(unsafe { System.realloc(block, layout, new_size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the rules of this same method, and `System` gave the block.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        exit();
    }
    block
}

/// Nothing here may allocate.
#[cold]
fn exit() -> ! {
    let message =
        "error: out of memory\n = hint: try a smaller board, or a machine with more memory\n";
    let _ = std::io::stderr().write_all(message.as_bytes());
    std::process::exit(Status::Failed.exit_code().into())
}
