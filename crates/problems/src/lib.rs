#![doc = include_str!("../README.md")]

mod audit;
mod files;
mod folder;
mod handle;
mod lookalike;
mod opened;
mod own_program;
mod package;
mod purpose;

pub use files::{Files, GivenInput, is_answer};
pub use folder::{Drafted, PROBLEM_FILE, TRIES, draft};
pub use handle::{AnyProblem, Pieces};
pub use opened::{Opened, Terms};
pub use package::{FailingSolution, METADATA, Package, TestFile};
pub use purpose::Purpose;
