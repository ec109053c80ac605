//! What `identify` and `verify` answer.

use cogprint::Method;
use cogprint::patterns::{Costs, score};
use serde_json::{Value, json};

use super::{HEADER, digits, enrolled, rows};
use crate::support::{Scratch, assert_close, assert_mentions, number};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn matches(answers: &Value) -> usize {
    list(&answers["queries"]).iter().filter(|one| !one["match"].is_null()).count()
}

#[test]
fn the_enrolled_are_named_and_strangers_are_not() {
    let scratch = enrolled(80);
    let (code, own) = scratch.ask("identify", &rows(1..=80, 2), &["--fpir", "0.1"]);
    let named = list(&own["queries"]).iter().filter(|one| one["match"] == one["author"]).count();
    assert!(code == 0 && named >= 16, "{named}");
    let first = &own["queries"][0];
    assert_eq!((list(&first["candidates"]).len(), &first["copy"]), (5, &json!(false)));
    assert!(first["candidates"][0]["probability"].is_null());

    let strangers = scratch.ask("identify", &rows(81..=115, 2), &["--fpir", "0.1"]).1;
    assert!(matches(&strangers) <= 7, "{}", matches(&strangers));
    let (code, strict) = scratch.ask("identify", &rows(81..=85, 2), &["--fpir", "1e-9"]);
    assert_eq!((code, matches(&strict), &strict["threshold_measured"]), (1, 0, &json!(false)));
    assert_mentions(
        &strict["notices"].to_string(),
        &["beyond what the calibration data can support"],
    );
    assert_eq!(matches(&scratch.ask("identify", &rows(81..=85, 2), &["--fpir", "1"]).1), 5);
}

#[test]
fn neither_the_label_of_a_query_nor_its_company_plays_a_part() {
    let scratch = enrolled(21);
    let labelled = scratch.ask("identify", &rows(1..=3, 2), &["--threads", "2"]).1;
    let misnamed =
        scratch.ask("identify", &format!("p9,7,{}\n", digits(3, 2)), &["--threads", "1"]).1;
    assert_eq!(misnamed["queries"][0]["author"], "p9");
    assert_eq!(misnamed["queries"][0]["candidates"], labelled["queries"][2]["candidates"]);
}

#[test]
fn the_threshold_rises_with_the_gallery() {
    for authors in [1, 4] {
        let answer = enrolled(authors).ask("identify", &rows([1], 2), &["--fpir", "0.2"]).1;
        let anyone = 1.0 - (1.0 - number(&answer["stranger_rate_limit"])).powi(authors as i32);
        assert_close(anyone, 0.2, 1e-12, authors);
    }
}

#[test]
fn a_prior_gives_probabilities_by_bayes_rule() {
    let answer = enrolled(3).ask("identify", &rows([9], 2), &["--prior", "0.6"]).1;
    let candidates = list(&answer["queries"][0]["candidates"]);
    let weight = |one: &Value| 0.2 * 10f64.powf(number(&one["log10_lr"]));
    let total = 0.4 + candidates.iter().map(weight).sum::<f64>();
    for one in candidates {
        assert_close(number(&one["probability"]), weight(one) / total, 1e-12, one);
    }
}

#[test]
fn sessions_combine_on_either_side() {
    let scratch = enrolled(20);
    let total = |rows: &str, flags: &[&str]| {
        let answers = scratch.ask("verify", rows, flags).1;
        list(&answers["queries"]).iter().map(|one| number(&one["score"])).sum::<f64>()
    };
    let [second, third] = [2, 3].map(|session| rows(1..=20, session));
    let single = total(&third, &[]);
    assert!(total(&(second.clone() + &third), &["--pool-by", "author"]) > 1.1 * single);

    let (_, pooled) =
        scratch.ask("identify", &(rows([5], 2) + &format!("x,1,{}\n", digits(5, 3))), &["--pool"]);
    let [only] = list(&pooled["queries"]) else { panic!("{pooled}") };
    assert_eq!((&only["symbols"], &only["candidates"][0]["author"]), (&json!(600), &json!("p5")));

    scratch.enrol(&second, &[]);
    assert!(total(&third, &[]) > 1.1 * single);
}

#[test]
fn a_claim_is_accepted_or_not() {
    let scratch = enrolled(25);
    let accepted = |flags: &[&str]| {
        let answers = scratch.ask("verify", &rows(2..=25, 2), flags).1;
        list(&answers["queries"]).iter().filter(|one| one["accepted"] == true).count()
    };
    let (own, false_claims) = (accepted(&[]), accepted(&["--claim", "p1"]));
    assert!(own >= 8 && false_claims <= 2, "{own}, {false_claims}");
    assert_eq!(scratch.ask("verify", &rows([30], 2), &["--claim", "p1", "--fmr", "1e-6"]).0, 1);

    scratch.write("bare.txt", digits(1, 2));
    scratch.refuses(&["verify", "g", "bare.txt"], &["--claim"]);
    scratch.refuses(&["verify", "g", "bare.txt", "--claim", "P1"], &["not enrolled", "\"p1\"?"]);
}

