//! The job `preview`, from which the page fills its lists.

use crate::Result;
use crate::input::{Preview, ReadOptions, Source, preview};
use crate::job::{Job, Run};
use crate::options::{Group, options};
use crate::report::{Outcome, Table};

options! {
    /// List the sheets, the columns and their values, also of data that cannot be read as a corpus
    pub(crate) struct PreviewJob {
        /// Files or folders.
        #[option(positional, required)]
        data: Vec<Source>,
        #[option(group = Group::Reading)]
        reading: ReadOptions,
    }
}

impl Job for PreviewJob {
    const NAME: &str = "preview";
    const IS_COMMAND: bool = false;

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        Ok(Box::new(preview(&self.data, &self.reading, &run.context)?))
    }
}

impl Outcome for Preview {
    fn table(&self) -> Table {
        Table::default()
    }
}
