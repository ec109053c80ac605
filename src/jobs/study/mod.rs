//! The analyses of Schulz et al. (2021) on any corpus, each beside the paper's result.
//!
//! ```
//! use cogprint::study::{self, StudyOptions};
//! use cogprint::{Context, simulate};
//!
//! let context = Context::default();
//! let corpus = simulate::simulate(&simulate::SimulateOptions::default(), &context)?;
//! let mut options = StudyOptions::default();
//! options.patterns.lengths = Some("1-3".parse()?);
//! let study = study::analyse(&corpus, &options, &context)?;
//! assert!(study.corpus.simulated && study.trend.is_some());
//! assert!(study.left_out["stability"].contains("--retest"));
//! # Ok::<(), cogprint::Error>(())
//! ```

mod accuracy;
mod bands;
mod contrasts;
mod design;
mod document;
mod familiar;
mod figure_data;
mod individuality;
pub(super) mod job;
mod normality;
mod paper;
mod ranking;
mod result;
mod screening;
mod shuffle;
mod table1;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub use accuracy::Interval;
pub use bands::{Band, BandPattern, Ranks, Shapes};
pub use contrasts::{Baseline, Contrast, LrGain, Stability, Trend};
pub use design::Sessions;
pub use familiar::{Familiar, FamiliarPattern, FamiliarTable, read_familiar};
pub use figure_data::{HeatMap, PairHistograms, RankCurve, Roc};
pub use individuality::{Individuality, RankPoint};
pub use normality::FittedKs;
pub use result::{Studied, Study, Value};
pub use screening::Screened;
pub use shuffle::{ChunkShuffle, Shuffled};
pub use table1::{BySession, SessionIndex, Table1};

use crate::base::notice::option;
use crate::engine::likelihood::Model;
use crate::engine::patterns::PatternOptions;
use crate::jobs::inspect::{self, ScreenOptions};
use crate::jobs::matching::{self, MatchOptions, Precision};
use crate::jobs::predict::{self, PredictOptions, Prediction};
use crate::options::options;
use crate::{Context, Corpus, Error, Result};
use accuracy::Matched;
use design::Design;

options! {
    /// The default is the paper's settings, with nobody excluded.
    #[derive(Clone, Debug)]
    pub struct StudyOptions {
        /// The session that came after a long interval, such as a week; or several, as in 3,4.
        #[option(name = "retest", value = "SESSION")]
        pub retests: Vec<String>,
        /// The sessions that count as the first and the second. Paired tests take the first minus
        /// the second.
        #[option(value = "S1,S2")]
        pub order: Option<(String, String)>,
        /// Count pairs of different authors only where this column is equal.
        #[option(value = "COL")]
        pub impostors_within: Option<String>,
        /// Digits that the authors know by heart.
        #[option(skip)]
        pub familiar: Vec<FamiliarPattern>,
        /// Cut each sequence into two sessions, for data with one sequence a person.
        pub halves: bool,
        /// Use response times too: adds `lr+timing` beside `lr`.
        pub timing: bool,
        /// The bands of ranks in Table 2, as in 1-10,11-200,700-. The default is the paper's, scaled
        /// to the alphabet.
        #[option(value = "RANKS")]
        pub bands: Vec<Ranks>,
        /// The sizes of the chunks that the control shuffles. The default is 1,2,3,5,10.
        #[option(value = "SIZES")]
        pub chunks: Vec<usize>,
        /// The patterns of `dls` and `exact`. The costs apply wherever a pattern is scored.
        pub patterns: PatternOptions,
        /// fast rounds the scores of `dls` where a length has enough patterns. Distances then stay
        /// within 2 parts in 10,000.
        pub precision: Precision,
        /// The rules of screening.
        #[option(skip)]
        pub screening: ScreenOptions,
        /// Leaves the authors whom screening flags out of the other analyses, as the paper did.
        #[option(skip)]
        pub exclude_flagged: bool,
        /// For `lr`. Without it a population is fitted to the corpus, with no use of its labels.
        #[option(skip)]
        pub model: Option<Model>,
    }
}

impl StudyOptions {
    fn matching(&self) -> MatchOptions {
        let (patterns, impostors_within) = (self.patterns.clone(), self.impostors_within.clone());
        let &Self { timing, precision, .. } = self;
        MatchOptions { patterns, timing, precision, impostors_within, ..Default::default() }
    }
}

