//! The whole study, and the indices, against a match with all its methods.

use crate::support::fastest;

const RUNS: usize = 3;

pub fn run() {
    let fixture = |name: &str| format!("{}/fixtures/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let (data, familiar) = (fixture("simulated"), fixture("simulated-familiar"));
    let folder = tempfile::tempdir().unwrap();
    let (figures, page) = (folder.path().to_str().unwrap(), folder.path().join("study.html"));
    let everything = [
        "--retest",
        "3",
        "--familiar",
        &familiar,
        "--figures",
        figures,
        "--report",
        page.to_str().unwrap(),
    ];
    println!(
        "The simulated fixture: 250 sequences of 300 digits. `study` may take 3 times `match`.\n"
    );
    println!("| command | seconds | times `match` | memory |\n|---|---|---|---|");
    let mut baseline = None;
    for (label, command, flags) in [
        ("`match`", "match", &[][..]),
        ("`study`", "study", &[]),
        ("`study` with a retest, familiar patterns, report and figures", "study", &everything),
        ("`indices --summary`", "indices", &["--summary"]),
    ] {
        let run = fastest(RUNS, &[&[command, &data], flags].concat());
        let ratio = run.seconds / *baseline.get_or_insert(run.seconds);
        println!("| {label} | {:.2} | {ratio:.2} | {} |", run.seconds, run.memory());
    }
}
