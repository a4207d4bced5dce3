//! One case of any puzzle.

use std::fmt;
use std::io::{self, Write};

use grid_core::Size;

use crate::drawing::{Content, Page, Picture};
use crate::view::Exhibit;

/// A puzzle's own type for a case. Each `number` is its place in the input.
pub(crate) trait Explain {
    fn board_size(&self) -> Size;

    /// The judge's line of output.
    fn answer(&self) -> String;

    fn text(&self, number: u64, content: Content, page: &mut Page);

    /// Writes one JSON object.
    fn json(&self, number: u64, out: &mut dyn Write) -> io::Result<()>;

    /// Adds a panel to `picture`.
    fn draw(&self, number: u64, content: Content, picture: &mut Picture<'_>);

    /// Solves it, to show it on a screen.
    fn exhibit(&self, number: u64) -> Box<dyn Exhibit>;
}

/// One case of any puzzle.
pub struct NumberedCase {
    /// Its number in the input, from 1.
    pub number: u64,
    pub(crate) inner: Box<dyn Explain>,
}

impl NumberedCase {
    /// The size of its board.
    pub fn size(&self) -> Size {
        self.inner.board_size()
    }

    /// The judge's line of output.
    pub fn answer(&self) -> String {
        self.inner.answer()
    }
}

impl fmt::Debug for NumberedCase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "case {}", self.number)
    }
}
