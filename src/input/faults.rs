//! What is wrong with single sequences or files, and the one message that names it all.

use std::collections::HashSet;
use std::fmt::Display;

use super::option_names::SKIP_BAD;
use crate::Error;
use crate::base::words;

/// More lines than this would hide the first, which usually explains the rest.
const MAX_FAULTS: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fault {
    pub problem: String,
    /// Empty if `problem` is a whole message.
    pub remedy: String,
}

impl Fault {
    pub(super) fn new(problem: impl Display, remedy: impl Display) -> Self {
        Self { problem: problem.to_string(), remedy: remedy.to_string() }
    }
}

/// Each distinct fault. If `is_brief`, neighbours that share a remedy give it once, at the end.
pub(super) fn lines(mut faults: Vec<Fault>, is_brief: bool) -> Vec<String> {
    let mut seen = HashSet::new();
    faults.retain(|fault| seen.insert(fault.clone()));
    let line = |(fault, next): (&Fault, usize)| {
        let is_shared = next < MAX_FAULTS
            && faults.get(next).is_some_and(|next| is_brief && next.remedy == fault.remedy);
        let remedy = if is_shared { "" } else { &fault.remedy };
        format!("{} {remedy}", fault.problem).trim_end().to_owned()
    };
    faults.iter().zip(1..).map(line).collect()
}

pub(super) fn refusal(faults: Vec<Fault>, some_are_good: bool) -> Error {
    let mut lines = lines(faults, true);
    let count = lines.len();
    if count > MAX_FAULTS {
        lines.truncate(MAX_FAULTS);
        lines.push(format!("and {} more.", words::grouped(count - MAX_FAULTS)));
    }
    if count > 1 {
        lines.insert(0, format!("the data has {}:", words::count(count, "problem")));
    }
    let mut message = lines.join("\n  ");
    if some_are_good {
        message +=
            &format!("\nTo leave out what is named here and go on with the rest, give {SKIP_BAD}.");
    }
    Error::Input(message)
}
