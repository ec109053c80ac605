//! The score by its definition: one plain table for one pattern. It is the kernels' oracle.

use super::Costs;
use crate::engine::method::PatternScore;
use crate::{Error, Method, Result};

/// The score of one pattern, of any length, in one sequence. Costs apply to `dls` alone.
pub fn score(pattern: &[u8], sequence: &[u8], method: Method, costs: Costs) -> Result<f64> {
    let score = PatternScore::of(method)?;
    if pattern.is_empty() || sequence.is_empty() {
        return Err(Error::Request(
            "a score needs a pattern and a sequence. Give at least one symbol of each.".into(),
        ));
    }
    Ok(score.of_pattern(pattern, sequence, costs))
}

impl PatternScore {
    /// Refuses a method that does not score patterns.
    pub(crate) fn of(method: Method) -> Result<Self> {
        method.pattern_score().ok_or_else(|| {
            let others = Method::all().filter(|other| other.pattern_score().is_some());
            let others = Vec::from_iter(others.map(Method::name)).join(" or ");
            Error::Request(format!("{method} does not score patterns. Choose {others}."))
        })
    }

    pub(super) fn of_pattern(self, pattern: &[u8], sequence: &[u8], costs: Costs) -> f64 {
        let sum = match self {
            Self::Occurrences => {
                sequence.windows(pattern.len()).filter(|&window| window == pattern).count() as f64
            }
            Self::EditDistance => {
                // Counting first makes the sum independent of where the distances occur.
                let mut counts = vec![0u32; pattern.len() * usize::from(costs.deletion) + 1];
                for distance in end_distances(pattern, sequence, costs) {
                    counts[distance as usize] += 1;
                }
                let term = |(divisor, count)| f64::from(count) / f64::from(divisor);
                (1..).zip(counts).map(term).sum()
            }
        };
        sum / sequence.len() as f64
    }
}

/// For each position of `z`, the least edit distance from `m` to a stretch that ends there.
pub(super) fn end_distances(m: &[u8], z: &[u8], costs: Costs) -> Vec<u32> {
    let [insertion, deletion, substitution, transposition] =
        [costs.insertion, costs.deletion, costs.substitution, costs.transposition].map(u32::from);
    let [mut two_above, mut above, mut row] = [(); 3].map(|()| vec![0; z.len() + 1]);
    for i in 1..=m.len() {
        row[0] = above[0] + deletion;
        for j in 1..=z.len() {
            let mismatch = if m[i - 1] == z[j - 1] { 0 } else { substitution };
            row[j] = (above[j] + deletion).min(row[j - 1] + insertion).min(above[j - 1] + mismatch);
            if i > 1 && j > 1 && m[i - 1] == z[j - 2] && m[i - 2] == z[j - 1] {
                row[j] = row[j].min(two_above[j - 2] + transposition);
            }
        }
        (two_above, above, row) = (above, row, two_above);
    }
    above.split_off(1)
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::base::testing::seeded(300))]

        #[test]
        fn distances_are_the_least_of_strsim_over_all_starts(
            pattern in vec(b'a'..b'e', 1..=8),
            sequence in vec(b'a'..b'e', 1..24),
        ) {
            let text = |symbols| std::str::from_utf8(symbols).unwrap();
            let least = |end| {
                let from = |start| strsim::osa_distance(text(&pattern), text(&sequence[start..end]));
                (0..=end).map(from).min().unwrap() as u32
            };
            let expected: Vec<u32> = (1..=sequence.len()).map(least).collect();
            prop_assert_eq!(end_distances(&pattern, &sequence, Costs::default()), expected);
        }
    }

    #[test]
    fn each_operation_has_its_own_cost() {
        let last = |sequence: &[u8], costs: &str| {
            *end_distances(b"abcd", sequence, costs.parse().unwrap()).last().unwrap()
        };
        assert_eq!(last(b"abxcd", "2,9,9,9"), 2);
        assert_eq!(last(b"abd", "9,3,9,9"), 3);
        assert_eq!(last(b"abxd", "9,9,4,9"), 4);
        assert_eq!(last(b"acbd", "9,9,9,5"), 5);
    }
}
