//! The help, and every `sh` example of the README and the manual.

use std::path::Path;

use crate::support::{Scratch, assert_mentions, repository};

#[test]
fn help_opens_with_three_recipes() {
    let help = Scratch::new().ok(&["--help"]);
    let opening = help.split("Usage:").next().unwrap();
    assert_mentions(opening, &["cogprint match", "cogprint identify", "cogprint audit"]);
}

#[test]
fn help_puts_own_flags_first_and_only_names_those_for_reading() {
    let scratch = Scratch::new();
    let help = scratch.ok(&["audit", "--help"]);
    let places = ["--kind <", "--parsed <", "--out <", "--seed <", "--author-column"];
    assert!(places.map(|flag| help.find(flag).expect(flag)).is_sorted(), "{help}");
    assert!(!help.contains("--author-column <"), "{help}");
    assert_mentions(
        &scratch.ok(&["inspect", "--help"]),
        &["--author-column <COL> The column that"],
    );
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    let scratch = Scratch::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_mentions(&scratch.ok(&["completions", shell]), &["impostors-within"]);
    }
    assert_mentions(&scratch.ok(&["man"]), &[".TH cogprint 1", "identify"]);
    scratch.ok(&["man", "--out", "man1"]);
    assert_mentions(&scratch.read("man1/cogprint-match.1"), &[r"impostors\-within"]);
}

fn pages() -> Vec<String> {
    let docs = std::fs::read_dir(repository("docs")).unwrap();
    let names = docs.map(|entry| format!("docs/{}", entry.unwrap().file_name().display()));
    let others = ["README.md", "models/README.md", "fixtures/README.md"].map(String::from);
    let mut pages: Vec<String> = names.filter(|name| name.ends_with(".md")).chain(others).collect();
    pages.sort();
    pages
}

fn text(page: &str) -> String {
    std::fs::read_to_string(repository(page)).unwrap()
}

#[test]
fn links_lead_to_files() {
    for page in pages() {
        let text = text(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("http")) {
            let path = Path::new(&repository(&page)).with_file_name(target);
            assert!(path.exists(), "{page} links to {target}");
        }
    }
}

#[cfg(unix)]
#[test]
fn the_examples_run() {
    use std::os::unix::fs::symlink;

    let shared = crate::support::shared("");
    let binaries = Path::new(env!("CARGO_BIN_EXE_cogprint")).parent().unwrap();
    let search_path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut examples = 0;
    for page in pages() {
        let scratch = Scratch::new();
        symlink(repository("fixtures"), scratch.path("fixtures")).unwrap();
        shared.iter().for_each(|shared| symlink(shared, scratch.path("shared")).unwrap());
        let text = text(&page);
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        // Later examples may build on one that needs the real data.
        for block in blocks.take_while(|block| shared.is_some() || !block.contains("shared/")) {
            let mut shell = std::process::Command::new("bash");
            shell.args(["-e", "-c", block]).env("PATH", &search_path).current_dir(scratch.path(""));
            let output = shell.output().unwrap();
            assert!(
                output.status.success(),
                "{page}:\n{block}{}",
                String::from_utf8_lossy(&output.stderr)
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}
