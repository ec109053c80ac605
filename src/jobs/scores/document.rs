//! Pattern scores, as a list or as a matrix.

use std::io::{self, Write};

use serde::Serialize;

use crate::engine::patterns::Scorer;
use crate::report::{Cell, Outcome, Table, npy, write_csv};
use crate::{Context, Corpus, Result};

/// One entry for each sequence and pattern.
#[derive(Serialize)]
pub(crate) struct List {
    scores: Vec<Entry>,
}

#[derive(Serialize)]
struct Entry {
    author: String,
    session: String,
    pattern: String,
    score: f64,
}

pub(crate) fn list(corpus: &Corpus, scorer: &Scorer, context: &Context) -> Result<List> {
    let mut scores = Vec::new();
    for sequence in corpus.sequences() {
        let own = names(corpus, scorer).zip(scorer.scores(&sequence.symbols, context)?);
        scores.extend(own.map(|(pattern, score)| Entry {
            author: sequence.author.clone(),
            session: sequence.session.clone(),
            pattern,
            score,
        }));
    }
    Ok(List { scores })
}

impl Outcome for List {
    fn table(&self) -> Table {
        let row = |entry: &Entry| {
            let names = [&entry.author, &entry.session, &entry.pattern].map(Cell::text);
            names.into_iter().chain([Cell::number(entry.score, 6)])
        };
        Table::with_rows(["author", "session", "pattern", "score"], self.scores.iter().map(row))
    }
}

/// One row for each sequence and one column for each pattern, written as they are scored.
pub(crate) fn write_matrix(
    out: &mut dyn Write,
    as_npy: bool,
    corpus: &Corpus,
    scorer: &Scorer,
    context: &Context,
) -> io::Result<()> {
    let stage = context.stage("Scoring patterns", corpus.sequences().len() as u64);
    let mut failure = None;
    let rows = corpus.sequences().iter().map_while(|sequence| {
        let scores = stage.advance(1).and_then(|()| scorer.scores(&sequence.symbols, context));
        Some((sequence, scores.map_err(|error| failure = Some(error)).ok()?))
    });
    if as_npy {
        npy::write_header(out, &[corpus.sequences().len(), scorer.count()])?;
        rows.into_iter().try_for_each(|(_, scores)| npy::write_values(out, scores.into_iter()))?;
    } else {
        let rows = rows.map(|(sequence, scores)| {
            let names = [&sequence.author, &sequence.session].map(Cell::text).into_iter();
            names.chain(scores.into_iter().map(|score| Cell::number(score, 6))).collect::<Vec<_>>()
        });
        let header = ["author", "session"].map(String::from).into_iter();
        write_csv(out, header.chain(names(corpus, scorer)), rows)?;
    }
    failure.map_or(Ok(()), |error| Err(io::Error::other(error)))
}

pub(super) fn names(corpus: &Corpus, scorer: &Scorer) -> impl Iterator<Item = String> {
    scorer.patterns().map(|pattern| corpus.alphabet().spell(&pattern))
}
