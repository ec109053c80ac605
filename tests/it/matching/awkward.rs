//! Corpora and requests that give a null or a refusal.

use super::{quick, simulated};
use crate::support::{Scratch, assert_mentions};

const HEADER: &str = "author,session,sequence\n";
const DIGITS: [&str; 3] = ["1 5 9 2 6 3 7 4 8 1", "9 8 7 1 2 3 6 5 4 9", "2 4 6 8 1 3 5 7 9 2"];

fn with_rows(rows: &[(&str, &str, usize)]) -> Scratch {
    let lines =
        rows.iter().map(|(author, session, at)| format!("{author},{session},{}\n", DIGITS[*at]));
    let scratch = Scratch::new();
    scratch.write("in.csv", HEADER.to_owned() + &lines.collect::<String>());
    scratch
}

#[test]
fn without_a_repeated_author_the_auc_is_null_and_pairs_are_written() {
    let scratch = with_rows(&[("a", "1", 0), ("b", "1", 1), ("c", "1", 2)]);
    let all = ["match", "in.csv", "--lengths", "1-3", "--pairs", "pairs.csv"];
    assert_mentions(&scratch.run(&all).stderr, &["no author has two sequences", "--halves"]);
    assert_eq!(scratch.read("pairs.csv").lines().count(), 4);
    for result in scratch.json(&all)["results"].as_array().unwrap() {
        assert!(["auc", "auc_se", "eer", "rank1"].iter().all(|key| result[key].is_null()));
    }
}

#[test]
fn one_author_gives_a_null_and_says_why() {
    let scratch = with_rows(&[("a", "1", 0), ("a", "2", 1)]);
    assert!(scratch.json(&quick(&[]))["results"][0]["auc"].is_null());
    assert_mentions(&scratch.run(&quick(&[])).stderr, &["one author"]);
}

#[test]
fn identical_sequences_are_at_distance_zero_and_at_chance() {
    let scratch = with_rows(&[("a", "1", 0), ("a", "2", 0), ("b", "1", 0), ("b", "2", 0)]);
    let all = ["match", "in.csv", "--lengths", "1-4", "--pairs", "pairs.csv"];
    for result in scratch.json(&all)["results"].as_array().unwrap() {
        assert_eq!([&result["auc"], &result["eer"]], [0.5, 0.5], "{result}");
    }
    for line in scratch.read("pairs.csv").lines().skip(1) {
        assert!(line.split(',').skip(5).take(8).all(|distance| distance == "0"), "{line}");
    }
    assert_mentions(&scratch.run(&all).stderr, &["copies"]);
}

#[test]
fn too_little_data_is_refused() {
    with_rows(&[]).refuses(&quick(&[]), &["in.csv"]);
    with_rows(&[("a", "1", 0)]).refuses(&quick(&[]), &["only one sequence"]);
}

#[test]
fn a_symbol_outside_the_alphabet_is_named() {
    let scratch = with_rows(&[("a", "1", 0), ("b", "1", 1)]);
    scratch.refuses(&quick(&["--alphabet", "1-8"]), &["9", "1-8"]);
}

#[test]
fn requests_past_a_limit_are_refused() {
    let scratch = simulated("100", "2");
    scratch.refuses(&["match", "in.csv", "--lengths", "9"], &["from 1 to 8"]);
    let too_many = ["match", "in.csv", "--alphabet", "1-64", "--lengths", "6"];
    scratch.refuses(&too_many, &["limit of 1,073,741,824"]);
    scratch.refuses(&["match", "in.csv", "--max-memory", "2M"], &["2 MiB", "--max-memory"]);
    scratch.refuses(&quick(&["--pairs", "in.csv"]), &["is an input"]);
}

#[test]
fn an_output_never_replaces_a_gallery() {
    let scratch = simulated("3", "2");
    scratch.ok(&["enrol", "lab.gallery", "in.csv"]);
    scratch.refuses(&quick(&["--pairs", "lab.gallery"]), &["is a gallery"]);
    assert_mentions(
        &scratch.ok(&["gallery", "export", "lab.gallery", "--format", "json"]),
        &["\"schema\": 1", "a003"],
    );
}
