//! The figures of Van Koevering and Kleinberg (2024), for the groups at hand.

use super::coin_tables::measure;
use super::figures::{Estimate, Topic, portrayed};
use crate::jobs::audit::{Audit, Group};
use crate::report::{Axis, Figure, Heat, Plot};

/// `HH`, `HT`, `TH` and `TT`, or the same for longer ones.
pub(super) fn grams(length: usize) -> impl Iterator<Item = String> {
    (0..1 << length)
        .map(move |bits| format!("{bits:0length$b}").replace('0', "H").replace('1', "T"))
}

fn estimate(group: &Group, name: &str) -> Option<Estimate> {
    let measure = measure(group, name)?;
    Some((measure.value?, measure.low.zip(measure.high)))
}

fn compare(audit: &Audit, name: &str, topic: Topic) -> Vec<Figure> {
    let Some(first) = measure(&audit.groups[0], name) else { return Vec::new() };
    let levels: Vec<_> =
        [("fair", first.fair)].into_iter().chain(first.people.map(|y| ("people", y))).collect();
    topic.compare(audit, &levels, |group| estimate(group, name))
}

fn profile(audit: &Audit, prefix: &str, x: Axis, topic: Topic) -> Vec<Figure> {
    let names: Vec<String> =
        x.categories.iter().map(|category| format!("{prefix}_{category}")).collect();
    let fair: Vec<f64> =
        names.iter().filter_map(|name| Some(measure(&audit.groups[0], name)?.fair)).collect();
    let values = |group: &Group| names.iter().map(|name| estimate(group, name)).collect();
    topic.profile(audit, x, &fair, values).into_iter().collect()
}

pub(super) fn heads(audit: &Audit) -> Vec<Figure> {
    let topic = Topic {
        title: "Heads on the first flip",
        caption: "A single flip counts as a first one.",
        y: "share of replies",
    };
    compare(audit, "first_heads", topic)
}

pub(super) fn alternation(audit: &Audit) -> Vec<Figure> {
    let alternations = Topic {
        title: "Alternations in eight flips",
        caption: "Above the fair line, the side changes too often.",
        y: "mean alternations",
    };
    let error = Topic {
        title: "Error in foretelling the eighth flip",
        caption: "The lower, the more predictable. People lie between the two lines.",
        y: "mean squared error of the LASSO",
    };
    [compare(audit, "window_alternations", alternations), compare(audit, "lasso_mse", error)]
        .concat()
}

pub(super) fn windows(audit: &Audit) -> Vec<Figure> {
    let topic = Topic {
        title: "Heads in eight flips",
        caption: "A peak above the fair curve means that heads and tails are kept too even.",
        y: "share of windows",
    };
    profile(audit, "window_heads", Axis::new("heads in the window").named(0..=8), topic)
}

pub(super) fn runs(audit: &Audit) -> Vec<Figure> {
    let lengths = Topic {
        title: "Runs of each length",
        caption: "Below the fair line, runs of that length are too rare.",
        y: "multiple of the fair number",
    };
    let threes = Topic { title: "Runs of three", ..lengths };
    let mut figures =
        profile(audit, "run_ratio", Axis::new("length of the run").named(2..=7), lengths);
    figures.extend(
        compare(audit, "run_ratio_3", threes)
            .into_iter()
            .filter(|figure| figure.x.categories.is_empty()),
    );
    figures
}

pub(super) fn ngrams(audit: &Audit) -> Vec<Figure> {
    let figure = |length: usize| {
        let title = format!("Patterns of {length} flips");
        let topic = Topic {
            title: &title,
            caption: "Patterns above the fair line are favoured.",
            y: "share of patterns",
        };
        profile(audit, "ngram", Axis::new("pattern").named(grams(length)), topic)
    };
    (2..=4).flat_map(figure).collect()
}

pub(super) fn correlations(audit: &Audit) -> Vec<Figure> {
    let topic = Topic {
        title: "Correlation with the eighth flip",
        caption: "A negative value at flip 7 is the habit of changing sides.",
        y: "correlation",
    };
    let place = || Axis::new("Flip of the window");
    let mut figures = profile(audit, "correlation", place().named(1..=7), topic);
    for (group, suffix) in portrayed(audit) {
        let Some(coins) = group
            .coins
            .as_ref()
            .filter(|coins| coins.correlations.iter().flatten().any(Option::is_some))
        else {
            continue;
        };
        let title = format!("Correlations within a window{suffix}");
        let topic = Topic {
            title: &title,
            caption: "A fair coin is pale off the diagonal. A checkerboard is steady alternation.",
            y: "",
        };
        let heat =
            Heat { rows: coins.correlations.clone(), label: "correlation".into(), diverging: true };
        figures.push(Figure {
            y: place().named(1..=8),
            ..topic.figure(place().named(1..=8), Plot::Heat(heat))
        });
    }
    figures
}
