//! `cogprint predict`.

use super::model_args::ModelArgs;
use super::{CorpusArgs, Invocation, Outcome, ReportArgs};
use crate::predict::{self, PredictOptions};
use crate::report::results::prediction;
use crate::{Method, Result};

/// Guess each person's next symbol from their other session, and from other people's
#[derive(clap::Args)]
pub(super) struct Args {
    /// dls or exact (the best-scoring pattern), or lr (the next-symbol model) [default: dls,lr]
    #[arg(long, alias = "methods", value_name = "dls,lr", value_delimiter = ',')]
    method: Vec<Method>,
    /// Guess each half of a sequence from the other, for data with one sequence a person
    #[arg(long)]
    halves: bool,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let corpus = self.corpus.read(invocation)?;
        let model = self.model.load(Some(corpus.alphabet()), invocation)?;
        self.report.check(invocation)?;
        let options = PredictOptions {
            methods: self.method,
            halves: self.halves,
            model,
            ..Default::default()
        };
        let result = predict::predict(&corpus, &options, &invocation.context)?;
        invocation.note(&result.notices);
        let document = prediction::document(&result);
        self.report.write(&document, invocation)?;
        invocation.print(&result, &document, || prediction::table(&result))?;
        Ok(Outcome::Done)
    }
}
