//! Where an input that can be read differs from what the judge would give.

use alloc::vec::Vec;

use super::Place;

/// How many breaches of one rule are listed. A file with CRLF would have one on every line.
const LISTED_PER_RULE: u64 = 5;

/// One departure from the judge's format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    /// What is wrong.
    pub rule: &'static str,
    /// Where it is wrong.
    pub place: Place,
}

/// The breaches in one input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Audit {
    pub(super) listed: Vec<Breach>,
    counts: Vec<(&'static str, u64)>,
}

impl Audit {
    /// The first breaches of each rule, in order.
    pub fn listed(&self) -> &[Breach] {
        &self.listed
    }

    /// Each rule with more breaches than are listed, and how many more.
    pub fn unlisted(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let overfull = self.counts.iter().filter(|&&(_, count)| count > LISTED_PER_RULE);
        overfull.map(|&(rule, count)| (rule, count - LISTED_PER_RULE))
    }

    /// Counts a breach of `rule`, and tells whether it is to be listed.
    pub(super) fn count(&mut self, rule: &'static str) -> bool {
        let Some((_, count)) = self.counts.iter_mut().find(|(known, _)| *known == rule) else {
            self.counts.push((rule, 1));
            return true;
        };
        *count += 1;
        *count <= LISTED_PER_RULE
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
