//! What a run may use.

use gridsolve_judge::Limits;

use crate::job::{Allowance, GIB};
use crate::memory::{self};
use crate::os;

/// How many times more memory and stack a sanitized program gets, for the sanitizer's own use.
const SANITIZER_ROOM: u64 = 4;

/// The address sanitizer cannot follow a larger stack.
const MAX_SANITIZED_STACK: u64 = GIB;

impl Allowance {
    pub(crate) fn new(limits: Limits, is_sanitized: bool) -> Self {
        let Limits { time: cpu_time, idle_time, mut memory, mut stack, .. } = limits;
        if is_sanitized {
            let with_room = |bytes: u64| bytes.saturating_mul(SANITIZER_ROOM);
            memory = memory.map(|bytes| with_room(bytes).max(memory::default_limit()));
            stack = stack.map(|bytes| with_room(bytes).min(MAX_SANITIZED_STACK));
        }
        let memory = memory.unwrap_or_else(memory::default_limit).min(memory::max_limit());
        // New threads get a stack of this size too, and fail to start if the machine has no room.
        let stack = stack.and_then(|bytes| os::allowed_stack(bytes.min(memory::max_limit())));
        Self { cpu_time, idle_time, memory, stack }
    }
}
