//! Collecting what a program prints.

use std::io::Read;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// How long output may take to arrive after the program has ended.
const GRACE: Duration = Duration::from_millis(500);

/// A pipe that a thread of its own keeps empty.
pub(crate) struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    /// Disconnects when the thread ends.
    alive: Receiver<()>,
}

impl Capture {
    /// Reads `pipe` until it closes, or `go_on` says that the bytes so far are enough.
    pub(crate) fn start(
        pipe: Option<impl Read + Send + 'static>,
        go_on: impl Fn(&mut Vec<u8>) -> bool + Send + 'static,
    ) -> Self {
        let (bytes, (sender, alive)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let (shared, mut pipe) = (Arc::clone(&bytes), pipe.expect("the stream is piped"));
        thread::spawn(move || {
            let (_sender, mut buffer) = (sender, [0; 8192]);
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = shared.lock().expect("no reader panics");
                bytes.extend(&buffer[..count]);
                if !go_on(&mut bytes) {
                    break;
                }
            }
        });
        Self { bytes, alive }
    }

    pub(crate) fn bytes(&self) -> std::sync::MutexGuard<'_, Vec<u8>> {
        self.bytes.lock().expect("no reader panics")
    }

    pub(crate) fn is_closed_within(&self, patience: Duration) -> bool {
        self.alive.recv_timeout(patience) == Err(RecvTimeoutError::Disconnected)
    }

    /// What was read. A process that got away may hold the pipe open, so the wait is bounded.
    pub(crate) fn finish(self) -> Vec<u8> {
        self.is_closed_within(GRACE);
        std::mem::take(&mut self.bytes())
    }
}
