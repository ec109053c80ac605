//! The search through all short patterns for those that set a person apart.

use super::people::{People, Person};
use super::usage::{Counts, MAX_LENGTH, Trials, clumping};
use crate::{Context, Result};

/// Where a length has more patterns, only those that the person repeats can stand out.
const MAX_ENUMERATED: u64 = 4096;
const MIN_LISTED_Z: f64 = 2.0;

struct Candidate {
    symbols: [u8; MAX_LENGTH],
    length: u8,
    count: f64,
    z: f64,
    /// How well it tells the person from the others: the log of a likelihood ratio that allows
    /// for how much people vary, minus the log of the number of patterns of its length.
    log_odds: f64,
}

impl Candidate {
    fn pattern(&self) -> &[u8] {
        &self.symbols[..self.length.into()]
    }
}

/// Every pattern that could stand out, the most distinctive first.
pub(super) struct Candidates {
    symbols: usize,
    ranked: Vec<Candidate>,
}

impl Candidates {
    /// `held` is the memory that is in use already.
    pub(super) fn search(people: &People, held: u64, context: &Context) -> Result<Self> {
        let (symbols, base) = (people.alphabet.size(), people.alphabet.size() as u64);
        let longest = people.others.iter().chain([&people.person]).map(|one| one.trials(1)).max();
        let held = held + 8 * longest.unwrap_or(0) as u64;
        let ensure_memory =
            |bytes: usize| context.ensure_memory(held + bytes as u64, "counting patterns");
        ensure_memory(0)?;
        let stage = context.stage("Counting patterns", (MAX_LENGTH * people.others.len()) as u64);
        let (mut ranked, mut codes) = (Vec::new(), Vec::with_capacity(longest.unwrap_or(0)));
        for length in 1..=MAX_LENGTH {
            let enumerated = Some(base.pow(length as u32)).filter(|&all| all <= MAX_ENUMERATED);
            let own = tally(&people.person, length, base, &mut codes);
            let own = own.filter(|&(_, count)| enumerated.is_some() || count > 1);
            let count = enumerated.map_or_else(|| own.clone().count(), |all| all as usize);
            ensure_memory(
                size_of::<Candidate>() * (ranked.len() + count)
                    + size_of::<(u64, Counts)>() * count,
            )?;
            let mut all = Vec::with_capacity(count);
            all.extend((0..enumerated.unwrap_or(0)).map(|code| (code, Counts::default())));
            for (code, count) in own {
                match enumerated {
                    Some(_) => all[code as usize].1 = Counts::of_own(count),
                    None => all.push((code, Counts::of_own(count))),
                }
            }
            for other in &people.others {
                let trials = other.trials(length);
                for (code, count) in tally(other, length, base, &mut codes) {
                    if let Ok(at) = all.binary_search_by_key(&code, |one| one.0) {
                        all[at].1.add_other(count, trials);
                    }
                }
                stage.advance(1)?;
            }
            let trials = Trials::new(people, length);
            ranked.reserve_exact(count);
            ranked.extend(all.into_iter().filter_map(|(code, counts)| {
                let pattern = decode(code, length, base);
                let clumping = clumping(&pattern[..length], symbols);
                let among_people = trials.z(counts, trials.dispersion(counts).max(clumping))?;
                let log_odds = among_people.powi(2) / 2.0 - trials.patterns.ln();
                let (z, length) = (trials.z(counts, clumping)?, length as u8);
                Some(Candidate { symbols: pattern, length, count: counts.own, z, log_odds })
            }));
        }
        ranked.sort_unstable_by(|a, b| {
            b.log_odds.total_cmp(&a.log_odds).then(a.pattern().cmp(b.pattern()))
        });
        Ok(Self { symbols, ranked })
    }

    /// Those whose `z` has the sign of `side`, without any that contains or is in a stronger one.
    pub(super) fn strongest(&self, side: f64, limit: usize) -> Vec<Vec<u8>> {
        let related = |a: &[u8], b: &[u8]| a.len().min(b.len()) > 1 && (holds(a, b) || holds(b, a));
        let mut listed: Vec<Vec<u8>> = Vec::new();
        for candidate in self.ranked.iter().filter(|one| one.z * side >= MIN_LISTED_Z) {
            if listed.len() < limit && !listed.iter().any(|one| related(one, candidate.pattern())) {
                let pattern = self.completed(candidate);
                listed.extend(Some(pattern).filter(|pattern| !listed.contains(pattern)));
            }
        }
        listed
    }

    /// The favourite to mark: if there is one, long enough to have variations that are rare.
    pub(super) fn example(&self) -> Option<Vec<u8>> {
        let shortest = if self.symbols < 4 { 5 } else { 3 };
        let favoured = self.strongest(1.0, 20).into_iter();
        let others = self.ranked.iter().filter(|one| one.z > 0.0);
        let mut all = favoured.chain(others.map(|one| one.pattern().into()));
        all.clone().find(|pattern| pattern.len() >= shortest).or(all.next())
    }

    /// A favourite that nearly always comes within a longer pattern stands for that one.
    fn completed(&self, part: &Candidate) -> Vec<u8> {
        let min_count = (0.9 * part.count).max(4.0);
        let wholes = self.ranked.iter().filter(|whole| {
            part.z > 0.0 && whole.count >= min_count && holds(whole.pattern(), part.pattern())
        });
        let longest = wholes.rev().max_by_key(|whole| whole.length);
        longest.filter(|whole| whole.z >= MIN_LISTED_Z).unwrap_or(part).pattern().into()
    }

    pub(super) fn pairs(&self) -> Vec<Vec<Option<f64>>> {
        let mut rows = vec![vec![None; self.symbols]; self.symbols];
        for candidate in &self.ranked {
            if let [first, second] = *candidate.pattern() {
                rows[usize::from(first)][usize::from(second)] = Some(candidate.z);
            }
        }
        rows
    }
}

fn holds(whole: &[u8], part: &[u8]) -> bool {
    whole.windows(part.len()).any(|window| window == part)
}

/// The patterns that occur, each as a number in `base`, in rising order and with their counts.
fn tally<'a>(
    person: &Person,
    length: usize,
    base: u64,
    codes: &'a mut Vec<u64>,
) -> impl Iterator<Item = (u64, usize)> + Clone + use<'a> {
    let code = |part: &[u8]| part.iter().fold(0, |code, &one| code * base + u64::from(one));
    codes.clear();
    codes.extend(person.windows(length).map(code));
    codes.sort_unstable();
    codes.chunk_by(u64::eq).map(|same| (same[0], same.len()))
}

/// Only the first `length` symbols belong to the pattern.
fn decode(code: u64, length: usize, base: u64) -> [u8; MAX_LENGTH] {
    std::array::from_fn(|at| (code / base.pow(length.saturating_sub(at + 1) as u32) % base) as u8)
}
