//! A program written against a release keeps working in every later one.
//!
//! These tests hold what 0.1.0 offered. Additions pass them, so a failure is a broken promise:
//! mend the program, not the pin.

mod api;
mod flags;
mod outputs;

use std::fs;

use walkdir::WalkDir;

use crate::support::{Run, Scratch, repository};

/// Consecutive commands in a fixture, and the lines that apply to all of them.
#[derive(Default)]
struct Block {
    commands: Vec<String>,
    lines: Vec<String>,
}

fn blocks(fixture: &str) -> Vec<Block> {
    let text = fs::read_to_string(repository(&format!("fixtures/released/{fixture}"))).unwrap();
    let mut blocks = vec![Block::default()];
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let last = blocks.last_mut().unwrap();
        match line.strip_prefix("> ").map(String::from) {
            Some(command) if last.lines.is_empty() => last.commands.push(command),
            Some(command) => blocks.push(Block { commands: vec![command], lines: Vec::new() }),
            None => last.lines.push(line.into()),
        }
    }
    blocks
}

/// Splits at spaces outside of single quotes.
fn words(command: &str) -> Vec<&str> {
    let parts = command.split('\'').enumerate();
    let split = |(at, part)| match at % 2 {
        0 => str::split_whitespace(part).collect(),
        _ => vec![part],
    };
    parts.flat_map(split).collect()
}

/// One run, in a folder of its own, since some commands change their inputs.
struct Trial {
    folder: Scratch,
    run: Run,
    written: Vec<String>,
}

impl Trial {
    /// `a && b` runs both and keeps the last; `< file` at the end is standard input.
    fn of(commands: &str) -> Self {
        let folder = Scratch::new();
        for name in words(commands) {
            for inputs in ["released/inputs", "inputs", "formats"] {
                let path = repository(&format!("fixtures/{inputs}/{name}"));
                if name.contains('.')
                    && let Ok(content) = fs::read(path)
                {
                    folder.write(name, content);
                }
            }
        }
        let inputs = files(&folder);
        let run = |command: &str| match command.split_once(" < ") {
            Some((command, file)) => folder.run_with_stdin(&words(command), folder.read(file)),
            None => folder.run(&words(command)),
        };
        let run = commands.split(" && ").map(run).reduce(|_, last| last).unwrap();
        let written = files(&folder).into_iter().filter(|name| !inputs.contains(name)).collect();
        Self { folder, run, written }
    }
}

fn files(folder: &Scratch) -> Vec<String> {
    let root = folder.path("");
    let entries = WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    let names = files.map(|file| file.path().strip_prefix(&root).unwrap().to_owned());
    names.map(|name| name.to_str().unwrap().replace('\\', "/")).collect()
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "programs written for 0.1.0 would break:\n{}", faults.join("\n"));
}
