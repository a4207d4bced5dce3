//! Noticing that the user wants us to stop.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::{Error, os};

/// Catches Ctrl-C, TERM, HUP and QUIT, so that there is time to clean up and report.
#[derive(Clone, Debug)]
pub struct Interrupts {
    /// The last signal that came, or 0.
    signal: Arc<AtomicUsize>,
}

impl Interrupts {
    /// Starts to catch the signals. One that is ignored, as under `nohup`, stays ignored.
    ///
    /// # Errors
    ///
    /// If the system refuses a handler.
    pub fn watch() -> io::Result<Self> {
        let signal = Arc::new(AtomicUsize::new(0));
        for number in os::interrupt_signals() {
            signal_hook::flag::register_usize(number, Arc::clone(&signal), number as usize)?;
        }
        Ok(Self { signal })
    }

    /// The signal that asked us to stop, if one has.
    pub fn signal(&self) -> Option<u8> {
        u8::try_from(self.signal.load(Relaxed)).ok().filter(|&signal| signal != 0)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.signal().map_or(Ok(()), |signal| Err(Error::Interrupted(signal)))
    }
}
