//! `cogprint convert`.

use super::{CorpusArgs, Format, Invocation, Outcome};
use crate::Result;
use crate::report::results::corpus::{self, Listing};

/// Print what was read as tidy CSV: author, session, sequence
#[derive(clap::Args)]
pub(super) struct Args {
    /// Add a column for each attribute, such as a condition or a group
    #[arg(long)]
    attributes: bool,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let corpus = self.corpus.read(invocation)?;
        match invocation.format {
            Format::Json => invocation.print_json(&Listing::of(&corpus))?,
            _ if self.attributes => {
                invocation.print_with(|out| corpus::write_with_attributes(out, &corpus))?
            }
            _ => invocation.print_with(|out| corpus::write_tidy(out, &corpus))?,
        }
        Ok(Outcome::Done)
    }
}
