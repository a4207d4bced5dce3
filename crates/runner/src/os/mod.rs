//! What differs between operating systems. All of the crate's `unsafe` is in these files.

#![allow(unsafe_code)]

#[cfg_attr(all(target_os = "linux", target_pointer_width = "64"), path = "landlock.rs")]
#[cfg_attr(not(all(target_os = "linux", target_pointer_width = "64")), path = "unconfined.rs")]
mod confining;
#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), path = "other_unix.rs")]
mod flavour;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

pub(crate) use confining::*;
#[cfg(windows)]
pub(crate) use windows::*;
#[cfg(unix)]
pub(crate) use {flavour::*, unix::*};
