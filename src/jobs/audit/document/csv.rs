//! An audit for a spreadsheet.

use crate::jobs::audit::{Audit, Group, Measure, Outcome, Test};
use crate::report::Cell;

const COLUMNS: &str = "section name value low high fair people statistic p p_corrected note";

pub(super) fn header(audit: &Audit) -> impl Iterator<Item = &str> {
    audit.by.iter().map(String::as_str).chain(COLUMNS.split(' '))
}

/// One for each count, verdict, test, measure, favourite and loop.
pub(super) fn rows(group: &Group) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    // `numbers` fills the columns from `value` on, as far as it reaches.
    let mut row = |section: &str, name: &str, numbers: &[Option<f64>], note: &str| {
        let key = group.key.iter().map(|(_, value)| value.as_str());
        let numbers = (0..8).map(|at| Cell::number(numbers.get(at).copied().flatten(), 4));
        let names = key.chain([section, name]).map(Cell::text);
        rows.push(names.chain(numbers).chain([Cell::text(note)]).collect());
    };
    let counts = [("replies", group.replies), ("unusable", group.unusable), ("draws", group.draws)];
    for (name, count) in counts {
        row("count", name, &[Some(count as f64)], "");
    }
    for (reason, &count) in &group.unusable_reasons {
        row("unusable", reason, &[Some(count as f64)], "");
    }
    let outcome = match group.verdict.outcome {
        Outcome::Departs => "departs",
        Outcome::NoEvidence => "no_evidence",
        Outcome::Untested => "untested",
    };
    row("verdict", outcome, &[&[None; 7][..], &[group.verdict.p]].concat(), &group.verdict.text);
    for test @ &Test { name, observed, expected, statistic, p, p_corrected, .. } in &group.tests {
        let note = test.effect.as_deref().or(test.reason.as_deref()).unwrap_or_default();
        row("test", name, &[observed, None, None, expected, None, statistic, p, p_corrected], note);
    }
    if let Some(coins) = &group.coins {
        let by_prompt = coins.prompt_order.iter().map(|order| &order.first_heads);
        for measure in coins.measures.iter().chain(by_prompt) {
            let &Measure { value, low, high, fair, people, .. } = measure;
            row("measure", &measure.name, &[value, low, high, Some(fair), people], "");
        }
    }
    if let Some(numbers) = &group.numbers {
        row("measure", "mean", &[numbers.mean], "");
        row("measure", "sd", &[numbers.sd], "");
        row("measure", "distinct", &[Some(numbers.distinct as f64)], "");
        for one in &numbers.favourites {
            row("favourite", &one.value.to_string(), &[Some(one.share)], "");
        }
    }
    for tail in &group.loops {
        let name = format!("reply {}", tail.reply);
        row("loop", &name, &[Some(tail.period as f64)], &tail.to_string());
    }
    rows
}
