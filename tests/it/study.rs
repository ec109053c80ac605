use serde_json::{Value, json};

use crate::support::{Scratch, assert_close, assert_mentions, number, repository, shared};

const ANALYSES: &str = "screening table1 marked_sequence roc auc_by_length trend baseline stability \
    individuality table2 familiar prediction lr distributions rank_curve heat_map chunk_shuffle";

#[track_caller]
fn assert_values(study: &Value, expected: &[(&str, f64, f64)]) {
    for &(pointer, value, tolerance) in expected {
        assert_close(number(study.pointer(pointer).expect(pointer)), value, tolerance, pointer);
    }
}

/// The analyses that are null, each of which must have a reason.
#[track_caller]
fn left_out(study: &Value) -> Vec<&'static str> {
    let missing: Vec<_> =
        ANALYSES.split(' ').filter(|key| study.get(key).expect(key).is_null()).collect();
    let reasons = study["left_out"].as_object().unwrap();
    assert!(reasons.len() == missing.len() && missing.iter().all(|&key| reasons.contains_key(key)));
    missing
}

/// A scratch folder with a simulated corpus over 1–4 in `data.csv`.
fn simulated(flags: &str) -> Scratch {
    let scratch = Scratch::new();
    let arguments = format!("simulate --alphabet 1-4 {flags}");
    scratch.write("data.csv", scratch.ok(&arguments.split(' ').collect::<Vec<_>>()));
    scratch
}

/// The expected values come from the definitions written out in NumPy, with SciPy's tests.
#[test]
fn the_statistics_match_scipy_on_real_data() {
    let Some(data) = shared("data/human/castillo2024.csv") else { return };
    let scratch = Scratch::new();
    let row = |n: u32| format!("p{n:03},made up,{}\n", 19_000_101 + 7919 * n * n);
    scratch.write(
        "known.csv",
        format!("author,kind,digits\n{}", (1..=40).map(row).collect::<String>()),
    );
    let study = scratch.json(&["study", &data, "--lengths", "1-3", "--familiar", "known.csv"]);
    assert_eq!(left_out(&study), ["stability"]);
    let expected = [
        ("/table1/redundancy/sessions/0/mean", 0.016_398_58, 1e-8),
        ("/table1/redundancy/sessions/0/sd", 0.017_441_01, 1e-8),
        ("/table1/redundancy/sessions/0/log_normal/statistic", 0.067_424_94, 1e-7),
        ("/table1/redundancy/sessions/0/log_normal/p_plain", 0.987_644, 1e-5),
        ("/table1/redundancy/difference/t", -0.594_258, 1e-6),
        ("/table1/run_ups/difference/p", 0.346_364, 1e-6),
        ("/trend/slope/value", 0.015_833, 2e-4),
        ("/trend/slope/z", 1.4052, 0.02),
        ("/trend/longest_less_shortest/se", 0.022_536, 2e-4),
        ("/baseline/difference/z", -2.9863, 0.02),
        ("/baseline/p_one_tailed", 0.998_588, 1e-4),
        // Rounding may order tied patterns differently.
        ("/individuality/rarest/t", 10.290, 0.05),
        ("/individuality/middle/t", 7.786, 0.05),
        ("/individuality/commonest/t", 8.906, 0.05),
        ("/individuality/ranks/342/within", 0.018_531, 1e-5),
        ("/individuality/ranks/342/between", 0.044_369, 1e-5),
        ("/individuality/ranks/342/difference_sem", 0.003_395, 1e-5),
        ("/table2/4/patterns/0/share", 0.3, 1e-9),
        ("/familiar/0/t", 1.490_115, 1e-6),
        ("/familiar/0/normality/p_plain", 0.832_989, 1e-5),
    ];
    assert_values(&study, &expected);
    assert_eq!(study["table2"][4]["patterns"][0]["pattern"], "5 6 7");
}

