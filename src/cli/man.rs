//! `cogprint man`.

use std::path::PathBuf;

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, Invocation, Outcome};
use crate::{Error, Result};

/// Print the man page
#[derive(clap::Args)]
pub(super) struct Args {
    /// Write it into this folder instead, with a page for each command
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        let program = Cli::command().version(env!("CARGO_PKG_VERSION"));
        let summary = super::RECIPES.lines().next().unwrap_or_default();
        let mut program =
            program.about(summary).long_about(super::RECIPES).disable_help_subcommand(true);
        program.build();
        match &self.out {
            None => invocation.print_with(|out| Man::new(program).render(out))?,
            Some(folder) => {
                std::fs::create_dir_all(folder).map_err(Error::io("create", folder))?;
                let mut waiting = vec![program];
                while let Some(command) = waiting.pop() {
                    waiting.extend(command.get_subcommands().cloned());
                    let page = Man::new(command);
                    invocation
                        .write_file(&folder.join(page.get_filename()), |out| page.render(out))?;
                }
            }
        }
        Ok(Outcome::Done)
    }
}
