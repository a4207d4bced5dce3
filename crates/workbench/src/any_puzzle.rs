//! A puzzle that is chosen at run time.
//!
//! The rest of this crate is generic over the puzzle. These traits hide that type, so that puzzles can
//! stand in [one list](crate::puzzles::PUZZLES), and no caller has to name one.

use std::fmt::Debug;
use std::io::{self, Write};
use std::rc::Rc;

use grid_core::Size;

#[cfg(doc)]
use crate::explain::Explain;
use crate::explain::{Content, Page, Picture};
use crate::generate::{self, FamilyInfo, Generator, Shape, Test};
use crate::input::{Cases, FirstError, first_error};
use crate::judge::{JudgeLimits, Limits, Session};
use crate::stress::{self, Finding, Settings};
use crate::testing::{self, Results, TestInput};
use crate::tidy::tidy;
use crate::validate::violations;
use crate::view::{Change, Exhibit, Guide, View, edited};
use crate::{Diagnostic, Event, Input, Palette, Tidied};

/// Everything that can be done with a puzzle. Every [`View`] puzzle has it.
pub trait AnyPuzzle: Debug + Sync {
    /// Its name on the command line.
    fn name(&self) -> &'static str;

    /// Its number at the judge.
    fn number(&self) -> &'static str;

    /// What the judge allows.
    fn limits(&self) -> JudgeLimits;

    /// The help for the command that solves it.
    fn about(&self) -> &'static str;

    /// The cases of `input`, with the warnings on the way. It ends after the first error.
    fn read<'a>(&self, input: Input<'a>) -> Box<dyn Iterator<Item = Event> + 'a>;

    /// How far `text` can be read as this puzzle's input. `None` if it starts with a whole case.
    fn first_error(&self, text: &[u8]) -> Option<FirstError>;

    /// Where `input` differs from what the judge would give, as paragraphs of text.
    ///
    /// # Errors
    ///
    /// If its bytes cannot be read.
    fn validate(&self, input: Input<'_>, palette: Palette) -> Result<Vec<String>, Diagnostic>;

    /// `input` as the judge would give it.
    ///
    /// # Errors
    ///
    /// If it cannot be read.
    fn tidy(&self, input: Input<'_>) -> Result<Tidied, Diagnostic>;

    /// What a newcomer is told of it.
    fn guide(&self) -> Guide;

    /// `input` as the judge would give it, with `change` made to the case at `index`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or the change would break a rule.
    fn edited(
        &self,
        input: Input<'_>,
        index: usize,
        change: &Change,
    ) -> Result<Vec<u8>, Diagnostic>;

    /// Its families of inputs, from small to large.
    fn families(&self) -> Vec<FamilyInfo>;

    /// Makes inputs of the family `name`, or else of one that the seed picks.
    ///
    /// # Errors
    ///
    /// If there is no such family, or it cannot fill `shape`.
    fn generator(&self, name: Option<&str>, shape: Shape) -> Result<Generator, Diagnostic>;

    /// The standard test set, from small to large.
    fn suite(&self) -> Vec<Test>;

    /// How many inputs a stress test tries, unless the user says otherwise.
    fn default_tries(&self) -> usize;

    /// Starts a stress test.
    fn stress(&self, settings: Settings) -> Session<Finding>;

    /// Starts to judge a program on `tests`, with up to `jobs` runs at once.
    fn test(&self, tests: Rc<[TestInput]>, limits: Limits, jobs: usize) -> Session<Results>;
}

impl<P: View> AnyPuzzle for P {
    fn name(&self) -> &'static str {
        P::NAME
    }

    fn number(&self) -> &'static str {
        P::NUMBER
    }

    fn limits(&self) -> JudgeLimits {
        P::LIMITS
    }

    fn about(&self) -> &'static str {
        P::ABOUT
    }

    fn read<'a>(&self, input: Input<'a>) -> Box<dyn Iterator<Item = Event> + 'a> {
        Box::new(Cases::<P>::new(input))
    }

    fn first_error(&self, text: &[u8]) -> Option<FirstError> {
        first_error::<P>(text)
    }

    fn validate(&self, input: Input<'_>, palette: Palette) -> Result<Vec<String>, Diagnostic> {
        violations::<P>(input, palette)
    }

    fn tidy(&self, input: Input<'_>) -> Result<Tidied, Diagnostic> {
        tidy::<P>(input)
    }

    fn guide(&self) -> Guide {
        P::GUIDE
    }

    fn edited(
        &self,
        input: Input<'_>,
        index: usize,
        change: &Change,
    ) -> Result<Vec<u8>, Diagnostic> {
        edited::<P>(input, index, change)
    }

    fn families(&self) -> Vec<FamilyInfo> {
        P::FAMILIES.iter().map(|family| family.info).collect()
    }

    fn generator(&self, name: Option<&str>, shape: Shape) -> Result<Generator, Diagnostic> {
        Generator::new::<P>(name, shape)
    }

    fn suite(&self) -> Vec<Test> {
        generate::suite::<P>()
    }

    fn default_tries(&self) -> usize {
        P::TRIES
    }

    fn stress(&self, settings: Settings) -> Session<Finding> {
        stress::search::<P>(settings)
    }

    fn test(&self, tests: Rc<[TestInput]>, limits: Limits, jobs: usize) -> Session<Results> {
        testing::test::<P>(tests, limits, jobs)
    }
}

/// One case of any puzzle. See [`Explain`] for the methods.
pub trait AnyCase {
    /// Its number in the input, from 1.
    fn number(&self) -> u64;

    /// The size of its board.
    fn size(&self) -> Size;

    /// Solves it, to show it on a screen.
    fn exhibit(&self) -> Box<dyn Exhibit>;

    /// The judge's line of output.
    fn answer(&self) -> String;

    /// Shows it on `page`.
    fn text(&self, content: Content, page: &mut Page);

    /// Writes its explanation as one JSON object.
    ///
    /// # Errors
    ///
    /// If `out` fails.
    fn json(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Adds a panel for it to `picture`.
    fn draw(&self, content: Content, picture: &mut Picture<'_>);
}

impl Debug for dyn AnyCase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "case {}", self.number())
    }
}

pub(crate) struct NumberedCase<P: View> {
    pub(crate) number: u64,
    pub(crate) case: P::Case,
}

impl<P: View> AnyCase for NumberedCase<P> {
    fn number(&self) -> u64 {
        self.number
    }

    fn size(&self) -> Size {
        P::size(&self.case)
    }

    fn exhibit(&self) -> Box<dyn Exhibit> {
        P::exhibit(self.number, &self.case)
    }

    fn answer(&self) -> String {
        P::answer(&self.case)
    }

    fn text(&self, content: Content, page: &mut Page) {
        match content {
            Content::Answer => P::text(self.number, &self.case, page),
            Content::Bare => P::bare_text(self.number, &self.case, page),
        }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        P::json(self.number, &self.case, out)
    }

    fn draw(&self, content: Content, picture: &mut Picture<'_>) {
        match content {
            Content::Answer => P::draw(self.number, &self.case, picture),
            Content::Bare => P::draw_bare(self.number, &self.case, picture),
        }
    }
}
