//! How well the authors of a corpus can be told apart.
//!
//! ```
//! use cogprint::matching::{MatchOptions, match_corpus};
//! use cogprint::{Context, Method, simulate};
//!
//! let context = Context::default();
//! let corpus = simulate::simulate(&simulate::SimulateOptions::default(), &context)?;
//! let mut options = MatchOptions::default();
//! options.methods = vec![Method::Dls];
//! options.patterns.lengths = Some("1-3".parse()?);
//! let matching = match_corpus(&corpus, &options, &context)?;
//! assert!(matching.results[2].auc > Some(0.6));
//! # Ok::<(), cogprint::Error>(())
//! ```

mod comparison;
pub(super) mod distances;
mod distributions;
pub(super) mod document;
mod full_jackknife;
pub(super) mod job;
mod nearest;
mod notices;
mod options;
mod result;
mod setup;

pub use comparison::Comparison;
pub(crate) use distributions::Distributions;
pub(crate) use nearest::Nearest;
pub use nearest::{ClosePair, Neighbour};
pub use options::{Jackknife, MatchOptions};
pub use result::{Accuracy, CorpusSummary, Label, Matching, Settings};
pub(crate) use setup::{Algorithm, Setup};

use crate::base::words;
use crate::engine::likelihood;
use crate::stats::pair_matrix::PairMatrix;
use crate::stats::roc;
use crate::{Context, Corpus, Result};

/// Compares every pair of sequences, and measures how well that tells the authors apart.
pub fn match_corpus(
    corpus: &Corpus,
    options: &MatchOptions,
    context: &Context,
) -> Result<Matching> {
    match_observed(corpus, options, context, |_| {})
}

/// Also shows `observe` each comparison before it is dropped.
pub(crate) fn match_observed(
    corpus: &Corpus,
    options: &MatchOptions,
    context: &Context,
    mut observe: impl FnMut(&Comparison),
) -> Result<Matching> {
    let corpus = options.prepare(corpus)?;
    let mut setup = Setup::new(&corpus, options)?;
    ensure_memory(&corpus, &setup, options.keep_pairs, context)?;
    let mut matching = setup.empty_result(context);
    let (pairing, headline) = (setup.pairing.clone(), setup.headline());
    compare_each(&corpus, &mut setup, options, context, |comparison| {
        observe(&comparison);
        let evaluation = context.install(|| roc::evaluate(&comparison.distances, &pairing));
        if matching.results.len() == headline {
            Nearest::report_all(&comparison, &pairing, options.neighbours, &mut matching);
            matching.distributions = Distributions::of(&comparison, &pairing);
        }
        matching.results.push(Accuracy::new(comparison.matcher(), evaluation));
        matching.comparisons.extend(options.keep_pairs.then_some(comparison));
    })?;
    if options.jackknife == Jackknife::Full {
        full_jackknife::refold(&corpus, &setup, &mut matching.results, context)?;
    }
    Ok(setup.finish(matching))
}

/// Hands over one matrix after another, so that only one need be held.
fn compare_each(
    corpus: &Corpus,
    setup: &mut Setup,
    options: &MatchOptions,
    context: &Context,
    mut take: impl FnMut(Comparison),
) -> Result<()> {
    let sequences = corpus.symbols();
    let pairs = PairMatrix::count(sequences.len());
    let work = |&(_, algorithm): &(_, Algorithm)| match algorithm {
        Algorithm::Distance(measure) => measure.work(pairs),
        Algorithm::Likelihood => 0,
    };
    let work = setup.matchers.iter().map(work).fold(0, u64::saturating_add);
    let mut stage = None;
    for &(matcher, algorithm) in &setup.matchers {
        take(match algorithm {
            Algorithm::Distance(measure) => {
                let stage = stage.get_or_insert_with(|| context.stage("Comparing sequences", work));
                Comparison::by_distance(matcher, measure.all_pairs(&sequences, stage, context)?)
            }
            Algorithm::Likelihood => {
                // It shows stages of its own.
                stage = None;
                let lr = likelihood::compare(corpus, options.model.as_ref(), context)?;
                setup.notices.extend(lr.notices);
                Comparison::by_likelihood(matcher, lr.scores, lr.offsets)
            }
        });
    }
    Ok(())
}

fn ensure_memory(corpus: &Corpus, setup: &Setup, keeps_all: bool, context: &Context) -> Result<()> {
    let sequences = corpus.symbols();
    let held = if keeps_all { setup.matchers.len() as u64 } else { 1 };
    let matrices = PairMatrix::bytes(sequences.len()).saturating_mul(held);
    let working = |&(_, algorithm): &(_, Algorithm)| match algorithm {
        Algorithm::Distance(measure) => measure.working_bytes(&sequences),
        Algorithm::Likelihood => 0,
    };
    let working = setup.matchers.iter().map(working).max();
    let needed = matrices.saturating_add(working.unwrap_or(0) + setup.pairing.evaluation_bytes());
    let what = format!("comparing all pairs of {}", words::count(sequences.len(), "sequence"));
    context.ensure_memory(needed, &what)
}
