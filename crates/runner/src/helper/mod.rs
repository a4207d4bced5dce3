//! The helper process, which starts and watches jobs on Unix.
//!
//! ```text
//! us ──requests──▶ helper ──starts──▶ program ──▶ its children
//!    ◀──replies───        ◀──output──
//! ```
//!
//! A helper is our own binary, started again. It runs one job at a time, and lives as long as the
//! [`Workspace`](crate::workspace::Workspace). It is there for four reasons:
//!
//! - Every process below it belongs to the job, so it can end them all and harm no other.
//! - It has a process group of its own, and sees our pipe close. So it cleans up after a SIGKILL.
//! - A child's peak memory starts at its parent's, and a helper stays small.
//! - It has one thread, so a job's pipes cannot leak into another job, as they can on macOS.

mod forking;
mod input;
mod launcher;
mod serve;
mod tree;
mod wire;

pub(crate) use launcher::Launcher;
pub(crate) use serve::serve_if_asked;

/// The first argument of a helper. The second is the temporary folder.
const FLAG: &str = "--gridsolve-runner-helper";
