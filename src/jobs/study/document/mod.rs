//! A study, laid out as a paper would be.

mod accuracy;
mod patterns;
mod people;
mod prose;

use crate::base::words;
use crate::jobs::study::{Study, Value};
use crate::report::{Cell, Document, Table};

/// What a reader calls each analysis, in the order of the page.
const TITLES: [(&str, &str); 16] = [
    ("table1", "Table 1"),
    ("marked_sequence", "Fig. 1"),
    ("roc", "ROC"),
    ("auc_by_length", "AUC by length"),
    ("trend", "trend"),
    ("baseline", "baseline"),
    ("stability", "stability"),
    ("individuality", "Fig. 3"),
    ("table2", "Table 2"),
    ("familiar", "familiar patterns"),
    ("prediction", "prediction"),
    ("lr", "lr"),
    ("distributions", "distributions"),
    ("rank_curve", "rank curve"),
    ("heat_map", "heat map"),
    ("chunk_shuffle", "chunk shuffle"),
];

pub(crate) fn document(study: &Study) -> Document {
    let title = "A cognitive fingerprint in random generation";
    let title =
        if study.corpus.simulated { format!("{title} (simulated data)") } else { title.into() };
    let mut document = Document::new(title, prose::finding(study));
    document.paragraph(prose::data(study));
    let sections = [
        add_comparison,
        people::add_screening,
        people::add_table1,
        patterns::add_marked_sequence,
        accuracy::add_accuracy,
        accuracy::add_tests,
        patterns::add_individuality,
        patterns::add_bands,
        people::add_familiar,
        people::add_prediction,
        accuracy::add_pairs,
        accuracy::add_shuffle,
        add_left_out,
    ];
    sections.into_iter().for_each(|add| add(&mut document, study));
    document.methods = prose::methods(study);
    document
}

/// One row for each of the study's main numbers.
pub(crate) fn table(study: &Study) -> Table {
    let keys = ["analysis", "quantity", "value", "sd", "se", "t", "z", "p", "paper", "left_out"];
    let mut table = Table::new(keys.into_iter().chain(["simulated"]));
    let mut row = |one: &Value, reason: &str| {
        let numbers = [one.value, one.sd, one.se, one.t, one.z, one.p].map(|x| Cell::number(x, 4));
        let words =
            [one.paper.unwrap_or(""), reason, &study.corpus.simulated.to_string()].map(Cell::text);
        let labels = [one.analysis, &one.quantity].map(Cell::text);
        table.row(labels.into_iter().chain(numbers).chain(words));
    };
    study.values.iter().for_each(|one| row(one, ""));
    for (&analysis, reason) in &study.left_out {
        row(&Value { analysis, ..Value::default() }, reason);
    }
    table
}

fn add_comparison(document: &mut Document, study: &Study) {
    let here = if study.corpus.simulated { "simulated" } else { "this data" };
    let columns =
        [("quantity", ""), ("value", here), ("test", "test"), ("p", "p"), ("paper", "the paper")];
    let mut table = Table::new(columns);
    for one in &study.values {
        let Some(paper) = one.paper else { continue };
        let statistics = [("t", one.t), ("z", one.z)].into_iter();
        let test =
            statistics.filter_map(|(name, value)| Some(format!("{name} = {}", shown(value?, 2))));
        let value = plus_minus(one.value, one.sd.or(one.se), one.decimals);
        let p = one.p.map_or(Cell::text(""), |p| Cell::text(Cell::P(p).shown()));
        table.row([
            Cell::text(&one.quantity),
            Cell::Text(value),
            Cell::Text(test.collect()),
            p,
            Cell::text(paper),
        ]);
    }
    if !table.rows.is_empty() {
        document.heading("Beside the paper");
        document.table(table);
        document.paragraph(
            "After ± comes the standard deviation for the means of redundancy and run_ups, and \
             otherwise the standard error. The paper is Schulz et al. (2021): 115 people spoke \
             300 digits from 1 to 9, twice within an hour, and 20 of them again a week later. \
             The result on guessing is from its authors' earlier paper.",
        );
    }
}

fn add_left_out(document: &mut Document, study: &Study) {
    let mut reasons: Vec<(&str, Vec<&str>)> = Vec::new();
    for (key, title) in TITLES {
        let Some(reason) = study.left_out.get(key) else { continue };
        match reasons.iter_mut().find(|(known, _)| known == reason) {
            Some((_, titles)) => titles.push(title),
            None => reasons.push((reason, vec![title])),
        }
    }
    if !reasons.is_empty() {
        document.heading("Left out");
    }
    for (reason, titles) in reasons {
        let titles = words::list(titles, TITLES.len());
        let (initial, rest) = titles.split_at(usize::from(!titles.starts_with("lr")));
        document.paragraph(format!("{}{rest}: {reason}", initial.to_uppercase()));
    }
}

fn shown(value: impl Into<Option<f64>>, decimals: usize) -> String {
    Cell::number(value, decimals).shown()
}

fn plus_minus(value: Option<f64>, spread: Option<f64>, decimals: usize) -> String {
    let spread = spread.map(|spread| format!(" ± {}", shown(spread, decimals)));
    shown(value, decimals) + &spread.unwrap_or_default()
}

/// `p = 0.031` or `p < 0.0001`.
fn p_phrase(p: Option<f64>) -> String {
    let text = Cell::p(p).shown();
    text.strip_prefix('<').map_or_else(|| format!("p = {text}"), |bound| format!("p < {bound}"))
}
