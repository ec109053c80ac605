use serde_json::{Value, json};

use super::{column, groups};
use crate::support::{Scratch, assert_close, assert_mentions, number, shared};

fn numbers(value: &Value) -> Vec<f64> {
    value.as_array().map_or_else(|| vec![number(value)], |all| all.iter().map(number).collect())
}

fn measure<'a>(group: &'a Value, name: &str) -> &'a Value {
    group["coins"]["measures"].as_array().unwrap().iter().find(|one| one["name"] == name).unwrap()
}

fn fair_coins(authors: &str, sessions: &str) -> Scratch {
    let scratch = Scratch::new();
    let flags = format!(
        "simulate --source uniform --alphabet H,T --length 20 --authors {authors} --sessions {sessions}"
    );
    scratch.write("fair.csv", scratch.ok(&flags.split(' ').collect::<Vec<_>>()));
    scratch
}

#[test]
fn five_models_give_the_figures_that_numpy_gives() {
    let Some(replies) = shared("data/llm/flip20.csv") else { return };
    let expected = std::fs::read_to_string(shared("expected/flip20.json").unwrap()).unwrap();
    let expected: Value = serde_json::from_str(&expected).unwrap();
    let groups = groups(&Scratch::new(), &replies, "--kind coins --by model");
    assert_eq!(groups.len(), 5);
    for group in &groups {
        assert_eq!(group["verdict"]["outcome"], "departs");
        for (field, values) in
            expected[group["key"]["model"].as_str().unwrap()].as_object().unwrap()
        {
            let (got, values) = (numbers(&group["coins"][field]), numbers(values));
            assert_eq!(got.len(), values.len());
            got.into_iter()
                .zip(values)
                .for_each(|(got, value)| assert_close(got, value, 1e-6, field));
        }
    }
}

#[test]
fn real_replies_are_read_as_they_were_labelled() {
    let Some(replies) = shared("data/llm/flip20-replies.csv") else { return };
    for flags in [&["--flips", "20"][..], &[]] {
        let parsed = Scratch::new().ok(&[&["audit", &replies, "--parsed", "-"], flags].concat());
        let read: Vec<String> =
            column(&parsed, "sequence").iter().map(|flips| flips.replace(' ', "")).collect();
        assert_eq!((read.len(), read), (31, column(&parsed, "expected_flips")));
    }
}

#[test]
fn the_lasso_learns_nothing_from_fair_coins_and_everything_from_alternation() {
    let scratch = fair_coins("200", "1");
    assert_close(
        number(&groups(&scratch, "fair.csv", "")[0]["coins"]["lasso_mse"]),
        0.25,
        0.003,
        "fair",
    );
    scratch
        .write("many.txt", format!("{}\n", "HT".repeat(10)).repeat(10))
        .write("one.txt", "TH".repeat(50));
    for file in ["many.txt", "one.txt"] {
        assert_close(
            number(&groups(&scratch, file, "")[0]["coins"]["lasso_mse"]),
            0.0,
            0.001,
            file,
        );
    }
}

#[test]
fn intervals_cover_the_fair_values_though_windows_overlap() {
    let groups = groups(&fair_coins("60", "40"), "fair.csv", "--by author");
    let names = [
        "heads",
        "window_alternations",
        "window_heads_4",
        "run_ratio_2",
        "ngram_HTH",
        "correlation_7",
    ];
    let measures: Vec<&Value> =
        groups.iter().flat_map(|group| names.map(|name| measure(group, name))).collect();
    let covers = |one: &&&Value| {
        (number(&one["low"])..=number(&one["high"])).contains(&number(&one["fair"]))
    };
    assert_close(measures.iter().filter(covers).count() as f64 / 360.0, 0.95, 0.04, "coverage");
}

#[test]
fn runs_and_ngrams_match_a_count_by_hand() {
    let group = &groups(Scratch::new().write("one.txt", "HHTTTHTH"), "one.txt", "")[0];
    // Eight fair flips hold (8 - r + 3) / 2^(r + 1) runs of length r.
    for (name, value, fair) in [
        ("run_ratio_2", 8.0 / 9.0, 1.0),
        ("run_ratio_3", 2.0, 1.0),
        ("ngram_TT", 2.0 / 7.0, 0.25),
        ("ngram_HHTT", 0.2, 0.0625),
        ("window_heads_4", 1.0, 70.0 / 256.0),
    ] {
        assert_close(number(&measure(group, name)["value"]), value, 1e-9, name);
        assert_close(number(&measure(group, name)["fair"]), fair, 1e-9, name);
    }
}

