//! `cogprint scores`.

use std::path::{Path, PathBuf};

use super::{CorpusArgs, Invocation, Outcome, PatternArgs};
use crate::patterns::Scorer;
use crate::report::results::scores as layout;
use crate::{Corpus, Error, Method, Result, words};

/// About the rows of a spreadsheet. More scores than this go to a file.
const MOST_PRINTED: usize = 1_000_000;

/// Score patterns in every sequence: how often each occurs, or nearly occurs
#[derive(clap::Args)]
pub(super) struct Args {
    /// A pattern to score, as in "2 1 9 6"; repeat the flag for more [default: all of --lengths]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true, conflicts_with = "lengths")]
    pattern: Vec<String>,
    /// dls also credits near misses; exact counts occurrences
    #[arg(long, value_name = "dls|exact", default_value = "dls")]
    method: Method,
    #[command(flatten)]
    patterns: PatternArgs,
    /// Write a matrix, with a row for each sequence and a column for each pattern
    #[arg(long, value_name = "F.npy|F.csv")]
    out: Option<PathBuf>,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let corpus = self.corpus.read(invocation)?;
        let (alphabet, options) = (corpus.alphabet(), self.patterns.options());
        let scorer = if self.pattern.is_empty() {
            Scorer::new(alphabet, self.method, &options)?
        } else {
            let patterns = self.pattern.iter().map(|text| alphabet.read_pattern(text));
            Scorer::of_patterns(
                alphabet,
                self.method,
                patterns.collect::<Result<_>>()?,
                options.costs,
            )?
        };
        invocation.note(scorer.notices());
        match &self.out {
            Some(path) => write(path, &corpus, &scorer, invocation)?,
            None => print(&corpus, &scorer, invocation)?,
        }
        Ok(Outcome::Done)
    }
}

fn size(corpus: &Corpus, scorer: &Scorer) -> String {
    let sequences = words::count(corpus.sequences().len(), "sequence");
    format!("{sequences} × {}", words::count(scorer.count(), "pattern"))
}

fn print(corpus: &Corpus, scorer: &Scorer, invocation: &Invocation) -> Result<()> {
    if corpus.sequences().len().saturating_mul(scorer.count()) > MOST_PRINTED {
        return Err(Error::Limit(format!(
            "{} are too many scores to print. Name a --pattern, ask for shorter --lengths, or \
             write them with --out scores.npy or --out scores.csv.",
            size(corpus, scorer)
        )));
    }
    let list = layout::list(corpus, scorer, &invocation.context)?;
    invocation.print(&list, &layout::document(&list), || layout::table(&list))
}

fn write(path: &Path, corpus: &Corpus, scorer: &Scorer, invocation: &mut Invocation) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if !["npy", "csv", ""].iter().any(|&known| extension == known) {
        return Err(Error::Request(format!(
            "cannot write scores as {}. End the name in .npy or .csv.",
            path.display()
        )));
    }
    let context = &invocation.context;
    invocation.write_file(path, |out| {
        layout::write_matrix(out, extension == "npy", corpus, scorer, context)
    })?;
    invocation.note(&[format!("wrote {} to {}.", size(corpus, scorer), path.display())]);
    Ok(())
}
