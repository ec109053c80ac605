//! The tables of `--summary`.

use super::{figures, mean_cell, without_empty_columns};
use crate::base::words;
use crate::jobs::indices::{CATALOGUE, Comparison, Group, Reliability, Summary};
use crate::report::{Cell, Document, Table};

/// More tables of one kind than this are for a spreadsheet, not for reading.
pub(super) const MAX_TABLES: usize = 6;

pub(super) fn add(document: &mut Document, summary: &Summary) {
    let by = &summary.by;
    for group in summary.groups.iter().take(MAX_TABLES) {
        let authors = words::count(group.authors, "author");
        document.heading(format!("Means for {by} {} ({authors})", shown(&group.name)));
        document.table(means(group));
    }
    for comparison in summary.differences.iter().take(MAX_TABLES) {
        let (first, second) = (shown(&comparison.first), shown(&comparison.second));
        let test = if comparison.paired { "paired t" } else { "Welch's t" };
        document.heading(format!("Difference: {by} {first} less {second} ({test})"));
        document.table(differences(comparison));
    }
    if summary.groups.len().max(summary.differences.len()) > MAX_TABLES {
        document.paragraph(format!(
            "There are {} and {}. At most {MAX_TABLES} of each are shown; --format csv has all.",
            words::count(summary.groups.len(), "group"),
            words::count(summary.differences.len(), "comparison")
        ));
    }
    if let Some(reliability) = &summary.reliability {
        document.heading("Test–retest reliability");
        document.paragraph(format!(
            "Over sessions {} of {}. An ICC near 1 means that an index gives each author the same \
             value every time, and near 0 that it tells nothing lasting about them. Consistency \
             forgives a shift that all authors share.",
            words::list(&reliability.sessions, 12),
            words::count(reliability.authors, "author")
        ));
        document.table(retest(reliability));
        document.figure(figures::reliability(reliability));
    }
}

pub(super) fn shown(name: &str) -> &str {
    if name.is_empty() { "(blank)" } else { name }
}

/// A row for each index that has one, after the index's name.
fn by_index(columns: &[(&str, &str)], row: impl Fn(usize) -> Option<Vec<Cell>>) -> Table {
    let mut table = Table::new([("index", "index")].into_iter().chain(columns.iter().copied()));
    for (at, index) in CATALOGUE.iter().enumerate() {
        if let Some(cells) = row(at) {
            table.row([Cell::text(index.name)].into_iter().chain(cells));
        }
    }
    if table.rows.is_empty() { table } else { without_empty_columns(table) }
}

fn means(group: &Group) -> Table {
    let columns = [
        ("n", "n"),
        ("mean", "mean"),
        ("low", "95% from"),
        ("high", "to"),
        ("sd", "SD"),
        ("chance", "chance"),
        ("chance_sd", "its SD"),
    ];
    by_index(&columns, |at| {
        let (value, chance) = (group.indices.at(at).value, group.indices.at(at).chance);
        let numbers = [Some(value.mean?), value.low, value.high, value.sd, chance.mean, chance.sd];
        Some([Cell::count(value.n)].into_iter().chain(numbers.map(|x| mean_cell(x, at))).collect())
    })
}

fn differences(comparison: &Comparison) -> Table {
    let columns = [
        ("n", "n"),
        ("mean", "difference"),
        ("low", "95% from"),
        ("high", "to"),
        ("cohens_d", "d"),
        ("t", "t"),
        ("df", "df"),
        ("p", "p"),
        ("p_holm", "p (Holm)"),
    ];
    by_index(&columns, |at| {
        let (test, p_holm) = (comparison.indices.at(at).test, comparison.indices.at(at).p_holm);
        let difference = test.difference;
        let mut row = vec![Cell::count(difference.n)];
        let numbers = [Some(difference.mean?), difference.low, difference.high];
        row.extend(numbers.map(|number| Cell::number(number, CATALOGUE[at].decimals + 1)));
        row.extend([Cell::number(test.cohens_d, 2), Cell::number(test.t, 2)]);
        row.push(Cell::number(test.df, usize::from(!comparison.paired)));
        row.extend([Cell::p(test.p), Cell::p(p_holm)]);
        Some(row)
    })
}

fn retest(reliability: &Reliability) -> Table {
    let columns = [
        ("n", "n"),
        ("icc", "ICC (agreement)"),
        ("low", "95% from"),
        ("high", "to"),
        ("consistency", "ICC (consistency)"),
        ("consistency_low", "95% from"),
        ("consistency_high", "to"),
    ];
    by_index(&columns, |at| {
        let retest = (*reliability.indices.at(at))?;
        let numbers =
            [retest.agreement, retest.consistency].map(|icc| [icc.icc, icc.low, icc.high]);
        let numbers = numbers.into_iter().flatten().map(|number| Cell::number(number, 2));
        Some([Cell::count(retest.n)].into_iter().chain(numbers).collect())
    })
}