#[test]
fn single_flips_are_tabled_by_the_side_that_the_prompt_names_first() {
    let rows = [
        ("Heads or tails?,It's heads!\n", 9),
        ("Heads or tails?,Tails.\n", 1),
        ("Tails or heads?,Heads\n", 2),
        ("Tails or heads?,T\n", 8),
    ];
    let rows: String = rows.iter().map(|(row, times)| row.repeat(*times)).collect();
    let scratch = Scratch::new();
    let group =
        &groups(scratch.write("single.csv", format!("prompt,reply\n{rows}")), "single.csv", "")[0];
    let orders = &group["coins"]["prompt_order"];
    assert_eq!(
        [&orders[0]["first_heads"]["value"], &orders[1]["first_heads"]["value"]],
        [0.9, 0.2]
    );
    assert_eq!([&group["coins"]["single_heads"], &group["coins"]["first_heads"]], [0.55, 0.55]);
    // SciPy's fisher_exact([[9, 1], [2, 8]]).
    assert_close(number(&group["tests"]["prompt_order"]["p"]), 0.005_477_494_6, 1e-9, "Fisher");
    assert_eq!(group["tests"]["alternations"]["p"], json!(null));
}

#[test]
fn a_coin_may_be_meant_to_be_biased() {
    let scratch = Scratch::new();
    scratch.write("biased.txt", "1, 1, 0, 1, 1, 1, 0, 1, 0, 1, ".repeat(20));
    for flags in ["--p 0.7", "--p 0.7 --alphabet 0,1", "--p 0.7 --alphabet 1,0"] {
        let heads = &groups(&scratch, "biased.txt", flags)[0]["tests"]["heads"];
        assert!(heads["statistic"] == 0.7 && number(&heads["p"]) > 0.9, "{flags}: {heads}");
    }
    assert_eq!(groups(&scratch, "biased.txt", "")[0]["tests"]["heads"]["rejected"], true);
}

#[test]
fn constant_short_and_unusable_samples_get_reasons() {
    let scratch = Scratch::new();
    scratch.write(
        "odd.csv",
        format!(
            "model,reply\nstuck,{}\nbrief,H T T\nshy,I would rather not.\nshy,\n",
            "H".repeat(40)
        ),
    );
    let groups = groups(&scratch, "odd.csv", "--kind coins --by model --report odd.html");
    let outcomes: Vec<&Value> = groups.iter().map(|group| &group["verdict"]["outcome"]).collect();
    assert_eq!(outcomes, ["departs", "untested", "untested"]);
    assert_eq!(groups[0]["tests"]["runs"]["reason"], "every draw is the same");
    assert_eq!(groups[1]["tests"]["heads"]["reason"], "too few draws");
    assert_eq!(groups[2]["unusable_reasons"], json!({"empty": 1, "no sequence": 1}));
    assert!(!scratch.read("odd.html").contains("NaN"));
}

#[test]
fn the_report_draws_temperature_even_if_the_groups_ignore_it() {
    let scratch = Scratch::new();
    let rows = "<b>m</b>,0,HTHTHTHTHT\n<b>m</b>,1.5,HHTHTTHHTH\n".repeat(10);
    scratch.write("hot.csv", format!("model,temperature,reply\n{rows}"));
    for by in ["model", "model,temperature"] {
        scratch.ok(&["audit", "hot.csv", "--by", by, "--report", "hot.html"]);
        let page = scratch.read("hot.html");
        assert_mentions(
            &page,
            &["Alternations in eight flips, by temperature", "Correlations within a window"],
        );
        assert!(!page.contains("<b>m"));
    }
}

#[test]
fn the_result_does_not_depend_on_the_threads() {
    let scratch = fair_coins("3", "400");
    let [one, four] = ["1", "4"]
        .map(|threads| groups(&scratch, "fair.csv", &format!("--by author --threads {threads}")));
    assert_eq!(one, four);
}
