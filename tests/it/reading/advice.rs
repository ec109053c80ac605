//! Options that a message suggests are typed in as they stand, and must give the right corpus.

use regex::regex;

use crate::support::{Scratch, repository};

pub(super) const FIRST: &str = "4 1 7 3 9 2 8 5 6 1 4 7 2 9 3 8 8 2 6 5 1 7 3 4";
pub(super) const SECOND: &str = "7 2 5 8 1 9 4 6 3 8 2 5 1 6 9 3 7 4 4 9 2 8 6 1";

/// A line for each trial, with `{t}` counting from 0, and the two sequences in `{a}` and `{b}`.
pub(super) fn trials(line: &str) -> String {
    let trials = FIRST.split(' ').zip(SECOND.split(' ')).enumerate();
    trials
        .map(|(t, (a, b))| {
            line.replace("{t}", &t.to_string()).replace("{a}", a).replace("{b}", b) + "\n"
        })
        .collect()
}

/// Each run of options with values in a message, split as a shell would.
fn suggestions(message: &str) -> Vec<Vec<String>> {
    let runs = regex!(
        r#"(?:give|with|as in|such as) ((?:--[a-z-]+[ =](?:'[^']*'|"[^"]*"|[^ '"\n]*[^ '"\n.,]) ?)+)(?:[.,]| if)"#
    );
    let split = |run: &str| {
        let words = regex!(r#"['"]([^'"]*)['"]|\S+"#).captures_iter(run);
        words.map(|word| word.get(1).or(word.get(0)).unwrap().as_str().to_owned()).collect()
    };
    runs.captures_iter(message).map(|run| split(&run[1])).collect()
}

/// The lines that `convert` prints after following the suggestion that has `word`.
#[track_caller]
pub(super) fn following(text: &str, args: &[&str], word: &str) -> Vec<String> {
    let scratch = Scratch::new();
    let args = [&["convert", "in.csv"], args].concat();
    let message = scratch.write("in.csv", text).run(&args).stderr;
    let all = suggestions(&message);
    let chosen = all.iter().find(|one| one.join(" ").contains(word)).expect(&message);
    let args = Vec::from_iter(args.into_iter().chain(chosen.iter().map(String::as_str)));
    scratch.ok(&args).lines().skip(1).map(String::from).collect()
}

fn field(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("fixtures/inputs/field/{name}"))).unwrap()
}

/// The sequences that the case of this file expects.
fn expected(name: &str) -> Vec<String> {
    let cases: Vec<serde_json::Value> = serde_json::from_str(&field("cases.json")).unwrap();
    let case = cases.iter().find(|case| case["args"][1] == name).unwrap();
    let triples = case["must"]["triples"].as_array().unwrap().iter();
    let line =
        |one: &serde_json::Value| [0, 1, 2].map(|at| one[at].as_str().unwrap_or("1")).join(",");
    triples.map(line).collect()
}

#[test]
fn refusals_of_the_field_cases_lead_to_their_corpora() {
    for (name, args, word) in [
        ("two-series.csv", &["--symbol-column", "G1a:G6a"][..], "columns"),
        ("two-series-stacked.csv", &[], "--session-column"),
        ("uuid-author.csv", &[], "--author-column"),
        ("stray-keys.csv", &[], "--missing"),
        ("stray-keys.csv", &[], "--where"),
    ] {
        assert_eq!(following(&field(name), args, word), expected(name), "{name}");
    }
}

#[test]
fn each_of_two_columns_can_be_chosen() {
    for header in ["subject,key,response", "subject,\"left, key\",my response"] {
        let text = format!("{header}\n{}", trials("p1,{a},{b}"));
        let first = if header.contains("left") { "column 2" } else { "key" };
        assert_eq!(following(&text, &[], first), [format!("p1,1,{FIRST}")]);
        assert_eq!(following(&text, &[], "response"), [format!("p1,1,{SECOND}")]);
    }
}

#[test]
fn each_direction_can_be_chosen() {
    let text = format!("V1,V2,V3\n{}", trials("{a},{b},{a}"));
    assert_eq!(following(&text, &[], "--layout columns")[1], format!("V2,1,{SECOND}"));
    assert_eq!(following(&text, &[], "--layout rows")[1], "line 3,1,1 2 1");
}

#[test]
fn a_series_that_is_mixed_with_another_is_named_without_it() {
    let text = "subject,a1,b1,a2,b2,a3,b3\np1,1,3,2,3,3,1\n";
    assert_eq!(following(text, &[], "a1"), ["p1,1,1 2 3"]);
    assert_eq!(following(text, &[], "b1"), ["p1,1,3 3 1"]);
}

#[test]
fn a_mistyped_heading_can_be_taken_or_left() {
    let text = "subject,t1,t2,tt,t4\np1,1,2,3,2\n";
    assert_eq!(following(text, &[], "--symbol-column"), ["p1,1,1 2 3 2"]);
    assert_eq!(following(text, &[], "--ignore-columns"), ["p1,1,1 2 2"]);
}

#[test]
fn a_restart_is_not_blamed_on_a_column_that_always_changes() {
    let rows = |pace: &str, own: &str| trials(&format!("p1,{pace}{{t}},{pace},{{t}},{own}"));
    let text =
        format!("subject,file,pace,trial,digit\n{}{}", rows("slow", "{a}"), rows("fast", "{b}"));
    let both = [format!("p1,slow,{FIRST}"), format!("p1,fast,{SECOND}")];
    assert_eq!(following(&text, &[], "--session-column"), both);
    assert_eq!(following(&text, &[], "--ignore-columns"), [format!("p1,1,{FIRST} {SECOND}")]);
}

#[test]
fn what_was_left_unread_can_be_read() {
    let text = format!("id,sequence,second try\np1,{FIRST},{SECOND}\n");
    assert_eq!(following(&text, &[], "--sequence-column"), [format!("p1,1,{SECOND}")]);
    let sittings = following(&field("took-part-twice.csv"), &[], "--session-column");
    assert_eq!(
        Vec::from_iter(sittings.iter().map(|line| &line[..13])),
        ["k01,run_0.csv", "k02,run_1.csv", "k01,run_2.csv"]
    );
}
