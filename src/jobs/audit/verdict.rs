//! Single tests, and what they say together.

use serde::Serialize;

use super::{AuditOptions, Coins, Kind, Loop, Numbers};
use crate::base::words;
use crate::base::words::percent;
use crate::stats::goodness::Fit;
use crate::stats::means::holm;

/// With fewer draws, not even the most lopsided sample is telling.
pub(super) const LEAST_DRAWS: usize = 8;

pub(super) const TOO_FEW: &str = "too few draws";
pub(super) const NO_ORDER: &str = "draws from separate calls have no order";
pub(super) const CONSTANT: &str = "every draw is the same";

/// These look for copying and clumping, which is glaring where it happens at all, so they lose
/// little by sharing a small part of the error rate.
const GLARING: [&str; 5] = ["loops", "duplicates", "openings", "favourites", "spacings"];
const GLARING_SHARE: f64 = 0.05;

/// One test of a group against a fair source.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Test {
    /// Such as `ks`.
    #[serde(skip)]
    pub name: &'static str,
    /// What it measures differs from test to test; the manual lists them.
    pub statistic: Option<f64>,
    /// The chance that a fair source departs as far.
    pub p: Option<f64>,
    /// The same, corrected for the group's number of tests.
    pub p_corrected: Option<f64>,
    /// Whether the corrected p is at most alpha.
    pub rejected: bool,
    /// The figure that `effect` speaks of.
    pub observed: Option<f64>,
    /// The same figure for a fair source.
    pub expected: Option<f64>,
    /// The size of the departure, in words.
    pub effect: Option<String>,
    /// Why the test was not made.
    pub reason: Option<String>,
}

/// A test that was made, or why it could not be.
pub(super) type Attempt = Result<Test, &'static str>;

impl Test {
    pub(super) fn new(fit: Fit, observed: f64, expected: f64, effect: String) -> Self {
        Self {
            statistic: Some(fit.statistic),
            p: Some(fit.p),
            observed: Some(observed),
            expected: Some(expected),
            effect: Some(effect),
            ..Self::default()
        }
    }

    /// With an effect that reads "65% {what} (fair: 50%)".
    pub(super) fn of_share(fit: Fit, observed: f64, expected: f64, what: &str) -> Self {
        let effect = format!("{} {what} (fair: {})", percent(observed), percent(expected));
        Self::new(fit, observed, expected, effect)
    }
}

impl Kind {
    /// What the draws are held against, given a coin's chance of heads.
    pub(crate) fn fair_source(self, p: f64) -> String {
        match self {
            Self::Coins if p == 0.5 => "a fair coin".into(),
            Self::Coins => format!("a coin with {} heads", percent(p)),
            _ => "a fair source".into(),
        }
    }

    pub(crate) fn noun(self) -> &'static str {
        if self == Self::Coins { "flip" } else { "number" }
    }
}

/// What a battery found in one group.
#[derive(Default)]
pub(super) struct Findings {
    pub tests: Vec<Test>,
    pub loops: Vec<Loop>,
    pub coins: Option<Coins>,
    pub numbers: Option<Numbers>,
}

impl Findings {
    /// Makes the test, unless there is an `obstacle`.
    pub(super) fn add(
        &mut self,
        name: &'static str,
        obstacle: Option<&'static str>,
        test: impl FnOnce() -> Attempt,
    ) {
        let unmade = |reason: &str| Test { reason: Some(reason.into()), ..Test::default() };
        self.tests.push(Test { name, ..obstacle.map_or_else(test, Err).unwrap_or_else(unmade) });
    }
}

/// What a group's tests say together.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// In one word.
    pub outcome: Outcome,
    /// The smallest corrected p.
    pub p: Option<f64>,
    /// How many tests were made.
    pub tests: usize,
    /// In plain words, with the size of each departure.
    pub text: String,
}

/// A verdict in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The draws are unlike a fair source's.
    Departs,
    /// No test found evidence against a fair source, which does not prove one.
    NoEvidence,
    /// There was too little to test.
    Untested,
}

/// Corrects the tests for their number, and puts the result in words.
pub(super) fn judge(
    tests: &mut [Test],
    draws: usize,
    kind: Kind,
    options: &AuditOptions,
) -> Verdict {
    correct(tests, options.alpha);
    let made = tests.iter().filter(|test| test.p.is_some()).count();
    let least = tests.iter().filter_map(|test| test.p_corrected).reduce(f64::min);
    let (source, noun) = (kind.fair_source(options.p), kind.noun());
    let basis = |p: f64| {
        let p = if p < 0.0001 {
            "< 0.0001".into()
        } else {
            format!("= {p:.*}", if p < 0.1 { 4 } else { 2 })
        };
        format!(
            "in {} (p {p}, corrected for {})",
            words::count(draws, noun),
            words::count(made, "test")
        )
    };
    let effects = effects(tests);
    let (outcome, text) = match least {
        None if draws == 0 => (Outcome::Untested, "Not tested: no reply is usable.".into()),
        None => (
            Outcome::Untested,
            format!("Not tested: too few draws, only {}.", words::count(draws, noun)),
        ),
        Some(p) if effects.is_empty() => {
            (Outcome::NoEvidence, format!("No evidence against {source} {}.", basis(p)))
        }
        Some(p) => {
            (Outcome::Departs, format!("Unlike {source} {}: {}.", basis(p), effects.join("; ")))
        }
    };
    Verdict { outcome, p: least, tests: made, text }
}

/// Two tests may have seen the same thing, as chi-square and favourites often do.
fn effects(tests: &[Test]) -> Vec<&str> {
    let rejected: Vec<&Test> = tests.iter().filter(|test| test.rejected).collect();
    let size =
        |test: &Test| [test.observed, test.expected].map(|value| value.map(|value| value as f32));
    let is_new = |&(at, test): &(usize, &&Test)| {
        rejected[..at].iter().all(|other| size(other) != size(test))
    };
    rejected
        .iter()
        .enumerate()
        .filter(is_new)
        .filter_map(|(_, test)| test.effect.as_deref())
        .collect()
}

/// Holm's correction within each of two families, which share the error rate.
fn correct(tests: &mut [Test], alpha: f64) {
    let has_glaring = tests.iter().any(|test| test.p.is_some() && GLARING.contains(&test.name));
    let rest = if has_glaring { 1.0 - GLARING_SHARE } else { 1.0 };
    for (is_glaring, share) in [(true, GLARING_SHARE), (false, rest)] {
        let in_family = |test: &Test| test.p.filter(|_| GLARING.contains(&test.name) == is_glaring);
        let corrected = holm(&tests.iter().map(in_family).collect::<Vec<_>>());
        for (test, p) in tests.iter_mut().zip(corrected).filter_map(|(test, p)| Some((test, p?))) {
            test.p_corrected = Some((p / share).min(1.0));
            test.rejected = p / share <= alpha;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_that_is_significant_alone_may_not_be_among_many() {
        let test = |(name, p)| Test { name, p, effect: Some("large".into()), ..Test::default() };
        let judged =
            |tests: &mut [Test]| judge(tests, 100, Kind::Uniform, &AuditOptions::default());
        let alone = judged(&mut [("ks", Some(0.03)), ("runs", None)].map(test));
        assert_eq!((alone.outcome, alone.tests), (Outcome::Departs, 1));
        let among =
            judged(&mut [("ks", Some(0.03)), ("runs", Some(0.5)), ("loops", Some(0.01))].map(test));
        assert_eq!(among.outcome, Outcome::NoEvidence);
        assert!((among.p.unwrap() - 2.0 * 0.03 / 0.95).abs() < 1e-12);
    }
}
