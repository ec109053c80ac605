//! The job `study`.

use super::familiar::read_familiar_sources;
use super::{StudyOptions, analyse};
use crate::Result;
use crate::input::Source;
use crate::job::{Job, Run};
use crate::jobs::inspect::Data;
use crate::jobs::model::GivenModel;
use crate::options::options;
use crate::report::Outcome;

options! {
    /// Make every table and figure of Schulz et al. (2021) for your own data
    ///
    /// The paper's value stands beside each result. An analysis that the data cannot support is left
    /// out, with the reason. For a page to read and figures to publish:
    ///
    ///   cogprint study data.xlsx --report study.html --figures figures
    pub(crate) struct Study {
        options: StudyOptions,
        /// A table of digits that people know by heart, with the columns author, kind and digits.
        familiar: Vec<Source>,
        model: GivenModel,
        data: Data,
    }
}

impl Job for Study {
    const NAME: &str = "study";

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        let Self { mut options, familiar, model, data } = self;
        let corpus = data.unscreened(None, run)?.corpus;
        if !familiar.is_empty() {
            let table = read_familiar_sources(&familiar, &run.context)?;
            run.protect(&table.files)?;
            run.note(&table.notices);
            options.familiar = table.patterns;
        }
        (options.exclude_flagged, options.screening) =
            (data.screening.screen, data.screening.rules);
        options.model = model.load(Some(corpus.alphabet()))?;
        let study = analyse(&corpus, &options, &run.context)?;
        run.note(&study.notices);
        Ok(Box::new(study))
    }
}
