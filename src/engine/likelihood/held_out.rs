//! Scores pairs of authors under models that were fitted without them.

use rand::seq::SliceRandom;

use super::compare::all_pairs;
use super::responses::Responses;
use super::{Basis, Model, Summary, TrainOptions, fit};
use crate::stats::pair_matrix::PairMatrix;
use crate::{Context, Corpus, Result};

const MAX_FOLDS: usize = 4;
/// Limits on what is scored, which keep the pairs to about a million.
const MAX_AUTHORS: usize = 1000;
const MAX_SEQUENCES: usize = 3000;

/// The scores of one fold by one sum of evidence.
#[derive(Default)]
pub(super) struct Pairs {
    pub genuine: Vec<f64>,
    pub impostor: Vec<f64>,
}

pub(super) struct HeldOut {
    pub basis: Basis,
    /// By the choices alone. Empty, if there are too few authors.
    pub folds: Vec<Pairs>,
    /// With timing, of the pairs that have it on both sides. Only folds that learned it are here.
    pub timed_folds: Vec<Pairs>,
    /// The lengths of what was scored.
    pub lengths: Vec<f64>,
}

/// A sequence or half to be scored.
struct Sample<'a> {
    author: usize,
    stratum: &'a str,
    responses: Responses<'a>,
}

/// About the memory of the scored pairs: calibrating and testing hold up to ten f64 for each.
pub(super) fn bytes(corpus: &Corpus) -> u64 {
    let scored = corpus.sequences().len().max(2 * corpus.authors().len()).min(MAX_SEQUENCES);
    10 * PairMatrix::bytes(scored) / MAX_FOLDS as u64
}

pub(super) fn score(corpus: &Corpus, options: &TrainOptions, context: &Context) -> Result<HeldOut> {
    let corpus = &*corpus.ordered_for_halves();
    let (sequences, within) = (Responses::all(corpus), options.impostors_within.as_deref());
    let strata =
        within.map_or(Ok(vec![""; sequences.len()]), |name| corpus.attribute_values(name))?;
    let authors = shuffled_authors(corpus, context);
    let repeated = authors.iter().filter(|own| own.len() > 1).count();
    let basis = if repeated >= authors.len().min(8) { Basis::Sessions } else { Basis::Halves };
    let folds = Some((authors.len() / 2).min(MAX_FOLDS)).filter(|&folds| folds > 1).unwrap_or(0);
    let each = MAX_SEQUENCES / authors.len().min(MAX_AUTHORS);
    let stage = context.stage("Calibrating", folds as u64);
    let mut held =
        HeldOut { basis, folds: Vec::new(), timed_folds: Vec::new(), lengths: Vec::new() };
    for fold in 0..folds {
        let (mut others, mut samples) = (Vec::new(), Vec::new());
        for (author, own) in authors.iter().enumerate() {
            let sample = |at: usize, responses| Sample { author, stratum: strata[at], responses };
            if author % folds != fold {
                others.extend(own.iter().map(|&at| sequences[at]));
            } else if author < MAX_AUTHORS && basis == Basis::Sessions {
                samples.extend(own.iter().take(each).map(|&at| sample(at, sequences[at])));
            } else if author < MAX_AUTHORS && sequences[own[0]].symbols.len() > 1 {
                samples.extend(sequences[own[0]].halves().map(|half| sample(own[0], half)));
            }
        }
        let mut model = Model::fit_to(corpus.alphabet(), &others, fit::ROUNDS, context)?;
        if options.timing {
            model.fit_timing(&others, context)?;
        }
        let responses: Vec<_> = samples.iter().map(|sample| sample.responses).collect();
        let summaries = model.summarise_each(&responses, context)?;
        let scores = all_pairs(&summaries, Summary::choices_score, context)?;
        held.folds.push(pairs(&samples, scores.pairs()));
        if model.uses_timing() {
            let scores = all_pairs(&summaries, Summary::score, context)?;
            let timed =
                scores.pairs().filter(|&(a, b, _)| summaries[a].shares_timing(&summaries[b]));
            held.timed_folds.push(pairs(&samples, timed));
        }
        held.lengths.extend(responses.iter().map(|one| one.symbols.len() as f64));
        stage.advance(1)?;
    }
    Ok(held)
}

/// Each author's sequences. Those with several come first, so that every fold gets its share.
fn shuffled_authors(corpus: &Corpus, context: &Context) -> Vec<Vec<usize>> {
    let mut authors = corpus.by_author();
    authors.sort_by_key(|own| &corpus.sequences()[own[0]].author);
    authors.shuffle(&mut context.rng("folds", 0));
    authors.sort_by_key(|own| own.len() == 1);
    authors
}

fn pairs(samples: &[Sample], scores: impl Iterator<Item = (usize, usize, f64)>) -> Pairs {
    let mut pairs = Pairs::default();
    for (a, b, score) in scores {
        if samples[a].author == samples[b].author {
            pairs.genuine.push(score);
        } else if samples[a].stratum == samples[b].stratum {
            pairs.impostor.push(score);
        }
    }
    pairs
}
