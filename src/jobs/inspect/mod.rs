//! A first look at a corpus: how it was read, what it holds, and who should perhaps be left out.

mod bots;
mod counts;
mod data;
mod document;
mod flag;
mod generator;
pub(super) mod job;
mod pace;
mod questions;
mod screening;
mod stereotypy;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub use bots::BotCheck;
pub(crate) use data::{Data, Screen};
pub(crate) use document::{BOT_METHODS, flag_table, methods};
pub use flag::{Flag, FlagKind};
pub use questions::Question;
pub use screening::{CopiedPair, ScreenOptions, Screening, SequenceCheck, screen};
pub(crate) use stereotypy::is_stereotyped;

use crate::input::{Reading, TableReading};
use crate::stats::describe;
use crate::{Alphabet, Context, Corpus, Result};

/// What [`inspect`] found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Inspection {
    /// How each file or sheet was read.
    pub tables: Vec<TableReading>,
    /// Counts and lengths.
    pub corpus: Contents,
    /// How often each symbol occurs, in the alphabet's order.
    pub frequencies: Vec<Frequency>,
    /// Empty unless the responses are separate answers.
    pub questions: Vec<Question>,
    /// The missing responses that were dropped.
    pub dropped: Dropped,
    /// What was wrong with the sequences and files that were left out on request.
    pub skipped: Vec<String>,
    /// The checks of each sequence, the flags and the copies.
    #[serde(flatten)]
    pub screening: Screening,
}

/// The size of a corpus.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Contents {
    /// The number of authors. A sequence without a label counts as one.
    pub authors: usize,
    /// The number of sequences.
    pub sequences: usize,
    /// The number of sequences whose author the data does not name.
    pub unlabelled: usize,
    /// The number of symbols in all sequences.
    pub responses: usize,
    /// The symbols.
    pub alphabet: Alphabet,
    /// Whether they were given, not inferred.
    pub alphabet_declared: bool,
    /// The sessions' names, in order of first appearance.
    pub sessions: Vec<String>,
    /// For each number of sequences, how many authors have that many.
    pub authors_by_sequences: BTreeMap<usize, usize>,
    /// The names of the attributes.
    pub attributes: Vec<String>,
    /// The length of the shortest sequence.
    pub shortest: usize,
    /// The median length.
    pub median_length: f64,
    /// The length of the longest.
    pub longest: usize,
}

/// How often one symbol occurs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Frequency {
    /// The symbol.
    pub symbol: String,
    /// Its occurrences in all sequences.
    pub count: usize,
    /// Their fraction of all responses.
    pub share: f64,
}

/// Missing responses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Dropped {
    /// How many there were.
    pub responses: usize,
    /// How many were written in each way. An empty cell is `""`.
    pub by_token: BTreeMap<String, usize>,
    /// How many each sequence had, in the corpus's order.
    pub by_sequence: Vec<usize>,
}

/// Describes what was read, and screens it. The notices are those of the reading and its own.
pub fn inspect(
    reading: &Reading,
    options: &ScreenOptions,
    context: &Context,
) -> Result<Inspection> {
    let mut screening = screen(&reading.corpus, options, context)?;
    screening.notices.splice(..0, reading.notices.iter().cloned());
    screening.notices.extend(match reading.corpus.alphabet() {
        own if own.holds_answers() => Some("separate answers are not screened.".into()),
        own => own.bins_notice("the frequencies and the screening use"),
    });
    Ok(Inspection {
        tables: reading.tables.clone(),
        questions: questions::of(&reading.corpus),
        corpus: contents(&reading.corpus, reading.alphabet_declared),
        frequencies: frequencies(&reading.corpus),
        dropped: Dropped {
            responses: reading.dropped.iter().sum(),
            by_token: reading.missing.clone(),
            by_sequence: reading.dropped.clone(),
        },
        skipped: reading.skipped.clone(),
        screening,
    })
}

fn contents(corpus: &Corpus, alphabet_declared: bool) -> Contents {
    let sequences = corpus.sequences();
    let lengths = || sequences.iter().map(|sequence| sequence.symbols.len());
    let (by_author, (shortest, longest)) = (corpus.by_author(), corpus.length_range());
    let mut authors_by_sequences = BTreeMap::new();
    by_author.iter().for_each(|own| *authors_by_sequences.entry(own.len()).or_default() += 1);
    let attributes: BTreeSet<&String> =
        sequences.iter().flat_map(|one| one.attributes.keys()).collect();
    Contents {
        authors: by_author.len(),
        sequences: sequences.len(),
        unlabelled: sequences.iter().filter(|sequence| !sequence.labelled).count(),
        responses: lengths().sum(),
        alphabet: corpus.alphabet().clone(),
        alphabet_declared,
        sessions: corpus.sessions().into_iter().map(String::from).collect(),
        authors_by_sequences,
        attributes: attributes.into_iter().cloned().collect(),
        shortest,
        median_length: describe::median(&lengths().map(|n| n as f64).collect::<Vec<_>>())
            .unwrap_or(0.0),
        longest,
    }
}

fn frequencies(corpus: &Corpus) -> Vec<Frequency> {
    let symbols = corpus.sequences().iter().flat_map(|sequence| &sequence.symbols);
    let counts = counts::count(symbols, corpus.alphabet().size());
    let total: usize = counts.iter().sum();
    let frequency = |(symbol, count): (&String, usize)| Frequency {
        symbol: symbol.clone(),
        count,
        share: count as f64 / total as f64,
    };
    corpus.alphabet().symbols().iter().zip(counts).map(frequency).collect()
}
