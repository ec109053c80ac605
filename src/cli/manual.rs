//! `cogprint completions` and `cogprint man`, which describe the command line itself.

use std::path::Path;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::arguments::{self, Detail, RECIPES};
use crate::job::{Entry, Job, Run};
use crate::options::{Folder, OptionValue, Output, Value, options};
use crate::report::Outcome;
use crate::{Error, Result, jobs};

pub(super) const JOBS: &[Entry] = &[Entry::of::<Completions>(), Entry::of::<ManPages>()];

fn program() -> Command {
    let entries = Vec::from_iter(jobs::JOBS.iter().chain(JOBS));
    arguments::program(&entries, Detail::Full).version(env!("CARGO_PKG_VERSION"))
}

options! {
    /// Print a script that lets your shell complete commands and flags
    struct Completions {
        /// The shell to write it for.
        #[option(positional, required)]
        shell: Shell = Shell::Bash,
        /// Write it to this file instead.
        out: Output = Output("-".into()),
    }
}

impl OptionValue for Shell {
    const CHOICES: &[&str] = &["bash", "elvish", "fish", "powershell", "zsh"];

    fn from_value(value: Value) -> Result<Self> {
        let (name, known) = (value.into_text()?, Self::CHOICES.join(", "));
        name.parse().map_err(|_| Error::Request(format!("\"{name}\" is not one of {known}.")))
    }
}

impl Job for Completions {
    const NAME: &str = "completions";
    const HAS_REPORT: bool = false;

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program(), "cogprint", &mut script);
        run.write(&self.out.0, &self.shell.to_string(), |out| out.write_all(&script))?;
        Ok(Box::new(()))
    }
}

options! {
    /// Print the man page
    struct ManPages {
        /// Write it into this folder instead, with a page for each command.
        out: Option<Folder>,
    }
}

impl Job for ManPages {
    const NAME: &str = "man";
    const HAS_REPORT: bool = false;

    fn run(self, run: &mut Run) -> Result<Box<dyn Outcome>> {
        let summary = RECIPES.lines().next().unwrap_or_default();
        let mut program =
            program().about(summary).long_about(RECIPES).disable_help_subcommand(true);
        program.build();
        let mut waiting = vec![program];
        while let Some(command) = waiting.pop() {
            waiting.extend(command.get_subcommands().filter(|_| self.out.is_some()).cloned());
            let page = Man::new(command);
            let file = self.out.as_ref().map(|folder| folder.0.join(page.get_filename()));
            run.write(file.as_deref().unwrap_or(Path::new("-")), "1", |out| page.render(out))?;
        }
        Ok(Box::new(()))
    }
}
