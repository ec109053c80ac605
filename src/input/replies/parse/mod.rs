//! One reply's text to its draws.
//!
//! The text loses its markup and falls into tokens, of which some are draws. Draws side by side
//! make rows, rows make lists, and one list or lone draw is the answer.

mod answer;
mod lists;
mod markup;
mod numerals;
mod rows;
mod sides;
mod tables;
mod tokens;
mod vocabulary;

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use super::Unusable;
use answer::answer;
pub(crate) use sides::Sides;
use tokens::{Comma, Kind, Token};

pub(crate) static HEADS_AND_TAILS: LazyLock<Sides> = LazyLock::new(|| Sides::named("H", "T"));

/// What a reply should hold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub whole: bool,
    pub length: Option<usize>,
    pub range: Option<(f64, f64)>,
}

/// The flips of a reply, with `true` for heads.
///
/// Without `sides` they are heads and tails, or else what a legend defines, or else 1 and 0.
pub(crate) fn flips(
    reply: &str,
    sides: Option<&Sides>,
    length: Option<usize>,
) -> Result<Vec<bool>, Unusable> {
    if reply.trim().is_empty() {
        return Err(Unusable::Empty);
    }
    let text = markup::plain(reply);
    let named = flips_between(&text, sides.unwrap_or(&HEADS_AND_TAILS), length);
    if sides.is_some() || named.as_ref().is_ok_and(|flips| flips.len() > 2) {
        return named;
    }
    let coded = Sides::from_legend(&text).unwrap_or_else(|| Sides::named("1", "0"));
    let is_bare = !text.contains(char::is_alphabetic);
    match flips_between(&text, &coded, length) {
        Ok(flips) if flips.len() >= 5 || is_bare => Ok(flips),
        Err(fault) if is_bare => Err(fault),
        Err(Unusable::WrongLength(found @ 5..)) => Err(Unusable::WrongLength(found)),
        _ => named,
    }
}

fn flips_between(text: &str, sides: &Sides, length: Option<usize>) -> Result<Vec<bool>, Unusable> {
    let (tokens, coding) = match sides.as_numbers() {
        Some(pair) => (spread_digits(numerals::tokens(text, Comma::Separates, false), pair), pair),
        None => (sides.tokens(text), [0.0, 1.0]),
    };
    as_flips(&answer(&tokens, length)?, coding)
}

pub(crate) fn as_flips(draws: &[f64], [tails, heads]: [f64; 2]) -> Result<Vec<bool>, Unusable> {
    match draws.iter().find(|&&draw| draw != tails && draw != heads) {
        Some(stray) => Err(Unusable::StrayItem(stray.to_string())),
        None => Ok(draws.iter().map(|&draw| draw == heads).collect()),
    }
}

/// `0110` is four flips.
fn spread_digits(tokens: Vec<Token<'_>>, sides: [f64; 2]) -> Vec<Token<'_>> {
    let side = |digit: char| digit.to_digit(10).map(f64::from).filter(|side| sides.contains(side));
    let mut spread = Vec::with_capacity(tokens.len());
    for token in tokens {
        // Hundreds of digits are too large for a number, and came through as a word.
        let is_string = token.is_draw() && token.text.len() > 3 || token.text.len() > 300;
        if is_string && token.text.chars().all(|digit| side(digit).is_some()) {
            let draws = token.text.chars().filter_map(side);
            spread.extend(draws.map(|side| Token { kind: Kind::Draw(side), ..token }));
        } else {
            spread.push(token);
        }
    }
    spread
}

/// The numbers of a reply.
pub(crate) fn numbers(reply: &str, wanted: Wanted) -> Result<Vec<f64>, Unusable> {
    if reply.trim().is_empty() {
        return Err(Unusable::Empty);
    }
    let text = markup::plain(reply);
    let largest = wanted.range.map_or(f64::INFINITY, |(low, high)| high.max(-low));
    let comma = numerals::comma_role(&text, wanted.whole, largest);
    let read = |spelled| answer(&numerals::tokens(&text, comma, spelled), wanted.length);
    let numbers = match read(false) {
        Err(Unusable::NoSequence) if wanted.whole => read(true),
        other => other,
    };
    wanted.check(numbers?)
}

impl Wanted {
    pub(crate) fn check(self, numbers: Vec<f64>) -> Result<Vec<f64>, Unusable> {
        /// Beyond this, neighbouring whole numbers cannot be told apart.
        const LARGEST: f64 = (1u64 << 53) as f64;
        let (low, high) = self.range.unwrap_or((-LARGEST, LARGEST));
        if let Some(&number) = numbers.iter().find(|number| self.whole && number.fract() != 0.0) {
            return Err(Unusable::NotWhole(number));
        }
        match numbers.iter().find(|number| !(low..=high).contains(*number)) {
            Some(&number) => Err(Unusable::OutOfRange(number)),
            None => Ok(numbers),
        }
    }
}
