//! Authors and sessions from the paths of files.

use crate::support::{Scratch, assert_mentions};

const DIGITS: &str = "3 1 4 1 5 2";

fn folder(paths: &str) -> Scratch {
    let scratch = Scratch::new();
    paths.split(' ').for_each(|path| _ = scratch.write(&format!("in/{path}"), DIGITS));
    scratch
}

fn labels(scratch: &Scratch, flags: &[&str]) -> String {
    let tidy = scratch.ok(&[&["convert", "in"], flags].concat());
    tidy.lines()
        .skip(1)
        .map(|line| line.replace(&format!(",{DIGITS}"), ""))
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_author_is_the_subfolder_or_the_start_of_the_name() {
    for (paths, expected) in [
        ("p10_a.txt p2_b-1.txt p2_a.csv p3.txt", "p2,a p2_b,1 p3,1 p10,a"),
        ("p1/1.txt p1/2.txt p2/1.txt p2/2.txt", "p1,1 p1,2 p2,1 p2,2"),
        (
            "p1/run1.txt p1/run2.txt p1/run3.txt p2/run1.txt p2/run2.txt p2/run3.txt",
            "p1,run1 p1,run2 p1,run3 p2,run1 p2,run2 p2,run3",
        ),
        ("p1_1.txt README.txt photo.png .hidden.txt ~$p1_1.xlsx", "p1,1"),
    ] {
        assert_eq!(labels(&folder(paths), &[]), expected);
    }
}

#[test]
fn subfolders_that_may_not_be_authors_need_a_pattern() {
    let recurring = "a/01.txt a/02.txt a/03.txt b/01.txt b/02.txt b/03.txt";
    let groups = "old/p1_1.txt old/p1_2.txt old/p2_1.txt old/p2_2.txt young/p3_1.txt";
    for paths in [recurring, groups, "pre/x.txt post/y.txt", "p1/a/x.txt p2/a/x.txt"] {
        folder(paths).refuses(&["convert", "in"], &["--name-pattern"]);
    }
    assert_eq!(labels(&folder(recurring), &["--layout", "files"]), "a,01 a,02 a,03 b,01 b,02 b,03");
    let pattern = r"(?<group>\w+)/(?<author>p\d)_(?<session>\d)";
    assert_eq!(
        labels(&folder(groups), &["--name-pattern", pattern, "--where", "group=young"]),
        "p3,1"
    );
}

#[test]
fn files_that_do_not_match_the_pattern_are_listed() {
    let run =
        folder("p1.txt pilot.txt").run(&["convert", "in", "--name-pattern", r"(?<author>p\d)"]);
    assert_eq!(run.stdout.lines().count(), 2);
    assert_mentions(&run.stderr, &["pilot.txt: skipped"]);
}

#[test]
fn files_are_not_joined() {
    let scratch = Scratch::new();
    let table = "subject,block,key\np1,1,1\np1,1,2\n";
    scratch.write("in/a.csv", table).write("in/b.csv", table);
    scratch.refuses(&["convert", "in"], &["a.csv, line 2", "b.csv, line 2", "--name-pattern"]);
    let sessions = scratch.run(&["convert", "in", "--ignore-columns", "block"]);
    assert_eq!(sessions.stdout, "author,session,sequence\np1,a,1 2\np1,b,1 2\n");
    assert_mentions(&sessions.stderr, &["named after their files"]);
}

#[test]
fn a_bad_file_does_not_hide_the_faults_of_the_others() {
    let scratch = folder("p1_1.txt");
    scratch.write("in/p2_1.txt", "").write("in/p3_1.txt", "3 1\n4 x 5");
    scratch.refuses(&["convert", "in"], &["p2_1.txt has no rows", "p3_1.txt, line 2, position 4"]);
    assert_eq!(labels(&scratch, &["--skip-bad"]), "p1,1");
}
