//! The finding, the description of the data, and the methods paragraph.

use crate::Method;
use crate::base::notice::option;
use crate::base::words::{self, percent};
use crate::jobs::inspect;
use crate::jobs::matching::document as matching;
use crate::jobs::predict::document as prediction;
use crate::jobs::study::Study;

pub(super) fn finding(study: &Study) -> String {
    let main = study.auc_by_length.iter().flatten().next();
    let dls = main.and_then(|main| main.longest());
    let Some((auc, length)) = dls.and_then(|dls| dls.auc.zip(dls.length)) else {
        let data = if study.corpus.simulated { "this simulated corpus" } else { "this data" };
        let reason = study.left_out.get("auc_by_length").map_or("it is too small.", String::as_str);
        return format!(
            "How well authors can be told apart cannot be measured on {data}: {reason} \
             The analyses that it does support follow."
        );
    };
    let interval = |result| {
        matching::interval_phrase(result).map_or(String::new(), |phrase| format!(" ({phrase})"))
    };
    let with = |method: Method| {
        let result = main?.best(method)?;
        let auc = percent(result.auc?);
        Some(format!(" With {} it is {auc}{}.", method.explained(), interval(result)))
    };
    let had_times = study.matching.as_ref().is_some_and(|matching| matching.settings.timing);
    let is_told =
        |method: &Method| method.uses_model() && (had_times || !method.definition().uses_timing);
    let lr: String = Method::all().filter(is_told).filter_map(with).collect();
    let result = format!(
        "two sequences by one author are more alike than two by different authors in {} of \
         comparisons{} by {} at pattern length {length}.{lr} Chance is 50%.",
        percent(auc),
        dls.map(interval).unwrap_or_default(),
        Method::Dls.explained(),
    );
    if study.corpus.simulated {
        return format!(
            "On simulated data, {result} No person made these sequences, so they neither confirm \
             nor contradict the paper."
        );
    }
    let authors = words::count(study.corpus.authors, "author");
    format!("Among {authors}, {result} Schulz et al. (2021) reported 96.5% at length 6.")
}

pub(super) fn data(study: &Study) -> String {
    let (corpus, sessions) = (&study.corpus, &study.sessions);
    let mut lengths = vec![words::grouped(corpus.shortest), words::grouped(corpus.longest)];
    lengths.dedup();
    let mut text = format!(
        "The data: {}{} by {}, each of {} symbols from {}.",
        words::sequences(corpus.sequences, corpus.simulated),
        if corpus.halves { " (halves)" } else { "" },
        words::count(corpus.authors, "author"),
        lengths.join(" to "),
        corpus.alphabet
    );
    match (sessions.first.as_deref(), sessions.second.as_deref()) {
        (Some("first"), Some("second")) => text += " Each author's first two sessions are paired.",
        (Some(first), Some(second)) => {
            text += &format!(
                " Session {first} counts as the first and {second} as the second; {} sets that.",
                option("order")
            );
        }
        _ => {}
    }
    if !sessions.retests.is_empty() {
        text += &format!(" After a long interval: session {}.", words::list(&sessions.retests, 8));
    }
    text
}

pub(super) fn methods(study: &Study) -> String {
    let has_tests = study.trend.is_some() || study.baseline.is_some();
    let has_ranks = study.individuality.is_some() || study.table2.is_some();
    let matching = study.matching.as_ref().map(matching::methods).unwrap_or_default();
    let predicting = study.prediction.as_ref().map(prediction::methods).unwrap_or_default();
    let sentences = [
        (study.corpus.simulated, "All sequences were simulated."),
        (true, "The analyses follow Schulz et al. (2021, doi:10.1038/s41598-021-98315-y)."),
        (true, &inspect::methods(None)),
        (study.screening.paused.is_some(), "A pause past the set limit was flagged too."),
        (study.screening.bots, inspect::BOT_METHODS),
        (study.screening.excluded, "Authors with a flagged sequence were excluded."),
        (study.corpus.halves, "Each sequence was cut into halves, which come from one sitting."),
        (
            study.table1.is_some(),
            "Redundancy and the mean number of steps in rising stretches (run_ups) were compared \
             between sessions by paired t tests. Kolmogorov–Smirnov tests against a fitted \
             distribution took their p from 1,999 simulated samples, each fitted anew.",
        ),
        (!matching.is_empty(), &matching),
        (
            study.stability.is_some(),
            "The short interval comprised the pairs without a retest sequence, and a long one the \
             pairs of a retest with any of the other sequences.",
        ),
        (
            has_tests,
            "Slopes, means and differences of AUCs were jackknifed as statistics of their own and \
             tested by z. A method's best length was chosen on the same data, which biases its AUC upwards.",
        ),
        (
            has_ranks,
            "All patterns of three symbols, repeats included, were ranked by their score in each \
             author's first sequence.",
        ),
        (
            study.familiar.is_some(),
            "A familiar pattern's score in its owner's sequences, minus its mean score in the other \
             authors', was tested against zero by a one-sample t test.",
        ),
        (!predicting.is_empty(), &predicting),
        (
            study.chunk_shuffle.is_some(),
            "As a control, each sequence was cut into chunks that were put in random order.",
        ),
        (true, "Tests are two-tailed unless stated, and not corrected for their number."),
    ];
    let said = sentences.into_iter().filter_map(|(applies, sentence)| applies.then_some(sentence));
    said.collect::<Vec<_>>().join(" ")
}
