use crate::support::{Scratch, assert_close, assert_mentions, number, repository, shared};

const OPPOSITES: &str = "author,session,sequence
up,1,1 2 3 1 2 3 1
up,2,2 3 1 2 3 1 2
down,1,3 2 1 3 2 1 3
down,2,1 3 2 1 3 2 1
";

#[test]
fn counting_up_and_down_is_guessed_as_by_hand() {
    let scratch = Scratch::new();
    let result =
        scratch.write("in.csv", OPPOSITES).json(&["predict", "in.csv", "--method", "exact"]);
    // Each reference has one commonest symbol, which the author's other session holds twice in 7.
    assert_close(number(&result["results"][0]["own"]["hit_rate"]), 2.0 / 7.0, 1e-12, "no history");
    // The other author's pairs put the wrong symbol first, and the right one ties for second.
    let pairs = &result["results"][1];
    assert_eq!((&pairs["own"]["hit_rate"], &pairs["own"]["mean_rank"]), (&1.0.into(), &1.0.into()));
    assert_eq!(number(&pairs["others"]["hit_rate"]), 0.0);
    assert_eq!(number(&pairs["others"]["mean_rank"]), 2.5);
    assert!(pairs["own"]["bits"].is_null() && pairs["population"].is_null());
    assert_eq!(number(&result["chance"]["mean_rank"]), 2.0);
    let text = scratch.ok(&["predict", "in.csv", "--method", "exact"]);
    assert_mentions(&text, &["is exact (a baseline that counts exact matches", "guesses 100% of"]);
}

#[test]
fn a_fair_die_is_not_guessed() {
    let scratch = Scratch::new();
    let flags = ["simulate", "--source", "uniform", "--alphabet", "1-4", "--authors", "20"];
    let result = scratch.write("die.csv", scratch.ok(&flags)).json(&["predict", "die.csv"]);
    let results = result["results"].as_array().unwrap();
    assert_eq!(results.len(), 7);
    for rule in results {
        assert_close(number(&rule["own"]["hit_rate"]), 0.25, 0.02, rule);
    }
    assert_close(number(&results[6]["own"]["bits"]), 2.02, 0.02, "bits");
}

#[test]
fn real_people_are_guessed_best_from_their_own_session() {
    let Some(corpus) = shared("data/human/castillo2024.csv") else { return };
    let result = Scratch::new().json(&["predict", &corpus]);
    let hits = |rule: usize, from: &str| number(&result["results"][rule][from]["hit_rate"]);
    assert!(hits(1, "own") > hits(1, "others") && hits(1, "others") > 1.0 / 7.0);
    assert!(hits(6, "own") > hits(1, "own") && hits(6, "own") > hits(6, "population"));
    assert!(number(&result["results"][6]["own"]["bits"]) < 7f64.log2());
}

#[test]
fn one_sequence_each_needs_halves_and_one_author_has_no_others() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "author,session,sequence\np01,1,1 2 3 1 3 2 2 1\n");
    scratch.refuses(&["predict", "in.csv"], &["no author has two sequences", "--halves"]);
    let result = scratch.json(&["predict", "in.csv", "--halves"]);
    assert!(result["results"][0]["others"]["hit_rate"].is_null());
    assert!(result["results"][5]["own"]["hit_rate"].is_null(), "4 symbols have no history of 5");
    assert_mentions(&scratch.ok(&["predict", "in.csv", "--halves"]), &["1 author", "33.3%"]);
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let fixture = repository("fixtures/simulated.csv");
    let flags = ["predict", &fixture, "--method", "lr", "--model", "digits-1-9", "--format", "csv"];
    let [one, three] =
        ["1", "3"].map(|n| Scratch::new().ok(&[&flags[..], &["--threads", n]].concat()));
    assert!(one.starts_with("method,history,reference,hit_rate,mean_rank,bits\nlr,,own,0."));
    assert_eq!(one, three);
}

#[test]
fn the_model_is_refused_for_memory_before_any_pattern_is_scored() {
    let scratch = Scratch::new();
    let many = ["simulate", "--source", "uniform", "--authors", "2000", "--length", "100"];
    scratch.write("in.csv", scratch.ok(&many));
    let job = ["predict", "in.csv", "--max-memory", "15M"];
    scratch.refuses(&job, &["model", "--max-memory"]);
    scratch.refuses(&[&job[..], &["--method", "dls"]].concat(), &["guessing by patterns"]);
}
