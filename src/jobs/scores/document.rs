//! Pattern scores, as a list or as a matrix.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::engine::patterns::Scorer;
use crate::report::{Cell, Outcome, Table, npy, write_csv};
use crate::{Context, Corpus};

const COLUMNS: [&str; 4] = ["author", "session", "pattern", "score"];

/// One entry for each sequence and pattern. Entries are made as they are written.
pub(super) struct List {
    pub corpus: Corpus,
    pub scorer: Scorer,
    /// Row after row, one for each sequence.
    pub scores: Vec<f64>,
}

#[derive(Serialize)]
struct Entry<'a> {
    author: &'a str,
    session: &'a str,
    pattern: String,
    score: f64,
}

impl List {
    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let cases = self.corpus.sequences().iter().flat_map(|sequence| {
            names(&self.corpus, &self.scorer).map(move |pattern| (sequence, pattern))
        });
        cases.zip(&self.scores).map(|((sequence, pattern), &score)| Entry {
            author: &sequence.author,
            session: &sequence.session,
            pattern,
            score,
        })
    }

    fn rows(&self) -> impl Iterator<Item = [Cell; 4]> {
        self.entries().map(|Entry { author, session, pattern, score }| {
            [Cell::text(author), Cell::text(session), Cell::Text(pattern), Cell::number(score, 6)]
        })
    }
}

impl Serialize for List {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        struct Entries<'a>(&'a List);
        impl Serialize for Entries<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.entries())
            }
        }
        serializer.collect_map([("scores", Entries(self))])
    }
}

impl Outcome for List {
    fn table(&self) -> Table {
        Table::with_rows(COLUMNS, self.rows())
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_csv(out, COLUMNS, self.rows())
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
