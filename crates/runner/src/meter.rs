//! Holding a running job to its limits.

use std::time::{Duration, Instant};

use crate::job::{Account, Allowance, Exit, Limit, Usage};

/// How often a running job is measured.
pub(crate) const TICK: Duration = Duration::from_millis(10);

/// A longer gap between samples means that we did not run ourselves, and says nothing of the job.
const MAX_GAP: Duration = Duration::from_millis(100);

/// One look at a running job.
#[derive(Default)]
pub(crate) struct Sample {
    pub(crate) usage: Usage,
    /// Whether any of its threads is running, or waiting for a processor.
    pub(crate) is_runnable: bool,
}

/// Adds up the samples of one job.
pub(crate) struct Meter {
    allowance: Allowance,
    peak: Usage,
    idle_time: Duration,
    last_sample: Instant,
}

impl Meter {
    pub(crate) fn start(allowance: Allowance) -> Self {
        let (peak, idle_time) = Default::default();
        Self { allowance, peak, idle_time, last_sample: Instant::now() }
    }

    pub(crate) fn until_next_sample(&self) -> Duration {
        TICK.saturating_sub(self.last_sample.elapsed())
    }

    pub(crate) fn record(&mut self, sample: &Sample) {
        let gap = self.last_sample.elapsed().min(MAX_GAP);
        self.last_sample = Instant::now();
        // The state at one moment stands for the whole gap. Over many samples that is right on
        // average, so a sleeper that wakes now and then is still idle for most of the time.
        if !sample.is_runnable {
            let worked = sample.usage.cpu_time.saturating_sub(self.peak.cpu_time);
            self.idle_time += gap.saturating_sub(worked);
        }
        self.raise_peak(sample.usage);
    }

    pub(crate) fn exceeded(&self) -> Option<Limit> {
        if self.peak.memory > self.allowance.memory {
            Some(Limit::Memory)
        } else if self.peak.cpu_time > self.allowance.cpu_time {
            Some(Limit::CpuTime)
        } else if self.idle_time > self.allowance.idle_time {
            Some(Limit::IdleTime)
        } else {
            None
        }
    }

    /// `total` is the system's own account, which also covers the time between samples.
    pub(crate) fn finish(mut self, exit: Exit, total: Usage, has_read_input: bool) -> Account {
        self.raise_peak(total);
        Account {
            exit,
            exceeded: self.exceeded(),
            peak: self.peak,
            thread_stack: 0,
            has_read_input,
        }
    }

    fn raise_peak(&mut self, usage: Usage) {
        self.peak = Usage {
            cpu_time: self.peak.cpu_time.max(usage.cpu_time),
            memory: self.peak.memory.max(usage.memory),
            stack: self.peak.stack.max(usage.stack),
        };
    }
}
