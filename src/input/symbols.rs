//! Decides the alphabet, and what each spelling of a response means in it.

use std::collections::BTreeMap;

use super::cells::{self, quoted};
use super::draft::{Draft, Token};
use super::gather::Gathered;
use super::option_names::ALPHABET;
use super::tokens::{canonical, numeral};
use crate::base::words;
use crate::{Alphabet, Error, Result};

/// A symbol this many times rarer than a typical one is probably a typing mistake.
const RARE: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    Symbol(u8),
    Missing,
    Unknown,
}

pub(super) struct Symbols {
    pub alphabet: Alphabet,
    pub declared: bool,
    /// For each token.
    pub meanings: Vec<Meaning>,
    pub notices: Vec<String>,
}

impl Symbols {
    pub(super) fn meaning(&self, token: &Token) -> Meaning {
        self.meanings[usize::from(*token)]
    }
}

/// How often one response occurs, in all its spellings.
#[derive(Default)]
struct Frequency {
    count: usize,
    /// The commonest spelling, with its count.
    best: (usize, Token),
    spellings: usize,
}

type Frequencies = BTreeMap<String, Frequency>;
type Numeral<'a> = (i64, &'a Frequency);

/// `of_corpora` has the alphabets of the sources that were read already.
pub(super) fn resolve(data: &Gathered, of_corpora: &[Alphabet]) -> Result<Symbols> {
    let key = |text: &String| canonical(&cells::plain(text.trim()));
    let missing = Vec::from_iter(data.state.options.missing.iter().map(key));
    let is_listed = |spelling: &str| missing.contains(&canonical(spelling));
    let under = |alphabet: Alphabet| {
        let known = Vec::from_iter(alphabet.symbols().iter().map(key));
        let meaning = |spelling: &String| {
            let key = canonical(spelling);
            let alike = || known.iter().position(|symbol| *symbol == key).map(|index| index as u8);
            match alphabet.index_of(spelling).or_else(alike) {
                _ if is_listed(spelling) => Meaning::Missing,
                Some(index) => Meaning::Symbol(index),
                None if cells::is_blank(spelling) => Meaning::Missing,
                None => Meaning::Unknown,
            }
        };
        let meanings = data.state.vocabulary.spellings.iter().map(meaning).collect();
        Symbols { alphabet, declared: true, meanings, notices: Vec::new() }
    };
    if let Some(declared) = &data.state.options.alphabet {
        return Ok(under(declared.clone()));
    }
    let holds_all = |symbols: &Symbols| {
        let mut tokens = data.drafts.iter().flat_map(|draft| &draft.tokens);
        tokens.all(|token| symbols.meaning(token) != Meaning::Unknown)
    };
    let largest = of_corpora.iter().rev().max_by_key(|alphabet| alphabet.size());
    if let Some(mut symbols) = largest.cloned().map(under).filter(holds_all) {
        let kept = &symbols.alphabet;
        let notice = format!("the corpora's alphabets differ, and all are read with {kept}.");
        symbols.notices.extend(of_corpora.iter().any(|other| other != kept).then_some(notice));
        return Ok(symbols);
    }
    if let Some(recorded) = recorded_alphabet(&data.drafts) {
        return Ok(under(recorded));
    }
    let counted = frequencies(data, |one| is_listed(one) || cells::is_blank(one));
    let mut notices = Vec::new();
    let inferred = under(infer(&counted, data, &mut notices)?);
    Ok(Symbols { declared: false, notices, ..inferred })
}

/// A table may give the task's alphabet in a column of that name.
fn recorded_alphabet(drafts: &[Draft]) -> Option<Alphabet> {
    let first = drafts.first()?.attribute("alphabet")?;
    first.parse().ok().filter(|_| drafts.iter().all(|one| one.attribute("alphabet") == Some(first)))
}

fn frequencies(data: &Gathered, is_missing: impl Fn(&str) -> bool) -> Frequencies {
    let spellings = &data.state.vocabulary.spellings;
    let mut counts = vec![0; spellings.len()];
    data.drafts.iter().flat_map(|one| &one.tokens).for_each(|&at| counts[usize::from(at)] += 1);
    let mut all = Frequencies::new();
    for ((spelling, count), token) in spellings.iter().zip(counts).zip(0..=Token::MAX) {
        if count > 0 && !is_missing(spelling) {
            let frequency = all.entry(canonical(spelling)).or_default();
            frequency.count += count;
            frequency.best = frequency.best.max((count, token));
            frequency.spellings += 1;
        }
    }
    all
}

