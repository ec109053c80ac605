//! The memory cap under `ulimit`. Cgroups are tested on mock files, in src/base/memory.rs.

use std::process::Command;

use crate::support::{Run, Scratch, assert_mentions};

fn run_under(ulimit: &str, scratch: &Scratch, arguments: &str) -> Run {
    let mut shell = Command::new("sh");
    let script = format!("ulimit {ulimit} && exec \"$0\" {arguments}");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_cogprint")]).current_dir(scratch.path(""));
    // As on a machine with many cores, where glibc gives each thread an arena.
    shell.envs([("RAYON_NUM_THREADS", "64"), ("MALLOC_ARENA_MAX", "512")]);
    shell.output().unwrap().into()
}

#[test]
fn work_past_a_ulimit_is_refused() {
    // A billion symbols, in 500 MB.
    let job = "simulate --source uniform --authors 100 --length 5000000";
    for (kind, flags) in [("-v", ""), ("-d", ""), ("-v", "--max-memory 1T")] {
        let run = run_under(&format!("{kind} 500000"), &Scratch::new(), &format!("{job} {flags}"));
        assert_eq!(run.code, 2, "{}", run.stderr);
        assert_mentions(&run.stderr, &["of memory", &format!("Raise `ulimit {kind}`")]);
    }
}

#[test]
fn a_small_job_runs_under_a_ulimit_however_many_threads_it_has() {
    let scratch = Scratch::new();
    scratch.write("in.csv", scratch.ok(&["simulate", "--authors", "6", "--length", "60"]));
    let expected = scratch.ok(&["match", "in.csv", "--lengths", "3"]);
    for ulimit in ["-v 400000", "-d 100000"] {
        for threads in ["", "--threads 200"] {
            let run = run_under(ulimit, &scratch, &format!("match in.csv --lengths 3 {threads}"));
            assert_eq!((run.code, &run.stdout), (0, &expected), "{ulimit}: {}", run.stderr);
        }
    }
}
