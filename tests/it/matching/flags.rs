use ndarray::{Array2, Array3};
use serde_json::Value;

use super::{quick, simulated};
use crate::support::{Scratch, assert_close, assert_mentions, number};

fn pair_counts(result: &Value) -> [f64; 2] {
    ["genuine_pairs", "impostor_pairs"].map(|key| number(&result["corpus"][key]))
}

fn rows(csv: &str) -> Vec<Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect()).collect()
}

#[test]
fn the_output_does_not_depend_on_the_threads() {
    let scratch = simulated("25", "2");
    let run = |threads| {
        let flags = ["--lengths", "1-4", "--format", "json", "--pairs", "pairs.csv"];
        let json = scratch.ok(&[&["match", "in.csv", "--threads", threads], &flags[..]].concat());
        (json, scratch.read("pairs.csv"))
    };
    assert!(run("1") == run("5"));
}

#[test]
fn a_backend_can_be_forced() {
    let scratch = simulated("10", "2");
    let scalar = scratch.json(&quick(&["--backend", "scalar"]));
    assert_eq!(scalar["backend"], "scalar");
    assert_eq!(scalar["results"][0]["auc"], scratch.json(&quick(&[]))["results"][0]["auc"]);
    assert_mentions(&scratch.ok(&["--backend", "scalar", "--version"]), &["backend scalar"]);
}

#[test]
fn the_files_agree_with_the_result() {
    let scratch = simulated("8", "2");
    let files = ["--pairs", "pairs.csv", "--matrix", "matrix.npy", "--roc", "roc.csv"];
    let auc = number(&scratch.json(&quick(&files))["results"][0]["auc"]);

    let pairs = scratch.read("pairs.csv");
    assert!(pairs.starts_with("author_a,session_a,author_b,session_b,genuine,dls_3\n"));
    let distances = |genuine| -> Vec<f64> {
        rows(&pairs)
            .iter()
            .filter(|row| row[4] == genuine)
            .map(|row| row[5].parse().unwrap())
            .collect()
    };
    let (genuine, impostors) = (distances("1"), distances("0"));
    let wins = genuine.iter().flat_map(|g| impostors.iter().filter(move |&i| g < i)).count();
    assert_close(wins as f64 / (8.0 * 112.0), auc, 1e-12, "the AUC of the pairs");

    let matrix: Array2<f64> = ndarray_npy::read_npy(scratch.path("matrix.npy")).unwrap();
    assert_eq!((matrix[[1, 0]], matrix[[0, 2]], matrix[[3, 3]]), (genuine[0], impostors[0], 0.0));

    let roc = scratch.read("roc.csv");
    for row in &rows(&roc)[1..] {
        let accepted = |all: &[f64]| {
            let within = all.iter().filter(|&&distance| distance <= row[2].parse().unwrap());
            (within.count() as f64 / all.len() as f64).to_string()
        };
        assert_eq!([row[3], row[4]], [accepted(&impostors), accepted(&genuine)]);
    }
    assert!(roc.ends_with(",1,1\n"));
}

#[test]
fn several_results_make_a_stack_of_matrices() {
    let scratch = simulated("3", "2");
    scratch.ok(&["match", "in.csv", "--method", "exact", "--lengths", "1,2", "--matrix", "m.npy"]);
    let stack: Array3<f64> = ndarray_npy::read_npy(scratch.path("m.npy")).unwrap();
    assert_eq!(stack.dim(), (2, 6, 6));
}

#[test]
fn a_matrix_named_csv_holds_the_same_squares_as_text() {
    let scratch = simulated("3", "2");
    for name in ["m.npy", "m.CSV"] {
        scratch.ok(&["match", "in.csv", "--method=exact", "--lengths=1,2", "--matrix", name]);
    }
    let stack: Array3<f64> = ndarray_npy::read_npy(scratch.path("m.npy")).unwrap();
    let csv = scratch.read("m.CSV");
    assert!(csv.starts_with("method,length,author,session,a001 1,a001 2,a002 1,"));
    assert_eq!(rows(&csv)[8][..4], ["exact", "2", "a002", "1"]);
    let values = rows(&csv).into_iter().flat_map(|row| row[4..].to_vec());
    assert!(values.map(|value| value.parse::<f64>().unwrap()).eq(stack));
}

