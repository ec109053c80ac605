//! `enrol`, `identify`, `verify` and `gallery`.

mod enrolling;
mod file;
mod locking;
mod open_set;
mod processes;
mod querying;
mod rates;
mod trial;
mod verdicts;

use serde_json::Value;

use crate::support::{Scratch, repository};

const HEADER: &str = "author,session,sequence\n";

/// The digits of a simulated author, counted from 1, in one session.
fn digits(author: usize, session: usize) -> String {
    let corpus = std::fs::read_to_string(repository("fixtures/simulated.csv")).unwrap();
    let start = format!("a{author:03},{session},");
    let line = corpus.lines().find_map(|line| line.strip_prefix(&start)).unwrap();
    line.split(',').next().unwrap().to_owned()
}

/// One session of some simulated authors as CSV rows, under the names p1, p2, …
fn rows(authors: impl IntoIterator<Item = usize>, session: usize) -> String {
    let row = |author| format!("p{author},{session},{}\n", digits(author, session));
    authors.into_iter().map(row).collect()
}

impl Scratch {
    /// Enrols CSV rows in the gallery `g`.
    #[track_caller]
    fn enrol(&self, rows: &str, flags: &[&str]) -> Value {
        self.write("rows.csv", [HEADER, rows].concat());
        self.json(&[&["enrol", "g", "rows.csv"], flags].concat())
    }

    /// Puts CSV rows to the gallery `g`, and gives the exit status and the result.
    #[track_caller]
    fn ask(&self, command: &str, rows: &str, flags: &[&str]) -> (i32, Value) {
        let args = [&[command, "g", "-", "--format", "json"], flags].concat();
        let run = self.run_with_stdin(&args, [HEADER, rows].concat());
        assert!(run.code < 2, "{}", run.stderr);
        (run.code, serde_json::from_str(&run.stdout).unwrap())
    }

    fn exported(&self) -> String {
        self.ok(&["gallery", "export", "g"]).strip_prefix(HEADER).unwrap().to_owned()
    }

    fn gallery_bytes(&self) -> Vec<u8> {
        std::fs::read(self.path("g")).unwrap()
    }

    fn sql(&self, statements: &str) {
        rusqlite::Connection::open(self.path("g")).unwrap().execute_batch(statements).unwrap();
    }
}

/// A scratch folder whose gallery `g` has the first session of this many authors, under the model
/// that they were drawn from.
fn enrolled(authors: usize) -> Scratch {
    let scratch = Scratch::new();
    scratch.enrol(&rows(1..=authors, 1), &["--model", "digits-1-9"]);
    scratch
}
