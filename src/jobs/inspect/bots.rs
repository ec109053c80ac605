//! The two rules that look for responses which no person may have made up.

use serde::Serialize;

use super::flag::FlagKind;
use super::generator::{self, Verdict};
use super::pace::{self, Pacing};
use crate::{Context, Corpus, Result};

/// What the rules `generator` and `pace` measure in one sequence.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotCheck {
    /// The log10 likelihood ratio of the best generator against people. `None` for binned values.
    pub generator_log10_lr: Option<f64>,
    /// The recorded seconds from beat to beat; 0 for a run without a beat.
    pub pace: Option<f64>,
    /// The median seconds between responses, where enough times were recorded.
    pub median_interval: Option<f64>,
}

/// Both rules, applied to a corpus.
pub(super) struct Bots {
    verdicts: Vec<Verdict>,
    pacings: Vec<Pacing>,
    pub notices: Vec<String>,
}

impl Bots {
    pub(super) fn find(corpus: &Corpus, context: &Context) -> Result<Self> {
        let (verdicts, notice) = generator::check(corpus, context)?;
        let pacings = Vec::from_iter(corpus.sequences().iter().map(Pacing::of));
        let notices = notice.into_iter().chain(pace::notices(corpus.sequences(), &pacings));
        Ok(Self { notices: notices.collect(), verdicts, pacings })
    }

    /// The measures of the sequence at this place in the corpus.
    pub(super) fn check(&self, at: usize) -> BotCheck {
        let Pacing { pace, median_interval } = self.pacings[at];
        let generator_log10_lr = self.verdicts.get(at).map(|verdict| verdict.log10_lr);
        BotCheck { generator_log10_lr, pace, median_interval }
    }

    /// The rules that it breaks.
    pub(super) fn flags(&self, at: usize) -> impl Iterator<Item = (FlagKind, String)> {
        let generated = self.verdicts.get(at).and_then(|verdict| verdict.detail.clone());
        let found = [(FlagKind::Generator, generated), (FlagKind::Pace, self.pacings[at].detail())];
        found.into_iter().filter_map(|(kind, detail)| Some((kind, detail?)))
    }
}
