//! Families of random inputs, and recipes for the test set.

mod family;
mod recipe;

pub use family::Family;
pub(crate) use family::Spec;
pub(crate) use recipe::{Recipe, Scale};
