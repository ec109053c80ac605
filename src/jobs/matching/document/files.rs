//! The files that a match can write beside its result.

use std::io::{self, Write};

use crate::jobs::matching::{Accuracy, Comparison, Matching};
use crate::report::{Cell, npy, write_csv};
use crate::stats::roc::{Kind, RocPoint};

/// One row for each pair that counts, and one column for each result.
pub(crate) fn write_pairs(out: &mut dyn Write, matching: &Matching) -> io::Result<()> {
    let key = |one: &Comparison| match one.length() {
        Some(length) => format!("{}_{length}", one.method()),
        None => one.method().to_string(),
    };
    let names = ["author_a", "session_a", "author_b", "session_b", "genuine"].map(String::from);
    let header = names.into_iter().chain(matching.comparisons().iter().map(key));
    let labels = matching.sequences();
    let row = |(a, b): (usize, usize)| {
        let is_genuine = matching.pairing.kind(a, b)? == Kind::Genuine;
        let names = [a, b].into_iter().flat_map(|at| [&labels[at].author, &labels[at].session]);
        let values = matching.comparisons().iter().map(|one| Cell::number(one.value(a, b), 6));
        Some(Vec::from_iter(names.map(Cell::text).chain([Cell::count(is_genuine)]).chain(values)))
    };
    let pairs = (0..labels.len()).flat_map(|a| (a + 1..labels.len()).map(move |b| (a, b)));
    write_csv(out, header, pairs.filter_map(row))
}

/// A square array, or a stack of them if there are several results.
pub(crate) fn write_matrices(out: &mut dyn Write, matching: &Matching) -> io::Result<()> {
    let (comparisons, side) = (matching.comparisons(), matching.sequences().len());
    let shape = [comparisons.len(), side, side];
    npy::write_header(out, &shape[usize::from(comparisons.len() == 1)..])?;
    for comparison in comparisons {
        for a in 0..side {
            npy::write_values(out, (0..side).filter_map(|b| comparison.value(a, b)))?;
        }
    }
    Ok(())
}

/// The same as CSV: a row for each result and sequence, and a column for each sequence.
pub(crate) fn write_squares(out: &mut dyn Write, matching: &Matching) -> io::Result<()> {
    let labels = matching.sequences();
    let names = labels.iter().map(|label| format!("{} {}", label.author, label.session));
    let header =
        ["method", "length", "author", "session"].map(String::from).into_iter().chain(names);
    let row = |one: &Comparison, a: usize| {
        let mut cells =
            vec![Cell::text(one.method()), one.length().map_or(Cell::Empty, Cell::count)];
        cells.extend([&labels[a].author, &labels[a].session].map(Cell::text));
        cells.extend((0..labels.len()).map(|b| Cell::number(one.value(a, b), 6)));
        cells
    };
    let all = matching.comparisons().iter();
    write_csv(out, header, all.flat_map(|one| (0..labels.len()).map(move |a| row(one, a))))
}

pub(crate) fn write_roc(out: &mut dyn Write, matching: &Matching) -> io::Result<()> {
    let row = |result: &Accuracy, corner: &RocPoint| {
        [
            Cell::text(result.method),
            result.length.map_or(Cell::Empty, Cell::count),
            Cell::number(corner.threshold.map(|distance| result.matcher().shown(distance)), 6),
            Cell::number(corner.false_match_rate, 6),
            Cell::number(corner.true_match_rate, 6),
        ]
    };
    let results = matching.results.iter();
    let rows =
        results.flat_map(|one| one.evaluation.roc.iter().map(move |corner| row(one, corner)));
    write_csv(out, ["method", "length", "threshold", "false_match_rate", "true_match_rate"], rows)
}
