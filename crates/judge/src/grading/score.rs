//! From passed tests to points.

use std::fmt;
use std::str::FromStr;

use super::Grade;
use crate::testing::Group;

/// How many tests of a group were passed.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub(super) passed: usize,
    pub(super) total: usize,
}

/// Not as a fraction, which a spreadsheet would take for a date.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.passed, self.total)
    }
}

/// What each group counts for. Only their ratio matters.
#[derive(Clone, Copy, Debug)]
pub struct Weights([f64; 3]);

impl FromStr for Weights {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |word: &str| word.trim().parse().ok().filter(|it| (0.0..=1e9).contains(it));
        match text.split(',').map(number).collect::<Vec<_>>()[..] {
            [Some(small), Some(large), Some(hard)] if small > 0.0 => Ok(Self([small, large, hard])),
            [Some(_), Some(_), Some(_)] => Err("the small tests must count for something"),
            _ => {
                Err("expected three numbers, for the small, large and hard tests, such as 50,30,20")
            }
        }
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [small, large, hard] = self.0;
        write!(f, "{small},{large},{hard}")
    }
}

impl Weights {
    /// The part of the whole that each group is worth. A group with no tests is worth nothing.
    pub(super) fn parts(self, shares: [Share; 3]) -> [f64; 3] {
        // Groups of weight 0 count if there are no others.
        let weight = |it: usize| self.0[it].max(f64::MIN_POSITIVE);
        let weights = [0, 1, 2].map(|it| if shares[it].total > 0 { weight(it) } else { 0.0 });
        weights.map(|weight| weight / weights.iter().sum::<f64>())
    }

    /// The part of the whole that divides wrong programs from right ones, whichever groups have tests.
    pub(super) fn line(self) -> f64 {
        self.0[Group::Small as usize] / self.0.iter().sum::<f64>()
    }

    /// The part of the whole that the passed tests are worth.
    pub(super) fn earned(self, shares: [Share; 3]) -> f64 {
        let of_group =
            |(part, share): (f64, Share)| part * share.passed as f64 / share.total.max(1) as f64;
        self.parts(shares).into_iter().zip(shares).map(of_group).sum()
    }

    /// From 0 to 100, rounded down to a tenth.
    pub(super) fn score(self, grade: &Grade) -> f64 {
        if grade.shows_nothing_right() { 0.0 } else { self.points(grade.shares, grade.is_wrong) }
    }

    fn points(self, shares: [Share; 3], is_wrong: bool) -> f64 {
        // The margin keeps a sum such as 0.7 + 0.1 from being rounded down.
        let tenths = |part: f64| (1000.0 * part + 1e-9).floor();
        let (earned, line) = (self.earned(shares), self.line());
        let tenths = match is_wrong {
            true => tenths(earned * line).min(tenths(line) - 1.0).max(0.0),
            false => tenths(earned.max(line)),
        };
        tenths / 10.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(weights: &str, passed: [usize; 3], is_wrong: bool) -> f64 {
        let shares = passed.map(|passed| Share { passed, total: 10 });
        weights.parse::<Weights>().unwrap().points(shares, is_wrong)
    }

    #[test]
    fn points_follow_the_formula() {
        assert_eq!(points("50,30,20", [10, 10, 10], false), 100.0);
        assert_eq!(points("7,1,2", [10, 10, 0], false), 80.0);
        assert_eq!(points("50,30,20", [10, 10, 5], false), 90.0);
        assert_eq!(points("50,30,20", [8, 10, 10], true), 45.0);
    }

    #[test]
    fn the_small_weight_divides_wrong_from_right_whichever_groups_have_tests() {
        let groups = [(0, 0), (0, 1), (1, 1), (0, 40), (39, 40), (40, 40)];
        let groups = groups.map(|(passed, total)| Share { passed, total });
        for (weights, line) in
            [("50,30,20", 50.0), ("60,40,0", 60.0), ("1,10,89", 1.0), ("1,0,0", 100.0)]
        {
            let weights: Weights = weights.parse().unwrap();
            for code in 1..groups.len().pow(3) {
                let shares = [0, 1, 2].map(|it| groups[code / groups.len().pow(it) % groups.len()]);
                assert!(weights.points(shares, true) < line, "{weights} {shares:?}");
                let is_perfect = shares.iter().all(|share| share.passed == share.total);
                let least = if is_perfect { 100.0 } else { line };
                assert!((least..=100.0).contains(&weights.points(shares, false)), "{shares:?}");
            }
        }
    }

    #[test]
    fn bad_weights_are_refused() {
        for weights in ["50,50", "1,1,1,1", "0,1,1", "1,-1,1", "NaN,1,1", "inf,1,1", ""] {
            assert!(weights.parse::<Weights>().is_err(), "{weights}");
        }
    }
}
