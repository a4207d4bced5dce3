//! Drawing a board and telling its story, as text, JSON or a picture.

pub(crate) mod json;
pub(crate) mod svg;
pub(crate) mod text;

pub(crate) use svg::Picture;
pub use svg::{Camera, Frame, Symbol};
pub(crate) use text::Page;

/// How much a document shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The answer, and why it is right.
    Answer,
    /// The bare board, for setting the question. JSON has no such form.
    Bare,
}
