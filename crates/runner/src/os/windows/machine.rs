//! The memory and idle time of the whole machine.

use std::ptr;

use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading as threading;

use super::check;

pub(crate) fn total_memory() -> Option<u64> {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut memory = MEMORYSTATUSEX { dwLength: size, ..Default::default() };
    // SAFETY: `memory` is live, and says how long it is.
    check(unsafe { GlobalMemoryStatusEx(&mut memory) }).ok().map(|()| memory.ullTotalPhys)
}

/// The time that all processors together have been idle.
pub(super) fn machine_idle() -> u64 {
    let mut idle = FILETIME::default();
    // SAFETY: `idle` is live, and the other two may be null.
    unsafe { threading::GetSystemTimes(&mut idle, ptr::null_mut(), ptr::null_mut()) };
    u64::from(idle.dwHighDateTime) << 32 | u64::from(idle.dwLowDateTime)
}
