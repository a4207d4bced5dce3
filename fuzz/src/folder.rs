//! A problem's folder in memory.

use std::io;

use gridsolve_judge::{Outcome, Overrides, Palette, Request};
use gridsolve_problems::{AnyProblem, Files, Opened, PROBLEM_FILE, Purpose};

/// Every file in it holds the same bytes.
#[derive(Debug)]
struct OneFile(Vec<u8>, [String; 1]);

impl Files for OneFile {
    fn name(&self) -> String {
        "problem".into()
    }

    fn path(&self, name: &str) -> String {
        name.into()
    }

    fn names(&self) -> &[String] {
        &self.1
    }

    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(self.0.clone())
    }
}

/// A run of a validator that takes everything.
pub fn approve(_: &Request) -> Outcome {
    Outcome { exit_code: Some(0), ..Outcome::default() }
}

/// The problem whose `problem.toml` is `bytes`, unless that has a mistake.
pub fn described_by(bytes: &[u8]) -> Option<AnyProblem> {
    let files = Box::new(OneFile(bytes.into(), [PROBLEM_FILE.into()]));
    let opened = Opened::folder(files, None, Vec::new(), Purpose::Generate).ok()?;
    opened.prepare(1, Overrides::default(), 1).finish_with(approve).ok()?.ok()
}

/// The first line of what `problem` has against `input`, if it has anything.
pub fn violation(problem: &AnyProblem, input: &[u8]) -> Option<String> {
    let session = problem.validate(gridsolve_puzzles::input("", input, false), Palette::Plain);
    Some(session.finish_with(approve).unwrap().unwrap().first()?.lines().next()?.into())
}
