//! Where results go, and what is never written over.

use std::fs;

use cogprint::front_end::JOBS;

use crate::support::{Scratch, assert_mentions, repository};

const MATCH: [&str; 4] = ["match", "in.csv", "--method=dls", "--lengths=1"];

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("in.csv", fs::read(repository("fixtures/released/inputs/few.csv")).unwrap());
    scratch
}

fn enrolled() -> Scratch {
    let scratch = scratch();
    scratch.ok(&["enrol", "g", "in.csv", "--where=session=1", "--model=digits-1-9"]);
    scratch
}

fn with<'a>(first: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [first, more].concat()
}

#[test]
fn out_holds_what_would_have_been_printed() {
    let commands = [
        "match in.csv --method=dls --lengths=1",
        "inspect in.csv",
        "convert in.csv",
        "enrol g in.csv --where=session=1",
        "identify g in.csv --fpir=1",
        "verify g in.csv --fmr=1",
        "gallery list g",
        "gallery export g",
        "gallery forget g a001",
        "gallery refit g --model=digits-1-9",
        "gallery check g",
        "study in.csv --lengths=1 --chunks=1 --model=digits-1-9",
        "indices in.csv --simulations=0",
        "explain in.csv --author=a001",
        "audit in.csv",
        "predict in.csv --method=exact",
        "simulate --authors=2 --length=9",
        "scores in.csv --lengths=1",
        "link in.csv",
        "plan in.csv --model=digits-1-9",
    ];
    // The `--out` of the other two names what they make.
    let jobs =
        JOBS.iter().filter(|job| job.is_command && !["train", "collect"].contains(&job.name));
    jobs.for_each(|job| {
        assert!(commands.iter().any(|one| one.starts_with(job.name)), "{}", job.name)
    });

    let scratch = enrolled();
    let gallery = fs::read(scratch.path("g")).unwrap();
    for (at, command) in commands.into_iter().enumerate() {
        let command = Vec::from_iter(command.split(' '));
        let (format, out) = [("csv", "o.CSV"), ("table", "o.txt"), ("json", "o.json")][at % 3];
        let printed = scratch.write("g", &gallery).ok(&with(&command, &["--format", format]));
        assert_eq!(scratch.write("g", &gallery).ok(&with(&command, &["--out", out])), "");
        assert!(!printed.is_empty() && scratch.read(out) == printed, "{command:?}");
    }
}

#[test]
fn the_ending_of_out_names_its_format() {
    let scratch = scratch();
    scratch.ok(&with(&MATCH, &["--out", "o.html"]));
    assert_mentions(&scratch.read("o.html"), &["<svg", "--out o.html"]);
    scratch.ok(&with(&MATCH, &["--out", "bare", "--format", "json"]));
    assert!(scratch.read("bare").starts_with("{\n  \"schema\": 1"));
    scratch.refuses(&with(&MATCH, &["--out", "o.xlsx"]), &["o.xlsx", ".csv"]);
    scratch.refuses(&with(&MATCH, &["--out", "o.csv", "--format", "json"]), &["--format json"]);
    let misnamed = scratch.run(&with(&MATCH, &["--roc", "roc.xlsx"]));
    assert_mentions(&misnamed.stderr, &["roc.xlsx is not a .xlsx file", "in .csv"]);
}

#[test]
fn two_names_of_one_file_are_refused_before_anything_is_written() {
    let scratch = scratch();
    fs::create_dir(scratch.path("sub")).unwrap();
    for (flag, other) in [("--roc", "./o.csv"), ("--out", "sub/../o.csv"), ("--report", "o.csv")] {
        scratch.refuses(&with(&MATCH, &["--pairs", "o.csv", flag, other]), &["two results"]);
    }
    scratch.refuses(&with(&MATCH, &["--pairs", "-", "--roc", "-"]), &["two results"]);
    scratch.refuses(&with(&MATCH, &["--figures", "sub", "--out", "sub/roc.csv"]), &["two results"]);
    scratch.refuses(&["enrol", "new.txt", "in.csv", "--out", "./new.txt"], &["is an input"]);
    assert_eq!(scratch.files(), ["in.csv", "sub"]);
}

