//! `cogprint match`.

use std::path::PathBuf;

use super::model_args::ModelArgs;
use super::{CorpusArgs, Invocation, Outcome, PatternArgs, ReportArgs};
use crate::matching::{self, Jackknife, MatchOptions, Matching};
use crate::report::results::matching as layout;
use crate::{Method, Result, words};

/// Compare all sequences, and measure how well their authors can be told apart
#[derive(clap::Args)]
pub(super) struct Args {
    /// dls (the published distance), exact (its baseline) or lr (likelihood ratio) [default: all]
    #[arg(long, alias = "methods", value_name = "dls,exact,lr", value_delimiter = ',')]
    method: Vec<Method>,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    model: ModelArgs,
    /// Cut each sequence into two sessions, for data with one sequence a person
    #[arg(long)]
    halves: bool,
    /// Count only pairs with one sequence from each of these sessions
    #[arg(long, value_name = "S1,S2", value_parser = two_sessions)]
    between: Option<(String, String)>,
    /// Count pairs of different authors only where this column is equal
    #[arg(long, value_name = "COL")]
    impostors_within: Option<String>,
    /// full also standardises again for each author left out, which takes far longer
    #[arg(long, value_name = "fixed|full", default_value = "fixed")]
    jackknife: Jackknife,
    /// List this many nearest neighbours of each sequence
    #[arg(long, alias = "neighbors", value_name = "N", default_value_t = 0)]
    neighbours: usize,
    /// Write every pair, with a column for each method and length
    #[arg(long, value_name = "F.csv")]
    pairs: Option<PathBuf>,
    /// Write the square matrix of each method and length, for NumPy
    #[arg(long, value_name = "F.npy")]
    matrix: Option<PathBuf>,
    /// Write the ROC curve of each method and length
    #[arg(long, value_name = "F.csv")]
    roc: Option<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let corpus = self.corpus.read(invocation)?;
        let options = MatchOptions {
            model: self.model.load(Some(corpus.alphabet()), invocation)?,
            methods: self.method.clone(),
            patterns: self.patterns.options(),
            halves: self.halves,
            jackknife: self.jackknife,
            between: self.between.clone(),
            impostors_within: self.impostors_within.clone(),
            neighbours: self.neighbours,
            keep_pairs: self.pairs.is_some() || self.matrix.is_some(),
        };
        self.report.check(invocation)?;
        for path in [&self.pairs, &self.matrix, &self.roc].into_iter().flatten() {
            invocation.check_output(path)?;
        }
        let matching = matching::match_corpus(&corpus, &options, &invocation.context)?;
        invocation.note(&matching.notices);
        self.write_files(&matching, invocation)?;
        let document = layout::document(&matching);
        self.report.write(&document, invocation)?;
        invocation.print(&matching, &document, || layout::table(&matching))?;
        Ok(Outcome::Done)
    }

    fn write_files(&self, matching: &Matching, invocation: &mut Invocation) -> Result<()> {
        if let Some(path) = &self.pairs {
            invocation.write_file(path, |out| layout::write_pairs(out, matching))?;
        }
        if let Some(path) = &self.roc {
            invocation.write_file(path, |out| layout::write_roc(out, matching))?;
        }
        if let Some(path) = &self.matrix {
            invocation.write_file(path, |out| layout::write_matrices(out, matching))?;
            if matching.results.len() > 1 {
                invocation.note(&[format!(
                    "{} stacks {} square arrays, in the order of the results. One --method and one \
                     of --lengths give a single square.",
                    path.display(),
                    words::grouped(matching.results.len())
                )]);
            }
        }
        Ok(())
    }
}

fn two_sessions(text: &str) -> std::result::Result<(String, String), &'static str> {
    match text.split(',').map(str::trim).collect::<Vec<_>>()[..] {
        [one, other] => Ok((one.into(), other.into())),
        _ => Err("name two sessions, as in 1,2"),
    }
}
