//! The classic indices as a document and as CSV.

mod csv;
mod figures;
mod summary;
mod tables;

use std::collections::BTreeMap;
use std::io::{self, Write};

pub(crate) use tables::{TEST_COLUMNS, test_cells};

use crate::base::notice::option;
use crate::base::words;
use crate::jobs::indices::{CATALOGUE, Chance, GroupIndex, Indices, SequenceIndices};
use crate::report::{Cell, Document, Outcome, Table, write_csv};
use tables::{by_index, mean_cell};

/// More sequences than this are for a spreadsheet, and as text would take more memory than the
/// result does.
const MAX_SEQUENCES: usize = 1000;

/// The indices that fit side by side on a terminal, as ranges of the catalogue.
const PANELS: [(&str, std::ops::Range<usize>); 5] = [
    ("Use of symbols and pairs", 0..8),
    ("Steps and turns", 8..13),
    ("Repeating and avoiding", 13..19),
    ("Ginsburg & Karpiuk", 19..24),
    ("Spread and counting", 24..30),
];

impl Outcome for Indices {
    fn table(&self) -> Table {
        let (header, rows) = csv::rows(self);
        Table::with_rows(header, rows)
    }

    fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (header, rows) = csv::rows(self);
        write_csv(out, header, rows)
    }

    fn document(&self) -> Document {
        let mut document = Document::new("Classic indices of randomness", finding(self));
        document.heading("Against chance");
        document.table(overview(self));
        figures::add_all(&mut document, self);
        match &self.summary {
            Some(summary) => summary::add(&mut document, summary),
            None if self.sequences.len() > 1 => add_sequences(&mut document, self),
            None => {}
        }
        add_undefined(&mut document, self);
        document.methods = methods(self);
        document
    }
}

fn finding(result: &Indices) -> String {
    let overall = &result.overall;
    let noun = if result.simulated { "simulated sequence" } else { "sequence" };
    let sequences = words::count(overall.sequences, noun);
    let data = format!("{sequences} by {}", words::count(overall.authors, "author"));
    let z = overall.indices.iter().filter_map(|(name, index)| Some((name, index.z.mean?)));
    let mut far: Vec<(&str, f64)> = z.collect();
    let compared = far.len();
    if compared == 0 {
        return format!("These are the indices of {data}. They were not compared with chance.");
    }
    // Single random sequences are often one SD from chance; their mean over many authors is not.
    let (threshold, amount) = if overall.authors < 4 { (2.0, "two SDs") } else { (1.0, "one SD") };
    far.retain(|(_, z)| z.abs() > threshold);
    far.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let side = |z: f64| if z > 0.0 { "above" } else { "below" };
    let named =
        far.iter().take(3).map(|&(name, z)| format!("{name} ({:.1} SD {})", z.abs(), side(z)));
    let detail = match far.len() {
        0 => "Chance is what uniform random sequences of the same length give".into(),
        _ => format!("Furthest from chance: {}", words::list(named, 3)),
    };
    let (verb, average) = (if far.len() == 1 { "lies" } else { "lie" }, overall.sequences > 1);
    format!(
        "In {data}, {} of {compared} indices {verb} more than {amount} from chance{}. {detail}.",
        far.len(),
        if average { " on average" } else { "" }
    )
}

fn overview(result: &Indices) -> Table {
    let mean = if result.sequences.len() == 1 { "value" } else { "mean" };
    by_index(&[mean, "SD", "chance", "its SD", "z", "what it measures"], |at| {
        let GroupIndex { value, chance, z } = result.overall.indices.at(at);
        let numbers = [Some(value.mean?), value.sd, chance.mean, chance.sd];
        let rest = [Cell::number(z.mean, 1), Cell::text(CATALOGUE[at].meaning)];
        Some(numbers.map(|number| mean_cell(number, at)).into_iter().chain(rest).collect())
    })
}