#[test]
fn inputs_galleries_and_protected_files_are_kept() {
    let scratch = enrolled();
    scratch.write("kept.csv", "kept").write("data/a.csv", scratch.read("in.csv"));
    let mut permissions = fs::metadata(scratch.path("kept.csv")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(scratch.path("kept.csv"), permissions).unwrap();
    for (name, fault) in
        [("./in.csv", "is an input"), ("g", "gallery"), ("kept.csv", "write-protected")]
    {
        let before = fs::read(scratch.path(name)).unwrap();
        scratch.refuses(&with(&MATCH, &["--out", name]), &[fault]);
        assert_eq!(fs::read(scratch.path(name)).unwrap(), before);
    }
    scratch.refuses(&["convert", "data", "--out", "data/a.csv"], &["is an input"]);
}

#[test]
fn a_closed_pipe_changes_neither_the_status_nor_the_files() {
    let scratch = enrolled();
    let into_closed_pipe = |arguments: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        scratch.command(arguments).stdout(writer).output().unwrap().status.code()
    };
    let stranger = scratch.ok(&["simulate", "--authors=1", "--sessions=1", "--source=uniform"]);
    scratch.write("stranger.csv", stranger);
    assert_eq!(scratch.run(&["identify", "g", "stranger.csv"]).code, 1);
    assert_eq!(into_closed_pipe(&["identify", "g", "stranger.csv"]), Some(1));

    let files = ["--pairs", "-", "--roc", "roc.csv", "--report", "r.html"];
    assert_eq!(into_closed_pipe(&with(&MATCH, &files)), Some(0));
    assert_mentions(&scratch.read("roc.csv"), &["false_match_rate"]);
    assert_mentions(&scratch.read("r.html"), &["</html>"]);
}

#[cfg(unix)]
mod streams {
    use std::process::{Command, Stdio};

    use super::*;

    /// The exit status of a line of `sh`, in which `$0` is the program.
    fn shell(scratch: &Scratch, line: &str) -> i32 {
        let mut shell = Command::new("sh");
        shell.args(["-c", line, env!("CARGO_BIN_EXE_cogprint")]).current_dir(scratch.path(""));
        shell.output().unwrap().status.code().unwrap()
    }

    #[test]
    fn a_file_that_the_shell_opened_is_added_to() {
        let scratch = scratch();
        let table = scratch.ok(&["convert", "in.csv"]);
        for to in ["/dev/stdout >> log", "log >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log"] {
            scratch.write("log", "earlier\n");
            let line = format!("\"$0\" convert in.csv --alphabet 1-9 --out {to}");
            assert_eq!(shell(&scratch, &line), 0, "{to}");
            assert_eq!(scratch.read("log"), format!("earlier\n{table}"), "{to}");
        }
    }

    #[test]
    fn a_file_on_standard_input_is_an_input() {
        let scratch = scratch();
        let before = scratch.read("in.csv");
        for data in ["-", "/dev/stdin"] {
            assert_eq!(shell(&scratch, &format!("\"$0\" match {data} --pairs in.csv < in.csv")), 2);
            assert_eq!(scratch.read("in.csv"), before);
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_signal_during_a_write_leaves_the_old_file_and_nothing_else() {
        for (signal, status) in [("-TERM", 143), ("-INT", 130)] {
            let scratch = Scratch::new();
            scratch.write("in.csv", scratch.ok(&["simulate", "--authors=500", "--source=uniform"]));
            scratch.write("s.csv", "old");
            // Gigabytes of scores, so that the signal comes long before the end.
            let mut command = scratch.command(&["scores", "in.csv", "--out", "s.csv"]);
            let mut child = command.stderr(Stdio::null()).spawn().unwrap();
            let io = format!("/proc/{}/io", child.id());
            let written = || -> u64 {
                let counts = fs::read_to_string(&io).unwrap();
                counts.lines().find_map(|line| line.strip_prefix("wchar: ")?.parse().ok()).unwrap()
            };
            while written() < 100_000 {
                assert_eq!(child.try_wait().unwrap(), None);
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            assert_eq!(shell(&scratch, &format!("kill {signal} {}", child.id())), 0);
            assert_eq!(child.wait().unwrap().code(), Some(status));
            assert_eq!(scratch.files(), ["in.csv", "s.csv"]);
            assert_eq!(scratch.read("s.csv"), "old");
        }
    }
}
