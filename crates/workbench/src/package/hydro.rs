//! What Hydro needs beside the ICPC format, and what it cannot do.

use gridsolve_judge::JudgeLimits;
use gridsolve_judge::grading::Group;

use super::Package;
use crate::Diagnostic;
use crate::folder::OwnProgram;

/// With its default settings, Hydro judges nothing on a problem that passes one of these.
const MAX_TESTS: usize = 100;
const MAX_MILLISECONDS_IN_ALL: u128 = 60_000;
const MAX_MEGABYTES: u64 = 512;

/// The least time for a small test. A JVM starts well within it.
const MIN_MILLISECONDS: u128 = 500;

impl Package {
    /// Lists the tests with their limits, which are lowered where Hydro would refuse them and that is safe.
    pub(super) fn add_config_for_hydro(&mut self, limits: JudgeLimits) {
        let (tests, time) = (self.tests.len(), limits.time.as_millis());
        let small = self.tests.iter().filter(|(_, group)| *group == Group::Small).count() as u128;
        let left = MAX_MILLISECONDS_IN_ALL.saturating_sub((tests as u128 - small) * time);
        let fitting =
            Some((left / small.max(1)).min(time)).filter(|&it| it >= MIN_MILLISECONDS.min(time));
        let (small_time, megabytes) =
            (fitting.unwrap_or(time), limits.megabytes.min(MAX_MEGABYTES));

        let mut config =
            format!("subtasks:\n- type: min\n  score: 100\n  memory: {megabytes}m\n  cases:\n");
        for (test, group) in &self.tests {
            let name = test.rsplit('/').next().unwrap_or(test);
            let time = if *group == Group::Small { small_time } else { time };
            config += &format!("  - {{ input: {name}.in, output: {name}.ans, time: {time}ms }}\n");
        }
        self.add("testdata/config.yaml", config);

        let seconds = (tests as u128 * time).div_ceil(1000);
        let gaps = [
            (small_time < time).then(|| Diagnostic::note(format!(
                "Hydro allows 60 s for all tests together, so there the small ones get {small_time} ms each"
            ))),
            (megabytes < limits.megabytes).then(|| Diagnostic::note(format!(
                "Hydro allows {MAX_MEGABYTES} MB, so there the memory limit is that"
            ))),
            (fitting.is_none() && seconds * 1000 > MAX_MILLISECONDS_IN_ALL).then(|| Diagnostic::warning(format!(
                "Hydro allows 60 s for all tests together: raise its judge's `total_time_limit` to {seconds}"
            ))),
            (tests > MAX_TESTS).then(|| Diagnostic::warning(format!(
                "Hydro allows {MAX_TESTS} tests: raise its judge's `testcases_max` to {tests}"
            ))),
        ];
        self.gaps.extend(gaps.into_iter().flatten());
    }
}

pub(super) fn lack_of_tolerance() -> Diagnostic {
    Diagnostic::warning("Hydro ignores the tolerance, and would compare the digits as text")
        .hint("for Hydro, give the problem a checker: one C++ file that uses testlib")
}

pub(super) fn lack_of_checker(checker: &OwnProgram) -> Diagnostic {
    Diagnostic::warning(format!(
        "Hydro cannot use the checker {}, so it cannot judge this package",
        checker.path
    ))
    .hint("Hydro's checker is one C++ file that uses testlib")
}
