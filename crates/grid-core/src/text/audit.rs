//! Where an input that can be read differs from what the judge would give.

use alloc::vec::Vec;
use core::fmt;

use super::Place;

/// How many violations of one rule are listed. A file with CRLF would have one on every line.
const LISTED_PER_RULE: u64 = 5;

/// A rule of the judge's format. It displays as what is wrong when the rule is broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// A rule with a fixed message.
    Text(&'static str),
    /// A number must be in a range.
    Range {
        /// What the number is, in words.
        name: &'static str,
        /// The smallest value allowed.
        min: usize,
        /// The largest value allowed.
        max: usize,
    },
}

impl From<&'static str> for Rule {
    fn from(message: &'static str) -> Self {
        Self::Text(message)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(message) => f.write_str(message),
            Self::Range { name, min, max } => write!(f, "{name} must be from {min} to {max}"),
        }
    }
}

/// One place where the input breaks a rule of the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    /// What is wrong.
    pub rule: Rule,
    /// Where it is wrong.
    pub place: Place,
}

/// The violations in one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    pub(super) listed: Vec<Violation>,
    counts: Vec<RuleCount>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct RuleCount {
    rule: Rule,
    count: u64,
}

impl Audit {
    /// The first violations of each rule, in order.
    pub fn listed(&self) -> &[Violation] {
        &self.listed
    }

    /// Each rule with more violations than are listed, and how many more.
    pub fn unlisted(&self) -> impl Iterator<Item = (Rule, u64)> {
        let frequent = self.counts.iter().filter(|entry| entry.count > LISTED_PER_RULE);
        frequent.map(|entry| (entry.rule, entry.count - LISTED_PER_RULE))
    }

    /// Counts a violation of `rule`, and tells whether to list it.
    pub(super) fn count(&mut self, rule: Rule) -> bool {
        let Some(entry) = self.counts.iter_mut().find(|entry| entry.rule == rule) else {
            self.counts.push(RuleCount { rule, count: 1 });
            return true;
        };
        entry.count += 1;
        entry.count <= LISTED_PER_RULE
    }
}

/// What is wrong with a `blank` that stands where the judge puts `wanted`, or nothing.
pub(super) fn blank_rule(blank: char, wanted: Option<char>) -> &'static str {
    match (blank, wanted) {
        ('\r', _) => "a carriage return: lines must end in LF alone",
        ('\n', None) => "a blank line",
        ('\n', Some(_)) => "a line end where a space must be",
        (' ', Some(_)) => "a space where the line must end",
        (' ', None) => "a space that the judge would not give",
        ('\t', _) => "a tab",
        ('\u{FEFF}', _) => "a byte order mark",
        _ if blank.is_whitespace() => "a no-break space or other unusual white space",
        _ => "a zero-width character",
    }
}
