//! `cogprint train`.

use super::{Invocation, Outcome};
use crate::{Error, Result};

/// Not built yet
#[derive(clap::Args)]
pub(super) struct Args {}

impl Args {
    pub(super) fn run(self, _: &mut Invocation) -> Result<Outcome> {
        Err(Error::Request("this command is not built yet.".into()))
    }
}
