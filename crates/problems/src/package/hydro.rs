//! What Hydro needs beside the ICPC format, and what it cannot do.

use gridsolve_judge::testing::Group;
use gridsolve_judge::{Diagnostic, JudgeLimits};

use super::Package;
use crate::own_program::OwnProgram;

/// With its default settings, Hydro judges nothing on a problem that passes one of these.
const MAX_TESTS: usize = 100;
const MAX_MILLISECONDS_IN_ALL: usize = 60_000;
const MAX_MEGABYTES: u64 = 512;

/// The least time for a small test. A JVM starts well within it.
const MIN_MILLISECONDS: usize = 500;

impl Package {
    /// Lists the tests with their limits, within Hydro's. The small tests get less time first, and then some
    /// tests are left out.
    pub(super) fn add_config_for_hydro(&mut self, limits: JudgeLimits) {
        let (time, megabytes) =
            (limits.time.as_millis().max(1) as usize, limits.megabytes.min(MAX_MEGABYTES));
        let (small, large): (Vec<_>, Vec<_>) =
            self.tests.iter().partition(|it| it.1 == Group::Small);
        let small = evenly(small, MAX_TESTS - large.len().min(MAX_TESTS / 2));
        let left = |tests: usize, time: usize| MAX_MILLISECONDS_IN_ALL.saturating_sub(tests * time);
        let room = left(small.len(), time.min(MIN_MILLISECONDS)) / time;
        let large = evenly(large, room.clamp(1, MAX_TESTS - small.len().min(MAX_TESTS - 1)));
        let small_time =
            (left(large.len(), time) / small.len().max(1)).max(MIN_MILLISECONDS).min(time);

        let mut config =
            format!("subtasks:\n- type: min\n  score: 100\n  memory: {megabytes}m\n  cases:\n");
        for (test, group) in small.iter().chain(&large) {
            let name = test.rsplit('/').next().unwrap_or(test);
            let time = if *group == Group::Small { small_time } else { time };
            config += &format!("  - {{ input: {name}.in, output: {name}.ans, time: {time}ms }}\n");
        }
        let (kept, all) = (small.len() + large.len(), self.tests.len());
        let gaps = [
            (small_time < time).then(|| Diagnostic::note(format!(
                "Hydro allows 60 s for all tests together, so there the small ones get {small_time} ms each"
            ))),
            (megabytes < limits.megabytes).then(|| Diagnostic::note(format!(
                "Hydro allows {MAX_MEGABYTES} MB, so there the memory limit is that"
            ))),
            (kept < all).then(|| {
                Diagnostic::warning(format!("Hydro's limits leave room for only {kept} of the {all} tests"))
                    .hint("for all of them, raise `total_time_limit` and `testcases_max` in its judge's settings, and delete testdata/config.yaml")
            }),
        ];
        self.gaps.extend(gaps.into_iter().flatten());
        self.add("testdata/config.yaml", config);
    }
}

/// Up to `most` of `items`, evenly spread and with the last, since tests grow.
fn evenly<T: Copy>(items: Vec<T>, most: usize) -> Vec<T> {
    let kept = most.min(items.len());
    (1..=kept).map(|place| items[place * items.len() / kept - 1]).collect()
}

pub(super) fn lack_of_tolerance() -> Diagnostic {
    Diagnostic::warning("Hydro ignores the tolerance, and would compare the digits as text")
        .hint("for Hydro, give the problem a checker: one C++ file that uses testlib")
}

pub(super) fn lack_of_checker(checker: &OwnProgram) -> Diagnostic {
    Diagnostic::warning(format!(
        "Hydro cannot use the checker {}, so it cannot judge this package",
        checker.source.path.display()
    ))
    .hint("Hydro's checker is one C++ file that uses testlib")
}
