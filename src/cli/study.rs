//! `cogprint study`.

use std::path::PathBuf;

use super::model_args::ModelArgs;
use super::{CorpusArgs, Invocation, Outcome, PatternArgs, ReportArgs};
use crate::Result;
use crate::report::results::study::{document, table};
use crate::study::{self, FamiliarPattern, Ranks, StudyOptions};

/// Make every table and figure of Schulz et al. (2021) for your own data
///
/// The paper's value stands beside each result. An analysis that the data cannot support is left
/// out, with the reason. For a page to read and figures to publish:
///
///   cogprint study data.xlsx --report study.html --figures figures
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub(super) struct Args {
    /// The session that came after a long interval, such as a week; or several, as in 3,4
    #[arg(long, value_name = "SESSION", value_delimiter = ',')]
    retest: Vec<String>,
    /// A table of digits that people know by heart, with the columns author, kind and digits
    #[arg(long, value_name = "F.csv")]
    familiar: Option<PathBuf>,
    /// Cut each sequence into two sessions, for data with one sequence a person
    #[arg(long)]
    halves: bool,
    /// The bands of ranks in Table 2, as in 1-10,11-200,700- [default: the paper's, scaled]
    #[arg(long, value_name = "RANKS", value_delimiter = ',')]
    bands: Vec<Ranks>,
    /// The sizes of the chunks that the control shuffles [default: 1,2,3,5,10]
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    chunks: Vec<usize>,
    #[command(flatten)]
    patterns: PatternArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let corpus = self.corpus.read_whole(invocation)?.corpus;
        let options = StudyOptions {
            familiar: self.read_familiar(invocation)?,
            patterns: self.patterns.options(),
            halves: self.halves,
            retests: self.retest,
            bands: self.bands,
            chunks: self.chunks,
            screening: self.corpus.reading.screen_options(),
            exclude_flagged: self.corpus.reading.screen,
            model: self.model.load(Some(corpus.alphabet()), invocation)?,
        };
        self.report.check(invocation)?;
        let study = study::analyse(&corpus, &options, &invocation.context)?;
        invocation.note(&study.notices);
        let document = document(&study);
        self.report.write(&document, invocation)?;
        invocation.print(&study, &document, || table(&study))?;
        Ok(Outcome::Done)
    }

    fn read_familiar(&self, invocation: &mut Invocation) -> Result<Vec<FamiliarPattern>> {
        let Some(path) = &self.familiar else { return Ok(Vec::new()) };
        let table = study::read_familiar(path, &invocation.context)?;
        invocation.protect(&table.files);
        invocation.note(&table.notices);
        Ok(table.patterns)
    }
}
