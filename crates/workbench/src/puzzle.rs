//! What every command needs to know of a puzzle.

use grid_core::internal::Format;
use grid_core::text::Reader;

use crate::{Heist, IceMaze};

/// A puzzle: its judge format, with a name and a solver.
pub trait Puzzle: Format + 'static {
    /// Its name on the command line.
    const NAME: &'static str;

    /// The order of the numbers above a board, in words.
    const SIZE_LINE: &'static str;

    /// The puzzle whose input it is most likely to be given by mistake.
    type Other: Puzzle;

    /// The judge's line of output for `case`.
    fn answer(case: &Self::Case) -> String;
}

impl Puzzle for Heist {
    const NAME: &'static str = "heist";
    const SIZE_LINE: &'static str = "a heist case starts with its height, then its width";
    type Other = IceMaze;

    fn answer(case: &heist::Case) -> String {
        heist::judge::output([case.solve()])
    }
}

impl Puzzle for IceMaze {
    const NAME: &'static str = "icemaze";
    const SIZE_LINE: &'static str = "an ice maze starts with its width, then its height";
    type Other = Heist;

    fn answer(maze: &icemaze::Maze) -> String {
        icemaze::judge::output(maze.solve())
    }
}

/// The cases of an `input` that was generated here.
pub(crate) fn cases<P: Puzzle>(input: &[u8]) -> impl Iterator<Item = P::Case> {
    Reader::<P, _>::new(input).map(|case| case.expect("a generated input is well formed"))
}

/// The judge's output for an `input` that was generated here.
pub(crate) fn answers<P: Puzzle>(input: &[u8]) -> String {
    cases::<P>(input).map(|case| P::answer(&case)).collect()
}
