//! The small files in fixtures/inputs, each of which stands for a kind.

use crate::support::{Scratch, assert_mentions, repository};

fn input(name: &str) -> String {
    repository(&format!("fixtures/inputs/{name}"))
}

#[test]
fn every_format_gives_the_clean_corpus_without_a_flag() {
    let clean = std::fs::read_to_string(input("clean.csv")).unwrap();
    let names = "clean.csv excel-europe.csv unicode-text.txt wide.csv long.csv records.jsonl \
                 text-cells.xlsx wide.xls rows.ods sheets.xlsx";
    for name in names.split(' ') {
        let scratch = Scratch::new();
        assert_eq!(scratch.ok(&["convert", &input(name)]), clean, "{name}");
        let piped = scratch.run_with_stdin(&["convert", "-"], std::fs::read(input(name)).unwrap());
        assert_eq!(piped.stdout, clean, "{name}: {}", piped.stderr);
    }
}

#[test]
fn sheets_that_are_skipped_are_named() {
    let scratch = Scratch::new();
    let stderr = scratch.run(&["convert", &input("sheets.xlsx")]).stderr;
    assert_mentions(&stderr, &["\"Notes\"", "skipped"]);
    scratch.refuses(&["convert", &input("sheets.xlsx"), "--sheet", "Date"], &["mean \"Data\""]);
    scratch
        .refuses(&["convert", &input("sheets.xlsx"), "--sheet", "3"], &["People", "cannot tell"]);
}

#[test]
fn digits_that_a_spreadsheet_lost_are_refused_by_cell() {
    let scratch = Scratch::new();
    scratch.refuses(&["convert", &input("mangled.csv")], &["line 4", "4.68769E+29", "as text"]);
    scratch.refuses(&["convert", &input("number-cells.xlsx")], &["cell C2", "cell C7", "as text"]);
}

#[test]
fn a_typing_mistake_is_named_with_or_without_an_alphabet() {
    let (scratch, typo) = (Scratch::new(), input("typo.csv"));
    let place = "typo.csv, line 3, position 12: \"77\"";
    scratch.refuses(&["convert", &typo, "--alphabet", "1-9"], &[place, "not in the alphabet 1-9"]);
    scratch.refuses(&["convert", &typo], &[place, "typing mistake", "--skip-bad"]);
    let skipping = scratch.run(&["convert", &typo, "--skip-bad"]);
    assert_eq!(skipping.stdout.lines().count(), 1 + 5);
    assert_mentions(&skipping.stderr, &["left out", place]);
}

#[test]
fn tens_without_separators_are_read_only_where_there_is_one_reading() {
    let (scratch, tens) = (Scratch::new(), input("ten-unseparated.csv"));
    let tidy = scratch.ok(&["convert", &tens, "--alphabet", "1-10"]);
    assert_mentions(&tidy, &["a,1,3 10 7 4 1 2 5 10 9 8 6", "b,2,9 1 10 2 8 3 7 4 6 5 10"]);
    scratch.refuses(&["convert", &tens, "--alphabet", "0-10"], &["could be 1 or 10"]);
    scratch.refuses(&["convert", &tens, "--alphabet", "1-12"], &["could be 1 or 12"]);
    scratch.refuses(&["convert", &tens], &["every 0 follows a 1", "--alphabet 1-10"]);
}

#[test]
fn a_session_given_twice_is_refused_with_both_lines() {
    let phrases = ["line 2", "line 8", "author 007, session 1"];
    Scratch::new().refuses(&["convert", &input("twice.csv")], &phrases);
}

#[test]
fn names_that_look_like_markup_come_back_unchanged() {
    let scratch = Scratch::new();
    scratch.write("own.csv", scratch.ok(&["convert", &input("markup-names.csv")]));
    let listing = scratch.json(&["convert", "own.csv"]);
    let authors = [0, 2, 4].map(|at| listing["sequences"][at]["author"].as_str().unwrap());
    assert_eq!(authors, ["=1+1", "<b>x</b>", "x'); DROP TABLE t;--"]);
}

#[test]
fn all_bad_sequences_are_named_in_one_run() {
    let scratch = Scratch::new();
    let table = "id,run,seq\r\na,1,1 2 x\r\n\r\nb,1,\r\n,1,1 2\r\nc,1,1 2,3\r\nd,1,2 1\r\n";
    let phrases = [
        "4 problems",
        "line 2, position 3: \"x\"",
        "line 4: author b",
        "line 5: column \"id\"",
        "line 6: \"3\"",
    ];
    scratch.write("bad.csv", table).refuses(&["convert", "bad.csv", "--alphabet", "1-3"], &phrases);
}

#[test]
fn a_misspelled_column_or_value_is_pointed_out() {
    let (scratch, long) = (Scratch::new(), input("long.csv"));
    let near = ["Did you mean \"participant\"?"];
    scratch.refuses(&["convert", &long, "--author-column", "partcipant"], &near);
    scratch.refuses(&["convert", &long, "--where", "partcipant=007"], &near);
    scratch.refuses(&["convert", &long, "--where", "block=3"], &["nothing is left"]);
    let run = scratch.run(&["convert", &long, "--where", "author=007,p-4", "--where", "Block!=1"]);
    assert_eq!(run.stdout.lines().skip(1).map(|line| &line[..5]).collect::<Vec<_>>(), ["007,2"]);
    assert_mentions(&run.stderr, &["nothing has \"p-4\""]);
}

#[test]
fn a_shared_remedy_is_given_once_whatever_the_file_is_called() {
    let scratch = Scratch::new();
    scratch.write("Dr. Li.csv", "id,seq\na,\nb,\nc,1 2\n");
    let stderr = scratch.run(&["convert", "Dr. Li.csv"]).stderr;
    assert_mentions(&stderr, &["Dr. Li.csv, line 2", "Dr. Li.csv, line 3"]);
    assert_eq!(stderr.matches("Fill").count(), 1, "{stderr}");
}
