//! Settles the alphabet, and what each spelling of a response means in it.

use std::collections::BTreeMap;

use super::cells::{self, quoted};
use super::draft::{Draft, Token};
use super::tokens::{canonical, numeral};
use crate::base::words;
use crate::{Alphabet, Error, Result};

/// A symbol this many times rarer than a typical one is probably a slip.
const RARE: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Symbol(u8),
    Missing,
    Stray,
}

pub(super) struct Symbols {
    pub alphabet: Alphabet,
    pub declared: bool,
    /// For each token.
    pub meanings: Vec<Meaning>,
    /// Symbols at the end of an inferred range that hardly occur.
    pub doubtful: Vec<Token>,
    pub notices: Vec<String>,
}

/// One response in all its spellings.
#[derive(Default)]
struct Tally {
    count: usize,
    /// The commonest spelling, with its count.
    best: (usize, Token),
    spellings: usize,
}

pub(super) fn settle(
    drafts: &[Draft],
    spellings: &[String],
    declared: Option<Alphabet>,
    missing: &[String],
) -> Result<Symbols> {
    let missing: Vec<String> =
        missing.iter().map(|token| canonical(&cells::plain(token.trim()))).collect();
    let is_listed = |spelling: &str| missing.contains(&canonical(spelling));
    let is_declared = declared.is_some();
    let (mut notices, mut doubtful) = (Vec::new(), Vec::new());
    let alphabet = match declared {
        Some(alphabet) => alphabet,
        None => {
            let tallies = tally(drafts, spellings, |one| is_listed(one) || cells::is_blank(one));
            check_tens(drafts, spellings, &mut notices)?;
            infer(&tallies, spellings, &mut notices, &mut doubtful)?
        }
    };
    let known: Vec<String> =
        alphabet.symbols().iter().map(|one| canonical(&cells::plain(one))).collect();
    let meaning = |spelling: &String| {
        let key = canonical(spelling);
        let alike = || known.iter().position(|symbol| *symbol == key).map(|index| index as u8);
        match alphabet.index_of(spelling).or_else(alike) {
            _ if is_listed(spelling) => Meaning::Missing,
            Some(index) => Meaning::Symbol(index),
            None if cells::is_blank(spelling) => Meaning::Missing,
            None => Meaning::Stray,
        }
    };
    let meanings = spellings.iter().map(meaning).collect();
    Ok(Symbols { alphabet, declared: is_declared, meanings, doubtful, notices })
}

fn tally(
    drafts: &[Draft],
    spellings: &[String],
    is_missing: impl Fn(&str) -> bool,
) -> BTreeMap<String, Tally> {
    let mut counts = vec![0; spellings.len()];
    drafts
        .iter()
        .flat_map(|draft| &draft.tokens)
        .for_each(|&token| counts[usize::from(token)] += 1);
    let mut tallies: BTreeMap<String, Tally> = BTreeMap::new();
    for ((spelling, count), token) in spellings.iter().zip(counts).zip(0..=Token::MAX) {
        if count > 0 && !is_missing(spelling) {
            let tally = tallies.entry(canonical(spelling)).or_default();
            tally.count += count;
            tally.best = tally.best.max((count, token));
            tally.spellings += 1;
        }
    }
    tallies
}

fn infer(
    tallies: &BTreeMap<String, Tally>,
    spellings: &[String],
    notices: &mut Vec<String>,
    doubtful: &mut Vec<Token>,
) -> Result<Alphabet> {
    let mut counts: Vec<usize> = tallies.values().map(|tally| tally.count).collect();
    counts.sort_unstable();
    // One favourite symbol does not make all the others rare.
    let typical = middle(counts.iter().copied()).map(|at| at.min(counts.len().saturating_sub(2)));
    let typical = typical.map_or(0, |at| counts[at]);
    let numerals = tallies.iter().filter_map(|(key, tally)| Some((numeral(key)?, tally)));
    let mut numerals: Vec<(i64, &Tally)> = numerals.collect();
    numerals.sort_by_key(|one| one.0);
    let alphabet =
        if 2 * numerals.iter().map(|one| one.1.count).sum::<usize>() > counts.iter().sum() {
            let core = without_outliers(&numerals, typical);
            let ends = [core[0].1, core[core.len() - 1].1].into_iter();
            doubtful.extend(ends.filter(|end| RARE * end.count < typical).map(|end| end.best.1));
            of_numerals(&core.iter().map(|one| one.0).collect::<Vec<_>>(), notices)?
        } else {
            of_words(
                tallies.values().filter(|one| RARE * one.count >= typical).collect(),
                spellings,
                notices,
            )?
        };
    notices.insert(
        0,
        format!(
            "the alphabet was inferred as {alphabet}. If the task had another, give --alphabet."
        ),
    );
    Ok(alphabet)
}

