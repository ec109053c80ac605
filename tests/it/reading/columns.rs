//! Tables whose columns could be misread.

use crate::support::{Scratch, assert_mentions};

const FIRST: &str = "4 1 7 3 9 2 8 5 6 1 4 7 2 9 3";
const SECOND: &str = "7 2 5 8 1 9 4 6 3 8 2 5 1 6 9";

fn table(header: &str, first_number: usize) -> String {
    let rows = (first_number..).zip(FIRST.split(' ').zip(SECOND.split(' ')));
    rows.fold(format!("{header}\n"), |text, (at, (a, b))| text + &format!("{at},{a},{b}\n"))
}

#[test]
fn two_columns_from_pandas_keep_their_header() {
    let tidy = Scratch::new().write("in.csv", table(",p01,p02", 0)).ok(&["convert", "in.csv"]);
    assert_eq!(tidy, format!("author,session,sequence\np01,1,{FIRST}\np02,1,{SECOND}\n"));
}

#[test]
fn columns_named_as_runs_are_sessions() {
    let scratch = Scratch::new();
    scratch.write("all/p01.csv", table("Trial,Run 1,Run 2", 1));
    scratch.write("all/p02.csv", table("Trial,Run 1,Run 2", 1));
    let tidy = scratch.ok(&["convert", "all"]);
    assert!(tidy.ends_with(&format!("p02,Run 1,{FIRST}\np02,Run 2,{SECOND}\n")), "{tidy}");
}

#[test]
fn the_note_says_what_the_headers_were_taken_for() {
    let rows: String =
        FIRST.split(' ').zip(SECOND.split(' ')).map(|(a, b)| format!("7,{a},{b}\n")).collect();
    let scratch = Scratch::new();
    scratch.write("p01_am.csv", format!("visit,Run 1,Run 2\n{rows}"));
    let run =
        scratch.run(&["convert", "p01_am.csv", "--name-pattern", "(?<author>p..)_(?<session>..)"]);
    assert!(run.stdout.ends_with(&format!("p01,am-Run 2,{SECOND}\n")), "{run:?}");
    assert_mentions(&run.stderr, &["one session of the same author"]);
}

#[test]
fn a_row_of_totals_is_no_response() {
    let scratch = Scratch::new();
    scratch.write("in.csv", table("Trial,p01,p02", 1) + "Sum,9,8\n");
    scratch.refuses(&["convert", "in.csv"], &["\"Sum\"", "Delete the row"]);
}

#[test]
fn ranges_of_sequence_columns_are_not_joined() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "id,a1,a2,a3,b1,b2,b3\np01,1,2,3,3,1,2\np02,2,1,3,1,3,2\n");
    scratch
        .refuses(&["convert", "in.csv", "--sequence-column", "a1:a3,b1:b3"], &["several ranges"]);
}
