//! What a run may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::memory::{self, GIB};
use crate::os;

/// How many times more memory and stack a sanitized program gets, for the sanitizer's own use.
const SANITIZER_ROOM: u64 = 4;

/// The address sanitizer cannot follow a larger stack.
const MAX_SANITIZED_STACK: u64 = GIB;

/// What one run may use, together with every process that it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time.
    pub cpu_time: Duration,
    /// Time in which it neither runs nor waits for a processor.
    pub idle_time: Duration,
    /// Resident memory in bytes. Without a limit, it is still stopped before it hurts the machine.
    pub memory: Option<u64>,
    /// The size of its stack in bytes, as far as the system allows. `None` leaves it as ours is.
    pub stack: Option<u64>,
}

/// [`Limits`] as they are applied on this machine.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Allowance {
    pub(crate) cpu_time: Duration,
    pub(crate) idle_time: Duration,
    pub(crate) memory: u64,
    pub(crate) stack: Option<u64>,
}

impl Limits {
    pub(crate) fn allowance(self, is_sanitized: bool) -> Allowance {
        let Self { cpu_time, idle_time, mut memory, mut stack } = self;
        if is_sanitized {
            let with_room = |bytes: u64| bytes.saturating_mul(SANITIZER_ROOM);
            memory = memory.map(|bytes| with_room(bytes).max(memory::default_limit()));
            stack = stack.map(|bytes| with_room(bytes).min(MAX_SANITIZED_STACK));
        }
        let memory = memory.unwrap_or_else(memory::default_limit).min(memory::max_limit());
        // New threads get a stack of this size too, and fail to start if the machine has no room.
        let stack = stack.and_then(|bytes| os::allowed_stack(bytes.min(memory::max_limit())));
        Allowance { cpu_time, idle_time, memory, stack }
    }
}
