//! Table 1: redundancy and runs in each session.

use serde::Serialize;

use super::design::{Design, unsupported};
use super::normality::{self, FittedKs};
use crate::jobs::indices::{Mean, TTest, Tally};
use crate::{Context, Result};

/// Two classic indices by session.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Table1 {
    /// Redundancy as a fraction, not a percentage.
    pub redundancy: BySession,
    /// The mean number of steps in a rising stretch; `None` if the symbols have no order.
    pub run_ups: Option<BySession>,
}

/// One index in each session.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BySession {
    /// In order.
    pub sessions: Vec<SessionIndex>,
    /// The first session minus the second, in the authors who have both.
    pub difference: Option<TTest>,
}

/// One index in one session.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SessionIndex {
    /// The session's name.
    pub session: String,
    /// The index over the session's sequences.
    #[serde(flatten)]
    pub value: Mean,
    /// The fit of a log-normal distribution; `None` below five values, or if one is zero.
    pub log_normal: Option<FittedKs>,
}

pub(super) fn analyse(design: &Design, context: &Context) -> Result<Table1> {
    if design.sessions.is_empty() {
        return unsupported("no session has two authors");
    }
    let corpus = design.corpus;
    let tallies = corpus.sequences().iter().map(|one| Tally::new(&one.symbols, corpus.alphabet()));
    let (redundancy, run_ups): (Vec<_>, Vec<_>) =
        tallies.map(|tally| (Some(tally.redundancy() / 100.0), tally.run_ups().ok())).unzip();
    let has_runs = run_ups.iter().any(Option::is_some);
    Ok(Table1 {
        redundancy: by_session(&redundancy, design, context)?,
        run_ups: has_runs.then(|| by_session(&run_ups, design, context)).transpose()?,
    })
}

fn by_session(values: &[Option<f64>], design: &Design, context: &Context) -> Result<BySession> {
    let session = |(name, members): &(String, Vec<usize>)| {
        let values: Vec<f64> = members.iter().filter_map(|&at| values[at]).collect();
        let log_normal = normality::log_normal(&values, context)?;
        Ok(SessionIndex { session: name.clone(), value: Mean::of(&values), log_normal })
    };
    let pairs =
        design.pairs.iter().filter_map(|&[first, second]| values[first].zip(values[second]));
    Ok(BySession {
        sessions: design.sessions.iter().map(session).collect::<Result<_>>()?,
        difference: Some(TTest::paired(pairs)).filter(|test| test.difference.n > 1),
    })
}
