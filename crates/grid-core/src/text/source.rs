//! Where bytes come from.

/// Where a [`Reader`](super::Reader) gets its bytes: a `&[u8]`, or with the `std` feature any
/// `std::io::Read`. It needs no buffer of its own. Without `std`, the whole input must be in memory.
///
/// This trait is sealed.
pub trait Source: sealed::Fill {}

impl<S: sealed::Fill> Source for S {}

/// Why a source gave no bytes.
#[cfg(feature = "std")]
pub(super) type Failure = std::io::Error;
#[cfg(not(feature = "std"))]
pub(super) type Failure = core::convert::Infallible;

mod sealed {
    use super::Failure;

    pub trait Fill {
        /// Puts the next bytes at the start of `buffer` and counts them. Zero means the end.
        fn fill(&mut self, buffer: &mut [u8]) -> Result<usize, Failure>;
    }

    #[cfg(feature = "std")]
    impl<R: std::io::Read> Fill for R {
        fn fill(&mut self, buffer: &mut [u8]) -> Result<usize, Failure> {
            loop {
                match self.read(buffer) {
                    Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                    outcome => return outcome,
                }
            }
        }
    }

    #[cfg(not(feature = "std"))]
    impl Fill for &[u8] {
        fn fill(&mut self, buffer: &mut [u8]) -> Result<usize, Failure> {
            let (next, rest) = self.split_at(self.len().min(buffer.len()));
            buffer[..next.len()].copy_from_slice(next);
            *self = rest;
            Ok(next.len())
        }
    }
}
