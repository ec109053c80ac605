//! The sentences around the figures of a match.

use crate::Method;
use crate::base::notice::job;
use crate::base::words;
use crate::engine::likelihood::{self, timing};
use crate::engine::patterns::{Costs, Repeats};
use crate::jobs::matching::{Accuracy, Jackknife, Matching, Settings};
use crate::stats::roc::PermutationTest;

/// Below this p, a pair is called unusually alike.
const ALPHA: f64 = 0.05;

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
    let length = headline.length.map_or(String::new(), |length| format!(" at length {length}"));
    let plain = Accuracy::best(&matching.results, Method::Lr)
        .filter(|_| headline.method.definition().uses_timing);
    let plain = plain.and_then(|lr| lr.auc.zip(lr.rank1)).map(|(auc, rank1)| {
        format!(" Without the times they are {} and {:.0}%.", words::percent(auc), 100.0 * rank1)
    });
    format!(
        "{lead} sequences by one author are more alike than two by different authors in {} of \
         comparisons ({}chance is 50%). For {:.0}% of sequences, the most similar other one is by the \
         same author. These figures are from {}{length}.{}",
        words::percent(auc),
        interval_phrase(headline).map_or(String::new(), |interval| interval + "; "),
        100.0 * rank1,
        headline.method.explained(),
        plain.unwrap_or_default()
    )
}

pub(super) fn corpus(matching: &Matching) -> String {
    let corpus = &matching.corpus;
    format!(
        "{}{} by {} make {} (one author) and {} (two authors).{}",
        words::sequences(corpus.sequences, corpus.simulated),
        if matching.settings.halves { " (halves)" } else { "" },
        words::count(corpus.authors, "author"),
        words::count(corpus.genuine_pairs, "genuine pair"),
        words::count(corpus.impostor_pairs, "impostor pair"),
        restrictions(&matching.settings).map(|sentence| format!(" {sentence}")).collect::<String>(),
    )
}

/// Which pairs were left out.
pub(crate) fn restrictions(settings: &Settings) -> impl Iterator<Item = String> {
    let between = (settings.between.iter())
        .map(|(one, other)| format!("Only pairs across sessions {one} and {other} were counted."));
    let within = (settings.impostors_within.iter())
        .map(|column| format!("Impostor pairs were counted only within the same {column}."));
    between.chain(within)
}

pub(crate) fn legend(matching: &Matching, has_gains: bool) -> String {
    let mut legend = String::from(
        "AUC: 1 is perfect and 0.5 is chance; SE is its jackknife error over authors. EER: the error \
         rate where misses equal false matches. Rank-1 and rank-5: how often the nearest one, or one \
         of the nearest five, is by the same author. Cohen's d: the gap between the two kinds of pair, \
         in pooled standard deviations.",
    );
    if has_gains {
        legend.push_str(" Gain of lr: the AUC of lr minus that row's.");
    }
    for method in methods_used(matching) {
        legend += &format!(" {method}: {}.", method.definition().meaning);
        if method.definition().uses_timing {
            let no_times = "Here no times could be used, so it equals lr.";
            legend +=
                &format!(" {}", if matching.settings.timing { timing::CAUTION } else { no_times });
        } else if method.uses_model() {
            legend.push_str(" Its jackknife leaves the fitted population fixed.");
        }
    }
    legend
}

pub(crate) fn interval_phrase(result: &Accuracy) -> Option<String> {
    let [low, high] = result.auc_ci?.map(words::percent);
    Some(format!("95% CI {low} to {high}"))
}

pub(crate) fn interval_legend(results: &[Accuracy]) -> String {
    let mut legend = format!(
        "The 95% confidence intervals (CI) treat the authors as a sample. p tests whether the method \
         is better than chance, by shuffling the authors' labels; it cannot go below {}.",
        1.0 / (PermutationTest::PERMUTATIONS + 1) as f64
    );
    let below = results.iter().filter(|one| one.auc_ci.is_some_and(|[_, high]| high < 0.5));
    let names = words::list(below.clone().map(|one| format!("\"{}\"", one.matcher())), 8);
    if !names.is_empty() {
        legend += &format!(
            " The AUC is clearly below chance for {names}. Read that as no evidence: it does not \
             mean that people avoid their own habits. Luck puts about one useless result in 40 \
             there, and a large difference between sessions can do so too."
        );
    }
    if below.clone().any(|one| one.length > Some(3)) {
        legend += " The usual cause is that long patterns almost never occur twice. A distance then \
                   shows how much each sequence repeats itself, and the few people who do so seem \
                   near to everyone. A pair by two authors has two chances to include such a person, \
                   and a pair by one author has only one.";
    }
    legend
}