#[test]
fn stability_matches_numpy_on_real_data() {
    let Some(data) = shared("data/human/guseva2024.csv") else { return };
    let flags = ["--lengths", "3-4", "--retest", "6", "--chunks", "2", "--model", "two-symbols"];
    let study = Scratch::new().json(&[&["study", &data], &flags[..]].concat());
    let expected = [
        ("/stability/0/short", 0.751_733, 2e-4),
        ("/stability/0/long", 0.728_474, 2e-4),
        ("/stability/0/difference/z", 1.4772, 0.02),
        ("/auc_by_length/1/genuine_pairs", 85.0 * 5.0, 0.0),
    ];
    assert_values(&study, &expected);
}

#[test]
fn the_fixture_supports_every_analysis_and_is_labelled_simulated() {
    let [data, known] =
        ["", "-familiar"].map(|end| repository(&format!("fixtures/simulated{end}.csv")));
    let scratch = Scratch::new();
    let flags =
        ["--lengths", "1-3", "--retest", "3", "--figures", "out", "--report", "out/page.html"];
    // The twenty authors with a retest are enough, and quicker.
    let text = std::fs::read_to_string(data).unwrap();
    scratch.write("part.csv", text.split_inclusive('\n').take(61).collect::<String>());
    let study = scratch.json(&[&["study", "part.csv", "--familiar", &known], &flags[..]].concat());
    assert!(left_out(&study).is_empty() && study["corpus"]["simulated"] == true);
    assert_mentions(&scratch.read("out/page.html"), &["On simulated data", "z = 4.67"]);
    for figure in ["roc", "auc-by-length", "individuality", "distance-heat-map", "chunk-shuffle"] {
        assert_mentions(&scratch.read(&format!("out/{figure}.svg")).to_lowercase(), &["simulated"]);
    }
    assert_mentions(&scratch.read("out/auc-by-length.csv"), &["dls, retest 3"]);
    // Simulated people have habits of order, which shuffling destroys.
    assert!(number(&study["chunk_shuffle"]["shuffles"][0]["loss"]["value"]) > 0.0);
}

#[test]
fn accuracy_is_that_of_match_with_the_same_costs_at_any_thread_count() {
    let scratch = simulated("--authors 12 --length 120");
    let run = |command, flags: &[&str]| {
        scratch.json(&[&[command, "data.csv", "--lengths", "2-3"], flags].concat())
    };
    let study = run("study", &["--costs", "1,2,3,1", "--threads", "1"]);
    // MinGW's exp rounds otherwise on the main thread, which does work only without --threads.
    let threads: &[&str] =
        if cfg!(all(windows, target_env = "gnu")) { &["--threads", "2"] } else { &[] };
    assert_eq!(
        study["auc_by_length"][0]["results"],
        run("match", &[&["--costs", "1,2,3,1"], threads].concat())["results"]
    );
    assert_eq!(study, run("study", &["--costs", "1,2,3,1", "--threads", "3"]));
    let plain = run("study", &[]);
    for key in ["individuality", "prediction", "chunk_shuffle"] {
        assert_ne!(study[key], plain[key], "{key}");
    }
}

#[test]
fn a_planted_pattern_is_found_and_an_unplanted_one_is_not() {
    let scratch = simulated("--authors 24 --length 100 --source uniform");
    let code = |n: usize| [n / 16, n / 4, n, n / 2 + 1, n / 8 + 2].map(|d| (d % 4 + 1).to_string());
    let (mut data, mut known) =
        ("author,session,sequence\n".to_owned(), "id;PIN;other\n".to_owned());
    for (at, line) in scratch.read("data.csv").lines().skip(1).enumerate() {
        let cells: Vec<&str> = line.split(',').collect();
        let pin = code(at / 2).join(" ");
        data += &format!("{},{},{pin} {} {pin}\n", cells[0], cells[1], cells[2]);
        known +=
            &format!("{};0-{};{}\n", cells[0], code(at / 2).concat(), code(at / 2 + 37).concat());
    }
    scratch.write("data.csv", data).write("known.csv", known);
    let study = scratch.json(&["study", "data.csv", "--lengths", "2", "--familiar", "known.csv"]);
    let [planted, other] = [0, 1].map(|at| &study["familiar"][at]);
    assert_eq!((&planted["kind"], &planted["n"]), (&json!("PIN"), &json!(24)));
    assert!(number(&planted["t"]) > 5.0 && number(&other["t"]) < 2.5, "{planted} {other}");
}

