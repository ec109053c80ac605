//! A corpus in the forms that every command reads without a flag.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::Serialize;

use crate::report::{Cell, write_csv};
use crate::{Corpus, Sequence};

const COLUMNS: [&str; 3] = ["author", "session", "sequence"];

/// `author,session,sequence`. A simulated corpus keeps the column that says so.
pub(crate) fn write_tidy(out: &mut dyn Write, corpus: &Corpus) -> io::Result<()> {
    let mark = corpus.is_simulated().then_some(Sequence::SIMULATED.0);
    write(out, corpus, mark.as_slice())
}

pub(crate) fn write_with_attributes(out: &mut dyn Write, corpus: &Corpus) -> io::Result<()> {
    let all = corpus.sequences().iter().flat_map(attributes);
    let names: BTreeSet<&str> = all.map(|(name, _)| name).collect();
    write(out, corpus, &Vec::from_iter(names))
}

fn write(out: &mut dyn Write, corpus: &Corpus, attributes: &[&str]) -> io::Result<()> {
    let rows = corpus.sequences().iter().map(|sequence| {
        let spelled = corpus.alphabet().spell(&sequence.symbols);
        let own =
            [Cell::text(&sequence.author), Cell::text(&sequence.session), Cell::Text(spelled)];
        let value = |&name: &&str| sequence.attributes.get(name).map_or(Cell::Empty, Cell::text);
        own.into_iter().chain(attributes.iter().map(value)).collect::<Vec<_>>()
    });
    write_csv(out, COLUMNS.iter().chain(attributes), rows)
}

/// Those whose names would not be taken for the three columns.
fn attributes(sequence: &Sequence) -> impl Iterator<Item = (&str, &str)> {
    let all = sequence.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    all.filter(|(name, _)| !COLUMNS.iter().any(|own| name.eq_ignore_ascii_case(own)))
}

/// The corpus as JSON.
#[derive(Default, Serialize)]
pub(crate) struct Listing<'a> {
    /// In the form that `--alphabet` takes.
    alphabet: String,
    sequences: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    author: &'a str,
    session: &'a str,
    sequence: String,
    #[serde(flatten)]
    attributes: BTreeMap<&'a str, &'a str>,
}

impl<'a> Listing<'a> {
    pub(crate) fn of(corpus: &'a Corpus) -> Self {
        let entry = |sequence: &'a Sequence| Entry {
            author: &sequence.author,
            session: &sequence.session,
            sequence: corpus.alphabet().spell(&sequence.symbols),
            attributes: attributes(sequence).collect(),
        };
        let sequences = corpus.sequences().iter().map(entry).collect();
        Self { alphabet: corpus.alphabet().to_string(), sequences }
    }
}
