//! The job `explain`.

use super::{ExplainOptions, explain};
use crate::Result;
use crate::job::{Job, Run};
use crate::jobs::inspect::Data;
use crate::jobs::model::GivenModel;
use crate::options::options;
use crate::report::Outcome;

options! {
    /// Show one person's fingerprint: habits, favoured and avoided patterns
    ///
    /// The person is compared with everyone else in the data.
    ///
    ///   cogprint explain data.csv --author p07 --report p07.html
    ///   cogprint explain data.csv --author p07 --pattern "2 1 9 6"
    ///   cogprint explain data.csv --author p07 --against p12
    pub(crate) struct Explain {
        options: ExplainOptions,
        /// Count this pattern and mark it in their sequences. It may be repeated. Without it, a
        /// favourite is marked.
        #[option(value = "SYMBOLS", dash, keeps_commas)]
        pattern: Vec<String>,
        model: GivenModel,
        data: Data,
    }
}

impl Job for Explain {
    const NAME: &str = "explain";

    fn run(mut self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        let corpus = self.data.read(run)?;
        self.options.model = self.model.load(Some(corpus.alphabet()))?;
        let patterns = self.pattern.iter().map(|text| corpus.alphabet().read_pattern(text));
        self.options.patterns = patterns.collect::<Result<_>>()?;
        let result = explain(&corpus, &self.options, &run.context)?;
        run.note(&result.notices);
        Ok(Box::new(result))
    }
}
