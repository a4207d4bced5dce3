//! Changes that make an input smaller or simpler, and those that suit every problem.

use std::iter;
use std::ops::Range;

use crate::{Case, Problem, Searchable, size_of, sort_by_rank};

type Change<'a, C> = dyn Fn(&mut Vec<C>) + 'a;

/// One change to the cases of an input.
#[allow(missing_debug_implementations, reason = "it is a closure")]
pub struct Edit<'a, C>(Box<Change<'a, C>>);

/// The edits of one kind for an input, the most promising first.
pub type Pass<P> =
    for<'a> fn(&'a P, &[<P as Problem>::Case]) -> Vec<Edit<'a, <P as Problem>::Case>>;

impl<'a, C: Case> Edit<'a, C> {
    /// A change to the whole input.
    pub fn new(change: impl Fn(&mut Vec<C>) + 'a) -> Self {
        Self(Box::new(change))
    }

    /// A change to the case with this index.
    pub fn of_case(case: usize, change: impl Fn(&mut C) + 'a) -> Self {
        Self::new(move |cases| change(&mut cases[case]))
    }

    /// The edited input, if it is lighter and still legal.
    pub fn apply(&self, problem: &impl Searchable<Case = C>, before: &[C]) -> Option<Vec<C>> {
        let mut cases = before.to_vec();
        self.0(&mut cases);
        let is_lighter = Weight::of(problem, &cases) < Weight::of(problem, before);
        (is_lighter && !cases.is_empty() && problem.is_legal(&cases)).then_some(cases)
    }
}

/// What shrinking lowers. The size counts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Weight {
    size: usize,
    complexity: usize,
}

impl Weight {
    pub(crate) fn of<P: Searchable>(problem: &P, cases: &[P::Case]) -> Self {
        let complexity = cases.iter().map(|case| problem.complexity(case)).sum();
        Self { size: size_of(cases), complexity }
    }
}

/// All of `0..length`, then its halves, its quarters, and so on down to each single index.
pub fn chunks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let halved = |&size: &usize| (size > 1).then(|| size.div_ceil(2));
    iter::successors((length > 0).then_some(length), halved).flat_map(move |size| {
        (0..length).step_by(size).map(move |start| start..length.min(start + size))
    })
}

/// Keeps one case alone, the lightest first.
pub(crate) fn keep_one_case<'a, P: Searchable>(
    problem: &'a P,
    cases: &[P::Case],
) -> Vec<Edit<'a, P::Case>> {
    let mut order: Vec<usize> = (0..cases.len()).collect();
    sort_by_rank(&mut order, |&case| problem.complexity(&cases[case]));
    sort_by_rank(&mut order, |&case| cases[case].size());
    let keep = |case| Edit::new(move |cases: &mut Vec<_>| *cases = vec![cases.swap_remove(case)]);
    order.into_iter().map(keep).collect()
}

pub(crate) fn drop_cases<'a, P: Searchable>(_: &'a P, cases: &[P::Case]) -> Vec<Edit<'a, P::Case>> {
    let drops =
        chunks(cases.len()).map(|chunk| Edit::new(move |cases| drop(cases.drain(chunk.clone()))));
    // A case that is needed only to make up the number can be the smallest of all.
    let smallest = cases.iter().min_by_key(|case| case.size());
    let replacements = chunks(cases.len()).take(31).filter_map(|chunk| {
        let smallest = smallest?.clone();
        Some(Edit::new(move |cases| cases[chunk.clone()].fill(smallest.clone())))
    });
    drops.chain(replacements).collect()
}
