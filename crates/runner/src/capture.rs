//! Keeping what a program prints, within bounds.

use std::collections::VecDeque;

use crate::job::Stream;

/// A program that prints more is stopped. It leaves room for a good deal of debugging.
const MAX_STDOUT: usize = 8 << 20;

/// How much of standard error is kept at its start, and again at its end.
const STDERR_HALF: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Capture {
    stdout: Vec<u8>,
    is_stdout_cut: bool,
    stderr_start: Vec<u8>,
    stderr_end: VecDeque<u8>,
    stderr_left_out: u64,
}

/// What a job printed.
pub(crate) struct Output {
    pub(crate) stdout: Vec<u8>,
    pub(crate) is_stdout_cut: bool,
    pub(crate) stderr: Vec<u8>,
}

impl Capture {
    pub(crate) fn push(&mut self, stream: Stream, bytes: &[u8]) {
        match stream {
            Stream::Stdout => {
                self.is_stdout_cut |= !fill(&mut self.stdout, MAX_STDOUT, bytes).is_empty();
            }
            Stream::Stderr => {
                self.stderr_end.extend(fill(&mut self.stderr_start, STDERR_HALF, bytes));
                let excess = self.stderr_end.len().saturating_sub(STDERR_HALF);
                self.stderr_end.drain(..excess);
                self.stderr_left_out += excess as u64;
            }
        }
    }

    pub(crate) fn is_stdout_cut(&self) -> bool {
        self.is_stdout_cut
    }

    pub(crate) fn finish(self) -> Output {
        let mut stderr = self.stderr_start;
        if self.stderr_left_out > 0 {
            stderr.extend(format!("\n[{} bytes left out]\n", self.stderr_left_out).bytes());
        }
        stderr.extend(self.stderr_end);
        Output { stdout: self.stdout, is_stdout_cut: self.is_stdout_cut, stderr }
    }
}

/// Appends `bytes` until `buffer` has `max_len`, and gives those that did not fit.
fn fill<'a>(buffer: &mut Vec<u8>, max_len: usize, bytes: &'a [u8]) -> &'a [u8] {
    let (fitting, rest) = bytes.split_at(bytes.len().min(max_len - buffer.len()));
    buffer.extend(fitting);
    rest
}
