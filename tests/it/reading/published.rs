//! Public data exactly as its authors saved it, against tidy copies made elsewhere.

use crate::support::{Scratch, shared};

/// The last of the first three fields of each row, sorted.
fn sequences<'a>(rows: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut sequences: Vec<&str> = rows.map(|row| row.split(',').nth(2).unwrap()).collect();
    sequences.sort_unstable();
    sequences
}

fn convert(path: &str, flags: &str) -> Option<String> {
    let path = shared(&format!("data/published/{path}"))?;
    let args: Vec<&str> = ["convert", &path].into_iter().chain(flags.split(' ')).collect();
    Some(Scratch::new().ok(&args))
}

fn reference(path: &str) -> String {
    std::fs::read_to_string(shared(path).unwrap()).unwrap()
}

#[test]
fn folders_of_sessions() {
    let flags = r"--name-pattern (?<session>Fast|Slow)/(?<author>\d+[ab]?)";
    let Some(tidy) = convert("towse2016-folders", flags) else { return };
    let rows = |text: &str| {
        let row = |line: &str| line.split(',').take(3).collect::<Vec<_>>().join(",").to_lowercase();
        text.lines().map(row).collect::<std::collections::BTreeSet<_>>()
    };
    assert_eq!(rows(&tidy), rows(&reference("expected/rgcalc.csv")));
    let path = shared("data/published/towse2016-folders").unwrap();
    Scratch::new().refuses(&["convert", &path], &["Fast and Slow", "--name-pattern"]);
}

#[test]
fn columns_of_people_in_stacked_blocks() {
    let flags = "--session-column Type --where Type=Slow,Fast";
    let Some(tidy) = convert("towse2016-wide.csv", flags) else { return };
    let all = reference("data/human/towse2016.csv");
    let expected = all.lines().filter(|row| ("p057"..="p088").contains(&&row[..4]));
    assert_eq!(sequences(tidy.lines().skip(1)), sequences(expected));
    let path = shared("data/published/towse2016-wide.csv").unwrap();
    Scratch::new().refuses(&["convert", &path], &["line 102", "--session-column Type"]);
}

#[test]
fn event_logs() {
    let flags =
        r"--name-pattern PFC(?<author>\d+)_S(?<session>\d) --where stimulus=tap --missing lshift";
    let Some(tidy) = convert("aasen2024-logs", flags) else { return };
    let rows = tidy
        .lines()
        .skip(1)
        .map(|row| format!("p{row}").replace("lctrl", "L").replace("rctrl", "R"));
    let all = reference("data/human/aasen2024.csv");
    assert_eq!(rows.collect::<Vec<_>>(), all.lines().skip(1).take(6).collect::<Vec<_>>());
}
