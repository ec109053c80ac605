//! One pooled summary for each author, so that a query reads one table from start to end.

use rusqlite::{OptionalExtension, Row, params};

use super::sequences::blob;
use super::{Fault, Store, Stored};
use crate::engine::likelihood::{Model, Summary};
use crate::{Context, Corpus, Result};

/// Summaries may change from one release to the next, so each trusts only its own.
const MADE_BY: &str = concat!("cogprint ", env!("CARGO_PKG_VERSION"));

const TABLES: &str = "
DROP TABLE IF EXISTS cache_state;
DROP TABLE IF EXISTS cache_authors;
CREATE TABLE cache_state (
    made_by TEXT NOT NULL,
    authors INTEGER NOT NULL,
    sequences INTEGER NOT NULL
);
CREATE TABLE cache_authors (
    id INTEGER PRIMARY KEY,
    author TEXT NOT NULL UNIQUE,
    sessions INTEGER NOT NULL,
    summary BLOB NOT NULL
);";

/// An author with all their sessions pooled.
pub(crate) struct Person {
    pub name: String,
    pub sessions: usize,
    pub summary: Summary,
}

/// The authors of a corpus, in order of first appearance.
pub(crate) fn people_of(corpus: &Corpus, model: &Model, context: &Context) -> Result<Vec<Person>> {
    let authors = corpus.authors();
    let mut summaries = vec![Vec::new(); authors.len()];
    for (author, summary) in
        corpus.author_indices().into_iter().zip(model.summarise(corpus, context)?)
    {
        summaries[author].push(summary);
    }
    let person = |(name, own): (&str, Vec<Summary>)| {
        Some(Person { name: name.to_owned(), sessions: own.len(), summary: Summary::pooled(&own)? })
    };
    Ok(authors.into_iter().zip(summaries).filter_map(person).collect())
}

impl Store<'_> {
    /// The numbers of authors and of sequences; `None` if the cache is out of date.
    pub(crate) fn totals(self) -> Stored<Option<(usize, usize)>> {
        let read = || {
            let query = "SELECT authors, sequences FROM cache_state
                         WHERE made_by = ? AND (SELECT count(*) FROM cache_authors WHERE 0) = 0";
            let totals = |row: &Row| Ok((count(row, 0)?, count(row, 1)?));
            Ok(self.0.query_row(query, [MADE_BY], totals).optional()?)
        };
        unless_damaged(read())
    }

    /// Everyone enrolled; `None` if the cache is out of date or cannot be read.
    pub(crate) fn cached_people(self, model: &Model) -> Stored<Option<Vec<Person>>> {
        let Some(totals) = self.totals()? else { return Ok(None) };
        let read = || {
            let query = "SELECT author, sessions, summary FROM cache_authors ORDER BY id";
            let mut statement = self.0.prepare(query)?;
            let people = statement.query_and_then([], |row| person(row, model))?;
            let people: Vec<Person> = people.collect::<Stored<_>>()?;
            let enrolled =
                self.0.query_row("SELECT count(*) FROM sequences", [], |row| count(row, 0))?;
            let sessions = people.iter().map(|person| person.sessions).sum();
            Ok(((people.len(), sessions) == totals && sessions == enrolled).then_some(people))
        };
        unless_damaged(read())
    }

    /// Everyone enrolled, summarised anew from their sequences.
    pub(crate) fn people(self, model: &Model, context: &Context) -> Stored<Vec<Person>> {
        let people = self.corpus()?.map(|corpus| people_of(&corpus, model, context));
        Ok(people.transpose()?.unwrap_or_default())
    }

    pub(crate) fn set_cache(self, people: &[Person]) -> Stored<()> {
        self.0.execute_batch(TABLES)?;
        self.0.execute("INSERT INTO cache_state VALUES (?, 0, 0)", [MADE_BY])?;
        people.iter().try_for_each(|person| self.cache(&person.name, Some(person)))
    }

    /// Brings the cache up to date after these authors' sequences have changed.
    pub(crate) fn refresh(self, authors: &[&str], model: &Model, context: &Context) -> Stored<()> {
        if self.totals()?.is_none() {
            return self.set_cache(&self.people(model, context)?);
        }
        let mut sequences = Vec::new();
        for author in authors {
            let own = self.sessions_of(author)?;
            if own.is_empty() {
                self.cache(author, None)?;
            }
            sequences.extend(own);
        }
        if sequences.is_empty() {
            return Ok(());
        }
        let people = people_of(&self.checked(sequences)?, model, context)?;
        people.iter().try_for_each(|person| self.cache(&person.name, Some(person)))
    }

    /// Sets or removes one author's row, and keeps the totals.
    fn cache(self, author: &str, person: Option<&Person>) -> Stored<()> {
        let run =
            |sql, values: &[&dyn rusqlite::ToSql]| self.0.prepare_cached(sql)?.execute(values);
        let tally = "UPDATE cache_state SET (authors, sequences) = (
                         SELECT authors + ?2 * count(*), sequences + ?2 * coalesce(sum(sessions), 0)
                         FROM cache_authors WHERE author = ?1)";
        run(tally, params![author, -1])?;
        match person {
            Some(person) => run(
                "INSERT INTO cache_authors (author, sessions, summary) VALUES (?1, ?2, ?3)
                 ON CONFLICT (author) DO UPDATE SET sessions = ?2, summary = ?3",
                params![author, person.sessions as i64, person.summary.to_bytes()],
            )?,
            None => run("DELETE FROM cache_authors WHERE author = ?", params![author])?,
        };
        run(tally, params![author, 1])?;
        Ok(())
    }
}

fn person(row: &Row, model: &Model) -> Stored<Person> {
    let summary = model.summary_from_bytes(blob(row, 2)?);
    let summary = summary.map_err(|fault| Fault::Damaged(fault.to_string()))?;
    Ok(Person { name: row.get(0)?, sessions: count(row, 1)?, summary })
}

fn count(row: &Row, column: usize) -> rusqlite::Result<usize> {
    Ok(row.get::<_, u32>(column)? as usize)
}

/// A cache that is missing or makes no sense is no reason to stop.
fn unless_damaged<T>(read: Stored<Option<T>>) -> Stored<Option<T>> {
    if matches!(read, Err(Fault::Damaged(_))) { Ok(None) } else { read }
}
