//! Input that can be read within the memory cap, but not audited within it.

use crate::support::Scratch;

fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    (0..rows).fold(format!("{header}\n"), |text, at| text + &row(at) + "\n")
}

#[test]
fn every_kind_of_large_input_is_refused_with_a_remedy() {
    let (scratch, digits) = (Scratch::new(), "1 5 9 2 6 ".repeat(200));
    scratch
        .write("column.csv", table("value", 160_000, |at| (at % 9 + 1).to_string()))
        .write("corpus.csv", table("author,sequence", 200, |at| format!("a{at},{digits}")))
        .write("long.txt", "HTTH".repeat(50_000))
        .write("picks.csv", table("reply", 35_000, |at| (at % 9 + 1).to_string()))
        .write("lists.csv", table("reply", 80, |_| digits.clone()))
        .write("groups.csv", table("model,temp,reply", 150, |at| format!("m{at},1,H T T")));
    for (flags, what) in [
        ("column.csv", "auditing 160,000 numbers needs"),
        ("corpus.csv", "auditing 200,000 numbers needs"),
        ("long.txt", "parsing 1 reply needs"),
        ("picks.csv", "auditing 35,000 numbers needs"),
        ("lists.csv --draws separate", "auditing 80,000 numbers needs"),
        ("groups.csv --by model --report page.html", "in 300 groups needs"),
    ] {
        let command = format!("audit --max-memory 8M {flags}");
        scratch.refuses(&Vec::from_iter(command.split(' ')), &[what, "Raise --max-memory"]);
    }
    assert_eq!(scratch.json(&["audit", "lists.csv", "--max-memory", "8M"])["kind"], "integers");
}
