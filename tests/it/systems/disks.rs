//! Network shares and memory sticks, with the stand-ins of disks.c. No such disk is used.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{DIGITS, with_files};
use crate::support::{Run, Scratch, assert_mentions, repository};

const CONVERT: [&str; 4] = ["convert", "p1_1.txt", "--out", "out.csv"];
const ENROL: [&str; 5] =
    ["enrol", "lab.gallery", "p1_1.txt", "--alphabet=1-9", "--model=digits-1-9"];

/// Runs commands on the disk that this definition chooses.
fn disk(definition: &str) -> impl Fn(&Scratch, &[&str]) -> Run {
    let built = Scratch::new();
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "-w", "-D", definition, "-o"]).arg(built.path("disk.so"));
    assert!(compiler.arg(repository("tests/it/systems/disks.c")).status().unwrap().success());
    move |scratch, arguments| {
        scratch.command(arguments).env("LD_PRELOAD", built.path("disk.so")).output().unwrap().into()
    }
}

#[test]
fn a_share_that_cannot_sync_takes_files() {
    let (scratch, run) = (with_files(&["p1_1.txt", "out.csv"]), disk("SYNC_ERROR=ENOTSUP"));
    for command in [&CONVERT[..], &ENROL] {
        let run = run(&scratch, command);
        assert_eq!(run.code, 0, "{}", run.stderr);
    }
    assert_eq!(scratch.read("out.csv"), format!("author,session,sequence\np1,1,{DIGITS}\n"));
    assert_eq!(scratch.ok(&["gallery", "export", "lab.gallery"]), scratch.read("out.csv"));
    assert_eq!(scratch.files(), ["lab.gallery", "out.csv", "p1_1.txt"]);
}

#[test]
fn a_disk_that_fails_to_sync_keeps_the_old_file_and_nothing_else() {
    let (scratch, run) = (with_files(&["p1_1.txt", "out.csv"]), disk("SYNC_ERROR=EIO"));
    for command in [&CONVERT[..], &ENROL] {
        assert_mentions(&run(&scratch, command).stderr, &["error: cannot", "os error 5"]);
    }
    assert_eq!(scratch.read("out.csv"), DIGITS);
    assert_eq!(scratch.files(), ["out.csv", "p1_1.txt"]);
}

#[test]
fn a_memory_stick_takes_a_gallery() {
    let (scratch, run) = (with_files(&["p1_1.txt"]), disk("FAT"));
    let enrolled = run(&scratch, &ENROL);
    assert_eq!(enrolled.code, 0, "{}", enrolled.stderr);
    assert_mentions(&scratch.ok(&["gallery", "export", "lab.gallery"]), &[DIGITS]);
    assert_eq!(scratch.files(), ["lab.gallery", "p1_1.txt"]);

    let check = run(scratch.write("lab.gallery", ""), &["gallery", "check", "lab.gallery"]);
    assert_eq!(scratch.read("lab.gallery"), "S");
    assert_mentions(&check.stderr, &["empty file"]);
    assert_eq!(run(&scratch, &ENROL).code, 0);
}

#[test]
fn a_replaced_file_keeps_its_permissions() {
    let scratch = with_files(&["p1_1.txt", "out.csv"]);
    for mode in [0o600, 0o666] {
        fs::set_permissions(scratch.path("out.csv"), PermissionsExt::from_mode(mode)).unwrap();
        scratch.ok(&CONVERT);
        assert_eq!(scratch.path("out.csv").metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}