#[test]
fn copies_are_flagged_and_short_queries_tell_nothing() {
    let scratch = enrolled(21);
    let pasted = format!("{}{}", &digits(30, 1)[..200], &digits(7, 1)[100..400]);
    let queries = format!("{}x,1,{}\ny,1,{}\n", rows([3], 1), pasted.trim(), &digits(3, 2)[..19]);
    let answers = scratch.ask("identify", &queries, &["--fpir", "0.9"]).1;
    let [whole, part, short] = list(&answers["queries"]) else { panic!("{answers}") };
    assert_eq!((&whole["copies"][0]["identical"], &whole["match"]), (&json!(true), &json!("p3")));
    assert_eq!((&part["copy"], &part["copies"][0]["author"]), (&json!(true), &json!("p7")));
    assert!((150.0..165.0).contains(&number(&part["copies"][0]["shared_symbols"])));
    assert_eq!((&short["too_short"], &short["match"]), (&json!(true), &Value::Null));
    assert_mentions(&answers["notices"].to_string(), &["is a copy of", "too short to tell"]);
}

#[test]
fn dls_is_the_published_distance_on_a_fixed_cohort() {
    let scratch = enrolled(16);
    scratch.enrol(&(rows(17..=18, 1) + &rows([4], 3)), &[]);
    let of = |author, session| -> Vec<f64> {
        let symbols: Vec<u8> =
            digits(author, session).split(' ').map(|d| d.as_bytes()[0] - b'1').collect();
        let patterns = (0..81).map(|n| [n / 9, n % 9]).filter(|[a, b]| a != b);
        patterns
            .map(|pair| score(&pair, &symbols, Method::Dls, Costs::default()).unwrap())
            .collect()
    };
    let cohort: Vec<_> = (1..=16).map(|author| of(author, 1)).collect();
    let query = of(4, 2);
    let square = |known: Vec<f64>| {
        let term = |at: usize| {
            let mean = cohort.iter().map(|one| one[at]).sum::<f64>() / 16.0;
            let variance = cohort.iter().map(|one| (one[at] - mean).powi(2)).sum::<f64>() / 16.0;
            ((query[at] - known[at]) / variance.sqrt()).tanh().powi(2)
        };
        (0..72).map(term).sum::<f64>()
    };
    for (claim, expected) in
        [("p18", square(of(18, 1))), ("p4", (square(of(4, 1)) + square(of(4, 3))) / 2.0)]
    {
        let flags = ["--claim", claim, "--method", "dls", "--length", "2"];
        let answer = &scratch.ask("verify", &rows([4], 2), &flags).1["queries"][0];
        assert_close(number(&answer["distance"]), expected.sqrt(), 1e-4, claim);
        assert!(answer["log10_lr"].is_null());
    }
}

#[test]
fn answers_come_as_text_csv_and_a_report() {
    let scratch = enrolled(3);
    scratch.write("q.csv", [HEADER, &rows([2], 2)].concat());
    let text = scratch.run(&["identify", "g", "q.csv", "--report", "page.html"]).stdout;
    assert_mentions(&text, &["p2, session 2", "log10 LR", "False match rate"]);
    assert_mentions(&scratch.read("page.html"), &["<svg", "no substitute for a password"]);
    for (command, lines) in [("identify", 4), ("verify", 2)] {
        let csv = scratch.run(&[command, "g", "q.csv", "--format", "csv"]).stdout;
        assert!(csv.starts_with("author,session,") && csv.lines().count() == lines, "{csv}");
    }
}

#[test]
fn bad_requests_are_refused() {
    let scratch = Scratch::new();
    scratch.write("q.txt", digits(1, 2));
    scratch.refuses(&["identify", "g", "q.txt"], &["there is no gallery g"]);
    assert!(!scratch.path("g").exists());
    scratch.enrol(&rows([1], 1), &[]);
    for (flags, phrase) in [
        ("--fpir 0", "fraction"),
        ("--fpir 5", "fraction"),
        ("--prior NaN", "fraction"),
        ("--top 0", "at least 1"),
        ("--method exact", "lr or dls"),
        ("--method dls --prior 0.5", "--method lr"),
        ("--report g", "an input"),
    ] {
        let args: Vec<&str> =
            ["identify", "g", "q.txt"].into_iter().chain(flags.split(' ')).collect();
        let run = scratch.run(&args);
        assert!(run.code == 2 && run.stderr.contains(phrase), "{flags}: {run:?}");
    }
    let lone = scratch.run(&["identify", "g", "q.txt", "--method", "dls", "--length", "2"]);
    assert!(lone.code == 1 && lone.stderr.contains("too little data"), "{lone:?}");
}
