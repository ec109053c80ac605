use cogprint::front_end::JOBS;
use cogprint::patterns::{Costs, PatternOptions, Repeats, Scorer, score};
use cogprint::{Alphabet, Context, Method};
use ndarray::Array2;
use serde_json::{Value, json};

use crate::support::{Scratch, assert_close, number, shared};

fn expected_scores() -> Option<Vec<Value>> {
    let text = std::fs::read_to_string(shared("expected/scores.json")?).unwrap();
    Some(serde_json::from_str(&text).unwrap())
}

#[test]
fn the_command_gives_every_expected_score() {
    let Some(cases) = expected_scores() else { return };
    let scratch = Scratch::new();
    for case in cases {
        let [alphabet, sequence, pattern] =
            ["alphabet", "sequence", "pattern"].map(|key| case[key].as_str().unwrap());
        scratch.write("one.csv", format!("author,session,sequence\na,1,{sequence}\n"));
        let result =
            scratch.json(&["scores", "one.csv", "--alphabet", alphabet, "--pattern", pattern]);
        assert_eq!(result["scores"][0]["pattern"], pattern);
        assert_close(number(&result["scores"][0]["score"]), number(&case["score"]), 1e-7, pattern);
    }
}

#[test]
fn the_kernel_gives_every_expected_score() {
    let Some(cases) = expected_scores() else { return };
    for case in cases {
        let alphabet: Alphabet = case["alphabet"].as_str().unwrap().parse().unwrap();
        let [sequence, pattern] = ["sequence", "pattern"]
            .map(|key| alphabet.read_pattern(case[key].as_str().unwrap()).unwrap());
        let mut options = PatternOptions::default();
        options.lengths = Some(pattern.len().to_string().parse().unwrap());
        options.repeats = Repeats::Include;
        let scorer = Scorer::new(&alphabet, Method::Dls, &options).unwrap();
        let scores = scorer.scores(&sequence, &Context::default()).unwrap();
        let index =
            pattern.iter().fold(0, |index, &one| index * alphabet.size() + usize::from(one));
        assert_close(scores[index], number(&case["score"]), 1e-7, &case["pattern"]);
    }
}

#[test]
fn a_matrix_has_a_row_for_each_sequence_and_patterns_in_order() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "author,session,sequence\na,1,H T H T\nb,1,T T T H\n");
    let flags = ["scores", "in.csv", "--alphabet", "H,T", "--method", "exact", "--lengths", "1-2"];
    scratch.ok(&[&flags[..], &["--out", "out.csv"]].concat());
    let expected = "author,session,H,T,H H,H T,T H,T T\n\
                    a,1,0.5,0.5,0,0.5,0.25,0\nb,1,0.25,0.75,0,0,0.25,0.5\n";
    assert_eq!(scratch.read("out.csv"), expected);
    scratch.ok(&[&flags[..], &["--out", "out.npy"]].concat());
    let matrix: Array2<f64> = ndarray_npy::read_npy(scratch.path("out.npy")).unwrap();
    assert_eq!(matrix.row(1).to_vec(), [0.25, 0.75, 0.0, 0.0, 0.25, 0.5]);
    scratch.ok(&[&flags[..], &["--out", "out.json"]].concat());
    let list: Value = serde_json::from_str(&scratch.read("out.json")).unwrap();
    let last = json!({"author": "b", "session": "1", "pattern": "T T", "score": 0.5});
    assert_eq!((&list["schema"], &list["scores"][11]), (&json!(1), &last));
}

#[test]
fn the_methods_on_offer_are_those_that_score_patterns() {
    let choices = |job: &str| {
        let options = JOBS.iter().find(|one| one.name == job).unwrap().options();
        options.iter().find(|one| one.name == "method").unwrap().choices
    };
    for name in choices("match") {
        let scored = score(&[0], &[0], name.parse().unwrap(), Costs::default());
        assert_eq!(choices("scores").contains(name), scored.is_ok(), "{name}");
    }
}

#[test]
fn costs_change_the_score() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "author,session,sequence\na,1,2 1\n");
    let score = |costs| {
        let result = scratch.json(&["scores", "in.csv", "--pattern", "1 2", "--costs", costs]);
        number(&result["scores"][0]["score"])
    };
    // The distances are 3 and 1 by a swap, or 3 and 3 where the swap costs more than a deletion.
    assert_eq!((score("3,3,3,1"), score("3,3,3,4")), (0.375, 0.25));
}

#[test]
fn unusable_requests_are_refused() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "author,session,sequence\na,1,1 2 3 4 5 6 7 8 9\n");
    scratch.refuses(&["scores", "in.csv", "--pattern", "1 0"], &["\"0\"", "--alphabet"]);
    scratch.refuses(&["scores", "in.csv", "--lengths", "7"], &["too many", "--out"]);
    scratch.refuses(&["scores", "in.csv", "--out", "in.csv"], &["is an input"]);
    scratch.refuses(&["scores", "in.csv", "--method", "lr"], &["dls or exact"]);
}
