//! The figures of another implementation on five real corpora.

use serde_json::Value;

use cogprint::input::{self, ReadOptions};
use cogprint::matching::{MatchOptions, match_corpus};
use cogprint::{Context, Method};

use crate::support::{assert_close, number, shared};

fn check(name: &str) {
    let Some(path) = shared(&format!("data/human/{name}.csv")) else { return };
    let all = std::fs::read_to_string(shared("expected/match.json").unwrap()).unwrap();
    let expected = &serde_json::from_str::<Value>(&all).unwrap()[name];
    let context = Context::default();
    let corpus = input::read(&[path], &ReadOptions::default(), &context).unwrap().corpus;
    let mut options = MatchOptions::default();
    options.methods = vec![Method::Dls, Method::Exact];
    options.halves = expected["halves"] == true;
    options.keep_pairs = true;
    let matching = match_corpus(&corpus, &options, &context).unwrap();

    let json = serde_json::to_value(&matching).unwrap();
    for key in ["authors", "sequences", "genuine_pairs", "impostor_pairs"] {
        assert_eq!(json["corpus"][key], expected[key], "{key}");
    }
    assert_eq!(matching.results.len(), expected["results"].as_array().unwrap().len());
    for (at, pairs) in matching.comparisons().iter().enumerate() {
        let (got, expected) = (&json["results"][at], &expected["results"][at]);
        assert_eq!((&got["method"], &got["length"]), (&expected["method"], &expected["length"]));
        let has_ties = pairs.method() == Method::Exact && pairs.length() >= Some(4);
        let tolerance = if has_ties { 5e-3 } else { 5e-4 };
        let what = |key| format!("{key} of {} at length {}", got["method"], got["length"]);
        for (key, tolerance) in [("auc", tolerance), ("auc_se", tolerance), ("rank1", 0.02)] {
            assert_close(number(&got[key]), number(&expected[key]), tolerance, what(key));
        }
        for (key, other) in
            [("distance_0_1", 1), ("distance_0_last", matching.corpus.sequences - 1)]
        {
            let distance = number(&expected[key]);
            // The expected values are rounded to five decimals.
            assert_close(
                pairs.value(0, other).unwrap(),
                distance,
                1e-4 * distance + 5e-6,
                what(key),
            );
        }
    }
}

#[test]
fn towse2016() {
    check("towse2016");
}

#[test]
fn castillo2024() {
    check("castillo2024");
}

#[test]
fn oomens2015() {
    check("oomens2015");
}

#[test]
fn aasen2024() {
    check("aasen2024");
}

#[test]
fn guseva2024() {
    check("guseva2024");
}
