//! Checked values: an alphabet, sequences over it, and a corpus of them.

mod alphabet;
mod bins;
mod halves;
mod sequence;
mod values;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

pub use alphabet::Alphabet;
pub(crate) use bins::{Answer, Bins};
pub use sequence::Sequence;

use crate::base::words;
use crate::{Error, Result};

/// At least one sequence, none empty, all over one alphabet, no author and session twice.
#[derive(Clone, Debug, PartialEq)]
pub struct Corpus {
    alphabet: Alphabet,
    sequences: Vec<Sequence>,
}

impl Corpus {
    /// Checks the sequences against the alphabet and each other.
    pub fn new(alphabet: Alphabet, mut sequences: Vec<Sequence>) -> Result<Self> {
        if alphabet.bins().is_none() {
            sequences.iter_mut().for_each(|one| one.answers = Vec::new());
        }
        if sequences.is_empty() {
            return Err(Error::Input("there are no sequences. Give at least one.".into()));
        }
        let mut seen = HashSet::new();
        for sequence in &sequences {
            check(sequence, &alphabet)?;
            if !seen.insert((&sequence.author, &sequence.session)) {
                return Err(Error::Input(format!(
                    "{} occurs twice. Give each sequence of an author its own session.",
                    sequence.name()
                )));
            }
        }
        Ok(Self { alphabet, sequences })
    }

    /// The symbols that the task allows.
    pub fn alphabet(&self) -> &Alphabet {
        &self.alphabet
    }

    /// The sequences, in the order given.
    pub fn sequences(&self) -> &[Sequence] {
        &self.sequences
    }

    /// The distinct authors, in order of first appearance.
    pub fn authors(&self) -> Vec<&str> {
        number(self.sequences.iter().map(|sequence| sequence.author.as_str())).0
    }

    /// The distinct sessions, in order of first appearance.
    pub fn sessions(&self) -> Vec<&str> {
        number(self.sequences.iter().map(|sequence| sequence.session.as_str())).0
    }

    /// The sequences that `keep` accepts; an error if there are none.
    pub fn filter(&self, mut keep: impl FnMut(&Sequence) -> bool) -> Result<Self> {
        let kept = self.sequences.iter().filter(|sequence| keep(sequence)).cloned().collect();
        Self::new(self.alphabet.clone(), kept)
    }

