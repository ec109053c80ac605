//! The indices of one sequence.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{ByIndex, CATALOGUE, Chance, Histograms, Tally};
use crate::{Alphabet, Sequence};

/// The indices of one sequence.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SequenceIndices {
    /// Who made it.
    pub author: String,
    /// Which of the author's sequences it is.
    pub session: String,
    /// Its other columns, such as the condition.
    pub attributes: BTreeMap<String, String>,
    /// The number of symbols.
    pub length: usize,
    /// `None` where the index is undefined.
    pub indices: ByIndex<Option<f64>>,
    /// Each index minus its chance level, in standard deviations of chance.
    pub z: ByIndex<Option<f64>>,
    /// The reason for each undefined index.
    pub undefined: BTreeMap<&'static str, &'static str>,
    /// How often each symbol of the alphabet occurs.
    pub symbol_counts: Vec<u32>,
    /// Its steps, gaps and phases.
    pub histograms: Histograms<usize>,
}

pub(super) fn measure(
    sequence: &Sequence,
    alphabet: &Alphabet,
    chance: Option<&Chance>,
) -> SequenceIndices {
    let tally = Tally::new(&sequence.symbols, alphabet);
    let values = ByIndex::from_fn(|at| (CATALOGUE[at].value)(&tally));
    SequenceIndices {
        author: sequence.author.clone(),
        session: sequence.session.clone(),
        attributes: sequence.attributes.clone(),
        length: sequence.symbols.len(),
        indices: ByIndex::from_fn(|at| values.at(at).ok()),
        z: ByIndex::from_fn(|at| chance?.indices.at(at).z(values.at(at).ok()?)),
        undefined: values.iter().filter_map(|(name, value)| Some((name, value.err()?))).collect(),
        symbol_counts: tally.counts.clone(),
        histograms: Histograms::new(tally.histograms(), |count| count),
    }
}
