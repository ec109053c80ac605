//! The study's main numbers in one list, each beside what Schulz et al. (2021) reported.

use super::{BySession, Contrast, Study, Value};
use crate::Method;
use crate::jobs::indices::TTest;
use crate::jobs::matching::Accuracy;
use crate::jobs::predict::Rule;

/// The paper's AUC over the short interval.
pub(super) fn auc(result: &Accuracy) -> Option<&'static str> {
    match (result.method, result.length?) {
        (Method::Dls, 2) => Some("0.945"),
        (Method::Dls, 6) => Some("0.965"),
        (Method::Exact, 2) => Some("0.944"),
        (Method::Exact, 3) => Some("0.843"),
        (Method::Exact, 6) => Some("chance"),
        _ => None,
    }
}

/// Table 1: the index's name, its decimals, and the first session, the second and their test.
pub(super) const TABLE1: [(&str, usize, [&str; 3]); 2] = [
    ("redundancy", 4, ["0.008 ± 0.006", "0.010 ± 0.007", "t = -4.20"]),
    ("run_ups", 2, ["1.71 ± 0.23", "1.58 ± 0.19", "t = 9.64"]),
];

pub(super) fn values(study: &Study) -> Vec<Value> {
    let parts = [screening, table1, aucs, contrasts, patterns, prediction, controls];
    parts.into_iter().flat_map(|part| part(study)).collect()
}

impl Value {
    fn new(analysis: &'static str, quantity: impl Into<String>, value: Option<f64>) -> Self {
        Self { analysis, quantity: quantity.into(), value, decimals: 3, ..Self::default() }
    }

    fn of_test(analysis: &'static str, quantity: impl Into<String>, test: &TTest) -> Self {
        let value = Self::new(analysis, quantity, test.difference.mean);
        Self { se: test.difference.sem, t: test.t, p: test.p, decimals: 4, ..value }
    }

    fn of_contrast(analysis: &'static str, quantity: impl Into<String>, test: &Contrast) -> Self {
        let value = Self::new(analysis, quantity, Some(test.value));
        Self { se: Some(test.se), z: test.z, p: test.p, ..value }
    }

    fn beside(self, paper: impl Into<Option<&'static str>>) -> Self {
        Self { paper: paper.into(), ..self }
    }
}

fn screening(study: &Study) -> Vec<Value> {
    let screening = &study.screening;
    let flagged = |reason: &str, authors: usize, paper| {
        let quantity = format!("flagged for {reason}, of {}", screening.authors);
        let value = Value::new("screening", quantity, Some(authors as f64));
        Value { decimals: 0, ..value }.beside(paper)
    };
    let pauses = screening.paused.map(|paused| flagged("pauses", paused, "12 of 130"));
    [flagged("frequencies", screening.uneven, "3 of 130")].into_iter().chain(pauses).collect()
}

fn table1(study: &Study) -> Vec<Value> {
    let Some(table) = &study.table1 else { return Vec::new() };
    let mut values = Vec::new();
    let indices = [Some(&table.redundancy), table.run_ups.as_ref()];
    for (index, (name, decimals, paper)) in indices.into_iter().zip(TABLE1) {
        let Some(BySession { sessions, difference }) = index else { continue };
        for one in sessions {
            let quantity = format!("{name}, session {}", one.session);
            let value = Value::new("table1", quantity, one.value.mean);
            let paper = study.sessions.part_of(&one.session).map(|part| paper[part]);
            values.push(Value { sd: one.value.sd, decimals, ..value }.beside(paper));
        }
        if let Some(test) = difference {
            let value = Value::of_test("table1", format!("{name}, first minus second"), test);
            let (decimals, contrast) = (decimals.max(3), study.sessions.contrast());
            let label = contrast.as_ref().map(|contrast| format!("{name}, {contrast}"));
            values.push(Value { decimals, contrast, label, ..value }.beside(paper[2]));
        }
    }
    values
}

fn aucs(study: &Study) -> Vec<Value> {
    let mut values = Vec::new();
    for (at, interval) in study.auc_by_length.iter().flatten().enumerate() {
        let retest = interval.retest.as_ref().map(|name| format!(", retest {name}"));
        for one in &interval.results {
            let quantity = format!("AUC of {}{}", one.matcher(), retest.as_deref().unwrap_or(""));
            let value = Value { se: one.auc_se, ..Value::new("auc_by_length", quantity, one.auc) };
            values.push(value.beside(auc(one).filter(|_| at == 0)));
        }
    }
    values
}

fn contrasts(study: &Study) -> Vec<Value> {
    let mut values = Vec::new();
    if let Some(trend) = &study.trend {
        let slope = Value::of_contrast("trend", "slope of AUC on length", &trend.slope);
        values.push(Value { decimals: 4, ..slope }.beside("z = 4.67"));
        let (first, last) = (trend.lengths[0], trend.lengths[trend.lengths.len() - 1]);
        let quantity = format!("AUC, length {last} minus length {first}");
        let ends = Value::of_contrast("trend", quantity, &trend.longest_less_shortest);
        values.push(ends.beside(((first, last) == (1, 6)).then_some("p < 0.01")));
    }
    if let Some(baseline) = &study.baseline {
        let quantity = "best dls minus best exact, one-tailed";
        let value = Value::of_contrast("baseline", quantity, &baseline.difference);
        values.push(Value { p: baseline.p_one_tailed, ..value }.beside("z = 2.47"));
    }
    for one in study.stability.iter().flatten() {
        let quantity = format!("mean AUC, short minus retest {}", one.retest);
        values.push(Value::of_contrast("stability", quantity, &one.difference).beside("z = 0.87"));
    }
    values
}

fn patterns(study: &Study) -> Vec<Value> {
    let mut values = Vec::new();
    if let Some(found) = &study.individuality {
        for (part, test, paper) in [
            ("rarest", &found.rarest, Some("above 0")),
            ("middle", &found.middle, None),
            ("commonest", &found.commonest, Some("above 0")),
        ] {
            let quantity = format!("individuality, {part} patterns");
            values.push(Value::of_test("individuality", quantity, test).beside(paper));
        }
    }
    for one in study.familiar.iter().flatten() {
        let quantity = format!("familiar pattern: {}", one.kind);
        values.push(Value::of_test("familiar", quantity, &one.test).beside("no effect"));
    }
    values
}

fn prediction(study: &Study) -> Vec<Value> {
    let rules = study.prediction.iter().flat_map(|prediction| &prediction.results);
    let advantage = |rule: &Rule| {
        let name = rule.history.map_or("lr".into(), |history| format!("history {history}"));
        let quantity = format!("hit rate, own minus others', {name}");
        Value::of_test("prediction", quantity, &rule.advantage)
            .beside(rule.history.and(Some("own is better")))
    };
    rules.map(advantage).collect()
}

fn controls(study: &Study) -> Vec<Value> {
    let gain = study.lr.iter().filter_map(|lr| lr.difference);
    let gain = gain.map(|gain| Value::of_contrast("lr", "AUC of lr minus best dls", &gain));
    let shuffles = study.chunk_shuffle.iter().flat_map(|control| {
        control.shuffles.iter().map(|one| {
            let quantity =
                format!("AUC of dls, length {}, chunks of {}", control.length, one.chunk);
            Value { se: one.auc_se, ..Value::new("chunk_shuffle", quantity, one.auc) }
        })
    });
    gain.chain(shuffles).collect()
}