    /// Whether any sequence is marked as simulated.
    #[doc(hidden)]
    pub fn is_simulated(&self) -> bool {
        let (column, mark) = Sequence::SIMULATED;
        self.sequences.iter().any(|sequence| sequence.attribute(column) == Some(mark))
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> u64 {
        // An allocation takes up to 32 bytes more than it holds, and a map grows by large nodes.
        let text = |text: &String| 32 + text.len();
        let bytes = |one: &Sequence| {
            let attributes = one.attributes.iter().map(|(key, value)| text(key) + text(value));
            let map = 560 * one.attributes.len().div_ceil(6) + attributes.sum::<usize>();
            let symbols = 32 + one.symbols.len() * if one.intervals.is_some() { 9 } else { 1 };
            let symbols = symbols + 8 * one.answers.len();
            (size_of::<Sequence>() + text(&one.author) + text(&one.session) + symbols + map) as u64
        };
        self.sequences.iter().map(bytes).sum()
    }

    /// The symbols of each sequence.
    pub(crate) fn symbols(&self) -> Vec<&[u8]> {
        self.sequences.iter().map(|sequence| sequence.symbols.as_slice()).collect()
    }

    /// For each sequence, the index of its author in [`Self::authors`].
    pub(crate) fn author_indices(&self) -> Vec<usize> {
        number(self.sequences.iter().map(|sequence| sequence.author.as_str())).1
    }

    /// For each of [`Self::authors`], the positions of their sequences.
    pub(crate) fn by_author(&self) -> Vec<Vec<usize>> {
        members(&self.author_indices())
    }

    /// The lengths of the shortest and the longest sequence.
    pub(crate) fn length_range(&self) -> (usize, usize) {
        let lengths = || self.sequences.iter().map(|sequence| sequence.symbols.len());
        lengths().min().zip(lengths().max()).unwrap_or_default()
    }

    /// For each sequence, its value of an attribute (empty if it has none). Some must have one.
    pub(crate) fn attribute_values(&self, name: &str) -> Result<Vec<&str>> {
        let values: Vec<_> = self.sequences.iter().map(|one| one.attribute(name)).collect();
        if values.iter().any(Option::is_some) {
            return Ok(values.into_iter().map(Option::unwrap_or_default).collect());
        }
        let keys = self.sequences.iter().flat_map(|one| one.attributes.keys().map(String::as_str));
        let known: BTreeSet<&str> = keys.chain(["author", "session"]).collect();
        Err(Error::Request(format!(
            "the data has no column \"{name}\" that is constant within each sequence; \
             it has {}.{}",
            words::list(&known, 12),
            words::did_you_mean(name, &known)
        )))
    }
}

/// The distinct labels in order of first appearance, and each label's index among them.
pub(crate) fn number<T: Copy + Eq + Hash>(
    labels: impl IntoIterator<Item = T>,
) -> (Vec<T>, Vec<usize>) {
    let mut distinct = Vec::new();
    let mut known = HashMap::new();
    let indices = labels.into_iter().map(|label| {
        *known.entry(label).or_insert_with(|| {
            distinct.push(label);
            distinct.len() - 1
        })
    });
    let indices = indices.collect();
    (distinct, indices)
}

/// For each number from 0 to the highest, the positions at which it stands.
pub(crate) fn members(numbers: &[usize]) -> Vec<Vec<usize>> {
    let mut members = vec![Vec::new(); numbers.iter().max().map_or(0, |last| last + 1)];
    numbers.iter().enumerate().for_each(|(at, &number)| members[number].push(at));
    members
}

fn check(sequence: &Sequence, alphabet: &Alphabet) -> Result<()> {
    let length = sequence.symbols.len();
    let fault = |fault: &str| Err(Error::Input(format!("{} {fault}", sequence.name())));
    if length == 0 {
        return fault("is empty. Leave it out.");
    }
    if length > Sequence::MAX_LENGTH {
        return Err(Error::Limit(format!(
            "{} has {} symbols, past the limit of {}. Split it into sessions.",
            sequence.name(),
            words::grouped(length),
            words::grouped(Sequence::MAX_LENGTH)
        )));
    }
    if let Some(at) = sequence.symbols.iter().position(|&s| usize::from(s) >= alphabet.size()) {
        return fault(&format!(
            "has the index {} at position {}. Indices into the alphabet {alphabet} run from 0 to {}.",
            sequence.symbols[at],
            at + 1,
            alphabet.size() - 1
        ));
    }
    if alphabet.bins().is_some() && sequence.answers.len() != length {
        return fault(&format!(
            "has only symbols, and those of the alphabet {alphabet} are bins of values. Read the \
             values from text instead."
        ));
    }
    let valid = |times: &Vec<Option<f32>>| {
        times.len() == length && times.iter().flatten().all(|time| time.is_finite() && *time >= 0.0)
    };
    if !sequence.intervals.as_ref().is_none_or(valid) {
        return fault("has unusable times. Give seconds for each symbol, none negative.");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corpus(sequences: &[(&str, &str, &[u8])]) -> Result<Corpus> {
        let sequences =
            sequences.iter().map(|&(a, s, symbols)| Sequence::new(a, s, symbols.into()));
        Corpus::new("1-3".parse().unwrap(), sequences.collect())
    }

    #[test]
    fn the_second_half_takes_the_odd_symbol() {
        let halves = corpus(&[("a", "1", &[0, 1, 2])]).unwrap().halves().unwrap();
        assert_eq!(halves, corpus(&[("a", "1a", &[0]), ("a", "1b", &[1, 2])]).unwrap());
    }

    #[test]
    fn invalid_corpora_are_refused() {
        assert!(corpus(&[]).is_err());
        assert!(corpus(&[("a", "1", &[])]).is_err());
        assert!(corpus(&[("a", "1", &[3])]).is_err());
        assert!(corpus(&[("a", "1", &[0]), ("a", "1", &[1])]).is_err());
    }
}
