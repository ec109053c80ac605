//! Fig. 2 with its tests, the pairs behind it, and the chunk-shuffle control.

use super::numbers::{shown, with_error};
use crate::Method;
use crate::base::words;
use crate::engine::method::Matcher;
use crate::jobs::matching::document::{self as matching, accuracies, figures, legend};
use crate::jobs::matching::{Accuracy, Distributions};
use crate::jobs::study::{ChunkShuffle, Contrast, HeatMap, Interval, Study, paper};
use crate::report::{Axis, Cell, Document, Figure, Heat, Mark, Plot, Point, Series, Table};

const SIGNIFICANT: f64 = 0.05;

pub(super) fn add_accuracy(document: &mut Document, study: &Study) {
    let (Some(intervals), Some(matching)) = (&study.auc_by_length, &study.matching) else { return };
    document.heading("Telling authors apart (Fig. 2)");
    matching::restrictions(&matching.settings).for_each(|sentence| document.paragraph(sentence));
    for (at, interval) in intervals.iter().enumerate() {
        let pairs = match &interval.retest {
            Some(name) => format!("The long interval (session {name} against the earlier ones)"),
            None if study.sessions.retests.is_empty() => "The corpus".into(),
            None => "The short interval (all but the retest)".into(),
        };
        document.paragraph(format!(
            "{pairs} has {} by one author (genuine) and {} by two (impostor).",
            words::count(interval.genuine_pairs, "pair"),
            words::grouped(interval.impostor_pairs)
        ));
        let mut table = accuracies(&interval.results, false);
        if at == 0 {
            table.columns.push("the paper's AUC".into());
            for (row, result) in table.rows.iter_mut().zip(&interval.results) {
                row.push(Cell::text(paper::auc(result).unwrap_or("")));
            }
        }
        document.table(table);
        document.table(matching::intervals(&interval.results));
    }
    document.paragraph(legend(matching, false));
    document.paragraph(matching::interval_legend(&intervals[0].results));
    let mut roc = figures::roc(&intervals[0].featured());
    roc.caption += " dls is also shown at its longest.";
    document.figure(roc);
    by_length(intervals).into_iter().for_each(|figure| document.figure(figure));
}

/// The figure of the first interval, with a line of `dls` for each of the others.
fn by_length(intervals: &[Interval]) -> Option<Figure> {
    let mut figure = figures::auc_by_length(&intervals[0].results)?;
    let Plot::Series(lines) = &mut figure.plot else { return None };
    for interval in &intervals[1..] {
        let Plot::Series(mut own) = figures::auc_by_length(&interval.results)?.plot else {
            continue;
        };
        let label = format!("dls, retest {}", interval.retest.as_deref()?);
        lines.insert(lines.len() - 1, Series { label, ..own.swap_remove(0) });
    }
    if intervals.len() > 1 {
        figure.caption += " Lines not marked as a retest are for the short interval.";
    }
    Some(figure)
}

/// One of `[above, below, neither]`, by what the test shows.
fn conclusion<'a>(contrast: &Contrast, words: [&'a str; 3]) -> &'a str {
    let is_clear = contrast.p.is_some_and(|p| p < SIGNIFICANT);
    words[if is_clear { usize::from(contrast.value < 0.0) } else { 2 }]
}

fn tested(contrast: &Contrast, decimals: usize) -> String {
    let value = with_error(Some(contrast.value), Some(contrast.se), decimals);
    let test = contrast.z.zip(contrast.p);
    let test = test.map(|(z, p)| format!(", z = {}, {}", shown(z, 2), words::p_phrase(p)));
    value + &test.unwrap_or_default()
}

fn with_auc(result: &Accuracy) -> String {
    format!("{} ({})", shown(result.auc, 3), result.matcher())
}

pub(super) fn add_tests(document: &mut Document, study: &Study) {
    let mut paragraphs = Vec::new();
    paragraphs.extend(study.trend.as_ref().map(|trend| {
        format!(
            "Trend: the AUC {} with pattern length. The slope is {}. The longest length minus the \
             shortest is {}. In the paper it rose (z = 4.67; p < 0.01 for the difference).",
            conclusion(&trend.slope, ["rises", "falls", "does not clearly change"]),
            tested(&trend.slope, 4),
            tested(&trend.longest_less_shortest, 3)
        )
    }));
    paragraphs.extend(study.baseline.as_ref().map(|found| {
        let one_tailed = Contrast { p: found.p_one_tailed, ..found.difference };
        // A one-tailed test cannot show that exact is the better.
        let test = if found.difference.value < 0.0 { &found.difference } else { &one_tailed };
        format!(
            "Baseline: allowing for variations {} counting exact matches. The best AUCs are {} and \
             {}; their difference is {} (one-tailed, for dls being better). In the paper dls was better (z = 2.47).",
            conclusion(test, ["is better than", "is worse than", "is not clearly better than"]),
            with_auc(&found.dls),
            with_auc(&found.exact),
            tested(&one_tailed, 3)
        )
    }));
    paragraphs.extend(study.stability.iter().flatten().map(|one| {
        format!(
            "Stability: accuracy is {} at retest {}. The mean AUC over lengths is {} for the short \
             interval and {} for the long; their difference is {}. The paper found no significant \
             difference (z = 0.87).",
            conclusion(&one.difference, ["lower", "higher", "not clearly different"]),
            one.retest,
            shown(one.short, 3),
            shown(one.long, 3),
            tested(&one.difference, 3)
        )
    }));
    paragraphs.extend(study.lr.as_ref().and_then(|found| {
        let gain = found.difference?;
        Some(format!(
            "Likelihood ratio: lr is {} the paper's method at its best length. The AUCs are {} and \
             {}; their difference is {}.",
            conclusion(&gain, ["better than", "worse than", "not clearly different from"]),
            with_auc(&found.lr),
            with_auc(&found.dls),
            tested(&gain, 3)
        ))
    }));
    if !paragraphs.is_empty() {
        document.heading("Tests of the AUCs");
    }
    paragraphs.into_iter().for_each(|paragraph| document.paragraph(paragraph));
}

