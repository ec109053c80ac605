//! What the tests of a group say together.

use serde::Serialize;

use super::options::{AuditOptions, Kind};
use super::test::Test;
use crate::base::words;
use crate::stats::means::holm;

/// These look for copying and clumping, which is glaring where it happens at all, so they lose
/// little by sharing a small part of the error rate.
const GLARING: [&str; 5] = ["loops", "duplicates", "openings", "favourites", "spacings"];
const GLARING_SHARE: f64 = 0.05;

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
pub(super) fn conclude(
    tests: &mut [Test],
    draws: usize,
    kind: Kind,
    options: &AuditOptions,
) -> Verdict {
    correct(tests, options.alpha);
    let made = tests.iter().filter(|test| test.p.is_some()).count();
    let least = tests.iter().filter_map(|test| test.p_corrected).reduce(f64::min);
    let (source, noun) = (kind.fair_source(options.p), kind.noun());
    let (size, effects) = (words::count(draws, noun), effects(tests).join("; "));
    let basis = |p: f64| {
        let decimals = if p < 0.1 { 4 } else { 2 };
        let p = if p < 0.0001 { "< 0.0001".into() } else { format!("= {p:.decimals$}") };
        format!("in {size} (p {p}, corrected for {})", words::count(made, "test"))
    };
    let (outcome, text) = match least {
        None if draws == 0 => (Outcome::Untested, "Not tested: no reply is usable.".into()),
        None => (Outcome::Untested, format!("Not tested: too few draws, only {size}.")),
        Some(p) if effects.is_empty() => {
            (Outcome::NoEvidence, format!("No evidence against {source} {}.", basis(p)))
        }
        Some(p) => (Outcome::Departs, format!("Unlike {source} {}: {effects}.", basis(p))),
    };
    Verdict { outcome, p: least, tests: made, text }
}

/// Two tests may have seen the same thing, as chi-square and favourites often do.
fn effects(tests: &[Test]) -> Vec<&str> {
    let mut seen = Vec::new();
    let is_new = |test: &&Test| {
        let size = [test.observed, test.expected].map(|value| value.map(|value| value as f32));
        seen.push(size);
        !seen[..seen.len() - 1].contains(&size)
    };
    let rejected = tests.iter().filter(|test| test.rejected);
    rejected.filter(is_new).filter_map(|test| test.effect.as_deref()).collect()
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
        let concluded =
            |tests: &mut [Test]| conclude(tests, 100, Kind::Uniform, &AuditOptions::default());
        let alone = concluded(&mut [("ks", Some(0.03)), ("runs", None)].map(test));
        assert_eq!((alone.outcome, alone.tests), (Outcome::Departs, 1));
        let among = concluded(
            &mut [("ks", Some(0.03)), ("runs", Some(0.5)), ("loops", Some(0.01))].map(test),
        );
        assert_eq!(among.outcome, Outcome::NoEvidence);
        assert!((among.p.unwrap() - 2.0 * 0.03 / 0.95).abs() < 1e-12);
    }
}
