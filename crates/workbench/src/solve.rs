//! `gridsolve heist` and `gridsolve icemaze`.

use std::ops::ControlFlow;
use std::path::PathBuf;

use crate::input::{Input, or_stdin};
use crate::{Console, Error, Puzzle};

/// Prints the answer to each case of each input, as soon as it is read.
///
/// # Errors
///
/// At the first input that cannot be read: the answers after it would be out of line.
pub fn solve<P: Puzzle>(paths: &[PathBuf], console: &Console) -> Result<(), Error> {
    for path in or_stdin(paths) {
        let answer = |_, case| console.print(P::answer(&case)).map(ControlFlow::Continue);
        Input::open(path, console)?.for_each_case::<P>(answer)?;
    }
    Ok(())
}
