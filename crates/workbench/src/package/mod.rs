//! A problem as a package in the legacy ICPC format, which Kattis, DOMjudge and Hydro load.

mod formula;
mod hydro;
mod programs;
mod puzzle;
mod statement;
mod tex;

use std::collections::BTreeMap;
use std::path::{Component, Path};

use gridsolve_judge::JudgeLimits;
use gridsolve_judge::comparison::{Comparison, is_laid_out};
use gridsolve_judge::grading::Group;
pub(crate) use puzzle::Kit;
use serde_json::Value;
pub(crate) use statement::{Statement, literal};

use crate::Diagnostic;
use crate::folder::{Job, OwnProgram};
use crate::generate::Dice;

/// The file that describes a package.
pub const METADATA: &str = "problem.yaml";

/// In that, the comments before the name of each test, and of each other file.
const TEST_COMMENT: &str = "# test: ";
const FILE_COMMENT: &str = "# file: ";

/// The files of a package.
#[derive(Debug, Default)]
pub struct Package {
    /// Each file's bytes, by its path in the package.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The paths of those that must be executable.
    pub scripts: Vec<String>,
    /// The problem's own programs, by their paths in the package.
    pub programs: Vec<OwnProgram>,
    /// What the teacher has yet to add, or should know.
    pub gaps: Vec<Diagnostic>,
    /// The path of each test, without its extension.
    tests: Vec<(String, Group)>,
    has_laid_out_answers: bool,
}

impl Package {
    /// How many tests it has, samples included.
    pub fn test_count(&self) -> usize {
        self.tests.len()
    }

    /// The paths of the files that were written with this `metadata`.
    pub fn files_listed_in(metadata: &str) -> impl Iterator<Item = String> {
        let after = |comment| metadata.lines().filter_map(move |line| line.strip_prefix(comment));
        let tests = after(TEST_COMMENT).flat_map(|it| [format!("{it}.in"), format!("{it}.ans")]);
        let is_inside = |path: &String| {
            Path::new(path).components().all(|it| matches!(it, Component::Normal(_)))
        };
        tests.chain(after(FILE_COMMENT).map(Into::into)).filter(is_inside)
    }

    pub(crate) fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), bytes.into());
    }

    pub(crate) fn add_test(
        &mut self,
        name: &str,
        is_sample: bool,
        group: Group,
        input: Vec<u8>,
        answer: &str,
    ) {
        let test =
            format!("data/{}/{}", if is_sample { "sample" } else { "secret" }, plain_name(name));
        self.add(format!("{test}.in"), input);
        self.add(format!("{test}.ans"), answer);
        self.tests.push((test, group));
        self.has_laid_out_answers |= is_laid_out(answer);
    }

    pub(crate) fn add_statement(&mut self, statement: Statement) {
        let (files, gaps) = statement.finish();
        self.files.extend(files);
        self.gaps.extend(gaps);
    }

    /// Adds the files that describe it, once the rest is there.
    pub(crate) fn finish(
        &mut self,
        title: &str,
        source: Option<&str>,
        limits: JudgeLimits,
        comparison: Comparison,
        seed: u64,
    ) {
        let validation = self.validation(comparison);
        self.add_config_for_hydro(limits);
        let seconds = limits.time.as_secs_f64();
        self.add("domjudge-problem.ini", format!("timelimit={seconds}\n"));
        self.add(".timelimit", format!("{seconds}\n"));

        let mut yaml =
            format!("# Written by `gridsolve export --seed {seed}`. Keep that seed secret.\n");
        // A string in JSON is one in YAML too.
        yaml += &format!("name: {}\nuuid: {}\n", Value::from(title), uuid(title, seed));
        yaml.extend(source.map(|source| format!("source: {}\n", Value::from(source))));
        yaml += &format!(
            "{validation}\nlimits:\n  memory: {}\n\n# `export --force` removes these.\n",
            limits.megabytes
        );
        yaml.extend(self.tests.iter().map(|(test, _)| format!("{TEST_COMMENT}{test}\n")));
        let others =
            self.files.keys().filter(|path| !path.starts_with("data/") && !path.contains('\n'));
        yaml.extend(others.map(|path| format!("{FILE_COMMENT}{path}\n")));
        self.add(METADATA, yaml);
    }

    /// The line of the metadata that says how outputs are judged.
    fn validation(&mut self, comparison: Comparison) -> String {
        match comparison.tolerance.filter(|_| comparison.allows_an_error()) {
            _ if self.programs.iter().any(|program| program.job == Job::Checker) => {}
            Some(tolerance) => {
                self.gaps.push(hydro::lack_of_tolerance());
                return format!("validator_flags: case_sensitive float_tolerance {tolerance:e}");
            }
            // The format's own flag for spaces would count those at the end of a line too.
            None if self.has_laid_out_answers => {
                self.add("output_validators/lines/lines.py", include_str!("lines.py"));
            }
            None => return "validator_flags: case_sensitive".into(),
        }
        "validation: custom".into()
    }
}

/// `name` with only the characters that the format allows in a file's name.
fn plain_name(name: &str) -> String {
    let is_allowed = |symbol: char| symbol.is_ascii_alphanumeric() || "-_".contains(symbol);
    name.replace(|symbol| !is_allowed(symbol), "").trim_matches(['-', '_']).into()
}

/// One of version 4, which the seed decides like everything else.
fn uuid(title: &str, seed: u64) -> String {
    let mut dice =
        Dice::new(seed, title.bytes().fold(0, |hash, byte| hash.rotate_left(7) ^ u64::from(byte)));
    let digit = |place| match place {
        'x' => char::from(dice.pick(b"0123456789abcdef")),
        fixed => fixed,
    };
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".chars().map(digit).collect()
}
