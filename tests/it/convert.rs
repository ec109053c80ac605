use crate::support::Scratch;

#[test]
fn a_name_that_looks_like_a_formula_is_guarded_once() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "author,session,sequence\n=1+1,1,1 2 3\n");
    let tidy = scratch.ok(&["convert", "in.csv"]);
    assert_eq!(tidy, "author,session,sequence\n'=1+1,1,1 2 3\n");
    assert_eq!(scratch.write("again.csv", &tidy).ok(&["convert", "again.csv"]), tidy);
}

#[test]
fn attributes_survive_csv_and_json() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "Group,id,digits\nold,p1,1 2 3\n,p2,-1 0 3\n");
    let tidy = scratch.ok(&["convert", "in.csv", "--attributes"]);
    assert_eq!(tidy, "author,session,sequence,Group\np1,1,1 2 3,old\np2,1,'-1 0 3,\n");
    scratch
        .write("again.csv", &tidy)
        .write("again.json", scratch.ok(&["convert", "in.csv", "--format", "json"]));
    assert_eq!(scratch.ok(&["convert", "again.csv", "--attributes"]), tidy);
    let old = scratch.ok(&["convert", "again.json", "--where", "group=old"]);
    assert_eq!(old, "author,session,sequence\np1,1,1 2 3\n");
}

#[test]
fn a_simulated_corpus_stays_marked() {
    let scratch = Scratch::new();
    let simulated = scratch.ok(&["simulate", "--authors", "3", "--length", "100"]);
    assert_eq!(scratch.write("in.csv", &simulated).ok(&["convert", "in.csv"]), simulated);
}