#[test]
fn csv_holds_the_neighbours_that_the_matrix_shows() {
    let scratch = simulated("4", "2");
    let csv = scratch.ok(&quick(&["--neighbours=1", "--format=csv", "--matrix=m.npy"]));
    assert!(csv.starts_with("author,session,rank,neighbour_author,neighbour_session,value\n"));
    let matrix: Array2<f64> = ndarray_npy::read_npy(scratch.path("m.npy")).unwrap();
    let rows = rows(&csv);
    assert_eq!(rows.len(), 8);
    for (a, row) in rows.iter().enumerate() {
        let others = (0..8).filter(|&b| b != a);
        let b = others.min_by(|&b, &c| matrix[[a, b]].total_cmp(&matrix[[a, c]])).unwrap();
        assert_eq!(row[2..], ["1", rows[b][0], rows[b][1], &matrix[[a, b]].to_string()]);
    }
}

#[test]
fn the_finding_and_the_legend_explain_the_methods() {
    let text = simulated("4", "2").ok(&["match", "in.csv", "--method=dls,exact", "--lengths=2"]);
    let (finding, rest) = text.split_once("\n\n").unwrap();
    assert_mentions(finding, &["dls (the published method", "at length 2"]);
    assert_mentions(rest, &["exact: a baseline"]);
}

#[test]
fn pairs_can_be_restricted() {
    let scratch = simulated("6", "3");
    assert_eq!(pair_counts(&scratch.json(&quick(&[]))), [18.0, 135.0]);
    assert_eq!(pair_counts(&scratch.json(&quick(&["--between", "1,3"]))), [6.0, 30.0]);
    assert_eq!(
        pair_counts(&scratch.json(&quick(&["--impostors-within", "session"]))),
        [18.0, 45.0]
    );
    assert_eq!(pair_counts(&scratch.json(&quick(&["--halves"]))), [90.0, 540.0]);
    scratch.refuses(&quick(&["--between", "1,4"]), &["\"4\"", "1, 2 and 3"]);
    scratch.refuses(&quick(&["--impostors-within", "sesion"]), &["Did you mean \"session\""]);
}

#[test]
fn the_full_jackknife_equals_matching_without_each_author() {
    let scratch = simulated("7", "2");
    let full = scratch.json(&quick(&["--jackknife", "full"]));
    let corpus = scratch.read("in.csv");
    let auc_without = |author: usize| {
        let name = rows(&corpus)[2 * author][0];
        let kept: Vec<&str> = corpus.lines().filter(|line| !line.starts_with(name)).collect();
        number(&scratch.write("in.csv", kept.join("\n")).json(&quick(&[]))["results"][0]["auc"])
    };
    let folds: Vec<f64> = (0..7).map(auc_without).collect();
    let mean = folds.iter().sum::<f64>() / 7.0;
    let squares: f64 = folds.iter().map(|fold| (fold - mean).powi(2)).sum();
    assert!(squares > 0.0);
    assert_close(number(&full["results"][0]["auc_se"]), (6.0 / 7.0 * squares).sqrt(), 1e-12, "SE");
}

#[test]
fn a_sequence_filed_twice_is_the_closest_pair_and_unusual() {
    let scratch = Scratch::new();
    let corpus =
        scratch.ok(&["simulate", "--authors", "40", "--sessions", "1", "--source", "uniform"]);
    let chance = scratch.write("in.csv", &corpus).json(&quick(&[]));
    assert!(number(&chance["closest_pairs"][0]["p"]) > 0.05);

    let [author, _, sequence, ..] = rows(&corpus)[4][..] else { panic!() };
    scratch.write("in.csv", format!("{corpus}again,1,{},simulated\n", &sequence[10..]));
    let result = scratch.json(&quick(&["--neighbours", "2"]));
    let closest = &result["closest_pairs"][0];
    assert_eq!([&closest["author_a"], &closest["author_b"]], [author, "again"]);
    assert!(number(&closest["p"]) < 0.01, "{closest}");
    assert_eq!(result["neighbours"][80]["neighbour_author"], author);
    assert_mentions(&scratch.ok(&quick(&[])), &["1 pair under different authors is unusually"]);
}

#[test]
fn lr_stands_beside_the_others_with_its_gain() {
    let result = simulated("12", "2").json(&["match", "in.csv", "--lengths", "2"]);
    let [dls, exact, lr] = &result["results"].as_array().unwrap()[..] else { panic!() };
    assert!(lr["method"] == "lr" && lr["length"].is_null() && lr["lr_gain"].is_null());
    for other in [dls, exact] {
        assert_eq!(number(&other["lr_gain"]), number(&lr["auc"]) - number(&other["auc"]));
        // The error of a difference lies between the difference and the sum of the errors.
        let (errors, error) =
            ([lr, other].map(|one| number(&one["auc_se"])), number(&other["lr_gain_se"]));
        assert!((errors[0] - errors[1]).abs() < error && error < errors[0] + errors[1]);
    }
}
