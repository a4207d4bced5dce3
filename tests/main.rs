//! The binary, end to end. Each snapshot shows the command, its input, both streams and the exit code.

mod answers;
mod errors;
mod harness;
#[cfg(unix)]
mod streams;
mod untidy;
mod validate;
