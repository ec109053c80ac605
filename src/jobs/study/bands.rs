//! Table 2: which patterns fill each band of a person's ranking.

use std::str::FromStr;

use serde::Serialize;

use super::design::{Design, unsupported};
use super::ranking::{LENGTH, Ranking};
use crate::base::notice::option;
use crate::base::{range, words};
use crate::engine::patterns::Costs;
use crate::options::parsed_values;
use crate::{Alphabet, Context, Error, Result};

/// The paper's bands among its 729 patterns, and what it found in them.
const PAPER: [(usize, usize, &str); 5] = [
    (1, 10, "triplets"),
    (11, 200, "doublets"),
    (201, 230, "x-y-x"),
    (230, 300, "inhibitions"),
    (700, 729, "preferences"),
];
const PAPER_PATTERNS: usize = 729;
const MAX_PATTERNS_SHOWN: usize = 5;

/// A stretch of ranks, where 1 is a person's rarest pattern. Reads from `11-200` or `700-`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranks {
    first: usize,
    last: Option<usize>,
}

parsed_values!(Ranks);

impl FromStr for Ranks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let end = |end: &str| (!end.is_empty()).then(|| end.trim().parse()).transpose().ok();
        match range::number_ends(text, end).or(end(text).zip(end(text))) {
            Some((Some(first), last)) if first > 0 && last.is_none_or(|last| last >= first) => {
                Ok(Self { first, last })
            }
            _ => Err(Error::Request(format!(
                "cannot read the ranks \"{text}\". Write them from 1 up, as in 11-200 or 700-."
            ))),
        }
    }
}

/// The patterns that people have in one band of ranks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Band {
    /// The band's lowest rank.
    pub first: usize,
    /// Its highest.
    pub last: usize,
    /// What the paper found in the corresponding band; `None` for a band that the user set.
    pub paper: Option<&'static str>,
    /// The five patterns that most authors have in it; on a tie, those ranked lower on average.
    pub patterns: Vec<BandPattern>,
    /// What it is made of.
    pub shapes: Shapes,
}

/// A pattern that is common in a band.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BandPattern {
    /// Its symbols, separated by spaces.
    pub pattern: String,
    /// The share of authors who have it in the band.
    pub share: f64,
}

/// The share of a band that each shape of pattern takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Shapes {
    /// As `3 3 3`.
    pub triplets: f64,
    /// As `3 3 5` or `5 3 3`.
    pub doublets: f64,
    /// As `3 5 3`.
    pub returns: f64,
    /// Three different symbols.
    pub distinct: f64,
}

/// Empty bands to be filled: the user's, or else the paper's scaled to the alphabet.
pub(super) fn plan(wanted: &[Ranks], alphabet: &Alphabet) -> Result<Vec<Band>> {
    let count = alphabet.size().pow(LENGTH as u32);
    let shapes = Shapes::default();
    let band = |first, last, paper| Band { first, last, paper, patterns: Vec::new(), shapes };
    if wanted.is_empty() {
        let scale = |rank: usize| (rank * count + PAPER_PATTERNS / 2) / PAPER_PATTERNS;
        let scaled = PAPER.map(|(first, last, found)| {
            let first = count.min(scale(first - 1) + 1);
            band(first, scale(last).max(first), Some(found))
        });
        let mut scaled = Vec::from(scaled);
        scaled.dedup_by_key(|band| (band.first, band.last));
        return Ok(scaled);
    }
    let check = |&Ranks { first, last }: &Ranks| match last.unwrap_or(count).max(first) {
        last if last <= count => Ok(band(first, last, None)),
        last => Err(Error::Request(format!(
            "there is no rank {last}: {} symbols make {} patterns of three. Give lower {}.",
            alphabet.size(),
            words::grouped(count),
            option("bands")
        ))),
    };
    wanted.iter().map(check).collect()
}

pub(super) fn analyse(
    bands: Vec<Band>,
    design: &Design,
    costs: Costs,
    context: &Context,
) -> Result<Vec<Band>> {
    let firsts = design.firsts.iter().filter(|&&at| design.symbols(at).len() >= LENGTH);
    let firsts: Vec<usize> = firsts.copied().collect();
    if firsts.is_empty() {
        return unsupported("no first sequence has three symbols");
    }
    let ranking = Ranking::new(design, &firsts, costs, context)?;
    Ok(bands.into_iter().map(|band| fill(band, &ranking, design.corpus.alphabet())).collect())
}

fn fill(mut band: Band, ranking: &Ranking, alphabet: &Alphabet) -> Band {
    // For each pattern, the authors who have it in the band and the sum of its ranks there.
    let mut tally = vec![(0_usize, 0_usize); ranking.patterns()];
    for order in &ranking.orders {
        for rank in band.first..=band.last {
            let (authors, ranks) = &mut tally[order[rank - 1] as usize];
            (*authors, *ranks) = (*authors + 1, *ranks + rank);
        }
    }
    let authors = ranking.orders.len() as f64;
    let mut present: Vec<usize> = (0..tally.len()).filter(|&at| tally[at].0 > 0).collect();
    for &at in &present {
        let shape = match ranking.space.pattern(at)[..] {
            [a, b, c] if a == b && b == c => &mut band.shapes.triplets,
            [a, b, c] if a == b || b == c => &mut band.shapes.doublets,
            [a, _, c] if a == c => &mut band.shapes.returns,
            _ => &mut band.shapes.distinct,
        };
        *shape += tally[at].0 as f64 / (authors * (band.last + 1 - band.first) as f64);
    }
    present.sort_by_key(|&at| (std::cmp::Reverse(tally[at].0), tally[at].1));
    let common = present.iter().take(MAX_PATTERNS_SHOWN).map(|&at| BandPattern {
        pattern: alphabet.spell(&ranking.space.pattern(at)),
        share: tally[at].0 as f64 / authors,
    });
    band.patterns = common.collect();
    band
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planned(wanted: &str, alphabet: &str) -> Result<Vec<(usize, usize)>> {
        let wanted: Vec<Ranks> =
            wanted.split_terminator(',').map(str::parse).collect::<Result<_>>()?;
        Ok(plan(&wanted, &alphabet.parse()?)?.iter().map(|band| (band.first, band.last)).collect())
    }

    #[test]
    fn the_papers_bands_scale_with_the_alphabet() {
        assert_eq!(planned("", "1-9").unwrap(), PAPER.map(|(first, last, _)| (first, last)));
        let of_a_thousand = [(1, 14), (15, 274), (275, 316), (315, 412), (960, 1000)];
        assert_eq!(planned("", "0-9").unwrap(), of_a_thousand);
        assert_eq!(planned("", "H,T").unwrap(), [(1, 1), (1, 2), (3, 3), (4, 4), (8, 8)]);
    }

    #[test]
    fn the_users_bands_must_lie_among_the_ranks() {
        assert_eq!(planned("2,3-4,7-", "H,T").unwrap(), [(2, 2), (3, 4), (7, 8)]);
        for wanted in ["0-3", "4-2", "1-9", "9-", "x", "-"] {
            assert!(planned(wanted, "H,T").is_err(), "{wanted}");
        }
    }
}
