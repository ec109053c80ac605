//! An audit, laid out for reading.

mod coin_figures;
mod coin_tables;
mod csv;
mod figures;
mod number_figures;

pub(crate) use csv::{parsed_table, table, write_parsed};

use crate::base::words;
use crate::jobs::audit::{Audit, Group, Kind, Outcome};
use crate::report::{Cell, Document, Table};

/// With more groups, one table of p-values takes the place of a table for each.
const MAX_DETAILED: usize = 6;

pub(crate) fn document(audit: &Audit) -> Document {
    let title = match audit.kind {
        Kind::Coins => "How random are these coin flips?",
        _ => "How random are these numbers?",
    };
    let mut document = Document::new(title, finding(audit));
    if audit.groups.len() > 1 {
        document.table(overview(audit));
    }
    for group in &audit.groups {
        add_group(&mut document, audit, group);
    }
    if audit.groups.len() > MAX_DETAILED {
        add_p_values(&mut document, audit);
    }
    match audit.kind {
        _ if audit.groups.iter().all(|group| group.draws == 0) => {}
        Kind::Coins => coin_tables::add(&mut document, audit),
        _ => number_figures::add(&mut document, audit),
    }
    document.methods = methods(audit);
    document
}

/// Such as `gpt-4, 0.7`.
fn label(key: &[(String, String)]) -> String {
    let values: Vec<&str> =
        key.iter().map(|(_, value)| value.as_str()).filter(|value| !value.is_empty()).collect();
    match key {
        [] => "all replies".into(),
        [(column, _), ..] if values.is_empty() => format!("no {column}"),
        _ => values.join(", "),
    }
}

/// The heading of a column of such labels.
fn label_title(audit: &Audit) -> String {
    if audit.by.is_empty() { "group".into() } else { audit.by.join(", ") }
}

/// A table whose first column names the group. Such tables are only shown, so they need no keys.
fn group_table(audit: &Audit, columns: impl IntoIterator<Item = impl ToString>) -> Table {
    let titles =
        [label_title(audit)].into_iter().chain(columns.into_iter().map(|title| title.to_string()));
    Table::new(titles)
}

fn source(audit: &Audit) -> String {
    audit.kind.fair_source(audit.p.unwrap_or_default())
}

fn finding(audit: &Audit) -> String {
    let sum = |part: fn(&Group) -> usize| audit.groups.iter().map(part).sum::<usize>();
    let with =
        |outcome| audit.groups.iter().filter(|group| group.verdict.outcome == outcome).count();
    let (noun, source) = (audit.kind.noun(), source(audit));
    let tested = audit.groups.len() - with(Outcome::Untested);
    let verdict = match (with(Outcome::Departs), tested) {
        (_, 0) => "There is too little here to test.".into(),
        (0, _) => format!("There is no evidence against {source}, which does not prove one."),
        (1, 1) => format!("These {noun}s are unlike those of {source}."),
        (1, _) => format!("1 of the {tested} groups tested is unlike {source}."),
        (all, _) if all == tested => format!("All {tested} groups tested are unlike {source}."),
        (some, _) => format!("{some} of the {tested} groups tested are unlike {source}."),
    };
    let replies = words::count(sum(|group| group.replies), "reply");
    let draws = words::count(sum(|group| group.draws), noun);
    match sum(|group| group.unusable) {
        0 if sum(|group| group.replies) == 1 => format!("{verdict} The audit covers {draws}."),
        0 => format!("{verdict} The audit covers {draws} from {replies}."),
        unusable => format!(
            "{verdict} The audit covers {draws} from {replies}, {} of them unusable.",
            words::grouped(unusable)
        ),
    }
}

fn overview(audit: &Audit) -> Table {
    let mut table = group_table(audit, ["replies", "unusable", "draws", "corrected p", "verdict"]);
    for group in &audit.groups {
        let verdict = match group.verdict.outcome {
            Outcome::Departs => "not fair",
            Outcome::NoEvidence => "no evidence against",
            Outcome::Untested => "not tested",
        };
        let counts = [group.replies, group.unusable, group.draws].map(Cell::count);
        let rest = [Cell::p(group.verdict.p), Cell::text(verdict)];
        table.row([Cell::Text(label(&group.key))].into_iter().chain(counts).chain(rest));
    }
    table
}

