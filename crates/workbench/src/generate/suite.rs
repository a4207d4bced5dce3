//! The standard test set: the puzzle's recipes, and its catalogue of mistakes after the small ones.

use std::fmt;

use super::{Dice, FamilyInfo, Recipe, Scale, text_of};
use crate::mistakes::{Mistakes, turned};
use crate::puzzle::{answers, max_cases};

/// One test of the test set. Its data is made only when it is asked for.
pub struct Test {
    /// Its number and what it tests, as a file name.
    pub name: String,
    /// The family of its input, unless that comes from the catalogue.
    pub family: Option<FamilyInfo>,
    make: Box<dyn Fn(u64) -> TestData>,
}

/// An input, and the right output for it.
#[derive(Debug)]
pub struct TestData {
    /// The input.
    pub input: Vec<u8>,
    /// The right output.
    pub output: String,
}

impl Test {
    /// Its data in the test set with this `seed`.
    pub fn data(&self, seed: u64) -> TestData {
        (self.make)(seed)
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Test").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(crate) fn suite<P: Mistakes>() -> Vec<Test> {
    let mut tests = Vec::new();
    let (small, others): (Vec<_>, Vec<_>) =
        P::SUITE.iter().partition(|recipe| recipe.scale == Scale::Small);
    small.into_iter().for_each(|recipe| add_recipe(&mut tests, recipe));
    for mistake in P::MISTAKES {
        let Some(example) = mistake.examples().last() else { continue };
        let symmetries = (max_cases::<P>() / example.len()).min(8);
        let index = tests.len();
        add::<P>(&mut tests, mistake.id, None, move |seed| {
            // Where an input has room for only one, the tests take the symmetries in turn.
            let first = index + (seed % 8) as usize;
            (first..first + symmetries).flat_map(|symmetry| turned(&example, symmetry)).collect()
        });
    }
    others.into_iter().for_each(|recipe| add_recipe(&mut tests, recipe));
    tests
}

fn add_recipe<P: Mistakes>(tests: &mut Vec<Test>, recipe: &'static Recipe<P>) {
    let index = tests.len() as u64;
    let drafts = move |seed| recipe.drafts(Dice::new(seed, index));
    add::<P>(tests, recipe.name, Some(recipe.family.info), drafts);
}

fn add<P: Mistakes>(
    tests: &mut Vec<Test>,
    name: &str,
    family: Option<FamilyInfo>,
    drafts: impl Fn(u64) -> Vec<P::Draft> + 'static,
) {
    let make = move |seed| {
        let input = text_of::<P>(&drafts(seed));
        TestData { output: answers::<P>(&input), input }
    };
    tests.push(Test {
        name: format!("{:02}-{name}", tests.len() + 1),
        family,
        make: Box::new(make),
    });
}