fn infer(all: &Frequencies, data: &Gathered, notices: &mut Vec<String>) -> Result<Alphabet> {
    check_tens(data, notices)?;
    let mut counts = Vec::from_iter(all.values().map(|one| one.count));
    counts.sort_unstable();
    // One favourite symbol does not make all the others rare.
    let typical = middle(counts.iter().copied()).map(|at| at.min(counts.len().saturating_sub(2)));
    let typical = typical.map_or(0, |at| counts[at]);
    let is_rare = |one: &&Frequency| RARE * one.count < typical;
    let mut numerals = Vec::from_iter(all.iter().filter_map(|one| Some((numeral(one.0)?, one.1))));
    numerals.sort_by_key(|one| one.0);
    let numeral_count: usize = numerals.iter().map(|one| one.1.count).sum();
    let alphabet = if 2 * numeral_count > counts.iter().sum() {
        let core = without_outliers(&numerals, typical);
        let alphabet = of_numerals(&Vec::from_iter(core.iter().map(|one| one.0)), notices)?;
        let rare_ends = [core[0].1, core[core.len() - 1].1].into_iter().filter(is_rare);
        notices.extend(rare_ends.filter_map(|end| rare_symbol(end.best.1, data)));
        alphabet
    } else {
        of_words(all.values().filter(|one| !is_rare(one)).collect(), data, notices)?
    };
    let advice = format!("If the task had another, give {ALPHABET}.");
    notices.insert(0, format!("the alphabet was inferred as {alphabet}. {advice}"));
    Ok(alphabet)
}

fn rare_symbol(token: Token, data: &Gathered) -> Option<String> {
    let place = data.drafts.iter().find_map(|draft| {
        Some(data.place_of_response(draft, draft.tokens.iter().position(|&own| own == token)?))
    })?;
    let symbol = quoted(&data.state.vocabulary[token]);
    Some(format!("{place}: {symbol} is far rarer than the other symbols, and may be mistyped."))
}

/// Every value from the least to the greatest.
fn of_numerals(sorted: &[i64], notices: &mut Vec<String>) -> Result<Alphabet> {
    let (min, max) = (sorted[0], sorted[sorted.len() - 1]);
    let span =
        if min == max { format!("are all {min}") } else { format!("run from {min} to {max}") };
    check_size(max.abs_diff(min) + 1, &span)?;
    let absent = words::list((min..=max).filter(|value| !sorted.contains(value)), 6);
    if !absent.is_empty() {
        notices.push(format!("the alphabet includes {absent}, which nobody gave."));
    }
    Alphabet::ordered(min..=max)
}

fn of_words(
    usual: Vec<&Frequency>,
    data: &Gathered,
    notices: &mut Vec<String>,
) -> Result<Alphabet> {
    let mut words = Vec::from_iter(usual.iter().map(|one| &data.state.vocabulary[one.best.1]));
    let examples =
        if words.is_empty() { "all missing".into() } else { cells::quoted_list(&words, 4) };
    words.retain(|word| can_be_symbol(word));
    words.sort_by_key(|word| cells::natural_key(word));
    // Words that never come twice are a sentence or a header.
    let is_prose =
        usual.iter().all(|one| one.count == 1) && words.iter().any(|word| word.chars().count() > 1);
    check_size(if is_prose { 0 } else { words.len() as u64 }, &format!("are {examples}"))?;
    if usual.iter().any(|one| one.spellings > 1) {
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
fn without_outliers<'a>(sorted: &'a [Numeral], typical: usize) -> &'a [Numeral<'a>] {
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
    let (max, example) = (Alphabet::MAX_SIZE as u64, ALPHABET.with("1-9"));
    let remedy = format!("Check that the right column is read, or declare the symbols: {example}.");
    match size {
        0 | 1 => Err(Error::Input(format!(
            "the alphabet cannot be inferred, since the responses {description}. {remedy}"
        ))),
        _ if size > max => Err(Error::Limit(format!(
            "the responses {description}, past the limit of {max} symbols in an alphabet. {remedy}"
        ))),
        _ => Ok(()),
    }
}

/// Digits without separators may be the numbers 1 to 10.
fn check_tens(data: &Gathered, notices: &mut Vec<String>) -> Result<()> {
    let token = |digit| data.state.vocabulary.get(digit);
    let high = token("7").or(token("8")).or(token("9"));
    let (Some(zero), Some(one), Some(_)) = (token("0"), token("1"), high) else { return Ok(()) };
    let runs = || data.drafts.iter().filter(|draft| draft.unseparated).map(|draft| &draft.tokens);
    let zeros = runs().flatten().filter(|&&token| token == zero).count();
    let tens = runs().flat_map(|run| run.windows(2)).filter(|pair| *pair == [one, zero]).count();
    // A typing mistake or two does not turn 1 to 10 into 0 to 9.
    let every = if tens == zeros { "every" } else { "nearly every" };
    let [ten, nine] = ["1-10", "0-9"].map(|symbols| ALPHABET.with(symbols));
    let doubt = format!(
        "{every} 0 follows a 1 in the responses that are not separated, so these may be the \
         numbers 1 to 10. Give {ten} if they are, or {nine} if not."
    );
    match tens {
        _ if tens == 0 || 10 * tens < 9 * zeros => {}
        1 | 2 => notices.push(doubt),
        _ => return Err(Error::Input(doubt)),
    }
    Ok(())
}
