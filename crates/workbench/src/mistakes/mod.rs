//! The catalogue of known mistakes. Each puzzle has its own entries; this is their form.
//!
//! It serves three ends: `stress` tries its inputs first, the test set includes them, and a program
//! whose answers are those of one entry's wrong solver is told the mistake's name.

mod variation;

use std::fmt::Debug;

use grid_core::Direction;

pub(crate) use variation::{
    exposing_cases, exposing_input, harmless_input, mutate, separating_input, turned,
};

use crate::generate::{Family, Generate};

/// How many styles are enough for choosing inputs. All of them are tried before a solver is ruled out.
const MAIN_STYLES: usize = 16;

/// A puzzle with a catalogue of mistakes.
pub trait Mistakes: Generate {
    /// One exact way to solve the puzzle wrongly.
    type Flaw: Copy + Debug + 'static;

    /// The catalogue. It may be empty.
    const MISTAKES: &'static [Mistake<Self>];

    /// In how many *styles* a solver with `flaw` can be written. A style is a choice that a right
    /// solver is free to make, such as the order of the directions, but that changes this one's answers.
    /// A flaw that carries something from case to case must have only one.
    fn styles(flaw: Self::Flaw) -> usize;

    /// What a solver with `flaw` does on an input, or a right one with `None`.
    fn predict(flaw: Option<Self::Flaw>, style: usize, cases: &[Self::Draft]) -> Prediction;

    /// The cases of one of the catalogue's examples.
    fn example(text: &str) -> Vec<Self::Draft>;
}

/// One entry of a catalogue.
#[derive(Debug)]
pub struct Mistake<P: Mistakes> {
    /// What a test for it checks, as a file name.
    pub id: &'static str,
    /// Its name, to follow "This looks like".
    pub name: &'static str,
    /// What to do about it.
    pub advice: &'static str,
    /// The forms that it takes in real programs. Each is a wrong solver.
    pub flaws: &'static [P::Flaw],
    /// The inputs that expose it.
    pub exposure: Exposure<P>,
}

/// How a mistake is exposed.
#[derive(Debug)]
pub enum Exposure<P: Mistakes> {
    /// By small inputs. The first is a smallest one. The last exposes most forms of the mistake, and
    /// is the one for the test set.
    Examples(&'static [&'static str]),
    /// Only by the large inputs of a family.
    Family {
        /// The family.
        family: &'static Family<P>,
        /// Changes one of its cases into a *control*: as alike as can be, but harmless.
        remove_cause: fn(&mut P::Draft),
    },
}

/// What a solver does on an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Prediction {
    /// It prints these answers, one for each case.
    Answers(Vec<i64>),
    /// It crashes.
    Crash,
    /// It never ends, or takes many times as long as it should.
    NoEnd,
    /// It misreads the board, so anything can happen.
    Unknown,
}

impl<P: Mistakes> Mistake<P> {
    /// Its small examples, if it has any.
    pub fn examples(&self) -> impl Iterator<Item = Vec<P::Draft>> {
        let texts = match self.exposure {
            Exposure::Examples(texts) => texts,
            Exposure::Family { .. } => &[],
        };
        texts.iter().map(|text| P::example(text))
    }

    /// Its wrong solvers.
    pub fn suspects(&'static self) -> impl Iterator<Item = Suspect<P>> {
        self.flaws.iter().map(move |&flaw| Suspect { mistake: self, flaw })
    }
}

/// One wrong solver of the catalogue.
#[derive(Debug)]
pub struct Suspect<P: Mistakes> {
    /// Its entry.
    pub mistake: &'static Mistake<P>,
    /// What is wrong with it.
    pub flaw: P::Flaw,
}

impl<P: Mistakes> Clone for Suspect<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Mistakes> Copy for Suspect<P> {}

impl<P: Mistakes> Suspect<P> {
    /// The wrong solvers of all mistakes that have small examples.
    pub fn all() -> impl Iterator<Item = Self> {
        let is_small = |mistake: &&Mistake<P>| matches!(mistake.exposure, Exposure::Examples(_));
        P::MISTAKES.iter().filter(is_small).flat_map(Mistake::suspects)
    }

    /// What it does on `cases`, in each of its styles.
    pub fn predictions(self, cases: &[P::Draft]) -> impl Iterator<Item = Prediction> {
        (0..P::styles(self.flaw)).map(move |style| P::predict(Some(self.flaw), style, cases))
    }

    /// Whether it is wrong on `cases` in one of its main styles.
    pub fn can_fail(self, cases: &[P::Draft]) -> bool {
        let right = P::predict(None, 0, cases);
        self.predictions(cases).take(MAIN_STYLES).any(|prediction| prediction != right)
    }

    /// What it does on `cases`, if that is the same in all its main styles.
    fn sure_prediction(self, cases: &[P::Draft]) -> Option<Prediction> {
        let mut predictions = self.predictions(cases).take(MAIN_STYLES);
        predictions.next().filter(|first| predictions.all(|other| other == *first))
    }

    /// Whether it is wrong on `cases` in all its main styles, and always in the same way.
    pub fn must_fail(self, cases: &[P::Draft]) -> bool {
        let mut predictions = self.predictions(cases).take(MAIN_STYLES);
        let first = predictions.next().filter(|first| *first != P::predict(None, 0, cases));
        first.is_some_and(|first| predictions.all(|other| other == first))
    }
}

/// The four directions in one of their 24 orders. Any 24 styles in a row have them all.
pub(crate) fn directions_in_style(style: usize) -> [Direction; 4] {
    let (mut directions, mut digits) = (Direction::ALL, style * 7);
    for last in (1..4).rev() {
        directions.swap(last, last - digits % (last + 1));
        digits /= last + 1;
    }
    directions
}
