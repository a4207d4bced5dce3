//! One way to sort.

/// Sorts `items` by their `rank`, and keeps the order of equal ones.
///
/// All callers share one copy of the sorting code, which keeps the page's wasm module small.
pub fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> usize) {
    items.sort_by_cached_key(rank);
}
