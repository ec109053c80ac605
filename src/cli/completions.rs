//! `cogprint completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::{Cli, Invocation, Outcome};
use crate::Result;

/// Print a script that lets your shell complete commands and flags
#[derive(clap::Args)]
pub(super) struct Args {
    /// The shell to write it for
    shell: Shell,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "cogprint", &mut script);
        invocation.print_with(|out| out.write_all(&script))?;
        Ok(Outcome::Done)
    }
}
