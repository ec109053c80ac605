//! One pooled summary for each author, so that a query reads one table from start to end.

use rusqlite::{OptionalExtension, Row, params};

use super::sequences::blob;
use super::{Fault, Store, Stored};
use crate::engine::likelihood::{Model, Summary, working_bytes};
use crate::{Context, Corpus};

/// Summaries may change from one release to the next, so each trusts only its own.
const MADE_BY: &str = concat!("cogprint ", env!("CARGO_PKG_VERSION"));

/// The memory of a [`Template`] beside the numbers of its summary.
const TEMPLATE_BYTES: u64 = 300;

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
pub(crate) struct Template {
    pub name: String,
    pub sessions: usize,
    pub summary: Summary,
}

/// The memory that it takes to summarise each sequence of a corpus.
pub(crate) fn summary_bytes(corpus: &Corpus, context: &Context) -> u64 {
    working_bytes(corpus, false, context) + corpus.sequences().len() as u64 * TEMPLATE_BYTES
}

impl Store<'_> {
    /// The authors of a corpus, in order of first appearance.
    pub(crate) fn templates_of(&self, corpus: &Corpus, model: &Model) -> Stored<Vec<Template>> {
        self.reserve(summary_bytes(corpus, self.context), "summarising the authors")?;
        let (authors, all) = (corpus.authors(), model.summarise(corpus, self.context)?);
        let mut summaries = vec![Vec::new(); authors.len()];
        for (author, summary) in corpus.author_indices().into_iter().zip(all) {
            summaries[author].push(summary);
        }
        let template = |(name, own): (&str, Vec<Summary>)| {
            Some(Template {
                name: name.into(),
                sessions: own.len(),
                summary: Summary::pooled(&own)?,
            })
        };
        Ok(authors.into_iter().zip(summaries).filter_map(template).collect())
    }

    /// The numbers of authors and of sequences; `None` if the cache is out of date.
    pub(crate) fn totals(&self) -> Stored<Option<(usize, usize)>> {
        let read = || {
            let query = "SELECT authors, sequences FROM cache_state
                         WHERE made_by = ? AND (SELECT count(*) FROM cache_authors WHERE 0) = 0";
            let totals = |row: &Row| Ok((count(row, 0)?, count(row, 1)?));
            Ok(self.sql.query_row(query, [MADE_BY], totals).optional()?)
        };
        unless_damaged(read())
    }

    /// Everyone enrolled; `None` if the cache is out of date or cannot be read.
    pub(crate) fn cached_templates(&self, model: &Model) -> Stored<Option<Vec<Template>>> {
        let Some(totals) = self.totals()? else { return Ok(None) };
        let read = || {
            // Once read, a summary takes half as much again as it does in the file.
            let first = "SELECT coalesce((SELECT length(summary) * 3 / 2 FROM cache_authors), 0)";
            let each = self.sql.query_row(first, [], |row| count(row, 0))? as u64 + TEMPLATE_BYTES;
            self.reserve(totals.0 as u64 * each, "reading the gallery")?;
            let query = "SELECT author, sessions, summary FROM cache_authors ORDER BY id";
            let mut statement = self.sql.prepare(query)?;
            let templates = statement.query_and_then([], |row| template(row, model))?;
            let templates: Vec<Template> = templates.collect::<Stored<_>>()?;
            let enrolled =
                self.sql.query_row("SELECT count(*) FROM sequences", [], |row| count(row, 0))?;
            let sessions = templates.iter().map(|one| one.sessions).sum();
            Ok(((templates.len(), sessions) == totals && sessions == enrolled).then_some(templates))
        };
        unless_damaged(read())
    }

    /// Everyone enrolled, summarised again from their sequences.
    pub(crate) fn templates(&self, model: &Model) -> Stored<Vec<Template>> {
        self.corpus()?.map_or(Ok(Vec::new()), |corpus| self.templates_of(&corpus, model))
    }

    pub(crate) fn set_cache(&self, templates: &[Template]) -> Stored<()> {
        self.sql.execute_batch(TABLES)?;
        self.sql.execute("INSERT INTO cache_state VALUES (?, 0, 0)", [MADE_BY])?;
        templates.iter().try_for_each(|one| self.cache(&one.name, Some(one)))
    }

    /// Brings the cache up to date after these authors' sequences have changed.
    pub(crate) fn refresh(&self, authors: &[&str], model: &Model) -> Stored<()> {
        if self.totals()?.is_none() {
            return self.set_cache(&self.templates(model)?);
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
        let templates = self.templates_of(&self.checked(sequences)?, model)?;
        templates.iter().try_for_each(|one| self.cache(&one.name, Some(one)))
    }

    /// Sets or removes one author's row, and keeps the totals.
    fn cache(&self, author: &str, template: Option<&Template>) -> Stored<()> {
        let run =
            |sql, values: &[&dyn rusqlite::ToSql]| self.sql.prepare_cached(sql)?.execute(values);
        let tally = "UPDATE cache_state SET (authors, sequences) = (
                         SELECT authors + ?2 * count(*), sequences + ?2 * coalesce(sum(sessions), 0)
                         FROM cache_authors WHERE author = ?1)";
        run(tally, params![author, -1])?;
        match template {
            Some(template) => run(
                "INSERT INTO cache_authors (author, sessions, summary) VALUES (?1, ?2, ?3)
                 ON CONFLICT (author) DO UPDATE SET sessions = ?2, summary = ?3",
                params![author, template.sessions as i64, template.summary.to_bytes()],
            )?,
            None => run("DELETE FROM cache_authors WHERE author = ?", params![author])?,
        };
        run(tally, params![author, 1])?;
        Ok(())
    }
}

fn template(row: &Row, model: &Model) -> Stored<Template> {
    let summary = model.summary_from_bytes(blob(row, 2)?);
    let summary = summary.map_err(|fault| Fault::Damaged(fault.to_string()))?;
    Ok(Template { name: row.get(0)?, sessions: count(row, 1)?, summary })
}

fn count(row: &Row, column: usize) -> rusqlite::Result<usize> {
    Ok(row.get::<_, u32>(column)? as usize)
}

/// A cache that is missing or makes no sense is no reason to stop.
fn unless_damaged<T>(read: Stored<Option<T>>) -> Stored<Option<T>> {
    if matches!(read, Err(Fault::Damaged(_))) { Ok(None) } else { read }
}