fn add_group(document: &mut Document, audit: &Audit, group: &Group) {
    let is_detailed = audit.groups.len() <= MAX_DETAILED;
    let reasons = group
        .unusable_reasons
        .iter()
        .map(|(reason, count)| format!("{reason} ({})", words::grouped(count)));
    let unusable = if group.unusable > 0 {
        format!(" Unusable replies: {}.", words::list(reasons, 9))
    } else {
        String::new()
    };
    if !is_detailed {
        if std::ptr::eq(group, &audit.groups[0]) {
            document.heading("Verdicts");
        }
        return document.paragraph(format!(
            "{}. {}{unusable}",
            label(&group.key),
            group.verdict.text
        ));
    }
    document.heading(if audit.by.is_empty() { "Verdict".into() } else { label(&group.key) });
    document.paragraph(format!("{}{unusable}", group.verdict.text));
    if group.verdict.tests > 0 {
        add_tests(document, group);
    }
}

fn add_tests(document: &mut Document, group: &Group) {
    let mut table = Table::new(["test", "statistic", "p", "corrected", "effect"]);
    let mut skipped: Vec<(&str, Vec<&str>)> = Vec::new();
    for test in &group.tests {
        let Some(reason) = test.reason.as_deref() else {
            let decimals = |value: f64| {
                if value.fract() == 0.0 {
                    0
                } else if value.abs() < 1.0 {
                    4
                } else {
                    2
                }
            };
            table.row([
                Cell::text(test.name),
                Cell::number(test.statistic, test.statistic.map_or(0, decimals)),
                Cell::p(test.p),
                Cell::p(test.p_corrected),
                Cell::text(test.effect.as_deref().unwrap_or_default()),
            ]);
            continue;
        };
        match skipped.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, names)) => names.push(test.name),
            None => skipped.push((reason, vec![test.name])),
        }
    }
    document.table(table);
    if !skipped.is_empty() {
        let parts: Vec<String> = skipped
            .iter()
            .map(|(reason, names)| format!("{} ({reason})", names.join(", ")))
            .collect();
        document.paragraph(format!("Not tested: {}.", parts.join("; ")));
    }
}

fn add_p_values(document: &mut Document, audit: &Audit) {
    const COLUMNS: usize = 6;
    let is_made = |name: &&str| {
        audit.groups.iter().any(|group| group.test(name).is_some_and(|test| test.p.is_some()))
    };
    let names: Vec<&str> =
        audit.groups[0].tests.iter().map(|test| test.name).filter(is_made).collect();
    if !names.is_empty() {
        document.heading("Corrected p of each test");
    }
    for names in names.chunks(COLUMNS) {
        let mut table = group_table(audit, names);
        for group in &audit.groups {
            let p = |name: &&str| Cell::p(group.test(name).and_then(|test| test.p_corrected));
            table.row([Cell::Text(label(&group.key))].into_iter().chain(names.iter().map(p)));
        }
        document.table(table);
    }
}

fn methods(audit: &Audit) -> String {
    let battery = match audit.kind {
        Kind::Coins => {
            "The measures follow Van Koevering and Kleinberg (2024), in overlapping windows of \
             eight \
             flips. Shares of heads had exact binomial mid-p tests. Dependence on earlier flips had \
             score tests in which each flip counts once, so that the overlap of windows does not \
             inflate the evidence. Intervals are 95% jackknife intervals over whole replies (over \
             stretches of them in groups of fewer than ten), and Wilson intervals for first flips. \
             The LASSO was scored by five-fold cross-validation, with its penalty chosen within the \
             training folds."
        }
        Kind::Integers => {
            "Frequencies of values, last digits and neighbouring pairs had chi-square tests, order \
             had the Wald–Wolfowitz test and the lag-1 correlation, and immediate repeats had an \
             exact binomial mid-p test. No test of order reached from one reply into another."
        }
        Kind::Uniform => {
            "The distribution had chi-square and finite-sample Kolmogorov–Smirnov tests, and the \
             gaps between sorted values were held against 9,999 simulated samples. Decimal digits \
             and neighbouring pairs had chi-square tests, and order had the Wald–Wolfowitz test and \
             the lag-1 correlation. No test of order reached from one reply into another."
        }
    };
    format!(
        "Sequences were taken from the raw replies by fixed rules, and unusable replies were \
         counted \
         and left out. Each group was compared with {}. {battery} Replies were also searched for \
         loops and compared with each other. Within each group, p-values were corrected by Holm's \
         method for a familywise error rate of {}, of which a twentieth went to the tests for loops, \
         copies, favourites and gaps. There was no correction across groups.",
        source(audit),
        audit.alpha
    )
}
