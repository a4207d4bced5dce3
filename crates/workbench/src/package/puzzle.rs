//! The package of a built-in puzzle.

use gridsolve_judge::Problem;
use gridsolve_judge::grading::Group;

use super::{Package, Statement};
use crate::puzzles::KITS;
use crate::view::Guide;
use crate::{Draft, Puzzle};

/// What only a package needs of a puzzle. It is kept apart, so that the page does not load it.
#[derive(Debug)]
pub(crate) struct Kit {
    pub(crate) puzzle: &'static Puzzle,
    /// The contest that it is from.
    pub(crate) source: &'static str,
    /// In Python.
    pub(crate) validator: &'static str,
    /// In C++.
    pub(crate) accepted: &'static str,
    /// The name of each mistake, a piece of the accepted solution, and what takes its place.
    pub(crate) mistakes: &'static [[&'static str; 3]],
    /// A right but slow solution, in Python.
    pub(crate) slow: &'static str,
    /// A cell's colour in a printed picture, as shares of red, green and blue.
    pub(crate) colour: fn(u8) -> &'static str,
}

impl Puzzle {
    /// Its package, with the test set for `seed`.
    pub fn package(&self, seed: u64) -> Package {
        let kit = KITS
            .into_iter()
            .find(|kit| kit.puzzle.name == self.name)
            .expect("each puzzle has a kit");
        let Guide { title, statement, samples, .. } = self.guide;
        let statement = Statement::new(title, statement, &|_| Ok(Vec::new()));
        let (mut package, mut statement) =
            (Package::default(), statement.expect("no file is read"));
        for (number, sample) in (1..).zip(samples) {
            let (input, answer) = (sample.as_bytes(), self.answers(sample.as_bytes()));
            let boards = self.drafts(input).into_iter().map(|Draft { cells, .. }| cells);
            statement.add_sample(sample, &answer);
            statement.add_picture(number, boards, kit.colour, &self.picture(input, None));
            package.add_test(&number.to_string(), true, Group::Small, input.into(), &answer);
        }
        for test in self.suite(seed) {
            let input = self.text(&test.cases);
            let answer = self.answers(&input);
            package.add_test(&test.name, false, test.group, input, &answer);
        }
        package.add_statement(statement);
        package.add_validator(kit.validator);
        package.add("submissions/accepted/right.cpp", kit.accepted);
        for [name, right, wrong] in kit.mistakes {
            package.add(
                format!("submissions/wrong_answer/{name}.cpp"),
                kit.accepted.replace(right, wrong),
            );
        }
        package.add("submissions/time_limit_exceeded/slow.py", kit.slow);
        package.finish(title, Some(kit.source), self.limits, self.comparison(), seed);
        package
    }
}
