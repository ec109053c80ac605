use crate::support::Scratch;

#[test]
fn a_name_that_looks_like_a_formula_is_guarded_once() {
    let scratch = Scratch::new();
    scratch.write("in.csv", "author,session,sequence\n=1+1,1,1 2 3\n");
    let tidy = scratch.ok(&["convert", "in.csv"]);
    assert_eq!(tidy, "author,session,sequence\n'=1+1,1,1 2 3\n");
    assert_eq!(scratch.write("again.csv", &tidy).ok(&["convert", "again.csv"]), tidy);
}
