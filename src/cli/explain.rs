//! `cogprint explain`.

use super::model_args::ModelArgs;
use super::{CorpusArgs, Invocation, Outcome, ReportArgs};
use crate::Result;
use crate::explain::{ExplainOptions, explain};
use crate::report::results::explanation;

/// Show one person's fingerprint: habits, favoured and avoided patterns
///
/// The person is compared with everyone else in the data.
///
///   cogprint explain data.csv --author p07 --report p07.html
///   cogprint explain data.csv --author p07 --pattern "2 1 9 6"
///   cogprint explain data.csv --author p07 --against p12
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub(super) struct Args {
    /// The person to explain; not needed if the data has only one
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    author: Option<String>,
    /// Count this pattern and mark it in their sequences; may be repeated [default: a favourite]
    #[arg(long, value_name = "SYMBOLS", allow_hyphen_values = true)]
    pattern: Vec<String>,
    /// Weigh whether this author is the same person; their own name compares their sessions
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    against: Option<String>,
    /// How many favoured, and how many avoided, patterns to list
    #[arg(long, value_name = "N", default_value_t = ExplainOptions::default().top)]
    top: usize,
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
        let patterns = self.pattern.iter().map(|text| corpus.alphabet().read_pattern(text));
        let options = ExplainOptions {
            author: self.author,
            patterns: patterns.collect::<Result<_>>()?,
            against: self.against,
            model,
            top: self.top,
        };
        let result = explain(&corpus, &options, &invocation.context)?;
        invocation.note(&result.notices);
        let document = explanation::document(&result);
        self.report.write(&document, invocation)?;
        invocation.print(&result, &document, || explanation::table(&result))?;
        Ok(Outcome::Done)
    }
}
