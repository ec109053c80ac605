//! The sentences around the figures of a match.

use crate::Method;
use crate::base::words;
use crate::engine::patterns::{Costs, Repeats};
use crate::jobs::matching::{Accuracy, Jackknife, Matching};

/// Below this p, a pair is called unusually alike.
const UNUSUAL: f64 = 0.05;

pub(super) fn finding(matching: &Matching) -> String {
    let lead = if matching.corpus.simulated { "In this simulated corpus, two" } else { "Two" };
    let headline = &matching.results[matching.headline];
    let (Some(auc), Some(rank1)) = (headline.auc, headline.rank1) else {
        return format!(
            "Accuracy cannot be measured, since that takes both pairs by one author and pairs by \
             two. {}",
            unusual_pairs(matching)
        );
    };
    format!(
        "{lead} sequences by one author are more alike than two by different authors in {} of \
         comparisons ({}; chance is 50%). For {:.0}% of sequences, the most similar other one is by \
         the same author.",
        words::percent(auc),
        headline.matcher(),
        100.0 * rank1
    )
}

pub(super) fn corpus(matching: &Matching) -> String {
    let corpus = &matching.corpus;
    format!(
        "{}{} by {} make {} (one author) and {} (two authors).",
        words::count(
            corpus.sequences,
            if corpus.simulated { "simulated sequence" } else { "sequence" }
        ),
        if matching.settings.halves { " (halves)" } else { "" },
        words::count(corpus.authors, "author"),
        words::count(corpus.genuine_pairs, "genuine pair"),
        words::count(corpus.impostor_pairs, "impostor pair"),
    )
}

pub(super) fn legend(matching: &Matching) -> String {
    let mut legend = String::from(
        "AUC: 1 is perfect and 0.5 is chance; SE is its jackknife error over authors. EER: the error \
         rate where misses equal false matches. Rank-1 and rank-5: how often the nearest one, or one \
         of the nearest five, is by the same author.",
    );
    if matching.results.iter().any(|result| result.lr_gain.is_some()) {
        legend.push_str(" lr gains: the AUC of lr less that row's.");
    }
    if uses(matching, Method::Lr) {
        legend.push_str(" The jackknife of lr leaves its fitted population fixed.");
    }
    legend
}

fn unusual_pairs(matching: &Matching) -> String {
    let chances: Vec<f64> = matching.closest_pairs.iter().filter_map(|pair| pair.p).collect();
    match chances.iter().filter(|&&p| p < UNUSUAL).count() {
        _ if chances.is_empty() => {
            "Too few pairs differ to say whether any is unusually alike.".into()
        }
        0 => "No pair under different authors is more alike than chance explains, though that does not rule out a double.".into(),
        unusual => format!(
            "{} under different authors {} unusually alike (p < {UNUSUAL}): check whether someone \
             took part twice.",
            words::count(unusual, "pair"),
            if unusual == 1 { "is" } else { "are" }
        ),
    }
}

pub(super) fn closest_pairs(matching: &Matching) -> String {
    let matcher = matching.results[matching.headline].matcher();
    let mut text = format!(
        "{} Pairs are ranked by {} ({} is more alike). Some pair is always closest: p is the chance \
         that any of {} of different people would be this alike.",
        unusual_pairs(matching),
        matcher,
        matcher.method.definition().direction(),
        words::count(matching.corpus.impostor_pairs, "pair"),
    );
    if matching.corpus.genuine_pairs > 0 {
        text.push_str(" The last column is the share of genuine pairs that are less alike.");
    }
    text
}

fn uses(matching: &Matching, method: Method) -> bool {
    matching.results.iter().any(|result| result.method == method)
}

/// A paragraph for a paper's methods section.
pub(crate) fn methods(matching: &Matching) -> String {
    let settings = &matching.settings;
    let mut sentences = Vec::new();
    if settings.halves {
        sentences
            .push("Each sequence was cut into two halves, which come from one sitting.".into());
    }
    sentences.extend(distance_methods(matching));
    if uses(matching, Method::Lr) {
        let population = if settings.model_given {
            "a population model that was trained beforehand"
        } else {
            "a population model that did not see the author labels"
        };
        sentences.push(format!(
            "For lr, a model of the next symbol was fitted to each sequence. Each pair was scored by \
             the log likelihood ratio of one author against two under {population}, and normalised \
             over all pairs."
        ));
    }
    if let Some((one, other)) = &settings.between {
        sentences.push(format!("Only pairs across sessions {one} and {other} were counted."));
    }
    if let Some(column) = &settings.impostors_within {
        sentences.push(format!("Impostor pairs were counted only within the same {column}."));
    }
    let folds = match settings.jackknife {
        Jackknife::Fixed => "with the values of the pairs held fixed",
        Jackknife::Full => "standardising the pattern scores again each time",
    };
    sentences.push(format!(
        "The AUC is the chance that a genuine pair is more alike than an impostor pair, ties counting \
         half. Standard errors come from leaving out one author at a time, {folds}."
    ));
    sentences.join(" ")
}

fn distance_methods(matching: &Matching) -> Option<String> {
    let first = matching.results.first().filter(|first| first.length.is_some())?;
    let of_first = |result: &&Accuracy| result.method == first.method;
    let lengths = matching.results.iter().filter(of_first).filter_map(|result| result.length);
    let settings = &matching.settings;
    let costs = match settings.costs {
        costs if costs == Costs::default() => String::new(),
        costs => format!(
            ", with the costs {costs} for insertion, deletion, substitution and transposition"
        ),
    };
    let scores = [
        (
            Method::Dls,
            format!("by its Damerau–Levenshtein score (dls; Schulz et al., 2021{costs})"),
        ),
        (Method::Exact, "by its rate of exact occurrences (exact)".into()),
    ];
    let scores = scores.into_iter().filter(|&(method, _)| uses(matching, method)).map(|one| one.1);
    Some(format!(
        "Every pattern of length {}{} was scored in every sequence {}. Each score was standardised \
         over the corpus, and the distance of two sequences was the root of the summed squared tanh \
         of their differences.",
        words::list(lengths, 8),
        if settings.repeats == Repeats::Exclude { " without equal neighbours" } else { "" },
        words::list(scores, 2)
    ))
}
