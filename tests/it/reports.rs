//! `--report` and `--figures`. How the pages behave in a browser is tested in tests/browser.

use std::fs;

use crate::support::{Scratch, assert_close, assert_mentions, number, repository};

const PEOPLE: &str = "author,session,sequence
<b>x</b>,1,4 3 2 1 4 3 2 1 4 3 2 1 3
p 2,1,1 2 3 4 1 2 3 4 3 1 1 2 4
p3,1,1 3 2 4 1 1 4 3 1 2 2 4 1
";
const EXPLAIN: [&str; 4] = ["explain", "people.csv", "--author", "<b>x</b>"];

fn with_people() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("people.csv", PEOPLE);
    scratch
}

fn explain<'a>(flags: &[&'a str]) -> Vec<&'a str> {
    [&EXPLAIN, flags].concat()
}

fn checksum(page: &str) -> &str {
    let is_digest = |text: &&str| text.len() == 64 && text.chars().all(|c| c.is_ascii_hexdigit());
    page.split(['<', '>']).find(is_digest).unwrap()
}

#[test]
fn a_page_runs_from_the_finding_to_the_checksum() {
    let scratch = with_people();
    let printed = scratch.ok(&explain(&["--report", "r.html", "--seed", "41"]));
    assert_eq!(printed, scratch.ok(&EXPLAIN));
    let page = scratch.read("r.html");
    let quote = if cfg!(windows) { "&#34;" } else { "&#39;" };
    let parts = [
        "more than everyone else",
        "Note: the population is only 2 other authors",
        "<table>",
        "<svg",
        "<h2>Methods</h2>",
        &format!("cogprint explain people.csv --author {quote}&#60;b&#62;x"),
        "<code>41</code>",
        concat!("cogprint ", env!("CARGO_PKG_VERSION")),
        checksum(&page),
    ];
    assert!(parts.map(|part| page.find(part).expect(part)).is_sorted());
    assert!(!page.contains("<b>") && !page.contains("<script") && !page.contains("imulated data"));
}

#[test]
fn the_page_changes_with_the_input_and_with_nothing_else() {
    let scratch = with_people();
    let page = || {
        scratch.ok(&explain(&["--report", "r.html"]));
        scratch.read("r.html")
    };
    let first = page();
    assert_eq!(page(), first);
    scratch.write("people.csv", PEOPLE.replace("p3", "p4"));
    assert_ne!(checksum(&page()), checksum(&first));
}

#[test]
fn each_figure_comes_with_its_data() {
    let scratch = with_people();
    let result = scratch.json(&explain(&["--figures", "out/f", "--report", "out/f/r.html"]));
    let files = fs::read_dir(scratch.path("out/f")).unwrap().map(|entry| entry.unwrap().path());
    let pictures: Vec<_> = files.filter(|path| path.extension().unwrap() == "svg").collect();
    assert_eq!(pictures.len(), scratch.read("out/f/r.html").matches("<figure>").count());
    assert!(pictures.iter().all(|picture| picture.with_extension("csv").is_file()));
    let pairs = scratch.read("out/f/pairs.csv");
    let value = pairs.lines().find_map(|line| line.strip_prefix("4,3,")).unwrap();
    assert_close(value.parse().unwrap(), number(&result["pairs"][3][2]), 0.0, "4 then 3");
    assert_mentions(&scratch.read("out/f/habits.svg"), &["&lt;b&gt;x&lt;/b&gt;", "counts down"]);
}

#[test]
fn no_character_that_xml_forbids_reaches_a_page_or_a_figure() {
    // The production Char of XML 1.0.
    let is_legal = |c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..);
    let scratch = Scratch::new();
    scratch.write("people.csv", PEOPLE.replace("p3", "p\u{FFFE}3\u{FFFF}"));
    let author = ["explain", "people.csv", "--author", "p\u{FFFE}3\u{FFFF}"];
    scratch.ok(&[&author[..], &["--report", "r\u{FFFF}.html", "--figures", "f"]].concat());
    for text in ["r\u{FFFF}.html", "f/habits.svg"].map(|name| scratch.read(name)) {
        assert!(text.contains("p 3") && text.chars().all(is_legal));
    }
}

#[test]
fn figures_of_one_kind_do_not_replace_each_other() {
    let scratch = with_people();
    scratch.ok(&explain(&["--figures", "f", "--pattern", "4 3", "--pattern", "1 3"]));
    assert_mentions(&scratch.read("f/marked-sequence.csv"), &["1,4,exact match", "12,1, 13,3,"]);
    assert_mentions(&scratch.read("f/marked-sequence-2.csv"), &["1,4, 2", "12,1,exact match"]);
}

#[test]
fn simulated_data_is_labelled_on_the_page_and_on_each_figure() {
    let scratch = Scratch::new();
    let corpus = repository("fixtures/simulated.csv");
    scratch.ok(&["explain", &corpus, "--author", "a001", "--report", "r.html", "--figures", "f"]);
    let page = scratch.read("r.html");
    assert_eq!(page.matches("Simulated data").count(), 1 + page.matches("<figure>").count());
    assert_mentions(&scratch.read("f/pairs.svg"), &["Simulated data"]);
}

#[test]
fn an_input_is_never_written_over() {
    let scratch = with_people();
    scratch.refuses(&explain(&["--report", "people.csv"]), &["it is an input"]);
    scratch.refuses(&explain(&["--figures", "people.csv"]), &["it is a file"]);
    scratch.write("pairs.csv", PEOPLE);
    scratch.refuses(&["explain", "pairs.csv", "--author", "p3", "--figures", "."], &["an input"]);
    assert!(scratch.read("pairs.csv") == PEOPLE && !scratch.path("habits.svg").exists());
}