/// Runs every analysis that the corpus supports. One that does not fit in memory is an error.
pub fn analyse(corpus: &Corpus, options: &StudyOptions, context: &Context) -> Result<Study> {
    // Faults in the request are errors, and are found before any long work.
    let mut notices =
        Vec::from_iter(corpus.alphabet().bins_notice("the study, even with lr, uses"));
    let corpus = &*corpus.as_symbols()?;
    options.model.iter().try_for_each(|model| model.alphabet().check_listed())?;
    let retests = check(corpus, options)?;
    let bands = bands::plan(&options.bands, corpus.alphabet())?;
    let (corpus, screening) = prepare(corpus, options, &mut notices, context)?;
    let (corpus, costs) = (&*corpus, options.patterns.costs);
    let familiar =
        familiar::find_owners(&options.familiar, corpus, &screening.flagged_authors, &mut notices)?;
    let design = &Design::new(corpus, retests, options.order.as_ref())?;
    notices.extend(design.unpaired_notice());
    let all_pairs = matching::pairing(corpus, &options.matching())?;

    // The quick analyses come first, so that a lack of memory shows early.
    let mut log = LeftOut::default();
    let individuality =
        log.keep("individuality", individuality::analyse(design, costs, context))?;
    let table2 = log.keep("table2", bands::analyse(bands, design, costs, context))?;
    let intervals = accuracy::intervals(design, all_pairs);
    let reason = intervals.as_ref().err().map(Error::to_string).unwrap_or_default();
    let compare =
        |intervals| compare_and_predict(design, intervals, options, &mut notices, context);
    let (matched, prediction) =
        log.keep("prediction", intervals)?.map(compare).transpose()?.unzip();
    let found = || matched.as_ref().ok_or_else(|| Error::Request(reason.clone()));
    let main = || found().map(|found| &found.intervals[0]);
    let stability =
        found().and_then(|found| contrasts::stability(&found.intervals, design, &mut notices));
    let shuffled =
        main().and_then(|main| shuffle::analyse(design, main, options, &mut notices, context));
    let mut study = Study {
        corpus: Studied::of(corpus, options.halves),
        sessions: design.parts(),
        values: Vec::new(),
        screening,
        table1: log.keep("table1", table1::analyse(design, context))?,
        marked_sequence: log.keep("marked_sequence", figure_data::marked_sequence(design))?,
        roc: log.keep("roc", main().map(|main| main.featured_as(Roc::of)))?,
        auc_by_length: log.keep("auc_by_length", found().map(|found| found.intervals.clone()))?,
        trend: log.keep("trend", main().and_then(contrasts::trend))?,
        baseline: log.keep("baseline", main().and_then(contrasts::baseline))?,
        stability: log.keep("stability", stability)?,
        individuality,
        table2,
        familiar: log.keep("familiar", familiar::analyse(&familiar, corpus, costs, context))?,
        prediction,
        lr: log.keep("lr", main().and_then(contrasts::lr_gain))?,
        distributions: log.keep("distributions", found().and_then(Matched::distributions))?,
        rank_curve: log.keep("rank_curve", main().map(|main| main.featured_as(RankCurve::of)))?,
        heat_map: log.keep("heat_map", found().and_then(Matched::heat_map))?,
        chunk_shuffle: log.keep("chunk_shuffle", shuffled)?,
        left_out: log.0,
        notices,
        matching: matched.map(|matched| matched.matching),
    };
    study.values = paper::values(&study);
    Ok(study)
}

/// The two long analyses, which need the same pairs and share one fit of the model.
fn compare_and_predict(
    design: &Design,
    intervals: Vec<Interval>,
    options: &StudyOptions,
    notices: &mut Vec<String>,
    context: &Context,
) -> Result<(Matched, Prediction)> {
    let matching = MatchOptions { model: options.model.clone(), ..options.matching() };
    let matched = accuracy::analyse(design, intervals, &matching, context)?;
    let (model, costs) = (matched.matching.model.clone(), options.patterns.costs);
    let predicting = PredictOptions { model, costs, ..Default::default() };
    let prediction = predict::predict(design.corpus, &predicting, context)?;
    for notice in matched.matching.notices.iter().chain(&prediction.notices) {
        notices.extend((!notices.contains(notice)).then(|| notice.clone()));
    }
    Ok((matched, prediction))
}

const ONE_SITTING: &str = "the two sessions are halves of one sitting, so they are more alike than \
                           the paper's separate sessions would be.";

/// Returns the retest sessions as the analysed corpus will spell them.
fn check(corpus: &Corpus, options: &StudyOptions) -> Result<Vec<String>> {
    options.patterns.spaces(corpus.alphabet(), &mut Vec::new())?;
    if options.chunks.contains(&0) {
        return Err(Error::Request("a chunk of 0 symbols is empty. Give sizes from 1 up.".into()));
    }
    if options.halves && !options.retests.is_empty() {
        let (halves, retest) = (option("halves"), option("retest"));
        return Err(Error::Request(format!(
            "halves of one sitting have no retest interval. Drop {halves} or {retest}."
        )));
    }
    design::find_retests(corpus, &options.retests)
}

/// Screens whole sequences, then excludes and halves as asked.
fn prepare<'a>(
    whole: &'a Corpus,
    options: &StudyOptions,
    notices: &mut Vec<String>,
    context: &Context,
) -> Result<(Cow<'a, Corpus>, Screened)> {
    let screening = inspect::screen(whole, &options.screening, context)?;
    notices.extend(screening.notices.clone());
    let mut corpus = Cow::Borrowed(whole);
    if options.exclude_flagged {
        corpus = Cow::Owned(screening.apply(whole)?);
        notices.push(screening.summary());
    }
    if options.halves {
        corpus = Cow::Owned(corpus.halves()?);
        notices.push(ONE_SITTING.into());
    }
    Ok((corpus, Screened::new(screening, whole, options.exclude_flagged)))
}

#[derive(Default)]
struct LeftOut(BTreeMap<&'static str, String>);

impl LeftOut {
    /// An analysis that the data cannot support is noted, and the others go on.
    fn keep<T>(&mut self, analysis: &'static str, outcome: Result<T>) -> Result<Option<T>> {
        match outcome {
            Err(Error::Request(reason)) => {
                self.0.insert(analysis, reason);
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }
}
