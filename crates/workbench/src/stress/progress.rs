//! The progress bar.
//!
//! It is written here because indicatif links the maths library, and loading that would cost every
//! run of the solvers a twentieth of its time.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Progress;

const BAR: usize = 20;

/// The columns that a line is padded to, so that it covers the one before.
const LINE: usize = 56;

const PAUSE: Duration = Duration::from_millis(80);

/// One line on standard error, which is wiped when this is dropped.
pub(super) struct ProgressBar {
    /// When the line may next be drawn; `None` if it is never to be.
    due: Option<Mutex<Instant>>,
}

impl ProgressBar {
    /// A bar that shows only if standard error is a terminal.
    pub(super) fn on_terminal() -> Self {
        Self { due: io::stderr().is_terminal().then(|| Mutex::new(Instant::now())) }
    }

    pub(super) fn show(&self, progress: Progress) {
        let Some(Ok(mut due)) = self.due.as_ref().map(Mutex::lock) else { return };
        match progress {
            Progress::Searching(..) if Instant::now() < *due => return,
            Progress::Searching(index, all) => {
                let done = "#".repeat((BAR as f64 * index as f64 / all as f64) as usize);
                draw(&format!("searching [{done:-<BAR$}] {index}/{all} inputs"));
            }
            Progress::Shrinking(cells) => draw(&format!("shrinking: {cells} cells so far")),
        }
        *due = Instant::now() + PAUSE;
    }
}

impl Drop for ProgressBar {
    fn drop(&mut self) {
        if self.due.is_some() {
            draw("");
        }
    }
}

fn draw(line: &str) {
    // Progress that cannot be shown is no reason to stop.
    let _ = io::stderr().write_all(format!("\r{line:LINE$}\r").as_bytes());
}
