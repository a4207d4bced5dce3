//! Making inputs, and timing whole processes on them.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

pub(crate) const GRIDSOLVE: &str = env!("CARGO_BIN_EXE_gridsolve");

/// Each puzzle, with the families that are made for measuring speed.
pub(crate) const WORKLOADS: [(&str, [&str; 6]); 2] = [
    ("heist", ["open", "random", "letters", "chain", "maze", "snake"]),
    ("icemaze", ["dense", "sparse", "holes", "free", "sealed", "lanes"]),
];

/// Writes `cases` square boards of this `side` to `path`.
pub(crate) fn generate(path: &Path, puzzle: &str, family: &str, side: usize, cases: usize) {
    let args = format!(
        "generate {puzzle} --family {family} --seed 1 --rows {side} --cols {side} --cases {cases}"
    );
    let status =
        Command::new(GRIDSOLVE).args(args.split(' ')).stdout(File::create(path).unwrap()).status();
    assert!(status.unwrap().success());
}

/// The wall time and the output of `command`, with the file `input` as standard input.
pub(crate) fn run(command: &[impl AsRef<OsStr>], input: &Path) -> (Duration, Vec<u8>) {
    let mut process = Command::new(&command[0]);
    process.args(&command[1..]).stdin(File::open(input).unwrap());
    let started = Instant::now();
    let output = process.output().unwrap();
    let elapsed = started.elapsed();
    assert!(output.status.success(), "{process:?}: {}", String::from_utf8_lossy(&output.stderr));
    (elapsed, output.stdout)
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}
