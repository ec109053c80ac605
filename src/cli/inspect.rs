//! `cogprint inspect`.

use super::{CorpusArgs, Invocation, Outcome, ReportArgs};
use crate::report::results::inspection;
use crate::{Result, inspect};

/// Show how the data was read, and flag sequences that look careless or copied
///
/// Run it first on new data. It lists the layout and the columns that were used, counts, lengths
/// and symbol frequencies. It flags uneven frequencies, long pauses (with --max-pause), cycling,
/// counting and copies. Any other command leaves the flagged authors out with --screen.
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let reading = self.corpus.read_whole(invocation)?;
        self.report.check(invocation)?;
        let options = self.corpus.reading.screen_options();
        let result = inspect::inspect(&reading, &options, &invocation.context)?;
        invocation.note(&result.screening.notices[reading.notices.len()..]);
        if self.corpus.reading.screen {
            invocation
                .note(&["inspect shows flagged authors too, with or without --screen.".into()]);
        }
        let document = inspection::document(&result);
        self.report.write(&document, invocation)?;
        invocation.print(&result, &document, || inspection::table(&result))?;
        Ok(Outcome::Done)
    }
}
