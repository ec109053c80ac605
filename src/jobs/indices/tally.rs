//! The counts of one sequence, and the indices that follow from them.
//!
//! *Wrapped* pairs include the one from the last symbol back to the first.

use std::cell::OnceCell;

use super::histogram::Counts;
use super::phi::Phi;
use crate::Alphabet;

/// An index, or why the sequence has none.
pub(crate) type Value = Result<f64, &'static str>;

const TOO_SHORT: &str = "the sequence is too short";
const NO_RETURN: &str = "no symbol occurs twice";
const NO_ORDER: &str = "the symbols have no order";

/// The costlier counts are made when an index first asks for them.
pub(crate) struct Tally<'a> {
    symbols: &'a [u8],
    alphabet: &'a Alphabet,
    /// Of each symbol.
    pub(super) counts: Vec<u32>,
    wrapped: OnceCell<Vec<u32>>,
    gaps: OnceCell<Counts>,
    phases: OnceCell<(usize, Counts)>,
    phi: OnceCell<Phi>,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(symbols: &'a [u8], alphabet: &'a Alphabet) -> Self {
        let mut counts = vec![0; alphabet.size()];
        symbols.iter().for_each(|&symbol| counts[usize::from(symbol)] += 1);
        let (wrapped, gaps, phases, phi) = Default::default();
        Self { symbols, alphabet, counts, wrapped, gaps, phases, phi }
    }

    pub(crate) fn redundancy(&self) -> f64 {
        let entropy = self.length().ln() - sum_n_log_n(&self.counts) / self.length();
        let share = 1.0 - entropy / (self.counts.len() as f64).ln();
        // Equal counts must give 0, not a rounding error on either side of it.
        if self.count_variance() == 0.0 { 0.0 } else { 100.0 * share.min(1.0) }
    }

    pub(super) fn rng(&self) -> Value {
        self.pair_information(self.wrapped()?)
    }

    pub(super) fn rng2(&self) -> Value {
        self.pair_information(&self.at_least(3)?.pairs(2))
    }

    pub(super) fn nsq(&self) -> Value {
        let pairs = self.wrapped()?;
        let unused = pairs.iter().filter(|&&count| count == 0).count();
        Ok(100.0 * unused as f64 / (pairs.len() - 1) as f64)
    }

    pub(super) fn coupon(&self) -> Value {
        let all = u64::MAX >> (64 - self.counts.len());
        let (mut seen, mut pieces, mut end) = (0_u64, 0, 0);
        for (at, &symbol) in self.symbols.iter().enumerate() {
            seen |= 1 << symbol;
            if seen == all {
                (seen, pieces, end) = (0, pieces + 1, at + 1);
            }
        }
        ratio(end, pieces, "some symbol never occurs")
    }

    pub(super) fn adjacency(&self, steps: &[i64]) -> Value {
        let differences = self.differences()?;
        let count: usize = steps.iter().map(|&step| differences.at(step)).sum();
        Ok(100.0 * count as f64 / self.length())
    }

    pub(super) fn tpi(&self) -> Value {
        let turns = self.ordered()?.at_least(3)?.turns().0;
        Ok(100.0 * turns as f64 / (2.0 * (self.length() - 2.0) / 3.0))
    }

    /// The variance of the rising runs' lengths, each square passed through `round`.
    pub(super) fn runs(&self, round: fn(f64) -> f64) -> Value {
        let runs = self.ordered()?.stretches(|step| step > 0);
        let (count, mean) = (runs.total() as f64, self.length() / runs.total() as f64);
        let square =
            |(steps, n): (i64, usize)| n as f64 * round((steps as f64 + 1.0 - mean).powi(2));
        Ok(runs.iter().map(square).sum::<f64>() / count)
    }

    pub(super) fn phi(&self, order: usize) -> Value {
        let new = || Phi::new(self.symbols, self.counts.len());
        self.at_least(order)?.phi.get_or_init(new).of(order)
    }

    pub(super) fn digram_repetitions(&self) -> Value {
        Ok(self.wrapped()?.iter().map(|count| f64::from(count.saturating_sub(1))).sum())
    }

    pub(super) fn repetitions(&self) -> Value {
        Ok(self.at_least(2)?.steps().filter(|&step| step == 0).count() as f64)
    }

    pub(super) fn series(&self) -> Value {
        let span = self.counts.len() as i64 - 1;
        Ok(self.ordered()?.steps().filter(|step| step.abs() == 1 || step.abs() == span).count()
            as f64)
    }

    pub(super) fn cluster_ratio(&self) -> Value {
        Ok(variance(self.wrapped()?))
    }

    pub(super) fn count_variance(&self) -> f64 {
        variance(&self.counts)
    }

    pub(super) fn poker(&self) -> Value {
        let has_pair = |hand: &&[u8; 5]| {
            hand.iter().any(|symbol| hand.iter().filter(|&other| other == symbol).count() == 2)
        };
        Ok(self.at_least(5)?.symbols.as_chunks().0.iter().filter(has_pair).count() as f64)
    }

    pub(crate) fn run_ups(&self) -> Value {
        self.mean_stretch(|step| step > 0, "the sequence never rises")
    }

    pub(super) fn run_downs(&self) -> Value {
        self.mean_stretch(|step| step < 0, "the sequence never falls")
    }

    pub(super) fn count_score(&self, stride: i64) -> Value {
        if self.ordered()?.counts.len() as i64 <= stride {
            return Err("two symbols allow no such step");
        }
        let both_ways = [stride, -stride].map(|stride| self.stretches(|step| step == stride));
        let stretches = both_ways.iter().flat_map(Counts::iter);
        Ok(stretches.map(|(steps, count)| (steps * steps) as f64 * count as f64).sum())
    }

    /// A statistic of the [`Self::gaps`].
    pub(super) fn gap(&self, statistic: fn(&Counts) -> Option<f64>) -> Value {
        statistic(self.gaps()?).ok_or(NO_RETURN)
    }

    /// The counts of steps, of gaps, and of distances between successive turning points.
    pub(super) fn histograms(&self) -> [Option<Counts>; 3] {
        let phases = self.ordered().map(|ordered| ordered.turns().1.clone());
        [self.differences(), self.gaps().cloned(), phases].map(Result::ok)
    }

    /// The wrapped steps.
    fn differences(&self) -> Result<Counts, &'static str> {
        let size = self.ordered()?.counts.len();
        let mut differences = Counts::starting_at(1 - size as i64);
        for (first, row) in (0..).zip(self.wrapped()?.chunks(size)) {
            (0..).zip(row).for_each(|(second, &n)| differences.add(second - first, n as usize));
        }
        Ok(differences)
    }

    /// The distances between successive occurrences of a symbol.
    fn gaps(&self) -> Result<&Counts, &'static str> {
        Ok(self.at_least(2)?.gaps.get_or_init(|| {
            let mut last = [None; Alphabet::MAX_SIZE];
            let places = (0_i64..).zip(self.symbols);
            let gaps = places.filter_map(|(at, &s)| Some(at - last[usize::from(s)].replace(at)?));
            Counts::of(gaps)
        }))
    }

    /// The number of peaks and troughs once equal neighbours are merged, and their distances.
    fn turns(&self) -> &(usize, Counts) {
        self.phases.get_or_init(|| {
            let rising: Vec<bool> = self.steps().filter(|&s| s != 0).map(|s| s > 0).collect();
            let mut slopes = rising.chunk_by(|a, b| a == b).map(|slope| slope.len() as i64);
            // The first and the last slope have a turn at one end only.
            let outer_turn = slopes.next().and(slopes.next_back()).is_some();
            let phases = Counts::of(slopes);
            (phases.total() + usize::from(outer_turn), phases)
        })
    }

    /// The numbers of steps in the pieces left by cutting at every step that does not `continue`.
    fn stretches(&self, continues: impl Fn(i64) -> bool) -> Counts {
        let pieces = self.symbols.chunk_by(|&a, &b| continues(i64::from(b) - i64::from(a)));
        Counts::of(pieces.map(|piece| piece.len() as i64 - 1))
    }

    fn mean_stretch(&self, continues: impl Fn(i64) -> bool, none: &'static str) -> Value {
        let pieces = self.ordered()?.stretches(continues);
        ratio(self.symbols.len() - pieces.total(), pieces.total() - pieces.at(0), none)
    }

    fn steps(&self) -> impl Iterator<Item = i64> {
        self.symbols.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0]))
    }

    fn pairs(&self, lag: usize) -> Vec<u32> {
        let mut pairs = vec![0; self.counts.len().pow(2)];
        let both = self.symbols.iter().zip(&self.symbols[lag..]);
        both.for_each(|(&first, &second)| pairs[self.cell(first, second)] += 1);
        pairs
    }

    fn wrapped(&self) -> Result<&[u32], &'static str> {
        Ok(self.at_least(2)?.wrapped.get_or_init(|| {
            let mut pairs = self.pairs(1);
            pairs[self.cell(self.symbols[self.symbols.len() - 1], self.symbols[0])] += 1;
            pairs
        }))
    }

    fn cell(&self, first: u8, second: u8) -> usize {
        usize::from(first) * self.counts.len() + usize::from(second)
    }

    fn pair_information(&self, pairs: &[u32]) -> Value {
        let maximum = sum_n_log_n(&self.counts);
        if maximum > 0.0 { Ok(sum_n_log_n(pairs) / maximum) } else { Err(NO_RETURN) }
    }

    fn length(&self) -> f64 {
        self.symbols.len() as f64
    }

    fn at_least(&self, length: usize) -> Result<&Self, &'static str> {
        if self.symbols.len() >= length { Ok(self) } else { Err(TOO_SHORT) }
    }

    /// Lets through a sequence that has steps up and down.
    fn ordered(&self) -> Result<&Self, &'static str> {
        if self.alphabet.is_ordered() { self.at_least(2) } else { Err(NO_ORDER) }
    }
}

fn ratio(sum: usize, count: usize, none: &'static str) -> Value {
    if count > 0 { Ok(sum as f64 / count as f64) } else { Err(none) }
}

fn sum_n_log_n(counts: &[u32]) -> f64 {
    let counts = counts.iter().filter(|&&count| count > 1).map(|&count| f64::from(count));
    counts.fold(0.0, |sum, count| sum + count * count.ln())
}

fn variance(counts: &[u32]) -> f64 {
    let cells = counts.len() as f64;
    let mean = f64::from(counts.iter().sum::<u32>()) / cells;
    counts.iter().map(|&count| (f64::from(count) - mean).powi(2)).sum::<f64>() / cells
}
