//! Whether digits that people know by heart, such as their birth date, occur in their sequences.

mod read;

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;
use serde::Serialize;

pub(super) use read::read_familiar_sources;
pub use read::{FamiliarTable, read_familiar};

use super::design::unsupported;
use super::normality::{self, FittedKs};
use crate::base::notice::option;
use crate::base::words;
use crate::corpus::number;
use crate::engine::patterns::{self, Costs};
use crate::jobs::indices::TTest;
use crate::stats::describe;
use crate::{Alphabet, Context, Corpus, Error, Method, Result};

/// Digits that one author knows well. Results never repeat them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FamiliarPattern {
    /// As in the corpus.
    pub author: String,
    /// Such as `birth date`. Each kind is tested by itself.
    pub kind: String,
    /// As written, such as `24.03.1987`. Whatever is not in the alphabet is dropped.
    pub digits: String,
}

impl FamiliarPattern {
    /// One row of the table.
    pub fn new(
        author: impl Into<String>,
        kind: impl Into<String>,
        digits: impl Into<String>,
    ) -> Self {
        Self { author: author.into(), kind: kind.into(), digits: digits.into() }
    }

    /// Separated symbols if the text is nothing else, as `10 4 7` may be; otherwise characters.
    fn symbols(&self, alphabet: &Alphabet) -> Vec<u8> {
        let find = |text: &str| {
            let alike = || alphabet.symbols().iter().position(|own| own.eq_ignore_ascii_case(text));
            alphabet.index_of(text).or_else(|| alike().map(|at| at as u8))
        };
        let tokens = self.digits.split([' ', ',']).filter(|token| !token.is_empty());
        let characters = || self.digits.chars().filter_map(|c| find(c.encode_utf8(&mut [0; 4])));
        tokens.map(find).collect::<Option<_>>().unwrap_or_else(|| characters().collect())
    }
}

/// The test of one kind of familiar pattern.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Familiar {
    /// As in the table.
    pub kind: String,
    /// The pattern's score in its owner's sequences minus its mean score in the others'.
    #[serde(flatten)]
    pub test: TTest,
    /// Whether those differences are normally distributed.
    pub normality: Option<FittedKs>,
}

/// A pattern that can be tested.
pub(super) struct OwnedPattern<'a> {
    owner: usize,
    kind: &'a str,
    symbols: Vec<u8>,
}

/// The patterns whose owners are in the corpus. It is an error if none is.
/// An author who is `flagged` and missing was excluded, which needs no notice.
pub(super) fn find_owners<'a>(
    given: &'a [FamiliarPattern],
    corpus: &Corpus,
    flagged: &[String],
    notices: &mut Vec<String>,
) -> Result<Vec<OwnedPattern<'a>>> {
    let authors = corpus.authors();
    let index: HashMap<&str, usize> = authors.iter().copied().zip(0..).collect();
    let (mut owned, mut unknown, mut empty) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for one in given {
        match (index.get(one.author.as_str()), one.symbols(corpus.alphabet())) {
            (None, _) if flagged.contains(&one.author) => {}
            (None, _) => drop(unknown.insert(&one.author)),
            (_, symbols) if symbols.is_empty() => drop(empty.insert(&one.author)),
            (Some(&owner), symbols) => owned.push(OwnedPattern { owner, kind: &one.kind, symbols }),
        }
    }
    if !unknown.is_empty() {
        let names = words::list(&unknown, 3);
        if owned.is_empty() && empty.is_empty() {
            return Err(Error::Request(format!(
                "the familiar patterns belong to {names}, but the corpus's authors are {}. \
                 Use the same names in both.",
                words::list(&authors, 3)
            )));
        }
        notices.push(format!("the familiar patterns of {names} are left out: no such author."));
    }
    if !empty.is_empty() {
        notices.push(format!(
            "familiar patterns of {} are left out: they have no symbol of the alphabet {}.",
            words::list(&empty, 3),
            corpus.alphabet()
        ));
    }
    Ok(owned)
}

pub(super) fn analyse(
    patterns: &[OwnedPattern],
    corpus: &Corpus,
    costs: Costs,
    context: &Context,
) -> Result<Vec<Familiar>> {
    if patterns.is_empty() {
        let familiar = option("familiar");
        return unsupported(format!("there are no familiar patterns. Give them with {familiar}"));
    }
    let symbols = corpus.symbols();
    let symbols_of = |own: Vec<usize>| Vec::from_iter(own.into_iter().map(|at| symbols[at]));
    let by_author = Vec::from_iter(corpus.by_author().into_iter().map(symbols_of));
    let stage = context.stage("Scoring familiar patterns", patterns.len() as u64);
    let score = |one| stage.advance(1).and_then(|()| excess_score(one, &by_author, costs));
    let scores: Vec<_> =
        context.install(|| patterns.par_iter().map(score).collect::<Result<_>>())?;

    let (kinds, kind_of) = number(patterns.iter().map(|one| one.kind));
    let mut tests = Vec::new();
    for (at, kind) in kinds.into_iter().enumerate() {
        // An author with two phone numbers counts once.
        let mut owners = vec![Vec::new(); by_author.len()];
        for row in (0..patterns.len()).filter(|&row| kind_of[row] == at) {
            owners[patterns[row].owner].extend(scores[row]);
        }
        let differences: Vec<f64> = owners.iter().filter_map(|own| describe::mean(own)).collect();
        let normality = normality::normal(&differences, context)?;
        let test = TTest::one_sample(&differences, 0.0);
        tests.push(Familiar { kind: kind.into(), test, normality });
    }
    if tests.iter().all(|one| one.test.difference.n < 2) {
        return unsupported("no kind of familiar pattern is known for two authors");
    }
    Ok(tests)
}

/// The score in the owner's sequences minus the mean over the other authors.
fn excess_score(
    pattern: &OwnedPattern,
    by_author: &[Vec<&[u8]>],
    costs: Costs,
) -> Result<Option<f64>> {
    let mean = |own: &Vec<&[u8]>| {
        let scores =
            own.iter().map(|one| patterns::score(&pattern.symbols, one, Method::Dls, costs));
        Ok(scores.sum::<Result<f64>>()? / own.len() as f64)
    };
    let mut means: Vec<f64> = by_author.iter().map(mean).collect::<Result<_>>()?;
    let own = means.swap_remove(pattern.owner);
    Ok(describe::mean(&means.iter().map(|other| own - other).collect::<Vec<_>>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_is_outside_the_alphabet_is_dropped() {
        for (digits, alphabet, expected) in [
            ("24.03.1980", "1-9", "2 4 3 1 9 8"),
            ("+44 10 7946", "1-10", "4 4 1 7 9 4 6"),
            ("10, 4, 7", "1-10", "10 4 7"),
            ("htt", "H,T", "H T T"),
        ] {
            let alphabet: Alphabet = alphabet.parse().unwrap();
            let symbols = FamiliarPattern::new("p01", "", digits).symbols(&alphabet);
            assert_eq!(alphabet.spell(&symbols), expected);
        }
    }
}
