//! `cogprint train`.

use std::path::{Path, PathBuf};

use super::{CorpusArgs, Invocation, Outcome, ReportArgs};
use crate::likelihood::{self, TrainOptions};
use crate::report::results::training;
use crate::{Error, Result};

/// Learn how people differ on your task, and save that as a model for --model
#[derive(clap::Args)]
pub(super) struct Args {
    /// The model file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Calibrate only against strangers who share this column's value, such as their condition
    #[arg(long, value_name = "COLUMN")]
    impostors_within: Option<String>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten)]
    corpus: CorpusArgs,
}

impl Args {
    pub(super) fn run(self, invocation: &mut Invocation) -> Result<Outcome> {
        if self.out == Path::new("-") {
            return Err(Error::Request(
                "a model cannot be printed. Give --out a file name.".into(),
            ));
        }
        let corpus = self.corpus.read(invocation)?;
        invocation.check_output(&self.out)?;
        self.report.check(invocation)?;
        let options = TrainOptions { impostors_within: self.impostors_within };
        let result = likelihood::train(&corpus, &options, &invocation.context)?;
        invocation.write_file(&self.out, |out| out.write_all(&result.model.to_bytes()))?;
        invocation.protect([&self.out]);
        invocation.note(&result.notices);
        let document = training::document(&result);
        self.report.write(&document, invocation)?;
        invocation.print(&result, &document, || training::table(&result))?;
        Ok(Outcome::Done)
    }
}
