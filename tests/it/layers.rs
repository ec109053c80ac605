//! The rules of docs/architecture.md that the compiler does not hold.

use cogprint::front_end::{Entry, JOBS};
use regex::Regex;

use crate::support::repository;

/// Each file below `src`, without its comments and its tests.
fn sources() -> Vec<(String, String)> {
    let root = repository("src");
    let files = walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap);
    let files = files.filter(|file| file.file_type().is_file() && file.file_name() != "tests.rs");
    let source = |file: walkdir::DirEntry| {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
        let name = file.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, code.join("\n"))
    };
    files.map(source).collect()
}

/// The file and the first group of each match.
fn find(pattern: &str) -> Vec<(String, String)> {
    let pattern = Regex::new(pattern).unwrap();
    let in_file = |(file, code): (String, String)| {
        Vec::from_iter(pattern.captures_iter(&code).map(|found| (file.clone(), found[1].into())))
    };
    sources().into_iter().flat_map(in_file).collect()
}

#[test]
fn a_folder_imports_only_from_those_above_it() {
    let layers =
        ["base", "corpus", "options", "input", "stats", "engine", "report", "job", "jobs", "cli"];
    let layer = |name: &str| layers.iter().position(|&layer| layer == name);
    // The root's types count for the folders that define them.
    let folder = |name| match name {
        "Backend" | "Context" | "Error" | "Progress" | "Result" => "base",
        "Alphabet" | "Corpus" | "Sequence" => "corpus",
        "Method" => "engine",
        other => other,
    };
    let imports = find(r"crate::(\w+|\{[^}]*\})");
    assert!(imports.len() > 500);
    for (file, names) in imports.iter().filter(|(file, _)| file != "lib.rs") {
        for name in names.split([',', '{', '}']).map(str::trim).filter(|name| !name.is_empty()) {
            let used = layer(folder(name.split("::").next().unwrap()));
            assert!(
                used.is_some() && used <= layer(file.split('/').next().unwrap()),
                "{file}: {name}"
            );
        }
    }
}

#[test]
fn messages_name_only_declared_options_and_jobs() {
    let options = Vec::from_iter(JOBS.iter().flat_map(Entry::options).map(|one| one.name));
    let named = find(r#"\boption\("([^"]*)"\)"#);
    assert!(named.len() > 50);
    for (file, name) in named {
        assert!(options.contains(&name), "{file}: {name}");
    }
    for (file, name) in find(r#"\bjob\("([^"]*)"\)"#) {
        assert!(JOBS.iter().any(|job| job.name == name), "{file}: {name}");
    }
}

#[test]
fn only_the_command_line_spells_a_flag() {
    let spelled = find(r"(?:\W)(--[a-z{][\w-]*|`cogprint \w+)");
    let is_allowed = |file: &str| file.starts_with("cli/") || file == "base/notice.rs";
    let (allowed, others): (Vec<_>, Vec<_>) =
        spelled.iter().partition(|(file, _)| is_allowed(file));
    assert!(!allowed.is_empty() && others.is_empty(), "{others:#?}");
}

#[test]
fn nothing_tests_for_one_method() {
    let tests = find(r"((?:[=!]=|matches!\([^;]*,|if let) (?:Method|Family|PatternScore)::\w+)");
    assert!(tests.is_empty(), "{tests:#?}");
}

#[test]
fn every_option_has_help_and_a_name_of_its_own() {
    for job in JOBS {
        let options = job.options();
        for (at, one) in options.iter().enumerate() {
            assert!(one.help.ends_with('.'), "{} {}: {:?}", job.name, one.name, one.help);
            assert!(options[..at].iter().all(|other| other.name != one.name), "{}", one.name);
            let rivals = one.conflicts_with.iter();
            assert!(
                rivals.into_iter().all(|rival| options.iter().any(|other| other.name == *rival))
            );
        }
    }
}