/// A p sets the closest pairs against the next closest. Where many people took part twice, those
/// are doubles too, so a high p shows nothing.
fn unusual_pairs(matching: &Matching) -> String {
    let link = job("link");
    match matching.closest_pairs.iter().filter(|pair| pair.p.is_some_and(|p| p < ALPHA)).count() {
        0 => format!(
            "The closest pairs cannot show whether some people took part twice, or even everyone: \
             {link} tests that."
        ),
        unusual => format!(
            "{} under different authors {} unusually alike (p < {ALPHA}). To see who took part \
             twice, use {link}.",
            words::count(unusual, "pair"),
            if unusual == 1 { "is" } else { "are" }
        ),
    }
}

pub(super) fn closest_pairs(matching: &Matching) -> String {
    let matcher = matching.results[matching.headline].matcher();
    let mut text = format!(
        "{} Pairs are ranked by {} ({} is more alike). Some pair is always closest: p is the chance \
         that any of {} of different people would be this alike, if the next closest \
         pairs are different people too.",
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

fn methods_used(matching: &Matching) -> impl Iterator<Item = Method> {
    matching.results.chunk_by(|a, b| a.method == b.method).map(|results| results[0].method)
}

/// A paragraph for a paper's methods section.
pub(crate) fn methods(matching: &Matching) -> String {
    let settings = &matching.settings;
    let mut sentences = Vec::new();
    if settings.halves {
        sentences
            .push("Each sequence was cut into two halves, which come from one sitting.".into());
    }
    let (mut pattern_scores, mut others) = (Vec::new(), Vec::new());
    for method in methods_used(matching) {
        match method {
            Method::Dls => pattern_scores.push(dls_score(settings.costs)),
            Method::Exact => pattern_scores.push("by its rate of exact occurrences (exact)".into()),
            Method::Lr => others.push(lr_method(settings)),
            Method::LrTiming => others.extend(settings.timing.then(|| timing::METHOD.into())),
        }
    }
    sentences.extend(distance_method(matching, &pattern_scores).into_iter().chain(others));
    if !settings.fast_lengths.is_empty() {
        sentences.push(format!(
            "For dls at length {}, the standardised scores were rounded (fast precision), which \
             keeps a distance within 0.02%.",
            words::list(&settings.fast_lengths, 8)
        ));
    }
    if settings.values && !pattern_scores.is_empty() {
        sentences.push("For the patterns, the values were put into bins.".into());
    }
    sentences.extend(restrictions(settings));
    let folds = match settings.jackknife {
        Jackknife::Fixed => "with the values of the pairs held fixed",
        Jackknife::Full => "standardising the pattern scores again each time",
    };
    sentences.push(format!(
        "The AUC is the chance that a genuine pair is more alike than an impostor pair, ties counting \
         half. Standard errors come from leaving out one author at a time, {folds}. The 95% \
         intervals are score intervals, as Wilson's is, from the jackknife errors of each figure. The \
         one-tailed test against chance used {} permutations of the author labels within sessions{}.",
        words::grouped(PermutationTest::PERMUTATIONS),
        match matching.corpus.sequences > PermutationTest::MAX_ITEMS {
            true => format!(", on up to {} sequences", words::grouped(PermutationTest::MAX_ITEMS)),
            false => String::new(),
        }
    ));
    sentences.join(" ")
}

fn dls_score(costs: Costs) -> String {
    let costs = match costs == Costs::default() {
        true => String::new(),
        false => format!(
            ", with the costs {costs} for insertion, deletion, substitution and transposition"
        ),
    };
    format!("by its Damerau–Levenshtein score (dls; Schulz et al., 2021{costs})")
}

fn lr_method(settings: &Settings) -> String {
    let origin = if settings.model_given {
        "was trained beforehand"
    } else {
        "did not see the author labels"
    };
    format!(
        "For lr, a model of {} was fitted to each sequence. Each pair was scored by \
         the log likelihood ratio of one author against two under a population model that \
         {origin}, and normalised over all pairs.",
        likelihood::described(settings.values)
    )
}

fn distance_method(matching: &Matching, scores: &[String]) -> Option<String> {
    let first = matching.results.iter().find(|result| result.length.is_some())?;
    let of_first = |result: &&Accuracy| result.method == first.method;
    let lengths = matching.results.iter().filter(of_first).filter_map(|result| result.length);
    let settings = &matching.settings;
    Some(format!(
        "Every pattern of length {}{} was scored in every sequence {}. Each score was standardised \
         over the corpus, and the distance of two sequences was the root of the summed squared tanh \
         of their differences.",
        words::list(lengths, 8),
        if settings.repeats == Repeats::Exclude { " without equal neighbours" } else { "" },
        words::list(scores, scores.len())
    ))
}
