//! Names and locks that only Windows has.

use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::process::CommandExt;

use super::{DIGITS, labels, with_files};
use crate::support::{Run, assert_mentions};

#[test]
fn every_spelling_of_a_path_is_read_and_guarded() {
    let scratch = with_files(&["in/p1_1.csv"]);
    let file = scratch.path(r"in\p1_1.csv");
    let long = file.canonicalize().unwrap();
    for name in [r".\in\p1_1.csv", r"IN\P1_1.csv", file.to_str().unwrap(), long.to_str().unwrap()] {
        assert_eq!(labels(&scratch, &[name]).to_lowercase(), "p1,1");
        scratch.refuses(
            &["convert", r"in\", "--out", name],
            &[&format!("write {name}: it is an input")],
        );
    }
    assert_eq!(labels(&scratch, &[r"in\*.CSV"]), "p1,1");
    assert_eq!(labels(&scratch, &[long.with_file_name("*.csv").to_str().unwrap()]), "p1,1");
}

#[test]
fn new_names_that_differ_in_case_are_one_file() {
    let scratch = with_files(&["p1_1.txt"]);
    scratch.refuses(
        &["inspect", "p1_1.txt", "--out", "a.html", "--report", "A.html"],
        &["two results"],
    );
    assert_eq!(scratch.files(), ["p1_1.txt"]);
}

#[test]
fn devices_and_forbidden_signs_make_no_file() {
    let scratch = with_files(&["p1_1.txt"]);
    assert_eq!(scratch.ok(&["inspect", "p1_1.txt", "--out", "NUL", "--report", "nul"]), "");
    for name in ["at 12:30.csv", "what?.csv", "*.csv"] {
        scratch.refuses(&["convert", "p1_1.txt", "--out", name], &["a name cannot hold"]);
    }
    assert_eq!(scratch.files(), ["p1_1.txt"]);
    // It is a device up to Windows 10, and a file from Windows 11 on.
    let run = scratch.run(&["convert", "p1_1.txt", "--out", "con.csv"]);
    assert!(run.stderr.contains("for a device") || scratch.files().len() == 2, "{run:?}");
}

#[test]
fn a_backslash_before_the_closing_quote_is_understood() {
    let scratch = with_files(&["my data/p1_1.txt"]);
    let typed = |line| Run::from(scratch.command(&[]).raw_arg(line).output().unwrap());
    assert_mentions(&typed(r#"convert "my data\""#).stdout, &[DIGITS]);
    assert_mentions(
        &typed(r#"convert "my data\" --out a.csv"#).stderr,
        &[r"Leave out this last \"],
    );
}

#[test]
fn a_suggested_value_can_be_typed_into_cmd() {
    let scratch = with_files(&[]);
    scratch.write("in.csv", format!("author,sequence\np1,{DIGITS}\n"));
    for value in [r"author=a b\", "author=<a> & (b)|^c", r#"author=say "a & b"."#] {
        let refusal = scratch.run(&["convert", "in.csv", "--where", value]).stderr;
        let quoted = regex::regex!(r#"--where "(?:[^"]|"")*""#).find(&refusal).expect(&refusal);
        let line =
            format!("\"{}\" convert in.csv {}", env!("CARGO_BIN_EXE_cogprint"), quoted.as_str());
        let mut cmd = std::process::Command::new("cmd");
        cmd.current_dir(scratch.path("")).raw_arg(format!("/s /c \"{line}\""));
        assert_eq!(Run::from(cmd.output().unwrap()).stderr, refusal);
    }
}

#[test]
fn a_wildcard_for_one_file_must_match_one() {
    let scratch = with_files(&["p1_1.txt"]);
    scratch.write("a.csv", "author,age\np1,30\n");
    let convert = ["convert", "p1_1.txt", "--participants", "*.csv", "--where", "age=30"];
    assert_mentions(&scratch.ok(&convert), &[DIGITS]);
    scratch.write("b.csv", "").refuses(&convert, &["a.csv and b.csv", "only one"]);
}

#[test]
fn a_file_that_is_open_in_excel_is_refused_before_the_work() {
    let scratch = with_files(&["p1_1.txt", "open.csv"]);
    let mut options = std::fs::File::options();
    let _held = options.write(true).share_mode(0).open(scratch.path("open.csv")).unwrap();
    scratch.refuses(&["convert", "p1_1.txt", "--out", "open.csv"], &["open in another program"]);
    scratch.refuses(&["convert", "open.csv"], &["Close it"]);
    assert_eq!(scratch.files(), ["open.csv", "p1_1.txt"]);
}
