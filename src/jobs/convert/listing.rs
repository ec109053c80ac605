//! A corpus in the forms that every job reads without an option.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use crate::job::Run;
use crate::options::Value;
use crate::report::{Cell, Outcome, Table, write_csv};
use crate::{Corpus, Sequence};

const COLUMNS: [&str; 3] = ["author", "session", "sequence"];

/// A corpus as a job's result. An empty gallery has none.
pub(crate) struct Listing {
    corpus: Option<Corpus>,
    /// The attributes that have a column in CSV.
    attributes: Vec<String>,
}

impl Listing {
    /// A simulated corpus always keeps the column that says so. A program gets the corpus itself.
    pub(crate) fn of(
        corpus: Option<Corpus>,
        with_attributes: bool,
        run: &mut Run,
    ) -> Box<dyn Outcome> {
        run.value = corpus.as_ref().filter(|_| run.returns_values).cloned().map(Value::Corpus);
        let all = corpus.iter().flat_map(Corpus::sequences).flat_map(attributes);
        let shown = all.filter(|&attribute| with_attributes || attribute == Sequence::SIMULATED);
        let names: BTreeSet<&str> = shown.map(|(name, _)| name).collect();
        Box::new(Self { attributes: names.into_iter().map(String::from).collect(), corpus })
    }

    fn header(&self) -> impl Iterator<Item = &str> {
        COLUMNS.into_iter().chain(self.attributes.iter().map(String::as_str))
    }

    /// Each sequence, with its symbols written out.
    fn spelled(&self) -> impl Iterator<Item = (&Sequence, String)> {
        self.corpus.iter().flat_map(|corpus| {
            corpus.sequences().iter().map(|one| (one, corpus.alphabet().spell(&one.symbols)))
        })
    }

    fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        self.spelled().map(|(one, spelled)| {
            let own = [Cell::text(&one.author), Cell::text(&one.session), Cell::Text(spelled)];
            let value = |name| one.attributes.get(name).map_or(Cell::Empty, Cell::text);
            own.into_iter().chain(self.attributes.iter().map(value)).collect()
        })
    }
}

impl Outcome for Listing {
    fn table(&self) -> Table {
        Table::with_rows(self.header(), self.rows())
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_csv(out)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        write_csv(out, self.header(), self.rows())
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a> {
            /// In the form that the option takes.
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
        let sequences = self.spelled().map(|(one, sequence)| Entry {
            author: &one.author,
            session: &one.session,
            sequence,
            attributes: attributes(one).collect(),
        });
        let alphabet = self.corpus.iter().map(|corpus| corpus.alphabet().to_string()).collect();
        Fields { alphabet, sequences: sequences.collect() }.serialize(serializer)
    }
}

/// Those whose names would not be taken for the three columns.
fn attributes(sequence: &Sequence) -> impl Iterator<Item = (&str, &str)> {
    let all = sequence.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    all.filter(|(name, _)| !COLUMNS.iter().any(|own| name.eq_ignore_ascii_case(own)))
}
