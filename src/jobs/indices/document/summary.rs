//! The tables of the summary.

use super::figures;
use super::tables::{MAX_GROUPS, TEST_COLUMNS, by_index, group_name, mean_cell, test_cells};
use crate::base::notice::option;
use crate::base::words;
use crate::jobs::indices::{
    CATALOGUE, Comparison, Difference, Group, Reliability, Retest, Summary,
};
use crate::report::{Cell, Document, Table};

pub(super) fn add(document: &mut Document, summary: &Summary) {
    let by = &summary.by;
    for group in summary.groups.iter().take(MAX_GROUPS) {
        let authors = words::count(group.authors, "author");
        document.heading(format!("Means for {by} {} ({authors})", group_name(&group.name)));
        document.table(means(group));
    }
    for comparison in summary.differences.iter().take(MAX_GROUPS) {
        let (first, second) = (group_name(&comparison.first), group_name(&comparison.second));
        let test = if comparison.paired { "paired t" } else { "Welch's t" };
        document.heading(format!("Difference: {by} {first} minus {second} ({test})"));
        document.table(differences(comparison));
    }
    if summary.groups.len().max(summary.differences.len()) > MAX_GROUPS {
        document.paragraph(format!(
            "There are {} and {}. At most {MAX_GROUPS} of each are shown; {} has all.",
            words::count(summary.groups.len(), "group"),
            words::count(summary.differences.len(), "comparison"),
            option("format").with("csv")
        ));
    }
    if let Some(reliability) = &summary.reliability {
        document.heading("Test–retest reliability");
        document.paragraph(format!(
            "Over sessions {} of {}. An ICC near 1 means that an index gives each author the same \
             value every time, and near 0 that it tells nothing lasting about them. Consistency \
             ignores a shift that all authors share.",
            words::list(&reliability.sessions, 12),
            words::count(reliability.authors, "author")
        ));
        document.table(retest(reliability));
        document.figure(figures::reliability(reliability));
    }
}

fn means(group: &Group) -> Table {
    by_index(&["n", "mean", "95% from", "to", "SD", "chance", "its SD"], |at| {
        let (value, chance) = (group.indices.at(at).value, group.indices.at(at).chance);
        let numbers = [Some(value.mean?), value.low, value.high, value.sd, chance.mean, chance.sd];
        Some([Cell::count(value.n)].into_iter().chain(numbers.map(|x| mean_cell(x, at))).collect())
    })
}

fn differences(comparison: &Comparison) -> Table {
    by_index(&[&TEST_COLUMNS[..], &["p (Holm)"]].concat(), |at| {
        let Difference { test, p_holm } = comparison.indices.at(at);
        let mut row = test_cells(test, CATALOGUE[at].decimals + 1);
        row.push(Cell::p(*p_holm));
        test.difference.mean.and(Some(row))
    })
}

fn retest(reliability: &Reliability) -> Table {
    let columns = ["n", "ICC (agreement)", "95% from", "to", "ICC (consistency)", "95% from", "to"];
    by_index(&columns, |at| {
        let Retest { n, agreement, consistency } = (*reliability.indices.at(at))?;
        let numbers = [agreement, consistency].map(|icc| [icc.icc, icc.low, icc.high]);
        let numbers = numbers.into_iter().flatten().map(|number| Cell::number(number, 2));
        Some([Cell::count(n)].into_iter().chain(numbers).collect())
    })
}
