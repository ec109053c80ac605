//! A match on this machine.
//!
//! One method follows another. The distances of one are held, while the ratios of `lr` are computed
//! again for each pass over them.

use rayon::prelude::*;

use super::counts::{Counts, GenuinePair, GenuinePairs, Places};
use super::{Algorithm, Comparison, Distributions, Jackknife, MatchOptions, Matching, Setup};
use super::{full_jackknife, memory, notices};
use crate::base::context::Stage;
use crate::engine::likelihood::{Balance, Normalised, PairScores, Summary};
use crate::engine::method::Matcher;
use crate::stats::pair_matrix::PairMatrix;
use crate::stats::pair_rows::PairRows;
use crate::{Context, Corpus, Result};

/// Is shown each comparison before it is dropped.
pub(crate) type Observer<'a> = Option<&'a mut (dyn FnMut(&Comparison) + Send)>;

/// [`match_corpus`](super::match_corpus), with an observer.
pub(crate) fn match_observed(
    corpus: &Corpus,
    options: &MatchOptions,
    context: &Context,
    mut observe: Observer,
) -> Result<Matching> {
    let corpus = options.prepare(corpus)?;
    let mut setup = Setup::new(&corpus, options, context.backend())?;
    let holds_pairs = options.keep_pairs || observe.is_some();
    let spare_bytes = memory::ensure(&corpus, &setup, options, holds_pairs, context)?;
    let model = setup.choose_model(&corpus, options, context)?;
    let sequences = corpus.symbols();
    notices::on_long_run(&setup, &sequences, context.backend())
        .inspect(|notice| context.tell(notice));
    let work = setup.measures().map(|measure| measure.work(PairMatrix::count(sequences.len())));
    let (work, mut stage, mut summaries) = (work.fold(0, u64::saturating_add), None, Vec::new());
    let order = Vec::from_iter(0..sequences.len());
    let places = Places { pairing: &setup.pairing, order: &order, offsets: None };
    let mut matching = setup.empty_result(context);
    for &(matcher, algorithm) in &setup.matchers {
        let run = Run { matcher, places, options, context, matching: &mut matching };
        let distances = match algorithm {
            Algorithm::Distance(measure) => {
                let stage = stage.get_or_insert_with(|| context.stage("Comparing sequences", work));
                let distances = measure.all_pairs(&sequences, stage, context)?;
                context.install(|| run.count_matrix(&distances))?;
                Some(distances)
            }
            Algorithm::Likelihood => {
                // It shows stages of its own.
                stage = None;
                if let Some(model) = model.as_ref().filter(|_| summaries.is_empty()) {
                    summaries = model.summarise(&corpus, context)?;
                }
                context.install(|| run.count_ratios(&summaries, holds_pairs, spare_bytes))?
            }
        };
        if let Some(comparison) = distances.map(|distances| Comparison::new(matcher, distances)) {
            observe.iter_mut().for_each(|observe| observe(&comparison));
            matching.comparisons.extend(options.keep_pairs.then_some(comparison));
        }
    }
    drop(stage);
    if options.jackknife == Jackknife::Full {
        full_jackknife::recompute(&corpus, &setup, &mut matching.results, context)?;
    }
    Ok(setup.finish(Matching { model, ..matching }))
}

/// Adds one result to a match.
struct Run<'a> {
    matcher: Matcher,
    places: Places<'a>,
    options: &'a MatchOptions,
    context: &'a Context,
    matching: &'a mut Matching,
}

impl Run<'_> {
    fn is_headline(&self) -> bool {
        self.matching.results.len() == self.matching.headline
    }

    fn draws_distributions(&self) -> bool {
        self.is_headline() && self.options.shows_figures
    }

    fn count_matrix(self, distances: &PairMatrix) -> Result<()> {
        let (places, pairs) = (self.places, self.places.pairing.genuine_pairs().into_iter());
        let genuine = pairs.filter_map(|(a, b)| places.genuine((a, b), distances.get(a, b)));
        self.count(distances, places, genuine.collect(), None)
    }

    /// Returns the distances if it `holds_pairs`.
    fn count_ratios(
        self,
        summaries: &[Summary],
        holds_pairs: bool,
        spare_bytes: u64,
    ) -> Result<Option<PairMatrix>> {
        /// Slow scores are held if they fit in this, and in the memory to spare.
        const MAX_HELD_BYTES: u64 = 256 << 20;
        let (context, timing) = (self.context, self.matcher.method.definition().uses_timing);
        let computed = PairScores::among(summaries, timing, context.backend());
        let fits = PairMatrix::bytes(summaries.len()) <= spare_bytes.min(MAX_HELD_BYTES);
        let holds_scores = computed.is_slow() && fits;
        let drawing = if self.draws_distributions() { Distributions::PASSES } else { 0 };
        let holding = usize::from(holds_scores) + usize::from(holds_pairs);
        let passes = Balance::PASSES + 1 + drawing + holding;
        let stage = context.stage("Comparing", passes as u64 * PairMatrix::count(summaries.len()));
        let computed: &dyn PairRows = &computed;
        let held = holds_scores.then(|| computed.to_matrix(&stage)).transpose()?;
        let scores = held.as_ref().map_or(computed, |held| held);

        let balance = Balance::of(scores, &stage, context)?;
        let places = Places { offsets: Some(balance.offsets()), ..self.places };
        let of_author = |own: Vec<usize>| {
            let summaries = Vec::from_iter(own.iter().map(|&at| summaries[at].clone()));
            places.genuine_ratios(&own, &summaries, timing, context.backend())
        };
        let authors = places.pairing.members().into_par_iter().filter(|own| own.len() > 1);
        let distances: &dyn PairRows = &Normalised { scores, offsets: balance.offsets() };
        self.count(distances, places, authors.flat_map_iter(of_author).collect(), Some(&stage))?;
        holds_pairs.then(|| distances.to_matrix(&stage)).transpose()
    }

    fn count(
        self,
        distances: &dyn PairRows,
        places: Places,
        genuine: Vec<GenuinePair>,
        stage: Option<&Stage>,
    ) -> Result<()> {
        if self.draws_distributions() {
            self.matching.distributions =
                Distributions::of(self.matcher, distances, places.pairing, stage)?;
        }
        let genuine = GenuinePairs::new(genuine, places.pairing, !self.options.rates_only);
        let neighbours = self.is_headline().then_some(self.options.neighbours);
        Counts::of(distances, places, &genuine, neighbours, stage)?.report(
            self.matcher,
            &genuine,
            self.matching,
            self.context,
        );
        Ok(())
    }
}
