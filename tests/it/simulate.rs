use crate::support::{Scratch, assert_close, assert_mentions, repository};

fn simulate(flags: &str) -> String {
    Scratch::new().ok(&[&["simulate"], &flags.split(' ').collect::<Vec<_>>()[..]].concat())
}

fn sequences(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|row| row.split(',').nth(2).unwrap().split(' ').collect()).collect()
}

fn share_of_repeats(csv: &str) -> f64 {
    let symbols = sequences(csv).concat();
    symbols.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64 / symbols.len() as f64
}

#[test]
fn the_output_has_the_shape_asked_for_and_says_that_it_is_simulated() {
    let flags = ["--authors", "2", "--sessions", "3", "--length", "40", "--alphabet", "a-z"];
    let run = Scratch::new().run(&[&["simulate"], &flags[..]].concat());
    let rows: Vec<_> = run.stdout.lines().collect();
    assert_eq!((rows[0], rows.len()), ("author,session,sequence,source", 7));
    assert!(rows[6].starts_with("a002,3,") && rows[6].ends_with(",simulated"));
    assert!(sequences(&run.stdout).iter().all(|sequence| sequence.len() == 40));
    assert_mentions(&run.stderr, &["simulated"]);
}

#[test]
fn the_seed_decides_the_output_and_more_authors_only_add_rows() {
    let few = simulate("--authors 3 --seed 5 --threads 1");
    assert!(simulate("--authors 5 --seed 5 --threads 3").starts_with(&few));
    assert_ne!(simulate("--authors 3 --seed 6"), few);
}

#[test]
fn people_avoid_repeats_and_a_die_does_not() {
    assert_close(share_of_repeats(&simulate("--source uniform")), 1.0 / 9.0, 0.005, "die");
    assert!(share_of_repeats(&simulate("--alphabet 1-9")) < 0.06);
    assert!(share_of_repeats(&simulate("--alphabet 1-6")) < 0.1);
    assert!(share_of_repeats(&simulate("--alphabet L,R")) < 0.48);
}

#[test]
fn a_generator_runs_on_from_one_sequence_to_the_next() {
    // 5x + 3 mod 8 from 1 goes 0, 3, 2, 5, 4, 7.
    let flags = "--source lcg --lcg 5,3,8,1 --authors 1 --length 3";
    let digits = simulate(&format!("{flags} --alphabet 1-4"));
    assert_eq!(sequences(&digits), [["1", "2", "2"], ["3", "3", "4"]]);
    assert_eq!(sequences(&simulate(flags))[1][0].parse(), Ok(0.625));
    let json = simulate(&format!("{flags} --format json"));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["sequences"][1]["sequence"], "0.625000000000 0.500000000000 0.875000000000");
    let wide = "--lcg 18446744073709551615,0,18446744073709551616,1 --authors 1 --length 2";
    assert_eq!(sequences(&simulate(&format!("{wide} --alphabet H,T")))[0], ["T", "H"]);
}

#[test]
fn impossible_requests_are_refused() {
    let scratch = Scratch::new();
    scratch.refuses(&["simulate", "--authors", "0"], &["--authors", "at least 1"]);
    scratch.refuses(&["simulate", "--length", "10000001"], &["10,000,000"]);
    scratch.refuses(&["simulate", "--authors", "999999999999"], &["memory"]);
    let page = ["simulate", "--lcg", "5,3,8,1", "--format", "html", "--max-memory", "1M"];
    scratch.refuses(&page, &["memory"]);
    scratch.refuses(&["simulate", "--source", "lcg"], &["--lcg A,C,M,START"]);
    scratch.refuses(&["simulate", "--lcg", "5,3,0,1"], &["modulus"]);
    scratch.refuses(&["simulate", "--source", "uniform", "--lcg", "5,3,8,1"], &["--source lcg"]);
    scratch.refuses(&["simulate", "--model", "digits-1-9", "--alphabet", "H,T"], &["1-9", "H,T"]);
}

#[test]
fn the_fixture_has_the_shape_of_the_paper_and_is_labelled() {
    let fixture = std::fs::read_to_string(repository("fixtures/simulated.csv")).unwrap();
    assert_eq!(sequences(&fixture).iter().filter(|one| one.len() == 300).count(), 2 * 115 + 20);
    assert!(fixture.lines().skip(1).all(|row| row.ends_with(",simulated")));
}
