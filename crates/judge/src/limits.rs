//! How much time and memory a program gets.

use std::time::Duration;

use crate::language::Runtime;

/// The judge's unit of memory, in bytes.
pub const MEGABYTE: u64 = 1 << 20;

/// The least time for a command. We cannot know how it was built.
const COMMAND_TIME: Duration = Duration::from_secs(2);

/// How many times longer a program may take with a sanitizer in it.
const SANITIZER_SLOWDOWN: u32 = 5;

/// What the judge allows for one problem.
#[derive(Clone, Copy, Debug)]
pub struct JudgeLimits {
    /// The time for a compiled program.
    pub time: Duration,
    /// Its memory, in megabytes.
    pub megabytes: u64,
    /// Whether slower languages get more of both.
    pub has_language_bonus: bool,
}

/// The program that is judged.
#[derive(Clone, Copy, Debug)]
pub enum Subject {
    /// A source file, built as the judge does.
    Source(Runtime),
    /// A source file, built with sanitizers.
    Sanitized,
    /// A command.
    Command(Runtime),
}

/// The limits that the user has set.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overrides {
    /// Processor time.
    pub time: Option<Duration>,
    /// Memory, in megabytes.
    pub megabytes: Option<u64>,
}

/// What one run may use, together with every process that it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Processor time.
    pub time: Duration,
    /// The time in which it neither runs nor waits for a processor.
    pub idle_time: Duration,
    /// Resident memory, in bytes. Without it, only a runaway is stopped.
    pub memory: Option<u64>,
    /// The size of the stack, if not the system's usual one.
    pub stack: Option<u64>,
    /// The time that the judge itself allows, where that is less than we do.
    pub judge_time: Option<Duration>,
}

impl Limits {
    /// The limits for `subject`.
    ///
    /// Our inputs are harder than the judge's, so slower languages always get its bonus of time.
    pub fn new(judge: JudgeLimits, subject: Subject, overrides: Overrides) -> Self {
        let runtime = match subject {
            Subject::Source(runtime) | Subject::Command(runtime) => runtime,
            Subject::Sanitized => Runtime::Native,
        };
        let (time, megabytes) = match runtime {
            Runtime::Native => (judge.time, judge.megabytes),
            Runtime::Jvm => (2 * judge.time + Duration::from_secs(1), 2 * judge.megabytes + 16),
            Runtime::Script => (3 * judge.time + Duration::from_secs(2), 2 * judge.megabytes + 32),
        };
        let megabytes = if judge.has_language_bonus { megabytes } else { judge.megabytes };
        let (time, megabytes) = match subject {
            Subject::Source(_) => (time, Some(megabytes)),
            Subject::Sanitized => (SANITIZER_SLOWDOWN * time, Some(megabytes)),
            Subject::Command(_) => (time.max(COMMAND_TIME), None),
        };
        let time = overrides.time.unwrap_or(time);
        let memory = overrides.megabytes.or(megabytes).map(|size| size.saturating_mul(MEGABYTE));
        let is_our_bonus = runtime != Runtime::Native && !judge.has_language_bonus;
        Self {
            time,
            idle_time: time.saturating_mul(2).saturating_add(Duration::from_secs(4)),
            memory,
            stack: memory.filter(|_| !matches!(subject, Subject::Command(_))),
            judge_time: is_our_bonus.then_some(judge.time),
        }
    }

    /// These limits, multiplied by each factor that is above 1.
    pub(crate) fn stretched(self, time_factor: f64, memory_factor: f64) -> Self {
        let time = Duration::try_from_secs_f64(self.time.as_secs_f64() * time_factor);
        let time = time.ok().filter(|_| time_factor > 1.0).unwrap_or(self.time);
        let more = |bytes: u64| bytes.max((bytes as f64 * memory_factor) as u64);
        Self { time, memory: self.memory.map(more), stack: self.stack.map(more), ..self }
    }

    /// These limits, for a build with checks.
    pub(crate) fn for_checks(self) -> Self {
        Self { time: self.time.saturating_mul(SANITIZER_SLOWDOWN), ..self }
    }

    /// These limits with at most `time`, for runs that are only meant to show an endless loop.
    pub(crate) fn shortened(self, time: Duration) -> Self {
        Self { time: self.time.min(time), idle_time: self.idle_time.min(2 * time), ..self }
    }
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / MEGABYTE as f64)
}
