//! `cogprint convert`.

use super::{CorpusArgs, Invocation, Outcome};
use crate::{Result, report};

/// Print what was read as tidy CSV: author, session, sequence
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let corpus = self.corpus.read(invocation)?;
        invocation.print_with(|out| report::results::corpus::write_tidy(out, &corpus))?;
        Ok(Outcome::Done)
    }
}
