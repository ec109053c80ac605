//! Which sequence is guessed from which.

use std::collections::HashMap;

use rand::seq::SliceRandom;

use crate::base::notice::option;
use crate::base::words;
use crate::{Context, Corpus, Error, Result};

const MAX_OTHERS: usize = 10;
/// Only so many symbols of a sequence are guessed.
const MAX_GUESSES: usize = 20_000;

/// A sequence to guess. It and its references are indices into the corpus.
pub(super) struct Trial {
    pub target: usize,
    /// The index of its author among those who are guessed.
    pub author: usize,
    /// The author's session before it; for their first, their last.
    pub own: usize,
    /// Sequences of other authors, where possible from the same session as `own`.
    pub others: Vec<usize>,
}

pub(super) struct Trials {
    pub list: Vec<Trial>,
    pub authors: usize,
}

impl Trial {
    /// The part of a sequence that is guessed.
    pub(super) fn guessed(symbols: &[u8]) -> &[u8] {
        &symbols[..symbols.len().min(MAX_GUESSES)]
    }
}

impl Trials {
    pub(super) fn of(corpus: &Corpus, context: &Context) -> Result<Self> {
        let (sequences, author_of) = (corpus.sequences(), corpus.author_indices());
        let mut all: Vec<usize> = (0..sequences.len()).collect();
        all.shuffle(&mut context.rng("predict", 0));
        let mut sessions: HashMap<&str, Vec<usize>> = HashMap::new();
        all.iter().for_each(|&at| sessions.entry(&sequences[at].session).or_default().push(at));
        // Starting at a different place each time spreads the other authors evenly.
        let others_in = |pool: &[usize], target: usize| -> Vec<usize> {
            let (before, after) = pool.split_at(target * MAX_OTHERS % pool.len());
            let others =
                after.iter().chain(before).filter(|&&at| author_of[at] != author_of[target]);
            others.copied().take(MAX_OTHERS).collect()
        };
        let mut authors = corpus.by_author();
        authors.retain(|own| own.len() > 1);
        let mut list = Vec::new();
        for (author, own) in authors.iter().enumerate() {
            for (&target, &own) in own.iter().zip(own.iter().cycle().skip(own.len() - 1)) {
                let matched = others_in(&sessions[sequences[own].session.as_str()], target);
                let others = if matched.is_empty() { others_in(&all, target) } else { matched };
                list.push(Trial { target, author, own, others });
            }
        }
        if list.is_empty() {
            return Err(Error::Request(format!(
                "no author has two sequences, so there is no other session to learn from. \
                 Add {} to guess each half of a sequence from the other.",
                option("halves")
            )));
        }
        Ok(Self { list, authors: authors.len() })
    }

    pub(super) fn notices(&self, corpus: &Corpus) -> Vec<String> {
        let mut notices = Vec::new();
        let single = corpus.sequences().len() - self.list.len();
        if single > 0 {
            let who = words::count(single, "author");
            notices.push(format!("{who} with only one sequence could not be guessed."));
        }
        if corpus.authors().len() == 1 {
            notices.push("there is only one author, so there are no others to compare.".into());
        }
        if corpus.sequences().iter().any(|sequence| sequence.symbols.len() > MAX_GUESSES) {
            let most = words::grouped(MAX_GUESSES);
            notices.push(format!("only the first {most} symbols of a sequence were guessed."));
        }
        notices
    }
}