/// Every value from the least to the greatest.
fn of_numerals(sorted: &[i64], notices: &mut Vec<String>) -> Result<Alphabet> {
    let (least, most) = (sorted[0], sorted[sorted.len() - 1]);
    let description = if least == most {
        format!("are all {least}")
    } else {
        format!("run from {least} to {most}")
    };
    check_size(most.abs_diff(least) + 1, &description)?;
    let absent = words::list((least..=most).filter(|value| !sorted.contains(value)), 6);
    if !absent.is_empty() {
        notices.push(format!("the alphabet includes {absent}, which nobody gave."));
    }
    Alphabet::ordered(least..=most)
}

fn of_words(
    usual: Vec<&Tally>,
    spellings: &[String],
    notices: &mut Vec<String>,
) -> Result<Alphabet> {
    let mut words: Vec<&String> =
        usual.iter().map(|one| &spellings[usize::from(one.best.1)]).collect();
    let description = match words::list(words.iter().map(|word| quoted(word)), 4) {
        none if none.is_empty() => "are all missing".into(),
        examples => format!("are {examples}"),
    };
    words.retain(|word| can_be_symbol(word));
    words.sort_by_key(|word| cells::natural_key(word));
    // Words that never come twice are a sentence or a header.
    let is_prose =
        usual.iter().all(|one| one.count == 1) && words.iter().any(|word| word.chars().count() > 1);
    check_size(if is_prose { 0 } else { words.len() as u64 }, &description)?;
    if usual.iter().any(|tally| tally.spellings > 1) {
        notices.push("capital and small letters were read as the same symbol.".into());
    }
    Alphabet::unordered(words)
}

/// Among words, a number is the answer to some other question.
fn can_be_symbol(spelling: &str) -> bool {
    cells::number(spelling).is_none() && !spelling.contains(|c: char| c.is_whitespace() || c == ',')
}

/// The index at which half of the total is reached.
fn middle(counts: impl Iterator<Item = usize> + Clone) -> Option<usize> {
    let (total, mut sum) = (counts.clone().sum::<usize>(), 0);
    counts.into_iter().position(|count| {
        sum += count;
        2 * sum >= total
    })
}

/// The values around the median, up to a gap that chance does not explain.
fn without_outliers<'a, 'b>(
    sorted: &'a [(i64, &'b Tally)],
    typical: usize,
) -> &'a [(i64, &'b Tally)] {
    let is_apart = |inner: usize, outer: usize| {
        let absent = sorted[inner].0.abs_diff(sorted[outer].0).saturating_sub(1);
        let is_rare = 2 * sorted[outer].1.count < typical;
        is_rare && absent.saturating_mul(typical as u64) >= 10
            || absent >= 8.max(2 * sorted.len() as u64) && (sorted.len() > 2)
    };
    let centre = middle(sorted.iter().map(|one| one.1.count)).unwrap_or(0);
    let first = (1..=centre).rfind(|&at| is_apart(at, at - 1)).unwrap_or(0);
    let end = (centre + 1..sorted.len()).find(|&at| is_apart(at - 1, at)).unwrap_or(sorted.len());
    &sorted[first..end]
}

fn check_size(size: u64, description: &str) -> Result<()> {
    match size {
        0 | 1 => Err(Error::Input(format!(
            "the alphabet cannot be inferred, since the responses {description}. Check that the \
             right column is read, or declare the symbols, as in --alphabet 1-9."
        ))),
        size if size > Alphabet::MAX_SIZE as u64 => Err(Error::Limit(format!(
            "the responses {description}, past the limit of {} symbols in an alphabet. Check that \
             the right column is read, or declare the symbols, as in --alphabet 1-9.",
            Alphabet::MAX_SIZE
        ))),
        _ => Ok(()),
    }
}

/// Digits without separators may be the numbers 1 to 10.
fn check_tens(drafts: &[Draft], spellings: &[String], notices: &mut Vec<String>) -> Result<()> {
    let token = |digit: &str| spellings.iter().position(|one| one == digit).map(|at| at as Token);
    let (Some(zero), Some(one), Some(_)) =
        (token("0"), token("1"), token("9").or(token("8")).or(token("7")))
    else {
        return Ok(());
    };
    let runs = || drafts.iter().filter(|draft| draft.unseparated).map(|draft| &draft.tokens);
    let zeros = runs().flatten().filter(|&&token| token == zero).count();
    let tens =
        runs().flat_map(|tokens| tokens.windows(2)).filter(|pair| *pair == [one, zero]).count();
    // A slip or two does not turn 1 to 10 into 0 to 9.
    let every = if tens == zeros { "every" } else { "nearly every" };
    let doubt = format!(
        "{every} 0 follows a 1 in the responses that are not separated, so these may be the \
         numbers 1 to 10. Give --alphabet 1-10 if they are, or --alphabet 0-9 if not."
    );
    match tens {
        _ if tens == 0 || 10 * tens < 9 * zeros => {}
        1 | 2 => notices.push(doubt),
        _ => return Err(Error::Input(doubt)),
    }
    Ok(())
}
