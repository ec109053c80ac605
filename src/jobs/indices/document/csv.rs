//! The indices for a spreadsheet: one row a sequence, or one row an estimate of the summary.

use std::collections::{BTreeMap, BTreeSet};

use super::figures::Kind;
use crate::jobs::indices::{CATALOGUE, Icc, Indices, Mean, SequenceIndices, Summary};
use crate::report::{Cell, Table};

pub(crate) fn table(result: &Indices) -> Table {
    result.summary.as_ref().map_or_else(|| sequences(result), summary)
}

fn number(value: impl Into<Option<f64>>) -> Cell {
    Cell::number(value, 4)
}

fn sequences(result: &Indices) -> Table {
    let attributes = result.sequences.iter().flat_map(|one| one.attributes.keys());
    let attributes: BTreeSet<&String> = attributes.collect();
    let mut keys: Vec<String> = Vec::from(["length".into()]);
    keys.extend(CATALOGUE.iter().map(|index| index.name.into()));
    let beside = |name: &str| ["chance", "chance_sd", "z"].map(|part| format!("{name}_{part}"));
    keys.extend(CATALOGUE.iter().flat_map(|index| beside(index.name)));
    for suffix in ["", "_chance"] {
        let names = Kind::ALL.into_iter().flat_map(|kind| bins(kind, result.alphabet.size()));
        keys.extend(names.map(|(name, _)| name + suffix));
    }
    keys.push("undefined".into());
    // The data's own column may share a name with one of ours.
    let own =
        |key: &&String| if keys.contains(key) { format!("{key}_given") } else { (*key).clone() };
    let labels = ["author".into(), "session".into()].into_iter().chain(attributes.iter().map(own));
    let mut table = Table::new(labels.chain(keys.clone()));
    for one in &result.sequences {
        let given =
            attributes.iter().map(|&key| one.attributes.get(key).map_or(Cell::Empty, Cell::text));
        let labels = [Cell::text(&one.author), Cell::text(&one.session)].into_iter().chain(given);
        table.row(labels.chain(measurements(one, result)));
    }
    table
}

fn measurements(one: &SequenceIndices, result: &Indices) -> Vec<Cell> {
    let chance = result.chance_at(one.length);
    let mut row = vec![Cell::count(one.length)];
    row.extend(one.indices.iter().map(|(_, &value)| number(value)));
    for at in 0..CATALOGUE.len() {
        let level = chance.map(|chance| chance.indices.at(at));
        let (mean, sd) = level.map_or((None, None), |level| (level.mean, level.sd));
        row.extend([mean, sd, *one.z.at(at)].map(number));
    }
    let size = result.alphabet.size();
    row.extend(
        Kind::ALL
            .into_iter()
            .flat_map(|kind| binned(kind, size, kind.of(&one.histograms), |count| count as f64)),
    );
    row.extend(Kind::ALL.into_iter().flat_map(|kind| {
        binned(kind, size, chance.and_then(|chance| kind.of(&chance.histograms)), |mean| mean)
    }));
    let reasons = one.undefined.iter().map(|(name, reason)| format!("{name}: {reason}"));
    row.push(Cell::Text(reasons.collect::<Vec<_>>().join("; ")));
    row
}

/// Each column of a histogram with the values that it holds; the last takes all larger ones.
fn bins(kind: Kind, symbols: usize) -> Vec<(String, std::ops::RangeInclusive<i64>)> {
    let (stem, is_open) = match kind {
        Kind::Differences => ("step", false),
        Kind::Gaps => ("gap", true),
        Kind::Phases => ("phase", symbols > 10),
    };
    let own = kind.bins(symbols);
    let last = *own.end();
    let bins = own.map(|bin| (format!("{stem}_{bin}").replace('-', "minus_"), bin..=bin));
    bins.chain(is_open.then(|| (format!("{stem}_over_{last}"), last + 1..=i64::MAX))).collect()
}

fn binned<T: Copy>(
    kind: Kind,
    symbols: usize,
    histogram: Option<&BTreeMap<i64, T>>,
    value: fn(T) -> f64,
) -> impl Iterator<Item = Cell> {
    bins(kind, symbols).into_iter().map(move |(_, range)| {
        number(histogram.map(|bins| bins.range(range).fold(0.0, |sum, (_, &n)| sum + value(n))))
    })
}

fn summary(summary: &Summary) -> Table {
    const KEYS: &str =
        "statistic group less index n estimate low high sd chance chance_sd cohens_d t df p p_holm";
    let mut table = Table::new(KEYS.split(' '));
    let width = table.columns.len();
    let mut row = |labels: [&str; 4], n: usize, numbers: &[&[Option<f64>]]| {
        let cells = labels.into_iter().map(Cell::text).chain([Cell::count(n)]);
        let numbers = numbers.concat().into_iter().map(number);
        table.row(cells.chain(numbers).chain(std::iter::repeat(Cell::Empty)).take(width));
    };
    let estimate = |mean: &Mean| [mean.mean, mean.low, mean.high, mean.sd];
    for group in &summary.groups {
        for (name, index) in group.indices.iter() {
            let chance = [index.chance.mean, index.chance.sd];
            row(
                ["mean", &group.name, "", name],
                index.value.n,
                &[&estimate(&index.value), &chance],
            );
        }
    }
    for pair in &summary.differences {
        let statistic = if pair.paired { "paired_difference" } else { "difference" };
        for (name, one) in pair.indices.iter() {
            let (test, mean) = (&one.test, &one.test.difference);
            let rest =
                [None, None, test.cohens_d, test.t, test.t.and(Some(test.df)), test.p, one.p_holm];
            row([statistic, &pair.first, &pair.second, name], mean.n, &[&estimate(mean), &rest]);
        }
    }
    for (name, retest) in summary.reliability.iter().flat_map(|one| one.indices.iter()) {
        let Some(retest) = retest else { continue };
        let numbers = |icc: Icc| [icc.icc, icc.low, icc.high].map(Some);
        row(["icc_agreement", "", "", name], retest.n, &[&numbers(retest.agreement)]);
        row(["icc_consistency", "", "", name], retest.n, &[&numbers(retest.consistency)]);
    }
    table
}
