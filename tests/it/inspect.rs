use cogprint::inspect::screen;
use cogprint::{Context, Corpus, Sequence};
use serde_json::{Value, json};

use crate::support::{Scratch, assert_close, assert_mentions, number, repository, shared};

fn flags(inspection: &Value) -> Vec<String> {
    let flag = |flag: &Value| format!("{} {}", flag["author"], flag["kind"]).replace('"', "");
    inspection["flags"].as_array().unwrap().iter().map(flag).collect()
}

/// Fair sequences of 300 digits by a001 to a040, without the header.
fn fair(scratch: &Scratch, alphabet: &str) -> Vec<String> {
    let flags = "simulate --source uniform --authors 40 --sessions 1 --length 300 --alphabet";
    let corpus = scratch.ok(&flags.split(' ').chain([alphabet]).collect::<Vec<_>>());
    corpus.lines().skip(1).map(|row| row.split(',').nth(2).unwrap().to_owned()).collect()
}

fn save(scratch: &Scratch, sequences: &[String]) {
    let rows = sequences.iter().zip(1..).map(|(sequence, at)| format!("p{at},{sequence}\n"));
    scratch.write("in.csv", format!("author,sequence\n{}", rows.collect::<String>()));
}

#[test]
fn counts_and_the_way_of_reading_are_reported() {
    let scratch = Scratch::new();
    scratch.write(
        "in.csv",
        "Study 4\nID;Run;Group;Keys\na;1;x;L L R -1\na;2;x;L NA L L L\nb;1;y;R L\n",
    );
    let found = scratch.json(&["inspect", "in.csv", "--missing=-1"]);
    let columns = json!({"author": "ID", "session": "Run", "responses": "Keys"});
    let table = &found["tables"][0];
    assert_eq!(
        (&table["layout"], &table["columns"], &table["title_rows"]),
        (&json!("rows"), &columns, &json!(1))
    );
    let counts = ["authors", "sequences", "responses", "shortest", "median_length", "longest"];
    assert_eq!(counts.map(|key| number(&found["corpus"][key])), [2.0, 3.0, 9.0, 2.0, 3.0, 4.0]);
    assert_eq!(found["frequencies"][1], json!({"symbol": "R", "count": 2, "share": 2.0 / 9.0}));
    assert_eq!(
        found["dropped"],
        json!({"responses": 2, "by_token": {"-1": 1, "NA": 1}, "by_sequence": [1, 1, 0]})
    );
    // The statistics are 1/3, 4 and 0, so the median and the median deviation are both 1/3.
    let constant = &found["sequences"][1];
    assert_close(number(&constant["modified_z"]), 0.6745 * 11.0, 1e-9, "modified z");
    assert_close(number(&constant["p"]), 0.045_500_26, 1e-7, "the tail of chi-square past 4");
    assert_eq!(found["flags"], json!([]), "p is not small enough for three sequences");
    let text = scratch.ok(&["inspect", "in.csv", "--missing=-1"]);
    assert_mentions(&text, &["3 sequences by 2 authors", "semicolons", "2 to 4, median 3"]);
}

#[test]
fn each_rule_flags_its_author_and_screening_leaves_them_out() {
    let scratch = Scratch::new();
    let mut sequences = fair(&scratch, "1-9");
    sequences[1] = sequences[1].replace(['1', '2'], "7");
    sequences[2] = "1 2 3 4 5 6 7 8 9 ".repeat(30);
    sequences[3] = "3 1 4 8 5 9 2 6 7 ".repeat(30);
    let pasted = sequences[4][100..200].to_owned();
    sequences[5].replace_range(300..400, &pasted);
    save(&scratch, &sequences);
    let found = scratch.json(&["inspect", "in.csv"]);
    assert_eq!(flags(&found), ["p2 frequencies", "p3 count", "p4 cycle", "p5 copy", "p6 copy"]);
    let copy = &found["copies"][0];
    assert_eq!(number(&copy["start_b"]) - number(&copy["start_a"]), 100.0);
    assert!((50.0..56.0).contains(&number(&copy["length"])), "{copy}");
    let screened = scratch.run(&["convert", "in.csv", "--screen"]);
    assert_eq!(screened.stdout.lines().count(), 1 + 35);
    assert_mentions(&screened.stderr, &["left out 5 authors: p2 (frequencies), p3 (count)"]);
    assert_mentions(
        &scratch.ok(&["inspect", "in.csv", "--format", "csv"]),
        &["p4,1,270,0,0,1,", ",,cycle"],
    );
}

#[test]
fn fair_coins_are_not_flagged() {
    let scratch = Scratch::new();
    save(&scratch, &fair(&scratch, "H,T"));
    let found = scratch.json(&["inspect", "in.csv"]);
    let is_outlier = |check: &Value| number(&check["modified_z"]) > 3.5;
    assert!(
        found["sequences"].as_array().unwrap().iter().any(is_outlier),
        "z alone would flag some"
    );
    assert_eq!(found["flags"], json!([]));
}

#[test]
fn pauses_count_only_when_a_limit_is_given() {
    let scratch = Scratch::new();
    scratch.write(
        "in.csv",
        "id,key,time\na,1,1\na,2,2\na,1,17\na,2,18\nb,2,1\nb,1,2\nb,1,17.5\nb,2,18\n",
    );
    assert!(flags(&scratch.json(&["inspect", "in.csv"])).is_empty());
    assert_eq!(flags(&scratch.json(&["inspect", "in.csv", "--max-pause", "15"])), ["b pause"]);
    scratch
        .refuses(&["convert", "in.csv", "--screen", "--max-pause", "5"], &["flags every author"]);
}

#[test]
fn identical_sequences_are_copies() {
    let found = Scratch::new().json(&["inspect", &repository("fixtures/inputs/all-alike.csv")]);
    assert_eq!(found["flagged_authors"], json!(["007", "Müller", "p-3"]));
    assert_eq!(found["copies"][4]["identical"], true);
}

#[test]
fn real_people_do_not_seem_to_copy_but_a_planted_copy_is_found() {
    for name in ["towse2016", "castillo2024", "oomens2015", "aasen2024", "guseva2024"] {
        let Some(path) = shared(&format!("data/human/{name}.csv")) else { return };
        let scratch = Scratch::new();
        assert_eq!(scratch.json(&["inspect", &path])["copies"], json!([]), "{name}");
        let corpus = std::fs::read_to_string(&path).unwrap();
        let first = corpus.lines().nth(1).unwrap().rsplit(',').next().unwrap();
        scratch.write("copy.csv", format!("author,session,sequence\nthief,1,{first}\n"));
        let copies = scratch.json(&["inspect", &path, "copy.csv"])["copies"].take();
        assert_eq!(
            (&copies[0]["author_a"], &copies[0]["author_b"]),
            (&json!("p001"), &json!("thief")),
            "{name}"
        );
    }
}

#[test]
fn what_does_not_fit_in_memory_is_refused() {
    let many = (0..60_000).map(|at| Sequence::new(format!("p{at}"), "1", vec![0, 1])).collect();
    let long = vec![Sequence::new("p1", "1", vec![0; 6_000_000])];
    for (sequences, cause) in [(many, "screening 60,000 sequences"), (long, "search for copies")] {
        let corpus = Corpus::new("1-2".parse().unwrap(), sequences).unwrap();
        let context = Context::default().with_max_memory(50 << 20);
        let error = screen(&corpus, &Default::default(), &context).unwrap_err();
        assert_mentions(&error.to_string(), &[cause, "--max-memory"]);
    }
}
