//! Whether a group's replies are equal too often: in whole, or in how they open.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

use super::test::{Attempt, List, Test};
use crate::base::words;
use crate::stats::goodness::{Fit, poisson_tail};

/// Stretches that are equal by chance more often than this are too short to compare.
const MAX_COLLISION: f64 = 1.0 / 64.0;

/// The chances that independent draws are equal.
#[derive(Clone, Copy)]
pub(super) struct Collision {
    pub of_two: f64,
    pub of_three: f64,
    /// A bound on the chance of any one value.
    pub max_chance: f64,
}

impl Collision {
    fn min_length(self) -> usize {
        (MAX_COLLISION.ln() / self.of_two.ln() - 1e-9).ceil().max(1.0) as usize
    }
}

pub(super) fn whole<T: Eq + Hash>(lists: &[List<T>], collision: Collision) -> Attempt {
    let min_length = collision.min_length().max(2);
    let whole = lists.iter().map(|list| list.draws).filter(|draws| draws.len() >= min_length);
    let equal = EqualPairs::among(whole, collision)?;
    let copies = words::grouped(equal.stretches - equal.distinct);
    let effect = format!("{copies} of {} copy another", words::count(equal.stretches, "reply"));
    Ok(Test::new(equal.fit(), equal.seen / equal.pairs, equal.mean / equal.pairs, effect))
}

pub(super) fn openings<T: Eq + Hash>(lists: &[List<T>], collision: Collision) -> Attempt {
    let length = collision.min_length();
    let longer = lists.iter().filter(|list| list.draws.len() > length);
    let equal = EqualPairs::among(longer.map(|list| &list.draws[..length]), collision)?;
    let opening = if length == 1 { "draw".into() } else { format!("{length} draws") };
    let what = format!("of reply pairs share the first {opening}");
    Ok(Test::of_share(equal.fit(), equal.seen / equal.pairs, equal.mean / equal.pairs, &what))
}

/// The pairs of stretches that are equal, and the mean and variance of their number by chance.
#[derive(Default)]
struct EqualPairs {
    stretches: usize,
    distinct: usize,
    pairs: f64,
    seen: f64,
    mean: f64,
    variance: f64,
}

impl EqualPairs {
    fn among<'a, T: Eq + Hash + 'a>(
        stretches: impl Iterator<Item = &'a [T]>,
        collision: Collision,
    ) -> Attempt<Self> {
        let (mut counts, mut lengths) = (HashMap::new(), BTreeMap::new());
        let mut equal = Self::default();
        for stretch in stretches {
            let earlier = counts.entry(stretch).or_insert(0.0);
            equal.seen += *earlier;
            *earlier += 1.0;
            *lengths.entry(stretch.len()).or_insert(0.0) += 1.0;
            equal.stretches += 1;
        }
        for (length, n) in lengths {
            let [two, three] =
                [collision.of_two, collision.of_three].map(|one| one.powf(length as f64));
            let pairs = n * (n - 1.0) / 2.0;
            equal.pairs += pairs;
            equal.mean += pairs * two;
            equal.variance += pairs * (two + 2.0 * (n - 2.0) * (three - two * two));
        }
        equal.distinct = counts.len();
        if equal.pairs > 0.0 { Ok(equal) } else { Err("needs several replies with longer lists") }
    }

    fn fit(&self) -> Fit {
        // Pairs that share a reply are dependent if some stretches are likelier than others.
        let dispersion = if self.mean > 0.0 { (self.variance / self.mean).max(1.0) } else { 1.0 };
        Fit {
            statistic: self.seen,
            p: poisson_tail(self.seen / dispersion, self.mean / dispersion),
        }
    }
}
