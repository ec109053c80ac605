//! Where a pattern and its variations occur in a sequence.

use serde::Serialize;

use crate::{Alphabet, Sequence};

/// How much of a sequence is written out.
const MAX_SHOWN: usize = 600;
/// One edit would make a shorter pattern match nearly anywhere.
const MIN_LENGTH_WITH_VARIATIONS: usize = 3;

/// A sequence with the occurrences of a pattern marked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Marking {
    /// Who made the sequence.
    pub author: String,
    /// Which of their sequences it is.
    pub session: String,
    /// The pattern's symbols, separated by spaces.
    pub pattern: String,
    /// The length of the whole sequence.
    pub length: usize,
    /// Exact matches in the whole sequence, overlapping ones included.
    pub matches: usize,
    /// Stretches one edit from the pattern that overlap neither a match nor each other.
    pub variations: usize,
    /// The sequence, up to its 600th symbol.
    pub symbols: Vec<String>,
    /// The marks among `symbols`, in order. Matches that overlap make one stretch.
    pub stretches: Vec<Stretch>,
}

/// A marked part of a sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stretch {
    /// Its first position, counted from 1.
    pub first: usize,
    /// Its last position.
    pub last: usize,
    /// Whether it is the pattern itself, as against a variation.
    pub exact: bool,
}

/// Marks a pattern that is not empty.
pub(crate) fn mark(alphabet: &Alphabet, sequence: &Sequence, pattern: &[u8]) -> Marking {
    let (symbols, length) = (&sequence.symbols[..], pattern.len());
    let mut stretches = Vec::<Stretch>::new();
    let mut show = |start: usize, end: usize, exact| match stretches.last_mut() {
        _ if start >= MAX_SHOWN => {}
        Some(previous) if start < previous.last => previous.last = end.min(MAX_SHOWN),
        _ => stretches.push(Stretch { first: start + 1, last: end.min(MAX_SHOWN), exact }),
    };
    let starts = symbols.windows(length).enumerate().filter(|(_, part)| *part == pattern);
    let (mut matches, mut variations, mut unmarked) = (0, 0, 0);
    for start in starts.map(|(start, _)| start).chain([symbols.len()]) {
        // Variations are taken from left to right, in the gap before each match.
        while unmarked < start && length >= MIN_LENGTH_WITH_VARIATIONS {
            let found = variation_length(&symbols[unmarked..start], pattern);
            if let Some(found) = found {
                variations += 1;
                show(unmarked, unmarked + found, false);
            }
            unmarked += found.unwrap_or(1);
        }
        if start < symbols.len() {
            (matches, unmarked) = (matches + 1, start + length);
            show(start, unmarked, true);
        }
    }
    Marking {
        author: sequence.author.clone(),
        session: sequence.session.clone(),
        pattern: alphabet.spell(pattern),
        length: symbols.len(),
        matches,
        variations,
        symbols: symbols.iter().take(MAX_SHOWN).map(|&one| alphabet.spell(&[one])).collect(),
        stretches,
    }
}

/// How many symbols at the start of `rest` are one edit from the pattern. A changed first or
/// last symbol is read as left out, so that only symbols of the pattern open and close a mark.
fn variation_length(rest: &[u8], pattern: &[u8]) -> Option<usize> {
    let length = pattern.len();
    let same = pattern.iter().zip(rest).take_while(|(a, b)| a == b).count();
    let (wanted, found) = (&pattern[same..], &rest[same..]);
    let goes_on = |skip_found: usize, skip_wanted: usize| {
        let parts = found.get(skip_found..).zip(wanted.get(skip_wanted..));
        parts.is_some_and(|(found, wanted)| found.starts_with(wanted))
    };
    let swapped = matches!((wanted, found), ([a, b, ..], [c, d, ..]) if (a, b) == (d, c));
    let changed = same > 0 && same + 1 < length && goes_on(1, 1);
    if same > 0 && goes_on(1, 0) {
        Some(length + 1)
    } else if changed || swapped && goes_on(2, 2) {
        Some(length)
    } else {
        goes_on(0, 1).then_some(length - 1)
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;

    fn marked(sequence: &str, pattern: &str) -> Marking {
        let indices = |text: &str| text.bytes().map(|digit| digit - b'0').collect::<Vec<_>>();
        let sequence = Sequence::new("a", "1", indices(sequence));
        mark(&"0-9".parse().unwrap(), &sequence, &indices(pattern))
    }

    fn parts<'a>(sequence: &'a str, pattern: &str) -> Vec<(&'a str, bool)> {
        let part = |one: Stretch| (&sequence[one.first - 1..one.last], one.exact);
        marked(sequence, pattern).stretches.into_iter().map(part).collect()
    }

    #[test]
    fn each_kind_of_edit_is_marked() {
        let found = parts("21960029160021596002136002960071960", "2196");
        let variations = ["2916", "21596", "2136", "296", "196"].map(|part| (part, false));
        assert_eq!(found, [&[("2196", true)], &variations[..]].concat());
    }

    #[test]
    fn overlapping_matches_all_count_and_make_one_stretch() {
        assert_eq!(marked("0121210", "121").matches, 2);
        assert_eq!(parts("0121210", "121"), [("12121", true)]);
    }

    #[test]
    fn variations_are_one_edit_away_and_none_is_left_unmarked() {
        let mut rng = crate::Context::default().rng("marking", 0);
        for length in [3, 4, 5].repeat(30) {
            let mut digits = |count| -> String {
                (0..count).map(|_| char::from(rng.random_range(b'0'..b'4'))).collect()
            };
            let (mut sequence, pattern) = (digits(80), digits(length));
            for one in marked(&sequence, &pattern).stretches {
                let part = one.first - 1..one.last;
                let edits = strsim::osa_distance(&sequence[part.clone()], &pattern);
                assert!(one.exact || edits == 1, "{pattern} in {sequence}");
                sequence.replace_range(part.clone(), &" ".repeat(part.len()));
            }
            for rest in sequence.split_whitespace() {
                let ends = (1..=rest.len()).flat_map(|end| (0..end).map(move |start| start..end));
                let nearest = ends.map(|part| strsim::osa_distance(&rest[part], &pattern)).min();
                assert!(nearest > Some(1), "{pattern} in {rest}");
            }
        }
    }
}
