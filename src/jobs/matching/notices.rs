//! What the user should know before trusting the figures.

use std::collections::HashMap;

use super::{MatchOptions, Matching};
use crate::base::words;
use crate::{Corpus, Method};

pub(super) fn on_data(corpus: &Corpus, options: &MatchOptions) -> Vec<String> {
    let mut notices = Vec::from_iter(copies(corpus));
    if options.model.is_some() && !options.uses(Method::Lr) {
        notices.push("the model is not used, since lr is not among the methods.".into());
    }
    if options.halves {
        notices.push(
            "both halves of a sequence come from one sitting, so they are more alike than two \
             separate sessions would be."
                .into(),
        );
    }
    let lengths = || corpus.sequences().iter().map(|sequence| sequence.symbols.len());
    let (shortest, longest) = (lengths().min().unwrap_or(0), lengths().max().unwrap_or(0));
    if longest > 2 * shortest && options.scores_patterns() {
        notices.push(format!(
            "the sequences have from {} to {} symbols. dls and exact put short sequences far from \
             all others; lr allows for length.",
            words::grouped(shortest),
            words::grouped(longest)
        ));
    }
    notices
}

fn copies(corpus: &Corpus) -> Option<String> {
    let mut originals = HashMap::new();
    let mut copies = corpus.sequences().iter().filter_map(|sequence| {
        let original = *originals.entry(&sequence.symbols).or_insert(sequence);
        (!std::ptr::eq(original, sequence)).then_some((original, sequence))
    });
    let (original, copy) = copies.next()?;
    let others = match copies.count() {
        0 => String::new(),
        more => format!(", and there are {} in all", words::count(more + 1, "such copy")),
    };
    Some(format!(
        "{} is an exact copy of {}{others}. Copies match whoever made them; \
         `cogprint inspect` lists all copies.",
        copy.name(),
        original.name()
    ))
}

pub(super) fn on_result(matching: &Matching, is_labelled: bool) -> Option<String> {
    let corpus = &matching.corpus;
    let notice = if !is_labelled {
        "the data names no authors, so there is no accuracy to measure. Name their column with \
         --author-column, or use --halves to compare the halves of each sequence."
    } else if corpus.authors == corpus.sequences {
        "no author has two sequences, so there is no accuracy to measure. Use --halves to compare \
         the halves of each sequence."
    } else if corpus.authors == 1 {
        "all sequences are by one author, so there is nobody to tell apart. If that is wrong, name \
         the authors' column with --author-column."
    } else if corpus.genuine_pairs == 0 {
        "no author has both sessions of --between, so there is no accuracy to measure."
    } else if corpus.impostor_pairs == 0 {
        "--between or --impostors-within leaves no pair by two authors, so there is no accuracy to \
         measure."
    } else if matching.results.iter().all(|result| result.auc_se.is_none()) {
        "there is no standard error: it takes three authors, two of them with two sequences."
    } else {
        return None;
    };
    Some(notice.into())
}
