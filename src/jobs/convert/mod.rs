//! The job `convert`.

mod listing;

pub(crate) use listing::Listing;

use crate::Result;
use crate::job::{Job, Run};
use crate::jobs::inspect::Data;
use crate::options::options;
use crate::report::Outcome;

options! {
    /// Print what was read as tidy CSV: author, session, sequence
    pub(crate) struct Convert {
        /// Add a column for each attribute, such as a condition or a group.
        attributes: bool,
        data: Data,
    }
}

impl Job for Convert {
    const NAME: &str = "convert";
    const HAS_REPORT: bool = false;

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        let corpus = self.data.read(run)?;
        Ok(Listing::of(Some(corpus), self.attributes, run))
    }
}
