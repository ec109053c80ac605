//! How often a person uses each pattern, against how often the others do.

use serde::Serialize;

use super::people::{People, Person, percentile_ranks};
use crate::engine::patterns::{Costs, score};
use crate::stats::describe::mean;
use crate::stats::means::normal_above;
use crate::{Context, Method, Result};

pub(super) const MAX_LENGTH: usize = 6;
const ALPHA: f64 = 0.05;

/// One pattern in a person's sequences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PatternUse {
    /// Its symbols, separated by spaces.
    pub pattern: String,
    /// Its occurrences, overlapping ones included.
    pub count: usize,
    /// The same for each of the person's sessions.
    pub counts_by_session: Vec<usize>,
    /// The count that the population's rate would give in sequences of this length.
    pub expected: Option<f64>,
    /// How far the count is from that, in standard errors.
    pub z: Option<f64>,
    /// Whether `z` is significant at 5% after allowing for the search through all patterns.
    pub clear: bool,
    /// The share of the others who use it at a lower rate.
    pub above: Option<f64>,
    /// The share of the others who use it at a higher rate.
    pub below: Option<f64>,
    /// Its Damerau–Levenshtein score, averaged over the person's sequences.
    pub score: Option<f64>,
    /// The mean of the others' scores.
    pub population_score: Option<f64>,
}

/// A pattern's counts, summed as the test needs them.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub own: f64,
    others: f64,
    /// The sum over the others of count² / trials.
    squares: f64,
}

/// The binomial trials behind the patterns of one length.
pub(super) struct Trials {
    own: f64,
    others: f64,
    people: usize,
    pub patterns: f64,
}

impl Counts {
    pub(super) fn of_own(count: usize) -> Self {
        Self { own: count as f64, ..Self::default() }
    }

    pub(super) fn add_other(&mut self, count: usize, trials: usize) {
        self.others += count as f64;
        self.squares += (count as f64).powi(2) / trials.max(1) as f64;
    }
}

impl Trials {
    pub(super) fn new(people: &People, length: usize) -> Self {
        let others = people.others.iter().map(|other| other.trials(length));
        Self {
            own: people.person.trials(length) as f64,
            others: others.clone().sum::<usize>() as f64,
            people: others.filter(|&trials| trials > 0).count(),
            patterns: (people.alphabet.size() as f64).powf(length as f64).min(f64::MAX),
        }
    }

    fn rate(&self, counts: Counts) -> f64 {
        if self.people == 0 { 1.0 / self.patterns } else { counts.others / self.others }
    }

    /// The signed root of the binomial deviance, with its variance taken as `inflation`.
    pub(super) fn z(&self, counts: Counts, inflation: f64) -> Option<f64> {
        let rate = self.rate(counts);
        let pooled = (counts.own + counts.others) / (self.own + self.others);
        let common = if self.people == 0 { rate } else { pooled };
        let deviance = binomial_deviance(counts.own, self.own, common)
            + binomial_deviance(counts.others, self.others, common);
        let size = (deviance.max(0.0) / inflation).sqrt();
        (self.own > 0.0 && size.is_finite()).then(|| size.copysign(counts.own - rate * self.own))
    }

    /// How many times more the others' counts vary than binomial ones would (Pearson's estimate).
    pub(super) fn dispersion(&self, counts: Counts) -> f64 {
        let rate = self.rate(counts);
        let pearson = (counts.squares - counts.others * rate) / (rate * (1.0 - rate));
        Some(pearson / (self.people as f64 - 1.0)).filter(|one| one.is_finite()).unwrap_or(1.0)
    }
}

/// A pattern that can overlap itself comes in clumps, so its count varies this many times more.
pub(super) fn clumping(pattern: &[u8], symbols: usize) -> f64 {
    let periods = (1..pattern.len()).filter(|&shift| pattern.starts_with(&pattern[shift..]));
    1.0 + 2.0 * periods.map(|shift| (symbols as f64).powf(-(shift as f64))).sum::<f64>()
}

fn binomial_deviance(hits: f64, trials: f64, rate: f64) -> f64 {
    let term =
        |seen: f64, expected: f64| if seen > 0.0 { seen * (seen / expected).ln() } else { 0.0 };
    2.0 * (term(hits, trials * rate) + term(trials - hits, trials * (1.0 - rate)))
}

pub(super) fn describe(people: &People, pattern: &[u8], context: &Context) -> Result<PatternUse> {
    let length = pattern.len();
    let count_in = |symbols: &[u8]| symbols.windows(length).filter(|&part| part == pattern).count();
    let by_session = |person: &Person| -> Vec<usize> {
        person.sequences.iter().map(|one| count_in(&one.symbols)).collect()
    };
    let mean_score = |person: &Person| -> Result<Option<f64>> {
        let scores = person.sequences.iter();
        let scores = scores.map(|one| score(pattern, &one.symbols, Method::Dls, Costs::default()));
        Ok(mean(&scores.collect::<Result<Vec<_>>>()?))
    };
    let counts_by_session = by_session(&people.person);
    let count: usize = counts_by_session.iter().sum();
    let mut counts = Counts::of_own(count);
    let (mut rates, mut scores) = (Vec::new(), Vec::new());
    for other in &people.others {
        context.ensure_running()?;
        let (count, trials) = (by_session(other).iter().sum(), other.trials(length));
        counts.add_other(count, trials);
        rates.extend((trials > 0).then(|| count as f64 / trials as f64));
        scores.extend(mean_score(other)?);
    }
    let trials = Trials::new(people, length);
    let z = trials.z(counts, clumping(pattern, people.alphabet.size()));
    let ranks = z.and_then(|_| percentile_ranks(counts.own / trials.own, &rates));
    let searched = trials.patterns * MAX_LENGTH as f64;
    Ok(PatternUse {
        pattern: people.alphabet.spell(pattern),
        count,
        counts_by_session,
        expected: z.map(|_| trials.rate(counts) * trials.own),
        z,
        clear: z.is_some_and(|z| 2.0 * normal_above(z.abs()) * searched < ALPHA),
        above: ranks.map(|shares| shares.0),
        below: ranks.map(|shares| shares.1),
        score: mean_score(&people.person)?,
        population_score: mean(&scores),
    })
}
