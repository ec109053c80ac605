//! Scores pairs of authors under models that were fitted without them.

use rand::seq::SliceRandom;

use super::{Basis, Model, fit};
use crate::stats::pair_matrix::PairMatrix;
use crate::stats::roc::Pairing;
use crate::{Context, Corpus, Result};

const MAX_FOLDS: usize = 4;
/// Limits on what is scored, which keep the pairs to about a million.
const MAX_AUTHORS: usize = 1000;
const MAX_SEQUENCES: usize = 3000;

/// The scores of one fold.
#[derive(Default)]
pub(super) struct Pairs {
    pub genuine: Vec<f64>,
    pub impostor: Vec<f64>,
}

pub(super) struct HeldOut {
    pub basis: Basis,
    /// Empty, if there are too few authors.
    pub folds: Vec<Pairs>,
    /// The lengths of what was scored.
    pub lengths: Vec<f64>,
}

/// A sequence or half to be scored.
struct Sample<'a> {
    author: usize,
    stratum: &'a str,
    symbols: &'a [u8],
}

/// About the memory of the scored pairs: calibrating and testing hold up to eight f64 for each.
pub(super) fn bytes(corpus: &Corpus) -> u64 {
    let scored = corpus.sequences().len().max(2 * corpus.authors().len()).min(MAX_SEQUENCES);
    8 * PairMatrix::bytes(scored) / MAX_FOLDS as u64
}

pub(super) fn score(corpus: &Corpus, within: Option<&str>, context: &Context) -> Result<HeldOut> {
    let sequences = corpus.sequences();
    let strata =
        within.map_or(Ok(vec![""; sequences.len()]), |name| corpus.attribute_values(name))?;
    let authors = shuffled_authors(corpus, context);
    let repeated = authors.iter().filter(|own| own.len() > 1).count();
    let basis = if repeated >= authors.len().min(8) { Basis::Sessions } else { Basis::Halves };
    let folds = Some((authors.len() / 2).min(MAX_FOLDS)).filter(|&folds| folds > 1).unwrap_or(0);
    let each = MAX_SEQUENCES / authors.len().min(MAX_AUTHORS);
    let stage = context.stage("Calibrating", folds as u64);
    let mut held = HeldOut { basis, folds: Vec::new(), lengths: Vec::new() };
    for fold in 0..folds {
        let (mut others, mut samples) = (Vec::new(), Vec::new());
        for (author, own) in authors.iter().enumerate() {
            let sample = |at: usize, symbols| Sample { author, stratum: strata[at], symbols };
            if author % folds != fold {
                others.extend(own.iter().map(|&at| &sequences[at].symbols[..]));
            } else if author < MAX_AUTHORS && basis == Basis::Sessions {
                samples.extend(
                    own.iter().take(each).map(|&at| sample(at, &sequences[at].symbols[..])),
                );
            } else if author < MAX_AUTHORS && sequences[own[0]].symbols.len() > 1 {
                let whole = &sequences[own[0]].symbols;
                let (first, second) = whole.split_at(whole.len() / 2);
                samples.extend([sample(own[0], first), sample(own[0], second)]);
            }
        }
        let model = Model::fit_to(corpus.alphabet(), &others, fit::ROUNDS, context)?;
        held.folds.push(pairs(&model, &samples, context)?);
        held.lengths.extend(samples.iter().map(|sample| sample.symbols.len() as f64));
        stage.advance(1)?;
    }
    Ok(held)
}

/// Each author's sequences. Those with several come first, so that every fold gets its share.
fn shuffled_authors(corpus: &Corpus, context: &Context) -> Vec<Vec<usize>> {
    let mut authors = Pairing::new(corpus.author_indices()).members();
    authors.sort_by_key(|own| &corpus.sequences()[own[0]].author);
    authors.shuffle(&mut context.rng("folds", 0));
    authors.sort_by_key(|own| own.len() == 1);
    authors
}

fn pairs(model: &Model, samples: &[Sample], context: &Context) -> Result<Pairs> {
    let symbols: Vec<_> = samples.iter().map(|sample| sample.symbols).collect();
    let scores = super::compare::all_pairs(&model.summarise_each(&symbols, context)?, context)?;
    let mut pairs = Pairs::default();
    for (a, b, score) in scores.pairs() {
        if samples[a].author == samples[b].author {
            pairs.genuine.push(score);
        } else if samples[a].stratum == samples[b].stratum {
            pairs.impostor.push(score);
        }
    }
    Ok(pairs)
}
