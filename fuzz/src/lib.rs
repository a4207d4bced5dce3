//! What must be true of a reader for any bytes.

mod folder;

use std::fmt::Debug;
use std::io::{self, Read};

pub use folder::{approve, described_by, violation};
use grid_core::internal::{Backend, Format};
use grid_core::text::Reader;

/// Gives one byte a read, so that no row is ever whole in the buffer and all take the slow path.
struct OneByteAtATime<'a>(&'a [u8]);

impl Read for OneByteAtATime<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// Reads `bytes` on the fast path, on the slow path and as an audit, checks that they agree, and
/// returns the cases.
pub fn read_every_way<F: Format<Case: Debug>>(bytes: &[u8]) -> Vec<F::Case> {
    let mut fast = Reader::<F, _>::new(bytes);
    let mut slow = Reader::<F, _>::new(OneByteAtATime(bytes)).with_backend(Backend::PORTABLE);
    let cases: Vec<_> = fast.by_ref().collect();
    assert_eq!(format!("{cases:?}"), format!("{:?}", slow.by_ref().collect::<Vec<_>>()));
    assert_eq!(fast.take_warnings(), slow.take_warnings());

    let (_, audited) = Reader::<F, _>::new(bytes).audit();
    let error = cases.last().and_then(|case| case.as_ref().err());
    assert_eq!(audited.map(|error| error.to_string()), error.map(ToString::to_string));
    cases.into_iter().flatten().collect()
}

/// Checks that the `clean` text of `cases` gives them in each form that needs a second reading.
/// Random bytes would seldom keep to one of those for a whole input.
pub fn check_other_forms<F: Format<Case: Debug + PartialEq>>(clean: &str, cases: &[F::Case]) {
    // The one line of an input without cases shows no margin.
    if cases.is_empty() {
        return;
    }
    let behind = |mark: &str| clean.lines().flat_map(|line| [mark, line, "\n"]).collect::<String>();
    let forms = [
        behind("#").into_bytes(),
        behind("-").into_bytes(),
        format!("Input: {clean}").into_bytes(),
        behind("> > ").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        let read: Result<Vec<_>, _> = Reader::<F, _>::new(&form[..]).collect();
        assert_eq!(read.unwrap(), cases);
    }
}
