//! What differs between systems: their shells, their file names and their disks.

#[cfg(target_os = "linux")]
mod disks;
#[cfg(windows)]
mod windows;

use crate::support::{Scratch, assert_mentions};

const DIGITS: &str = "3 1 4 1 5 2";

fn with_files(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    names.iter().for_each(|name| _ = scratch.write(name, DIGITS));
    scratch
}

/// The author and the session of each sequence that `convert` reads.
#[track_caller]
fn labels(scratch: &Scratch, arguments: &[&str]) -> String {
    let tidy = scratch.ok(&[&["convert"], arguments].concat());
    Vec::from_iter(tidy.lines().skip(1).map(|line| line.replace(&format!(",{DIGITS}"), "")))
        .join(" ")
}

#[test]
fn wildcards_name_files_where_the_shell_left_them() {
    let scratch = with_files(&[
        "p1_1.txt",
        "p1_2.txt",
        "p22_1.txt",
        "p3_1.csv",
        "~$p1_1.txt",
        "._p1_1.txt",
        "wave [1]/p4_1.txt",
        "__MACOSX/p5_1.txt",
    ]);
    assert_eq!(labels(&scratch, &["*.txt"]), "p1,1 p1,2 p22,1");
    assert_eq!(labels(&scratch, &["p?_1.*"]), "p1,1 p3,1");
    assert_eq!(labels(&scratch, &["wave [1]/*.txt", "p3_1.csv"]), "p4,1 p3,1");
    assert_eq!(labels(&scratch, &["*/p*.txt"]), "p4,1");
    assert_eq!(labels(&scratch, &[scratch.path("p2*").to_str().unwrap()]), "p22,1");
    scratch.refuses(&["convert", "*.txt", "*.xlsx"], &["no file matches *.xlsx"]);
    scratch.refuses(&["convert", "*.csv", "--out", "p3_1.csv"], &["is an input"]);
}

#[test]
fn other_values_keep_their_wildcards() {
    let scratch = with_files(&["author=p1"]);
    scratch.write("in.csv", format!("author,sequence\np*,{DIGITS}\np1,1 2 3\n"));
    assert_eq!(labels(&scratch, &["in.csv", "--where", "author=p*"]), "p*,1");
}

#[test]
fn the_reported_command_can_be_typed() {
    let scratch = with_files(&["Jürgen Groß_1.txt"]);
    scratch.ok(&["inspect", "Jü* Groß_1.txt", "--out", "报告.html"]);
    let page = scratch.read("报告.html").replace("&#34;", "\"").replace("&#39;", "'");
    let data = if cfg!(windows) { "\"Jü* Groß_1.txt\"" } else { "'Jü* Groß_1.txt'" };
    assert_mentions(&page, &[&format!("cogprint inspect {data} --out 报告.html")]);
}

#[test]
fn a_pattern_finds_letters_as_macos_stores_them() {
    let scratch = with_files(&["in/Mu\u{308}ller-früh.txt"]);
    let pattern = "(?<author>Müller)-(?<session>fru\u{308}h)";
    assert_eq!(labels(&scratch, &["in", "--name-pattern", pattern]), "Müller,früh");
}

#[test]
fn an_input_is_kept_whatever_the_case_of_its_letters() {
    let scratch = with_files(&["p1_1.csv"]);
    let ignores_case = scratch.path("P1_1.CSV").exists();
    let run = scratch.run(&["convert", "p1_1.csv", "--out", "P1_1.CSV"]);
    assert_eq!(run.code, if ignores_case { 2 } else { 0 }, "{}", run.stderr);
    assert_eq!(scratch.read("p1_1.csv"), DIGITS);
}

#[test]
fn a_name_that_ends_as_a_folder_is_no_file() {
    let folder = format!("results{}", std::path::MAIN_SEPARATOR);
    with_files(&["a.txt"]).refuses(&["convert", "a.txt", "--out", &folder], &["is a folder"]);
}