pub(super) fn add_pairs(document: &mut Document, study: &Study) {
    let Some(main) = study.auc_by_length.iter().flatten().next() else { return };
    document.heading("Genuine and impostor pairs");
    let mut table = Table::new(["method", "Cohen's d", "nearest", "in nearest 5", "in nearest 20"]);
    for result in main.featured() {
        let ranks = [0, 4, 19].map(|at| Cell::number(result.evaluation.ranks.get(at).copied(), 3));
        let labels = [Cell::Text(result.matcher().to_string()), Cell::number(result.cohens_d, 2)];
        table.row(labels.into_iter().chain(ranks));
    }
    document.table(table);
    document.paragraph(
        "Cohen's d is the gap between the two kinds of pair in standard deviations. The other columns \
         are the share of sequences that have one by the same author that near.",
    );
    for one in study.distributions.iter().flatten().cloned() {
        let matcher = Matcher { method: one.method, length: one.length };
        let (centres, genuine, impostor) = (one.centres, one.genuine, one.impostor);
        let figure = figures::distributions(&Distributions { matcher, centres, genuine, impostor });
        document.figure(Figure { name: format!("distributions-{}", matcher.method), ..figure });
    }
    document.figure(figures::rank_curve(&main.featured()));
    study.heat_map.iter().for_each(|map| document.figure(heat_map(map)));
}

fn heat_map(map: &HeatMap) -> Figure {
    let rows = map.distances.iter().map(|row| row.iter().copied().map(Some).collect()).collect();
    let matcher = Matcher { method: Method::Dls, length: Some(map.length) };
    Figure {
        name: "distance-heat-map".into(),
        title: format!("Distances between sessions ({matcher})"),
        caption: format!(
            "The first {} authors. Each one's own pair lies on the diagonal, which stands out where \
             authors can be told apart. A whole row or column of large distances is an unusual sequence.",
            map.authors.len()
        ),
        x: Axis::new("Author of the second sequence").named(&map.authors),
        y: Axis::new("Author of the first sequence").named(&map.authors),
        plot: Plot::Heat(Heat { rows, label: "Distance".into(), diverging: false }),
    }
}

pub(super) fn add_shuffle(document: &mut Document, study: &Study) {
    let Some(control) = &study.chunk_shuffle else { return };
    document.heading("Control: shuffled chunks");
    document.paragraph(format!(
        "Each sequence was cut into chunks and those were shuffled, which destroys longer patterns. \
         Chunks of 1 keep only how often each symbol occurs. Unshuffled, the AUC of dls at length {} \
         is {}.",
        control.length,
        with_error(control.auc, control.auc_se, 3)
    ));
    let mut table = Table::new(["chunk", "AUC", "SE", "loss", "SE", "z", "p"]);
    for one in &control.shuffles {
        let rates =
            [one.auc, one.auc_se, one.loss.map(|loss| loss.value), one.loss.map(|loss| loss.se)];
        let mut row = vec![Cell::count(one.chunk)];
        row.extend(rates.map(|rate| Cell::number(rate, 3)));
        row.push(Cell::number(one.loss.and_then(|loss| loss.z), 2));
        row.push(Cell::p(one.loss.and_then(|loss| loss.p)));
        table.row(row);
    }
    document.table(table);
    document.figure(shuffle_figure(control));
}

fn shuffle_figure(control: &ChunkShuffle) -> Figure {
    let shuffled = control.shuffles.iter().map(|one| (one.chunk.to_string(), one.auc, one.auc_se));
    let all: Vec<_> =
        shuffled.chain([("unshuffled".into(), control.auc, control.auc_se)]).collect();
    let points = all
        .iter()
        .zip(0..)
        .filter_map(|(&(_, auc, se), x)| Some(Point::with_error(x.into(), auc?, se)));
    let label = Matcher { method: Method::Dls, length: Some(control.length) }.to_string();
    let chance = [(0.0, 0.5), (control.shuffles.len() as f64, 0.5)];
    Figure {
        name: "chunk-shuffle".into(),
        title: "Accuracy after shuffling chunks".into(),
        caption: "Bars reach one jackknife standard error to either side.".into(),
        x: Axis::new("Symbols in a chunk").named(all.iter().map(|one| &one.0)),
        y: Axis::new("AUC").within(0.45, 1.0),
        plot: Plot::Series(vec![
            Series::new(label, Mark::LineAndPoints, points),
            Series::new("chance", Mark::Reference, chance),
        ]),
    }
}
