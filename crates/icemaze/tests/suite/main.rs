//! The solver and the explanations against a slow solver written from the rules.

mod explanations;
mod mistakes;
mod oracle;
mod solver;
#[cfg(feature = "serde")]
mod stored;
mod strategies;
