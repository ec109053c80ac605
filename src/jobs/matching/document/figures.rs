//! The figures of a match.

use crate::jobs::matching::{Accuracy, Distributions, Matching};
use crate::report::{Axis, Figure, Mark, Plot, Point, Series};

pub(super) fn all(matching: &Matching) -> Vec<Figure> {
    let best = Accuracy::best_of_each_method(&matching.results);
    let mut figures = Vec::from_iter(auc_by_length(&matching.results));
    if !best.is_empty() {
        figures.extend([roc(&best), rank_curve(&best)]);
    }
    figures.extend(matching.distributions.as_ref().map(distributions));
    figures
}

/// `None` unless several lengths were measured.
pub(crate) fn auc_by_length(results: &[Accuracy]) -> Option<Figure> {
    let lengths = || results.iter().filter(|one| one.auc.is_some()).filter_map(|one| one.length);
    let (shortest, longest) = (lengths().min()?, lengths().max()?);
    if shortest == longest {
        return None;
    }
    let place = |length: usize| (length - shortest) as f64;
    let ends = [shortest, longest].map(place);
    let line = |of_method: &[Accuracy]| {
        let point = |one: &Accuracy, x| Some(Point::with_error(x, one.auc?, one.auc_se));
        let (first, label) = (&of_method[0], of_method[0].method.name());
        if first.length.is_none() {
            return Series::new(label, Mark::Line, ends.iter().filter_map(|&x| point(first, x)));
        }
        let points = of_method.iter().filter_map(|one| point(one, place(one.length?)));
        Series::new(label, Mark::LineAndPoints, points)
    };
    let mut series: Vec<Series> = results.chunk_by(|a, b| a.method == b.method).map(line).collect();
    series.push(Series::new("chance", Mark::Reference, ends.map(|x| (x, 0.5))));
    Some(Figure {
        name: "auc-by-length".into(),
        title: "Accuracy by pattern length".into(),
        caption: "Bars and bands reach one jackknife standard error to either side.".into(),
        x: Axis::new("Pattern length").named(shortest..=longest),
        y: Axis::new("AUC").within(0.45, 1.0),
        plot: Plot::Series(series),
    })
}

pub(crate) fn roc(results: &[&Accuracy]) -> Figure {
    let curve = |result: &&Accuracy| {
        let label = format!("{} (AUC {:.3})", result.matcher(), result.auc.unwrap_or(0.5));
        Series::new(label, Mark::Line, result.evaluation.thinned_roc())
    };
    let chance = Series::new("chance", Mark::Reference, [(0.0, 0.0), (1.0, 1.0)]);
    Figure {
        name: "roc".into(),
        title: "ROC curves".into(),
        caption: "A curve follows the threshold for accepting a pair as one author's, from strict \
                  to loose. The nearer it comes to the top left, the better. A method with several \
                  pattern lengths is shown at its best."
            .into(),
        x: Axis::new("Share of impostor pairs accepted").within(0.0, 1.0),
        y: Axis::new("Share of genuine pairs accepted").within(0.0, 1.0),
        plot: Plot::Series(results.iter().map(curve).chain([chance]).collect()),
    }
}

pub(crate) fn rank_curve(results: &[&Accuracy]) -> Figure {
    let curve = |result: &&Accuracy| {
        let points = (1..).map(f64::from).zip(result.evaluation.ranks.iter().copied());
        Series::new(result.matcher().to_string(), Mark::LineAndPoints, points)
    };
    Figure {
        name: "rank-curve".into(),
        title: "Finding the author among the nearest sequences".into(),
        caption: "The share of sequences that have another by the same author among their k \
                  nearest, out of those that have one at all."
            .into(),
        x: Axis::new("Nearest sequences considered (k)"),
        y: Axis::new("Share of sequences").within(0.0, 1.0),
        plot: Plot::Series(results.iter().map(curve).collect()),
    }
}

pub(crate) fn distributions(distributions: &Distributions) -> Figure {
    let Distributions { matcher, centres, genuine, impostor } = distributions;
    let histogram = |(label, shares): (&str, &Vec<f64>)| {
        let points = centres.iter().copied().zip(shares.iter().copied());
        (!shares.is_empty()).then(|| Series::new(label, Mark::Histogram, points))
    };
    let kinds = [("one author (genuine)", genuine), ("two authors (impostor)", impostor)];
    let definition = matcher.method.definition();
    let (value, direction) = (definition.value_name, definition.direction());
    Figure {
        name: "distributions".into(),
        title: format!("Pairs by one author and by two ({matcher})"),
        caption: "The less the two overlap, the better the authors are told apart.".into(),
        x: Axis::new(format!("The pair's {value} ({direction} is more alike)")),
        y: Axis::new("Share of pairs of that kind"),
        plot: Plot::Series(kinds.into_iter().filter_map(histogram).collect()),
    }
}
