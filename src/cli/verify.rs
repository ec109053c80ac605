//! `cogprint verify`.

use super::identify::QueryArgs;
use super::{Invocation, Outcome};
use crate::Result;
use crate::gallery::VerifyOptions;
use crate::report::results::gallery::verification as layout;

/// Test whether a sequence is by the enrolled person it claims
///
/// The exit status is 1 if no query is accepted.
#[derive(clap::Args)]
pub(super) struct Args {
    /// The enrolled author to compare with [default: the one that the data names]
    #[arg(long, value_name = "NAME")]
    claim: Option<String>,
    /// The chance that a stranger is accepted
    #[arg(long, value_name = "RATE", default_value_t = 0.01)]
    fmr: f64,
    #[command(flatten)]
    query: QueryArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let Self { claim, fmr, query } = self;
        let (gallery, queries) = query.read(invocation)?;
        let options = VerifyOptions { query: query.options(), claim, fmr };
        let answers = gallery.verify(&queries, &options, &invocation.context)?;
        invocation.note(&answers.notices);
        let document = layout::document(&answers);
        query.report.write(&document, invocation)?;
        invocation.print(&answers, &document, || layout::table(&answers))?;
        let is_accepted = answers.queries.iter().any(|one| one.accepted);
        Ok(if is_accepted { Outcome::Done } else { Outcome::NoMatch })
    }
}
