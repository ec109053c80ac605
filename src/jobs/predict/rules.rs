//! The two kinds of rule for guessing.

use rayon::prelude::*;

use super::tally::{AuthorTally, Tally};
use super::trials::{Trial, Trials};
use crate::engine::likelihood::Model;
use crate::engine::patterns::{Costs, PatternOptions, Repeats, Scorer};
use crate::{Context, Corpus, Method, Result};

/// Guesses the candidate with the highest probability under the weights learned from a reference.
pub(super) fn by_model(
    corpus: &Corpus,
    model: &Model,
    trials: &Trials,
    context: &Context,
) -> Result<Vec<AuthorTally>> {
    let (summaries, recoded) = (model.summarise(corpus, context)?, model.recode(corpus)?);
    let stage = context.stage("Guessing by the model", trials.list.len() as u64);
    let guess = |trial: &Trial| {
        let references = std::iter::once(&trial.own).chain(&trial.others);
        let known: Vec<_> =
            [None].into_iter().chain(references.map(|&at| Some(&summaries[at]))).collect();
        let mut tallies = [Tally::default(); 3];
        let target = Trial::guessed(&recoded.sequences()[trial.target].symbols);
        model.forecast(&known, target, |which, probabilities, right| {
            tallies[which.min(2)].add_forecast(probabilities, right);
        });
        stage.advance(1).map(|()| tallies)
    };
    let each: Result<Vec<_>> = context.install(|| trials.list.par_iter().map(guess).collect());
    let mut authors = vec![AuthorTally::default(); trials.authors];
    for (trial, [population, own, others]) in trials.list.iter().zip(each?) {
        authors[trial.author].population.add(population);
        authors[trial.author].own.add(own);
        authors[trial.author].others.add(others);
    }
    Ok(authors)
}

/// Guesses the candidate whose pattern scores highest in a reference, for each length of history.
pub(super) fn by_patterns(
    corpus: &Corpus,
    method: Method,
    costs: Costs,
    trials: &Trials,
    notices: &mut Vec<String>,
    context: &Context,
) -> Result<Vec<Vec<AuthorTally>>> {
    let (sequences, size) = (corpus.symbols(), corpus.alphabet().size());
    // Repeating the last symbol must be a candidate like any other.
    let options = PatternOptions { repeats: Repeats::Include, costs, lengths: None };
    let scorer = Scorer::new(corpus.alphabet(), method, &options)?;
    // Each use of a reference has a tally for each length of history; each thread has its scores.
    let uses: usize = trials.list.iter().map(|trial| trial.others.len() + 1).sum();
    let bytes = uses * 10 * size_of::<Tally>() + context.threads() * 16 * scorer.count();
    context.ensure_memory(corpus.bytes() + bytes as u64, "guessing by patterns")?;
    let mut users = vec![Vec::new(); sequences.len()];
    for trial in &trials.list {
        trial.others.iter().chain([&trial.own]).for_each(|&at| users[at].push(trial));
    }
    let stage = context.stage("Guessing by patterns", sequences.len() as u64);
    let guess = |(reference, users): (&&[u8], &Vec<&Trial>)| {
        let scores =
            if users.is_empty() { Vec::new() } else { scorer.scores(reference, context)? };
        let targets = users.iter().map(|trial| Trial::guessed(sequences[trial.target]));
        let tallies: Vec<_> = targets.map(|target| by_history(&scores, size, target)).collect();
        stage.advance(1).map(|()| tallies)
    };
    let each: Result<Vec<_>> =
        context.install(|| sequences.par_iter().zip(&users).map(guess).collect());
    let mut histories = Vec::new();
    for (reference, (users, each)) in users.iter().zip(each?).enumerate() {
        for (trial, tallies) in users.iter().zip(each) {
            histories.resize_with(tallies.len(), || vec![AuthorTally::default(); trials.authors]);
            for (authors, tally) in histories.iter_mut().zip(tallies) {
                let AuthorTally { own, others, .. } = &mut authors[trial.author];
                if trial.own == reference { own } else { others }.add(tally);
            }
        }
    }
    if !scorer.notices().is_empty() {
        notices.push(format!(
            "{method} looks back at most {} symbols, since {size} symbols make too many longer \
             patterns.",
            histories.len() - 1
        ));
    }
    Ok(histories)
}

/// `scores` are those of all patterns of length 1, then 2, …, each in the alphabet's order.
fn by_history(mut scores: &[f64], size: usize, target: &[u8]) -> Vec<Tally> {
    let mut tallies = Vec::new();
    while let Some(table) = scores.split_off(..size.pow(tallies.len() as u32 + 1)) {
        let (history, mut tally) = (tallies.len(), Tally::default());
        for pattern in target.windows(history + 1) {
            let start =
                pattern[..history].iter().fold(0, |at, &one| size * (at + usize::from(one)));
            tally.add_ranking(&table[start..][..size], usize::from(pattern[history]));
        }
        tallies.push(tally);
    }
    tallies
}