fn add_sequences(document: &mut Document, result: &Indices) {
    let chance = &result.chance;
    let shown = [chance.first(), chance.get(chance.len() / 2), chance.last()];
    let mut shown: Vec<&Chance> = shown.into_iter().flatten().collect();
    // Lengths within a tenth of each other have nearly the same chance levels.
    shown.dedup_by(|later, kept| 10 * later.length <= 11 * kept.length);
    let sequences = &result.sequences[..result.sequences.len().min(MAX_SEQUENCES)];
    for (heading, range) in PANELS {
        let indices = Vec::from_iter(range.filter(|&at| result.overall.indices.at(at).value.n > 0));
        if !indices.is_empty() {
            document.heading(heading);
            document.table(panel(&indices, &shown, sequences));
        }
    }
    if sequences.len() < result.sequences.len() {
        let shown = words::grouped(MAX_SEQUENCES);
        document.paragraph(format!("Only the first {shown} sequences are shown."));
    }
    let (csv, summary) = (option("format").with("csv"), option("summary"));
    document.paragraph(format!(
        "{csv} gives a row for every sequence, with the histograms and the chance level of its \
         own length. {summary} gives means, differences and test–retest reliability."
    ));
}

fn panel(indices: &[usize], chance: &[&Chance], sequences: &[SequenceIndices]) -> Table {
    let names = indices.iter().map(|&at| CATALOGUE[at].name);
    let mut table = Table::new(["author", "session", "length"].into_iter().chain(names));
    let mut row = |author: &str, session: &str, length: usize, cell: &dyn Fn(usize) -> Cell| {
        let labels = [Cell::text(author), Cell::text(session), Cell::count(length)];
        table.row(labels.into_iter().chain(indices.iter().map(|&at| cell(at))));
    };
    for Chance { length, indices, .. } in chance {
        row("(chance)", "mean", *length, &|at| mean_cell(indices.at(at).mean, at));
        row("(chance)", "SD", *length, &|at| mean_cell(indices.at(at).sd, at));
    }
    for one in sequences {
        let cell = |at: usize| Cell::number(*one.indices.at(at), CATALOGUE[at].decimals);
        row(&one.author, &one.session, one.length, &cell);
    }
    table
}

fn add_undefined(document: &mut Document, result: &Indices) {
    let mut counts = BTreeMap::<(&str, &str), usize>::new();
    for (name, reason) in result.sequences.iter().flat_map(|one| &one.undefined) {
        *counts.entry((reason, name)).or_default() += 1;
    }
    let mut alike = BTreeMap::<(&str, usize), Vec<&str>>::new();
    for ((reason, name), count) in counts {
        alike.entry((reason, count)).or_default().push(name);
    }
    if !alike.is_empty() {
        document.heading("Undefined values");
    }
    for ((reason, count), names) in alike {
        let (names, count) = (words::list(names, CATALOGUE.len()), words::count(count, "sequence"));
        document.paragraph(format!("{names} ({count}): {reason}."));
    }
}

fn methods(result: &Indices) -> String {
    let mut text = format!(
        "The indices of Towse & Neil (1998) were computed with the conventions of RgCalc, and \
         those of Ginsburg & Karpiuk (1994) as published, for the alphabet {}.",
        result.alphabet
    );
    if let Some((shortest, longest)) = result.chance.first().zip(result.chance.last()) {
        let mut counts =
            vec![words::grouped(longest.simulations), words::grouped(shortest.simulations)];
        counts.dedup();
        text += &format!(
            " Chance levels are the mean and standard deviation (SD) of each index in {} seeded \
             uniform random sequences of the same length and alphabet, and z is the distance from \
             that mean in those SDs.",
            counts.join(" to ")
        );
    }
    text += " In means over authors, an author with several sequences counts once, by their \
             average; intervals are 95% intervals by Student's t.";
    if result.summary.is_some() {
        text += " Groups that share authors were compared by paired t tests and others by Welch's \
                 test, two-sided, with Holm's correction over the indices. Test–retest reliability \
                 is the single-measurement intraclass correlation for absolute agreement, \
                 ICC(2,1), beside that for consistency, ICC(3,1) (Shrout & Fleiss, 1979).";
    }
    if result.simulated {
        text += " The data are simulated and say nothing about people.";
    }
    text
}
