//! The job `scores`.

mod document;

use std::path::Path;

use rayon::prelude::*;

use crate::base::notice::option;
use crate::base::output::ending;
use crate::base::words;
use crate::engine::patterns::{PatternOptions, Scorer};
use crate::job::{Job, Run};
use crate::jobs::inspect::Data;
use crate::options::{Output, Value, options};
use crate::report::Outcome;
use crate::{Alphabet, Context, Corpus, Error, Method, Result};

/// About the rows of a spreadsheet. More scores than this go into a matrix.
const MAX_LISTED: usize = 1_000_000;

options! {
    /// Score patterns in every sequence: how often each occurs, or nearly occurs
    pub(crate) struct Scores {
        /// A pattern to score, as in "2 1 9 6". It may be repeated. Without it, all patterns of the
        /// lengths are scored.
        #[option(value = "SYMBOLS", dash, keeps_commas, conflicts_with = "lengths")]
        pattern: Vec<String>,
        /// `dls` also credits near misses; `exact` counts occurrences.
        #[option(choices = &["dls", "exact"][..])]
        method: Method = Method::Dls,
        patterns: PatternOptions,
        /// Write a matrix, with a row for each sequence and a column for each pattern. A name that
        /// ends in .json, .txt or .html gets the list instead.
        #[option(value = "FILE.npy|FILE.csv")]
        out: Option<Output>,
        data: Data,
    }
}

impl Job for Scores {
    const NAME: &str = "scores";
    const HAS_REPORT: bool = false;

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        let corpus = self.data.read(run)?;
        let scorer = self.scorer(corpus.alphabet())?;
        run.note(scorer.notices());
        let outcome: Box<dyn Outcome> = match self.out.map(|out| out.0) {
            Some(path) if ["npy", "csv", ""].contains(&ending(&path).as_str()) => {
                Box::new(write(&path, &corpus, &scorer, run)?)
            }
            None if run.returns_values => Box::new(()),
            out => {
                run.out = out;
                list(&corpus, &scorer, &run.context)?
            }
        };
        if run.returns_values {
            let patterns = document::names(&corpus, &scorer).map(Value::Text).collect();
            let scores = Value::Numbers(matrix(&corpus, &scorer, &run.context)?);
            run.value =
                Some(Value::List(vec![Value::Corpus(corpus), scores, Value::List(patterns)]));
        }
        Ok(outcome)
    }
}

impl Scores {
    fn scorer(&self, alphabet: &Alphabet) -> Result<Scorer> {
        if self.pattern.is_empty() {
            return Scorer::new(alphabet, self.method, &self.patterns);
        }
        let patterns = self.pattern.iter().map(|text| alphabet.read_pattern(text));
        let patterns = patterns.collect::<Result<_>>()?;
        Scorer::of_patterns(alphabet, self.method, patterns, self.patterns.costs)
    }
}

fn size(corpus: &Corpus, scorer: &Scorer) -> String {
    let sequences = words::count(corpus.sequences().len(), "sequence");
    format!("{sequences} × {}", words::count(scorer.count(), "pattern"))
}

fn list(corpus: &Corpus, scorer: &Scorer, context: &Context) -> Result<Box<dyn Outcome>> {
    if corpus.sequences().len().saturating_mul(scorer.count()) > MAX_LISTED {
        return Err(Error::Limit(format!(
            "{} are too many scores to print. Name a {}, ask for shorter {}, or write them with {} \
             or {}.",
            size(corpus, scorer),
            option("pattern"),
            option("lengths"),
            option("out").with("scores.npy"),
            option("out").with("scores.csv")
        )));
    }
    Ok(Box::new(document::list(corpus, scorer, context)?))
}

fn write(path: &Path, corpus: &Corpus, scorer: &Scorer, run: &mut Run) -> Result<()> {
    let (as_npy, context) = (ending(path) == "npy", run.context.clone());
    let fill = |out: &mut dyn std::io::Write| {
        document::write_matrix(out, as_npy, corpus, scorer, &context)
    };
    if run.write(path, if as_npy { "npy" } else { "csv" }, fill)? {
        run.note(&[format!("wrote {} to {}.", size(corpus, scorer), path.display())]);
    }
    Ok(())
}

fn matrix(corpus: &Corpus, scorer: &Scorer, context: &Context) -> Result<Vec<f64>> {
    let mut scores = context.matrix(corpus.sequences().len(), scorer.count())?;
    scores.par_chunks_mut(scorer.count()).zip(corpus.sequences()).try_for_each(
        |(row, sequence)| {
            context.ensure_running()?;
            scorer.scores(&sequence.symbols, context).map(|own| row.copy_from_slice(&own))
        },
    )?;
    Ok(scores)
}