#[test]
fn one_session_leaves_out_what_needs_two_and_names_halves() {
    let scratch = simulated("--authors 8 --sessions 1 --length 80");
    let study = scratch.json(&["study", "data.csv"]);
    assert_eq!(left_out(&study).len(), 13);
    assert!(["table1", "table2", "marked_sequence"].iter().all(|key| !study[key].is_null()));
    assert_mentions(&scratch.ok(&["study", "data.csv"]), &["cannot be measured", "--halves"]);
    let halves = scratch.json(&["study", "data.csv", "--halves"]);
    assert_eq!(left_out(&halves), ["stability", "familiar"]);
}

#[test]
fn tiny_and_degenerate_corpora_give_reasons_and_no_nan() {
    for (rows, missing) in [
        ("a,1,1", "table1"),
        ("a,1,1 2 3 1\na,2,3 2 2 1 3", "roc"),
        ("a,1,1\na,2,2\nb,1,3\nb,2,1 2", "trend"),
        ("a,1,1 2 3\na,2,1 2 3\nb,1,1 2 3\nb,2,1 2 3\nc,1,1 2 3\nc,2,1 2 3", "distributions"),
        (
            "a,mon,1 2 3 3 1 2 1\na,tue,2\nb,wed,3 1 1 2\nb,thu,1 3 2 3 1 2 2 1 3\nc,fri,2 2 1",
            "individuality",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write("data.csv", format!("author,session,sequence\n{rows}\n"));
        let arguments = ["study", "data.csv", "--alphabet", "1-3", "--report", "page.html"];
        assert!(left_out(&scratch.json(&arguments)).contains(&missing), "{rows}");
        let csv = scratch.ok(&[&arguments[..], &["--format", "csv"]].concat());
        assert!(!(csv + &scratch.read("page.html")).contains("NaN"), "{rows}");
    }
}

#[test]
fn a_flagged_author_is_reported_and_left_out_only_on_request() {
    let scratch = simulated("--authors 10 --length 100 --source uniform");
    let lopsided =
        "1 1 2 1 3 1 1 1 4 1 2 1 1 3 1 1 1 1 2 4 1 1 3 1 2 1 1 1 1 4 1 3 1 1 2 1 1 1 3 1";
    scratch.write("data.csv", scratch.read("data.csv") + &format!("odd,1,{lopsided},simulated\n"));
    for (flag, authors) in [("--seed=0", 11), ("--screen", 10)] {
        let study = scratch.json(&["study", "data.csv", "--lengths", "2", flag]);
        assert_eq!(study["screening"]["flagged_authors"], json!(["odd"]));
        assert_eq!(
            (&study["screening"]["uneven"], &study["corpus"]["authors"]),
            (&json!(1), &json!(authors))
        );
    }
}

#[test]
fn a_faulty_request_is_refused_with_its_remedy() {
    let scratch = simulated("--authors 4 --length 30");
    let author =
        scratch.read("data.csv").lines().nth(1).unwrap().split(',').next().unwrap().to_owned();
    scratch.write("strangers.csv", "author,kind,digits\nzz,phone,1234\n");
    scratch.write("mangled.csv", format!("author,kind,digits\n{author},phone,4.91712E+11\n"));
    scratch.write("nameless.csv", "kind,digits\nphone,1234\n");
    scratch.write("known.csv", format!("author,phone\n{author},1234\n"));
    for (flags, phrases) in [
        ("--retest 7", &["no session \"7\"", "1 and 2"][..]),
        ("--retest 1,2", &["every session"]),
        ("--retest 2 --halves", &["Drop --halves or --retest"]),
        ("--bands 1-65", &["no rank 65"]),
        ("--chunks 0", &["from 1 up"]),
        ("--familiar strangers.csv", &["belong to zz", &author]),
        ("--familiar mangled.csv", &["line 2", "as text"]),
        ("--familiar nameless.csv", &["no column \"author\""]),
        ("--familiar known.csv --report known.csv", &["is an input"]),
    ] {
        let arguments: Vec<&str> =
            ["study", "data.csv"].into_iter().chain(flags.split(' ')).collect();
        scratch.refuses(&arguments, phrases);
    }
}

#[test]
fn an_analysis_that_does_not_fit_in_memory_stops_the_study() {
    let scratch = Scratch::new();
    scratch.write("data.csv", scratch.ok(&["simulate", "--authors", "40", "--alphabet", "1-40"]));
    // Matching single symbols would fit, and the scores of 64,000 patterns for 40 people do not.
    let arguments = ["study", "data.csv", "--lengths", "1", "--max-memory", "50M"];
    scratch.refuses(&arguments, &["ranking the patterns of three symbols", "--max-memory"]);
}

#[test]
fn a_retest_or_a_chunk_size_that_is_left_out_is_named() {
    let scratch = simulated("--authors 6 --sessions 3 --length 40");
    scratch.write("data.csv", scratch.read("data.csv") + "new,4,1 3 2 4 4 1 2,simulated\n");
    let flags = ["--lengths", "2", "--retest", "3,4", "--chunks", "2,40"];
    let study = scratch.json(&[&["study", "data.csv"], &flags[..]].concat());
    assert_eq!(study["stability"].as_array().unwrap().len(), 1);
    let reasons = ["at retest 4, no author has an earlier sequence", "chunks of 40 are left out"];
    assert_mentions(&study["notices"].to_string(), &reasons);
}

#[test]
fn the_order_of_sessions_is_the_users_and_is_named() {
    let scratch = simulated("--authors 8 --length 60");
    let named = scratch.read("data.csv").replace(",1,", ",slow,").replace(",2,", ",fast,");
    let (header, rows) = named.split_once('\n').unwrap();
    for session in ["slow", "fast"] {
        let own = rows.lines().filter(|row| row.contains(session)).collect::<Vec<_>>().join("\n");
        scratch.write(&format!("{session}.csv"), format!("{header}\n{own}\n"));
    }
    let test = |arguments: &[&str]| {
        let study = scratch.json(&[&["study", "--lengths", "1"], arguments].concat());
        let mut values = study["values"].as_array().unwrap().iter();
        let value = values.find(|one| one["contrast"].is_string()).unwrap();
        (value["contrast"].as_str().unwrap().to_owned(), number(&value["t"]))
    };
    let (contrast, t) = test(&["slow.csv", "fast.csv"]);
    assert_eq!(contrast, "session slow minus fast");
    assert_eq!(test(&["fast.csv", "slow.csv"]), ("session fast minus slow".into(), -t));
    assert_eq!(test(&["fast.csv", "slow.csv", "--order", "slow,fast"]), (contrast, t));
    let text = scratch.ok(&["study", "slow.csv", "fast.csv", "--lengths", "1"]);
    assert_mentions(&text, &["redundancy, session slow minus fast", "SD", "SE", "(d_z)"]);
    scratch.refuses(&["study", "slow.csv", "fast.csv", "--order", "slow,fats"], &["\"fast\"?"]);
    scratch.refuses(&["study", "slow.csv", "fast.csv", "--order", "slow,slow"], &["two different"]);
}

#[test]
fn impostors_within_counts_the_pairs_of_match_and_unpaired_authors_are_told_of() {
    let scratch = simulated("--authors 9 --length 60");
    let data = scratch.read("data.csv");
    let site =
        |(at, row): (usize, &str)| format!("{row},{}\n", if at < 8 { "north" } else { "south" });
    let rows = String::from_iter(data.lines().skip(1).take(17).enumerate().map(site));
    scratch.write("sites.csv", format!("author,session,sequence,source,site\n{rows}"));
    let flags = ["sites.csv", "--lengths", "2", "--impostors-within", "site"];
    let [study, matched] =
        ["study", "match"].map(|job| scratch.json(&[&[job], &flags[..]].concat()));
    // 8 × 7 / 2 − 4 pairs in the north, and 9 × 8 / 2 − 4 in the south.
    assert_eq!(study["auc_by_length"][0]["impostor_pairs"], 24 + 32);
    assert_eq!(study["auc_by_length"][0]["results"], matched["results"]);
    assert_mentions(&scratch.ok(&[&["study"], &flags[..]].concat()), &["within the same site"]);
    assert_mentions(&study["notices"].to_string(), &["only the 8 of 9 authors"]);
}
