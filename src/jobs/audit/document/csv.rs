//! An audit, and the parsed replies, for a spreadsheet.

use std::io::{self, Write};

use crate::jobs::audit::{Audit, Group, Measure, Parsed, Test};
use crate::report::{Cell, Table, write_csv};

const COLUMNS: [&str; 11] = [
    "section",
    "name",
    "value",
    "low",
    "high",
    "fair",
    "people",
    "statistic",
    "p",
    "p_corrected",
    "note",
];

/// One row for each count, verdict, test, measure, favourite and loop of each group.
pub(crate) fn table(audit: &Audit) -> Table {
    let titles = audit.by.iter().map(String::as_str).chain(COLUMNS);
    let mut table = Table::new(titles);
    for group in &audit.groups {
        for entry in entries(group) {
            let key = group.key.iter().map(|(_, value)| Cell::text(value));
            let Entry {
                section,
                name,
                value,
                low,
                high,
                fair,
                people,
                statistic,
                p,
                p_corrected,
                note,
            } = entry;
            let numbers = [value, low, high, fair, people, statistic, p, p_corrected]
                .map(|number| Cell::number(number, 4));
            table.row(
                key.chain([Cell::text(section), Cell::Text(name)])
                    .chain(numbers)
                    .chain([Cell::Text(note)]),
            );
        }
    }
    table
}

#[derive(Default)]
struct Entry {
    section: &'static str,
    name: String,
    value: Option<f64>,
    low: Option<f64>,
    high: Option<f64>,
    fair: Option<f64>,
    people: Option<f64>,
    statistic: Option<f64>,
    p: Option<f64>,
    p_corrected: Option<f64>,
    note: String,
}

impl Entry {
    fn new(section: &'static str, name: impl ToString, value: impl Into<Option<f64>>) -> Self {
        Self { section, name: name.to_string(), value: value.into(), ..Self::default() }
    }

    fn of_test(test: &Test) -> Self {
        let &Test { statistic, p, p_corrected, expected: fair, .. } = test;
        let note = test.effect.as_ref().or(test.reason.as_ref()).cloned().unwrap_or_default();
        Self {
            fair,
            statistic,
            p,
            p_corrected,
            note,
            ..Self::new("test", test.name, test.observed)
        }
    }

    fn of_measure(measure: &Measure) -> Self {
        let &Measure { value, low, high, fair, people, .. } = measure;
        Self { low, high, fair: Some(fair), people, ..Self::new("measure", &measure.name, value) }
    }
}

fn entries(group: &Group) -> Vec<Entry> {
    let counts = [("replies", group.replies), ("unusable", group.unusable), ("draws", group.draws)];
    let mut all = Vec::from(counts.map(|(name, count)| Entry::new("count", name, count as f64)));
    all.extend(
        group
            .unusable_reasons
            .iter()
            .map(|(reason, &count)| Entry::new("unusable", reason, count as f64)),
    );
    let outcome = serde_json::to_value(group.verdict.outcome).unwrap_or_default();
    let verdict = Entry::new("verdict", outcome.as_str().unwrap_or_default(), None);
    all.push(Entry { p_corrected: group.verdict.p, note: group.verdict.text.clone(), ..verdict });
    all.extend(group.tests.iter().map(Entry::of_test));
    if let Some(coins) = &group.coins {
        let by_prompt = coins.prompt_order.iter().map(|order| &order.first_heads);
        all.extend(coins.measures.iter().chain(by_prompt).map(Entry::of_measure));
    }
    if let Some(numbers) = &group.numbers {
        let measures = [
            ("mean", numbers.mean),
            ("sd", numbers.sd),
            ("distinct", Some(numbers.distinct as f64)),
        ];
        all.extend(measures.map(|(name, value)| Entry::new("measure", name, value)));
        all.extend(
            numbers.favourites.iter().map(|one| Entry::new("favourite", one.value, one.share)),
        );
    }
    all.extend(group.loops.iter().map(|tail| {
        let entry = Entry::new("loop", format!("reply {}", tail.reply), tail.period as f64);
        Entry { note: tail.to_string(), ..entry }
    }));
    all
}

pub(crate) fn write_parsed(out: &mut dyn Write, parsed: &Parsed) -> io::Result<()> {
    let (header, rows) = parsed_rows(parsed);
    write_csv(out, header, rows)
}

pub(crate) fn parsed_table(parsed: &Parsed) -> Table {
    let (header, rows) = parsed_rows(parsed);
    Table::with_rows(header, rows)
}

/// One row for each reply, which the corpus reader takes without an option.
fn parsed_rows<'a>(parsed: &'a Parsed) -> (Vec<&'a str>, impl Iterator<Item = Vec<Cell>>) {
    let (replies, sessions) = (parsed.replies, parsed.sessions());
    let (columns, names): (Vec<usize>, Vec<&str>) = parsed.facts().unzip();
    let row = move |reply: usize| {
        let (sequence, length, unusable) = match parsed.sequence(reply)? {
            Ok(sequence) => {
                (Cell::text(&sequence), Cell::count(sequence.split(' ').count()), Cell::Empty)
            }
            Err(reason) => (Cell::Empty, Cell::Empty, Cell::text(reason)),
        };
        let mut cells = vec![Cell::Text(parsed.author(reply)), Cell::Text(sessions(reply))];
        cells.extend(
            columns
                .iter()
                .map(|&column| Cell::text(replies.cell(reply, column).unwrap_or_default())),
        );
        cells.extend([sequence, length, unusable, Cell::text(replies.replies[reply].text())]);
        Some(cells)
    };
    let header =
        [&["author", "session"][..], &names, &["sequence", "length", "unusable", "raw_reply"]]
            .concat();
    (header, (0..parsed.len()).filter_map(row))
}
