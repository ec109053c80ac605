//! The indices for a spreadsheet: one row a sequence, or one row an estimate of the summary.

use std::collections::{BTreeMap, BTreeSet};

use super::figures::Kind;
use crate::jobs::indices::{
    CATALOGUE, Difference, GroupIndex, Indices, Mean, Retest, SequenceIndices, Summary,
};
use crate::report::Cell;

/// The header, and rows that are made only as they are asked for.
type Rows<'a> = (Vec<String>, Box<dyn Iterator<Item = Vec<Cell>> + 'a>);

pub(super) fn rows(result: &Indices) -> Rows<'_> {
    result.summary.as_ref().map_or_else(|| sequences(result), summary)
}

fn number(value: impl Into<Option<f64>>) -> Cell {
    Cell::number(value, 4)
}

fn sequences(result: &Indices) -> Rows<'_> {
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
    let header = labels.chain(keys.clone()).collect();
    let row = move |one: &SequenceIndices| {
        let given =
            attributes.iter().map(|&key| one.attributes.get(key).map_or(Cell::Empty, Cell::text));
        let labels = [Cell::text(&one.author), Cell::text(&one.session)].into_iter().chain(given);
        labels.chain(measurements(one, result)).collect()
    };
    (header, Box::new(result.sequences.iter().map(row)))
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
    for kind in Kind::ALL {
        row.extend(binned(kind, size, kind.of(&one.histograms), |count| count as f64));
    }
    for kind in Kind::ALL {
        row.extend(binned(kind, size, chance.and_then(|one| kind.of(&one.histograms)), |mean| {
            mean
        }));
    }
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

fn summary(summary: &Summary) -> Rows<'_> {
    const KEYS: &str =
        "statistic group less index n estimate low high sd chance chance_sd cohens_d t df p p_holm";
    fn row(labels: [&str; 4], n: usize, numbers: &[Option<f64>]) -> Vec<Cell> {
        let cells = labels.into_iter().map(Cell::text).chain([Cell::count(n)]);
        let numbers = numbers.iter().copied().chain(std::iter::repeat(None)).map(number);
        cells.chain(numbers).take(KEYS.split(' ').count()).collect()
    }
    let means = summary.groups.iter().flat_map(|group| {
        group.indices.iter().map(|(name, GroupIndex { value, chance, .. })| {
            let numbers = [value.mean, value.low, value.high, value.sd, chance.mean, chance.sd];
            row(["mean", &group.name, "", name], value.n, &numbers)
        })
    });
    let differences = summary.differences.iter().flat_map(|pair| {
        let statistic = if pair.paired { "paired_difference" } else { "difference" };
        pair.indices.iter().map(|(name, Difference { test, p_holm })| {
            let Mean { n, mean, low, high, sd, .. } = test.difference;
            let (t, df) = (test.t, test.t.and(Some(test.df)));
            let numbers = [mean, low, high, sd, None, None, test.cohens_d, t, df, test.p, *p_holm];
            row([statistic, &pair.first, &pair.second, name], n, &numbers)
        })
    });
    let retests = summary.reliability.iter().flat_map(|one| one.indices.iter());
    let retests = retests.filter_map(|(name, retest)| retest.map(|retest| (name, retest)));
    let retests = retests.flat_map(|(name, Retest { n, agreement, consistency })| {
        [("icc_agreement", agreement), ("icc_consistency", consistency)].map(|(kind, icc)| {
            row([kind, "", "", name], n, &[icc.icc, icc.low, icc.high].map(Some))
        })
    });
    (KEYS.split(' ').map(String::from).collect(), Box::new(means.chain(differences).chain(retests)))
}
