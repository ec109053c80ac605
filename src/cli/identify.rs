//! `cogprint identify`, and the flags that it shares with `verify`.

use std::path::PathBuf;

use super::{CorpusArgs, Invocation, Outcome, ReportArgs};
use crate::gallery::{Gallery, IdentifyOptions, QueryOptions};
use crate::report::results::gallery::identification as layout;
use crate::{Corpus, Method, Result};

/// Find who in a gallery made a sequence, if anyone
///
/// The exit status is 1 if no query is matched.
#[derive(clap::Args)]
pub(super) struct Args {
    /// How many candidates to show
    #[arg(long, value_name = "N", default_value_t = 5)]
    top: usize,
    /// The chance that a stranger is matched to anyone; 1 always names the best candidate
    #[arg(long, value_name = "RATE", default_value_t = 0.01)]
    fpir: f64,
    /// How likely it is beforehand that the author is enrolled, as in 0.5; gives each candidate a
    /// probability
    #[arg(long, value_name = "P")]
    prior: Option<f64>,
    #[command(flatten)]
    query: QueryArgs,
}

#[derive(clap::Args)]
pub(super) struct QueryArgs {
    /// The gallery's file
    gallery: PathBuf,
    /// Take all the sequences together, as one author's
    #[arg(long)]
    pool: bool,
    /// Take together the sequences that share a value in this column
    #[arg(long, value_name = "COL")]
    pool_by: Option<String>,
    /// lr (likelihood ratio) or dls (the published distance)
    #[arg(long, value_name = "lr|dls", default_value = "lr")]
    method: Method,
    /// The pattern length of dls [default: 6]
    #[arg(long, alias = "lengths", value_name = "N")]
    length: Option<usize>,
    #[command(flatten)]
    pub report: ReportArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl QueryArgs {
    pub(super) fn options(&self) -> QueryOptions {
        let Self { method, length, pool, .. } = *self;
        QueryOptions { method, length, pool, pool_by: self.pool_by.clone() }
    }

    pub(super) fn read(&self, invocation: &mut Invocation) -> Result<(Gallery, Corpus)> {
        let gallery = Gallery::open(&self.gallery)?;
        invocation.protect([&self.gallery]);
        let queries = self.corpus.read_expecting(gallery.alphabet()?.as_ref(), invocation)?;
        self.report.check(invocation)?;
        Ok((gallery, queries))
    }
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let Self { top, fpir, prior, query } = self;
        let (gallery, queries) = query.read(invocation)?;
        let options = IdentifyOptions { query: query.options(), top, fpir, prior };
        let answers = gallery.identify(&queries, &options, &invocation.context)?;
        invocation.note(&answers.notices);
        let document = layout::document(&answers);
        query.report.write(&document, invocation)?;
        invocation.print(&answers, &document, || layout::table(&answers))?;
        let is_found = answers.queries.iter().any(|one| one.matched.is_some());
        Ok(if is_found { Outcome::Done } else { Outcome::NoMatch })
    }
}
