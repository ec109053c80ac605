//! Really runs every command and flag, so that the layout of `--help` is free to change.

use rayon::prelude::*;

use super::{Trial, assert_none, blocks};

#[test]
fn every_command_and_flag_still_works() {
    let blocks = blocks("flags.txt");
    let cases: Vec<_> = blocks
        .iter()
        .flat_map(|block| block.commands.iter().map(|command| (command, &block.lines)))
        .collect();
    let faults = cases.into_par_iter().flat_map(|(command, lines)| {
        let plain = effect(&attempt(command, ""));
        lines.par_iter().filter_map(move |line| {
            check(command, line, &plain).err().map(|fault| format!("{command} | {line}: {fault}"))
        })
    });
    assert_none(&faults.collect::<Vec<_>>());
}

fn attempt(command: &str, arguments: &str) -> Trial {
    Trial::of(format!("{command} {arguments}").trim())
}

/// All that a script sees of a run.
type Effect = (i32, String, Vec<String>);

fn effect(trial: &Trial) -> Effect {
    (trial.run.code, trial.run.stdout.clone(), trial.written.clone())
}

/// The head of `flags.txt` explains the marks.
fn check(command: &str, line: &str, plain: &Effect) -> Result<(), String> {
    let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
    let (rest, expected) = rest.split_once(" => ").unwrap_or((rest, ""));
    let mut first = None;
    for arguments in rest.split(" = ") {
        let trial = attempt(command, arguments);
        let own = effect(&trial);
        let (code, stdout, files) = &own;
        let fault = if *code != mark.parse().unwrap_or(0) {
            format!("ends with status {code}. {}", trial.run.stderr.trim())
        } else if mark == "=" && own != *plain {
            "is no longer the default".into()
        } else if mark == "+" && own == *plain {
            "has no effect".into()
        } else if *first.get_or_insert_with(|| own.clone()) != own {
            "differs from the first spelling".into()
        } else if !stdout.contains(expected) && !files.iter().any(|file| file == expected) {
            format!("gives no {expected}")
        } else {
            continue;
        };
        return Err(format!("`{arguments}` {fault}"));
    }
    Ok(())
}
