//! A match, laid out for reading.

pub(crate) mod figures;
mod files;
mod prose;

pub(crate) use files::{write_matrices, write_pairs, write_roc, write_squares};
pub(crate) use prose::methods;

use crate::Method;
use crate::jobs::matching::{Accuracy, Matching};
use crate::report::{Cell, Document, Table};

pub(crate) fn document(matching: &Matching) -> Document {
    let mut document = Document::new("Telling authors apart", prose::finding(matching));
    document.methods = methods(matching);
    document.paragraph(prose::corpus(matching));
    if matching.results.iter().any(|result| result.auc.is_some()) {
        document.table(readable_table(&matching.results));
        document.paragraph(prose::legend(matching));
    }
    figures::all(matching).into_iter().for_each(|figure| document.figure(figure));
    if !matching.closest_pairs.is_empty() {
        document.heading("Closest pairs under different authors");
        document.table(closest_pairs(matching));
        document.paragraph(prose::closest_pairs(matching));
    }
    if !matching.neighbours.is_empty() {
        document.heading("Nearest neighbours");
        document.table(neighbours(matching));
    }
    document
}

/// The results with every column, for CSV.
pub(crate) fn table(matching: &Matching) -> Table {
    accuracies(&matching.results, true)
}

/// The results, without the columns about `lr` where it did not run beside others.
pub(crate) fn readable_table(results: &[Accuracy]) -> Table {
    accuracies(results, results.iter().any(|result| result.lr_gain.is_some()))
}

fn accuracies(results: &[Accuracy], with_gains: bool) -> Table {
    let columns = [
        ("method", "method"),
        ("length", "length"),
        ("auc", "AUC"),
        ("auc_se", "± SE"),
        ("eer", "EER"),
        ("rank1", "rank-1"),
        ("rank5", "rank-5"),
        ("cohens_d", "Cohen's d"),
        ("lr_gain", "lr gains"),
        ("lr_gain_se", "± SE"),
    ];
    let shown = columns.len() - if with_gains { 0 } else { 2 };
    let mut table = Table::new(columns.into_iter().take(shown));
    for one in results {
        let rates = [one.auc, one.auc_se, one.eer, one.rank1, one.rank5];
        let cells = [Cell::text(one.method), one.length.map_or(Cell::Empty, Cell::count)]
            .into_iter()
            .chain(rates.map(|rate| Cell::number(rate, 3)))
            .chain([Cell::number(one.cohens_d, 2)])
            .chain([one.lr_gain, one.lr_gain_se].map(|gain| Cell::number(gain, 3)));
        table.row(cells.take(shown));
    }
    table
}

fn closest_pairs(matching: &Matching) -> Table {
    let is_lr = matching.results[matching.headline].method == Method::Lr;
    let columns = [
        ("author_a", "author"),
        ("session_a", "session"),
        ("author_b", "author"),
        ("session_b", "session"),
        ("value", if is_lr { "log ratio" } else { "distance" }),
        ("p", "p"),
        ("genuine_share", "beats own pairs"),
    ];
    let shown = columns.len() - usize::from(matching.corpus.genuine_pairs == 0);
    let mut table = Table::new(columns.into_iter().take(shown));
    for pair in &matching.closest_pairs {
        let names = [&pair.author_a, &pair.session_a, &pair.author_b, &pair.session_b];
        let figures =
            [Cell::number(pair.value, 2), Cell::p(pair.p), Cell::number(pair.genuine_share, 2)];
        table.row(names.map(Cell::text).into_iter().chain(figures).take(shown));
    }
    table
}

pub(super) fn neighbours(matching: &Matching) -> Table {
    let mut table = Table::new([
        ("author", "author"),
        ("session", "session"),
        ("rank", "rank"),
        ("neighbour_author", "neighbour"),
        ("neighbour_session", "session"),
        ("value", matching.results[matching.headline].method.definition().value_name),
    ]);
    for one in &matching.neighbours {
        table.row([
            Cell::text(&one.author),
            Cell::text(&one.session),
            Cell::count(one.rank),
            Cell::text(&one.neighbour_author),
            Cell::text(&one.neighbour_session),
            Cell::number(one.value, 2),
        ]);
    }
    table
}
