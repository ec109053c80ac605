//! What the user should know before trusting the figures.

use std::collections::HashMap;

use super::{MatchOptions, Matching, Precision, Setup};
use crate::base::notice::{job, option};
use crate::base::words;
use crate::stats::pair_matrix::PairMatrix;
use crate::{Backend, Corpus, Method};

pub(super) fn on_data(corpus: &Corpus, options: &MatchOptions) -> Vec<String> {
    let mut notices = Vec::from_iter(copies(corpus));
    if options.model.is_some() && !options.chosen().any(Method::uses_model) {
        notices.push("the model is not used, since lr is not among the methods.".into());
    }
    if options.scores_patterns() {
        notices.extend(corpus.alphabet().bins_notice("dls and exact use"));
    }
    if options.halves {
        notices.push(
            "both halves of a sequence come from one sitting, so they are more alike than two \
             separate sessions would be."
                .into(),
        );
    }
    let (shortest, longest) = corpus.length_range();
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

pub(super) fn on_precision(asked: Precision, fast_lengths: &[usize]) -> Option<String> {
    let fast = option("precision").with("fast");
    (asked == Precision::Fast).then(|| match fast_lengths {
        [] => format!(
            "{fast} changed nothing here. It needs dls with very many patterns, as nine symbols \
             have at length 6, and 30 or more sequences that are not very short."
        ),
        _ => format!(
            "dls at length {} used {fast}, so those distances may be off by 2 parts in 10,000.",
            words::list(fast_lengths, 8)
        ),
    })
}

/// Said before the work, so that the user can start again.
pub(super) fn on_long_run(setup: &Setup, sequences: &[&[u8]], backend: Backend) -> Option<String> {
    /// About half a minute on one core.
    const TERMS: u64 = 300_000_000_000;
    let pairs = PairMatrix::count(sequences.len());
    let mut long = setup.measures().filter(|own| !own.is_rounded() && own.work(pairs) > TERMS);
    long.any(|own| own.with_precision(Precision::Fast, sequences, backend).is_rounded()).then(
        || {
            format!(
                "dls will take a while. {} is two to three times as fast, and keeps its distances \
             within 2 parts in 10,000.",
                option("precision").with("fast")
            )
        },
    )
}

fn copies(corpus: &Corpus) -> Option<String> {
    if corpus.alphabet().holds_answers() {
        return None;
    }
    let mut originals = HashMap::new();
    let mut copies = corpus.sequences().iter().filter_map(|sequence| {
        let original = *originals.entry((&sequence.symbols, &sequence.answers)).or_insert(sequence);
        (!std::ptr::eq(original, sequence)).then_some((original, sequence))
    });
    let (original, copy) = copies.next()?;
    let others = match copies.count() {
        0 => String::new(),
        more => format!(", and there are {} in all", words::count(more + 1, "such copy")),
    };
    Some(format!(
        "{} is an exact copy of {}{others}. Copies match whoever made them; \
         {} lists all copies.",
        copy.name(),
        original.name(),
        job("inspect")
    ))
}

pub(super) fn on_result(matching: &Matching, is_labelled: bool) -> Option<String> {
    let corpus = &matching.corpus;
    let (column, halves) = (option("author-column"), option("halves"));
    let (between, within) = (option("between"), option("impostors-within"));
    let (reason, remedy) = if !is_labelled {
        let remedy =
            format!(" Name their column with {column}, or use {halves} to compare halves.");
        ("the data names no authors".into(), remedy)
    } else if corpus.authors == corpus.sequences {
        let remedy = format!(" Use {halves} to compare the halves of each sequence.");
        ("no author has two sequences".into(), remedy)
    } else if corpus.authors == 1 {
        let remedy = format!(" If that is wrong, name the authors' column with {column}.");
        ("all sequences are by one author".into(), remedy)
    } else if corpus.genuine_pairs == 0 {
        (format!("no author has both sessions of {between}"), String::new())
    } else if corpus.impostor_pairs == 0 {
        (format!("{between} or {within} leaves no pair by two authors"), String::new())
    } else {
        let no_error =
            "there is no standard error: it takes three authors, two of them with two sequences.";
        return matching.results.iter().all(|one| one.auc_se.is_none()).then(|| no_error.into());
    };
    Some(format!("{reason}, so there is no accuracy to measure.{remedy}"))
}
