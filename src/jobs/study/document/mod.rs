//! A study, laid out as a paper would be.

mod accuracy;
mod numbers;
mod patterns;
mod people;
mod prose;

use crate::base::words;
use crate::jobs::study::{Study, Value};
use crate::report::{Cell, Document, Outcome, Table};
use numbers::shown;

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

impl Outcome for Study {
    fn document(&self) -> Document {
        let title = "A cognitive fingerprint in random generation";
        let mut document = Document::new(title, prose::finding(self));
        document.paragraph(prose::data(self));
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
        sections.into_iter().for_each(|add| add(&mut document, self));
        document.methods = prose::methods(self);
        document
    }

    /// One row for each of the study's main numbers.
    fn table(&self) -> Table {
        let keys =
            ["analysis", "quantity", "value", "sd", "se", "t", "z", "p", "paper", "left_out"];
        let mut table = Table::new(keys.into_iter().chain(["simulated", "contrast"]));
        let mut row = |one: &Value, reason: &str| {
            let numbers =
                [one.value, one.sd, one.se, one.t, one.z, one.p].map(|x| Cell::number(x, 4));
            let simulated = &self.corpus.simulated.to_string();
            let contrast = one.contrast.as_deref().unwrap_or("");
            let words = [one.paper.unwrap_or(""), reason, simulated, contrast].map(Cell::text);
            let labels = [one.analysis, &one.quantity].map(Cell::text);
            table.row(labels.into_iter().chain(numbers).chain(words));
        };
        self.values.iter().for_each(|one| row(one, ""));
        for (&analysis, reason) in &self.left_out {
            row(&Value { analysis, ..Value::default() }, reason);
        }
        table
    }
}

fn add_comparison(document: &mut Document, study: &Study) {
    let here = if study.corpus.simulated { "simulated" } else { "this data" };
    let mut table = Table::new(["", here, "SD", "SE", "test", "p", "the paper"]);
    for one in &study.values {
        let Some(paper) = one.paper else { continue };
        let statistics = [("t", one.t), ("z", one.z)].into_iter();
        let test =
            statistics.filter_map(|(name, value)| Some(format!("{name} = {}", shown(value?, 2))));
        let quantity = one.label.as_ref().unwrap_or(&one.quantity);
        let numbers = [one.value, one.sd, one.se].map(|number| Cell::number(number, one.decimals));
        let p = one.p.map(|p| Cell::P(p).shown()).unwrap_or_default();
        let words = [test.collect(), p, paper.into()].map(Cell::Text);
        table.row([Cell::text(quantity)].into_iter().chain(numbers).chain(words));
    }
    if !table.rows.is_empty() {
        document.heading("Beside the paper");
        document.table(table);
        document.paragraph(
            "SD is the standard deviation between authors, and SE the standard error. The paper is \
             Schulz et al. (2021), whose ± is an SD: 115 people spoke 300 digits from 1 to 9, twice \
             within an hour, and 20 of them again a week later. The result on prediction is from \
             its authors' earlier paper.",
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
        document.paragraph(format!("Not done ({}): {reason}", words::list(titles, TITLES.len())));
    }
}
