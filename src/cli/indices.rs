//! `cogprint indices`.

use super::{CorpusArgs, Invocation, Outcome, ReportArgs};
use crate::Result;
use crate::indices::{self, IndicesOptions};
use crate::report::results::indices::{document, table};

/// Compute the classic indices (redundancy, RNG, adjacency, …) beside their chance levels
///
/// The values agree with RgCalc. For a spreadsheet with one row a sequence:
///
///   cogprint indices data.xlsx --format csv > indices.csv
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub(super) struct Args {
    /// Give means with intervals by session, their differences, and test–retest reliability
    #[arg(long)]
    summary: bool,
    /// Summarise by this column, such as the condition, instead of by session
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// Treat the two halves of each sequence as two sessions
    #[arg(long)]
    halves: bool,
    /// Random sequences behind each chance level; 0 for none [default: 1000, fewer if long]
    #[arg(long, value_name = "N")]
    simulations: Option<usize>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let Self { summary, by, halves, simulations, report, corpus } = self;
        let corpus = corpus.read(invocation)?;
        report.check(invocation)?;
        let options = IndicesOptions { summary, by, halves, simulations };
        let result = indices::compute(&corpus, &options, &invocation.context)?;
        invocation.note(&result.notices);
        let document = document(&result);
        report.write(&document, invocation)?;
        invocation.print(&result, &document, || table(&result))?;
        Ok(Outcome::Done)
    }
}
