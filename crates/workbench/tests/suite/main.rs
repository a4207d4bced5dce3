//! The reader's properties, the generators, and the stress test on faulty solvers.

mod faulty;
mod generating;
mod reading;
mod stressing;
