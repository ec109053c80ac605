//! Counts how good some guesses were.

/// The guesses at one author's symbols, by what was learned from.
#[derive(Clone, Default)]
pub(super) struct AuthorTally {
    pub own: Tally,
    pub others: Tally,
    pub population: Tally,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    guesses: u64,
    hits: f64,
    ranks: f64,
    /// Only probabilities have them.
    bits: Option<f64>,
}

impl Tally {
    /// Counts a guess that ranked the candidates by `scores`. Ties are broken fairly, on average.
    pub(super) fn add_ranking<T: PartialOrd>(&mut self, scores: &[T], right: usize) {
        let above = scores.iter().filter(|&score| *score > scores[right]).count() as f64;
        let tied = scores.iter().filter(|&score| *score == scores[right]).count() as f64;
        self.guesses += 1;
        self.hits += if above == 0.0 { 1.0 / tied } else { 0.0 };
        self.ranks += above + (tied + 1.0) / 2.0;
    }

    /// Counts a guess that gave each candidate a probability.
    pub(super) fn add_forecast(&mut self, probabilities: &[f32], right: usize) {
        self.add_ranking(probabilities, right);
        *self.bits.get_or_insert(0.0) -= f64::from(probabilities[right].log2());
    }

    pub(super) fn add(&mut self, other: Self) {
        self.guesses += other.guesses;
        self.hits += other.hits;
        self.ranks += other.ranks;
        self.bits = other.bits.map(|bits| self.bits.unwrap_or(0.0) + bits).or(self.bits);
    }

    pub(super) fn hit_rate(&self) -> Option<f64> {
        self.per_guess(self.hits)
    }

    pub(super) fn mean_rank(&self) -> Option<f64> {
        self.per_guess(self.ranks)
    }

    pub(super) fn bits(&self) -> Option<f64> {
        self.per_guess(self.bits?)
    }

    fn per_guess(&self, total: f64) -> Option<f64> {
        (self.guesses > 0).then(|| total / self.guesses as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tied_candidates_share_hits_and_ranks() {
        let mut tally = Tally::default();
        tally.add_forecast(&[0.25, 0.25, 0.25, 0.25], 0);
        tally.add_forecast(&[0.5, 0.25, 0.125, 0.125], 3);
        assert_eq!(tally.hit_rate(), Some(0.125));
        assert_eq!((tally.mean_rank(), tally.bits()), (Some(3.0), Some(2.5)));
    }
}
