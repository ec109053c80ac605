//! The search through all short patterns for those that set a person apart.

use std::collections::HashMap;

use super::people::{Cast, Person};
use super::usage::{Counts, LONGEST, Places, clumping};
use crate::{Context, Result};

/// Where a length has more patterns, only those that the person repeats can stand out.
const MAX_ENUMERATED: u64 = 4096;
const LEAST_LISTED_Z: f64 = 2.0;

struct Candidate {
    pattern: Vec<u8>,
    count: f64,
    z: f64,
    /// How well it tells the person from the others: the log of a likelihood ratio that allows
    /// for how much people vary, less the log of the number of patterns of its length.
    merit: f64,
}

/// Every pattern that could stand out, the most distinctive first.
pub(super) struct Census {
    symbols: usize,
    candidates: Vec<Candidate>,
}

impl Census {
    pub(super) fn take(cast: &Cast, context: &Context) -> Result<Self> {
        let symbols = cast.alphabet.size();
        let stage = context.stage("counting patterns", (LONGEST * cast.others.len()) as u64);
        let mut candidates = Vec::new();
        for length in 1..=LONGEST {
            let mut all = own_counts(cast, length);
            for other in &cast.others {
                let places = other.places(length);
                for (code, count) in tally(other, length, symbols) {
                    all.entry(code).and_modify(|counts| counts.add_other(count, places));
                }
                stage.advance(1)?;
            }
            let places = Places::new(cast, length);
            candidates.extend(all.into_iter().filter_map(|(code, counts)| {
                let pattern = decode(code, length, symbols);
                let clumping = clumping(&pattern, symbols);
                let among_people = places.z(counts, places.dispersion(counts).max(clumping))?;
                let merit = among_people.powi(2) / 2.0 - places.patterns.ln();
                Some(Candidate {
                    pattern,
                    count: counts.own,
                    z: places.z(counts, clumping)?,
                    merit,
                })
            }));
        }
        candidates.sort_by(|a, b| b.merit.total_cmp(&a.merit).then(a.pattern.cmp(&b.pattern)));
        Ok(Self { symbols, candidates })
    }

    /// Those whose `z` has the sign of `side`, less any that is part of a stronger one or holds it.
    pub(super) fn strongest(&self, side: f64, most: usize) -> Vec<Vec<u8>> {
        let related = |a: &[u8], b: &[u8]| a.len().min(b.len()) > 1 && (holds(a, b) || holds(b, a));
        let mut listed: Vec<Vec<u8>> = Vec::new();
        for candidate in self.candidates.iter().filter(|one| one.z * side >= LEAST_LISTED_Z) {
            if listed.len() < most && !listed.iter().any(|one| related(one, &candidate.pattern)) {
                let pattern = self.completed(candidate);
                listed.extend(Some(pattern).filter(|pattern| !listed.contains(pattern)));
            }
        }
        listed
    }

    /// The favourite to mark: if there is one, long enough to have variations that are rare.
    pub(super) fn showpiece(&self) -> Option<Vec<u8>> {
        let shortest = if self.symbols < 4 { 5 } else { 3 };
        let favoured = self.strongest(1.0, 20).into_iter();
        let others = self.candidates.iter().filter(|one| one.z > 0.0);
        let mut all = favoured.chain(others.map(|one| one.pattern.clone()));
        all.clone().find(|pattern| pattern.len() >= shortest).or(all.next())
    }

    /// A favourite that nearly always comes within a longer pattern stands for that one.
    fn completed(&self, part: &Candidate) -> Vec<u8> {
        let least = (0.9 * part.count).max(4.0);
        let wholes = self.candidates.iter().filter(|whole| {
            part.z > 0.0 && whole.count >= least && holds(&whole.pattern, &part.pattern)
        });
        let longest = wholes.rev().max_by_key(|whole| whole.pattern.len());
        longest.filter(|whole| whole.z >= LEAST_LISTED_Z).unwrap_or(part).pattern.clone()
    }

    pub(super) fn pairs(&self) -> Vec<Vec<Option<f64>>> {
        let mut rows = vec![vec![None; self.symbols]; self.symbols];
        for candidate in &self.candidates {
            if let [first, second] = candidate.pattern[..] {
                rows[usize::from(first)][usize::from(second)] = Some(candidate.z);
            }
        }
        rows
    }
}

fn holds(whole: &[u8], part: &[u8]) -> bool {
    whole.windows(part.len()).any(|window| window == part)
}

fn own_counts(cast: &Cast, length: usize) -> HashMap<u64, Counts> {
    let patterns = (cast.alphabet.size() as u64).pow(length as u32);
    let enumerated = if patterns <= MAX_ENUMERATED { patterns } else { 0 };
    let used = tally(&cast.person, length, cast.alphabet.size()).into_iter();
    let used = used.filter(|&(_, count)| enumerated > 0 || count > 1);
    let counts = |(code, own)| (code, Counts::of_own(own));
    (0..enumerated).map(|code| (code, 0)).chain(used).map(counts).collect()
}

/// The patterns that occur, each as a number in base `symbols`, with their counts.
fn tally(person: &Person, length: usize, symbols: usize) -> Vec<(u64, usize)> {
    let code =
        |part: &[u8]| part.iter().fold(0, |code, &one| code * symbols as u64 + u64::from(one));
    let mut codes: Vec<u64> = person.windows(length).map(code).collect();
    codes.sort_unstable();
    codes.chunk_by(u64::eq).map(|same| (same[0], same.len())).collect()
}

fn decode(code: u64, length: usize, symbols: usize) -> Vec<u8> {
    let base = symbols as u64;
    (0..length as u32).rev().map(|place| (code / base.pow(place) % base) as u8).collect()
}
