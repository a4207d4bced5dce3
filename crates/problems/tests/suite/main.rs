//! Descriptions, marks, and the stress test on solvers with planted mistakes.

mod catalogue;
mod describing;
mod grading;
mod planted;
mod shapes;
mod stressing;
mod testing;

/// Set `STRESS_SEEDS` to try more seeds, after changing the families, the catalogue or the shrinker.
fn seeds() -> std::ops::RangeInclusive<u64> {
    1..=std::env::var("STRESS_SEEDS").map_or(2, |seeds| seeds.parse().unwrap())
}
