//! Choosing among candidates.

/// Keeps only the better ones, if there are any.
pub(super) fn prefer<T>(candidates: &mut Vec<T>, is_better: impl Fn(&T) -> bool) {
    if candidates.iter().any(&is_better) {
        candidates.retain(is_better);
    }
}

/// The upper median of some lengths, or 0 of none.
pub(super) fn median(lengths: impl Iterator<Item = usize>) -> usize {
    let mut lengths = Vec::from_iter(lengths);
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).copied().unwrap_or(0)
}
