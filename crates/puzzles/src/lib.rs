#![doc = include_str!("../README.md")]

mod builtin;
mod draft;
mod drawing;
mod explain;
mod generate;
mod mistakes;
mod puzzle;
mod reading;
mod rules;
mod view;

pub use builtin::{HEIST, ICE_MAZE, PUZZLES, input, named};
pub use draft::Draft;
pub use drawing::{Camera, Content, Frame, Symbol};
pub use explain::{Command, Document, Format, NumberedCase, Scene, Shot, Viewer};
pub use generate::Family;
pub use mistakes::{Catalogue, Flaw, Mistake, Prediction};
#[cfg(feature = "kits")]
pub use puzzle::Kit;
pub use puzzle::{Change, Event, Generator, Puzzle, Tidied};
pub use reading::Input;
pub use rules::{Probe, Rule, Suspect};
pub use view::{Brush, Guide, Spot, Tour};
